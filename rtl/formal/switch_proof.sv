/// One plane of bundle_switch, with its table and timers, between any lawful senders and receivers.
///
/// The properties see its ports alone. The low bits of each payload name its input, so that a
/// departure can be told from another input's. Only the lemmas look inside: when Yosys flattens,
/// it joins a `hierconn` wire to the wire of `dut` that has the same full name.
module switch_proof #(
  parameter  int unsigned Ports       = 3,
  parameter  int unsigned Vcs         = 4,
  parameter  int unsigned Depth       = 32,
  parameter  int unsigned Intervals   = 4,
  parameter  int unsigned Bits        = 165,  // of a package that are followed; at least 10
  localparam int unsigned PackageBits = star_pkg::PackageBits,
  localparam int unsigned VcBits      = star_pkg::VcBits,
  localparam int unsigned CountBits   = star_pkg::CountBits
) (
  input logic                           clk_i,
  input logic                           rst_ni,
  input logic                           table_write_i,
  input logic [$clog2(Intervals+1)-1:0] table_index_i,
  input logic                           table_enable_i,
  input star_pkg::destination_t         table_first_i,
  input star_pkg::destination_t         table_last_i,
  input logic [$clog2(Ports)-1:0]       table_port_i,
  input logic [Ports-1:0]               in_valid_i,
  input logic [Ports*PackageBits-1:0]   in_package_i,
  input logic [Ports-1:0]               out_ready_i,
  input logic [Ports-1:0]               out_credit_valid_i,
  input logic [Ports*VcBits-1:0]        out_credit_vc_i,
  input logic [Ports*CountBits-1:0]     out_credit_count_i,
  input logic [Ports-1:0]               out_credit_settled_i
);

  localparam int unsigned Queues = Ports * Vcs;
  localparam int unsigned IndexBits = $clog2(Depth);
  localparam int unsigned PortBits = $clog2(Ports);
  localparam int unsigned TagBits = Ports + 2;
  localparam int unsigned DestBits = star_pkg::DestinationBits;
  localparam int unsigned DestLsb = star_pkg::ContextLsb + star_pkg::DestinationLsb;
  localparam int unsigned VcLsb = star_pkg::ContextLsb + star_pkg::VcLsb;
  localparam int unsigned First = star_pkg::ContextLsb + star_pkg::FirstBit;

  (* anyconst *) logic [$clog2(Vcs+1)-1:0] vcs;
  (* anyconst *) logic [IndexBits-1:0] credits;
  (* anyconst *) logic [19:0] timeout;
  (* anyconst *) logic [Vcs*8-1:0] weights;

  logic [Ports-1:0] out_valid, credit_empty, lawful, repaid, longest_vc_wait;
  logic [Ports*PackageBits-1:0] out_package;
  logic [Ports*VcBits-1:0] credit_vc;
  logic [Ports*CountBits-1:0] credit_count;
  logic [15:0] orphans, overruns, bad_destinations, closed_packets, dead_outputs;
  logic [Ports*DestBits-1:0] destinations;
  logic [Ports*Ports-1:0] routes;
  // Bit q * Ports + p is between queue q and output p.
  logic [Queues*Ports-1:0] leaves, wants, passing;
  logic [Queues-1:0] full, shut;

  bundle_switch #(
    .Planes   (1),
    .Ports    (Ports),
    .Vcs      (Vcs),
    .Depth    (Depth),
    .Intervals(Intervals)
  ) dut (
    .vcs_i                  (vcs),
    .credits_i              (credits),
    .timeout_i              (timeout),
    .weights_i              (weights),
    .in_down_i              (Ports'(0)),
    .in_credit_vc_o         (credit_vc),
    .in_credit_count_o      (credit_count),
    .in_credit_empty_o      (credit_empty),
    .out_down_i             (Ports'(0)),
    .out_valid_o            (out_valid),
    .out_package_o          (out_package),
    .orphan_count_o         (orphans),
    .overrun_count_o        (overruns),
    .bad_destination_count_o(bad_destinations),
    .closed_packet_count_o  (closed_packets),
    .dead_output_count_o    (dead_outputs),
    .*
  );

  (* hierconn *) logic [Intervals-1:0] \dut.table_enabled ;
  (* hierconn *) logic [Intervals*DestBits-1:0] \dut.table_firsts , \dut.table_lasts ;
  (* hierconn *) logic [(Intervals+1)*Ports-1:0] \dut.table_routes ;
  (* hierconn *) logic [19:0] \dut.i_timers.elapsed_q ;
  (* hierconn *) logic [Vcs-1:0] \dut.refresh_vc ;
  (* hierconn *) logic \dut.tick ;

  table_watch #(
    .Ports    (Ports),
    .Intervals(Intervals)
  ) i_table (
    .clk_i,
    .rst_ni,
    .write_i        (table_write_i),
    .index_i        (table_index_i),
    .enable_i       (table_enable_i),
    .first_i        (table_first_i),
    .last_i         (table_last_i),
    .port_i         (table_port_i),
    .destinations_i (destinations),
    .routes_o       (routes),
    .table_enabled_i(\dut.table_enabled ),
    .table_firsts_i (\dut.table_firsts ),
    .table_lasts_i  (\dut.table_lasts ),
    .table_routes_i (\dut.table_routes )
  );

  for (genvar p = 0; p < Ports; p++) begin : \dut.gen_plane[0].i_plane.gen_input
    (* hierconn *) logic [Vcs-1:0] \i_input.i_reporter.changed_q ;
    (* hierconn *) logic [Vcs-1:0] \i_input.i_reporter.i_turns.ahead_q ;
    (* hierconn *) logic [Vcs*CountBits-1:0] \i_input.i_reporter.counts ;

    star_pkg::package_t arrival;
    logic [Vcs-1:0] owed, reported, repaid_q;

    assign arrival                            = in_package_i[p*PackageBits+:PackageBits];
    assign destinations[p*DestBits+:DestBits] = arrival[DestLsb+:DestBits];

    assign lawful[p] = !in_valid_i[p] ||
        (arrival[PortBits-1:0] == p && arrival[VcLsb+:VcBits] < vcs);
    assign repaid[p] = owed == '0 || |(owed & reported);

    for (genvar v = 0; v < Vcs; v++) begin : \i_input.gen_vc
      localparam int unsigned Q = p * Vcs + v;

      (* hierconn, mem2reg *) logic [PackageBits-1:0] \i_queue.packages [Depth];
      (* hierconn, mem2reg *) logic [TagBits-1:0] \i_queue.tags [Depth];
      (* hierconn *) logic [IndexBits-1:0] \i_queue.write_q , \i_queue.read_q , \i_queue.behind_q ;
      (* hierconn *) logic [TagBits-1:0] \i_queue.head_tag_q ;
      (* hierconn *) logic [Ports-1:0] \i_guard.output_q ;
      (* hierconn *) logic \i_queue.head_valid_q , \i_guard.open_q , \i_guard.stale_q ;

      logic [Depth*PackageBits-1:0] packages;
      logic [Depth*TagBits-1:0] tags;
      logic [IndexBits:0] held;
      logic push;

      assign push        = in_valid_i[p] && arrival[VcLsb+:VcBits] == v;
      assign reported[v] = credit_vc[p*VcBits+:VcBits] == v;
      assign full[Q]     = held > credits;

      for (genvar n = 0; n < Depth; n++) begin : gen_slot
        assign packages[n*PackageBits+:PackageBits] = \i_queue.packages [n];
        assign tags[n*TagBits+:TagBits]             = \i_queue.tags [n];
      end

      for (genvar o = 0; o < Ports; o++) begin : gen_output
        assign leaves[Q*Ports+o] = out_valid[o] && out_package[o*PackageBits+:PortBits] == p &&
            out_package[o*PackageBits+VcLsb+:VcBits] == v;
      end

      queue_scoreboard #(
        .Ports(Ports),
        .Depth(Depth),
        .Bits (Bits),
        .Input(p),
        .Vc   (v)
      ) i_scoreboard (
        .clk_i,
        .rst_ni,
        .push_i        (push),
        .package_i     (arrival),
        .route_i       (routes[p*Ports+:Ports]),
        .leaves_i      (leaves[Q*Ports+:Ports]),
        .outputs_i     (out_package),
        .held_o        (held),
        .wants_o       (wants[Q*Ports+:Ports]),
        .passing_o     (passing[Q*Ports+:Ports]),
        .packages_i    (packages),
        .tags_i        (tags),
        .write_i       (\i_queue.write_q ),
        .read_i        (\i_queue.read_q ),
        .behind_i      (\i_queue.behind_q ),
        .head_valid_i  (\i_queue.head_valid_q ),
        .head_tag_i    (\i_queue.head_tag_q ),
        .guard_open_i  (\i_guard.open_q ),
        .guard_output_i(\i_guard.output_q )
      );

      sender_watch #(
        .Depth(Depth)
      ) i_sender (
        .clk_i,
        .rst_ni,
        .credits_i         (CountBits'(credits)),
        .timeout_i         (timeout),
        .push_i            (push),
        .held_i            (held),
        .passing_i         (|passing[Q*Ports+:Ports]),
        .report_i          (reported[v]),
        .count_i           (credit_count[p*CountBits+:CountBits]),
        .empty_i           (credit_empty[p]),
        .owed_o            (owed[v]),
        .reporter_count_i  (\i_input.i_reporter.counts [v*CountBits+:CountBits]),
        .reporter_changed_i(\i_input.i_reporter.changed_q [v]),
        .guard_stale_i     (\i_guard.stale_q ),
        .elapsed_i         (\dut.i_timers.elapsed_q )
      );
    end

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) repaid_q <= '0;
      else repaid_q <= owed & reported;
    end

    turn_watch #(
      .Width(Vcs)
    ) i_reports (
      .clk_i,
      .rst_ni,
      .waiting_i(owed),
      .served_i (repaid_q),
      .longest_o(),
      .ahead_i  (\i_input.i_reporter.i_turns.ahead_q )
    );
  end

  for (genvar p = 0; p < Ports; p++) begin : \dut.gen_plane[0].i_plane.gen_output
    (* hierconn *) logic [Vcs-1:0] \i_output.i_vc_turns.i_turns.ahead_q , \i_output.i_vc_turns.holder_q ;
    (* hierconn *) logic [7:0] \i_output.i_vc_turns.left_q ;

    logic [Queues-1:0] own_leaves, own_wants, own_passing, inputs_ahead;
    logic [Vcs-1:0] vc_leaves, credit, locked;

    for (genvar q = 0; q < Queues; q++) begin : gen_watched
      assign own_leaves[q]  = leaves[q*Ports+p];
      assign own_wants[q]   = wants[q*Ports+p];
      assign own_passing[q] = passing[q*Ports+p];
    end

    for (genvar v = 0; v < Vcs; v++) begin : \i_output.gen_vc
      (* hierconn *) logic [CountBits-1:0] \i_credits.spent_q , \i_credits.returned_q ;
      (* hierconn *) logic [Ports-1:0] \i_input_turns.ahead_q ;
      (* hierconn *) logic \i_credits.open_q , locked_q;

      assign locked[v]                    = locked_q;
      assign inputs_ahead[v*Ports+:Ports] = \i_input_turns.ahead_q ;
      assign shut[p*Vcs+v]                = !credit[v];

      credit_watch i_receiver (
        .clk_i,
        .rst_ni,
        .credits_i      (CountBits'(credits)),
        .leaves_i       (vc_leaves[v]),
        .report_i       (out_credit_valid_i[p] && out_credit_vc_i[p*VcBits+:VcBits] == v),
        .count_i        (out_credit_count_i[p*CountBits+:CountBits]),
        .settled_i      (out_credit_settled_i[p]),
        .open_o         (credit[v]),
        .gate_spent_i   (\i_credits.spent_q ),
        .gate_returned_i(\i_credits.returned_q ),
        .gate_open_i    (\i_credits.open_q )
      );
    end

    output_watch #(
      .Ports(Ports),
      .Vcs  (Vcs)
    ) i_watch (
      .clk_i,
      .rst_ni,
      .weights_i        (weights),
      .ready_i          (out_ready_i[p]),
      .valid_i          (out_valid[p]),
      .first_i          (out_package[p*PackageBits+First]),
      .leaves_i         (own_leaves),
      .wants_i          (own_wants),
      .passing_i        (own_passing),
      .credit_i         (credit),
      .vc_leaves_o      (vc_leaves),
      .longest_vc_wait_o(longest_vc_wait[p]),
      .locked_i         (locked),
      .vc_ahead_i       (\i_output.i_vc_turns.i_turns.ahead_q ),
      .vc_holder_i      (\i_output.i_vc_turns.holder_q ),
      .vc_left_i        (\i_output.i_vc_turns.left_q ),
      .inputs_ahead_i   (inputs_ahead)
    );
  end

  starts_in_reset: assume property (!$initstate || !rst_ni);
  lawful_settings: assume property (
      vcs >= 1 && vcs <= Vcs && credits >= 1 && credits <= Depth - 2 && timeout != '0);
  lawful_messages: assume property (&lawful);

  no_drop: assert property (
      {orphans, overruns, bad_destinations, closed_packets, dead_outputs} == '0);
  returns_credits: assert property (&repaid);

  every_output_sends: cover property (&out_valid);
  queue_is_full: cover property (|full);
  credits_run_out: cover property (|shut);
  packet_holds_off_another: cover property (passing[Ports-1] && wants[Vcs*Ports+Ports-1]);
  vc_waits_for_all_others: cover property (|longest_vc_wait);

  (* hierconn *) logic [Queues-1:0] \dut.gen_plane[0].i_plane.i_orphans.events_q ;
  (* hierconn *) logic [Ports-1:0] \dut.gen_plane[0].i_plane.i_overruns.events_q ;
  (* hierconn *) logic [Queues+Ports-1:0] \dut.gen_plane[0].i_plane.i_bad_destinations.events_q ;
  (* hierconn *) logic [Queues-1:0] \dut.gen_plane[0].i_plane.i_closed_packets.events_q ;
  (* hierconn *) logic [Ports-1:0] \dut.gen_plane[0].i_plane.i_dead_outputs.events_q ;

  lemma_no_event: assert property ({
    \dut.gen_plane[0].i_plane.i_orphans.events_q ,
    \dut.gen_plane[0].i_plane.i_overruns.events_q ,
    \dut.gen_plane[0].i_plane.i_bad_destinations.events_q ,
    \dut.gen_plane[0].i_plane.i_closed_packets.events_q ,
    \dut.gen_plane[0].i_plane.i_dead_outputs.events_q
  } == '0);
  lemma_timers: assert property ($onehot(\dut.refresh_vc ) &&
      \dut.i_timers.elapsed_q != '0 && \dut.i_timers.elapsed_q <= timeout &&
      \dut.tick == (\dut.i_timers.elapsed_q == 1));

endmodule

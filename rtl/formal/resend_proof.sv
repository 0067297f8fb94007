/// One direction of a channel and its spare: `near` sends, and `far` receives.
///
/// Both are whole channel_groups, but for each EDC pipe's fiber_receiver and decoder, whose outputs
/// are cut loose. A lossy_line limits those of `far`. Those of `near` are free, but for the
/// acknowledgements that it trusts. `hierconn` wires reach inside, as in switch_proof.
module resend_proof #(
  parameter  int unsigned Depth      = 32,
  parameter  int unsigned Flight     = 10,
  parameter  int unsigned OnChip     = 0,
  parameter  int unsigned Places     = 2,    // of the report_path
  parameter  int unsigned Bits       = 165,  // of a package that are followed; at least 35
  localparam int unsigned ReportBits = star_pkg::LinkMessageBits
) (
  input logic                    clk_i,
  input logic                    rst_ni,
  input logic                    tx_valid_i,
  input star_pkg::package_t      tx_package_i,
  input star_pkg::link_message_t carry_i,      // a report that takes the line for a clock
  input star_pkg::link_message_t other_i,      // heard by `near`, in place of a report from `far`
  input star_pkg::link_message_t far_heard_i
);

  `include "followed.svh"

  localparam int unsigned PackageBits = star_pkg::PackageBits;
  localparam int unsigned CountBits = star_pkg::CountBits;
  localparam int unsigned Hold = OnChip ? 0 : star_pkg::HoldClocks;
  localparam int unsigned Stages = Flight + 1;
  localparam int unsigned Last = Stages + 1 + Hold;

  (* anyconst *) star_pkg::count_t depth, replay_timeout, watched;
  (* anyconst *) logic [star_pkg::SilenceBits-1:0] ack_timeout;
  (* anyconst *) logic [star_pkg::WindowBits-1:0] error_window;

  logic tx_ready, tx_down, near_down, trusts_word, marks, rx_valid, far_down, er, alive, listening;
  star_pkg::package_t rx_package;
  star_pkg::link_message_t report, brought;
  logic [Places*ReportBits-1:0] reports;

  channel_group #(
    .Depth(Depth)
  ) near (
    .clk_i,
    .rst_ni,
    .on_chip_i        (OnChip != 0),
    .at_node_i        (1'b0),
    .flight_i         (star_pkg::FlightBits'(Flight)),
    .depth_i          (depth),
    .replay_timeout_i (replay_timeout),
    .ack_timeout_i    (ack_timeout),
    .error_window_i   (error_window),
    .context_write_i  (1'b0),
    .tx_valid_i,
    .tx_package_i,
    .tx_ready_o       (tx_ready),
    .tx_down_o        (tx_down),
    .tx_credit_valid_o(trusts_word),
    .rx_down_o        (near_down),
    .rx_credit_vc_i   (star_pkg::VcBits'(0)),
    .rx_credit_count_i(CountBits'(0)),
    .rx_credit_empty_i(1'b0),
    .heard_i          (brought.valid ? brought : other_i),
    .carry_i,
    .dest_er_o        (marks)
  );

  channel_group #(
    .Depth(2)
  ) far (
    .clk_i,
    .rst_ni,
    .on_chip_i       (OnChip != 0),
    .at_node_i       (1'b0),
    .flight_i        (star_pkg::FlightBits'(Flight)),
    .depth_i         (CountBits'(2)),
    .replay_timeout_i(replay_timeout),
    .ack_timeout_i   (ack_timeout),
    .error_window_i  (error_window),
    .context_write_i (1'b0),
    .tx_valid_i      (1'b0),
    .tx_package_i    (PackageBits'(0)),
    .rx_valid_o      (rx_valid),
    .rx_package_o    (rx_package),
    .rx_down_o       (far_down),
    .report_o        (report),
    .heard_i         (far_heard_i),
    .carry_i         (ReportBits'(0)),
    .er_o            (er)
  );

  report_path #(
    .Places(Places)
  ) i_reports (
    .clk_i,
    .rst_ni,
    .report_i(report),
    .heard_o (brought),
    .places_o(reports)
  );

  // `watched` may be any number, so what holds for that package holds for all.
  star_pkg::count_t offered_q, delivered_q, ack_age;
  logic [Bits-1:0] record_q;
  logic [$clog2(Last+2)-1:0] quiet_q, overdue_q;
  logic ready_q, replayed_q, owes;

  assign owes = listening && !carry_i.valid && delivered_q != offered_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {offered_q, delivered_q, quiet_q, overdue_q, ready_q, replayed_q} <= '0;
    end else begin
      offered_q   <= offered_q + tx_valid_i;
      delivered_q <= delivered_q + rx_valid;
      quiet_q     <= tx_ready && !tx_valid_i ? quiet_q + (quiet_q < Last) : '0;
      overdue_q   <= owes && !rx_valid ? overdue_q + 1'b1 : '0;
      ready_q     <= tx_ready;
      replayed_q  <= replayed_q || (marks && offered_q > watched && delivered_q <= watched);
    end
  end

  always_ff @(posedge clk_i) begin
    if (tx_valid_i && offered_q == watched) record_q <= valid_first(tx_package_i);
  end

  (* hierconn *) logic [star_pkg::WordEmptyBit:0] \near.gen_channel[0].i_core.word ;
  (* hierconn *) logic [star_pkg::WordEmptyBit:0] \far.gen_channel[0].offered_word ;

  assign ack_age   = delivered_q - \near.gen_channel[0].i_core.word [CountBits-1:0];
  assign alive     = !near_down;
  assign listening = !er && !far_down;

  starts_in_reset: assume property (!$initstate || !rst_ni);
  lawful_depth: assume property ($onehot(depth) && depth >= 2 && depth <= Depth);
  lawful_sender: assume property (!tx_valid_i || (ready_q && tx_package_i[ValidBit]));
  carries_reports: assume property (carry_i == '0 || (carry_i.valid && carry_i.kind[1]));
  no_forged_report: assume property (
      !other_i.valid || other_i.channel != '0 || other_i.kind != star_pkg::KindSourceError);
  no_forged_ack: assume property (!trusts_word || ack_age <= 2046);

  no_duplicate: assert property (!alive || !rx_valid || delivered_q != offered_q);
  intact_in_order: assert property (!alive || !rx_valid || delivered_q == offered_q ||
      delivered_q != watched || valid_first(rx_package) == record_q);
  no_loss: assert property (
      !alive || !listening || !tx_ready || quiet_q < Last || delivered_q == offered_q);
  keeps_delivering: assert property (!alive || !listening || overdue_q <= Last);
  true_acks: assert property (
      !alive || \far.gen_channel[0].offered_word [CountBits-1:0] == delivered_q);

  replay_delivers: cover property (alive && replayed_q && rx_valid && delivered_q == watched);
  spare_delivers: cover property (alive && report.spare && rx_valid);
  second_attempt_delivers: cover property (alive && report.attempt == 2 && rx_valid);
  all_has_arrived: cover property (alive && listening && tx_ready && quiet_q == Last && replayed_q);

  (* hierconn *) star_pkg::package_t \near.gen_channel[0].i_core.i_omb.i_encoder.package_i ;
  (* hierconn *) star_pkg::package_t \near.i_spare_omb.i_encoder.package_i ;

  logic [2*Last*Bits-1:0] packages;
  logic [2*Last-1:0] sound;
  logic [Last:0] sent;

  if (1) begin : \far.gen_channel[0].i_core.i_edc_pipe
    (* hierconn *) star_pkg::package_t decoded;
    (* hierconn *) logic lit, dark, uncorrectable, error;
    (* hierconn *) logic [star_pkg::HoldClocks:0] held_q;
    (* hierconn *) logic [(star_pkg::HoldClocks+1)*PackageBits-1:0] packages_q;

    lossy_line #(
      .Bits  (Bits),
      .Stages(Stages),
      .Hold  (Hold)
    ) i_line (
      .clk_i,
      .package_i      (\near.gen_channel[0].i_core.i_omb.i_encoder.package_i ),
      .sent_i         (sent[Last:1]),
      .decoded_i      (decoded),
      .lit_i          (lit),
      .dark_i         (dark),
      .uncorrectable_i(uncorrectable),
      .heeded_i       (listening && !report.spare),
      .error_i        (error),
      .held_i         (held_q[Hold:0]),
      .hold_i         (packages_q[0+:(Hold+1)*PackageBits]),
      .packages_o     (packages[0+:Last*Bits]),
      .sound_o        (sound[0+:Last])
    );
  end

  if (1) begin : \far.i_spare_edc_pipe
    (* hierconn *) star_pkg::package_t decoded;
    (* hierconn *) logic lit, dark, uncorrectable, error;
    (* hierconn *) logic [star_pkg::HoldClocks:0] held_q;
    (* hierconn *) logic [(star_pkg::HoldClocks+1)*PackageBits-1:0] packages_q;

    lossy_line #(
      .Bits  (Bits),
      .Stages(Stages),
      .Hold  (Hold)
    ) i_line (
      .clk_i,
      .package_i      (\near.i_spare_omb.i_encoder.package_i ),
      .sent_i         (sent[Last:1]),
      .decoded_i      (decoded),
      .lit_i          (lit),
      .dark_i         (dark),
      .uncorrectable_i(uncorrectable),
      .heeded_i       (listening && report.spare),
      .error_i        (error),
      .held_i         (held_q[Hold:0]),
      .hold_i         (packages_q[0+:(Hold+1)*PackageBits]),
      .packages_o     (packages[Last*Bits+:Last*Bits]),
      .sound_o        (sound[Last+:Last])
    );
  end

  (* hierconn *) logic \near.sending ;
  (* hierconn *) logic [3:0] \far.gen_channel[0].i_core.i_incoming_selector.i_ladder.fruitless_q ;
  (* hierconn *) logic \far.gen_channel[0].i_core.i_incoming_selector.i_ladder.owns_q ;

  // The ladder begins at most MaxReplays attempts on each rung, so their numbers never wrap.
  logic [3:0] fruitless;
  logic [7:0] rung;

  assign fruitless = \far.gen_channel[0].i_core.i_incoming_selector.i_ladder.fruitless_q ;
  assign rung = report.extra + 3 * \far.gen_channel[0].i_core.i_incoming_selector.i_ladder.owns_q ;

  lemma_ladder: assert property (
      (far_down || fruitless <= star_pkg::MaxReplays) && report.extra <= (OnChip ? 0 : 2));
  lemma_delivered: assert property (!alive || report.number == delivered_q);

  if (1) begin : \near.gen_channel[0].i_core
    (* hierconn *) logic take, ack_valid_q, on_spare_o, \i_resend_queue.backlog_q ;
    (* hierconn *) logic [7:0] \i_outgoing_selector.attempt_q ;
    (* hierconn *) star_pkg::count_t next_number, end_number, ack_q, \i_resend_queue.oldest_q ;
    (* hierconn *) star_pkg::package_t queued;
    (* hierconn, mem2reg *) logic [PackageBits-1:0] \i_resend_queue.packages [Depth];

    logic [Depth*Bits-1:0] stored;

    for (genvar n = 0; n < Depth; n++) begin : gen_slot
      assign stored[n*Bits+:Bits] = valid_first(\i_resend_queue.packages [n]);
    end

    lemma_sender: assert property (!alive || (!tx_down && end_number == offered_q &&
        (\near.sending || !(ready_q || \i_resend_queue.backlog_q )) &&
        (!ack_valid_q || CountBits'(delivered_q - ack_q) <= 2047)));

    queue_lemmas #(
      .Bits (Bits),
      .Depth(Depth)
    ) i_queue_lemmas (
      .clk_i,
      .rst_ni,
      .alive_i    (alive),
      .depth_i    (depth),
      .log_i      (tx_valid_i),
      .ready_i    (tx_ready),
      .was_ready_i(ready_q),
      .marks_i    (marks),
      .oldest_i   (\i_resend_queue.oldest_q ),
      .next_i     (next_number),
      .end_i      (end_number),
      .backlog_i  (\i_resend_queue.backlog_q ),
      .queued_i   (valid_first(queued)),
      .stored_i   (stored),
      .expected_i (delivered_q),
      .watched_i  (watched),
      .record_i   (record_q)
    );

    resend_lemmas #(
      .Bits  (Bits),
      .Last  (Last),
      .Places(Places)
    ) i_lemmas (
      .clk_i,
      .rst_ni,
      .alive_i     (alive),
      .sending_i   (\near.sending ),
      .takes_i     (take),
      .marks_i     (marks),
      .yields_i    (carry_i.valid),
      .on_spare_i  (on_spare_o),
      .served_i    (\i_outgoing_selector.attempt_q ),
      .next_i      (next_number),
      .listening_i (listening),
      .from_spare_i(report.spare),
      .attempt_i   (report.attempt),
      .most_lag_i  (8'(fruitless + rung * star_pkg::MaxReplays)),
      .expected_i  (delivered_q),
      .packages_i  (packages),
      .sound_i     (sound),
      .reports_i   (reports),
      .watched_i   (watched),
      .record_i    (record_q),
      .quiet_i     (quiet_q),
      .overdue_i   (overdue_q),
      .sent_o      (sent)
    );
  end

endmodule

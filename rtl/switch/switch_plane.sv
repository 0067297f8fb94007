/// One channel's slice of the switch: its inputs, its outputs, and the counts of its defences.
/// bundle_switch describes the ports. Here each has one lane for each of the `Ports`.
module switch_plane #(
  parameter  int unsigned Ports       = 3,
  parameter  int unsigned Vcs         = 4,
  parameter  int unsigned Depth       = 32,
  parameter  int unsigned Intervals   = 4,
  parameter  int unsigned CounterBits = 16,
  localparam int unsigned PackageBits = star_pkg::PackageBits,
  localparam int unsigned DestBits    = star_pkg::DestinationBits,
  localparam int unsigned VcBits      = star_pkg::VcBits,
  localparam int unsigned CountBits   = star_pkg::CountBits
) (
  input  logic                           clk_i,
  input  logic                           rst_ni,
  // Shared by all planes
  input  logic [Vcs-1:0]                 vc_enable_i,
  input  logic [$clog2(Depth)-1:0]       credits_i,
  input  logic [Vcs*8-1:0]               weights_i,
  input  logic                           tick_i,
  input  logic [Vcs-1:0]                 refresh_vc_i,
  input  logic [Intervals-1:0]           table_enabled_i,
  input  logic [Intervals*DestBits-1:0]  table_firsts_i,
  input  logic [Intervals*DestBits-1:0]  table_lasts_i,
  input  logic [(Intervals+1)*Ports-1:0] table_routes_i,
  // Incoming links
  input  logic [Ports-1:0]               in_down_i,
  input  logic [Ports-1:0]               in_valid_i,
  input  logic [Ports*PackageBits-1:0]   in_package_i,
  output logic [Ports*VcBits-1:0]        in_credit_vc_o,
  output logic [Ports*CountBits-1:0]     in_credit_count_o,
  output logic [Ports-1:0]               in_credit_empty_o,
  // Outgoing links
  input  logic [Ports-1:0]               out_down_i,
  input  logic [Ports-1:0]               out_ready_i,
  output logic [Ports-1:0]               out_valid_o,
  output logic [Ports*PackageBits-1:0]   out_package_o,
  input  logic [Ports-1:0]               out_credit_valid_i,
  input  logic [Ports*VcBits-1:0]        out_credit_vc_i,
  input  logic [Ports*CountBits-1:0]     out_credit_count_i,
  input  logic [Ports-1:0]               out_credit_settled_i,
  // Defences
  output logic [CounterBits-1:0]         orphan_count_o,
  output logic [CounterBits-1:0]         overrun_count_o,
  output logic [CounterBits-1:0]         bad_destination_count_o,
  output logic [CounterBits-1:0]         closed_packet_count_o,
  output logic [CounterBits-1:0]         dead_output_count_o
);

  localparam int unsigned Queues = Ports * Vcs;
  localparam int unsigned DestLsb = star_pkg::ContextLsb + star_pkg::DestinationLsb;

  // Bit q * Ports + p is between queue q and output p.
  logic [Queues*Ports-1:0] request, unlock, grant;
  logic [Queues-1:0] first, last, granted, orphan, closed;
  logic [Queues*PackageBits-1:0] packages;
  logic [Ports*(Vcs+1)-1:0] bad_destination;
  logic [Ports-1:0] overrun, discarded;

  for (genvar q = 0; q < Queues; q++) begin : gen_queue
    assign granted[q] = |grant[q*Ports+:Ports];
  end

  for (genvar p = 0; p < Ports; p++) begin : gen_input
    // A turn back is never a right route, and could close a cycle of waiting queues.
    localparam logic [Ports-1:0] Onward = ~(Ports'(1) << p);

    logic [Ports-1:0] route;

    route_lookup #(
      .Ports    (Ports),
      .Intervals(Intervals)
    ) i_lookup (
      .enabled_i    (table_enabled_i),
      .firsts_i     (table_firsts_i),
      .lasts_i      (table_lasts_i),
      .routes_i     (table_routes_i),
      .destination_i(in_package_i[p*PackageBits+DestLsb+:DestBits]),
      .route_o      (route)
    );

    switch_input #(
      .Ports(Ports),
      .Vcs  (Vcs),
      .Depth(Depth)
    ) i_input (
      .clk_i,
      .rst_ni,
      .vc_enable_i,
      .credits_i,
      .tick_i,
      .refresh_vc_i,
      .link_down_i      (in_down_i[p]),
      .valid_i          (in_valid_i[p]),
      .package_i        (in_package_i[p*PackageBits+:PackageBits]),
      .route_i          (route & Onward),
      .credit_vc_o      (in_credit_vc_o[p*VcBits+:VcBits]),
      .credit_count_o   (in_credit_count_o[p*CountBits+:CountBits]),
      .credit_empty_o   (in_credit_empty_o[p]),
      .request_o        (request[p*Vcs*Ports+:Vcs*Ports]),
      .unlock_o         (unlock[p*Vcs*Ports+:Vcs*Ports]),
      .first_o          (first[p*Vcs+:Vcs]),
      .last_o           (last[p*Vcs+:Vcs]),
      .granted_i        (granted[p*Vcs+:Vcs]),
      .packages_o       (packages[p*Vcs*PackageBits+:Vcs*PackageBits]),
      .orphan_o         (orphan[p*Vcs+:Vcs]),
      .overrun_o        (overrun[p]),
      .bad_destination_o(bad_destination[p*(Vcs+1)+:Vcs+1]),
      .closed_o         (closed[p*Vcs+:Vcs])
    );
  end

  for (genvar p = 0; p < Ports; p++) begin : gen_output
    logic [Queues-1:0] own_request, own_unlock, own_grant;

    for (genvar q = 0; q < Queues; q++) begin : gen_queue
      assign own_request[q]   = request[q*Ports+p];
      assign own_unlock[q]    = unlock[q*Ports+p];
      assign grant[q*Ports+p] = own_grant[q];
    end

    switch_output #(
      .Ports(Ports),
      .Vcs  (Vcs)
    ) i_output (
      .clk_i,
      .rst_ni,
      .credits_i       (CountBits'(credits_i)),
      .weights_i,
      .request_i       (own_request),
      .unlock_i        (own_unlock),
      .first_i         (first),
      .last_i          (last),
      .grant_o         (own_grant),
      .packages_i      (packages),
      .link_down_i     (out_down_i[p]),
      .ready_i         (out_ready_i[p]),
      .valid_o         (out_valid_o[p]),
      .package_o       (out_package_o[p*PackageBits+:PackageBits]),
      .credit_valid_i  (out_credit_valid_i[p]),
      .credit_vc_i     (out_credit_vc_i[p*VcBits+:VcBits]),
      .credit_count_i  (out_credit_count_i[p*CountBits+:CountBits]),
      .credit_settled_i(out_credit_settled_i[p]),
      .discarded_o     (discarded[p])
    );
  end

  event_counter #(.Events(Queues), .Width(CounterBits)) i_orphans (
    .clk_i, .rst_ni, .events_i(orphan), .count_o(orphan_count_o)
  );
  event_counter #(.Events(Ports), .Width(CounterBits)) i_overruns (
    .clk_i, .rst_ni, .events_i(overrun), .count_o(overrun_count_o)
  );
  event_counter #(.Events(Queues + Ports), .Width(CounterBits)) i_bad_destinations (
    .clk_i, .rst_ni, .events_i(bad_destination), .count_o(bad_destination_count_o)
  );
  event_counter #(.Events(Queues), .Width(CounterBits)) i_closed_packets (
    .clk_i, .rst_ni, .events_i(closed), .count_o(closed_packet_count_o)
  );
  event_counter #(.Events(Ports), .Width(CounterBits)) i_dead_outputs (
    .clk_i, .rst_ni, .events_i(discarded), .count_o(dead_output_count_o)
  );

endmodule

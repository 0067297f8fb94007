/// The datapath of an STR: an independent switch plane for each channel, and one routing table.
///
/// A message is routed and queued in the clock in which it arrives, is granted its output in the
/// next at the earliest, and leaves in the clock after its grant. No output depends
/// combinationally on an input. Lane l of a link port is port l % Ports of plane l / Ports.
/// An input never stalls: the sender must hold a credit, and an overrun is dropped.
module bundle_switch #(
  parameter  int unsigned Planes      = 18,
  parameter  int unsigned Ports       = 3,   // at least 2
  parameter  int unsigned Vcs         = 4,   // at most 16
  parameter  int unsigned Depth       = 32,  // of each queue's memory; a power of two
  parameter  int unsigned Intervals   = 4,
  localparam int unsigned TimeoutBits = 20,
  localparam int unsigned CounterBits = 16,
  localparam int unsigned Lanes       = Planes * Ports,
  localparam int unsigned PackageBits = star_pkg::PackageBits,
  localparam int unsigned VcBits      = star_pkg::VcBits,
  localparam int unsigned CountBits   = star_pkg::CountBits
) (
  input  logic                           clk_i,
  input  logic                           rst_ni,
  // Settings, which change only during reset
  input  logic [$clog2(Vcs+1)-1:0]       vcs_i,      // in use: 1 to Vcs
  input  logic [$clog2(Depth)-1:0]       credits_i,  // of each VC, at both ends: 1 to Depth - 2
  input  logic [TimeoutBits-1:0]         timeout_i,  // for abandoned packets, in clocks; above 0
  input  logic [Vcs*8-1:0]               weights_i,  // of each VC, less one: 0 to 254
  // One entry of the routing table; see routing_table
  input  logic                           table_write_i,
  input  logic [$clog2(Intervals+1)-1:0] table_index_i,
  input  logic                           table_enable_i,
  input  star_pkg::destination_t         table_first_i,
  input  star_pkg::destination_t         table_last_i,
  input  logic [$clog2(Ports)-1:0]       table_port_i,
  // Incoming links, and the credits for their link words
  input  logic [Lanes-1:0]               in_down_i,
  input  logic [Lanes-1:0]               in_valid_i,
  input  logic [Lanes*PackageBits-1:0]   in_package_i,
  output logic [Lanes*VcBits-1:0]        in_credit_vc_o,
  output logic [Lanes*CountBits-1:0]     in_credit_count_o,
  output logic [Lanes-1:0]               in_credit_empty_o,
  // Outgoing links, and the credits from their link words; see switch_output and credit_gate
  input  logic [Lanes-1:0]               out_down_i,
  input  logic [Lanes-1:0]               out_ready_i,
  output logic [Lanes-1:0]               out_valid_o,
  output logic [Lanes*PackageBits-1:0]   out_package_o,
  input  logic [Lanes-1:0]               out_credit_valid_i,
  input  logic [Lanes*VcBits-1:0]        out_credit_vc_i,
  input  logic [Lanes*CountBits-1:0]     out_credit_count_i,
  input  logic [Lanes-1:0]               out_credit_settled_i,
  // Defences, counted for each plane
  output logic [Planes*CounterBits-1:0]  orphan_count_o,
  output logic [Planes*CounterBits-1:0]  overrun_count_o,
  output logic [Planes*CounterBits-1:0]  bad_destination_count_o,
  output logic [Planes*CounterBits-1:0]  closed_packet_count_o,
  output logic [Planes*CounterBits-1:0]  dead_output_count_o
);

  localparam int unsigned DestBits = star_pkg::DestinationBits;

  logic [Vcs-1:0] vc_enable, refresh_vc;
  logic tick;
  logic [Intervals-1:0] table_enabled;
  logic [Intervals*DestBits-1:0] table_firsts, table_lasts;
  logic [(Intervals+1)*Ports-1:0] table_routes;

  assign vc_enable = ~({Vcs{1'b1}} << vcs_i);

  switch_timers #(
    .Vcs        (Vcs),
    .TimeoutBits(TimeoutBits)
  ) i_timers (
    .clk_i,
    .rst_ni,
    .vc_enable_i (vc_enable),
    .timeout_i,
    .tick_o      (tick),
    .refresh_vc_o(refresh_vc)
  );

  routing_table #(
    .Ports    (Ports),
    .Intervals(Intervals)
  ) i_table (
    .clk_i,
    .rst_ni,
    .write_i  (table_write_i),
    .index_i  (table_index_i),
    .enable_i (table_enable_i),
    .first_i  (table_first_i),
    .last_i   (table_last_i),
    .port_i   (table_port_i),
    .enabled_o(table_enabled),
    .firsts_o (table_firsts),
    .lasts_o  (table_lasts),
    .routes_o (table_routes)
  );

  for (genvar n = 0; n < Planes; n++) begin : gen_plane
    switch_plane #(
      .Ports      (Ports),
      .Vcs        (Vcs),
      .Depth      (Depth),
      .Intervals  (Intervals),
      .CounterBits(CounterBits)
    ) i_plane (
      .clk_i,
      .rst_ni,
      .vc_enable_i            (vc_enable),
      .credits_i,
      .weights_i,
      .tick_i                 (tick),
      .refresh_vc_i           (refresh_vc),
      .table_enabled_i        (table_enabled),
      .table_firsts_i         (table_firsts),
      .table_lasts_i          (table_lasts),
      .table_routes_i         (table_routes),
      .in_down_i              (in_down_i[n*Ports+:Ports]),
      .in_valid_i             (in_valid_i[n*Ports+:Ports]),
      .in_package_i           (in_package_i[n*Ports*PackageBits+:Ports*PackageBits]),
      .in_credit_vc_o         (in_credit_vc_o[n*Ports*VcBits+:Ports*VcBits]),
      .in_credit_count_o      (in_credit_count_o[n*Ports*CountBits+:Ports*CountBits]),
      .in_credit_empty_o      (in_credit_empty_o[n*Ports+:Ports]),
      .out_down_i             (out_down_i[n*Ports+:Ports]),
      .out_ready_i            (out_ready_i[n*Ports+:Ports]),
      .out_valid_o            (out_valid_o[n*Ports+:Ports]),
      .out_package_o          (out_package_o[n*Ports*PackageBits+:Ports*PackageBits]),
      .out_credit_valid_i     (out_credit_valid_i[n*Ports+:Ports]),
      .out_credit_vc_i        (out_credit_vc_i[n*Ports*VcBits+:Ports*VcBits]),
      .out_credit_count_i     (out_credit_count_i[n*Ports*CountBits+:Ports*CountBits]),
      .out_credit_settled_i   (out_credit_settled_i[n*Ports+:Ports]),
      .orphan_count_o         (orphan_count_o[n*CounterBits+:CounterBits]),
      .overrun_count_o        (overrun_count_o[n*CounterBits+:CounterBits]),
      .bad_destination_count_o(bad_destination_count_o[n*CounterBits+:CounterBits]),
      .closed_packet_count_o  (closed_packet_count_o[n*CounterBits+:CounterBits]),
      .dead_output_count_o    (dead_output_count_o[n*CounterBits+:CounterBits])
    );
  end

endmodule

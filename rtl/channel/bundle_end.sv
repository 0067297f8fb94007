/// One end of a bundle: the data channels and their spare, and the task and transfer-request
/// channels and theirs. channel_group gives the timing and the rules of the ports.
///
/// Channels are numbered data first, then task, then transfer request. The physical channels have
/// the same numbers, and then come the data spare and the control spare.
module bundle_end #(
  parameter  int unsigned DataChannels = 16,
  parameter  int unsigned Depth        = 1024,  // of each resend queue; a power of two
  parameter  int unsigned Vcs          = 4,     // at most 16
  localparam int unsigned Channels     = DataChannels + 2,
  localparam int unsigned Physicals    = Channels + 2,
  localparam int unsigned PackageBits  = star_pkg::PackageBits,
  localparam int unsigned ContextBits  = star_pkg::ContextBits,
  localparam int unsigned VcBits       = star_pkg::VcBits,
  localparam int unsigned CountBits    = star_pkg::CountBits,
  localparam int unsigned FlightBits   = star_pkg::FlightBits,
  localparam int unsigned SilenceBits  = star_pkg::SilenceBits,
  localparam int unsigned WindowBits   = star_pkg::WindowBits,
  localparam int unsigned Fibers       = star_pkg::Fibers,
  localparam int unsigned WireBits     = Fibers * star_pkg::FiberBits,
  localparam int unsigned ReportBits   = star_pkg::LinkMessageBits
) (
  input  logic                             clk_i,
  input  logic                             rst_ni,
  // Settings, which change only during reset. Times are in clocks.
  input  logic                             on_chip_i,
  input  logic                             at_node_i,
  input  logic [FlightBits-1:0]            flight_i,          // at least 1
  input  star_pkg::count_t                 depth_i,           // of the queues in use; a power of two
  input  star_pkg::count_t                 replay_timeout_i,  // more than the round trip
  input  logic [SilenceBits-1:0]           ack_timeout_i,     // more than the flight
  input  logic [WindowBits-1:0]            error_window_i,
  // Programs the context generators
  input  logic [Channels-1:0]              context_write_i,
  input  logic [Channels*ContextBits-1:0]  context_i,
  // From and to a switch's outputs, or a node
  input  logic [Channels-1:0]              tx_valid_i,
  input  logic [Channels*PackageBits-1:0]  tx_package_i,
  output logic [Channels-1:0]              tx_ready_o,
  output logic [Channels-1:0]              tx_down_o,
  output logic [Channels-1:0]              tx_credit_valid_o,
  output logic [Channels*VcBits-1:0]       tx_credit_vc_o,
  output logic [Channels*CountBits-1:0]    tx_credit_count_o,
  output logic [Channels-1:0]              tx_credit_settled_o,
  // To and from a switch's inputs, or a node
  output logic [Channels-1:0]              rx_valid_o,
  output logic [Channels*PackageBits-1:0]  rx_package_o,
  output logic [Channels-1:0]              rx_down_o,
  input  logic [Channels*VcBits-1:0]       rx_credit_vc_i,
  input  logic [Channels*CountBits-1:0]    rx_credit_count_i,
  input  logic [Channels-1:0]              rx_credit_empty_i,
  // Physical channels
  output logic [Physicals*WireBits-1:0]    fibers_o,
  output logic [Physicals*Fibers-1:0]      light_o,
  input  logic [Physicals*WireBits-1:0]    fibers_i,
  input  logic [Physicals*Fibers-1:0]      light_i,
  // Status
  output logic [Channels-1:0]              er_o,
  output logic [Channels-1:0]              dest_er_o,
  output logic [Channels*ReportBits-1:0]   report_o,          // what each channel would report
  output logic [Physicals*Fibers-1:0]      trained_o,
  output logic [Physicals-1:0]             corrected_o,
  output logic [Physicals-1:0]             uncorrectable_o
);

  logic [Channels-1:0] report_wanted;
  logic [ReportBits-1:0] to_send;
  // No report is taken from a data channel.
  /* verilator lint_off UNUSEDSIGNAL */
  logic [2*ReportBits-1:0] carried;
  /* verilator lint_on UNUSEDSIGNAL */

  report_arbiter #(
    .Channels(Channels)
  ) i_report_arbiter (
    .clk_i,
    .rst_ni,
    .wanted_i (report_wanted),
    .reports_i(report_o),
    .report_o (to_send)
  );

  for (genvar control = 0; control < 2; control++) begin : gen_group
    localparam bit IsControl = control == 1;
    localparam int unsigned First = IsControl ? DataChannels : 0;
    localparam int unsigned Count = IsControl ? 2 : DataChannels;
    localparam int unsigned Spare = Channels + control;
    localparam int unsigned CarriedLsb = control * ReportBits;

    channel_group #(
      .Channels    (Count),
      .FirstChannel(First),
      .Depth       (Depth),
      .Vcs         (Vcs)
    ) i_group (
      .clk_i,
      .rst_ni,
      .on_chip_i,
      .at_node_i,
      .flight_i,
      .depth_i,
      .replay_timeout_i,
      .ack_timeout_i,
      .error_window_i,
      .context_write_i     (context_write_i[First+:Count]),
      .context_i           (context_i[First*ContextBits+:Count*ContextBits]),
      .tx_valid_i          (tx_valid_i[First+:Count]),
      .tx_package_i        (tx_package_i[First*PackageBits+:Count*PackageBits]),
      .tx_ready_o          (tx_ready_o[First+:Count]),
      .tx_down_o           (tx_down_o[First+:Count]),
      .tx_credit_valid_o   (tx_credit_valid_o[First+:Count]),
      .tx_credit_vc_o      (tx_credit_vc_o[First*VcBits+:Count*VcBits]),
      .tx_credit_count_o   (tx_credit_count_o[First*CountBits+:Count*CountBits]),
      .tx_credit_settled_o (tx_credit_settled_o[First+:Count]),
      .rx_valid_o          (rx_valid_o[First+:Count]),
      .rx_package_o        (rx_package_o[First*PackageBits+:Count*PackageBits]),
      .rx_down_o           (rx_down_o[First+:Count]),
      .rx_credit_vc_i      (rx_credit_vc_i[First*VcBits+:Count*VcBits]),
      .rx_credit_count_i   (rx_credit_count_i[First*CountBits+:Count*CountBits]),
      .rx_credit_empty_i   (rx_credit_empty_i[First+:Count]),
      .er_o                (er_o[First+:Count]),
      .dest_er_o           (dest_er_o[First+:Count]),
      .fibers_o            ({fibers_o[Spare*WireBits+:WireBits],
                             fibers_o[First*WireBits+:Count*WireBits]}),
      .light_o             ({light_o[Spare*Fibers+:Fibers],
                             light_o[First*Fibers+:Count*Fibers]}),
      .fibers_i            ({fibers_i[Spare*WireBits+:WireBits],
                             fibers_i[First*WireBits+:Count*WireBits]}),
      .light_i             ({light_i[Spare*Fibers+:Fibers],
                             light_i[First*Fibers+:Count*Fibers]}),
      .trained_o           ({trained_o[Spare*Fibers+:Fibers],
                             trained_o[First*Fibers+:Count*Fibers]}),
      .corrected_o         ({corrected_o[Spare], corrected_o[First+:Count]}),
      .uncorrectable_o     ({uncorrectable_o[Spare],
                             uncorrectable_o[First+:Count]}),
      .report_wanted_o     (report_wanted[First+:Count]),
      .report_o            (report_o[First*ReportBits+:Count*ReportBits]),
      .heard_i             (carried[ReportBits+:ReportBits]),
      .carry_i             (IsControl ? to_send : {ReportBits{1'b0}}),
      .carried_o           (carried[CarriedLsb+:ReportBits])
    );
  end

endmodule

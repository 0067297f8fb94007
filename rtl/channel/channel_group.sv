/// One end of some channels and their spare: a bundle's data channels, or its control channels.
///
/// A package may come on `tx_valid_i` in the clock after one with `tx_ready_o`. With no backlog it
/// is on `fibers_o` in the next. A channel that is down takes everything, and drops it. An arriving
/// package never waits: the far end has spent a credit. The credit ports meet those of
/// bundle_switch. Packages and credits are zero unless valid. `tx_credit_settled_o` depends on this
/// clock's package, and the arriving package and `report_wanted_o` on `heard_i`; no other output
/// depends combinationally on an input.
///
/// The spare goes to the first channel that wants it, the lowest if several do at once, for good.
module channel_group #(
  parameter  int unsigned Channels     = 1,
  parameter  int unsigned FirstChannel = 0,     // its number in the bundle
  parameter  int unsigned Depth        = 1024,  // of each resend queue; a power of two
  parameter  int unsigned Vcs          = 4,     // at most 16
  localparam int unsigned Physicals    = Channels + 1,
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
  // Physical channels; the spare is the last
  output logic [Physicals*WireBits-1:0]    fibers_o,
  output logic [Physicals*Fibers-1:0]      light_o,
  input  logic [Physicals*WireBits-1:0]    fibers_i,
  input  logic [Physicals*Fibers-1:0]      light_i,
  // Reports that the channels want sent, and one that has come for any channel of the bundle
  output logic [Channels-1:0]              report_wanted_o,
  output logic [Channels*ReportBits-1:0]   report_o,
  input  star_pkg::link_message_t          heard_i,
  // For control channels: a report to send on all their fibers, or zeros; and one that has come
  // on any of them, a clock after it left the hold, or zeros
  input  star_pkg::link_message_t          carry_i,
  output star_pkg::link_message_t          carried_o,
  // Status
  output logic [Channels-1:0]              er_o,
  output logic [Channels-1:0]              dest_er_o,
  output logic [Physicals*Fibers-1:0]      trained_o,
  output logic [Physicals-1:0]             corrected_o,
  output logic [Physicals-1:0]             uncorrectable_o
);

  localparam int unsigned WordBits = star_pkg::WordEmptyBit + 1;
  localparam int unsigned OfferBits = PackageBits + WordBits + 2;

  star_pkg::link_settings_t settings;
  star_pkg::frame_t send_key, receive_key;
  logic sending, receiving, silence_tick;

  logic [Channels-1:0] on_spare, wants_spare, gets_spare;
  logic [Channels*OfferBits-1:0] offers;
  logic [OfferBits-1:0] offer;
  logic taken_q;

  star_pkg::pipe_flags_t spare_flags;
  star_pkg::package_t spare_package;
  star_pkg::link_message_t spare_link_message;
  star_pkg::link_word_t spare_word;
  logic [Channels*ReportBits-1:0] reports;
  logic [ReportBits-1:0] carried_d;

  assign settings = {on_chip_i, at_node_i, depth_i, replay_timeout_i, error_window_i};

  link_timers i_timers (
    .clk_i,
    .rst_ni,
    .flight_i,
    .ack_timeout_i,
    .sending_o     (sending),
    .send_key_o    (send_key),
    .receiving_o   (receiving),
    .receive_key_o (receive_key),
    .silence_tick_o(silence_tick)
  );

  for (genvar c = 0; c < Channels; c++) begin : gen_channel
    localparam logic [Channels-1:0] Below = (Channels'(1) << c) - Channels'(1);

    star_pkg::package_t offered_package;
    star_pkg::link_word_t offered_word;
    star_pkg::extra_t offered_extra;
    logic [ReportBits-1:0] carried;

    channel_core #(
      .Depth(Depth),
      .Vcs  (Vcs)
    ) i_core (
      .clk_i,
      .rst_ni,
      .heard_i,
      .carry_i,
      .channel_i           (8'(FirstChannel + c)),
      .settings_i          (settings),
      .sending_i           (sending),
      .send_key_i          (send_key),
      .receiving_i         (receiving),
      .receive_key_i       (receive_key),
      .silence_tick_i      (silence_tick),
      .context_write_i     (context_write_i[c]),
      .context_i           (context_i[c*ContextBits+:ContextBits]),
      .tx_valid_i          (tx_valid_i[c]),
      .tx_package_i        (tx_package_i[c*PackageBits+:PackageBits]),
      .tx_ready_o          (tx_ready_o[c]),
      .tx_down_o           (tx_down_o[c]),
      .tx_credit_valid_o   (tx_credit_valid_o[c]),
      .tx_credit_vc_o      (tx_credit_vc_o[c*VcBits+:VcBits]),
      .tx_credit_count_o   (tx_credit_count_o[c*CountBits+:CountBits]),
      .tx_credit_settled_o (tx_credit_settled_o[c]),
      .rx_valid_o          (rx_valid_o[c]),
      .rx_package_o        (rx_package_o[c*PackageBits+:PackageBits]),
      .rx_down_o           (rx_down_o[c]),
      .rx_credit_vc_i      (rx_credit_vc_i[c*VcBits+:VcBits]),
      .rx_credit_count_i   (rx_credit_count_i[c*CountBits+:CountBits]),
      .rx_credit_empty_i   (rx_credit_empty_i[c]),
      .er_o                (er_o[c]),
      .dest_er_o           (dest_er_o[c]),
      .fibers_o            (fibers_o[c*WireBits+:WireBits]),
      .light_o             (light_o[c*Fibers+:Fibers]),
      .fibers_i            (fibers_i[c*WireBits+:WireBits]),
      .light_i             (light_i[c*Fibers+:Fibers]),
      .trained_o           (trained_o[c*Fibers+:Fibers]),
      .corrected_o         (corrected_o[c]),
      .uncorrectable_o     (uncorrectable_o[c]),
      .report_wanted_o     (report_wanted_o[c]),
      .report_o            (report_o[c*ReportBits+:ReportBits]),
      .on_spare_o          (on_spare[c]),
      .spare_package_o     (offered_package),
      .spare_word_o        (offered_word),
      .spare_extra_o       (offered_extra),
      .wants_spare_o       (wants_spare[c]),
      .gets_spare_i        (gets_spare[c]),
      .spare_flags_i       (spare_flags),
      .spare_package_i     (spare_package),
      .spare_link_message_i(spare_link_message),
      .spare_word_i        (spare_word),
      .carried_o           (carried)
    );

    assign gets_spare[c] = wants_spare[c] && !taken_q && !(|(wants_spare & Below));
    assign offers[c*OfferBits+:OfferBits] =
        on_spare[c] ? {offered_extra, offered_word, offered_package} : '0;
    assign reports[c*ReportBits+:ReportBits] = only_report(carried);
  end

  // Reports are the two kinds with the high bit set.
  function automatic logic [ReportBits-1:0] only_report(input logic [ReportBits-1:0] message);
    only_report = message[ReportBits-1] && message[ReportBits-5] ? message : '0;
  endfunction

  // Every physical channel that brings a report in one clock brings the same.
  always_comb begin
    offer     = '0;
    carried_d = only_report(spare_link_message);
    for (int unsigned c = 0; c < Channels; c++) begin
      offer     = offer | offers[c*OfferBits+:OfferBits];
      carried_d = carried_d | reports[c*ReportBits+:ReportBits];
    end
  end

  omb i_spare_omb (
    .clk_i,
    .rst_ni,
    .on_chip_i,
    .sending_i (sending),
    .key_i     (send_key),
    .occupied_i(|on_spare),
    .package_i (offer[0+:PackageBits]),
    .word_i    (offer[PackageBits+:WordBits]),
    .extra_i   (offer[PackageBits+WordBits+:2]),
    .report_i  (carry_i),
    .fibers_o  (fibers_o[Channels*WireBits+:WireBits]),
    .light_o   (light_o[Channels*Fibers+:Fibers])
  );

  edc_pipe i_spare_edc_pipe (
    .clk_i,
    .rst_ni,
    .on_chip_i,
    .receiving_i    (receiving),
    .key_i          (receive_key),
    .fibers_i       (fibers_i[Channels*WireBits+:WireBits]),
    .light_i        (light_i[Channels*Fibers+:Fibers]),
    .flags_o        (spare_flags),
    .package_o      (spare_package),
    .link_message_o (spare_link_message),
    .word_o         (spare_word),
    .trained_o      (trained_o[Channels*Fibers+:Fibers]),
    .corrected_o    (corrected_o[Channels]),
    .uncorrectable_o(uncorrectable_o[Channels])
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      taken_q   <= 1'b0;
      carried_o <= '0;
    end else begin
      taken_q   <= taken_q || |wants_spare;
      carried_o <= carried_d;
    end
  end

endmodule

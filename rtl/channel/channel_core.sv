/// One end of a channel: context generator, resend queue, both selectors, and the OMB and EDC pipe
/// of its own physical channel. channel_group gives the timing and the rules of its ports.
module channel_core #(
  parameter int unsigned Depth = 1024,
  parameter int unsigned Vcs   = 4
) (
  input  logic                     clk_i,
  input  logic                     rst_ni,
  input  logic [7:0]               channel_i,
  input  star_pkg::link_settings_t settings_i,
  input  logic                     context_write_i,
  input  star_pkg::context_t       context_i,
  // From link_timers
  input  logic                     sending_i,
  input  star_pkg::frame_t         send_key_i,
  input  logic                     receiving_i,
  input  star_pkg::frame_t         receive_key_i,
  input  logic                     silence_tick_i,
  // From and to a switch's output, or a node
  input  logic                     tx_valid_i,
  input  star_pkg::package_t       tx_package_i,
  output logic                     tx_ready_o,
  output logic                     tx_down_o,
  output logic                     tx_credit_valid_o,
  output star_pkg::vc_t            tx_credit_vc_o,
  output star_pkg::count_t         tx_credit_count_o,
  output logic                     tx_credit_settled_o,
  // To and from a switch's input, or a node
  output logic                     rx_valid_o,
  output star_pkg::package_t       rx_package_o,
  output logic                     rx_down_o,
  input  star_pkg::vc_t            rx_credit_vc_i,
  input  star_pkg::count_t         rx_credit_count_i,
  input  logic                     rx_credit_empty_i,
  // Its own fibers
  output star_pkg::wires_t         fibers_o,
  output star_pkg::fibers_t        light_o,
  input  star_pkg::wires_t         fibers_i,
  input  star_pkg::fibers_t        light_i,
  // To the spare's OMB
  output logic                     on_spare_o,
  output star_pkg::package_t       spare_package_o,
  output star_pkg::link_word_t     spare_word_o,
  output star_pkg::extra_t         spare_extra_o,
  // From the spare's EDC pipe
  output logic                     wants_spare_o,
  input  logic                     gets_spare_i,
  input  star_pkg::pipe_flags_t    spare_flags_i,
  input  star_pkg::package_t       spare_package_i,
  input  star_pkg::link_message_t  spare_link_message_i,
  input  star_pkg::link_word_t     spare_word_i,
  // Reports: its own, one that came for any channel, and one that its fibers carry either way
  output logic                     report_wanted_o,
  output star_pkg::link_message_t  report_o,
  input  star_pkg::link_message_t  heard_i,
  input  star_pkg::link_message_t  carry_i,
  output star_pkg::link_message_t  carried_o,
  // Status
  output logic                     er_o,
  output logic                     dest_er_o,
  output star_pkg::fibers_t        trained_o,
  output logic                     corrected_o,
  output logic                     uncorrectable_o
);

  star_pkg::package_t generated, queued, arrival;
  star_pkg::pipe_flags_t flags;
  star_pkg::link_word_t own_word, word;
  star_pkg::count_t next_number, end_number, expected, ack_q;
  star_pkg::extra_t wanted_extra;
  logic [7:0] attempt;
  logic ack_valid_q, tx_down_q;
  logic logs, waiting, take, replay, silent, arrived, for_me, wanted_spare;

  assign logs      = tx_valid_i && !tx_down_q;
  assign for_me    = heard_i.valid && heard_i.channel == channel_i;
  assign tx_down_o = tx_down_q;

  context_generator i_context_generator (
    .clk_i,
    .rst_ni,
    .at_node_i(settings_i.at_node),
    .write_i  (context_write_i),
    .context_i,
    .package_i(tx_package_i),
    .package_o(generated)
  );

  resend_queue #(
    .Depth(Depth)
  ) i_resend_queue (
    .clk_i,
    .rst_ni,
    .depth_i        (settings_i.depth),
    .log_i          (logs),
    .package_i      (generated),
    .ready_o        (tx_ready_o),
    .end_o          (end_number),
    .waiting_o      (waiting),
    .package_o      (queued),
    .next_o         (next_number),
    .take_i         (take),
    .ack_i          (ack_valid_q),
    .ack_number_i   (ack_q),
    .rewind_i       (replay),
    .rewind_number_i(heard_i.number),
    .clear_i        (rx_down_o),
    .tick_i         (silence_tick_i),
    .silent_o       (silent)
  );

  outgoing_selector i_outgoing_selector (
    .clk_i,
    .rst_ni,
    .request_i(for_me && heard_i.kind == star_pkg::KindSourceError && !rx_down_o),
    .attempt_i(heard_i.attempt),
    .spare_i  (heard_i.spare),
    .extra_i  (heard_i.extra),
    .replay_o (replay),
    .dest_er_o,
    .waiting_i(waiting),
    .package_i(queued),
    .next_i   (next_number),
    .take_o   (take),
    .yield_i  (carry_i.valid),
    .package_o(spare_package_o),
    .spare_o  (on_spare_o),
    .extra_o  (spare_extra_o)
  );

  assign spare_word_o = {rx_credit_empty_i, rx_credit_count_i, rx_credit_vc_i, expected};

  omb i_omb (
    .clk_i,
    .rst_ni,
    .on_chip_i (settings_i.on_chip),
    .sending_i,
    .key_i     (send_key_i),
    .occupied_i(!on_spare_o),
    .package_i (spare_package_o),
    .word_i    (spare_word_o),
    .extra_i   (spare_extra_o),
    .report_i  (carry_i),
    .fibers_o,
    .light_o
  );

  edc_pipe i_edc_pipe (
    .clk_i,
    .rst_ni,
    .on_chip_i     (settings_i.on_chip),
    .receiving_i,
    .key_i         (receive_key_i),
    .fibers_i,
    .light_i,
    .flags_o       (flags),
    .package_o     (arrival),
    .link_message_o(carried_o),
    .word_o        (own_word),
    .trained_o,
    .corrected_o,
    .uncorrectable_o
  );

  incoming_selector i_incoming_selector (
    .clk_i,
    .rst_ni,
    .settings_i,
    .give_up_i         (silent || (for_me && heard_i.kind == star_pkg::KindDown)),
    .own_flags_i       (flags),
    .own_package_i     (arrival),
    .own_link_message_i(carried_o),
    .own_word_i        (own_word),
    .spare_flags_i,
    .spare_package_i,
    .spare_link_message_i,
    .spare_word_i,
    .wants_spare_o,
    .gets_spare_i,
    .valid_o           (rx_valid_o),
    .package_o         (rx_package_o),
    .word_valid_o      (tx_credit_valid_o),
    .word_o            (word),
    .er_o,
    .down_o            (rx_down_o),
    .expected_o        (expected),
    .attempt_o         (attempt),
    .spare_o           (wanted_spare),
    .extra_o           (wanted_extra),
    .report_wanted_o
  );

  arrival_tracker #(
    .Vcs(Vcs)
  ) i_arrival_tracker (
    .clk_i,
    .rst_ni,
    .log_i    (logs),
    .log_vc_i (generated[star_pkg::ContextLsb+star_pkg::VcLsb+:star_pkg::VcBits]),
    .end_i    (end_number),
    .ack_i    (word.ack),
    .vc_i     (word.vc),
    .arrived_o(arrived)
  );

  assign tx_credit_vc_o      = tx_credit_valid_o ? word.vc : '0;
  assign tx_credit_count_o   = tx_credit_valid_o ? word.credit : '0;
  assign tx_credit_settled_o = tx_credit_valid_o && word.empty && arrived;

  assign report_o.valid   = 1'b1;
  assign report_o.spare   = wanted_spare;
  assign report_o.extra   = wanted_extra;
  assign report_o.kind    = rx_down_o ? star_pkg::KindDown : star_pkg::KindSourceError;
  assign report_o.channel = channel_i;
  assign report_o.attempt = attempt;
  assign report_o.number  = expected;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      ack_valid_q <= 1'b0;
      ack_q       <= '0;
      tx_down_q   <= 1'b0;
    end else begin
      ack_valid_q <= tx_credit_valid_o;
      ack_q       <= word.ack;
      tx_down_q   <= rx_down_o;
    end
  end

endmodule

/// Takes messages and link words from this channel's EDC pipe or from the spare's, and counts the
/// packages.
///
/// An error, a loss of signal or a replay that is late raises ER from the next clock, until the
/// marker of that attempt; meanwhile all is dropped. The next message after it ends the recovery.
/// `report_wanted_o` pulses with each step, and every ReportInterval clocks until its timeout.
///
/// A link word counts only after WordsToTrust good ones. After a move or a loss of signal, none
/// does until the marker.
module incoming_selector (
  input  logic                     clk_i,
  input  logic                     rst_ni,
  // It takes no part in sending.
  /* verilator lint_off UNUSEDSIGNAL */
  input  star_pkg::link_settings_t settings_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic                     give_up_i,
  // From this channel's EDC pipe, and from the spare's
  input  star_pkg::pipe_flags_t    own_flags_i,
  input  star_pkg::package_t       own_package_i,
  input  star_pkg::link_message_t  own_link_message_i,
  input  star_pkg::link_word_t     own_word_i,
  input  star_pkg::pipe_flags_t    spare_flags_i,
  input  star_pkg::package_t       spare_package_i,
  input  star_pkg::link_message_t  spare_link_message_i,
  input  star_pkg::link_word_t     spare_word_i,
  output logic                     wants_spare_o,
  input  logic                     gets_spare_i,
  // What is accepted; the package is zero unless valid
  output logic                     valid_o,
  output star_pkg::package_t       package_o,
  output logic                     word_valid_o,
  output star_pkg::link_word_t     word_o,
  // State, and the source error message that tells it
  output logic                     er_o,
  output logic                     down_o,
  output star_pkg::count_t         expected_o,
  output logic [7:0]               attempt_o,
  output logic                     spare_o,
  output star_pkg::extra_t         extra_o,
  output logic                     report_wanted_o
);

  localparam int unsigned Trust = star_pkg::WordsToTrust;
  localparam int unsigned IntervalBits = $clog2(star_pkg::ReportInterval);

  typedef enum logic [1:0] {
    Accepting,
    Awaiting,
    Resuming,
    Down
  } state_e;

  state_e state_d, state_q;
  star_pkg::count_t expected_d, expected_q, age_d, age_q;
  logic [7:0] attempt_q;
  logic [Trust-1:0] good_words_d, good_words_q;
  logic deaf_d, deaf_q;

  star_pkg::pipe_flags_t flags;
  star_pkg::package_t arrival;
  // A report's fields are for the bundle to read.
  /* verilator lint_off UNUSEDSIGNAL */
  star_pkg::link_message_t own;
  /* verilator lint_on UNUSEDSIGNAL */
  logic listening, timed_out, gives_up, step, exhausted, moves, accepted, marker, aligns;
  logic failed, resumed;

  assign flags   = spare_o ? spare_flags_i : own_flags_i;
  assign arrival = spare_o ? spare_package_i : own_package_i;
  assign own     = spare_o ? spare_link_message_i : own_link_message_i;

  assign er_o      = state_q == Awaiting;
  assign down_o    = state_q == Down;
  assign listening = !er_o && !down_o;
  assign timed_out = age_q == settings_i.replay_timeout;
  assign gives_up  = give_up_i && !down_o;
  assign step      = !give_up_i && (listening ? flags.error : er_o && (flags.lost || timed_out));
  assign failed    = state_q != Accepting;
  assign resumed   = accepted && state_q == Resuming;

  recovery_ladder i_ladder (
    .clk_i,
    .rst_ni,
    .on_chip_i     (settings_i.on_chip),
    .error_window_i(settings_i.error_window),
    .step_i        (step),
    .failed_i      (failed),
    .resumed_i     (resumed),
    .dark_i        (flags.dark),
    .other_dark_i  (spare_o ? own_flags_i.dark : spare_flags_i.dark),
    .exhausted_o   (exhausted),
    .moves_o       (moves),
    .spare_o,
    .extra_o,
    .wants_spare_o,
    .gets_spare_i
  );

  assign accepted  = flags.released && listening && !give_up_i;
  assign valid_o   = accepted && arrival[star_pkg::ContextLsb+star_pkg::ValidBit];
  assign package_o = valid_o ? arrival : '0;
  assign aligns    = accepted && own.valid && own.kind == star_pkg::KindIdle;
  assign marker    = er_o && !timed_out && !give_up_i && own.valid &&
      own.kind == star_pkg::KindMarker && own.attempt == attempt_q;

  assign word_valid_o = flags.word_good && &good_words_q && !deaf_q;
  assign word_o       = spare_o ? spare_word_i : own_word_i;

  assign expected_o = expected_q;
  assign attempt_o  = attempt_q;
  assign report_wanted_o =
      step || gives_up || (!listening && !timed_out && age_q[IntervalBits-1:0] == '0);

  always_comb begin
    state_d = state_q;
    if (accepted) state_d = Accepting;
    if (marker) state_d = Resuming;
    if (step) state_d = Awaiting;
    if (exhausted || gives_up) state_d = Down;

    expected_d = valid_o ? expected_q + 1'b1 : expected_q;
    if (aligns || marker) expected_d = own.number;

    age_d = timed_out ? age_q : age_q + 1'b1;
    if (step || gives_up) age_d = star_pkg::CountBits'(1);

    deaf_d = (deaf_q && !marker) || moves || exhausted || gives_up || (step && flags.dark);
    good_words_d = flags.word_bad || deaf_q ? '0 : {good_words_q[Trust-2:0], 1'b1};
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q      <= Accepting;
      expected_q   <= '0;
      age_q        <= '0;
      attempt_q    <= '0;
      good_words_q <= '1;
      deaf_q       <= 1'b0;
    end else begin
      state_q      <= state_d;
      expected_q   <= expected_d;
      age_q        <= age_d;
      good_words_q <= good_words_d;
      deaf_q       <= deaf_d;
      if (step && !exhausted) attempt_q <= attempt_q + 1'b1;
    end
  end

endmodule

/// Checks what arrives on one physical channel.
///
/// A frame on `fibers_i` in clock 0 is decoded in clock 1, when its link word comes out. Its flags
/// follow in clock 2, and so does its message on a chip. On fiber it is held until clock 5.
/// An error drops all that is held, which the start of the same burst may have spoiled unseen.
module edc_pipe (
  input  logic                    clk_i,
  input  logic                    rst_ni,
  input  logic                    on_chip_i,
  input  logic                    receiving_i,
  input  star_pkg::frame_t        key_i,
  // From the receivers
  input  star_pkg::wires_t        fibers_i,
  input  star_pkg::fibers_t       light_i,
  // To an incoming selector
  output star_pkg::pipe_flags_t   flags_o,
  output star_pkg::package_t      package_o,
  output star_pkg::link_message_t link_message_o,  // valid if that is what leaves the hold
  output star_pkg::link_word_t    word_o,
  // Status
  output star_pkg::fibers_t       trained_o,       // in clock 1
  output logic                    corrected_o,     // in clock 2, as is the next
  output logic                    uncorrectable_o
);

  localparam int unsigned Hold = star_pkg::HoldClocks;
  localparam int unsigned PackageBits = star_pkg::PackageBits;

  star_pkg::message_t message;
  star_pkg::package_t decoded;
  logic lit, dark, corrected, uncorrectable, error, released, word_good;
  logic dark_q, lost_q, corrected_q, uncorrectable_q;
  logic [Hold:0] held_d, held_q;
  logic [(Hold+1)*PackageBits-1:0] packages_q;

  fiber_receiver i_receiver (
    .clk_i,
    .rst_ni,
    .receiving_i,
    .key_i,
    .fibers_i,
    .light_i,
    .lit_o      (lit),
    .dark_o     (dark),
    .message_o  (message),
    .word_o,
    .word_good_o(word_good),
    .trained_o
  );

  // The syndromes are for co-simulation of the code alone.
  /* verilator lint_off PINCONNECTEMPTY */
  message_decoder i_decoder (
    .message_i      (message),
    .package_o      (decoded),
    .syndromes_o    (),
    .corrected_o    (corrected),
    .uncorrectable_o(uncorrectable)
  );
  /* verilator lint_on PINCONNECTEMPTY */

  link_message_parser i_parser (
    .valid_i  (released),
    .package_i(package_o),
    .message_o(link_message_o)
  );

  // An uncorrectable message enters the hold, and is the first that its own flag drops.
  assign error     = uncorrectable_q || dark_q;
  assign held_d    = {error ? {Hold{1'b0}} : held_q[Hold-1:0], lit};
  assign released  = (on_chip_i ? held_q[0] : held_q[Hold]) && !error;
  assign package_o =
      on_chip_i ? packages_q[0+:PackageBits] : packages_q[Hold*PackageBits+:PackageBits];

  assign flags_o.released  = released;
  assign flags_o.error     = error;
  assign flags_o.dark      = dark_q;
  assign flags_o.lost      = lost_q;
  assign flags_o.word_good = word_good;
  assign flags_o.word_bad  = dark || (lit && !word_good);
  assign corrected_o       = corrected_q;
  assign uncorrectable_o   = uncorrectable_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      held_q          <= '0;
      dark_q          <= 1'b0;
      lost_q          <= 1'b0;
      corrected_q     <= 1'b0;
      uncorrectable_q <= 1'b0;
    end else begin
      held_q          <= held_d;
      dark_q          <= dark;
      lost_q          <= dark && !dark_q;
      corrected_q     <= lit && corrected;
      uncorrectable_q <= lit && uncorrectable;
    end
  end

  always_ff @(posedge clk_i) packages_q <= {packages_q[Hold*PackageBits-1:0], decoded};

endmodule

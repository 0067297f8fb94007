/// Checks and corrects the five words of a 200-bit message. Combinational.
module message_decoder #(
  localparam int unsigned Words     = star_pkg::WordsPerMessage,
  localparam int unsigned CheckBits = star_pkg::CheckBits
) (
  input  star_pkg::message_t         message_i,
  output star_pkg::package_t         package_o,
  output logic [Words*CheckBits-1:0] syndromes_o,     // word 0 in the low bits
  output logic                       corrected_o,     // some word was, and none is uncorrectable
  output logic                       uncorrectable_o
);

  localparam int unsigned DataBits = star_pkg::DataBits;
  localparam int unsigned WordBits = star_pkg::WordBits;

  logic [Words-1:0] corrected, uncorrectable;

  for (genvar w = 0; w < Words; w++) begin : gen_word
    secded_decoder i_decoder (
      .word_i         (message_i[w*WordBits+:WordBits]),
      .data_o         (package_o[w*DataBits+:DataBits]),
      .syndrome_o     (syndromes_o[w*CheckBits+:CheckBits]),
      .corrected_o    (corrected[w]),
      .uncorrectable_o(uncorrectable[w])
    );
  end

  assign uncorrectable_o = |uncorrectable;
  assign corrected_o     = |corrected && !uncorrectable_o;

endmodule

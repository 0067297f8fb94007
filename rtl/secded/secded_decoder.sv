/// Corrects one flipped bit of a (40,33) word, and flags two. Combinational.
/// Three or more may be miscorrected. An uncorrectable word's data passes as it came.
module secded_decoder (
  input  star_pkg::word_t  word_i,
  output star_pkg::data_t  data_o,
  output star_pkg::check_t syndrome_o,
  output logic             corrected_o,     // the syndrome names one bit, of data or check
  output logic             uncorrectable_o  // it names none, and is not zero
);

  localparam int unsigned DataBits = star_pkg::DataBits;
  localparam int unsigned CheckBits = star_pkg::CheckBits;

  star_pkg::word_t recoded;
  star_pkg::word_t blamed;

  secded_encoder i_recode (
    .data_i(word_i[DataBits-1:0]),
    .word_o(recoded)
  );

  assign syndrome_o = recoded[DataBits+:CheckBits] ^ word_i[DataBits+:CheckBits];

  for (genvar b = 0; b < DataBits; b++) begin : gen_data_bit
    star_pkg::check_t column;
    for (genvar r = 0; r < CheckBits; r++) begin : gen_row
      assign column[r] = star_pkg::CheckMatrix[r*DataBits+b];
    end
    assign blamed[b] = syndrome_o == column;
  end

  for (genvar r = 0; r < CheckBits; r++) begin : gen_check_bit
    assign blamed[DataBits+r] = syndrome_o == CheckBits'(1) << r;
  end

  assign data_o          = recoded[DataBits-1:0] ^ blamed[DataBits-1:0];
  assign corrected_o     = |blamed;
  assign uncorrectable_o = |syndrome_o && !corrected_o;

endmodule

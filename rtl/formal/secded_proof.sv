/// The codec, for every package and every pattern of flipped bits. Combinational.
module secded_proof (
  input star_pkg::package_t package_i,
  input star_pkg::message_t flips_i
);

  localparam int unsigned Words = star_pkg::WordsPerMessage;
  localparam int unsigned WordBits = star_pkg::WordBits;

  star_pkg::message_t message;
  star_pkg::package_t decoded;
  logic [Words*star_pkg::CheckBits-1:0] syndromes;
  logic corrected, uncorrectable;

  message_codec dut (
    .package_i,
    .message_o      (message),
    .message_i      (message ^ flips_i),
    .package_o      (decoded),
    .syndromes_o    (syndromes),
    .corrected_o    (corrected),
    .uncorrectable_o(uncorrectable)
  );

  // The words with at least so many flips.
  logic [Words-1:0] one, two, three;

  always_comb begin
    {three, two, one} = '0;
    for (int unsigned w = 0; w < Words; w++) begin
      for (int unsigned b = 0; b < WordBits; b++) begin
        if (flips_i[w*WordBits+b]) {three[w], two[w], one[w]} = {two[w], one[w], 1'b1};
      end
    end
  end

  corrects_singles: assert property (|two || decoded == package_i);
  reports_singles: assert property (|two || !(|one) || (corrected && !uncorrectable));
  flags_doubles: assert property (!(|(two & ~three)) || (uncorrectable && !corrected));
  no_false_flag: assert property (|one || (!corrected && !uncorrectable && syndromes == '0));

  clean_message: cover property (!(|one) && decoded != '0);
  single_in_every_word: cover property (&one && !(|two) && corrected);
  double_in_one_word: cover property (one == Words'(1) && two == one && !(|three) && uncorrectable);
  triple_miscorrected: cover property (corrected && decoded != package_i);

endmodule

/// Cuts a 165-bit package into five words and protects each. Combinational.
module message_encoder (
  input  star_pkg::package_t package_i,
  output star_pkg::message_t message_o
);

  localparam int unsigned DataBits = star_pkg::DataBits;
  localparam int unsigned WordBits = star_pkg::WordBits;

  for (genvar w = 0; w < star_pkg::WordsPerMessage; w++) begin : gen_word
    secded_encoder i_encoder (
      .data_i(package_i[w*DataBits+:DataBits]),
      .word_o(message_o[w*WordBits+:WordBits])
    );
  end

endmodule

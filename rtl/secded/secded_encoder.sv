/// Adds the check bits of the Hsiao (40,33) code above a data word. Combinational.
module secded_encoder (
  input  star_pkg::data_t data_i,
  output star_pkg::word_t word_o
);

  localparam int unsigned DataBits = star_pkg::DataBits;

  star_pkg::check_t parity;

  for (genvar r = 0; r < star_pkg::CheckBits; r++) begin : gen_row
    assign parity[r] = ^(data_i & star_pkg::CheckMatrix[r*DataBits+:DataBits]);
  end

  assign word_o = {parity ^ star_pkg::CheckInversion, data_i};

endmodule

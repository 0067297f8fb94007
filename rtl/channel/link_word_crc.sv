/// The CRC-16 of a link word: polynomial 0x1021, from all ones, lowest bit first. Combinational.
module link_word_crc #(
  localparam int unsigned FieldBits = star_pkg::WordCrcLsb
) (
  input  logic [FieldBits-1:0] fields_i,
  output logic [15:0]          crc_o
);

  localparam logic [15:0] Reflected = 16'h8408;

  // Gives bit `r` of the CRC as a parity: the fields' bits that count, and above them its inversion.
  function automatic logic [FieldBits:0] row_of(input logic [3:0] r);
    logic [15:0] state;
    // The CRC is linear, so each field bit and the start of all ones can be followed alone.
    for (int unsigned alone = 0; alone <= FieldBits; alone++) begin
      state = alone == FieldBits ? '1 : '0;
      for (int unsigned b = 0; b < FieldBits; b++) begin
        state = (state >> 1) ^ (state[0] != (b == alone) ? Reflected : '0);
      end
      row_of[alone] = state[r];
    end
  endfunction

  // As parities, the logic is a tree and not a chain.
  for (genvar r = 0; r < 16; r++) begin : gen_bit
    localparam logic [FieldBits:0] Row = row_of(4'(r));
    assign crc_o[r] = ^({1'b1, fields_i} & Row);
  end

endmodule

/// The CRC-16 of a link word: polynomial 0x1021, from all ones, lowest bit first. Combinational.
module link_word_crc #(
  localparam int unsigned FieldBits = star_pkg::WordCrcLsb
) (
  input  logic [FieldBits-1:0] fields_i,
  output logic [15:0]          crc_o
);

  localparam logic [15:0] Reflected = 16'h8408;

  function automatic logic [15:0] crc_of(input logic [FieldBits-1:0] fields);
    crc_of = '1;
    for (int unsigned b = 0; b < FieldBits; b++) begin
      crc_of = (crc_of >> 1) ^ (crc_of[0] != fields[b] ? Reflected : '0);
    end
  endfunction

  // Each bit is a parity of the fields, so that the logic is a tree and not a chain.
  function automatic logic [FieldBits-1:0] row_of(input logic [15:0] place);
    for (int unsigned b = 0; b < FieldBits; b++) begin
      row_of[b] = |((crc_of(FieldBits'(1) << b) ^ crc_of('0)) & place);
    end
  endfunction

  localparam logic [15:0] OfZeros = crc_of('0);

  for (genvar r = 0; r < 16; r++) begin : gen_bit
    localparam logic [FieldBits-1:0] Row = row_of(16'd1 << r);
    assign crc_o[r] = ^{fields_i & Row, OfZeros[r]};
  end

endmodule

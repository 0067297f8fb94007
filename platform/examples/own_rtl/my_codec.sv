/// The block `secded` once more, from docs/interfaces.md alone. It works by the code's columns,
/// where message_codec works by its rows.
module my_codec (
  input  logic [164:0] package_i,
  output logic [199:0] message_o,
  input  logic [199:0] message_i,
  output logic [164:0] package_o,
  output logic [34:0]  syndromes_o,
  output logic         corrected_o,
  output logic         uncorrectable_o
);

  localparam logic [6:0] Inversion = 7'h2d;

  function automatic logic [33*7-1:0] all_columns();
    all_columns = '0;
    for (logic [6:0] value = 7'h7f; value != 0; value--) begin
      if ($countones(value) == 3 && value != 7'h07 && value != 7'h38) begin
        all_columns = {all_columns[32*7-1:0], value};
      end
    end
  endfunction

  localparam logic [33*7-1:0] Columns = all_columns();

  function automatic logic [6:0] check_bits(input logic [32:0] data);
    check_bits = Inversion;
    for (int b = 0; b < 33; b++) check_bits ^= data[b] ? Columns[7*b+:7] : '0;
  endfunction

  logic [4:0] beyond_repair;

  for (genvar w = 0; w < 5; w++) begin : gen_word
    logic [32:0] flips;
    logic [6:0] syndrome;

    for (genvar b = 0; b < 33; b++) begin : gen_bit
      assign flips[b] = syndrome == Columns[7*b+:7];
    end

    assign message_o[40*w+:40] = {check_bits(package_i[33*w+:33]), package_i[33*w+:33]};
    assign syndrome            = check_bits(message_i[40*w+:33]) ^ message_i[40*w+33+:7];
    assign package_o[33*w+:33] = message_i[40*w+:33] ^ flips;
    assign syndromes_o[7*w+:7] = syndrome;
    assign beyond_repair[w]    = flips == '0 && !$onehot0(syndrome);
  end

  assign uncorrectable_o = |beyond_repair;
  assign corrected_o     = |syndromes_o && !uncorrectable_o;

endmodule

/// Has the kinds of signal that the blocks of rtl/ lack, for the tests of waveforms.
module odd_signals #(
  parameter int Step = 3
) (
  input  logic       clk_i,
  input  logic       stop_i,
  input  logic [7:0] value_i,
  output logic [7:0] value_o
);
  logic [ 7:0] next;
  logic [69:0] wide;
  logic [11:0] small_memory[2:3];
  logic [11:0] large_memory[64];
  logic        flags       [5];
  real         level;
  string       label;

  for (genvar n = 0; n < 1; n++) begin : gen_adder
    assign next = value_i + 8'(Step + n);
  end

  always_ff @(posedge clk_i) begin
    if (stop_i) $stop;
    value_o <= next;
    wide <= {next[5:0], 64'(value_i)};
    small_memory[2] <= 12'(value_i);
    small_memory[3] <= {next, 4'h0};
    large_memory[value_i[5:0]] <= 12'(next);
    flags[0] <= next[0];
    level <= real'(next);
    label <= "written";
  end
endmodule

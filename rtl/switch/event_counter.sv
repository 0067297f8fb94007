/// Counts events, any number in a clock. They show in the count two clocks later. It wraps.
module event_counter #(
  parameter int unsigned Events = 3,
  parameter int unsigned Width  = 16
) (
  input  logic              clk_i,
  input  logic              rst_ni,
  input  logic [Events-1:0] events_i,
  output logic [Width-1:0]  count_o
);

  localparam int unsigned LowBits = $clog2(Events + 1);

  logic [Events-1:0] events_q;
  logic [Width-1:0] count_d, count_q;
  logic [Width-LowBits-1:0] high;
  logic [LowBits:0] low;

  // The carry out of the low bits comes late in the clock, so it only chooses the high ones.
  assign high    = count_q[Width-1:LowBits];
  assign low     = {1'b0, count_q[LowBits-1:0]} + (LowBits + 1)'($countones(events_q));
  assign count_d = {low[LowBits] ? high + 1'b1 : high, low[LowBits-1:0]};
  assign count_o = count_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      events_q <= '0;
      count_q  <= '0;
    end else begin
      events_q <= events_i;
      count_q  <= count_d;
    end
  end

endmodule

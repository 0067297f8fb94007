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

  logic [Events-1:0] events_q;
  logic [Width-1:0] count_d, count_q;

  assign count_d = count_q + Width'($countones(events_q));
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

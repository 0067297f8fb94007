/// What the channels of a group have in common in time: when frames begin, their scrambler keys,
/// and when senders check for silence.
///
/// Both ends of a link leave reset together. Counting that clock as 0, the first frame is formed in
/// clock 1, is on `fibers_o` in clock 2, and is on the far `fibers_i` in clock `flight_i` + 1.
module link_timers #(
  localparam int unsigned FlightBits  = star_pkg::FlightBits,
  localparam int unsigned SilenceBits = star_pkg::SilenceBits
) (
  input  logic                   clk_i,
  input  logic                   rst_ni,
  input  logic [FlightBits-1:0]  flight_i,
  input  logic [SilenceBits-1:0] ack_timeout_i,
  output logic                   sending_o,
  output star_pkg::frame_t       send_key_o,
  output logic                   receiving_o,
  output star_pkg::frame_t       receive_key_o,
  output logic                   silence_tick_o  // in clock 1, and every `ack_timeout_i` after
);

  logic [SilenceBits-1:0] clock_d, clock_q, later;
  logic sending_q, receiving_d, receiving_q, tick_q;

  assign later          = clock_q + 1'b1;
  assign clock_d        = later == ack_timeout_i ? '0 : later;
  assign receiving_d    = receiving_q || clock_q == SilenceBits'(flight_i);
  assign sending_o      = sending_q;
  assign receiving_o    = receiving_q;
  assign silence_tick_o = tick_q;

  scrambler i_send_key (
    .clk_i,
    .rst_ni,
    .advance_i(sending_q),
    .key_o    (send_key_o)
  );

  scrambler i_receive_key (
    .clk_i,
    .rst_ni,
    .advance_i(receiving_q),
    .key_o    (receive_key_o)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      clock_q     <= '0;
      sending_q   <= 1'b0;
      receiving_q <= 1'b0;
      tick_q      <= 1'b0;
    end else begin
      clock_q     <= clock_d;
      sending_q   <= 1'b1;
      receiving_q <= receiving_d;
      tick_q      <= clock_q == '0;
    end
  end

endmodule

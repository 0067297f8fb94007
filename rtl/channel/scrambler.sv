/// Gives the bits to invert in each frame: the next stretch of a PRBS-15 sequence.
/// `key_o` depends on registers alone. It is the first key until `advance_i` has been high.
module scrambler (
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic             advance_i,
  output star_pkg::frame_t key_o
);

  localparam int unsigned Degree = 15;
  localparam int unsigned Step = star_pkg::ScramblerStep;

  logic [Degree-1:0] state_q;
  logic [Step+Degree-1:0] stream;

  always_comb begin
    stream = {{Step{1'b0}}, state_q};
    for (int unsigned n = Degree; n < Step + Degree; n++) stream[n] = stream[n-15] ^ stream[n-14];
  end

  assign key_o = stream[star_pkg::FrameBits-1:0];

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) state_q <= star_pkg::ScramblerSeed;
    else if (advance_i) state_q <= stream[Step+:Degree];
  end

endmodule

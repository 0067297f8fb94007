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
  localparam int unsigned StreamBits = Step + Degree;
  localparam int unsigned Doublings = $clog2(StreamBits / Degree + 1);

  logic [Degree-1:0] state_q;
  // The bits between one key and the next are skipped.
  /* verilator lint_off UNUSEDSIGNAL */
  logic [StreamBits-1:0] stream;
  /* verilator lint_on UNUSEDSIGNAL */

  // The sequence also obeys the square of its polynomial, whose taps are twice as far back. So
  // two gates double the stretch that is known, and the logic is a tree and not a chain.
  for (genvar n = 0; n < Doublings; n++) begin : gen_doubling
    localparam int unsigned Span = 1 << n;
    localparam int unsigned Bits = n == Doublings - 1 ? StreamBits : 2 * Degree * Span;

    logic [Degree*Span-1:0] known, taps;
    logic [Bits-1:0] doubled;

    if (n == 0) begin : gen_first
      assign known = state_q;
    end else begin : gen_later
      assign known = gen_doubling[n-1].doubled;
    end

    assign taps    = known ^ (known >> Span);
    assign doubled = Bits'({taps ^ (taps << (Degree - 1) * Span), known});
  end

  assign stream = gen_doubling[Doublings-1].doubled;
  assign key_o  = stream[star_pkg::FrameBits-1:0];

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) state_q <= star_pkg::ScramblerSeed;
    else if (advance_i) state_q <= stream[Step+:Degree];
  end

endmodule

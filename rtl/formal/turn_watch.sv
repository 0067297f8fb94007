/// Checks a round_robin: while one waits, each other is served at most once.
module turn_watch #(
  parameter int unsigned Width = 3
) (
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic [Width-1:0] waiting_i,
  input  logic [Width-1:0] served_i,  // in the clock before
  output logic             longest_o, // one has just been served, after all the others
  // For the lemmas
  input  logic [Width-1:0] ahead_i
);

  localparam int unsigned Bits = $clog2(2 * Width);

  logic [Width-1:0] waited_q, fair, longest, nearing;

  for (genvar n = 0; n < Width; n++) begin : gen_place
    localparam logic [Width-1:0] Below = (Width'(1) << n) - Width'(1);

    logic [Bits-1:0] passed, passed_q, rivals;

    assign passed     = waited_q[n] && !served_i[n] ? passed_q + |served_i : '0;
    assign rivals     = $countones(ahead_i[n] ? ahead_i & Below : ahead_i | Below);
    assign fair[n]    = passed < Width;
    assign longest[n] = served_i[n] && passed_q == Width - 1;
    assign nearing[n] = passed + rivals < Width;

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) passed_q <= '0;
      else passed_q <= passed;
    end
  end

  assign longest_o = |longest;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) waited_q <= '0;
    else waited_q <= waiting_i;
  end

  no_starvation: assert property (&fair);

  lemma_nearing: assert property (&nearing);
  lemma_ahead: assert property ((ahead_i[Width-1:0] & ~{1'b1, ahead_i[Width-1:1]}) == '0);

endmodule

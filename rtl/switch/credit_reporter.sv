/// Counts the credits that an input's VC queues give back, and reports one VC in every clock.
/// VCs whose count has changed take turns. With none, it reports `refresh_vc_i`, so that a lost
/// report is repeated. The outputs depend on registers alone.
module credit_reporter #(
  parameter int unsigned Vcs = 4
) (
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic [Vcs-1:0]   freed_i,
  input  logic [Vcs-1:0]   empty_i,
  input  logic [Vcs-1:0]   refresh_vc_i,  // one-hot
  output star_pkg::vc_t    vc_o,
  output star_pkg::count_t count_o,       // cumulative
  output logic             empty_o
);

  localparam int unsigned CountBits = star_pkg::CountBits;

  logic [Vcs-1:0] changed_d, changed_q, turn, reported;
  logic [Vcs*CountBits-1:0] counts;

  round_robin #(
    .Width(Vcs)
  ) i_turns (
    .clk_i,
    .rst_ni,
    .request_i(changed_q),
    .grant_o  (turn),
    .served_i (|changed_q)
  );

  assign reported  = |changed_q ? turn : refresh_vc_i;
  assign changed_d = (changed_q & ~turn) | freed_i;
  assign empty_o   = |(empty_i & reported);

  always_comb begin
    vc_o    = '0;
    count_o = '0;
    for (int unsigned v = 0; v < Vcs; v++) begin
      vc_o    = vc_o | (star_pkg::VcBits'(v) & {star_pkg::VcBits{reported[v]}});
      count_o = count_o | (counts[v*CountBits+:CountBits] & {CountBits{reported[v]}});
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) changed_q <= '0;
    else changed_q <= changed_d;
  end

  for (genvar v = 0; v < Vcs; v++) begin : gen_vc
    star_pkg::count_t count_q;

    assign counts[v*CountBits+:CountBits] = count_q;

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) count_q <= '0;
      else if (freed_i[v]) count_q <= count_q + 1'b1;
    end
  end

endmodule

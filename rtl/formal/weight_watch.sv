/// Checks that a VC keeps an output for its weight in messages, and says when a turn begins.
module weight_watch #(
  parameter int unsigned Vcs = 2
) (
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic [Vcs*8-1:0] weights_i,
  input  logic [Vcs-1:0]   waiting_i,
  input  logic [Vcs-1:0]   served_i,  // in the clock before
  output logic [Vcs-1:0]   begins_o,
  // For the lemmas: the registers of the weighted_round_robin
  input  logic [Vcs-1:0]   holder_i,
  input  logic [7:0]       left_i
);

  logic [Vcs-1:0] waited_q, holder, holder_q;
  logic [7:0] left, left_q;

  assign begins_o = served_i & ~holder_q;
  assign holder   = served_i == '0 ? holder_q : left == '0 ? '0 : served_i;

  always_comb begin
    left = served_i == '0 ? left_q : left_q - 1'b1;
    for (int unsigned v = 0; v < Vcs; v++) if (begins_o[v]) left = weights_i[v*8+:8];
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {waited_q, holder_q, left_q} <= '0;
    else {waited_q, holder_q, left_q} <= {waiting_i, holder, left};
  end

  keeps_its_turn: assert property (begins_o == '0 || (waited_q & holder_q) == '0);

  lemma_turn: assert property (
      holder_i == holder && left_i == left && $onehot0(holder) && (holder == '0) == (left == '0));

  turn_goes_on: cover property (|(served_i & holder_q) && |(waited_q & ~holder_q));

endmodule

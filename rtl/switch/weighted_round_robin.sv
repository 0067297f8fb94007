/// A round_robin in which a turn lasts for up to a place's weight in grants. It ends sooner if
/// another place is granted, in a clock in which its own has no request.
/// `grant_o` is combinational, and every grant is used.
module weighted_round_robin #(
  parameter  int unsigned Width      = 4,
  localparam int unsigned WeightBits = 8
) (
  input  logic                        clk_i,
  input  logic                        rst_ni,
  input  logic [Width*WeightBits-1:0] weights_i,  // each less one
  input  logic [Width-1:0]            request_i,
  output logic [Width-1:0]            grant_o     // one-hot, or zero with no request
);

  logic [Width-1:0] next_turn, heavy, holder_d, holder_q;
  logic [WeightBits-1:0] next_weight, left_d, left_q;  // grants that the holder may still have
  logic goes_on, begins;

  round_robin #(
    .Width(Width)
  ) i_turns (
    .clk_i,
    .rst_ni,
    .request_i,
    .grant_o (next_turn),
    .served_i(begins)
  );

  for (genvar n = 0; n < Width; n++) begin : gen_place
    assign heavy[n] = |weights_i[n*WeightBits+:WeightBits];
  end

  always_comb begin
    next_weight = '0;
    for (int unsigned n = 0; n < Width; n++) begin
      next_weight = next_weight | (next_turn[n] ? weights_i[n*WeightBits+:WeightBits] : '0);
    end
  end

  assign goes_on  = |(request_i & holder_q);
  assign begins   = |request_i && !goes_on;
  assign grant_o  = goes_on ? holder_q : next_turn;
  assign holder_d = begins ? next_turn & heavy : goes_on && left_q == 1 ? '0 : holder_q;
  assign left_d   = begins ? next_weight : goes_on ? left_q - 1'b1 : left_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      holder_q <= '0;
      left_q   <= '0;
    end else begin
      holder_q <= holder_d;
      left_q   <= left_d;
    end
  end

endmodule

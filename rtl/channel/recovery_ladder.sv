/// Picks the rung of each replay for one incoming direction: a lone error is resent where it is;
/// any other trouble adds a fiber, or with none left or no light takes the spare.
///
/// With no step left it goes on resending. A replay that fails then tries the other physical
/// channel, if this one owns the spare, and the channel is exhausted after MaxReplays that bring no
/// progress. `exhausted_o`, `moves_o` and `wants_spare_o` answer `step_i` in the same clock.
module recovery_ladder #(
  localparam int unsigned WindowBits = star_pkg::WindowBits
) (
  input  logic                  clk_i,
  input  logic                  rst_ni,
  input  logic                  on_chip_i,
  input  logic [WindowBits-1:0] error_window_i,
  // From and to the incoming selector
  input  logic                  step_i,
  input  logic                  failed_i,      // the last step has not resumed
  input  logic                  resumed_i,
  input  logic                  dark_i,
  input  logic                  other_dark_i,  // the physical channel that is not in use
  output logic                  exhausted_o,
  output logic                  moves_o,
  output logic                  spare_o,
  output star_pkg::extra_t      extra_o,
  // To and from the group, which grants the spare once
  output logic                  wants_spare_o,
  input  logic                  gets_spare_i
);

  localparam int unsigned ReplayBits = $clog2(star_pkg::MaxReplays + 1);

  logic [WindowBits-1:0] window_d, window_q;
  logic [ReplayBits-1:0] fruitless_d, fruitless_q;
  star_pkg::extra_t extra_d, extra_q, most_extra;
  logic owns_q, spare_q, climbs, adds_fiber, resends, returns;

  assign most_extra    = {!on_chip_i, 1'b0};
  assign climbs        = step_i && (failed_i || window_q != '0 || dark_i);
  assign adds_fiber    = climbs && !dark_i && extra_q != most_extra;
  assign wants_spare_o = climbs && !adds_fiber && !owns_q && !other_dark_i;
  assign resends       = step_i && !adds_fiber && !gets_spare_i;
  assign exhausted_o   = resends && fruitless_q == ReplayBits'(star_pkg::MaxReplays);
  assign returns       = resends && !exhausted_o && (failed_i || dark_i) && owns_q && !other_dark_i;
  assign moves_o       = gets_spare_i || returns;
  assign spare_o       = spare_q;
  assign extra_o       = extra_q;

  always_comb begin
    extra_d = extra_q;
    if (adds_fiber) extra_d = extra_q + 1'b1;
    if (returns) extra_d = most_extra;
    if (gets_spare_i) extra_d = '0;

    fruitless_d = fruitless_q;
    if (step_i) fruitless_d = resends ? fruitless_q + 1'b1 : ReplayBits'(1);
    if (resumed_i) fruitless_d = '0;

    window_d = window_q == '0 ? '0 : window_q - 1'b1;
    if (resumed_i) window_d = error_window_i;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      window_q    <= '0;
      fruitless_q <= '0;
      extra_q     <= '0;
      owns_q      <= 1'b0;
      spare_q     <= 1'b0;
    end else begin
      window_q    <= window_d;
      fruitless_q <= fruitless_d;
      extra_q     <= extra_d;
      owns_q      <= owns_q || gets_spare_i;
      spare_q     <= spare_q != moves_o;
    end
  end

endmodule

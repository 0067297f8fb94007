/// The two free-running counts that all planes share. Clock 0 is the first after reset.
module switch_timers #(
  parameter int unsigned Vcs         = 4,
  parameter int unsigned TimeoutBits = 20
) (
  input  logic                   clk_i,
  input  logic                   rst_ni,
  input  logic [Vcs-1:0]         vc_enable_i,
  input  logic [TimeoutBits-1:0] timeout_i,
  output logic                   tick_o,       // in the clocks that are multiples of `timeout_i`
  output logic [Vcs-1:0]         refresh_vc_o  // one-hot: the clock modulo the VCs in use
);

  logic [TimeoutBits-1:0] elapsed_d, elapsed_q;
  logic tick_d, tick_q;
  logic [Vcs-1:0] refresh_d, refresh_q, next_vc;

  assign tick_d    = elapsed_q == timeout_i;
  assign elapsed_d = tick_d ? TimeoutBits'(1) : elapsed_q + 1'b1;
  assign next_vc   = (refresh_q << 1) & vc_enable_i;
  assign refresh_d = next_vc == '0 ? Vcs'(1) : next_vc;

  assign tick_o       = tick_q;
  assign refresh_vc_o = refresh_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      elapsed_q <= TimeoutBits'(1);
      tick_q    <= 1'b1;
      refresh_q <= Vcs'(1);
    end else begin
      elapsed_q <= elapsed_d;
      tick_q    <= tick_d;
      refresh_q <= refresh_d;
    end
  end

endmodule

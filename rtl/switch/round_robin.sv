/// Grants one request: the first after the last one served, starting at 0 after reset.
/// `grant_o` is combinational, and does not depend on `served_i`.
module round_robin #(
  parameter int unsigned Width = 3
) (
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic [Width-1:0] request_i,
  output logic [Width-1:0] grant_o,   // one-hot, or zero with no request
  input  logic             served_i   // this clock's grant was used; needs a request
);

  // The places after the last one served.
  logic [Width-1:0] ahead_d, ahead_q;

  for (genvar n = 0; n < Width; n++) begin : gen_place
    localparam logic [Width-1:0] Below = (Width'(1) << n) - Width'(1);

    // Who goes before this place depends on the register alone, so a request passes two gates.
    logic [Width-1:0] rivals;
    assign rivals     = ahead_q[n] ? ahead_q & Below : ahead_q | Below;
    assign grant_o[n] = request_i[n] && !(|(request_i & rivals));
    assign ahead_d[n] = served_i ? |(grant_o & Below) : ahead_q[n];
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) ahead_q <= '1;
    else ahead_q <= ahead_d;
  end

endmodule

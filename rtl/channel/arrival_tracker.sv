/// Says whether a link word acknowledges every package of the VC that it reports on, this clock's
/// included. With an empty far queue, that lets a credit gate settle. Combinational from the word.
module arrival_tracker #(
  parameter int unsigned Vcs = 4  // at most 16
) (
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic             log_i,
  input  star_pkg::vc_t    log_vc_i,
  input  star_pkg::count_t end_i,     // the number that is logged next
  input  star_pkg::count_t ack_i,
  input  star_pkg::vc_t    vc_i,
  output logic             arrived_o
);

  localparam int unsigned VcBits = star_pkg::VcBits;

  star_pkg::count_t in_flight;
  logic [Vcs-1:0] arrived;

  assign in_flight = end_i - ack_i;
  assign arrived_o = |arrived;

  for (genvar v = 0; v < Vcs; v++) begin : gen_vc
    // How many packages were logged after this VC's last. It stops at its largest value.
    star_pkg::count_t since_d, since_q;
    logic logs;

    assign logs = log_i && log_vc_i == VcBits'(v);

    always_comb begin
      since_d = since_q;
      if (log_i && !(&since_q)) since_d = since_q + 1'b1;
      if (logs) since_d = '0;
    end

    // A package of another VC adds one to both sides.
    assign arrived[v] = vc_i == VcBits'(v) &&
        ((since_q >= in_flight && !logs) || (log_i && &in_flight));

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) since_q <= '0;
      else since_q <= since_d;
    end
  end

endmodule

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

  star_pkg::count_t later;
  logic [Vcs-1:0] arrived;

  assign later     = end_i + 1'b1;
  assign arrived_o = |arrived;

  for (genvar v = 0; v < Vcs; v++) begin : gen_vc
    // The number after this VC's last package. A whole wrap behind, it is pushed along.
    star_pkg::count_t after_q;
    logic logs, covered;

    count_range i_range (
      .first_i (after_q),
      .last_i  (end_i),
      .number_i(ack_i),
      .within_o(covered)
    );

    assign logs       = log_i && log_vc_i == VcBits'(v);
    assign arrived[v] = vc_i == VcBits'(v) && (log_i && ack_i == later || covered && !logs);

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) after_q <= '0;
      else if (logs) after_q <= later;
      else if (log_i && after_q == later) after_q <= after_q + 1'b1;
    end
  end

endmodule

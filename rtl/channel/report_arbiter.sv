/// Gives the control channels one report in each clock, the lowest channel's first.
/// A report wanted in clock 0 is read in clock 1 at the earliest, and comes out in the next.
module report_arbiter #(
  parameter  int unsigned Channels   = 18,
  localparam int unsigned ReportBits = star_pkg::LinkMessageBits
) (
  input  logic                           clk_i,
  input  logic                           rst_ni,
  input  logic [Channels-1:0]            wanted_i,
  input  logic [Channels*ReportBits-1:0] reports_i,
  output logic [ReportBits-1:0]          report_o   // zeros if there is none
);

  logic [Channels-1:0] pending_q, picked;
  logic [ReportBits-1:0] report_d;

  assign picked = pending_q & -pending_q;

  always_comb begin
    report_d = '0;
    for (int unsigned c = 0; c < Channels; c++) begin
      report_d = report_d | (picked[c] ? reports_i[c*ReportBits+:ReportBits] : '0);
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      pending_q <= '0;
      report_o  <= '0;
    end else begin
      pending_q <= (pending_q & ~picked) | wanted_i;
      report_o  <= report_d;
    end
  end

endmodule

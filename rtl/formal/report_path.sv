/// Stands in for the way of a channel's reports, from one `report_o` to the other's `heard_i`.
/// Each may be lost, repeated, or delayed for any time, but none overtakes another.
module report_path #(
  parameter  int unsigned Places     = 2,  // different reports under way at once
  localparam int unsigned ReportBits = star_pkg::LinkMessageBits
) (
  input  logic                         clk_i,
  input  logic                         rst_ni,
  input  logic [ReportBits-1:0]        report_i,
  output logic [ReportBits-1:0]        heard_o,
  output logic [Places*ReportBits-1:0] places_o  // the newest in the low bits
);

  (* anyseq *) logic [Places:0] moves;

  logic [(Places+1)*ReportBits-1:0] sources;

  assign sources = {places_o, report_i};
  assign heard_o = moves[Places] ? sources[Places*ReportBits+:ReportBits] : '0;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      places_o <= '0;
    end else begin
      for (int unsigned n = 0; n < Places; n++) begin
        if (moves[n]) places_o[n*ReportBits+:ReportBits] <= sources[n*ReportBits+:ReportBits];
      end
    end
  end

endmodule

/// The routing table that all planes share: intervals, then the default route as the last entry.
/// A write takes effect in the next clock. After reset nothing has a route.
/// Enabled intervals must not overlap.
module routing_table #(
  parameter  int unsigned Ports     = 3,
  parameter  int unsigned Intervals = 4,
  localparam int unsigned DestBits  = star_pkg::DestinationBits
) (
  input  logic                           clk_i,
  input  logic                           rst_ni,
  input  logic                           write_i,
  input  logic [$clog2(Intervals+1)-1:0] index_i,   // Intervals selects the default route
  input  logic                           enable_i,
  input  star_pkg::destination_t         first_i,   // both inclusive; unused by the default route
  input  star_pkg::destination_t         last_i,
  input  logic [$clog2(Ports)-1:0]       port_i,
  // To each route_lookup. A route is one-hot, or zero for none.
  output logic [Intervals-1:0]           enabled_o,
  output logic [Intervals*DestBits-1:0]  firsts_o,
  output logic [Intervals*DestBits-1:0]  lasts_o,
  output logic [(Intervals+1)*Ports-1:0] routes_o
);

  for (genvar n = 0; n <= Intervals; n++) begin : gen_entry
    logic             selected;
    logic [Ports-1:0] route_q;

    assign selected                 = write_i && index_i == $clog2(Intervals + 1)'(n);
    assign routes_o[n*Ports+:Ports] = route_q;

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) route_q <= '0;
      else if (selected) route_q <= Ports'(enable_i) << port_i;
    end

    if (n < Intervals) begin : gen_interval
      logic enabled_q;
      star_pkg::destination_t first_q, last_q;

      assign enabled_o[n]                   = enabled_q;
      assign firsts_o[n*DestBits+:DestBits] = first_q;
      assign lasts_o[n*DestBits+:DestBits]  = last_q;

      always_ff @(posedge clk_i or negedge rst_ni) begin
        if (!rst_ni) begin
          enabled_q <= 1'b0;
          first_q   <= '0;
          last_q    <= '0;
        end else if (selected) begin
          enabled_q <= enable_i;
          first_q   <= first_i;
          last_q    <= last_i;
        end
      end
    end
  end

endmodule

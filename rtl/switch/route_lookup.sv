/// Finds a destination in a routing_table, comparing with all intervals at once. Combinational.
module route_lookup #(
  parameter  int unsigned Ports     = 3,
  parameter  int unsigned Intervals = 4,
  localparam int unsigned DestBits  = star_pkg::DestinationBits
) (
  input  logic [Intervals-1:0]           enabled_i,
  input  logic [Intervals*DestBits-1:0]  firsts_i,
  input  logic [Intervals*DestBits-1:0]  lasts_i,
  input  logic [(Intervals+1)*Ports-1:0] routes_i,
  input  star_pkg::destination_t         destination_i,
  output logic [Ports-1:0]               route_o         // one-hot, or zero for none
);

  logic [Intervals-1:0] hit;

  for (genvar n = 0; n < Intervals; n++) begin : gen_interval
    assign hit[n] = enabled_i[n] && destination_i >= firsts_i[n*DestBits+:DestBits] &&
        destination_i <= lasts_i[n*DestBits+:DestBits];
  end

  always_comb begin
    route_o = |hit ? '0 : routes_i[Intervals*Ports+:Ports];
    for (int unsigned n = 0; n < Intervals; n++) begin
      route_o = route_o | (routes_i[n*Ports+:Ports] & {Ports{hit[n]}});
    end
  end

endmodule

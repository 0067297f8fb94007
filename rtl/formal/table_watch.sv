/// Remembers what was written to the routing table, and says where each input's message must go.
module table_watch #(
  parameter  int unsigned Ports     = 3,
  parameter  int unsigned Intervals = 4,
  localparam int unsigned DestBits  = star_pkg::DestinationBits
) (
  input  logic                           clk_i,
  input  logic                           rst_ni,
  input  logic                           write_i,
  input  logic [$clog2(Intervals+1)-1:0] index_i,
  input  logic                           enable_i,
  input  star_pkg::destination_t         first_i,
  input  star_pkg::destination_t         last_i,
  input  logic [$clog2(Ports)-1:0]       port_i,
  input  logic [Ports*DestBits-1:0]      destinations_i,
  output logic [Ports*Ports-1:0]         routes_o,  // one-hot; zero with no route, or with two
  // For the lemma: the outputs of the routing_table
  input  logic [Intervals-1:0]           table_enabled_i,
  input  logic [Intervals*DestBits-1:0]  table_firsts_i,
  input  logic [Intervals*DestBits-1:0]  table_lasts_i,
  input  logic [(Intervals+1)*Ports-1:0] table_routes_i
);

  logic [Intervals:0] enabled_q;
  logic [(Intervals+1)*DestBits-1:0] firsts_q, lasts_q;
  logic [(Intervals+1)*Ports-1:0] routes_q;
  logic [Intervals:0] single;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {enabled_q, firsts_q, lasts_q, routes_q} <= '0;
    end else begin
      for (int unsigned n = 0; n <= Intervals; n++) begin
        if (write_i && index_i == n) begin
          enabled_q[n]                   <= enable_i;
          firsts_q[n*DestBits+:DestBits] <= first_i;
          lasts_q[n*DestBits+:DestBits]  <= last_i;
          for (int unsigned p = 0; p < Ports; p++) routes_q[n*Ports+p] <= enable_i && port_i == p;
        end
      end
    end
  end

  for (genvar p = 0; p < Ports; p++) begin : gen_input
    star_pkg::destination_t destination;
    logic [Ports-1:0] route;
    logic found;

    assign destination              = destinations_i[p*DestBits+:DestBits];
    assign routes_o[p*Ports+:Ports] = route;

    always_comb begin
      route = routes_q[Intervals*Ports+:Ports];
      found = 1'b0;
      for (int unsigned n = 0; n < Intervals; n++) begin
        if (enabled_q[n] && destination >= firsts_q[n*DestBits+:DestBits] &&
            destination <= lasts_q[n*DestBits+:DestBits]) begin
          route = found ? '0 : routes_q[n*Ports+:Ports];
          found = 1'b1;
        end
      end
    end
  end

  for (genvar n = 0; n <= Intervals; n++) begin : gen_entry
    assign single[n] = $onehot0(routes_q[n*Ports+:Ports]);
  end

  lemma_table: assert property (&single && table_routes_i == routes_q &&
      table_enabled_i == enabled_q[Intervals-1:0] &&
      table_firsts_i == firsts_q[Intervals*DestBits-1:0] &&
      table_lasts_i == lasts_q[Intervals*DestBits-1:0]);

endmodule

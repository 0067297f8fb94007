/// Gives a node's packages the context that it was programmed with. Only `first` and `last` come
/// with the payload. At a router, packages pass as they are. Combinational from `package_i`.
module context_generator (
  input  logic               clk_i,
  input  logic               rst_ni,
  input  logic               at_node_i,
  input  logic               write_i,    // `context_i` holds from the next clock
  input  star_pkg::context_t context_i,
  input  star_pkg::package_t package_i,
  output star_pkg::package_t package_o
);

  localparam int unsigned ContextLsb = star_pkg::ContextLsb;

  star_pkg::context_t programmed_q, generated;

  always_comb begin
    generated                     = programmed_q;
    generated[star_pkg::ValidBit] = 1'b1;
    generated[star_pkg::FirstBit] = package_i[ContextLsb+star_pkg::FirstBit];
    generated[star_pkg::LastBit]  = package_i[ContextLsb+star_pkg::LastBit];
  end

  assign package_o = at_node_i ? {generated, package_i[ContextLsb-1:0]} : package_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) programmed_q <= '0;
    else if (write_i) programmed_q <= context_i;
  end

endmodule

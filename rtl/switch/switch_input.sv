/// One input of a switch plane: the route stage, a guarded queue for each VC, and their credits.
/// A message that arrives in one clock can request its output in the next.
module switch_input #(
  parameter  int unsigned Ports       = 3,
  parameter  int unsigned Vcs         = 4,
  parameter  int unsigned Depth       = 32,
  localparam int unsigned PackageBits = star_pkg::PackageBits
) (
  input  logic                       clk_i,
  input  logic                       rst_ni,
  input  logic [Vcs-1:0]             vc_enable_i,
  input  logic [$clog2(Depth)-1:0]   credits_i,
  input  logic                       tick_i,
  input  logic [Vcs-1:0]             refresh_vc_i,
  // From and to the channel core
  input  logic                       link_down_i,
  input  logic                       valid_i,
  input  star_pkg::package_t         package_i,
  input  logic [Ports-1:0]           route_i,            // of `package_i`; one-hot, or zero
  output star_pkg::vc_t              credit_vc_o,
  output star_pkg::count_t           credit_count_o,
  output logic                       credit_empty_o,
  // To the outputs, VC by VC
  output logic [Vcs*Ports-1:0]       request_o,
  output logic [Vcs*Ports-1:0]       unlock_o,
  output logic [Vcs-1:0]             first_o,
  output logic [Vcs-1:0]             last_o,
  input  logic [Vcs-1:0]             granted_i,
  output logic [Vcs*PackageBits-1:0] packages_o,         // one clock after the grant
  // Defences
  output logic [Vcs-1:0]             orphan_o,
  output logic                       overrun_o,
  output logic [Vcs:0]               bad_destination_o,  // the top bit: no such VC
  output logic [Vcs-1:0]             closed_o
);

  localparam int unsigned ContextLsb = star_pkg::ContextLsb;

  star_pkg::vc_t vc;
  logic first, last;
  logic [Vcs-1:0] push, overrun, freed, empty;

  assign vc    = package_i[ContextLsb+star_pkg::VcLsb+:star_pkg::VcBits];
  assign first = package_i[ContextLsb+star_pkg::FirstBit];
  assign last  = package_i[ContextLsb+star_pkg::LastBit];
  assign push  = (Vcs'(valid_i) << vc) & vc_enable_i;

  assign overrun_o              = |overrun;
  assign bad_destination_o[Vcs] = valid_i && push == '0;

  for (genvar v = 0; v < Vcs; v++) begin : gen_vc
    logic head_valid, pop;
    logic [Ports-1:0] head_route;

    vc_queue #(
      .Depth  (Depth),
      .TagBits(Ports + 2)
    ) i_queue (
      .clk_i,
      .rst_ni,
      .credits_i,
      .push_i      (push[v]),
      .tag_i       ({first, last, route_i}),
      .package_i,
      .overrun_o   (overrun[v]),
      .head_valid_o(head_valid),
      .head_tag_o  ({first_o[v], last_o[v], head_route}),
      .pop_i       (pop),
      .package_o   (packages_o[v*PackageBits+:PackageBits]),
      .freed_o     (freed[v]),
      .empty_o     (empty[v])
    );

    packet_guard #(
      .Ports(Ports)
    ) i_guard (
      .clk_i,
      .rst_ni,
      .tick_i,
      .link_down_i,
      .valid_i          (head_valid),
      .first_i          (first_o[v]),
      .last_i           (last_o[v]),
      .route_i          (head_route),
      .pop_o            (pop),
      .request_o        (request_o[v*Ports+:Ports]),
      .granted_i        (granted_i[v]),
      .unlock_o         (unlock_o[v*Ports+:Ports]),
      .orphan_o         (orphan_o[v]),
      .bad_destination_o(bad_destination_o[v]),
      .closed_o         (closed_o[v])
    );
  end

  credit_reporter #(
    .Vcs(Vcs)
  ) i_reporter (
    .clk_i,
    .rst_ni,
    .freed_i(freed),
    .empty_i(empty),
    .refresh_vc_i,
    .vc_o   (credit_vc_o),
    .count_o(credit_count_o),
    .empty_o(credit_empty_o)
  );

endmodule

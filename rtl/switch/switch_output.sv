/// One output of a switch plane: arbitration in one clock, the crossbar in the next.
///
/// VCs that have a request and a credit take turns, each of up to its weight in messages. Within a
/// VC the inputs take turns, packet by packet. The two choices are made side by side. Queue q is
/// VC q % Vcs of input q / Vcs. While the link is down everything is granted, and thrown away.
module switch_output #(
  parameter  int unsigned Ports       = 3,
  parameter  int unsigned Vcs         = 4,
  localparam int unsigned Queues      = Ports * Vcs,
  localparam int unsigned PackageBits = star_pkg::PackageBits
) (
  input  logic                          clk_i,
  input  logic                          rst_ni,
  input  star_pkg::count_t              credits_i,
  input  logic [Vcs*8-1:0]              weights_i,
  // From and to the inputs' queues
  input  logic [Queues-1:0]             request_i,
  input  logic [Queues-1:0]             unlock_i,
  input  logic [Queues-1:0]             first_i,
  input  logic [Queues-1:0]             last_i,
  output logic [Queues-1:0]             grant_o,
  input  logic [Queues*PackageBits-1:0] packages_i,
  // To and from the channel core
  input  logic                          link_down_i,
  input  logic                          ready_i,          // a grant in this clock may be made
  output logic                          valid_o,          // one clock after the grant
  output star_pkg::package_t            package_o,        // zero unless valid
  input  logic                          credit_valid_i,
  input  star_pkg::vc_t                 credit_vc_i,
  input  star_pkg::count_t              credit_count_i,
  input  logic                          credit_settled_i,
  // Defence
  output logic                          discarded_o
);

  logic [Vcs-1:0] vc_request, vc_grant;
  logic [Queues-1:0] selected_d, selected_q;
  logic valid_d, valid_q;

  weighted_round_robin #(
    .Width(Vcs)
  ) i_vc_turns (
    .clk_i,
    .rst_ni,
    .weights_i,
    .request_i(vc_request),
    .grant_o  (vc_grant)
  );

  for (genvar v = 0; v < Vcs; v++) begin : gen_vc
    logic [Ports-1:0] eligible, turn, last, unlock;
    logic has_credit, locked_d, locked_q;

    for (genvar p = 0; p < Ports; p++) begin : gen_input
      assign eligible[p]      = request_i[p*Vcs+v] && !(first_i[p*Vcs+v] && locked_q);
      assign last[p]          = last_i[p*Vcs+v];
      assign unlock[p]        = unlock_i[p*Vcs+v];
      assign grant_o[p*Vcs+v] = vc_grant[v] && turn[p];
    end

    round_robin #(
      .Width(Ports)
    ) i_input_turns (
      .clk_i,
      .rst_ni,
      .request_i(eligible),
      .grant_o  (turn),
      .served_i (vc_grant[v])
    );

    credit_gate i_credits (
      .clk_i,
      .rst_ni,
      .credits_i,
      .spend_i  (vc_grant[v] && !link_down_i),
      .report_i (credit_valid_i && credit_vc_i == star_pkg::VcBits'(v)),
      .count_i  (credit_count_i),
      .settled_i(credit_settled_i),
      .open_o   (has_credit)
    );

    assign vc_request[v] = |eligible && ((has_credit && ready_i) || link_down_i);
    assign locked_d      = vc_grant[v] ? !(|(turn & last)) : locked_q && !(|unlock);

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) locked_q <= 1'b0;
      else locked_q <= locked_d;
    end
  end

  assign valid_d     = |vc_request && !link_down_i;
  assign discarded_o = |vc_request && link_down_i;
  assign selected_d  = link_down_i ? '0 : grant_o;
  assign valid_o     = valid_q;

  always_comb begin
    package_o = '0;
    for (int unsigned q = 0; q < Queues; q++) begin
      package_o = package_o | (selected_q[q] ? packages_i[q*PackageBits+:PackageBits] : '0);
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      valid_q    <= 1'b0;
      selected_q <= '0;
    end else begin
      valid_q    <= valid_d;
      selected_q <= selected_d;
    end
  end

endmodule

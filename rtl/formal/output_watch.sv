/// Checks one output: it sends whenever it can, its VCs take turns, and within a VC the inputs
/// take turns with whole packets. Queue q is VC q % Vcs of input q / Vcs.
module output_watch #(
  parameter  int unsigned Ports  = 3,
  parameter  int unsigned Vcs    = 2,
  localparam int unsigned Queues = Ports * Vcs
) (
  input  logic              clk_i,
  input  logic              rst_ni,
  input  logic [Vcs*8-1:0]  weights_i,
  input  logic              ready_i,
  input  logic              valid_i,
  input  logic              first_i,
  input  logic [Queues-1:0] leaves_i,
  input  logic [Queues-1:0] wants_i,
  input  logic [Queues-1:0] passing_i,
  input  logic [Vcs-1:0]    credit_i,
  output logic [Vcs-1:0]    vc_leaves_o,
  output logic              longest_vc_wait_o,
  // For the lemmas: the registers of the switch_output
  input  logic [Vcs-1:0]    locked_i,
  input  logic [Vcs-1:0]    vc_ahead_i,
  input  logic [Vcs-1:0]    vc_holder_i,
  input  logic [7:0]        vc_left_i,
  input  logic [Queues-1:0] inputs_ahead_i  // VC by VC
);

  logic [Vcs-1:0] can_go, begins, unmixed, locked_so, holder_last;
  logic must_send_q;

  for (genvar v = 0; v < Vcs; v++) begin : gen_vc
    logic [Ports-1:0] leaves, wants, passing, ahead;

    for (genvar p = 0; p < Ports; p++) begin : gen_input
      assign leaves[p]  = leaves_i[p*Vcs+v];
      assign wants[p]   = wants_i[p*Vcs+v];
      assign passing[p] = passing_i[p*Vcs+v];
    end

    assign ahead          = inputs_ahead_i[v*Ports+:Ports];
    assign vc_leaves_o[v] = |leaves;
    assign can_go[v]      = credit_i[v] && |(passing == '0 ? wants : wants & passing);
    assign unmixed[v]     = $onehot0(passing) && (passing == '0 || (leaves & ~passing) == '0);
    assign locked_so[v]   = locked_i[v] == |passing;
    assign holder_last[v] = passing == '0 || ahead == ~(passing | (passing - 1'b1));

    turn_watch #(
      .Width(Ports)
    ) i_inputs (
      .clk_i,
      .rst_ni,
      .waiting_i(wants & ~passing),
      .served_i (first_i ? leaves : Ports'(0)),
      .longest_o(),
      .ahead_i  (ahead)
    );
  end

  weight_watch #(
    .Vcs(Vcs)
  ) i_weights (
    .clk_i,
    .rst_ni,
    .weights_i,
    .waiting_i(can_go),
    .served_i (vc_leaves_o),
    .begins_o (begins),
    .holder_i (vc_holder_i),
    .left_i   (vc_left_i)
  );

  turn_watch #(
    .Width(Vcs)
  ) i_vcs (
    .clk_i,
    .rst_ni,
    .waiting_i(can_go),
    .served_i (begins),
    .longest_o(longest_vc_wait_o),
    .ahead_i  (vc_ahead_i)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) must_send_q <= 1'b0;
    else must_send_q <= ready_i && |can_go;
  end

  never_idles: assert property (valid_i || !must_send_q);
  waits_its_time: assert property (!valid_i || must_send_q);
  no_invention: assert property (!valid_i || |leaves_i);
  no_interleaving: assert property (&unmixed);

  lemma_locked: assert property (&locked_so);
  lemma_holder_last: assert property (&holder_last);

endmodule

/// The far end of one VC of an output. It returns credits for what it has got, at any time.
module credit_watch (
  input  logic             clk_i,
  input  logic             rst_ni,
  input  star_pkg::count_t credits_i,
  input  logic             leaves_i,
  input  logic             report_i,
  input  star_pkg::count_t count_i,
  input  logic             settled_i,
  output logic             open_o,
  // For the lemmas: the registers of the credit_gate
  input  star_pkg::count_t gate_spent_i,
  input  star_pkg::count_t gate_returned_i,
  input  logic             gate_open_i
);

  star_pkg::count_t sent, sent_q, returned_q, in_use, still_in_use;

  assign sent         = sent_q + leaves_i;
  assign in_use       = sent - returned_q;
  assign still_in_use = sent - count_i;
  assign open_o       = in_use < credits_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      sent_q     <= '0;
      returned_q <= '0;
    end else begin
      sent_q <= sent;
      if (report_i) returned_q <= count_i;
    end
  end

  true_count: assume property (!report_i || still_in_use <= in_use);
  true_settling: assume property (!report_i || !settled_i || count_i == sent);

  within_credit: assert property (in_use <= credits_i);

  lemma_counts: assert property (gate_spent_i == sent && gate_returned_i == returned_q);
  lemma_open: assert property (gate_open_i == open_o);

endmodule

/// The sender on one VC of an input. It keeps to its credits, and they come back rightly.
module sender_watch #(
  parameter  int unsigned Depth       = 4,
  localparam int unsigned TimeoutBits = 20
) (
  input  logic                   clk_i,
  input  logic                   rst_ni,
  input  star_pkg::count_t       credits_i,
  input  logic [TimeoutBits-1:0] timeout_i,
  input  logic                   push_i,
  // From the queue_scoreboard
  input  logic [$clog2(Depth):0] held_i,
  input  logic                   passing_i,
  // From the switch
  input  logic                   report_i,
  input  star_pkg::count_t       count_i,
  input  logic                   empty_i,
  output logic                   owed_o,  // credits are free that have not been reported
  // For the lemmas: the registers of the credit_reporter, the packet_guard and the timers
  input  star_pkg::count_t       reporter_count_i,
  input  logic                   reporter_changed_i,
  input  logic                   guard_stale_i,
  input  logic [TimeoutBits-1:0] elapsed_i
);

  // The head of the queue costs no credit.
  star_pkg::count_t sent_q, reported_q, behind, freed, in_use, still_in_use;
  logic [TimeoutBits-1:0] paused_q;
  logic pauses;

  assign behind       = held_i == '0 ? '0 : held_i - 1'b1;
  assign freed        = sent_q - behind;
  assign in_use       = sent_q - reported_q;
  assign still_in_use = report_i ? sent_q - count_i : in_use;
  assign owed_o       = freed != reported_q;
  assign pauses       = passing_i && held_i == '0;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      sent_q     <= '0;
      reported_q <= '0;
      paused_q   <= '0;
    end else begin
      sent_q   <= sent_q + push_i;
      paused_q <= pauses ? paused_q + 1'b1 : '0;
      if (report_i) reported_q <= count_i;
    end
  end

  holds_a_credit: assume property (!push_i || still_in_use < credits_i);
  finishes_packets: assume property (!pauses || paused_q < timeout_i);

  true_reports: assert property (!report_i || (count_i == freed && empty_i == (behind == '0)));

  lemma_in_use: assert property (behind <= in_use && in_use <= credits_i);
  lemma_reporter: assert property (reporter_count_i == freed && reporter_changed_i == owed_o);
  lemma_stale: assert property (!guard_stale_i || (passing_i &&
      (!pauses || (elapsed_i != TimeoutBits'(1) && paused_q >= elapsed_i - 1'b1))));

endmodule

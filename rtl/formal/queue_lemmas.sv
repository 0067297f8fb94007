/// What resend_proof needs to know of the sender's resend_queue. Nothing here is assumed.
module queue_lemmas #(
  parameter int unsigned Bits  = 165,
  parameter int unsigned Depth = 32
) (
  input logic                  clk_i,
  input logic                  rst_ni,
  input logic                  alive_i,
  // The queue
  input star_pkg::count_t      depth_i,
  input logic                  log_i,
  input logic                  ready_i,
  input logic                  was_ready_i,
  input logic                  marks_i,
  input star_pkg::count_t      oldest_i,
  input star_pkg::count_t      next_i,
  input star_pkg::count_t      end_i,
  input logic                  backlog_i,
  input logic [Bits-1:0]       queued_i,
  input logic [Depth*Bits-1:0] stored_i,
  // From resend_proof
  input star_pkg::count_t      expected_i,
  input star_pkg::count_t      watched_i,
  input logic [Bits-1:0]       record_i
);

  // Each is counted from the oldest package.
  star_pkg::count_t arrived, gone, size, place;
  star_pkg::count_t filled_q;
  logic [Depth-1:0] valid, kept;

  assign arrived = expected_i - oldest_i;
  assign gone    = next_i - oldest_i;
  assign size    = end_i - oldest_i;
  assign place   = watched_i - oldest_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) filled_q <= '0;
    else if (log_i && filled_q < Depth) filled_q <= filled_q + 1'b1;
  end

  for (genvar n = 0; n < Depth; n++) begin : gen_slot
    assign valid[n] = n >= filled_q || stored_i[n*Bits];
    assign kept[n]  = watched_i[$clog2(Depth)-1:0] != n || stored_i[n*Bits+:Bits] == record_i;
  end

  lemma_window: assert property (!alive_i || (arrived <= gone && gone <= size && size <= depth_i));
  lemma_room: assert property (
      !alive_i || ((!ready_i || size + 2 <= depth_i) && (!was_ready_i || size < depth_i)));
  lemma_backlog: assert property (!alive_i || backlog_i == (next_i != end_i));
  lemma_filled: assert property (!alive_i || (&valid &&
      (filled_q == Depth || (filled_q < Depth && end_i == filled_q && size <= filled_q))));
  lemma_kept: assert property (!alive_i || place >= size || &kept);
  lemma_queued: assert property (!alive_i || !backlog_i || marks_i ||
      (queued_i[0] && (next_i != watched_i || queued_i == record_i)));

endmodule

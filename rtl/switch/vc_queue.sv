/// The queue of one VC at one input: `credits_i` messages, and one more at its head.
///
/// A message pushed in one clock can be popped in the next. The head's tag, which arbitration
/// needs, is in a register. Its package follows one clock after the pop, from a synchronous memory.
module vc_queue #(
  parameter int unsigned Depth   = 32,  // a power of two, at least `credits_i` + 2
  parameter int unsigned TagBits = 5
) (
  input  logic                     clk_i,
  input  logic                     rst_ni,
  input  logic [$clog2(Depth)-1:0] credits_i,
  // From the route stage
  input  logic                     push_i,
  input  logic [TagBits-1:0]       tag_i,
  input  star_pkg::package_t       package_i,
  output logic                     overrun_o,  // the push is dropped
  // To arbitration and the crossbar
  output logic                     head_valid_o,
  output logic [TagBits-1:0]       head_tag_o,
  input  logic                     pop_i,      // needs a valid head
  output star_pkg::package_t       package_o,
  // To the credit reporter
  output logic                     freed_o,    // a message moves to the head
  output logic                     empty_o     // nothing is behind the head
);

  localparam int unsigned IndexBits = $clog2(Depth);

  logic [star_pkg::PackageBits-1:0] packages[Depth];
  logic [TagBits-1:0] tags[Depth];

  logic [IndexBits-1:0] write_d, write_q, read_d, read_q, behind_d, behind_q;
  logic head_valid_d, head_valid_q;
  logic [TagBits-1:0] head_tag_d, head_tag_q;
  logic full, accepted, head_free;

  assign full         = behind_q == credits_i;
  assign empty_o      = behind_q == '0;
  assign head_free    = pop_i || !head_valid_q;
  assign overrun_o    = push_i && full && !pop_i;
  assign accepted     = push_i && !overrun_o;
  assign freed_o      = head_free && (push_i || !empty_o);
  assign head_valid_o = head_valid_q;
  assign head_tag_o   = head_tag_q;

  // The pop comes late in the clock, so it only chooses among values that are ready.
  always_comb begin
    write_d      = accepted ? write_q + 1'b1 : write_q;
    read_d       = read_q;
    behind_d     = push_i && !full ? behind_q + 1'b1 : behind_q;
    head_valid_d = head_valid_q;
    head_tag_d   = head_tag_q;
    if (pop_i) read_d = read_q + 1'b1;
    if (head_free) begin
      behind_d     = push_i || empty_o ? behind_q : behind_q - 1'b1;
      head_valid_d = push_i || !empty_o;
      head_tag_d   = empty_o ? tag_i : tags[IndexBits'(read_q+1'b1)];
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      write_q      <= '0;
      read_q       <= '0;
      behind_q     <= '0;
      head_valid_q <= 1'b0;
      head_tag_q   <= '0;
    end else begin
      write_q      <= write_d;
      read_q       <= read_d;
      behind_q     <= behind_d;
      head_valid_q <= head_valid_d;
      head_tag_q   <= head_tag_d;
    end
  end

  // There is always a free place, so even an overrun may be written.
  always_ff @(posedge clk_i) begin
    if (push_i) begin
      packages[write_q] <= package_i;
      tags[write_q]     <= tag_i;
    end
    if (head_valid_q) package_o <= packages[read_q];
  end

endmodule

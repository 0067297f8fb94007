/// Remembers what was sent on one VC of one input, and checks it off as it leaves.
///
/// A message leaves a clock after its grant. So the names without `_q`, which count this clock's
/// departure, describe what the switch's registers hold now.
module queue_scoreboard #(
  parameter  int unsigned Ports       = 3,
  parameter  int unsigned Depth       = 4,
  parameter  int unsigned Bits        = 165,  // of a package that are followed
  parameter  int unsigned Input       = 0,
  parameter  int unsigned Vc          = 0,
  localparam int unsigned IndexBits   = $clog2(Depth),
  localparam int unsigned PackageBits = star_pkg::PackageBits,
  localparam int unsigned TagBits     = Ports + 2
) (
  input  logic                         clk_i,
  input  logic                         rst_ni,
  input  logic                         push_i,
  input  star_pkg::package_t           package_i,
  input  logic [Ports-1:0]             route_i,     // of its destination; one-hot, or zero
  input  logic [Ports-1:0]             leaves_i,    // the outputs that show one of its messages
  input  logic [Ports*PackageBits-1:0] outputs_i,
  output logic [IndexBits:0]           held_o,
  output logic [Ports-1:0]             wants_o,     // the output of the oldest message
  output logic [Ports-1:0]             passing_o,   // the output that a packet has partly left by
  // For the lemmas: the registers of the vc_queue and the packet_guard
  input  logic [Depth*PackageBits-1:0] packages_i,
  input  logic [Depth*TagBits-1:0]     tags_i,
  input  logic [IndexBits-1:0]         write_i,
  input  logic [IndexBits-1:0]         read_i,
  input  logic [IndexBits-1:0]         behind_i,
  input  logic                         head_valid_i,
  input  logic [TagBits-1:0]           head_tag_i,
  input  logic                         guard_open_i,
  input  logic [Ports-1:0]             guard_output_i
);

  `include "followed.svh"

  // Where vc_first puts them.
  localparam int unsigned First = star_pkg::FirstBit - star_pkg::VcLsb;
  localparam int unsigned Last = star_pkg::LastBit - star_pkg::VcLsb;
  localparam int unsigned PayloadLsb = Last + 1;

  // Each message, the output of its packet, and that again unless the message is the last.
  (* mem2reg *) logic [Bits-1:0] sent[Depth];
  (* mem2reg *) logic [Ports-1:0] due[Depth];
  logic [Depth*Ports-1:0] continues;

  logic [IndexBits-1:0] head, head_q, tail, newest;
  logic [IndexBits:0] held_q;
  logic [Ports-1:0] output_due, sending_q, passing_q, intact;
  logic [Bits-1:0] arrival, oldest;

  assign arrival    = vc_first(package_i);
  assign oldest     = sent[head_q];
  assign head       = head_q + |leaves_i;
  assign held_o     = held_q - |leaves_i;
  assign tail       = head + held_o;
  assign newest     = tail - 1'b1;
  assign output_due = arrival[First] ? route_i : sending_q;
  assign wants_o    = held_o != '0 ? due[head] : '0;
  assign passing_o  = leaves_i == '0 ? passing_q : oldest[Last] ? '0 : leaves_i;

  for (genvar p = 0; p < Ports; p++) begin : gen_output
    logic [Bits-1:0] shown;

    assign shown     = vc_first(outputs_i[p*PackageBits+:PackageBits]);
    assign intact[p] = !leaves_i[p] || shown == oldest;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      head_q    <= '0;
      held_q    <= '0;
      sending_q <= '0;
      passing_q <= '0;
    end else begin
      head_q    <= head;
      held_q    <= held_o + push_i;
      passing_q <= passing_o;
      if (push_i) sending_q <= arrival[Last] ? '0 : output_due;
    end
  end

  always_ff @(posedge clk_i) begin
    if (push_i) begin
      sent[tail] <= arrival;
      due[tail]  <= output_due;
    end
  end

  whole_packets: assume property (!push_i || arrival[First] == (sending_q == '0));
  routed_onward: assume property (!push_i || (output_due != '0 && !output_due[Input]));

  no_duplicate: assert property (leaves_i == '0 || held_q != '0);
  right_output: assert property (leaves_i == '0 || held_q == '0 || leaves_i == due[head_q]);
  intact_in_order: assert property (&intact || held_q == '0);

  logic [Depth-1:0] stored, tagged_so, chained;

  for (genvar n = 0; n < Depth; n++) begin : gen_slot
    logic [IndexBits-1:0] place;
    logic [Ports-1:0] earlier;
    logic [TagBits-1:0] tag;
    logic [Bits-1:0] kept;
    logic unused;

    assign continues[n*Ports+:Ports] = sent[n][Last] ? '0 : due[n];

    assign place   = IndexBits'(n) - head;
    assign unused  = place >= held_o;
    assign earlier = place == '0 ? passing_o : continues[(n+Depth-1)%Depth*Ports+:Ports];
    assign kept    = vc_first(packages_i[n*PackageBits+:PackageBits]);
    assign tag     = tags_i[n*TagBits+:TagBits];

    assign stored[n] = unused || (kept == sent[n] &&
        sent[n][PayloadLsb+:$clog2(Ports)] == Input && sent[n][star_pkg::VcBits-1:0] == Vc);
    assign tagged_so[n] = unused || (tag[Ports+:2] == {sent[n][First], sent[n][Last]} &&
        (!sent[n][First] || tag[Ports-1:0] == due[n]) && (place != '0 || head_tag_i == tag));
    assign chained[n] = unused || ($onehot(due[n]) && !due[n][Input] &&
        earlier == (sent[n][First] ? '0 : due[n]));
  end

  lemma_stored: assert property (&stored);
  lemma_tagged: assert property (&tagged_so);
  lemma_chained: assert property (&chained);
  lemma_sending: assert property (
      sending_q == (held_o == '0 ? passing_o : continues[newest*Ports+:Ports]));
  lemma_pointers: assert property (write_i == tail && read_i == head);
  lemma_held: assert property (
      head_valid_i ? held_o == behind_i + 1 : held_o == '0 && behind_i == '0);
  lemma_guard: assert property ($onehot0(passing_o) && !passing_o[Input] &&
      (guard_open_i ? passing_o == guard_output_i && |passing_o : passing_o == '0));

endmodule

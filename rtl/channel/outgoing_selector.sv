/// Chooses what goes out in each clock: nothing while a report has the OMB, then a marker, then the
/// resend queue's next package, and else an idle message. It says which OMB gets it, and on how
/// many fibers.
///
/// A source error message raises DestER from the next clock until the marker has gone, unless it
/// repeats the attempt that was served last.
module outgoing_selector (
  input  logic               clk_i,
  input  logic               rst_ni,
  // A source error message about this channel
  input  logic               request_i,
  input  logic [7:0]         attempt_i,
  input  logic               spare_i,
  input  star_pkg::extra_t   extra_i,
  output logic               replay_o,
  output logic               dest_er_o,
  // From the resend queue
  input  logic               waiting_i,
  input  star_pkg::package_t package_i,
  input  star_pkg::count_t   next_i,
  output logic               take_o,
  // To the OMB, or the spare's
  input  logic               yield_i,
  output star_pkg::package_t package_o,
  output logic               spare_o,
  output star_pkg::extra_t   extra_o
);

  star_pkg::link_message_t own;
  star_pkg::package_t own_package;
  logic [7:0] attempt_q;
  logic dest_er_d, dest_er_q;

  assign own.valid   = 1'b1;
  assign own.spare   = 1'b0;
  assign own.extra   = '0;
  assign own.kind    = dest_er_q ? star_pkg::KindMarker : star_pkg::KindIdle;
  assign own.channel = '0;
  assign own.attempt = dest_er_q ? attempt_q : '0;
  assign own.number  = next_i;

  link_message_packer i_packer (
    .message_i(own),
    .package_o(own_package)
  );

  assign take_o    = waiting_i && !dest_er_q && !yield_i;
  assign package_o = waiting_i && !dest_er_q ? package_i : own_package;
  assign replay_o  = request_i && attempt_i != attempt_q;
  assign dest_er_d = replay_o || (dest_er_q && yield_i);
  assign dest_er_o = dest_er_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      dest_er_q <= 1'b0;
      attempt_q <= '0;
      spare_o   <= 1'b0;
      extra_o   <= '0;
    end else begin
      dest_er_q <= dest_er_d;
      if (replay_o) begin
        attempt_q <= attempt_i;
        spare_o   <= spare_i;
        extra_o   <= extra_i;
      end
    end
  end

endmodule

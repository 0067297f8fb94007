/// Logs each package until it is known to have arrived, and hands packages out in order.
///
/// With no backlog, a package can go out in the clock in which it is logged. An acknowledgement, a
/// rewind and a clear act after that clock's `take_i`. `ready_o` is one gate from registers, and
/// leaves room for the packages of this clock and the next.
///
/// The memory is synchronous, and is never read where it is being written. It is read a clock
/// ahead, so nothing may be taken in the clock after a rewind; the marker goes out then.
module resend_queue #(
  parameter int unsigned Depth = 1024  // a power of two, at most 2,048
) (
  input  logic               clk_i,
  input  logic               rst_ni,
  input  star_pkg::count_t   depth_i,    // in use: a power of two, 2 to Depth
  // From the switch or the context generator
  input  logic               log_i,
  input  star_pkg::package_t package_i,
  output logic               ready_o,
  output star_pkg::count_t   end_o,      // the number that is logged next
  // To the outgoing selector
  output logic               waiting_o,
  output star_pkg::package_t package_o,
  output star_pkg::count_t   next_o,     // its number
  input  logic               take_i,
  // From the far end. Each number says that every package before it has arrived, and is ignored
  // if it is past those that have gone out.
  input  logic               ack_i,
  input  star_pkg::count_t   ack_number_i,
  input  logic               rewind_i,   // to the oldest package; `ack_i` is then ignored
  input  star_pkg::count_t   rewind_number_i,
  input  logic               clear_i,
  // Nothing was acknowledged since the last tick, when a package was already waiting for it.
  input  logic               tick_i,
  output logic               silent_o
);

  localparam int unsigned IndexBits = $clog2(Depth);
  localparam int unsigned CountBits = star_pkg::CountBits;

  logic [star_pkg::PackageBits-1:0] packages[Depth];

  star_pkg::count_t oldest_d, oldest_q, next_d, next_q, end_d, end_q, awaited_q;
  star_pkg::count_t taken, following, rewound;
  star_pkg::package_t read_q, logged_q;
  logic [2*CountBits-1:0] numbers;
  logic [1:0] gone_out, cramped;
  logic acknowledges, stored_d, stored_q, waited_d, waited_q;
  logic backlog_d, backlog_q, cramped_d, cramped_q;

  assign ready_o   = !backlog_q && !cramped_q;
  assign waiting_o = backlog_q || log_i;
  assign package_o = !backlog_q ? package_i : stored_q ? read_q : logged_q;
  assign next_o    = next_q;
  assign end_o     = end_q;

  assign taken        = next_q + 1'b1;
  assign numbers      = {rewind_number_i, ack_number_i};
  assign following    = take_i ? taken : next_q;
  assign stored_d     = following != end_q;
  assign acknowledges = ack_i && gone_out[0];
  assign rewound      = gone_out[1] ? rewind_number_i : oldest_q;

  for (genvar n = 0; n < 2; n++) begin : gen_number
    logic sent_before;

    count_range i_range (
      .first_i (oldest_q),
      .last_i  (next_q),
      .number_i(numbers[n*CountBits+:CountBits]),
      .within_o(sent_before)
    );

    assign gone_out[n] = sent_before || (take_i && numbers[n*CountBits+:CountBits] == taken);
  end

  // Whether fewer than two places will be free, without and with the acknowledgement.
  for (genvar acked = 0; acked < 2; acked++) begin : gen_room
    star_pkg::count_t with_one_more;

    assign with_one_more  = end_q - (acked == 1 ? ack_number_i : oldest_q) + 1'b1;
    assign cramped[acked] = (with_one_more & depth_i) != '0 ||
        (log_i && with_one_more == CountBits'(depth_i - 1'b1));
  end

  // The acknowledgement and the rewind come late in the clock, so they only choose among values.
  // All that a rewind leaves is backlog, so it need not say whether there is room.
  always_comb begin
    end_d     = log_i ? end_q + 1'b1 : end_q;
    oldest_d  = oldest_q;
    next_d    = following;
    backlog_d = following != end_d;
    cramped_d = cramped[0];
    if (acknowledges) begin
      oldest_d  = ack_number_i;
      cramped_d = cramped[1];
    end
    if (rewind_i || clear_i) begin
      oldest_d  = clear_i ? end_d : rewound;
      next_d    = oldest_d;
      backlog_d = !clear_i && (gone_out[1] ? rewind_number_i != end_d : oldest_q != end_d);
      cramped_d = 1'b0;
    end
  end

  assign silent_o = tick_i && waited_q && oldest_q == awaited_q;
  assign waited_d = tick_i ? oldest_q != end_q : waited_q && oldest_q == awaited_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      oldest_q  <= '0;
      next_q    <= '0;
      end_q     <= '0;
      awaited_q <= '0;
      waited_q  <= 1'b0;
      backlog_q <= 1'b0;
      cramped_q <= 1'b0;
    end else begin
      oldest_q  <= oldest_d;
      next_q    <= next_d;
      end_q     <= end_d;
      waited_q  <= waited_d;
      backlog_q <= backlog_d;
      cramped_q <= cramped_d;
      if (tick_i) awaited_q <= oldest_q;
    end
  end

  // A package that is logged in this clock and goes out in the next passes the memory by.
  always_ff @(posedge clk_i) begin
    if (log_i) packages[end_q[IndexBits-1:0]] <= package_i;
    if (stored_d) read_q <= packages[following[IndexBits-1:0]];
    logged_q <= package_i;
    stored_q <= stored_d;
  end

endmodule

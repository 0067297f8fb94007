/// Logs each package until it is known to have arrived, and hands packages out in order.
///
/// With no backlog, a package can go out in the clock in which it is logged. An acknowledgement, a
/// rewind and a clear act after that clock's `take_i`. `ready_o` depends on registers alone, and
/// leaves room for the packages of this clock and the next.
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
  star_pkg::count_t size, taken, acknowledged, rewound;
  logic [2*CountBits-1:0] numbers;
  logic [1:0] gone_out;
  logic backlog, waited_d, waited_q;

  assign backlog   = next_q != end_q;
  assign size      = end_q - oldest_q;
  assign ready_o   = !backlog && (size & depth_i) == '0 && size != CountBits'(depth_i - 1'b1);
  assign waiting_o = backlog || log_i;
  assign package_o = backlog ? packages[next_q[IndexBits-1:0]] : package_i;
  assign next_o    = next_q;
  assign end_o     = end_q;

  assign taken        = next_q + 1'b1;
  assign numbers      = {rewind_number_i, ack_number_i};
  assign acknowledged = ack_i && gone_out[0] ? ack_number_i : oldest_q;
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

  // The take and the rewind come late in the clock, so they only choose among values.
  always_comb begin
    end_d    = log_i ? end_q + 1'b1 : end_q;
    oldest_d = rewind_i ? rewound : acknowledged;
    next_d   = take_i ? taken : next_q;
    if (rewind_i) next_d = rewound;
    if (clear_i) begin
      oldest_d = end_d;
      next_d   = end_d;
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
    end else begin
      oldest_q <= oldest_d;
      next_q   <= next_d;
      end_q    <= end_d;
      waited_q <= waited_d;
      if (tick_i) awaited_q <= oldest_q;
    end
  end

  always_ff @(posedge clk_i) begin
    if (log_i) packages[end_q[IndexBits-1:0]] <= package_i;
  end

endmodule

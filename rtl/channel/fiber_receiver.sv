/// Gathers a frame from the fibers of one physical channel and descrambles it; see omb.
/// Its outputs are registers, and follow its inputs by a clock. The link word is checked on the
/// way in, since its credit has a switch's logic still to pass in the next clock.
///
/// The fibers that have light say how many are in use, so the receiver need not know when the
/// sender changes. Any pattern but the first two, three or four is a loss of signal.
module fiber_receiver (
  input  logic                 clk_i,
  input  logic                 rst_ni,
  input  logic                 receiving_i,
  input  star_pkg::frame_t     key_i,
  input  star_pkg::wires_t     fibers_i,
  input  star_pkg::fibers_t    light_i,
  output logic                 lit_o,        // a frame has come
  output logic                 dark_o,       // one should have, and has not
  output star_pkg::message_t   message_o,
  output star_pkg::link_word_t word_o,
  output logic                 word_good_o,  // a frame has come, with a good CRC
  output star_pkg::fibers_t    trained_o     // the fibers whose training sequence came whole
);

  localparam int unsigned FrameBits = star_pkg::FrameBits;
  localparam int unsigned FiberBits = star_pkg::FiberBits;
  localparam int unsigned TrainingBits = star_pkg::TrainingBits;
  localparam int unsigned MessageBits = star_pkg::MessageBits;

  logic lit;
  logic [15:0] crc;
  star_pkg::frame_t frame;
  star_pkg::fibers_t whole;

  assign lit = receiving_i && light_i[0] && light_i[1] && (light_i[2] || !light_i[3]);

  for (genvar f = 0; f < star_pkg::Fibers; f++) begin : gen_fiber
    assign whole[f] =
        fibers_i[f*FiberBits+:TrainingBits] == star_pkg::Training[f*TrainingBits+:TrainingBits];
  end

  // Written as the spreading in omb is, and for the same reasons.
  always_comb begin : gather
    star_pkg::frame_t scrambled;
    if (light_i[3]) begin
      for (int unsigned b = 0; b < FrameBits; b++) begin
        scrambled[b] = fibers_i[b%4*FiberBits+TrainingBits+b/4];
      end
    end else if (light_i[2]) begin
      for (int unsigned b = 0; b < FrameBits; b++) begin
        scrambled[b] = fibers_i[b%3*FiberBits+TrainingBits+b/3];
      end
    end else begin
      for (int unsigned b = 0; b < FrameBits; b++) begin
        scrambled[b] = fibers_i[b%2*FiberBits+TrainingBits+b/2];
      end
    end
    frame = scrambled ^ key_i;
  end

  link_word_crc i_crc (
    .fields_i(frame[MessageBits+:star_pkg::WordCrcLsb]),
    .crc_o   (crc)
  );

  always_ff @(posedge clk_i) begin
    message_o <= frame[MessageBits-1:0];
    word_o    <= frame[MessageBits+:star_pkg::WordEmptyBit+1];
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      lit_o       <= 1'b0;
      dark_o      <= 1'b0;
      word_good_o <= 1'b0;
      trained_o   <= '0;
    end else begin
      lit_o       <= lit;
      dark_o      <= receiving_i && !lit;
      word_good_o <= lit && crc == frame[MessageBits+star_pkg::WordCrcLsb+:16];
      trained_o   <= lit ? whole & light_i : '0;
    end
  end

endmodule

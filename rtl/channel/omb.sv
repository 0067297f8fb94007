/// The outgoing message buffer of one physical channel. It encodes a package, adds the link word,
/// scrambles both and holds them for a clock, spread over two, three or four fibers.
///
/// Each lit fiber sends its training sequence, then frame bits f, f + n, f + 2n... of n fibers:
/// 140, 99 or 78 bits in a clock. The rest of `fibers_o` is zero.
///
/// With no channel on it, it rests on all its fibers with an idle message and a link word of zeros,
/// whose CRC is bad. A report goes out in either case.
module omb (
  input  logic                    clk_i,
  input  logic                    rst_ni,
  input  logic                    on_chip_i,
  input  logic                    sending_i,
  input  star_pkg::frame_t        key_i,
  // From the outgoing selector of the channel that is on it, if any
  input  logic                    occupied_i,
  input  star_pkg::package_t      package_i,
  input  star_pkg::link_word_t    word_i,
  input  star_pkg::extra_t        extra_i,
  input  star_pkg::link_message_t report_i,   // all zeros, or valid and in place of the package
  // To the transmitters
  output star_pkg::wires_t        fibers_o,
  output star_pkg::fibers_t       light_o
);

  localparam int unsigned FrameBits = star_pkg::FrameBits;
  localparam int unsigned FiberBits = star_pkg::FiberBits;
  localparam int unsigned TrainingBits = star_pkg::TrainingBits;

  star_pkg::package_t own_package;
  star_pkg::message_t message;
  star_pkg::frame_t frame_d, frame_q;
  star_pkg::fibers_t light_d, light_q;
  star_pkg::extra_t extra;
  logic [star_pkg::WordCrcLsb-1:0] fields;
  logic [15:0] crc;

  // A link message of zeros is the idle one.
  link_message_packer i_packer (
    .message_i(report_i),
    .package_o(own_package)
  );

  message_encoder i_encoder (
    .package_i(occupied_i && !report_i.valid ? package_i : own_package),
    .message_o(message)
  );

  link_word_crc i_crc (
    .fields_i(fields),
    .crc_o   (crc)
  );

  assign fields  = {3'b000, word_i};
  assign frame_d = {occupied_i ? {crc, fields} : {star_pkg::LinkWordBits{1'b0}}, message} ^ key_i;
  assign extra   = occupied_i ? extra_i : {!on_chip_i, 1'b0};
  assign light_d = sending_i ? {extra[1], |extra, 2'b11} : '0;
  assign light_o = light_q;

  // Not a function, which Verilator would copy for each instance. The bits meet in a variable
  // of their own, or an event-driven simulator would pass on each one as it changes.
  always_comb begin : spread
    star_pkg::wires_t wires;
    wires = '0;
    if (light_q[3]) begin
      for (int unsigned b = 0; b < FrameBits; b++) begin
        wires[b%4*FiberBits+TrainingBits+b/4] = frame_q[b];
      end
    end else if (light_q[2]) begin
      for (int unsigned b = 0; b < FrameBits; b++) begin
        wires[b%3*FiberBits+TrainingBits+b/3] = frame_q[b];
      end
    end else if (light_q[1]) begin
      for (int unsigned b = 0; b < FrameBits; b++) begin
        wires[b%2*FiberBits+TrainingBits+b/2] = frame_q[b];
      end
    end
    for (int unsigned f = 0; f < star_pkg::Fibers; f++) begin
      wires[f*FiberBits+:TrainingBits] =
          light_q[f] ? star_pkg::Training[f*TrainingBits+:TrainingBits] : '0;
    end
    fibers_o = wires;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) light_q <= '0;
    else light_q <= light_d;
  end

  always_ff @(posedge clk_i) frame_q <= frame_d;

endmodule

/// The encoder and the decoder of one channel core, side by side. Combinational.
module message_codec #(
  localparam int unsigned SyndromeBits = star_pkg::WordsPerMessage * star_pkg::CheckBits
) (
  // Towards the OMB
  input  star_pkg::package_t      package_i,
  output star_pkg::message_t      message_o,
  // In the EDC pipe
  input  star_pkg::message_t      message_i,
  output star_pkg::package_t      package_o,
  output logic [SyndromeBits-1:0] syndromes_o,
  output logic                    corrected_o,
  output logic                    uncorrectable_o
);

  message_encoder i_encoder (
    .package_i,
    .message_o
  );

  message_decoder i_decoder (
    .message_i,
    .package_o,
    .syndromes_o,
    .corrected_o,
    .uncorrectable_o
  );

endmodule

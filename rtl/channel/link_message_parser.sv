/// Finds one of the link's own messages in a package; see link_message_packer. Combinational.
module link_message_parser (
  input  logic                    valid_i,
  // Of the extension code and the context, only the valid bit matters.
  /* verilator lint_off UNUSEDSIGNAL */
  input  star_pkg::package_t      package_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output star_pkg::link_message_t message_o
);

  localparam int unsigned Half = star_pkg::PayloadBits / 2;
  localparam int unsigned RungLsb = star_pkg::RungLsb;

  assign message_o.valid = valid_i && !package_i[star_pkg::ContextLsb+star_pkg::ValidBit] &&
      package_i[Half+:Half] == ~package_i[0+:Half];
  assign message_o.spare = package_i[RungLsb+2];
  assign message_o.extra = {package_i[RungLsb+1], package_i[RungLsb] && !package_i[RungLsb+1]};
  assign message_o.kind = package_i[star_pkg::KindLsb+:2];
  assign message_o.channel = package_i[star_pkg::ChannelLsb+:8];
  assign message_o.attempt = package_i[star_pkg::AttemptLsb+:8];
  assign message_o.number = package_i[0+:star_pkg::CountBits];

endmodule

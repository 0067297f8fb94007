/// Makes a package of one of the link's own messages. Combinational.
/// The payload's high half is the inverse of its low half, and the context is not valid.
module link_message_packer (
  // Whether it is sent is for the caller to decide.
  /* verilator lint_off UNUSEDSIGNAL */
  input  star_pkg::link_message_t message_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output star_pkg::package_t      package_o
);

  logic [star_pkg::PayloadBits/2-1:0] fields;

  always_comb begin
    fields                          = '0;
    fields[star_pkg::CountBits-1:0] = message_i.number;
    fields[star_pkg::AttemptLsb+:8] = message_i.attempt;
    fields[star_pkg::ChannelLsb+:8] = message_i.channel;
    fields[star_pkg::KindLsb+:2]    = message_i.kind;
    fields[star_pkg::RungLsb+:3]    = {message_i.spare, message_i.extra};
  end

  assign package_o = {{star_pkg::ContextBits{1'b0}}, star_pkg::RawBytes, ~fields, fields};

endmodule

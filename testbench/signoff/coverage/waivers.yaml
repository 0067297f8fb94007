# What no stimulus can hit, with the default parameters. What is merely rare is not waived.
# A bit goes by its name, and a block or branch by the text of its line.

- reason: The function runs at elaboration, for a localparam. Its result is in every CRC.
  waive:
    link_word_crc:
      - "function automatic logic [FieldBits:0] row_of(input logic [3:0] r);"
      - "for (int unsigned alone = 0; alone <= FieldBits; alone++) begin"
      - "for (int unsigned b = 0; b < FieldBits; b++) begin"

- reason: A channel's own report is always valid, has the channel's number, and is of kind 2 or 3.
  waive:
    channel_core: ["channel_i[7:0]", "report_o.channel[7:0]", "report_o.kind[1]", report_o.valid]
    channel_group: &reports
      ["report_o[27:20] every 34", "report_o[29] every 34", "report_o[33] every 34"]
    bundle_end: *reports
    report_arbiter: ["reports_i[27:20] every 34", "reports_i[29] every 34", "reports_i[33] every 34"]

- reason: A bundle has 18 channels, so the top three bits of a number that it sends are zero.
  waive:
    bundle_end: ["to_send[27:25]"]
    report_arbiter: ["report_d[27:25]", "report_o[27:25]"]
    channel_group: &carry ["carry_i.channel[7:5]"]
    channel_core: *carry
    omb: ["report_i.channel[7:5]", "own_package[31:29]", "own_package[95:93]"]
    link_message_packer:
      ["message_i.channel[7:5]", "fields[31:29]", "package_o[31:29]", "package_o[95:93]"]

- reason: >
    The link's own messages have a fixed context and extension code, and zeros between their fields.
    The payload's high half is the inverse of the low. A link word has three flags that are unused.
  waive:
    link_message_packer:
      ["fields[15:12]", "fields[35:34]", "fields[63:39]", "package_o[15:12]", "package_o[35:34]",
       "package_o[63:39]", "package_o[79:76]", "package_o[99:98]", "package_o[164:103]"]
    omb:
      ["own_package[15:12]", "own_package[35:34]", "own_package[63:39]", "own_package[79:76]",
       "own_package[99:98]", "own_package[164:103]", "fields[31:29]"]

- reason: An idle message or a marker has only a number, an attempt and one bit of its kind.
  waive:
    outgoing_selector:
      [own.valid, own.spare, "own.extra[1:0]", "own.kind[1]", "own.channel[7:0]",
       "own_package[15:12]", "own_package[31:24]", "own_package[63:33]", "own_package[79:76]",
       "own_package[95:88]", "own_package[164:97]"]

- reason: The third fiber never sends more than 99 bits in a clock, nor the fourth more than 78.
  waive:
    omb: &unused_slots ["fibers_o[419:379]", "fibers_o[559:498]"]
    channel_core: *unused_slots

- reason: A zero of a training sequence is also zero while the fiber is dark.
  waive:
    omb: &training_zeros
      ["fibers_o[2:1]", "fibers_o[8:6]", "fibers_o[12:11]", "fibers_o[14]",
       "fibers_o[140]", "fibers_o[144:142]", "fibers_o[149:148]", "fibers_o[151]", "fibers_o[154]",
       "fibers_o[281]", "fibers_o[285:283]", "fibers_o[291:289]", "fibers_o[293]",
       "fibers_o[423:422]", "fibers_o[426:425]", "fibers_o[429:428]", "fibers_o[432]", "fibers_o[435]"]
    channel_core: *training_zeros

- reason: 248 bits on three fibers leave the last place of the third empty.
  waive:
    omb: ["fibers_o[378]"]
    channel_core: ["fibers_o[378]"]

- reason: With four VCs, a switch never sends or reports one whose top two bits are set.
  waive:
    credit_reporter: ["vc_o[3:2]"]
    switch_input: ["credit_vc_o[3:2]"]
    switch_output: ["package_o[152:151]"]
    switch_plane: ["in_credit_vc_o[3:2] every 4", "out_package_o[152:151] every 165"]
    bundle_switch: ["in_credit_vc_o[3:2] every 4"]

- reason: An input is never routed back to its own port.
  waive:
    switch_plane:
      ["request[0]", "request[3]", "request[6]", "request[9]", "request[13]", "request[16]",
       "request[19]", "request[22]", "request[26]", "request[29]", "request[32]", "request[35]",
       "grant[0]", "grant[3]", "grant[6]", "grant[9]", "grant[13]", "grant[16]",
       "grant[19]", "grant[22]", "grant[26]", "grant[29]", "grant[32]", "grant[35]",
       "unlock[0]", "unlock[3]", "unlock[6]", "unlock[9]", "unlock[13]", "unlock[16]",
       "unlock[19]", "unlock[22]", "unlock[26]", "unlock[29]", "unlock[32]", "unlock[35]"]

- reason: VC 0 is always in use, and a shift to the left never gives it.
  waive:
    bundle_switch: ["vc_enable[0]"]
    switch_plane: &vc0 ["vc_enable_i[0]"]
    switch_input: *vc0
    switch_timers: ["vc_enable_i[0]", "next_vc[0]"]

- reason: A generated context is always valid.
  waive:
    context_generator: ["generated[20]"]

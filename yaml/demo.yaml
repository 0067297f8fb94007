# The demo: eight nodes on a tree of STRs, with noise on every channel.
seed: 1
topology: {kind: binary_tree, nodes: 8}
link: {medium: fiber, length: 2 m, data_channels: 16, ber: 1e-5}

# Two more errors, for the waveform. They hit the first and last of the six messages of the first
# packet that platform/examples/tour.c sends: one is corrected, and the other is resent.
faults:
  - {at: 2646 ns, from: node0, to: router3, channel: 1, kind: flip, bits: [5]}
  - {at: 2651 ns, from: node0, to: router3, channel: 1, kind: flip, bits: [0, 1]}

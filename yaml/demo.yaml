# The demo: eight nodes on a tree of STRs, with noise on every channel.
seed: 1
topology: {kind: binary_tree, nodes: 8}
link: {medium: fiber, length: 2 m, data_channels: 16, ber: 1e-5}

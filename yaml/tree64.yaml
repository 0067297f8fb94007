# The speed benchmark: 64 leaves, one on-chip channel, 2 VCs of 8, at half the root's capacity.
topology: {kind: binary_tree, nodes: 64}
link: {medium: on_chip, data_channels: 1}
router: {vcs: 2, buffer: 8}
traffic: {pattern: uniform, load: 0.03, warmup: 10 us, duration: 2 ms}

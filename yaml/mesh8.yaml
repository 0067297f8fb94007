# An 8 x 8 mesh on a chip, with 2 VCs of 8. It saturates near 0.4; try --set traffic.load=1.
topology: {kind: mesh, dims: [8, 8]}
link: {medium: on_chip, data_channels: 1}
router: {vcs: 2, buffer: 8}
traffic: {pattern: uniform, load: 0.1, warmup: 10 us, duration: 30 us}

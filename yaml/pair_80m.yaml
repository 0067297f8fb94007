# Two nodes at the ends of the longest cable, at full load. One message takes two flipped bits in
# a word: expect one recovery of under a microsecond, and nothing lost.
topology: {kind: pair}
link: {medium: fiber, length: 80 m}
traffic: {load: 1, warmup: 1 us, duration: 10 us}
faults:
  - {at: 2 us, from: node0, to: node1, channel: 3, kind: flip, bits: [0, 1]}

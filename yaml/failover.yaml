# The whole ladder on the longest cable, at full load. Channel 3 is resent, gets a third fiber and a
# fourth, and is then cut and replaced. Expect each step within a microsecond, and nothing lost.
topology: {kind: pair}
link: {medium: fiber, length: 80 m}
traffic: {load: 1, warmup: 1 us, duration: 10 us}
faults:
  - {at: 2 us, from: node0, to: node1, channel: 3, kind: flip, bits: [0, 1]}
  - {at: 4 us, from: node0, to: node1, channel: 3, kind: degrade, ber: [0.1, 0, 0]}
  - {at: 6 us, from: node0, to: node1, channel: 3, kind: degrade, ber: [0.1, 0.1, 0]}
  - {at: 8 us, from: node0, to: node1, channel: 3, kind: cut}

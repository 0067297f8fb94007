# A noisy tree in which node0's link and first router are Verilated RTL, and the root is checked
# against its RTL in every clock. Expect the results of `--set rtl=[] --set shadow=[]`.
topology: {kind: binary_tree, nodes: 8}
link: {ber: 1e-6}
traffic: {warmup: 0, duration: 5 us}
rtl: [router3, node0-router3]
shadow: [router0]
faults:
  - {at: 1 us, from: node0, to: router3, channel: 1, kind: flip, bits: [0, 1]}
  - {at: 2 us, from: node0, to: router3, channel: 1, kind: degrade, ber: [0.1, 0, 0]}
  - {at: 3 us, from: node0, to: router3, channel: 1, kind: cut}

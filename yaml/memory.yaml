# A gateway loads two PEMs' programs and a memory's data; the PEMs then work on that data.
topology: {kind: binary_tree, nodes: 8}
link: {data_channels: 4}
memory:
  nodes: [node4, node5]
  pems: [node1, node2]
  gateways: [node0]
transfers:
  - {op: load, from: node0, to: node1, size: 4 KiB}
  - {op: load, from: node0, to: node2, size: 4 KiB}
  - {op: write, from: node0, to: node4, size: 128 KiB}
  # A column of a 128 x 128 matrix of doubles, and a scatter.
  - {op: read, from: node1, to: node4, at: 4 us, stride: 1 KiB, count: 128, repeat: 16}
  - {op: write, from: node1, to: node5, wait: true, random_below: 100000, count: 2048}
  # Gathers: the first through a list in memory, the second with its indices in the request.
  - {op: read, from: node2, to: node4, at: 4 us, random_below: 16384, count: 1000, repeat: 4}
  - {op: read, from: node2, to: node4, address: 0x1000, indices: [7, 0, 512]}

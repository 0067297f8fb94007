# A cabinet of four boards, each with four chips of four PEMs. Every router has three ports.
topology:
  kind: mostly_binary_tree
  nodes: 64
  pems: 4
  chips: 4
  chip_uplinks: 2
  board_uplinks: 4
link: {data_channels: 2}
traffic: {load: 0.1, duration: 20 us}

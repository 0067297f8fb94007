# Two jobs each send across a tapered fat tree, as fast as they can, and share its top 3 to 1.
topology: {kind: fat_tree, arity: 4, levels: 2, uplinks: 1}
link: {data_channels: 1}
classes:
  - {name: gold, weight: 3}
  - {name: bronze, weight: 1}
traffic:
  warmup: 2 us
  duration: 20 us
  jobs:
    - {name: even, class: gold, nodes: [0, 2, 4, 6, 8, 10, 12, 14], pattern: bisection, load: 1}
    - {name: odd, class: bronze, nodes: [1, 3, 5, 7, 9, 11, 13, 15], pattern: bisection, load: 1}

# BXI's links on a tree, with longer cables between the switches. A lane of node0's link is lost:
# expect one fall-back to three lanes, and nothing lost.
topology: {kind: binary_tree, nodes: 8}
link: {profile: bxi, length: 2 m, tiers: {router: {length: 10 m}}}
faults:
  - {at: 20 us, from: node0, to: router3, kind: cut, lane: 2}

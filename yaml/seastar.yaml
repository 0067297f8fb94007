# SeaStar's links on a tree, with bit errors. Expect resends, no correction, and nothing lost.
topology: {kind: binary_tree, nodes: 8}
link: {profile: seastar, length: 1 m, ber: 1e-7}
traffic: {load: 0.04}

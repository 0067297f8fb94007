# Eight nodes on a tree of seven STRs, with clean 2 m bundles.
# With no program it runs the default traffic.
topology: {kind: binary_tree, nodes: 8}

# An allreduce of 8 bytes among 64 ranks that run inside the simulator.
topology: {kind: binary_tree, nodes: 64}
workload: {kind: allreduce, size: 8 B, iterations: 100}

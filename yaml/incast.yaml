# 63 nodes send to one, beside eight bystanders that are spread over the groups and share their VC.
# Compare with --set congestion=false.
topology: {kind: dragonfly, p: 2, a: 4, h: 2}
link: {data_channels: 1}
congestion: true
traffic:
  warmup: 20 us
  duration: 50 us
  jobs:
    - name: bystanders
      nodes: [1, 9, 18, 27, 36, 45, 54, 63]
      load: 0.05
    - name: incast
      nodes: [2-8, 10-17, 19-26, 28-35, 37-44, 46-53, 55-62, 64-71]
      pattern: incast
      target: node0
      load: 1

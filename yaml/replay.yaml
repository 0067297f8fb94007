# A graph of its own, with messages replayed from a file and the nodes' clocks kept in step.
topology:
  kind: graph
  links:
    - node0-router0
    - node1-router1
    - node2-router2
    - node3-router2
    - router0-router1
    - router1-router2
    - [router2, router0, long]
traffic: {trace: replay.csv}
time_sync: {interval: 2 us, duration: 20 us}

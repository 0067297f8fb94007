# Each group sends to the next, over the one link between them. Minimal routing accepts 1/8 of a
# message a clock from each node; UGAL takes detours. Compare with --set routing=minimal.
topology: {kind: dragonfly, p: 2, a: 4, h: 2}
routing: ugal
link: {data_channels: 1}
traffic: {pattern: next_group, load: 0.4, warmup: 5 us, duration: 20 us}

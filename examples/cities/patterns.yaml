# An old town: short, winding streets, many of them one-way, round a few avenues.
generator: city
roads: patterns
size: 14
block: 62
pattern: 5
remove: 0.2
dead_ends: 0.5
jitter: 0.6
warp: 0.7
avenues: 7
one_way: 0.35
roundabouts: 0.04
signals: 0.1

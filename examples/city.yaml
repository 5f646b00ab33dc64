# A town on a bent grid. Write it as a .glb for a game, an .xodr for a driving simulator, or a .png.
generator: city
roads: patterns
size: [13, 11]      # junctions of the full grid
block: 80           # metres from one to the next
pattern: 4          # junctions along the side of a pattern; each is a district that can be rerolled
remove: 0.25        # share of the streets that is taken out
jitter: 0.3         # junctions stray
warp: 0.4           # streets wind
avenues: 5          # one line in five has two lanes each way
one_way: 0.15
roundabouts: 0.05
signals: 0.25

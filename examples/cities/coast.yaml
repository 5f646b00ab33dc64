# A town between hills and water, with bridges and tunnels. The seed draws the land too.
generator: city
terrain: coast-land.yaml
grade: 12           # percent
block: 85
remove: 0.12
jitter: 0.25
warp: 0.35
avenues: 6
roundabouts: 0.05

# A race track from static straights: "rig" gives each its bones, sockets and dials.
generator: modules
layout: circuit       # one closed track, which may bridge over itself
count: 30
banking: 12           # degrees of lean in the sharpest turns
winding: 0.8
pieces:
  - file: kits/race/gantry.glb
    start: true
    max: 1
    rig: { along: z, turn: 0, slope: 0, stretch: 0 }     # sockets only: the grid stays straight
  - file: kits/race/straight.glb
    rig: &bendy { along: z, turn: 50, slope: 12, stretch: 0.3 }
  - file: kits/race/forest.glb
    rig: *bendy

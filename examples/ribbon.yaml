# A path for a game whose gravity follows the floor.
generator: modules
layout: path          # from start to goal, with no branches
gravity: surface      # let the way roll, climb and hang upside down
count: 26
bounds: { min: [-60, -35, -60], max: [60, 35, 60] }    # a tight box makes it coil
pieces:
  - { file: kits/ribbon/pad.glb, start: true, goal: true }
  - { file: kits/ribbon/ribbon.glb, weight: 3 }
  - { file: kits/ribbon/hoops.glb, weight: 1 }

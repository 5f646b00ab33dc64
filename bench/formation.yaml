# Ten steps, each of which visits every object. There are 10 objects for each metre of the length.
generator: formation
steps:
  - cylinder: { layer_delta: 2, blocks: 20, radius: 12 + 3 * sin(distance) }
  - scale: [1, [1, 2], 1]
  - face_axis: {}
  - { select: { every: 4 }, color: [255, 32, 0] }
  - cyclic_rotate: { frequency: 0.1, low: [-45, 0, 0], high: [45, 0, 0] }
  - jitter: { position: 0.3 }
  - { select: { sector: { from: 0, to: 90 } }, hue: distance }
  - { select: { noise: 20 }, tag: patch }
  - { select: { tag: patch }, swap: octahedron }
  - move: [2 * cos(distance), 0, 0]

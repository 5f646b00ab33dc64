generator: formation
length: 420
groups:
  gate:
    args: { shape: cube, width: 10, tint: red }
    steps:
      - cylinder: { layer_delta: 12, blocks: 16, radius: width, twist: 1, model: shape }
      - { face_axis: {}, rotate: [90, 0, 0], scale: [2, 5, 2], color: tint }
      - { select: { sector: { from: 2 * distance, to: 2 * distance + 70 } }, remove: {} }
sections:
  - { use: gate, with: { shape: cone, tint: "#ff5030" } }
  - { use: gate, with: { shape: prism, width: 16, tint: "#30c0ff" } }
  - { use: gate, with: { shape: octahedron, width: 8, tint: gold } }
steps:
  - { column: { layer_delta: 36, model: hoop }, scale: 40, color: white, glow: 1 }

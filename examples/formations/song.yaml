generator: formation
music: ../music/descent.ogg
speed: 30
clearance: 2
steps:
  - cylinder: { layer_delta: 3, blocks: 12, radius: { from: loudness, range: [15, 7] }, twist: 0.6 }
  - { face_axis: {}, scale: [2 + 2 * bass, 2.2, 0.5], hue: { from: treble, range: [200, 340] } }
  - column: { layers_at: beats, model: hoop }
    scale: 11
    color: gold
    glow: 1

generator: formation
length: 300
steps:
  - helix: { blocks: 5, radius: 9, pitch: 70, layer_delta: 1.2, model: sphere }
  - helix: { blocks: 5, radius: 12, pitch: -70, layer_delta: 1.2, model: octahedron }
  - scale: 1.5 + 0.7 * sin(distance * 8)
  - hue_by_angle: { offset: distance }

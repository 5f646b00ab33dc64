generator: formation
length: 12
dna: { twist: [0, 1] }
steps:
  - cylinder: { layer_delta: 4, blocks: 3, radius: { curve: [9, 6] }, twist: twist }
  - hue: 60 * progress

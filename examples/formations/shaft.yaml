generator: formation
length: 300
clearance: 3
budget: { triangles: 12000, stretch: 50 }
steps:
  - grid: { columns: 13, spacing: 4, layer_delta: 5 }
  - select: { or: [{ noise: { wavelength: 14, above: 0.55 } }, { where: radius < 9 }] }
    remove: {}
  - scale: [[2, 3.8], [2, 5], [2, 3.8]]
  - color: { curve: ["#8090b0", "#503070"] }
  - { select: { chance: 0.06 }, hue: [170, 200], lighten: 2, glow: 1 }

generator: formation
length: 400
clearance: 2
steps:
  - sinusoid:
      amplitude: [9, 0, 7]
      frequency: [0.025, 0, 0.018]
      layer_delta: 3
      blocks: 14
      radius: 8 + 1.5 * sin(distance * 6)
      twist: 4.3
      model: pyramid
  - scale: [3, 4.5, 0.7]
  - color: { curve: ["#0fa870", "#d8e030", "#0a70a0"], over: "noise(x / 7, y / 14, z / 7)" }
  - { select: { every: 17 }, color: gold, glow: 1 }

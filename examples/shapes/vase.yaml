generator: shape
nodes:
  block:  { cylinder: { radius: 0.3, length: 1, segments: 8 } }
  turned: { twist: { of: block, angle: 120 } }
  outer:  { contour: { of: turned, profile: [0.6, 1.2, 0.9, 0.4, 0.75] } }
  inner:  { scale: { of: outer, by: [0.85, 1, 0.85] } }
  hollow: { move: { of: inner, by: [0, 0.02, 0] } }
  pot:    { difference: [outer, hollow] }
  vase:   { color: { of: pot, to: "#2a9d8f", finish: gloss } }

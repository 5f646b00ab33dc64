generator: shape
segments: 24
nodes:
  spike:  { cone: { radius: 0.22, length: 2, at: [0, 1, 0], color: "#f3e3c0" } }
  ribbed: { contour: { of: spike, profile: [1, 0.8, 1.1, 0.8, 1.1, 0.9, 1] } }
  curled: { bend: { of: ribbed, angle: [-140, -90] } }
  horn:   { rotate: { of: curled, by: [0, 0, -95] } }
  pair:   { mirror: horn }
  ball:   { sphere: { radius: 0.55, segments: 48, color: "#8793a6", finish: satin } }
  dented: { noise: { of: ball, amount: 0.008, wavelength: 0.2 } }
  below:  { box: { size: 2, at: [0, -1.25, 0] } }
  dome:   { difference: [dented, below] }
  band:   { torus: { radius: 0.5, tube: 0.06, at: [0, -0.24, 0], color: "#d9a441" } }
  helmet: { union: [dome, band, pair] }

# A chiselled boulder with a cap of moss and smaller stones at its foot. It is sunk a little, to sit well on a slope.
generator: shape
crease: 8
max_parts: 1
values:
  wide: [1.6, 2.3]
  tall: [1.3, 2.1]
nodes:
  # Each tilted block cuts some corners off the others.
  block_a: { box: { size: [1.1, 1, 1.1], turn: [[-14, 14], [0, 90], [-14, 14]] } }
  block_b: { box: { size: [1, 1.15], turn: [[25, 65], [0, 360], [20, 70]] } }
  block_c: { box: { size: [1, 1.2], turn: [[20, 70], [0, 360], [25, 65]] } }
  hewn:    { intersection: [block_a, block_b, block_c] }
  stone:   { simplify: { of: hewn, triangles: 56 } }
  peaked:  { taper: { of: stone, profile: [1.15, [0.65, 0.9]], steps: 1 } }
  boulder: { scale: { of: peaked, by: [wide, tall, wide * 0.85] } }

  # The moss is what a lumpy ball holds of a slightly larger boulder.
  ball:    { sphere: { radius: wide * 0.45, segments: 8, at: [[-0.2, 0.2], tall * 0.5, [-0.2, 0.2]] } }
  lumpy:   { noise: { of: ball, amount: 0.22, wavelength: 0.5, refine: false } }
  swollen: { scale: { of: boulder, by: 1.06 } }
  cap:     { intersection: [swollen, lumpy] }
  moss:    { color: { of: cap, to: ["#587f36", "#688a38", "#4b7640"] } }

  turned:  { rotate: { of: stone, by: [[0, 360], [0, 360], 0] } }
  chip:    { scale: { of: turned, by: [wide * 0.48, tall * 0.45, wide * 0.48] } }
  chips:   { ring: { of: chip, count: [2, 3], radius: wide * 0.48, arc: 330, grow: 0.65, vary: 0.15 } }
  lowered: { move: { of: chips, by: [0, -tall * 0.2, 0] } }
  grey:    { color: { of: [boulder, lowered], to: ["#83858d", "#747884", "#88827c"] } }

  heap:    { move: { of: [grey, moss], by: [0, tall * 0.3, 0] } }
  rock:    { simplify: { of: heap, triangles: 400 } }

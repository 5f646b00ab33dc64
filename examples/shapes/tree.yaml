# A broad-leaved tree: a leaning trunk with roots, and boughs that each carry a clump of leaves.
generator: shape
segments: 7
crease: 0
max_parts: 1
values:
  tall: [3.6, 5]
  lean: [4, 18]
  reach: [1.7, 2.2]
  crown: [1.35, 1.7]
  season: floor(random(5))
  curl: tall / (lean * pi / 180) # the radius of the trunk's arc
nodes:
  pole:    { cylinder: { radius: 0.3, length: tall, at: [0, tall / 2 - 0.2, 0] } }
  flared:  { taper: { of: pole, profile: [1.5, 1, 0.85, 0.7, 0.5], steps: 4 } }
  trunk:   { bend: { of: flared, angle: lean, steps: 4 } }
  root:    { cone: { radius: 0.24, length: 1.5, segments: 5, turn: [0, 0, -22], at: [-0.26, 0.36, 0] } }
  roots:   { ring: { of: root, count: [4, 5], vary: 0.2 } }

  stick:   { cone: { radius: 0.16, top: 0.07, length: reach, segments: 5, at: [0, reach / 2, 0] } }
  arched:  { bend: { of: stick, angle: 40, steps: 2 } }
  limb:    { rotate: { of: arched, by: [0, 0, 68] } }
  wood:    { color: { of: limb, to: "#7a5438" } }
  puff:    { sphere: { radius: crown * 0.62, segments: 8, turn: [[0, 90], [0, 90], 0], at: [-reach * 0.8, reach * 0.85, 0] } }
  rough:   { noise: { of: puff, amount: 0.2, wavelength: 1, refine: false } }
  clump:   { color: { of: rough, to: ["#4f8f3a", "#3f8143", "#5f9a35", "#4f8f3a", "#cf7a2a"], pick: season } }
  boughs:  { ring: { of: [wood, clump], count: [3, 5], rise: tall * 0.14, vary: 0.16 } }
  raised:  { move: { of: boughs, by: [curl * (1 - cos(lean * 0.58)), tall * 0.47, 0] } }

  ball:    { sphere: { radius: crown, segments: 8, turn: [[0, 90], [0, 90], 0] } }
  lumpy:   { noise: { of: ball, amount: 0.28, wavelength: 1.3, refine: false } }
  squat:   { scale: { of: lumpy, by: [1.1, 0.9, 1.1] } }
  top:     { move: { of: squat, by: [curl * (1 - cos(lean)), tall + crown * 0.35, 0] } }
  leaves:  { color: { of: top, to: ["#6fae45", "#58a04e", "#86b843", "#6fae45", "#e8a437"], pick: season } }

  bark:    { color: { of: [trunk, roots], to: "#7a5438" } }
  tree:    { union: [bark, raised, leaves] }

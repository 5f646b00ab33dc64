# A beetle that faces +Z. Each seed gives another: try `mapwright generate creature.yaml --seed 2 -o bug.png --view iso`.
# `mapwright describe shape` lists every kind of node. To look at one node, add `--set output=leg`.
generator: shape
segments: 12 # edges in a circle, unless a node says otherwise
crease: 60   # softer edges than this are shaded smoothly
max_parts: 1 # `mapwright check` fails a variant that falls apart

# [low, high] is drawn from the seed. Any number below may be such a range, or an expression of these names.
values:
  girth: [0.5, 0.66]
  long: [1.1, 1.5]
  skull: [0.33, 0.42]
  stance: [0.7, 0.88]
  eye: [0.13, 0.18]
  pairs: round(random(2.6, 4.2))
  breed: floor(random(5))
  neck: girth * long * 0.9

nodes:
  # The body: a squashed ball, pinched towards the tail, with a ridge of spikes.
  ball:    { sphere: { radius: girth, segments: 20 } }
  egg:     { scale: { of: ball, by: [1, 0.8, long] } }
  pinched: { contour: { of: egg, axis: z, profile: [[0.6, 1], 1.08, 0.95], steps: 1 } }
  back:    { color: { of: pinched, to: ["#d8432f", "#2f8fd8", "#58b13a", "#8a4fd0", "#f0a020"], pick: breed, finish: gloss } }
  belt:    { torus: { radius: girth * 0.98, tube: 0.07, segments: 18, color: "#4a3857" } }
  rim:     { scale: { of: belt, by: [1.03, 1, long] } }
  spike:   { cone: { radius: 0.11, length: [0.3, 0.5], segments: 8, at: [0, girth * 0.9, 0], color: "#fbeccb" } }
  crest:   { array: { of: spike, count: 3, by: [0, 0, -girth * 0.18], turn: [-20, 0, 0], grow: 0.9 } }
  spikes:  { move: { of: crest, by: [0, 0, girth * 0.25] } }

  # One leg is tapered, bent and turned; then it is repeated along one side.
  limb:    { cylinder: { radius: 0.085, length: stance * 1.6, segments: 7, at: [0, stance * 0.8, 0], color: "#4a3857" } }
  jointed: { taper: { of: limb, profile: [1, 0.8, 1.3, 0.85, 0.25], steps: 8 } }
  arched:  { bend: { of: jointed, angle: 115, steps: 8 } }
  leg:     { rotate: { of: arched, by: [0, 0, -62] } }
  front:   { rotate: { of: leg, by: [0, -32, 0] } }
  row:     { array: { of: front, count: pairs, by: [0, 0, -girth * 0.9 / (pairs - 1)], turn: [0, 70 / (pairs - 1), 0] } }
  legs:    { move: { of: row, by: [girth * 0.7, -0.12, girth * 0.45] } }

  # Half of the face.
  white:   { sphere: { radius: eye, at: [skull * 0.45, skull * 0.55, skull * 0.62], color: white, finish: gloss } }
  pupil:   { sphere: { radius: eye * 0.55, color: "#16121c", finish: gloss,
                       at: [skull * 0.45 + eye * 0.1, skull * 0.55 + eye * 0.15, skull * 0.62 + eye * 0.58] } }
  tooth:   { cone: { radius: 0.08, length: [0.35, 0.55], segments: 7, color: "#fbeccb" } }
  hooked:  { bend: { of: tooth, angle: -80, steps: 4 } }
  tusk:    { rotate: { of: hooked, by: [90, 35, 0] } }
  jaw:     { move: { of: tusk, by: [skull * 0.62, -skull * 0.35, skull * 0.9] } }
  wire:    { cylinder: { radius: 0.022, length: 0.5, segments: 5, at: [0, 0.25, 0], color: "#4a3857" } }
  bobble:  { sphere: { radius: 0.065, segments: 8, at: [0, 0.5, 0], color: "#ffd84a" } }
  stalk:   { bend: { of: [wire, bobble], angle: [20, 60], steps: 4 } }
  feeler:  { move: { of: stalk, by: [skull * 0.3, skull * 0.75, 0] } }
  face:    { move: { of: [white, pupil, jaw, feeler], by: [0, 0.05, neck + skull * 0.4] } }
  head:    { sphere: { radius: skull, segments: 16, at: [0, 0.05, neck + skull * 0.4], color: "#5d4872", finish: satin } }

  sides:   { mirror: [legs, face] }
  beetle:  { move: { of: [back, rim, spikes, head, sides], by: [0, stance * 0.66 + 0.12, 0] } } # feet at y = 0

# These go into the glTF node's extras.
stats:
  health: round(100 * back.volume)
  speed: round(10 * stance * pairs / girth) / 10

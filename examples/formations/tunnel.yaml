# A tunnel to fall through. Each step makes objects, or changes those that are there.
generator: formation
length: 600                 # metres down -Y; with `music: song.ogg` the song sets it
speed: 30                   # metres a second
clearance: 2                # a way of this radius always stays open, and is exported as waypoints

dna:                        # what a player may tweak: --set dna.twist=2. The seed draws the rest
  twist: [0.3, 1.5]
  tint: [160, 260]

steps:
  # A number may be a constant, a [low, high] range, a curve or an expression.
  - cylinder: { layer_delta: 4, blocks: 12, radius: { curve: [14, 8, 12, 7], smooth: true }, twist: twist }
  - scale: [3.6, 3.4, 0.6]
  - face_axis: {}
  - cyclic_rotate: { wavelength: 90, low: [-35, 0, 0], high: [35, 0, 0] }
  - hue: tint + 60 * progress
  # `select` chooses the objects for its own step.
  - select: { every: { nth: 6, of: layers } }
    color: [255, 120, 20]
    glow: 0.8
  # A mutator beside a sequencer changes only what that one makes.
  - scatter: { count: 60, radius: 6, model: octahedron }
    scale: [1, 2]
    jitter: { rotation: 180 }
    color: white
    tag: obstacle

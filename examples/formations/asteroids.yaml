generator: formation
length: 300
clearance: 3
no_intersections: true
steps:
  - scatter: { count: 900, radius: 28, model: ../shapes/rock.yaml }
    scale: 0.6 + 4 * random() ^ 5
    jitter: { rotation: 180 }
  - sphere: { at: 70, radius: 16, blocks: 300, model: octahedron }
    hue: 20 + index / 8
    glow: 1

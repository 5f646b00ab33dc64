# Those that would intersect are removed, so the score is for the closest packing.
generator: formation
length: 120
no_intersections: true
steps:
  - scatter: { count: 150, radius: 8 }
    scale: [2, 5]
    jitter: { rotation: 180 }
score: objects

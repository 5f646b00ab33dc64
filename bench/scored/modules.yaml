generator: modules
count: 20
pieces:
  - { file: ../../examples/kits/mine/cavern.glb, start: true }
  - { file: ../../examples/kits/mine/track.glb, weight: 7 }
  - { file: ../../examples/kits/mine/tunnel.glb, weight: 5 }
  - { file: ../../examples/kits/mine/junction.glb, weight: 2 }
  - { file: ../../examples/kits/mine/cap.glb, cap: true }
score: height_range

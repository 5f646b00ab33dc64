generator: modules
count: 5
pieces:
  - { file: kits/mine/cap.glb, cap: true }
  - { file: kits/mine/tunnel.glb, start: true }

# A mine. Each piece is a rigged model that is posed afresh wherever it is placed.
# "mapwright describe modules" lists every option.
generator: modules
count: 40             # exactly this many pieces, caps included
pieces:
  - { file: kits/mine/cavern.glb, weight: 1, start: true }
  - { file: kits/mine/track.glb, weight: 7 }      # weight: how often it is drawn
  - { file: kits/mine/tunnel.glb, weight: 5 }
  - { file: kits/mine/junction.glb, weight: 2 }
  - { file: kits/mine/grotto.glb, weight: 1, min: 2 }
  - { file: kits/mine/furnace.glb, weight: 1, min: 1, max: 3 }
  - { file: kits/mine/cap.glb, cap: true }        # closes the sockets that are left open

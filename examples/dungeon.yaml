# The mine's kit as a dungeon: a way to a goal, with detours, locked gates, treasure and enemies.
generator: modules
count: 52
main_path: 12         # pieces on the shortest way from start to goal
loops: 2
locks: 2              # each key is found before its gate, and no loop goes round one
navmesh: { radius: 0.4, height: 1.8 }    # "check" proves on it that keys, goal and enemies can be reached
pieces:
  - { file: kits/mine/cavern.glb, start: true, min: 2, max: 3 }
  - { file: kits/mine/furnace.glb, goal: true }
  - { file: kits/mine/track.glb, weight: 6 }
  - { file: kits/mine/tunnel.glb, weight: 5 }
  - { file: kits/mine/junction.glb, weight: 2 }
  - { file: kits/mine/grotto.glb, min: 2, max: 3 }
  - { file: kits/mine/cap.glb, cap: true }
props:                # they overlap nothing and never block the way
  - { file: kits/props/chest.glb, count: 4, in: [cavern, grotto] }
  - { file: kits/props/cart.glb, count: 1, in: cavern }
  - { file: kits/props/barrel.glb, count: 20, place: edge }
  - { file: kits/props/torch.glb, count: 30, place: wall }
markers:
  - { type: enemy, count: 8, min_distance: 25, spacing: 10 }

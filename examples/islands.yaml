# Floating islands for a jumping game.
generator: modules
gap: 0.8              # metres of air between joined sockets
count: 38
main_path: 9          # pieces from the village to the castle
joins:                # an island's sockets are named socket_shore, so stones always lie between two islands
  - [shore, default]
  - [default, default]
pieces:
  - { file: kits/islands/village.glb, start: true, max: 2 }
  - { file: kits/islands/castle.glb, goal: true }
  - { file: kits/islands/stones.glb, weight: 1 }      # these bend, rise and fall
  - { file: kits/islands/orchard.glb, weight: 2 }
  - { file: kits/islands/windmill.glb, min: 1, max: 3 }
  - { file: kits/islands/spring.glb, weight: 2, min: 2 }
  - { file: kits/islands/islet.glb, cap: true }

# A platformer map for a player who jumps, and cannot get stuck.
generator: cavern
movement: jump
jump_height: 3
jump_distance: 5
rooms: [4, 3]
room_size: [18, 14]
start: [0, 0]
goal: [3, 2]
keys: 1
drops: 2
templates:
  - count: 2            # a shrine, somewhere in two of the rooms
    rows: |
      ??......??
      ?........?
      ...####...
      ....##....
      ..........
      ###~~~~###

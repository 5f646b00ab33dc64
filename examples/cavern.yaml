# A platformer map in which the player flips gravity, and cannot get stuck.
generator: cavern
movement: flip          # or jump
rooms: [5, 3]
room_size: [16, 14]     # tiles, from 8 to 32
hazards: [lava, spikes]
keys: 2                 # each opens a gate on the way to the goal
collectibles: 6
loops: 2                # extra doors

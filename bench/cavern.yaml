# The recipe that the cavern's speed targets are for.
generator: cavern
movement: flip
rooms: [4, 4]
room_size: [8, 8]
hazards: [lava, spikes]
keys: 1

generator: cavern
rooms: [4, 4]
room_size: 8
hazards: [lava, spikes]
keys: 1
score: solution_length

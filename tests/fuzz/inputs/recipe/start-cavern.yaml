generator: cavern
rooms: [2, 2]
room_size: 8
keys: 1
movement: jump
require: solution_length > 2
score: open_share * 2

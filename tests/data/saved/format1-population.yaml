generator: cavern
rooms: [3, 3]
room_size: 8
keys: 1
vary:
  keys: [0, 2]
  hazards: [[lava], [lava, spikes]]

# The recipe of docs/example-report.html, which asks whether lava makes a cavern slower to solve.
generator: cavern
rooms: [4, 4]
room_size: [12, 10]
hazards: [lava]
keys: 1

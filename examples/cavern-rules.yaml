# A cavern that keeps to rules of your own. It needs the clingo program (Debian and Ubuntu: the package gringo).
generator: cavern
solver: clingo
rules: cavern-rules.lp
rooms: [4, 3]
room_size: [12, 10]
keys: 1

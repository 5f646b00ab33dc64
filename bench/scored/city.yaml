generator: city
roads: patterns
size: [7, 7]
pattern: 3
remove: 0.3
score: circuity

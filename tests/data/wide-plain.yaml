# Land for a town that is past the limits.
generator: terrain
size: [40000, 60, 40000]
step: [1000, 10, 1000]
resolution: 257
sea_level: 10

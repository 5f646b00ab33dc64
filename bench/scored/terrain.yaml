generator: terrain
type: island
size: [512, 120, 512]
step: [64, 10, 64]
resolution: 65
score: mean_slope

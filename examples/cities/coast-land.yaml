# The land of coast.yaml.
generator: terrain
type: noise
size: [1200, 70, 1000]
heights: [0, 70]
wavelength: 420
resolution: [301, 251]
sea_level: 24

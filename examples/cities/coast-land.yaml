# The land of coast.yaml: low hills by the sea, and a ridge that runs into the town.
generator: terrain
type: noise
size: [1200, 100, 1000]
heights: [0, 66]
wavelength: 420
resolution: [301, 251]
sea_level: 27
regions:
  - { type: mountains, area: [720, 0, 880, 560], heights: [60, 100], blend: 70 }

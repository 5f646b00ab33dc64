generator: terrain
type: noise
size: [460, 60, 460]
heights: [0, 60]
wavelength: 190
resolution: 116
sea_level: 21
scatter: [{ file: format1-town-stone.yaml, spacing: 25, variants: 2 }]

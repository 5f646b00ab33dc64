# A 17 x 17 lattice, subdivided, smoothed and displaced by six octaves.
generator: terrain
type: island
size: [1024, 160, 1024]
step: [64, 10, 64]
resolution: 1025
displace: { amplitude: 8, wavelength: 128, octaves: 6 }

generator: terrain
size: [64, 40, 64]
step: [16, 5, 16]
resolution: 17
erosion: true
displace: [{ type: ridged, amplitude: 2, wavelength: 20 }]
scatter: [{ file: kits/nature/rock.glb, spacing: 20 }]

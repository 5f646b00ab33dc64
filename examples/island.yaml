# A wooded island.
# Try: mapwright generate island.yaml --seed 2 -o island.png -o island.glb
generator: terrain
type: island
size: [1024, 160, 1024]   # width, height and length, in metres
step: [64, 10, 64]        # one cuboid of the lattice, whose points you can move
resolution: 513           # samples along each side
displace: { amplitude: 8, wavelength: 128, octaves: 6 }
erosion: true             # gullies and scree
scatter:                  # later entries make way for earlier ones
  - file: kits/nature/pine.glb
    scale: [2.2, 3.4]
    spacing: 8            # no two are nearer than this
    height: [50, 115]
    slope: [0, 32]
    clumps: { wavelength: 160, cover: 0.6 }   # woods and clearings
  - { file: kits/nature/broadleaf.glb, scale: [2.2, 3.4], spacing: 10, height: [24, 60], slope: [0, 25], clumps: 120 }
  - { file: kits/nature/rock.glb, scale: [1.5, 5], spacing: 30, density: 0.6, tilt: 1 }
  - { file: kits/nature/bush.glb, scale: [1.5, 2.5], spacing: 12, height: [22, 90], density: 0.4, tilt: 0.5 }

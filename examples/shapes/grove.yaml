# Shapes in place of models: each entry is scattered in several variants.
generator: terrain
size: [56, 8, 56]
step: [18, 1, 18]
resolution: 129
layers: [grass]
scatter:
  - { file: tree.yaml, variants: 8, spacing: 7, scale: [0.9, 1.3], sink: 0.1, density: 0.7 }
  - { file: rock.yaml, variants: 6, spacing: 8, scale: [0.6, 1.5], tilt: 1 }
  - { file: creature.yaml, variants: 6, spacing: 8, scale: 1.3, tilt: 1 }

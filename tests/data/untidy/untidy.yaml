generator: modules
count: 80
pieces:
  - { file: hall.glb, weight: 1, start: true }
  - { file: corridor.glb, weight: 4 }
  - { file: hairpin.glb, weight: 2 }
  - { file: bent pipe.gltf, weight: 3 }
  - { file: Gabelung-分岐.glb, weight: 2 }
  - { file: plug.gltf, cap: true }

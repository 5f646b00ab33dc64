# A town from drawn patterns: + is a junction and o a roundabout; = H are avenues; < > ^ v are one-way.
generator: city
roads: tiles
size: 12
block: 75
remove: 0.3         # of the streets that join one tile to the next
jitter: 0.1
warp: 0.15
tiles:
  - weight: 2       # a circus
    drawing: |
      +-+-+
      |\H |
      +=o=+
      | H\|
      +-+-+
  - weight: 2       # a crossing of avenues, with a one-way block
    drawing: |
      +>+-+
      ^ H |
      +=+=+
      | H
      +-+-+
  - |               # closes off a through road
    +-+ +
    |   |
    +=+=+
    | | |
    + +-+

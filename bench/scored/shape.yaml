# The score is for the most compact heap of blocks.
generator: shape
nodes:
  a: { box: { size: [[0.5, 2], [0.5, 2], [0.5, 2]], turn: [0, [0, 90], 0] } }
  b: { box: { size: [[0.5, 2], [0.5, 2], [0.5, 2]], at: [[-1, 1], 0.3, 0] } }
  c: { box: { size: [[0.5, 2], [0.5, 2], [0.5, 2]], at: [0, [-1, 1], 0.3] } }
  d: { box: { size: [[0.5, 2], [0.5, 2], [0.5, 2]], at: [0.3, 0, [-1, 1]] } }
  heap: { union: [a, b, c, d] }
score: volume / area

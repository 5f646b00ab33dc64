generator: shape
values: { wide: [1, 2] }
nodes:
  a: &box { box: { size: [wide, 1, 1] } }
  b: { move: { of: a, by: [0.3, 0.4, 0.2] } }
  c: { union: [a, b] }

generator: shape
nodes: { stone: { box: [1, 2] } }
stats: { mass: 2500 * volume }

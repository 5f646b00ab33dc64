generator: shape
values: { teeth: [12, 16] }
nodes:
  disc:  { cylinder: { radius: 1, length: 0.3, round: 0.04 } }
  block: { box: { size: [0.4, 0.2, 3.6 / teeth] } }
  tooth: { taper: { of: block, axis: x, across: z, profile: [0.5, 1.2] } }
  rim:   { ring: { of: tooth, count: teeth, radius: 1.05 } }
  drill: { cylinder: { radius: 0.2, length: 1 } }
  holes: { ring: { of: drill, count: 5, radius: 0.6 } }
  wheel: { union: [disc, rim] }
  cut:   { difference: [wheel, holes, drill] }
  gear:  { color: { of: cut, to: "#e0a63c", finish: satin } }

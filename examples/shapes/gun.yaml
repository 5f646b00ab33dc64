# A family of cartoon guns that point along +Z. What a gun does follows from how it looks: see `stats`.
generator: shape
segments: 16
crease: 50
max_parts: 1
values:
  barrels: if(random() < 0.55, 1, round(random(1.6, 4.4)))
  bore: random(0.032, 0.06) / sqrt(barrels) + 0.006
  reach: [0.16, 0.46]
  flare: if(barrels == 1, random(1, 1.9), 1.15)
  bulk: [0.08, 0.11]
  body: [0.26, 0.36]
  tank: [0.045, 0.075]
  sight: floor(random(3))
  team: floor(random(5))
  spread: if(barrels > 1, bore * 1.12 / sin(180 / barrels), 0)
  muzzle: body / 2 + reach - 0.02
nodes:
  # The body and the barrels are made along Y, and laid down together.
  capsule: { cylinder: { radius: bulk, length: body, round: bulk * 0.7, segments: 16 } }
  bulged:  { contour: { of: capsule, profile: [[0.7, 1], [1.1, 1.3], [0.85, 1]], steps: 6 } }
  shell:   { color: { of: bulged, to: ["#e8452f", "#2f9be0", "#f5b324", "#62bd45", "#9a5ce0"], pick: team, finish: gloss } }
  band:    { torus: { radius: bulk * 1.1, tube: 0.017, segments: 16, at: [0, body * 0.16, 0], color: "#fff3d9", finish: satin } }
  knob:    { sphere: { radius: bulk * 0.42, segments: 8, at: [0, -body / 2, 0], color: "#fff3d9", finish: satin } }

  pipe:    { cylinder: { radius: bore, length: reach + 0.06, at: [0, muzzle - reach / 2 - 0.03, 0], color: "#aab4c4", finish: satin } }
  bell:    { cone: { radius: bore * 1.15, top: bore * 1.15 * flare, length: 0.07, at: [0, muzzle - 0.02, 0], color: "#4d5573" } }
  hole:    { cone: { radius: bore * 0.5, top: bore * 0.85 * flare, length: 0.06, at: [0, muzzle - 0.005, 0], finish: glow,
                     color: ["#ffd23f", "#7df9ff", "#ff7a3d", "#d6ff5c", "#ff7ae0"], pick: team } }
  joined:  { union: [pipe, bell] }
  barrel:  { difference: [joined, hole] }
  cluster: { ring: { of: barrel, count: barrels, radius: spread } }
  disc:    { cylinder: { radius: spread + bore + 0.022, length: 0.022, at: [0, body / 2 + 0.005, 0], finish: gloss,
                         color: ["#e8452f", "#2f9be0", "#f5b324", "#62bd45", "#9a5ce0"], pick: team } }
  coils:   { array: { of: disc, count: round(reach * 9), by: [0, 0.046, 0] } }
  upper:   { rotate: { of: [shell, band, knob, cluster, coils], by: [90, 0, 0] } }

  grip:    { box: { size: [0.062, 0.22, 0.085], round: 0.024, segments: 8, turn: [18, 0, 0],
                    at: [0, -bulk - 0.06, -body * 0.3], color: "#b5703c", finish: satin } }
  guard:   { torus: { radius: 0.052, tube: 0.009, segments: 12, turn: [0, 0, 90], at: [0, -bulk - 0.025, -body * 0.3 + 0.075], color: "#aab4c4" } }
  trigger: { cone: { radius: 0.016, length: 0.08, segments: 6, turn: [165, 0, 0], at: [0, -bulk - 0.01, -body * 0.3 + 0.075], color: "#fff3d9" } }

  flask:   { cylinder: { radius: tank * 0.62, length: tank * 2.4, round: tank * 0.5, segments: 10, turn: [90, 0, 0], finish: glow,
                         at: [bulk * 1.02, 0, -body * 0.12], color: ["#ffd23f", "#7df9ff", "#ff7a3d", "#d6ff5c", "#ff7ae0"], pick: team } }
  flasks:  { mirror: flask }

  blade:   { box: { size: [0.018, 0.12, body * 0.5], turn: [-20, 0, 0], at: [0, bulk * 0.9, -body * 0.1], color: "#fff3d9" } }
  fin:     { taper: { of: blade, profile: [1.2, 0.6], steps: 1 } }
  tube:    { cone: { radius: 0.024, top: 0.036, length: 0.2, segments: 10, turn: [90, 0, 0], at: [0, bulk * 1.3 + 0.04, 0], color: "#4d5573" } }
  lens:    { sphere: { radius: 0.031, segments: 8, at: [0, bulk * 1.3 + 0.04, 0.092], color: "#7df9ff", finish: glow } }
  post:    { box: { size: [0.02, 0.1, 0.06], at: [0, bulk * 1.1, -0.02], color: "#aab4c4" } }
  scope:   { union: [tube, lens, post] }
  hoop:    { torus: { radius: 0.036, tube: 0.008, segments: 12, turn: [90, 0, 0], at: [0, bulk * 1.1 + 0.082, -0.02], color: "#fff3d9" } }
  peg:     { cone: { radius: 0.028, top: 0.006, length: 0.1, segments: 8, at: [0, bulk * 1.1, -0.02], color: "#aab4c4" } }
  bead:    { union: [hoop, peg] }
  top:     { choose: { of: [fin, bead, scope], pick: sight } }

  gun:     { union: [upper, grip, guard, trigger, flasks, top] }
stats:
  damage: round(12000 * bore * bore)              # a wide bore hits hard
  fire_rate: round(10 * barrels * 0.09 / bore) / 10 # shots a second
  range: round(120 * reach / flare + 15 * sight)  # metres; a long barrel and a scope reach further
  scatter: round(14 * (flare - 1) + barrels)      # degrees; a bell sprays
  ammo: round(25000 * flasks.volume)
  weight: round(2500 * volume) / 10               # kilograms

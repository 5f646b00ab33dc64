# Avenues that run out from a roundabout, and streets that branch off them until they meet.
generator: city
roads: lsystem
block: 75
warp: 0.2
one_way: 0.08
lsystem:
  axiom: "f=@[A][+A][-A][|A]"
  iterations: 7
  angle: [84, 96]
  rules:
    A: "=[+S][-S]A"            # an avenue grows, with a street to each side
    S:                         # a street does one of these
      - { to: "FS", weight: 3 }
      - { to: "F[+F]S", weight: 3 }
      - { to: "F[-S]S", weight: 1 }
      - { to: "F", weight: 1 }

"""What stands in the mine. Each prop is built on the floor at its anchor."""

from collections.abc import Sequence
from random import Random

from kitbash.mesh import Anchor, Mesh, Paint
from kitbash.rig import Chain
from kitbash.solids import beam, box, lathe, loft

from . import palette

HALF_GAUGE = 0.55
RAIL_TOP = 0.2
SUNK = -0.05  # Props reach a little into the floor, so that none hovers where it bends.


def railway(mesh: Mesh, chain: Chain, start: float = 0, end: float | None = None) -> None:
    """Lay rails and sleepers along a chain; a negative `start` runs on into the room behind it."""
    end = chain.length if end is None else end
    distances = [start, *(d for d in chain.stations()[1:-1] if start < d < end), end]
    # The ends are undercut: rails of two pieces meet along their top edge, never face upon face.
    undercuts = [0.02, *[0.0] * (len(distances) - 2), -0.02]
    for x in (-HALF_GAUGE, HALF_GAUGE):
        loops = []
        for distance, y in zip(distances, undercuts, strict=True):
            section = [(-0.07, y, 0.06), (-0.08, 0, RAIL_TOP), (0.08, 0, RAIL_TOP), (0.07, y, 0.06)]
            loops.append(mesh.add(chain.at(distance).moved(x), section))
        loft(mesh, loops, [palette.RAIL])
    random = Random(chain.name)
    count = round((end - start) / 0.85)
    for index in range(count):
        at = chain.at(start + (index + 0.5) * (end - start) / count)
        at = at.moved(random.uniform(-0.07, 0.07), 0, SUNK)
        box(mesh, at.turned(random.uniform(-4, 4)), (1.8, 0.36, 0.14), palette.SLEEPER)


def lantern(mesh: Mesh, at: Anchor) -> None:
    """A lantern that hangs below the anchor."""
    outline = [(0.15, -0.62), (0.25, -0.2), (0.29, -0.2), (0, 0.04)]
    lathe(mesh, at, outline, [palette.FLAME, palette.IRON], sides=4)


def lamp_post(mesh: Mesh, at: Anchor) -> None:
    box(mesh, at.moved(z=SUNK), (0.22, 0.22, 2.9), palette.POST)
    beam(mesh, at, ((0, 0.25, 2.7), (0, -0.8, 2.7)), 0.16, palette.LINTEL)
    lantern(mesh, at.moved(0, -0.6, 2.62).scaled(1.2))


def timber_frame(mesh: Mesh, at: Anchor, lantern_side: int = 0) -> None:
    """Two posts and a lintel, with a lantern on the left (-1), on the right (1) or none."""
    for side in (-1, 1):
        beam(mesh, at, ((side * 1.8, 0, SUNK), (side * 1.62, 0, 2.6)), 0.34, palette.POST)
        beam(mesh, at, ((side * 1.66, 0, 1.95), (side * 1.05, 0, 2.62)), 0.18, palette.POST)
    box(mesh, at.moved(z=2.55), (3.9, 0.42, 0.34), palette.LINTEL)
    if lantern_side:
        beam(mesh, at.moved(lantern_side * 1.45), ((0, 0, 2.62), (0, -0.75, 2.62)), 0.1, palette.IRON)
        lantern(mesh, at.moved(lantern_side * 1.45, -0.62, 2.58))


def boulder(mesh: Mesh, at: Anchor, paints: Sequence[Paint], seed: int) -> None:
    """A rock about 1 m across."""
    outline = [(0.5, -0.12), (0.5, 0.3), (0.24, 0.58)]
    at = at.turned(seed * 47).turned(7, "X")
    lathe(mesh, at, outline, paints, sides=5, roughness=0.25, seed=seed)


def crystals(mesh: Mesh, at: Anchor, paints: Sequence[Paint], count: int = 4) -> None:
    """A cluster about 1 m high: one upright crystal, and smaller ones that lean away from it."""
    random = Random(count)
    outline = [(0.1, -0.1), (0.17, 0.7), (0, 1)]
    lathe(mesh, at.turned(6, "X"), outline, paints, sides=5)
    for index in range(1, count):
        shoot = at.turned(360 * index / (count - 1)).moved(y=0.14)
        shoot = shoot.turned(-random.uniform(22, 42), "X")
        lathe(mesh, shoot.scaled(random.uniform(0.5, 0.8)), outline, paints, sides=4)


def mushroom(mesh: Mesh, at: Anchor) -> None:
    outline = [(0.13, SUNK), (0.09, 0.55), (0.48, 0.5), (0.32, 0.76), (0, 0.86)]
    lathe(mesh, at, outline, [palette.WHITE, palette.WHITE, palette.RED], sides=6)


def barrel(mesh: Mesh, at: Anchor, paint: Paint = palette.POST) -> None:
    outline = [(0.34, SUNK), (0.43, 0.38), (0.43, 0.58), (0.34, 1)]
    lathe(mesh, at, outline, [paint, palette.IRON, paint, palette.PLANK], sides=6)


def crate(mesh: Mesh, at: Anchor) -> None:
    box(mesh, at.moved(z=SUNK), (0.9, 0.9, 0.9), palette.LINTEL, palette.PLANK)
    box(mesh, at.moved(z=SUNK * 2), (0.2, 0.96, 0.98), palette.SLEEPER)


def ore_heap(mesh: Mesh, at: Anchor, nuggets: int) -> None:
    """A heap of gold, 2 m across and 0.7 m high."""
    outline = [(1, SUNK), (0.55, 0.38), (0, 0.7)]
    lathe(mesh, at, outline, palette.GOLD, sides=8, roughness=0.15)
    for index in range(nuggets):
        radius = 0.3 + 0.85 * index / nuggets
        spot = at.turned(index * 137.5).moved(0, radius, max(0.72 * (1 - radius), 0) + 0.03)
        nugget = [(0, -0.16), (0.17, 0), (0, 0.16)]
        lathe(mesh, spot.turned(index * 50, "X"), nugget, palette.GOLD[::-1], sides=4)


def cart(mesh: Mesh, at: Anchor) -> None:
    """A loaded ore cart, on rails that run along the anchor's Y."""
    box(mesh, at.moved(z=0.52), (1.05, 1.6, 0.75), palette.CART, flare=1.3)
    box(mesh, at.moved(z=1.22), (1.5, 2.2, 0.15), palette.CART_RIM, palette.IRON)
    ore_heap(mesh, at.moved(z=1.39).stretched(0.62, 0.92, 0.8), 0)
    for x in (-HALF_GAUGE, HALF_GAUGE):
        for y in (-0.5, 0.5):
            wheel = at.moved(x, y, RAIL_TOP + 0.26).turned(90, "Y")
            lathe(mesh, wheel, [(0.29, -0.09), (0.29, 0.09)], [palette.IRON], sides=6)


def turntable(mesh: Mesh, at: Anchor, radius: float) -> None:
    outline = [(radius + 0.1, SUNK), (radius, 0.1), (radius - 0.25, 0.1)]
    lathe(mesh, at, outline, [palette.IRON, palette.CART, palette.LINTEL], sides=12)
    for x in (-HALF_GAUGE, HALF_GAUGE):
        box(mesh, at.moved(x, 0, 0.06), (0.16, radius * 1.6, RAIL_TOP - 0.06), palette.RAIL)


def buffer_stop(mesh: Mesh, at: Anchor) -> None:
    """A striped bar across the rails, for carts that come from the anchor's -Y."""
    for x in (-HALF_GAUGE, HALF_GAUGE):
        box(mesh, at.moved(x, 0.1, SUNK), (0.26, 0.26, 1.1), palette.POST)
    bar = at.moved(0, -0.1, 0.8).turned(90, "Y")
    stripes = [(0.24, -1 + 0.4 * index) for index in range(6)]
    lathe(mesh, bar, stripes, [palette.RED, palette.WHITE] * 2 + [palette.RED], sides=4)


def obstacle(collider: Mesh, at: Anchor, radius: float, height: float) -> None:
    """The collider's stand-in for a big prop."""
    lathe(collider, at, [(radius, SUNK), (radius, height)], [palette.UNSEEN], sides=6)

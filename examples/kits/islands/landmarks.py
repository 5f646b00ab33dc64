"""What stands on the islands. Each is built on the ground at its anchor."""

from kitbash.mesh import Anchor, Mesh, Paint
from kitbash.solids import box, lathe, loft

from . import palette

SUNK = -0.05


def cottage(mesh: Mesh, at: Anchor, roof: Paint) -> None:
    """Its door faces -Y."""
    box(mesh, at.moved(z=SUNK), (3.6, 2.8, 2.3), palette.WALL)
    gables = [mesh.add(at.moved(x), [(0, -1.8, 2.1), (0, 1.8, 2.1), (0, 0, 3.9)]) for x in (-2.1, 2.1)]
    loft(mesh, gables, [roof])
    box(mesh, at.moved(1, 0.6, 2.5), (0.55, 0.55, 1.8), palette.WALL, palette.TIMBER)
    box(mesh, at.moved(0, -1.4, 2 * SUNK), (0.8, 0.2, 1.7), palette.TIMBER)
    for x in (-1.1, 1.1):
        box(mesh, at.moved(x, 0, 0.9), (0.6, 2.9, 0.7), palette.WINDOW)
    box(mesh, at.moved(z=0.9), (3.7, 0.7, 0.7), palette.WINDOW)


def tower(mesh: Mesh, at: Anchor, radius: float, height: float, roof: Paint) -> None:
    outline = [(1.15 * radius, SUNK), (radius, height), (1.35 * radius, height), (0, height + 2.3 * radius)]
    lathe(mesh, at, outline, [palette.WALL, roof], sides=8)
    for angle in (0, 90):
        box(mesh, at.turned(angle).moved(z=0.7 * height), (0.5, 2.02 * radius, 0.9), palette.WINDOW)


def windmill(mesh: Mesh, at: Anchor) -> None:
    tower(mesh, at, 1.6, 6, palette.RED)
    hub = at.moved(0, 2.5, 6.2)
    box(mesh, hub.moved(0, -0.6, -0.25), (0.5, 1.8, 0.5), palette.TIMBER)
    for blade in range(4):
        arm = hub.turned(35 + 90 * blade, "Y")
        box(mesh, arm, (0.2, 0.2, 4.4), palette.TIMBER)
        box(mesh, arm.moved(0.65, 0, 1), (1.2, 0.08, 3.3), palette.WALL)


def castle(mesh: Mesh, at: Anchor) -> None:
    """Its gate faces +Y, and leads into a yard about the anchor."""
    for x in (-2.5, 2.5):
        box(mesh, at.moved(x, 4, SUNK), (2.6, 0.8, 2.9), palette.WALL)
    for side in range(4):
        wall = at.turned(90 * side)
        tower(mesh, wall.moved(4, 4), 1.3, 6 + side % 2, palette.BLUE)
        foot = 2.8 if side == 0 else SUNK
        box(mesh, wall.moved(0, 4, foot), (8, 1, 4 - foot), palette.WALL)
        for x in (-1.6, 0, 1.6):
            box(mesh, wall.moved(x, 4.2, 3.9), (0.9, 0.5, 0.7), palette.WALL)
    keep = at.moved(y=-4.2)
    tower(mesh, keep, 2.1, 10, palette.RED)
    box(mesh, keep.moved(z=14.5), (0.14, 0.14, 2.4), palette.TIMBER)
    box(mesh, keep.moved(0.9, 0, 15.8), (1.8, 0.08, 1), palette.GOLD)


def waterfall(mesh: Mesh, at: Anchor, radius: float, drop: float) -> None:
    """A pond, and a stream along +Y that falls from the edge of an island of that radius."""
    outline = [(2.7, SUNK), (2.6, 0.1), (2.3, 0.1), (1.7, 0.1)]
    paints = [palette.PAVING, palette.PAVING, palette.SHALLOWS, palette.WATER]
    lathe(mesh, at.moved(y=1.6), outline, paints, sides=10, roughness=0.1)
    # Forward, height, tilt and half the width of each cross-section.
    course = (
        (3.2, 0, 0, 0.8),
        (radius + 0.2, 0, -20, 1),
        (radius + 1, -1, -75, 1.1),
        (radius + 1.3, -0.45 * drop, -90, 1),
        (radius + 1.4, -0.8 * drop, -90, 0.8),
        (radius + 1.4, -drop, -90, 0.2),
    )
    loops = [
        mesh.add(at.moved(0, y, z).turned(tilt, "X"), [(-x, 0, -0.2), (-x, 0, 0.13), (x, 0, 0.13), (x, 0, -0.2)])
        for y, z, tilt, x in course
    ]
    loft(mesh, loops, [palette.WATER, palette.FOAM, palette.WATER, palette.SHALLOWS, palette.FOAM])


def crystal(mesh: Mesh, at: Anchor) -> None:
    outline = [(0.35, -0.2), (0.55, 2), (0, 2.9)]
    lathe(mesh, at, outline, palette.CRYSTAL, sides=5)
    for index in range(3):
        shoot = at.turned(120 * index).moved(y=0.4).turned(-30, "X").scaled(0.45 + 0.1 * index)
        lathe(mesh, shoot, outline, palette.CRYSTAL, sides=4)


def coin(mesh: Mesh, at: Anchor) -> None:
    lathe(mesh, at.turned(90, "X"), [(0, -0.2), (0.6, -0.08), (0.6, 0.08), (0, 0.2)], [palette.GOLD], sides=8)

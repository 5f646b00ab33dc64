"""Closed shapes for decoration. They face outward and add no open edge to a piece."""

from collections.abc import Callable, Sequence
from math import cos, sin, tau
from random import Random

from mathutils import Vector

from .mesh import Anchor, Mesh, Paint, Point


def _plain(paint: Paint) -> Callable[[int], Paint]:
    return lambda _: paint


def loft(mesh: Mesh, loops: Sequence[Sequence[int]], paints: Sequence[Paint]) -> None:
    """Skin loops that run anticlockwise, seen from beyond the last one, and close both ends.

    `paints` go to the bands in order and then to the last end; the final one repeats.
    """

    def paint(band: int) -> Paint:
        return paints[min(band, len(paints) - 1)]

    mesh.face(loops[0][::-1], paint(0))
    for band in range(len(loops) - 1):
        mesh.bridge(loops[band], loops[band + 1], _plain(paint(band)))
    mesh.face(loops[-1], paint(len(loops) - 1))


def lathe(
    mesh: Mesh,
    at: Anchor,
    outline: Sequence[tuple[float, float]],
    paints: Sequence[Paint],
    *,
    sides: int = 6,
    roughness: float = 0,
    seed: int = 0,
) -> None:
    """Spin (radius, height) pairs, bottom first, about Z. A radius of 0 is a tip.

    `roughness` is the share by which the radius of each side strays.
    """
    random = Random(seed)
    reaches = [1 + random.uniform(-roughness, roughness) for _ in range(sides)]
    angles = [tau * (side + 0.5) / sides for side in range(sides)]
    spokes = [(r * cos(a), r * sin(a)) for r, a in zip(reaches, angles, strict=True)]
    loops = [
        mesh.add(at, [(x * radius, y * radius, z) for x, y in (spokes if radius else spokes[:1])])
        for radius, z in outline
    ]
    loft(mesh, loops, paints)


def box(mesh: Mesh, at: Anchor, size: Point, *paints: Paint, flare: float = 1) -> None:
    """Stand a box on the anchor. A second paint is for the top, which `flare` scales."""
    corners = [(x * size[0] / 2, y * size[1] / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    bottom = mesh.add(at, [(x, y, 0) for x, y in corners])
    top = mesh.add(at, [(x * flare, y * flare, size[2]) for x, y in corners])
    loft(mesh, [bottom, top], paints)


def beam(mesh: Mesh, at: Anchor, ends: tuple[Point, Point], width: float, paint: Paint) -> None:
    """Run a square bar between two points."""
    span = Vector(ends[1]) - Vector(ends[0])
    aim = Vector((0, 0, 1)).rotation_difference(span).to_matrix().to_4x4()
    start = Anchor(at.moved(*ends[0]).matrix @ aim, at.weights)
    box(mesh, start, (width, width, span.length), paint)


def hoop(mesh: Mesh, at: Anchor, radius: float, thickness: float, paint: Paint) -> None:
    """A ring about the anchor's Y, whose bar reaches `thickness` from its middle."""
    section = [(0, thickness * sin(tau * i / 4), radius - thickness * cos(tau * i / 4)) for i in range(4)]
    loops = [mesh.add(at.turned(angle, "Y"), section) for angle in range(0, 360, 18)]
    for step, loop in enumerate(loops):
        mesh.bridge(loops[step - 1], loop, _plain(paint))

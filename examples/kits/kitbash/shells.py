"""The skins of corridors, rooms and caps, which face inward, and of decks. All are open only at their rims."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import atan2, cos, degrees, pi, radians, sin, tau
from random import Random

from mathutils import Vector

from .mesh import Anchor, Mesh, Paint, Point
from .rig import ROOT, Chain


@dataclass(frozen=True)
class Doorway:
    """A symmetric rim, given by its right half.

    `floor` is x from the middle (0) to the corner, `side` is (x, z) upward from above the corner,
    and `top` is (x, z) from the middle outward, one point fewer than `floor`.
    """

    floor: tuple[float, ...]
    side: tuple[tuple[float, float], ...]
    top: tuple[tuple[float, float], ...]

    def grid(self) -> dict[tuple[int, int], Point]:
        """The rim by (column, row), anticlockwise from the left corner. Column 0 is the middle."""
        half, rows = len(self.top), len(self.side)
        cells = [(column, 0) for column in range(-half, half)]
        cells += [(half, row) for row in range(rows)]
        cells += [(column, rows) for column in range(half, -half, -1)]
        cells += [(-half, row) for row in range(rows, 0, -1)]
        return {cell: self._point(*cell) for cell in cells}

    def _point(self, column: int, row: int) -> Point:
        if row == 0:
            x, z = self.floor[abs(column)], 0.0
        else:
            x, z = self.side[row - 1] if abs(column) == len(self.top) else self.top[abs(column)]
        return (-x if column < 0 else x, 0, z)


@dataclass(frozen=True)
class Lining:
    """A shell's doorway and paints. Each face takes one paint of its group at random."""

    doorway: Doorway
    path: Sequence[Paint]
    verge: Sequence[Paint]
    strata: Sequence[Sequence[Paint]]  # From the floor up; the last one covers the rest.

    def stratum(self, row: int) -> Sequence[Paint]:
        return self.strata[min(row, len(self.strata) - 1)]

    def around(self) -> list[Sequence[Paint]]:
        """The group of each edge of the rim, in the order of `Doorway.grid`."""
        half, rows = len(self.doorway.top), len(self.doorway.side)
        floor = [self.verge, *[self.path] * (2 * half - 2), self.verge]
        side = [self.stratum(row) for row in range(rows)]
        return [*floor, *side, *[self.stratum(rows)] * (2 * half), *side[::-1]]


@dataclass(frozen=True)
class Section:
    """A loop of a tube: the doorway's rim, scaled, and its rock displaced by up to `rough` metres."""

    distance: float
    width: float = 1
    height: float = 1
    rough: float = 0


def _picker(groups: Sequence[Sequence[Paint]], random: Random) -> Callable[[int], Paint]:
    return lambda index: random.choice(groups[index % len(groups)])


def _loop(mesh: Mesh, chain: Chain, doorway: Doorway, section: Section) -> list[int]:
    random = Random(f"{chain.name} {section.distance}")
    points = []
    for (column, row), (x, _, z) in doorway.grid().items():
        stray = [random.uniform(-section.rough, section.rough) for _ in range(3)]
        if row > 0:
            points.append((x * section.width + stray[0], stray[1], z * section.height + stray[2]))
        elif abs(column) == len(doorway.top):
            points.append((x * section.width + stray[0], 0, 0))
        else:
            points.append((x + stray[0] / 2, 0, 0))
    return mesh.add(chain.at(section.distance), points)


def tube(mesh: Mesh, chain: Chain, lining: Lining, sections: Sequence[Section]) -> list[list[int]]:
    """Line a chain, leave both ends open and return the loops."""
    loops = [_loop(mesh, chain, lining.doorway, section) for section in sections]
    paint = _picker(lining.around(), Random(chain.name))
    for near, far in zip(loops, loops[1:], strict=False):
        mesh.bridge(near, far, paint)
    return loops


def dead_end(mesh: Mesh, chain: Chain, lining: Lining, sections: Sequence[Section]) -> None:
    """Line a chain and close it with a face whose middle lies at the chain's end."""
    last = tube(mesh, chain, lining, sections)[-1]
    tip = mesh.add(chain.at(chain.length), [(0, 0, lining.doorway.top[0][1] * 0.45)])
    mesh.bridge(last, tip, _picker([lining.stratum(1)], Random(0)))


def deck(
    mesh: Mesh,
    anchors: Sequence[Anchor],
    outline: Sequence[tuple[float, float]],
    paint: Callable[[int, int], Paint],
) -> list[list[int]]:
    """Sweep a slab through the anchors, leave both ends open and return the loops.

    `outline` is (x, z), left to right over the top and back below. `paint` is asked with the band and the edge.
    """
    loops = [mesh.add(at, [(x, 0, z) for x, z in outline]) for at in anchors]
    for band, (near, far) in enumerate(zip(loops, loops[1:], strict=False)):
        mesh.bridge(near, far, partial(paint, band))
    return loops


@dataclass(frozen=True)
class Room:
    """A domed room about the origin, with an arm to each doorway and a bay between each two arms.

    Bearings run clockwise from +Y, in rising order, and bay i follows arm i. The geometry is linear
    in `bays`, `height`, `lumps` and `stretches`, so shape keys that change them add up exactly.
    """

    bearings: Sequence[float]
    radius: float  # From the centre to the mouth of each arm.
    bays: Sequence[float]  # How far each bay bulges.
    height: float
    lumps: float  # How far the walls of the bays wave in and out.
    stretches: Sequence[float]  # Added to the length of each arm.
    mouth: float  # Half the width of an arm.
    arm_length: float = 3.6

    def arms(self) -> list[Chain]:
        starts = [ROOT.turned(-bearing).moved(y=self.radius) for bearing in self.bearings]
        return [
            Chain(f"arm{'ABCDEFGH'[index]}", start, self.arm_length, 3, self.stretches[index])
            for index, start in enumerate(starts)
        ]

    def span(self, bay: int) -> tuple[float, float]:
        """The bearing at which a bay starts, and the angle that it covers."""
        corner = degrees(atan2(self.mouth, self.radius))
        gap = (self.bearings[(bay + 1) % len(self.bearings)] - self.bearings[bay]) % 360 or 360
        return self.bearings[bay] + corner, gap - 2 * corner

    def at(self, bay: int, along: float, outward: float = 1) -> Anchor:
        """Anchor on the floor that faces the wall and follows it through all shape keys.

        `along` runs from 0 to 1 around the bay, and `outward` from the centre (0) to the wall (1).
        """
        start, angle = self.span(bay)
        wave = sin(along * tau * max(1, round(angle / 50)) + 2.1 * bay)
        bulge = sin(pi * along) * (self.bays[bay] + self.lumps * wave)
        reach = Vector((self.mouth, self.radius)).length + bulge
        return ROOT.turned(-start - along * angle).moved(y=reach * outward)


def _bay_column(mesh: Mesh, foot: Anchor, doorway: Doorway, rough: float, random: Random) -> list[int]:
    points: list[Point] = [(0, 0, 0)]
    for x, z in doorway.side:
        stray = [random.uniform(-rough, rough) for _ in range(3)]
        points.append((stray[0], x - doorway.floor[-1] + 0.25 + stray[1], z * 1.1 + stray[2]))
    return mesh.add(foot, points)


def _walls(mesh: Mesh, room: Room, lining: Lining, facet: float, rough: float) -> list[list[int]]:
    """Build the arms and the walls between them; return the loops at their foot and their top."""
    random = Random(1)
    half, rows = len(lining.doorway.top), len(lining.doorway.side)
    foot: list[int] = []
    top: list[int] = []
    mouths = []
    for arm in room.arms():
        middles = [Section(distance, 1.04, 1.04, rough / 3) for distance in arm.stations()[1:-1]]
        loops = tube(mesh, arm, lining, [Section(0, 1.04, 1.08), *middles, Section(arm.length)])
        mouths.append(dict(zip(lining.doorway.grid(), loops[0], strict=True)))
    for bay, mouth in enumerate(mouths):
        count = max(2, round(radians(room.span(bay)[1]) * (room.radius + 2) / facet))
        feet = [room.at(bay, step / count) for step in range(1, count)]
        columns = [[mouth[half, row] for row in range(rows + 1)]]
        columns += [_bay_column(mesh, at, lining.doorway, rough, random) for at in feet]
        columns += [[mouths[(bay + 1) % len(mouths)][-half, row] for row in range(rows + 1)]]
        for left, right in zip(columns, columns[1:], strict=False):
            for row in range(rows):
                corners = [left[row], right[row], right[row + 1], left[row + 1]]
                mesh.face(corners, random.choice(lining.stratum(row)))
        foot += [mouth[column, 0] for column in range(-half, half)]
        foot += [column[0] for column in columns[:-1]]
        top += [mouth[column, rows] for column in range(-half, half)]
        top += [column[-1] for column in columns[:-1]]
    return [foot, top]


def _inset(mesh: Mesh, outline: Sequence[int], share: float, heights: Sequence[float]) -> list[int]:
    """Add a smaller copy of a loop, with one vertex for each height."""
    points = []
    for index, height in enumerate(heights):
        place, blend = divmod(index * len(outline) / len(heights), 1)
        before, after = outline[int(place)], outline[(int(place) + 1) % len(outline)]
        point = mesh.points[before].lerp(mesh.points[after], blend) * share
        points.append((point.x, point.y, height))
    return mesh.add(ROOT, points)


def dome(mesh: Mesh, room: Room, lining: Lining, *, facet: float, rough: float) -> None:
    """Line a room with faces about `facet` metres wide, displaced by up to `rough` metres."""
    random = Random(2)
    foot, top = _walls(mesh, room, lining, facet, rough)
    rings = max(1, round(room.radius / facet))
    outer = foot
    for ring in range(rings - 1, -1, -1):
        share = ring / rings
        inner = _inset(mesh, foot, share, [0] * max(1, round(len(foot) * share)))
        mesh.bridge(inner, outer, _picker([lining.verge], random))
        outer = inner
    lower, eaves = top, lining.doorway.top[0][1] * 1.08
    for ring, angle in enumerate((35, 62, 90) if rough else (50, 90)):
        share = cos(radians(angle))
        height = eaves + (room.height - eaves) * sin(radians(angle))
        count = max(1, round(len(top) * share))
        upper = _inset(mesh, top, share, [height + random.uniform(0, rough) for _ in range(count)])
        group = lining.stratum(len(lining.doorway.side) + ring)
        mesh.bridge(lower, upper, _picker([group], random))
        lower = upper

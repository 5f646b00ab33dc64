"""Painted, weighted triangles, and anchors to place things by."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from math import radians

from mathutils import Matrix, Vector

Point = tuple[float, float, float]
Weights = dict[str, float]


@dataclass(frozen=True)
class Material:
    """A single-sided surface that takes its colour from the vertices. `glow` is 0xRRGGBB."""

    name: str
    roughness: float = 0.9
    metallic: float = 0.0
    glow: int = 0


@dataclass(frozen=True)
class Paint:
    """A material and an sRGB colour, 0xRRGGBB."""

    material: Material
    colour: int


def tones(material: Material, *colours: int) -> list[Paint]:
    return [Paint(material, colour) for colour in colours]


@dataclass(frozen=True)
class Anchor:
    """A frame to build in. All that is built in it has the same weights, so it stays rigid."""

    matrix: Matrix
    weights: Weights

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> "Anchor":
        return Anchor(self.matrix @ Matrix.Translation((x, y, z)), self.weights)

    def turned(self, angle: float, axis: str = "Z") -> "Anchor":
        return Anchor(self.matrix @ Matrix.Rotation(radians(angle), 4, axis), self.weights)

    def stretched(self, x: float, y: float, z: float) -> "Anchor":
        return Anchor(self.matrix @ Matrix.Diagonal((x, y, z, 1)), self.weights)

    def scaled(self, factor: float) -> "Anchor":
        return self.stretched(factor, factor, factor)


@dataclass
class Mesh:
    """Triangles only, so that a pose cannot change the way in which a face is split."""

    points: list[Vector] = field(default_factory=list)
    weights: list[Weights] = field(default_factory=list)
    triangles: list[tuple[int, int, int]] = field(default_factory=list)
    paints: list[Paint] = field(default_factory=list)

    def add(self, at: Anchor, points: Iterable[Point]) -> list[int]:
        """Add vertices in the anchor's frame and return their indices."""
        first = len(self.points)
        for point in points:
            self.points.append(at.matrix @ Vector(point))
            self.weights.append(at.weights)
        return list(range(first, len(self.points)))

    def face(self, corners: Sequence[int], paint: Paint) -> None:
        """Add a convex face whose corners run anticlockwise, seen from the front."""
        for second, third in zip(corners[1:], corners[2:], strict=False):
            self.triangles.append((corners[0], second, third))
            self.paints.append(paint)

    def bridge(
        self, lower: Sequence[int], upper: Sequence[int], paint: Callable[[int], Paint]
    ) -> None:
        """Join two loops of any lengths that run left to right, seen from the front.

        A loop of one vertex is a tip. `paint` is asked for each face, with its place in `lower`.
        """
        below, above = len(lower), len(upper)
        if below == above:
            for i in range(below):
                corners = [lower[i], lower[(i + 1) % below], upper[(i + 1) % below], upper[i]]
                self.face(corners[i % 2 :] + corners[: i % 2], paint(i))
            return
        steps = [((i + 0.5) / below, True) for i in range(below) if below > 1]
        steps += [((j + 0.5) / above, False) for j in range(above) if above > 1]
        i = j = 0
        for _, on_lower in sorted(steps):
            following = lower[(i + 1) % below] if on_lower else upper[(j + 1) % above]
            self.face([lower[i % below], following, upper[j % above]], paint(i % below))
            i, j = (i + 1, j) if on_lower else (i, j + 1)

    def split_by_paint(self) -> "Mesh":
        """A copy in which only faces of one paint share a vertex."""
        split = Mesh(paints=list(self.paints))
        copies: dict[tuple[int, Paint], int] = {}
        for triangle, paint in zip(self.triangles, self.paints, strict=True):
            a, b, c = (copies.setdefault((corner, paint), len(copies)) for corner in triangle)
            split.triangles.append((a, b, c))
        split.points = [self.points[index] for index, _ in copies]
        split.weights = [self.weights[index] for index, _ in copies]
        return split

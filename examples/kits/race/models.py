"""Straights with no bones and no sockets. They run along Y and share one cross-section."""

from pathlib import Path
from random import Random

from kitbash import plants
from kitbash.export import Form, export
from kitbash.mesh import Anchor, Material, Mesh, Paint, tones
from kitbash.rig import ROOT, Piece
from kitbash.shells import deck
from kitbash.solids import box, lathe

LENGTH = 20
BANDS = 10
LAWN = 0.1  # The height of the verges.

GROUND = Material("Ground")
GLOSS = Material("Gloss", roughness=0.5)
ASPHALT, LINE, EARTH, BEDROCK = tones(GROUND, 0x50566E, 0xF4F4F0, 0xC07C48, 0x84503C)
GRASS = tones(GROUND, 0x6CC84C, 0x7CD454)
RED, WHITE, BLUE, YELLOW, BLACK, STEEL = tones(GLOSS, 0xEC3434, 0xFCFCF8, 0x2484EC, 0xFFCC24, 0x22242E, 0xB4C0D4)
SHIRTS = [RED, WHITE, YELLOW, *tones(GLOSS, 0xFF7CC0, 0x2CD4C0, 0xFF8C28)]
LAMP = Paint(Material("Lamp", glow=0x30F050), 0x30F050)

# The right half from the middle outward: where each strip ends, and its paints, which take turns along the track.
STRIPS = (
    ((0.16, 0), [LINE, ASPHALT]),
    ((4, 0), [ASPHALT]),
    ((5, LAWN), [RED, WHITE]),
    ((5.7, LAWN), GRASS),
    ((5.8, 0.85), [BLUE, BLUE, WHITE, BLUE, BLUE]),
    ((6.15, 0.85), [BLUE, BLUE, WHITE, BLUE, BLUE]),
    ((6.25, LAWN), [BLUE, BLUE, WHITE, BLUE, BLUE]),
    ((10, LAWN), GRASS),
    ((10.1, -0.35), GRASS[:1]),
    ((9.6, -1.3), [EARTH]),
    ((8, -2.1), [BEDROCK]),
)


def _road() -> Piece:
    right = [point for point, _ in STRIPS]
    outline = [(-x, z) for x, z in right[::-1]] + right
    groups = [paints for _, paints in (*STRIPS[:0:-1], *STRIPS, STRIPS[-1])]
    anchors = [ROOT.moved(y=LENGTH * band / BANDS) for band in range(BANDS + 1)]
    piece = Piece()
    deck(piece.mesh, anchors, outline, lambda band, edge: groups[edge][band % len(groups[edge])])
    return piece


def _verge(side: int, distance: float) -> Anchor:
    """Its +X points away from the road."""
    return ROOT.moved(side * 8.1, distance, LAWN).turned(90 - 90 * side)


def _tyres(mesh: Mesh, at: Anchor, paint: Paint) -> None:
    outline = [(0.6, -0.05), (0.6, 0.35), (0.6, 0.7), (0.6, 1.05), (0.3, 1.05)]
    lathe(mesh, at, outline, [BLACK, paint, BLACK, paint, BLACK], sides=7)


def _banner(mesh: Mesh, at: Anchor, paint: Paint) -> None:
    box(mesh, at.moved(z=-0.05), (0.2, 0.2, 5.5), WHITE)
    box(mesh, at.moved(0.65, 0, 2.2), (1.2, 0.1, 3.2), paint)


def _stand(mesh: Mesh, at: Anchor, random: Random, roof: Paint) -> None:
    """One bay of a grandstand, 2 m long."""
    for row in range(3):
        step = at.moved(row - 1, 0, -0.05)
        box(mesh, step, (0.98, 1.9, 0.9 + 0.7 * row), STEEL)
        for y in (-0.5, 0.5):
            figure = [(0.34, 0), (0.3, 0.55), (0, 0.95)]
            lathe(mesh, step.moved(0, y, 0.85 + 0.7 * row), figure, [random.choice(SHIRTS)], sides=4)
    box(mesh, at.moved(1.6, 0, -0.05), (0.18, 0.18, 4.7), WHITE)
    box(mesh, at.moved(1, 0, 4.6).turned(14, "Y"), (1.9, 1.96, 0.15), roof)


def straight(_form: Form) -> Piece:
    piece = _road()
    for index, distance in enumerate((5, 10, 15)):
        _banner(piece.mesh, _verge(1, distance).moved(-0.6), (YELLOW, RED)[index % 2])
        _tyres(piece.mesh, _verge(-1, 3.5 + 1.6 * index).moved(-0.6), (YELLOW, RED)[index % 2])
    plants.bush(piece.mesh, _verge(-1, 12), plants.SUMMER)
    plants.tree(piece.mesh, _verge(-1, 16), plants.SUMMER)
    return piece


def forest(_form: Form) -> Piece:
    piece = _road()
    # Shorter along the track than 15% of it, each tree stays rigid when the piece is rigged.
    for side, distance, height in ((-1, 4, 1.3), (-1, 15.5, 1.1), (1, 8.5, 1.45), (1, 12.5, 1.1)):
        plants.pine(piece.mesh, _verge(side, distance).stretched(1.1, 0.95, height))
    for side, distance, leaves in ((-1, 10, plants.AUTUMN), (1, 4, plants.BLOSSOM), (1, 16.5, plants.AUTUMN)):
        plants.tree(piece.mesh, _verge(side, distance).stretched(1.15, 0.95, 1.2), leaves)
    return piece


def _chequers(mesh: Mesh, at: Anchor, columns: int, thickness: float) -> None:
    """Two rows of metre squares on the anchor's floor."""
    for column in range(columns):
        for row in range(2):
            square = at.moved(column - (columns - 1) / 2, row - 0.5)
            box(mesh, square, (0.99, 0.99, thickness), (WHITE, BLACK)[(column + row) % 2])


def gantry(_form: Form) -> Piece:
    piece = _road()
    line = ROOT.moved(y=15)
    _chequers(piece.mesh, line.moved(z=-0.02), 8, 0.05)
    _chequers(piece.mesh, line.moved(0, 0.3, 7).turned(90, "X"), 12, 0.6)
    box(piece.mesh, line.moved(z=8), (15.4, 1.3, 0.5), RED)
    for x in (-1.5, -0.5, 0.5, 1.5):
        lathe(piece.mesh, line.moved(x, 0, 5.3), [(0, 0), (0.4, 0.35), (0, 0.75)], [LAMP])
    random = Random(0)
    for side in (-1, 1):
        box(piece.mesh, line.moved(side * 7), (1.1, 1.1, 8.1), RED)
        _banner(piece.mesh, _verge(side, 17.5), YELLOW)
        for bay in range(6):
            _stand(piece.mesh, _verge(side, 2.5 + 2 * bay), random, (RED, WHITE)[bay % 2])
    for place in range(4):
        slot = ROOT.moved(2 if place % 2 else -2, 12 - 2.8 * place, -0.02)
        box(piece.mesh, slot, (2.4, 0.35, 0.05), YELLOW)
    return piece


def make(folder: Path) -> None:
    for build in (straight, forest, gantry):
        export(folder / f"{build.__name__}.glb", build)

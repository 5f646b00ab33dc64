"""Islands, and stepping stones that bend between them. Nothing touches a socket, so no rims have to match."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from kitbash import plants
from kitbash.export import Form, export
from kitbash.mesh import Anchor, Mesh, Paint
from kitbash.rig import ROOT, Bone, Chain, Piece
from kitbash.solids import lathe

from . import landmarks, palette

ISLAND_KEYS = ("Deep", "Lush")


def _rock(mesh: Mesh, at: Anchor, radius: float, depth: float, turf: Sequence[Paint]) -> None:
    """A level top on a cone of strata."""
    lip = min(0.45, radius / 4)
    shares = ((0, 1), (0.3, 0.72), (0.55, 0.55), (0.7, 0.3), (0.9, 0.16), (0.93, 0))
    strata = [(share * radius, -lip - drop * depth) for share, drop in shares]
    outline = [*strata, (radius, -lip), (0.96 * radius, 0), (0.62 * radius, 0)]
    paints = [*palette.STRATA, turf[0], *turf]
    lathe(mesh, at, outline, paints, sides=round(5 + radius), roughness=0.09, seed=round(radius * 10))


def _island(form: Form, radius: float, bearings: Sequence[float], turf: Sequence[Paint]) -> Piece:
    """With a socket beyond a paved landing at each bearing."""
    piece = Piece()
    depth = radius * (1.5 + 0.6 * form["Deep"])
    _rock(piece.mesh, ROOT, radius, depth, turf)
    for bearing in bearings:
        way = ROOT.turned(bearing)
        piece.sockets.append(Bone("socket_shore", "", way.moved(y=1.1 * radius + 0.1).matrix, 1))
        for step in range(int(radius / 2.4)):
            slab = way.moved(0.2 * (-1) ** step, 0.84 * radius - 1.3 * step).turned(40 * step)
            lathe(piece.mesh, slab, [(0.62, -0.05), (0.55, 0.06)], [palette.PAVING])
        spur = way.turned(55).moved(0, 0.6 * radius, -0.2 * depth)
        outline = [(0, -0.55 * depth), (0.27 * radius, 0), (0, 0.1 * depth)]
        lathe(piece.mesh, spur, outline, palette.STRATA[1:], sides=5)
        plants.flowers(piece.mesh, way.turned(17).moved(y=0.75 * radius), round(bearing / 10))
    return piece


def _spot(form: Form, bearing: float, distance: float, size: float = 1) -> Anchor:
    """Where a plant stands. It grows with the shape key Lush."""
    return ROOT.turned(bearing).moved(y=distance).scaled(size * (0.9 + 0.35 * form["Lush"]))


def orchard(form: Form) -> Piece:
    piece = _island(form, 6.5, (0, 125, 240), palette.MEADOW)
    for seed, (bearing, size) in enumerate(((45, 1.15), (88, 0.8), (185, 1.25), (300, 1))):
        plants.tree(piece.mesh, _spot(form, bearing, 4, size), plants.BLOSSOM, seed)
    plants.bush(piece.mesh, _spot(form, 212, 5, 0.6), plants.SUMMER)
    return piece


def windmill(form: Form) -> Piece:
    piece = _island(form, 8, (0, 110, 235), palette.WHEAT)
    landmarks.windmill(piece.mesh, ROOT.turned(20))
    for seed, (bearing, size) in enumerate(((55, 1.1), (155, 0.85), (190, 1.15), (295, 1))):
        plants.tree(piece.mesh, _spot(form, bearing, 5.7, size), plants.AUTUMN, seed)
    return piece


def spring(form: Form) -> Piece:
    piece = _island(form, 7, (0, 170), palette.MEADOW)
    landmarks.waterfall(piece.mesh, ROOT.turned(85), 7, 10 + 5 * form["Deep"])
    for bearing, distance, size in ((215, 5, 0.9), (250, 4.6, 1.3), (290, 5, 1.05), (322, 5.2, 0.75)):
        plants.pine(piece.mesh, _spot(form, bearing, distance, size))
    plants.bush(piece.mesh, _spot(form, 130, 5.2, 0.8), plants.SUMMER)
    return piece


def village(form: Form) -> Piece:
    piece = _island(form, 9, (0, 120, 240), palette.MEADOW)
    for bearing, roof in ((60, palette.RED), (180, palette.BLUE), (300, palette.RED)):
        landmarks.cottage(piece.mesh, ROOT.turned(bearing).moved(y=4.8), roof)
        plants.tree(piece.mesh, _spot(form, bearing - 34, 6.6, 0.75), plants.SUMMER, bearing)
    lathe(piece.mesh, ROOT, [(2.4, -0.05), (2.3, 0.04)], [palette.PAVING], sides=9)
    return piece


def castle(form: Form) -> Piece:
    piece = _island(form, 11, (0,), palette.MEADOW)
    landmarks.castle(piece.mesh, ROOT)
    for bearing in (28, 80, 105, 180, 255, 280, 332):
        plants.pine(piece.mesh, _spot(form, bearing, 8.6, 0.85))
    return piece


def islet(form: Form) -> Piece:
    piece = _island(form, 2.8, (0,), palette.HEATHER)
    piece.sockets = [replace(piece.sockets[0], name="socket")]
    landmarks.crystal(piece.mesh, _spot(form, 180, 0.4))
    return piece


def stones(_form: Form) -> Piece:
    chain = Chain("stones", ROOT, 10, 6)
    piece = Piece(bones=chain.bones(), sockets=[chain.near_socket(), chain.far_socket()])
    for index, radius in enumerate((1.25, 1.5, 1.2)):
        _rock(piece.mesh, chain.at(1.4 + 3.6 * index).turned(50 * index), radius, 1.7 * radius, palette.MEADOW)
    landmarks.coin(piece.mesh, chain.at(5).moved(z=1.4))
    piece.dials = {
        "Left": chain.dial(turn=60),
        "Right": chain.dial(turn=-60),
        "Up": chain.dial(lift=4),
        "Down": chain.dial(lift=-4),
        "Long": chain.dial(slide=1.5),
    }
    return piece


def make(folder: Path) -> None:
    for build in (orchard, windmill, spring, village, castle, islet):
        export(folder / f"{build.__name__}.glb", build, ISLAND_KEYS)
    export(folder / "stones.glb", stones)

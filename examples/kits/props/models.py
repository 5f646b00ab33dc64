"""Each stands on the origin with its front towards -Y, which is +Z once exported."""

from pathlib import Path

from kitbash.export import Form, export
from kitbash.rig import ROOT, Piece
from kitbash.solids import beam, box, lathe
from mine import palette, props


def barrel(_form: Form) -> Piece:
    piece = Piece()
    props.barrel(piece.mesh, ROOT.moved(z=-props.SUNK), palette.CART)
    return piece


def cart(_form: Form) -> Piece:
    piece = Piece()
    props.cart(piece.mesh, ROOT.turned(90).scaled(0.8).moved(z=-props.RAIL_TOP))
    return piece


def chest(_form: Form) -> Piece:
    piece = Piece()
    box(piece.mesh, ROOT, (1.3, 0.84, 0.6), palette.RED)
    hinge = ROOT.moved(z=0.6).turned(90, "Y")
    lathe(piece.mesh, hinge, [(0.45, -0.64), (0.45, 0.64)], [palette.RED], sides=8)
    for x in (-0.45, 0.45):
        box(piece.mesh, ROOT.moved(x, 0, 0.01), (0.18, 0.92, 0.6), palette.GOLD[1])
        lathe(piece.mesh, hinge, [(0.49, x - 0.08), (0.49, x + 0.08)], palette.GOLD[1:], sides=8)
    box(piece.mesh, ROOT.moved(0, -0.44, 0.42), (0.24, 0.1, 0.3), palette.GOLD[0])
    return piece


def torch(_form: Form) -> Piece:
    """Its plate lies against a wall at y = 0."""
    piece = Piece()
    box(piece.mesh, ROOT.moved(0, -0.03, 0.1), (0.24, 0.06, 0.4), palette.IRON)
    beam(piece.mesh, ROOT, ((0, -0.03, 0.3), (0, -0.24, 0.3)), 0.07, palette.IRON)
    shaft = ROOT.moved(y=-0.16).turned(14, "X")
    lathe(piece.mesh, shaft, [(0.04, 0), (0.07, 0.5), (0.16, 0.64)], [palette.POST, palette.IRON], sides=5)
    lathe(piece.mesh, shaft, [(0.1, 0.62), (0.22, 0.8), (0, 1.2)], [palette.HOT_LAVA, palette.FLAME], sides=5)
    return piece


def make(folder: Path) -> None:
    for build in (barrel, cart, chest, torch):
        export(folder / f"{build.__name__}.glb", build)

"""Each stands on the origin, and goes on a little below it so that no slope shows its underside."""

from pathlib import Path

from kitbash import plants
from kitbash.export import Form, export
from kitbash.mesh import Material, tones
from kitbash.rig import ROOT, Piece
from kitbash.solids import lathe

STONE = tones(Material("Stone"), 0x6E7078, 0x8C8E94, 0xA9ABAD)


def _rooted(height: float) -> Piece:
    """Roots for a trunk of that height, which is all that a player bumps into."""
    piece = Piece()
    lathe(piece.mesh, ROOT, [(0.5, -0.6), (0.3, -0.1)], [plants.BARK], sides=5)
    lathe(piece.collider, ROOT, [(0.3, -0.6), (0.3, height)], [plants.BARK], sides=5)
    return piece


def pine(_form: Form) -> Piece:
    piece = _rooted(4)
    plants.pine(piece.mesh, ROOT)
    return piece


def broadleaf(_form: Form) -> Piece:
    piece = _rooted(3)
    plants.tree(piece.mesh, ROOT, plants.SUMMER, seed=1)
    return piece


def bush(_form: Form) -> Piece:
    piece = Piece()
    plants.bush(piece.mesh, ROOT.moved(z=-0.2).scaled(0.8), plants.SUMMER, seed=2)
    plants.bush(piece.mesh, ROOT.moved(0.6, 0.3, -0.15).scaled(0.5), plants.AUTUMN, seed=3)
    return piece


def rock(_form: Form) -> Piece:
    piece = Piece()
    outline = [(0.7, -0.4), (1, 0.2), (0.75, 0.8), (0.3, 1.05)]
    lathe(piece.mesh, ROOT.stretched(1, 0.75, 1), outline, STONE, sides=7, roughness=0.2, seed=4)
    chip = ROOT.moved(0.8, -0.4).turned(15, "Y").scaled(0.45)
    lathe(piece.mesh, chip, outline, STONE, sides=5, roughness=0.2, seed=5)
    return piece


def make(folder: Path) -> None:
    for build in (pine, broadleaf, bush, rock):
        export(folder / f"{build.__name__}.glb", build)

"""A rainbow ribbon that bends and twists, the same with hoops round it, and a pad for each end."""

from pathlib import Path

from kitbash.export import Form, export
from kitbash.mesh import Anchor, Material, Mesh, Paint, tones
from kitbash.rig import ROOT, Chain, Piece
from kitbash.shells import deck
from kitbash.solids import hoop, lathe


def _neon(name: str, colour: int) -> Paint:
    """It glows at half its colour, so that the sun still shapes it."""
    return Paint(Material(name, roughness=0.6, glow=colour >> 1 & 0x7F7F7F), colour)


LANES = [
    _neon("Red", 0xFF3C6C),
    _neon("Orange", 0xFF8C28),
    _neon("Yellow", 0xFFDC3C),
    _neon("Green", 0x3CE078),
    _neon("Blue", 0x28A8FF),
    _neon("Violet", 0xA45CFF),
]
EDGE = Paint(Material("Edge", glow=0xB4E8FF), 0xFFFFFF)
CYAN, PINK, GOLD = _neon("Cyan", 0x30F0F0), _neon("Pink", 0xFF5CD8), LANES[2]
HULL = tones(Material("Hull", roughness=0.5, glow=0x1C1450), 0x4434B8, 0x8C54E8)

CHAIN = Chain("ribbon", ROOT, 18, 12)
TOP = [(-3, 0.2), (-2.7, 0.2), (-2.6, 0), (0, 0), (2.6, 0), (2.7, 0.2), (3, 0.2)]
OUTLINE = [*TOP, (3, -0.2), (0, -0.45), (-3, -0.2)]


def _paint(band: int, edge: int) -> Paint:
    if edge in (2, 3):
        return LANES[band // 2 % len(LANES)]
    return HULL[band // 2 % 2] if edge in (7, 8) else EDGE


def _star(mesh: Mesh, at: Anchor, paint: Paint) -> None:
    lathe(mesh, at, [(0, -1), (0.65, 0), (0, 1)], [paint], sides=4)


def ribbon(_form: Form) -> Piece:
    piece = Piece(bones=CHAIN.bones(), sockets=[CHAIN.near_socket(), CHAIN.far_socket()])
    deck(piece.mesh, [CHAIN.at(CHAIN.length * band / 12) for band in range(13)], OUTLINE, _paint)
    piece.dials = {
        "Left": CHAIN.dial(turn=70),
        "Right": CHAIN.dial(turn=-70),
        "Up": CHAIN.dial(climb=70),
        "Down": CHAIN.dial(climb=-50),
        "TwistLeft": CHAIN.dial(twist=-80),
        "TwistRight": CHAIN.dial(twist=80),
        "Long": CHAIN.dial(slide=4),
    }
    return piece


def hoops(form: Form) -> Piece:
    piece = ribbon(form)
    for index, distance in enumerate((3.75, 8.25, 12.75)):
        hoop(piece.mesh, CHAIN.at(distance).moved(z=1.3), 4.3, 0.3, (CYAN, PINK)[index % 2])
        _star(piece.mesh, CHAIN.at(distance).moved(z=1.8), GOLD)
    return piece


def pad(_form: Form) -> Piece:
    chain = Chain("pad", ROOT, 3, 1)
    piece = Piece(sockets=[chain.near_socket()])
    last = deck(piece.mesh, [chain.at(0), chain.at(3)], OUTLINE, _paint)[-1]
    piece.mesh.bridge(last, piece.mesh.add(chain.at(3.5), [(0, 0, -0.2)]), lambda _: EDGE)
    middle = ROOT.moved(y=8)
    rings = [(5.9 - 0.85 * index, 0.04) for index in range(len(LANES) + 1)]
    outline = [(0, -4), (3, -1.5), (6.3, -0.5), (6.3, 0.04), *rings]
    lathe(piece.mesh, middle, outline, [*HULL, EDGE, EDGE, *LANES, EDGE], sides=20)
    _star(piece.mesh, middle.moved(z=4).scaled(2.6), GOLD)
    hoop(piece.mesh, middle.moved(z=4).turned(70, "X"), 3.4, 0.3, CYAN)
    return piece


def make(folder: Path) -> None:
    for build in (ribbon, hoops, pad):
        export(folder / f"{build.__name__}.glb", build)

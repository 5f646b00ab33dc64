"""The track, the timbered tunnel and the cap."""

from collections.abc import Callable
from math import pi, sin

from kitbash.export import Form
from kitbash.mesh import Anchor
from kitbash.rig import ROOT, Chain, Move, Piece
from kitbash.shells import Lining, Section, dead_end, tube
from kitbash.solids import beam, box

from . import palette, props

TRACK_KEYS = ("Wide", "Aquamarine", "RoseQuartz")


def _corridor(chain: Chain, lining: Lining, swell: Callable[[float], float], rough: float) -> Piece:
    """`swell` gives the share by which the corridor is wider than its doorways, by distance."""
    piece = Piece(bones=chain.bones(), sockets=[chain.near_socket(), chain.far_socket()])
    for mesh, skin, stray in ((piece.mesh, lining, rough), (piece.collider, palette.COLLIDER, 0)):
        middle = [Section(d, 1 + swell(d), 1 + swell(d) / 3, stray) for d in chain.stations()[1:-1]]
        tube(mesh, chain, skin, [Section(0), *middle, Section(chain.length)])
    props.railway(piece.mesh, chain)
    piece.dials = {
        "Left": chain.dial(turn=65),
        "Right": chain.dial(turn=-65),
        "Up": chain.dial(climb=22),
        "Down": chain.dial(climb=-22),
        "Long": chain.dial(slide=3.5),
    }
    return piece


def track(form: Form) -> Piece:
    chain = Chain("track", ROOT, 12, 8)

    def swell(distance: float) -> float:
        return (0.25 + 0.4 * form["Wide"]) * sin(pi * distance / chain.length) ** 2

    def by_wall(distance: float, side: int, gap: float) -> Anchor:
        return chain.at(distance).moved(side * (2 + 2 * swell(distance) - gap))

    piece = _corridor(chain, palette.SANDSTONE, swell, 0.2)
    turns = (-12, -12, -6, 0, 6, 12, 12)
    piece.dials["Snake"] = {chain.bone_name(i + 1): Move(turn) for i, turn in enumerate(turns)}
    veins = ((palette.AQUA, "Aquamarine", 5.25, -1), (palette.ROSE, "RoseQuartz", 6.75, 1))
    for paints, key, distance, side in veins:
        size = 1.9 - 1.3 * form[key]  # largest at rest, so that no pose pushes them further into the wall
        at = by_wall(distance, side, 0.55)
        props.crystals(piece.mesh, at.scaled(size), paints, 5)
        props.obstacle(piece.collider, at, 0.3 * size, 0.8 * size)
        props.crystals(piece.mesh, by_wall(distance - 3 * side, side, 0.4).scaled(size / 2), paints, 3)
    rocks = ((2.2, -1, 0.8), (6.5, -1, 1.1), (10, -1, 0.6), (1.6, 1, 0.5), (5.4, 1, 1), (9.4, 1, 0.9))
    for seed, (distance, side, size) in enumerate(rocks):
        props.boulder(piece.mesh, by_wall(distance, side, 0.35).scaled(size), palette.RED_STONE, seed)
    props.lamp_post(piece.mesh, by_wall(8.25, 1, 0.5).turned(-90).scaled(0.85))
    return piece


def tunnel(_form: Form) -> Piece:
    chain = Chain("tunnel", ROOT, 10.5, 7)
    piece = _corridor(chain, palette.SLATE, lambda _: 0.07, 0.14)
    for distance, lantern_side in ((1.3, 0), (3.93, -1), (6.57, 0), (9.2, 1)):
        props.timber_frame(piece.mesh, chain.at(distance), lantern_side)
    for distance, side in ((2.6, 1), (7.9, -1)):
        for z, tilt in ((0.45, 2), (0.95, -3), (1.45, 1)):
            board = chain.at(distance).moved(side * 1.9, 0, z).turned(tilt, "X")
            box(piece.mesh, board, (0.08, 2.3, 0.34), palette.PLANK)
    props.barrel(piece.mesh, chain.at(5.6).moved(1.58), palette.RED)
    props.barrel(piece.mesh, chain.at(4.8).moved(1.65).scaled(0.8))
    props.obstacle(piece.collider, chain.at(5.3).moved(1.62).stretched(1, 2, 1), 0.45, 1)
    props.crate(piece.mesh, chain.at(2.3).moved(-1.55).turned(12).scaled(0.8))
    props.obstacle(piece.collider, chain.at(2.3).moved(-1.55), 0.5, 0.7)
    props.ore_heap(piece.mesh, chain.at(7.9).moved(1.55).stretched(0.5, 0.8, 0.8), 3)
    props.boulder(piece.mesh, chain.at(5.3).moved(-1.7).scaled(0.8), palette.GREY_STONE, 3)
    return piece


def cap(_form: Form) -> Piece:
    chain = Chain("cap", ROOT, 2.4, 1)
    piece = Piece(sockets=[chain.near_socket()])
    sections = [Section(0), Section(1, 0.98, 0.98, 0.08), Section(2, 0.8, 0.82, 0.12)]
    dead_end(piece.mesh, chain, palette.SANDSTONE, sections)
    dead_end(piece.collider, chain, palette.COLLIDER, [Section(0), Section(2, 0.8, 0.82)])
    props.railway(piece.mesh, chain, end=1)
    props.buffer_stop(piece.mesh, chain.at(1))
    box(piece.collider, chain.at(1).moved(z=props.SUNK), (2, 0.5, 1.1), palette.UNSEEN)
    boards = chain.at(1.55)
    for x in (-1.2, 1.2):
        box(piece.mesh, boards.moved(x, 0.16, props.SUNK), (0.26, 0.26, 2.3), palette.POST)
    for left, right in ((1.2, 2.05), (2.0, 1.3)):
        beam(piece.mesh, boards, ((-1.45, 0, left), (1.45, left / 20 - 0.1, right)), 0.2, palette.PLANK)
    props.lantern(piece.mesh, boards.moved(0, -0.1, 2.75))
    props.ore_heap(piece.mesh, chain.at(1).moved(1.4).scaled(0.45), 2)
    props.crystals(piece.mesh, chain.at(0.9).moved(-1.45), palette.AQUA, 3)
    return piece

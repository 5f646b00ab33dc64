"""The junction and the three caverns."""

from kitbash.export import Form
from kitbash.mesh import Anchor
from kitbash.rig import ROOT, Piece
from kitbash.shells import Lining, Room, dome
from kitbash.solids import box, lathe

from . import palette, props

JUNCTION_KEYS = ("Wide", "Tall", "LongDoor")
CAVERN_KEYS = ("Wide", "Tall", "Lumpy", "LongDoor")
MOUTH = palette.DOORWAY.floor[-1]
SWING = 24


def _room(room: Room, lining: Lining, rails: list[float]) -> Piece:
    """Line and rig a room. `rails` says how far each arm's railway runs into it."""
    piece = Piece()
    dome(piece.mesh, room, lining, facet=1.8, rough=0.27)
    dome(piece.collider, room, palette.COLLIDER, facet=2.6, rough=0)
    for letter, arm, reach in zip("ABC", room.arms(), rails, strict=False):
        piece.bones += arm.bones()
        piece.sockets.append(arm.far_socket())
        piece.dials[f"Door{letter}Left"] = arm.dial(turn=SWING)
        piece.dials[f"Door{letter}Right"] = arm.dial(turn=-SWING)
        props.railway(piece.mesh, arm, -reach)
        props.timber_frame(piece.mesh, arm.at(0.45), 1)
    return piece


def _stores(piece: Piece, at: Anchor) -> None:
    props.crate(piece.mesh, at.moved(-0.45).turned(10))
    props.crate(piece.mesh, at.moved(-0.4, 0, 0.88).turned(40).scaled(0.7))
    props.barrel(piece.mesh, at.moved(0.55, -0.05), palette.RED)
    props.obstacle(piece.collider, at.stretched(1, 0.6, 1), 1.1, 1.4)


def _cart(piece: Piece, at: Anchor) -> None:
    props.cart(piece.mesh, at)
    box(piece.collider, at.moved(z=props.SUNK), (1.5, 2.2, 1.7), palette.UNSEEN)


def junction(form: Form) -> Piece:
    room = Room(
        bearings=(60, 180, 300),
        radius=3.2,
        bays=[0.3 + 1.7 * form["Wide"]] * 3,
        height=4 + 1.8 * form["Tall"],
        lumps=0,
        stretches=(2 * form["LongDoor"], 0, 0),
        mouth=MOUTH,
    )
    piece = _room(room, palette.SLATE, [1.55] * 3)
    props.turntable(piece.mesh, ROOT, 1.6)
    _stores(piece, room.at(0, 0.5, 0.78))
    props.lamp_post(piece.mesh, room.at(1, 0.5, 0.84))
    props.boulder(piece.mesh, room.at(1, 0.25, 0.9), palette.GREY_STONE, 1)
    cluster = room.at(2, 0.5, 0.8).scaled(1.5 + 0.9 * form["Wide"])
    props.crystals(piece.mesh, cluster, palette.AQUA, 5)
    props.obstacle(piece.collider, cluster, 0.35, 0.9)
    return piece


def _pillar(piece: Piece, at: Anchor, height: float, seed: int) -> None:
    shares = ((1.15, -0.01), (0.75, 0.16), (0.52, 0.38), (0.48, 0.58), (0.66, 0.8), (1, 1))
    outline = [(radius, share * height) for radius, share in shares]
    lathe(piece.mesh, at, outline, palette.STRIPED_STONE, sides=6, roughness=0.18, seed=seed)
    props.obstacle(piece.collider, at, 0.9, height)


def cavern(form: Form) -> Piece:
    wide = form["Wide"]
    room = Room(
        bearings=(65, 180, 290),
        radius=6.6,
        bays=(0.4 + 1.6 * wide, 0.6 + 1.4 * wide, 1 + 2.4 * wide),
        height=5 + 2.2 * form["Tall"],
        lumps=1.1 * form["Lumpy"],
        stretches=(0, 0, 2.4 * form["LongDoor"]),
        mouth=MOUTH,
    )
    piece = _room(room, palette.OCHRE, [2.2, 7, 2.2])
    _cart(piece, ROOT.moved(y=-1))
    heap = room.at(2, 0.5, 0.56).scaled(2.3 + 0.7 * wide)
    props.ore_heap(piece.mesh, heap, 12)
    props.obstacle(piece.collider, heap, 0.95, 0.6)
    for bay, along in ((0, 0.45), (1, 0.55)):
        _pillar(piece, room.at(bay, along, 0.58), room.height - 0.15, bay)
    _stores(piece, room.at(0, 0.8, 0.86))
    _stores(piece, room.at(2, 0.88, 0.85))
    props.lamp_post(piece.mesh, room.at(2, 0.16, 0.82))
    props.crystals(piece.mesh, room.at(1, 0.2, 0.9).scaled(1.7), palette.AQUA)
    props.crystals(piece.mesh, room.at(0, 0.2, 0.9).scaled(1.3), palette.AQUA)
    for seed, (bay, along, size) in enumerate(((0, 0.4, 1.3), (1, 0.4, 1), (1, 0.85, 1.4), (2, 0.28, 1.5))):
        props.boulder(piece.mesh, room.at(bay, along, 0.92).scaled(size), palette.RED_STONE, seed)
    return piece


def grotto(form: Form) -> Piece:
    wide = form["Wide"]
    room = Room(
        bearings=(75, 180, 305),
        radius=6.4,
        bays=(0.5 + 1.2 * wide, 0.8 + 2.2 * wide, 0.8 + 2 * wide),
        height=4.8 + 2.4 * form["Tall"],
        lumps=1.1 * form["Lumpy"],
        stretches=(2.4 * form["LongDoor"], 0, 0),
        mouth=MOUTH,
    )
    piece = _room(room, palette.LAGOON, [0.8] * 3)
    pool = ROOT.moved(-0.2, 0.2).scaled(2.9 + 0.5 * wide)
    outline = [(1, -0.02), (1, 0.02), (0.84, 0.02), (0.58, 0.02)]
    lathe(piece.mesh, pool, outline, palette.WATER, sides=12, roughness=0.1, seed=4)
    for seed, (angle, size) in enumerate(((10, 0.3), (32, 0.2), (125, 0.26), (215, 0.2), (238, 0.32))):
        props.boulder(piece.mesh, pool.turned(angle).moved(y=0.98).scaled(size), palette.BLUE_STONE, seed)
    props.boulder(piece.mesh, pool.stretched(0.8, 0.8, 0.3), palette.BLUE_STONE, 7)
    props.crystals(piece.mesh, ROOT.moved(-0.2, 0.2, 0.3).scaled(3.6 + 1.6 * form["Tall"]), palette.ROSE, 7)
    props.obstacle(piece.collider, pool, 1.05, 0.9)
    clusters = (
        (0, 0.5, 2, palette.AQUA),
        (1, 0.3, 2.5, palette.AQUA),
        (1, 0.78, 1.4, palette.ROSE),
        (2, 0.3, 1.6, palette.ROSE),
        (2, 0.62, 2.6, palette.AQUA),
    )
    for bay, along, size, paints in clusters:
        at = room.at(bay, along, 0.87).scaled(size)
        props.crystals(piece.mesh, at, paints)
        props.obstacle(piece.collider, at, 0.3, 0.9)
    for bay, along, size in ((0, 0.2, 1.1), (1, 0.52, 1.6), (1, 0.62, 0.9), (2, 0.86, 1.3)):
        props.mushroom(piece.mesh, room.at(bay, along, 0.88).scaled(size))
    return piece


def _lava_pond(piece: Piece, at: Anchor, seed: int) -> None:
    outline = [(1.1, props.SUNK), (1.03, 0.26), (0.93, 0.08), (0.6, 0.08)]
    paints = [*palette.DARK_STONE, palette.LAVA, palette.HOT_LAVA]
    lathe(piece.mesh, at, outline, paints, sides=12, roughness=0.12, seed=seed)
    props.obstacle(piece.collider, at, 1.15, 1.2)


def _basalt_columns(piece: Piece, at: Anchor, height: float) -> None:
    for x, y, share in ((0, 0.2, 1), (-0.85, 0, 0.65), (0.85, 0.05, 0.45), (0.1, -0.65, 0.28)):
        outline = [(0.5, props.SUNK), (0.5, height * share)]
        lathe(piece.mesh, at.moved(x, y), outline, palette.GREY_STONE)
    props.obstacle(piece.collider, at, 1.25, height)


def furnace(form: Form) -> Piece:
    wide = form["Wide"]
    room = Room(
        bearings=(0, 180),
        radius=6,
        bays=(0.8 + 2.6 * wide, 0.4 + 1.8 * wide),
        height=4.8 + 2.2 * form["Tall"],
        lumps=0.9 * form["Lumpy"],
        stretches=(2.4 * form["LongDoor"], 0),
        mouth=MOUTH,
    )
    piece = _room(room, palette.BASALT, [5.98, 5.98])
    for bay, side, radius in ((0, 1, 2 + wide), (1, -1, 1.7 + 0.7 * wide)):
        pond = ROOT.moved(side * (1.5 + 1.2 * radius)).stretched(radius, 3 + 0.4 * wide, 1)
        _lava_pond(piece, pond, bay)
        props.boulder(piece.mesh, pond.moved(0.2, side * 0.3).stretched(0.4, 0.3, 1), palette.DARK_STONE, bay)
        _basalt_columns(piece, room.at(bay, 0.2, 0.86), 2.6 + 0.8 * form["Tall"])
        props.crystals(piece.mesh, room.at(bay, 0.84, 0.88).scaled(1.9), palette.GOLD, 5)
        props.obstacle(piece.collider, room.at(bay, 0.84, 0.88), 0.6, 1.7)
        for y in (-2.7, -0.9, 0.9, 2.7):
            box(piece.mesh, ROOT.moved(side * 1.3, y, props.SUNK), (0.2, 0.2, 1.15), palette.POST)
        box(piece.mesh, ROOT.moved(side * 1.3, 0, 0.8), (0.12, 6, 0.18), palette.PLANK)
        box(piece.collider, ROOT.moved(side * 1.3, 0, props.SUNK), (0.2, 6, 1.15), palette.UNSEEN)
    return piece

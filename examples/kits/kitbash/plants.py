"""Trees, bushes and flowers, each standing on its anchor."""

from collections.abc import Sequence

from .mesh import Anchor, Material, Mesh, Paint, tones
from .solids import lathe

PLANT = Material("Plant")
BARK = Paint(PLANT, 0x8A5434)
NEEDLES = tones(PLANT, 0x14805C, 0x1E9C64, 0x3CB86C)
SUMMER = tones(PLANT, 0x2C9C48, 0x48BC48, 0x84D850)
AUTUMN = tones(PLANT, 0xD8482C, 0xF47C28, 0xFCB034)
BLOSSOM = tones(PLANT, 0xDC5C9C, 0xF888BC, 0xFFBCD8)
PETALS = tones(PLANT, 0xFFE45C, 0xFFFFFF, 0xFF6C8C)


def _trunk(mesh: Mesh, at: Anchor, height: float) -> None:
    lathe(mesh, at, [(0.3, -0.1), (0.18, height)], [BARK], sides=5)


def bush(mesh: Mesh, at: Anchor, leaves: Sequence[Paint], seed: int = 0) -> None:
    """A ball 2 m across."""
    outline = [(0.55, -0.1), (1, 0.5), (0.85, 1.15), (0.4, 1.55), (0, 1.62)]
    lathe(mesh, at.turned(seed * 53), outline, leaves, sides=6, roughness=0.12, seed=seed)


def tree(mesh: Mesh, at: Anchor, leaves: Sequence[Paint], seed: int = 0) -> None:
    """4 m high and 3 m across."""
    _trunk(mesh, at, 1.8)
    bush(mesh, at.moved(z=1.6).scaled(1.4), leaves, seed)
    bush(mesh, at.turned(seed * 137).moved(0.95, 0, 1.3).scaled(0.8), leaves, seed + 1)


def pine(mesh: Mesh, at: Anchor) -> None:
    """5 m high and 3 m across."""
    _trunk(mesh, at, 1.1)
    for tier, paint in enumerate(NEEDLES):
        foot = 0.9 + 1.05 * tier
        lathe(mesh, at.turned(30 * tier), [(1.5 - 0.33 * tier, foot), (0, foot + 2)], [paint])


def flowers(mesh: Mesh, at: Anchor, seed: int) -> None:
    """A patch 1 m across."""
    for index in range(3):
        spot = at.turned(seed * 41 + 120 * index).moved(y=0.25 + 0.1 * index)
        lathe(mesh, spot, [(0, -0.05), (0.2, 0.25)], [PETALS[seed % len(PETALS)]], sides=5)

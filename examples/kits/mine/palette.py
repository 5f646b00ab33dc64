"""The mine's doorway, materials and colours."""

from kitbash.mesh import Material, Paint, tones
from kitbash.shells import Doorway, Lining

DOORWAY = Doorway(
    floor=(0, 1.15, 2),
    side=((2.05, 1.0), (1.9, 2.0), (1.45, 2.7)),
    top=((0, 3.2), (0.8, 3.07)),
)

ROCK = Material("Rock")
WOOD = Material("Wood", roughness=0.8)
METAL = Material("Metal", roughness=0.45, metallic=0.2)


def _lining(path: list[int], verge: list[int], *strata: list[int]) -> Lining:
    layers = [tones(ROCK, *colours) for colours in strata]
    return Lining(DOORWAY, tones(ROCK, *path), tones(ROCK, *verge), layers)


_BALLAST = [0xD9A566, 0xD29C5E]
_SAND = [0xF0C57E, 0xE8B970]

SANDSTONE = _lining(_BALLAST, _SAND, [0xA8402F], [0xCE5F36, 0xC55634], [0xE58445], [0xB9503A])
SLATE = _lining(_BALLAST, _SAND, [0x533A78], [0x6C4A92, 0x76509A], [0x9160A6], [0x64458A])
OCHRE = _lining(
    _BALLAST, [*_SAND, 0xE2AF68], [0x9C3B34], [0xC85A36], [0xE58445], [0xB64A37], [0x8E3A44]
)
LAGOON = _lining(
    [0x7FB08C], [0x62B58C, 0x58AB8A, 0x72BF8E], [0x25477E], [0x2C66A0], [0x3A8AB8], [0x39569E]
)
BASALT = _lining(
    [0x94706C], [0x76586A, 0x6C5064, 0x80606E], [0xB03A35], [0x7E2F4A], [0x5E2F55], [0x472C52]
)

# Colliders are never drawn, so their paint is only a placeholder.
UNSEEN = Paint(ROCK, 0)
COLLIDER = Lining(
    Doorway(floor=(0, 2), side=((1.9, 2.0), (1.2, 2.9)), top=((0, 3.2),)),
    [UNSEEN],
    [UNSEEN],
    [[UNSEEN]],
)

RED_STONE = tones(ROCK, 0xB24B35, 0xDC7B48)
GREY_STONE = tones(ROCK, 0x6C5A94, 0x9A86B8)
BLUE_STONE = tones(ROCK, 0x33598F, 0x5D93BC)
DARK_STONE = tones(ROCK, 0x3A2B48, 0x5C4668)
STRIPED_STONE = tones(ROCK, 0x9C3B34, 0xC85A36, 0xE58445, 0xC85A36, 0xB64A37, 0xE58445)

POST, LINTEL, PLANK, SLEEPER = tones(WOOD, 0x96562A, 0xC47F36, 0xDB9C4C, 0x6B3B24)
RED, WHITE = tones(WOOD, 0xE0362C, 0xFFF1D6)
RAIL, IRON, CART, CART_RIM = tones(METAL, 0xC3D8EA, 0x343A52, 0x148F9C, 0x55CCC8)

GOLD = tones(Material("Gold", roughness=0.35, metallic=0.2, glow=0x5A3800), 0xF5A516, 0xFFCE32)
FLAME = Paint(Material("Flame", glow=0xFFD264), 0xFFB43C)
AQUA = tones(Material("Aquamarine", roughness=0.2, glow=0x0A8C9C), 0x18BCD4, 0x9CF4F0)
ROSE = tones(Material("RoseQuartz", roughness=0.2, glow=0x9C1C78), 0xDC3CAC, 0xFFA4E0)
WATER = tones(Material("Water", roughness=0.1, glow=0x045C80), 0x70E4DC, 0x70E4DC, 0x22BCDC, 0x1294D4)
LAVA = Paint(Material("Lava", glow=0xF04408), 0x902808)
HOT_LAVA = Paint(Material("HotLava", glow=0xFF9C14), 0x905810)

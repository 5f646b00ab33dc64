"""The islands' materials and colours."""

from kitbash.mesh import Material, Paint, tones

GROUND = Material("Ground")
PLASTER = Material("Plaster", roughness=0.7)

STRATA = tones(GROUND, 0x7C64B4, 0x9C70AC, 0xC88488, 0xE09C70, 0xC07848)  # From the tip up.
# Turf: its lip, its outer ring and its middle.
MEADOW = tones(GROUND, 0x48AC48, 0x74D050, 0x8CDC58)
WHEAT = tones(GROUND, 0xC8A030, 0xECC848, 0xF8DC64)
HEATHER = tones(GROUND, 0x8458CC, 0xAC80EC, 0xC49CF8)
PAVING = Paint(GROUND, 0xF8E8C0)

WALL, TIMBER, RED, BLUE = tones(PLASTER, 0xFFF4E0, 0x8A5434, 0xE84838, 0x3478E0)
WINDOW = Paint(Material("Window", glow=0xFFC050), 0xFFC050)
GOLD = Paint(Material("Gold", roughness=0.35, glow=0x8C5C00), 0xFFCE32)
CRYSTAL = tones(Material("Crystal", roughness=0.2, glow=0x0A8C9C), 0x18BCD4, 0x9CF4F0)
WATER, SHALLOWS, FOAM = tones(Material("Water", roughness=0.1, glow=0x0C5078), 0x24A8EC, 0x70DCF8, 0xE8FCFF)

#include "formats/tile_picture/tileset.h"

/* Rock has 47 shapes, which one tile with crystals pads to three rows a variant. */
enum {
    ROCK_VARIANTS = 4,
    ROCK_STRIDE = 48,
    LAVA_SHAPES = 16,
    LAVA_VARIANTS = 2,
    SPIKE_VARIANTS = 4,
    FIRST_LAVA = ROCK_VARIANTS * ROCK_STRIDE,
    FIRST_SPIKES = FIRST_LAVA + LAVA_VARIANTS * LAVA_SHAPES,
    FIRST_DEEP_ROCK = FIRST_SPIKES + 2 * SPIKE_VARIANTS,
    TILES_TO_A_CRYSTAL = 23
};

static const tile_point around[8] = {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}};

/* A corner shows only if both of the sides next to it are joined. */
static uint32_t joins_that_show(uint32_t joins) {
    for (uint32_t corner = 1; corner < 8; corner += 2)
        if (!(joins >> (corner - 1) & 1) || !(joins >> ((corner + 1) % 8) & 1)) joins &= ~(1u << corner);
    return joins;
}

void tileset_fill(tileset *tileset) {
    uint8_t shape = 0;
    for (uint32_t joins = JOIN_ALL + 1; joins-- > 0;) {
        if (joins_that_show(joins) != joins) continue;
        for (int variant = 0; variant < ROCK_VARIANTS; variant++)
            tileset->looks[variant * ROCK_STRIDE + shape] =
                (tile_look){MW_TILE_SOLID, (uint8_t)joins, (uint8_t)variant, false};
        tileset->rock_by_joins[joins] = shape++;
    }
    for (uint32_t joins = 0; joins <= JOIN_ALL; joins++)
        tileset->rock_by_joins[joins] = tileset->rock_by_joins[joins_that_show(joins)];
    for (int variant = 0; variant < ROCK_VARIANTS; variant++)
        tileset->looks[variant * ROCK_STRIDE + shape] =
            (tile_look){MW_TILE_SOLID, JOIN_ALL, (uint8_t)variant, true};

    for (uint32_t i = 0; i < LAVA_VARIANTS * LAVA_SHAPES; i++) {
        uint32_t joins = (i & 1) | (i & 2) << 1 | (i & 4) << 2 | (i & 8) << 3;
        tileset->looks[FIRST_LAVA + i] =
            (tile_look){MW_TILE_LAVA, (uint8_t)joins, (uint8_t)(i / LAVA_SHAPES), false};
    }
    for (int i = 0; i < 2 * SPIKE_VARIANTS; i++)
        tileset->looks[FIRST_SPIKES + i] = (tile_look){MW_TILE_SPIKES, i < SPIKE_VARIANTS ? JOIN_DOWN : JOIN_UP,
                                                       (uint8_t)(i % SPIKE_VARIANTS), false};
    for (uint32_t i = FIRST_DEEP_ROCK; i < TILESET_COUNT; i++)
        tileset->looks[i] =
            (tile_look){MW_TILE_SOLID, JOIN_ALL, (uint8_t)(ROCK_VARIANTS + i - FIRST_DEEP_ROCK), false};
}

static int32_t choose_rock(const tileset *tileset, const mw_tile_map *map, int32_t x, int32_t y, int32_t luck) {
    uint32_t joins = 0;
    for (uint32_t i = 0; i < 8; i++) {
        mw_tile neighbour = tile_map_at(map, x + around[i].x, y + around[i].y);
        joins |= (uint32_t)(neighbour == MW_TILE_SOLID || neighbour == MW_TILE_LAVA) << i;
    }
    int32_t first = luck % ROCK_VARIANTS * ROCK_STRIDE, more = luck / ROCK_VARIANTS;
    if (joins != JOIN_ALL) return first + tileset->rock_by_joins[joins];
    if (more % TILES_TO_A_CRYSTAL == 0) return first + ROCK_STRIDE - 1;
    return more % 3 == 0 ? first : FIRST_DEEP_ROCK + more / 3 % (TILESET_COUNT - FIRST_DEEP_ROCK);
}

int32_t tileset_choose(const tileset *tileset, const mw_tile_map *map, int32_t x, int32_t y) {
    mw_tile kind = tile_map_at(map, x, y);
    if (kind == MW_TILE_OPEN) return -1;
    /* By place alone, so that an edit changes no tile but those next to it. */
    int32_t luck = (int32_t)(tile_chance(x, y, 0) * 0x1p24);
    if (kind == MW_TILE_SOLID) return choose_rock(tileset, map, x, y, luck);
    if (kind == MW_TILE_SPIKES)
        return FIRST_SPIKES + SPIKE_VARIANTS * tile_map_spikes_hang(map, x, y) + luck % SPIKE_VARIANTS;
    int32_t shape = 0;
    for (int32_t side = 0; side < 4; side++)
        shape |= (tile_map_at(map, x + around[2 * side].x, y + around[2 * side].y) == MW_TILE_LAVA) << side;
    return FIRST_LAVA + luck % LAVA_VARIANTS * LAVA_SHAPES + shape;
}

const char *tile_type_name(mw_tile kind) {
    return kind == MW_TILE_SOLID    ? "solid"
           : kind == MW_TILE_LAVA   ? "lava"
           : kind == MW_TILE_SPIKES ? "spikes"
                                    : "open";
}

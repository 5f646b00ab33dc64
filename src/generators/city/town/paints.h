/* The town's own materials. Each has a name, so that a game can replace it or label pixels by it. */
#ifndef CITY_TOWN_PAINTS_H
#define CITY_TOWN_PAINTS_H

#include "level/materials.h"

/* A mesh's primitives come in this order. */
typedef enum town_paint {
    PAINT_ASPHALT,
    PAINT_SIDEWALK,
    PAINT_KERB,
    PAINT_CONCRETE,
    PAINT_GRASS,
    PAINT_LAWN,
    PAINT_PAVING,
    PAINT_GRAVEL,
    PAINT_POND,
    PAINT_HEDGE,
    PAINT_CREAM, /* the walls */
    PAINT_WHITE,
    PAINT_OCHRE,
    PAINT_ROSE,
    PAINT_SAGE,
    PAINT_SKY,
    PAINT_BRICK,
    PAINT_SANDSTONE,
    PAINT_TILES, /* the pitched roofs */
    PAINT_OLD_TILES,
    PAINT_SLATE,
    PAINT_COPPER,
    PAINT_FLAT_ROOF,
    PAINT_TRIM,
    PAINT_WINDOW,
    PAINT_BLUE_GLASS,
    PAINT_GREEN_GLASS,
    PAINT_RED, /* the doors, signs and awnings */
    PAINT_GREEN,
    PAINT_BLUE,
    PAINT_AMBER,
    PAINT_METAL,
    PAINT_WOOD,
    PAINT_LEAVES,
    PAINT_LIGHT_LEAVES,
    PAINT_NEEDLES,
    PAINT_BLOSSOM,
    PAINT_LAMP,
    PAINT_MARKING, /* from here on, no part of a collider */
    PAINT_CENTRE_LINE,
    PAINT_SEA,
    PAINT_COUNT
} town_paint;

/* Adds the paint's material to the library. */
bool paint_add(material_library *library, town_paint paint, int32_t *index);

/* Adds a matt material that shows this PNG, which is copied. */
bool paint_add_image(material_library *library, const char *name, const uint8_t *png, size_t size, int32_t *index);

#endif

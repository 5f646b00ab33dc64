/* Gathers flat-shaded triangles in a few plain materials, and makes them the meshes of a level. */
#ifndef GENERATORS_CAVERN_FACETS_H
#define GENERATORS_CAVERN_FACETS_H

#include "base/maths.h"
#include "formats/picture/colour.h"
#include "level/tile_map.h"

#include <mapwright/level.h>

typedef enum finish {
    FINISH_PALE_ROCK,
    FINISH_ROCK,
    FINISH_DARK_ROCK,
    FINISH_DEEP_ROCK,
    FINISH_MOSS,
    FINISH_FAR_WALL,
    FINISH_LAVA,
    FINISH_HOT_LAVA,
    FINISH_SPIKES,
    FINISH_FIRST_LOCK,                                   /* and one for each further lock colour */
    FINISH_NONE = FINISH_FIRST_LOCK + LOCK_COLOUR_COUNT, /* of a collider */
    FINISH_COUNT
} finish;

typedef struct facets {
    arena *arena; /* the level's */
    arena scratch;
    colour_tables colours;
    LIST(float) corners[FINISH_COUNT];
    int32_t material_after[FINISH_COUNT]; /* one more than the index of its material, or 0 before its first use */
    LIST(mw_material) materials;
    LIST(mw_mesh) meshes;
} facets;

/* Corners run counter-clockwise as seen from the front. */
bool facets_add_triangle(facets *facets, finish finish, vec3 a, vec3 b, vec3 c);
bool facets_add_quad(facets *facets, finish finish, vec3 a, vec3 b, vec3 c, vec3 d);
bool facets_add_box(facets *facets, finish finish, vec3 centre, vec3 size);

/* Makes a mesh of what has been added since the last one. `*mesh` is its index, or -1 if that was nothing. */
bool facets_take_mesh(facets *facets, const char *name, int32_t *mesh);

#endif

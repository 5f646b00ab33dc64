/* A look is everything that one kind of view decides: its camera, its shading and what is drawn over it. */
#ifndef FORMATS_PICTURE_LOOK_H
#define FORMATS_PICTURE_LOOK_H

#include "formats/picture/facet.h"
#include "formats/picture/glow.h"
#include "formats/picture/overlay.h"

typedef struct look {
    const scene *scene;
    camera camera;
    back_faces backs;

    /* The colour to display, from 0 to 1. Called from several threads at once. */
    vec3 (*shade)(const struct look *look, const facet *facet, const spot *spot);
    /* Optional: paints one row of what lies behind the scene, over the backdrop. Likewise. */
    void (*underlay)(const struct look *look, int32_t y, vec3 *row);
    const void *lighting; /* what both need */

    double outline;  /* how much a step in depth darkens what lies behind it, from 0 to 1 */
    bool is_crowded; /* so the outline is no darker where one piece is in front of another */
    double seam;     /* likewise, where two pieces meet */
    glow glow;
    overlay overlay;
} look;

/* From above, coloured by height. */
bool look_top(arena *arena, const scene *scene, int32_t longer_side, look *look);

/* From above: the field, which has its heights, hill-shaded, with the scene standing on it. */
bool look_map(arena *arena, const scene *scene, const mw_height_field *field, int32_t longer_side, look *look);

/* From above: a level with roads, as a street map. */
bool look_streets(arena *arena, const mw_level *level, int32_t longer_side, look *look);

/* Isometric, with the level's materials under a sun and a sky. */
bool look_iso(arena *arena, const scene *scene, int32_t longer_side, look *look);

/* The same light, for a camera that is framed already. */
bool look_daylight(arena *arena, const scene *scene, const camera *camera, look *look);

#endif

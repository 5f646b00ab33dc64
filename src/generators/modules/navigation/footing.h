/* Where a walker's feet go in a piece: its floor, the foot of each doorway, and the bones that lead between them.
 * Found once, at rest. */
#ifndef MODULES_FOOTING_H
#define MODULES_FOOTING_H

#include "analysis/probe.h"
#include "generators/modules/navigation/posed.h"

typedef struct doorway {
    double foot;    /* the floor's height in the socket's space */
    double setback; /* how far into the piece that floor begins */
    box3 opening;   /* in that space: the rim, or a guess for a socket that has none */
    int32_t bone;   /* the nearest, or -1 */
} doorway;

/* The place on the floor under a bone's head, in the bone's space. */
typedef struct bone_foot {
    bool is_on_way; /* it bends the mesh, and has floor under it */
    vec3 position, up;
} bone_foot;

typedef struct footing {
    doorway *doorways; /* one a socket */
    bone_foot *bones;
    double width;       /* of the narrowest doorway */
    vec3 centre;        /* of the floor */
    corners *triangles; /* those of the walked hull, wound so that floors face up */
    skin floor;         /* the points of the floor alone, */
    LIST(corners) floor_triangles;
} footing;

/* Sets the kit's `footings`. */
bool footings_find(arena *arena, kit *kit);

/* Square metres, for a pose whose palette is made. `points` has room for those of the walked hull. */
double footing_area(const footing *footing, const pose *pose, float4 *points);

#endif

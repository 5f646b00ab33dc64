/* A placement of a finished plan, posed in the world so that it can be probed. */
#ifndef MODULES_POSED_H
#define MODULES_POSED_H

#include "generators/modules/kit/pose.h"
#include "generators/modules/plan.h"

typedef struct posed {
    const placement *placement; /* NULL until posed_set */
    const piece *piece;
    affine transform;
    pose pose;
    body bodies[2];
    bool has_palette, has_body[2];
} posed;

/* With room for any piece of the kit. */
bool posed_allocate(arena *arena, const kit *kit, posed *posed);

/* Poses the bones and sockets. Meshes are skinned when first asked for. */
void posed_set(posed *posed, const kit *kit, const placement *placement);

body *posed_visible(posed *posed);
body *posed_collider(posed *posed); /* has no triangles if the piece has none */
body *posed_walked(posed *posed);   /* the collider, or else what is visible */

static inline affine posed_socket(const posed *posed, size_t socket) {
    return affine_multiply(&posed->transform, &posed->pose.sockets[socket]);
}

/* The box round both meshes. */
box3 posed_bounds(posed *posed);

/* A collider that `rig` derives has no hull: it only simplifies what is visible. */
static inline const hull *piece_walked_hull(const piece *piece) {
    return piece->collider.hull.shape.tree.triangle_count > 0 ? &piece->collider.hull : &piece->visible.hull;
}

#endif

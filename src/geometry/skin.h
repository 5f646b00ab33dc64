/* Morphing and linear blend skinning. Vertices with equal weights form a group, whose matrix is blended once. */
#ifndef GEOMETRY_SKIN_H
#define GEOMETRY_SKIN_H

#include "base/hash.h"
#include "geometry/float4.h"

/* A slot is an index into the palette of matrices that a pose provides. */
typedef struct skin_influence {
    uint32_t slot;
    float weight;
} skin_influence;

typedef struct skin_group {
    uint32_t first, count; /* influences; at least one */
    int32_t then;          /* a slot that is applied after the blend, or -1 */
} skin_group;

/* What a morph at full weight adds to one vertex. */
typedef struct skin_offset {
    float4 position, normal, tangent;
    uint32_t vertex;
} skin_offset;

typedef LIST(skin_offset) skin_morph;

typedef struct skin {
    size_t vertex_count;
    float4 *positions;
    float4 *normals, *tangents; /* either may be NULL; a tangent's sign is its fourth lane */
    uint32_t *group_of;
    LIST(skin_group) groups;
    LIST(skin_influence) influences;
    table known_groups;
    skin_morph *morphs;
    size_t morph_count;
} skin;

/* Finds or adds the group with these influences, which must not point into the skin. */
bool skin_add_group(arena *arena, skin *skin, const skin_influence *influences, uint32_t count, int32_t then,
                    uint32_t *group);

/* A skin of the listed vertices (all, if `vertices` is NULL), with only the groups that they use. */
bool skin_select(arena *arena, const skin *from, const uint32_t *vertices, size_t count, bool with_directions,
                 skin *to);

typedef struct skin_pose {
    const matrix4 *palette;
    const double *morph_weights;
    matrix4 *matrices; /* scratch: one a group */
    float4 *morphed;   /* scratch: one a vertex */
} skin_pose;

/* Writes the posed positions and returns their box. */
box4 skin_points(const skin *skin, const skin_pose *pose, float4 *points);

/* Writes packed arrays as in mw_primitive. Each needs room for one float more than it holds. `normals` and
 * `tangents` are written if the skin has them. */
void skin_bake(const skin *skin, const skin_pose *pose, float *positions, float *normals, float *tangents);

#endif

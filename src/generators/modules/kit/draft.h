/* A piece while it is being prepared, and the stages that prepare it. */
#ifndef MODULES_DRAFT_H
#define MODULES_DRAFT_H

#include "generators/modules/kit/kit.h"
#include "geometry/topology.h"

/* A vertex this near to a socket's plane is in it. */
#define PLANE_TOLERANCE 1e-3

typedef struct draft_vertex {
    uint64_t planes; /* the sockets whose plane it is in */
    int32_t socket;  /* whose rim it belongs to, or -1 */
    vec3 local;      /* its place in that socket's space */
    int32_t station;
} draft_vertex;

typedef struct draft_surface {
    surface *result;
    skin skin;
    LIST(corners) triangles;
    vec3 *rest; /* in the piece's space */
    topology topology;
    draft_vertex *vertices;
} draft_surface;

/* All that the recipe says of a piece's geometry, apart from the piece's own options. */
typedef struct shaping {
    double gap, max_slope;
    int32_t gravity;
} shaping;

typedef struct draft {
    arena *arena, *scratch; /* the recipe's, and one that goes when the kit is ready */
    shaping shaping;
    model model;
    bool has_derived_collider; /* as in rigged_model */
    piece *piece;
    bool can_roll;                     /* some socket may need twisting, though the piece is no corridor */
    draft_surface surfaces[2];         /* the visible one, then the collider */
    int32_t socket_nodes[MAX_SOCKETS]; /* of the rig, or -1 */
} draft;

/* Whether `name` is `word` in any letter case, perhaps with a suffix such as ".001". */
bool name_is(const char *name, const char *word);

/* The length of the name without such a suffix. */
size_t name_length(const char *name);

bool node_is_socket(const model_node *node);
bool node_is_collider(const model *model, const model_node *node); /* of a node with a mesh */

/* In the order that they run. Those that take all the drafts compare the pieces. */
bool surfaces_gather(draft *draft);
bool sockets_find(draft *draft);
bool rims_find(draft *draft);
bool frames_fit(draft *draft);
bool profiles_match(draft *drafts, size_t count);
void mouths_find(draft *draft);
bool stations_assign(draft *draft);
bool surfaces_finish(draft *draft);
bool axes_find(draft *draft);
bool traits_find(draft *draft);
bool roles_assign(arena *arena, kit *kit);
bool ways_find(arena *arena, kit *kit);

/* Of a piece with one or two sockets: whether it is more than twice as wide inside as the holes in its walls. */
bool mouths_open_into_room(const draft *draft);

/* The blend of a vertex's slots at rest. */
affine draft_vertex_rest(const draft *draft, const draft_surface *surface, size_t vertex);

#endif

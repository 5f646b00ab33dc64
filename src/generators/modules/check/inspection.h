/* Verifies a level from its built meshes. It takes the kit's word for which vertices form a rim or a floor, and
 * the planner's for nothing. */
#ifndef MODULES_INSPECTION_H
#define MODULES_INSPECTION_H

#include "generators/modules/plan.h"
#include "geometry/grid.h"

enum { INSPECTED_BODIES = 64 };

typedef struct inspection {
    arena *arena;
    report *report;
    const mw_level *level;
    const kit *kit;
    const plan *plan;
    size_t faults;
    size_t joints, matched_rims, open_sockets; /* so far; the rims are those compared edge by edge */
    double widest_seam;                        /* metres */
    bool *is_mesh_tested;                      /* for folds */
    grid grid;                                 /* of the modules that have been inspected */
    LIST(vec3) outline;                        /* scratch */
    body own, collider;
    struct {
        size_t index; /* plus 1 */
        body body;
    } others[INSPECTED_BODIES];
} inspection;

/* A broken level is broken in many places, and the first few tell enough. */
enum { MOST_FAULTS = 100 };

#define inspection_fault(inspection, rule, index, place, ...)                                                      \
    ((inspection)->faults++ >= MOST_FAULTS ||                                                                      \
     report_fault((inspection)->report, rule, (inspection)->level->pieces[index].id, place, __VA_ARGS__))

/* Such as "tunnel m12". */
typedef struct piece_label {
    char text[96];
} piece_label;

piece_label inspection_label(const inspection *inspection, size_t index);

static inline const piece *inspection_piece(const inspection *inspection, size_t index) {
    return &inspection->kit->pieces[inspection->plan->placements[index].piece];
}

/* Two such pieces need no test against each other, nor either by itself. */
static inline bool inspection_is_settled(const inspection *inspection, size_t index) {
    return inspection->plan->is_settled && inspection->plan->is_settled[index];
}

/* A vertex of a built mesh, counted through its primitives. */
vec3 mesh_vertex(const mw_mesh *mesh, size_t vertex);

/* A module's visible mesh, until the next call. NULL on failure. */
body *inspection_body(inspection *inspection, size_t index);

/* In the world. */
affine inspection_socket(const inspection *inspection, size_t index, size_t socket);

/* Each returns false only if it could not be run. */
bool inspect_body(inspection *inspection, size_t index);
bool inspect_joints(inspection *inspection, size_t index);
bool inspect_counts(inspection *inspection);
bool inspect_structure(inspection *inspection);
bool inspect_fixtures(inspection *inspection); /* after all bodies */
bool inspect_reach(inspection *inspection);

#endif

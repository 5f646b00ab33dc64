/* Every decision of a module level: which pieces, where, in what pose, and joined to what. */
#ifndef MODULES_PLAN_H
#define MODULES_PLAN_H

#include "generators/modules/kit/kit.h"

typedef struct joint {
    int32_t placement, socket; /* -1 for a socket that is open */
} joint;

typedef struct placement {
    uint32_t id; /* the N of "mN" */
    uint32_t piece;
    vec3 position;
    quat rotation;
    const double *dials, *twists; /* one for each of the piece's dials and sockets; twists in degrees */
    const joint *joints;          /* one for each socket */
    bool is_pinned;
} placement;

/* A gate across a joint of the main path, and the piece that holds its key. */
typedef struct lock {
    joint gate; /* the socket on the start's side */
    uint32_t key;
} lock;

/* A prop or a marker. */
typedef struct fixture {
    uint32_t entry; /* among the recipe's props, or its markers */
    uint32_t host;  /* the placement that it is in */
    vec3 position;
    quat rotation;
    uint32_t id; /* the N of "pN" or "TYPE_N" */
    bool is_pinned;
} fixture;

/* What edits by hand have put in the place of the recipe's numbers. Zeros leave those in force. */
typedef struct figures {
    int32_t count, main_path, loops;
    bool has_loops;
    const int32_t *props, *markers; /* a count for each of the recipe's */
} figures;

/* No id from these on has ever been used in the level. Only an edited level has one for `pieces`. */
typedef struct next_ids {
    uint32_t pieces, props, markers;
} next_ids;

typedef struct plan {
    const placement *placements; /* the first is the start */
    size_t count;
    uint32_t goal;     /* the start itself in a circuit */
    const lock *locks; /* in the order that they are met */
    size_t lock_count;
    const fixture *props, *markers; /* the start, goal, keys and gates are not among these */
    size_t prop_count, marker_count;
    double attempts;
    figures figures;
    next_ids next_ids;
    bool is_from_file; /* and not verified since, so that it may break any rule */

    /* Only while an edit is verified: the placements that it took unchanged from a sound level, or NULL. */
    const bool *is_settled;
} plan;

/* The numbers that the level must have. */
int32_t plan_wanted_loops(const kit *kit, const plan *plan);
int32_t plan_wanted_props(const kit *kit, const plan *plan, size_t entry);
int32_t plan_wanted_markers(const kit *kit, const plan *plan, size_t entry);

/* The generator's entries of the same names. */
bool modules_plan(level *level);
bool modules_read_plan(level *level, const document *source);
void modules_write_plan(const level *level, json_writer *writer);
bool modules_build(level *level);
bool modules_check(const level *level, report *report);
bool modules_pose(level *level, size_t piece, const mw_value *dials, size_t dial_count);
bool modules_edit(level *edited, const level *old, const struct edit *edit);

typedef struct id_text {
    char text[16];
} id_text;

id_text placement_id(const placement *placement);

/* Equal for placements of one model in one pose and place, in this kit or in another. */
uint64_t placement_fingerprint(const kit *kit, const placement *placement);

/* The copy shares no memory with the plan. */
bool plan_copy(arena *arena, const kit *kit, const plan *plan, struct plan *copy);

/* Beyond all ids that the plan has or has had. */
next_ids plan_next_ids(const plan *plan);

/* For each placement, the joints crossed on the shortest way from `from`; -1 if there is none. NULL on failure. */
int32_t *plan_distances(arena *arena, const kit *kit, const plan *plan, uint32_t from);

#endif

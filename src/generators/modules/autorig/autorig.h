/* Turns a static, straight model into a piece that bends. */
#ifndef MODULES_AUTORIG_H
#define MODULES_AUTORIG_H

#include "generators/modules/options.h"
#include "level/model.h"

typedef struct rigged_model {
    model model;
    int32_t collider; /* among its meshes, or -1 */
    uint64_t hash;    /* of its bones and dials */
    /* The collider was made here. Its shape then depends on meshoptimizer, so no plan may depend on it. */
    bool has_derived_collider;
} rigged_model;

/* The result is in `arena`, in the space of `source`, and shares its materials and names. */
bool autorig(arena *arena, const model *source, const rig_options *options, rigged_model *result);

#endif

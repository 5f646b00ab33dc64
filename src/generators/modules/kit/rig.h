/* A model's nodes and dials: what turns dial values into slot matrices and morph weights. */
#ifndef MODULES_RIG_H
#define MODULES_RIG_H

#include "base/hash.h"
#include "level/model.h"

/* What one dial at full does to a node. Turns are rotation vectors, so those of several dials add up. */
typedef struct rig_move {
    uint32_t dial;
    vec3 shift, turn, growth;
} rig_move;

typedef struct rig_node {
    const char *name;
    int32_t parent;
    bool is_joint;
    bool is_moving; /* it or an ancestor has moves */
    vec3 position, scale;
    quat rotation;
    affine rest; /* in the piece's space */
    LIST(rig_move) moves;
    uint32_t first_morph; /* of its mesh, among the rig's */
} rig_node;

/* Takes a vertex from the model's arrays to the piece's space. */
typedef struct rig_slot {
    uint32_t node;
    affine bind;
} rig_slot;

typedef struct rig_drive {
    uint32_t dial, morph;
    double amount;
} rig_drive;

/* Node 0 is a root of our own, which scales and centres the piece; the model's node N is N + 1. */
typedef struct rig {
    rig_node *nodes;
    size_t node_count;
    LIST(rig_slot) slots;
    table known_slots;
    LIST(const char *) dials; /* names; an animation and a morph of one name are one dial */
    LIST(rig_drive) drives;
    size_t morph_count;
} rig;

bool rig_load(arena *arena, const model *model, double scale, rig *rig);

/* Moves the whole piece. */
void rig_shift(rig *rig, vec3 by);

/* Finds or adds the slot. */
bool rig_add_slot(arena *arena, rig *rig, uint32_t node, const affine *bind, uint32_t *slot);

affine rig_slot_rest(const rig *rig, uint32_t slot);

/* Fills one of each for every node, slot and morph. */
void rig_pose(const rig *rig, const double *dials, affine *nodes, affine *slots, double *morph_weights);

#endif

/* One piece of a built level on its way to a new pose. */
#ifndef MODULES_CHANGE_H
#define MODULES_CHANGE_H

#include "generators/modules/dressing/landmarks.h"

/* A prop or a marker of the piece, and where it is to go. */
typedef struct move {
    size_t index; /* among the plan's props or markers */
    fixture to;
} move;

typedef struct move_list {
    move *items;
    size_t count, capacity;
} move_list;

typedef struct change {
    level *level;
    arena *scratch;
    context *context;
    const kit *kit;
    const plan *plan; /* as it will be, but for the moves */
    uint32_t index;
    const char *label;  /* such as "tunnel m12" */
    const box3 *bounds; /* of each piece */
    posed before, other;
    host after;
    move_list props, markers;
    const fixture *landmarks;
} change;

#define refuse_change(change, ...)                                                                                 \
    (context_record((change)->context, MW_ERROR_RULES, __VA_ARGS__),                                               \
     context_prefix((change)->context, "%s cannot take this pose: ", (change)->label), false)

/* Fails unless the piece keeps its sockets and the recipe's rules, and neither folds nor overlaps. */
bool change_vet(change *change);

/* Carries the piece's props and markers along with its floor and walls. Fails if one no longer fits. */
bool change_carry(change *change);

#endif

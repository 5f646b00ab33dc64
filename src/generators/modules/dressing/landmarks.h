/* The markers that follow from the plan: the start, the goal, and each lock's key and gate. */
#ifndef MODULES_LANDMARKS_H
#define MODULES_LANDMARKS_H

#include "generators/modules/dressing/seating.h"

/* The `entry` of a landmark. They are listed in this order, with a key and a gate for each lock. */
typedef enum landmark { LANDMARK_START, LANDMARK_GOAL, LANDMARK_KEY, LANDMARK_GATE } landmark;

static inline size_t landmark_count(const kit *kit, const plan *plan) {
    return kit->dressing && kit->dressing->has_landmarks ? 2 + 2 * plan->lock_count : 0;
}

static inline size_t key_landmark(size_t lock) {
    return 2 + 2 * lock;
}

static inline size_t gate_landmark(size_t lock) {
    return 3 + 2 * lock;
}

/* What a key and its gate share. NULL on failure. */
const char *lock_name(arena *arena, size_t lock);

/* NULL on failure. `host` is scratch, and `depths` are the pieces' distances from the start. */
fixture *landmarks_find(arena *arena, const plan *plan, const int32_t *depths, host *host);

/* A marker on a spot of the host, or at its centre if that is NULL, which faces one of its doorways. */
fixture marker_on(host *host, const spot *spot, int32_t socket);

/* The socket of a placement that leads towards the start, or else its first. */
int32_t socket_to_start(const kit *kit, const plan *plan, const int32_t *depths, uint32_t placement);

#endif

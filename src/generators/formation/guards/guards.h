/* The promises of a formation, each of which is kept by removing objects. */
#ifndef FORMATION_GUARDS_H
#define FORMATION_GUARDS_H

#include "generators/formation/formation.h"
#include "geometry/grid.h"

/* Removes what breaks a promise, notes it in the plan and warns of it. It finds a way unless the plan has one, and
 * fails with MW_ERROR_RULES where only removing an object that `is_fixed` would help. */
bool guards_apply(level *level, formation_plan *plan);

static inline placed_hull object_hull(const formation *formation, const object *object) {
    return hull_place(&formation->stock.forms.items[object->form].hull, object_transform(object));
}

/* The way that keeps within the formation and costs it the fewest objects. Its points are in `arena`. */
bool way_search(arena *arena, struct arena *scratch, const formation *formation, const object_list *objects,
                way *way);

/* Hulls of which no two intersect. */
typedef struct crowd {
    grid grid;
    hull_bench bench;
    LIST(placed_hull) members;
} crowd;

/* `size` is about that of a typical member. */
crowd crowd_make(arena *arena, double size);

/* Sets `*other` to a member that the hull intersects, or else to TABLE_NONE and makes it the next member. */
bool crowd_join(crowd *crowd, const placed_hull *placed, uint32_t *other);

/* The triangles in every stretch of one length, wherever it begins. */
typedef struct tally {
    double stretch;
    double *starts; /* rising; the fullest stretch begins at one of these */
    size_t count, leaves;
    int64_t *added, *most; /* a tree over the starts: what all below a node have gained, and their greatest */
} tally;

/* Takes the distances at which triangles may be added, and sorts them. */
bool tally_make(arena *arena, double *distances, size_t count, double stretch, tally *tally);
void tally_add(tally *tally, double distance, int64_t triangles);

static inline int64_t tally_fullest(const tally *tally) {
    return tally->most[1];
}

#endif

#include "generators/formation/guards/guards.h"

#include "base/text.h"

#include <stdlib.h>

typedef struct guard {
    level *level;
    context *context;
    arena *scratch;
    const formation *formation;
    formation_plan *plan;
    bool *goes; /* for each object */
} guard;

static bool note_progress(const guard *guard, size_t done) {
    return done % 4096 != 0 ||
           progress(guard->context, "guarding", (double)done / (double)guard->plan->objects.count);
}

static bool condemn(guard *guard, size_t index, const char *fault) {
    const object *object = &guard->plan->objects.items[index];
    guard->goes[index] = true;
    return !object->is_fixed || fail(guard->context, MW_ERROR_RULES, "%s %s%s", object_id_text(object->id).text,
                                     fault, object->is_pinned ? "; unpin it, or loosen the guard" : "");
}

static bool sweep(guard *guard, removal_cause cause, const char *purpose) {
    object_list *objects = &guard->plan->objects;
    size_t kept = 0, before = objects->count;
    for (size_t i = 0; i < before; i++) {
        if (guard->goes[i])
            TRY(LIST_PUSH(&guard->level->arena, guard->plan->removed, (removal){objects->items[i].id, cause}));
        else
            objects->items[kept++] = objects->items[i];
        guard->goes[i] = false;
    }
    objects->count = kept;
    if (kept < before)
        warn(guard->context, "%s: removed %zu of %zu objects %s", guard->level->recipe->path, before - kept, before,
             purpose);
    return true;
}

static bool keep_way_open(guard *guard) {
    formation_plan *plan = guard->plan;
    double clearance = guard->formation->options->clearance;
    if (plan->way.count == 0)
        TRY(way_search(&guard->level->arena, guard->scratch, guard->formation, &plan->objects, &plan->way));
    for (size_t i = 0; i < plan->objects.count; i++) {
        placed_hull placed = object_hull(guard->formation, &plan->objects.items[i]);
        TRY(note_progress(guard, i));
        if (way_distance(&plan->way, &placed, clearance) < clearance) TRY(condemn(guard, i, "is in the way"));
    }
    return sweep(guard, REMOVED_FOR_CLEARANCE, "to keep the way open (clearance)");
}

/* Of two that intersect, the earlier stays. */
static bool part_objects(guard *guard) {
    const object_list *objects = &guard->plan->objects;
    double size = 0;
    for (size_t i = 0; i < objects->count; i++)
        size += object_size(guard->formation, &objects->items[i]) / (double)objects->count;
    crowd crowd = crowd_make(guard->scratch, size);
    for (int is_fixed = 1; is_fixed >= 0; is_fixed--) {
        for (size_t i = 0; i < objects->count; i++) {
            if (objects->items[i].is_fixed != is_fixed) continue;
            placed_hull placed = object_hull(guard->formation, &objects->items[i]);
            uint32_t other;
            TRY(note_progress(guard, i) && crowd_join(&crowd, &placed, &other));
            if (other != TABLE_NONE) TRY(condemn(guard, i, "intersects another object"));
        }
    }
    return sweep(guard, REMOVED_FOR_INTERSECTION, "that intersected others (no_intersections)");
}

typedef struct claim {
    double rank;
    size_t index;
} claim;

static int compare_claims(const void *a, const void *b) {
    const claim *first = a, *second = b;
    if (first->rank != second->rank) return first->rank < second->rank ? -1 : 1;
    return (first->index > second->index) - (first->index < second->index);
}

/* Objects claim the budget in a random order that favours the large, so a crowded stretch is thinned evenly. */
static bool keep_budget(guard *guard) {
    const object_list *objects = &guard->plan->objects;
    const budget_options *budget = &guard->formation->options->budget;
    double *distances;
    claim *claims;
    tally tally;
    TRY(ALLOCATE_RAW(guard->scratch, distances, objects->count) &&
        ALLOCATE_RAW(guard->scratch, claims, objects->count));
    for (size_t i = 0; i < objects->count; i++) {
        const object *object = &objects->items[i];
        random_stream stream = {object_key(object->id), 0};
        distances[i] = object_distance(object);
        claims[i] = (claim){
            object->is_fixed ? -1 : random_unit(&stream) / (object_size(guard->formation, object) + 1e-9), i};
    }
    qsort(claims, objects->count, sizeof *claims, compare_claims);
    TRY(tally_make(guard->scratch, distances, objects->count, budget->stretch, &tally));
    for (size_t i = 0; i < objects->count; i++) {
        const object *object = &objects->items[claims[i].index];
        int64_t triangles = (int64_t)object_form(guard->formation, object)->triangle_count;
        TRY(note_progress(guard, i));
        tally_add(&tally, object_distance(object), triangles);
        if (tally_fullest(&tally) <= budget->triangles) continue;
        tally_add(&tally, object_distance(object), -triangles);
        TRY(condemn(guard, claims[i].index, "takes its stretch over the triangle budget"));
    }
    return sweep(guard, REMOVED_FOR_BUDGET, "to keep within the triangle budget (budget)");
}

static bool apply(guard *guard) {
    const formation_options *options = guard->formation->options;
    object_list *objects = &guard->plan->objects;
    TRY(ALLOCATE(guard->scratch, guard->goes, objects->count));
    if (options->clearance > 0) TRY(keep_way_open(guard));
    if (options->no_intersections) TRY(part_objects(guard));
    if (options->budget.source) TRY(keep_budget(guard));
    return true;
}

bool guards_apply(level *level, formation_plan *plan) {
    arena scratch = arena_make(level->arena.context);
    bool is_done = apply(&(guard){level, scratch.context, &scratch, level->recipe->prepared, plan, NULL});
    arena_free(&scratch);
    return is_done;
}

#include "generators/formation/dna.h"
#include "generators/formation/guards/guards.h"

#include "base/text.h"

/* Those of the dna follow. */
enum {
    OBJECTS,
    TRIANGLES,
    LENGTH,
    DURATION,
    TEMPO,
    MIN_CLEARANCE,
    MONOTONY,
    REMOVED,
    GENES = REMOVED + REMOVED_BY_EDIT
};

bool formation_name_metrics(mw_recipe *recipe, const formation *formation) {
    static const char *const names[GENES] = {"objects",
                                             "triangles",
                                             "length",
                                             "duration",
                                             "tempo",
                                             "min_clearance",
                                             "monotony",
                                             "removed_for_clearance",
                                             "removed_for_intersection",
                                             "removed_for_budget"};
    for (size_t i = 0; i < GENES; i++) TRY(LIST_PUSH(&recipe->arena, recipe->metric_names, names[i]));
    for (size_t i = 0; i < formation->options->dna.count; i++) {
        const char *name = text_format(&recipe->arena, "dna.%s", formation->options->dna.items[i].source->key);
        TRY(name && LIST_PUSH(&recipe->arena, recipe->metric_names, name));
    }
    return true;
}

bool formation_measure(level *level) {
    const formation *formation = level->recipe->prepared;
    const formation_options *options = formation->options;
    const formation_plan *plan = level->plan;
    mw_value *metrics = level->metrics;
    way way = plan->way;
    if (way.count == 0) TRY(way_straight(&level->arena, formation->length, &way));
    double nearest = INFINITY;
    for (size_t i = 0; i < plan->objects.count; i++) {
        const object *object = &plan->objects.items[i];
        placed_hull placed = object_hull(formation, object);
        if (i % 16384 == 0)
            TRY(progress(level->arena.context, "measuring", (double)i / (double)plan->objects.count));
        if (nearest > 0) nearest = way_distance(&way, &placed, nearest);
        metrics[TRIANGLES].number += (double)object_form(formation, object)->triangle_count;
    }
    metrics[OBJECTS].number = (double)plan->objects.count;
    metrics[LENGTH].number = formation->length;
    metrics[DURATION].number = formation->length / options->speed;
    metrics[TEMPO].number = formation->music ? formation->music->tempo : 0;
    metrics[MIN_CLEARANCE].number = isfinite(nearest) ? round(nearest * 1e6) / 1e6 : options->clearance;
    for (size_t i = 0; i < plan->removed.count; i++)
        if (plan->removed.items[i].cause != REMOVED_BY_EDIT)
            metrics[REMOVED + plan->removed.items[i].cause].number++;
    for (size_t i = 0; i < options->dna.count; i++)
        metrics[GENES + i].number = dna_value(formation, level->model.seed, i);
    return formation_monotony(level->arena.context, formation, &plan->objects, &metrics[MONOTONY].number);
}

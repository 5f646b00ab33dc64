/* A profile is a list of factors, a list of [position, factor], or {curve: ...} of either. */
#include "generators/shape/graph.h"

static bool is_one_curve(const quantity *items, size_t count) {
    return count == 1 && (items->form == QUANTITY_CURVE || items->form == QUANTITY_SPREAD) &&
           !document_find(items->source, "over") && !document_find(items->source, "from");
}

bool graph_admit_curves(arena *arena, shape_options *options) {
    for (size_t i = 0; i < options->nodes.count; i++) {
        for (int kind = 0; kind < NODE_KIND_COUNT; kind++) {
            const step_options *step = &options->nodes.items[i].steps[kind];
            if (!is_one_curve(step->profile.items, step->profile.count)) continue;
            quantity *curve = (quantity *)step->profile.items;
            document *unused = document_add(arena, NULL, NULL);
            TRY(unused);
            unused->kind = DOCUMENT_SCALAR, unused->text = "0";
            curve->driver.source = unused;
        }
    }
    return true;
}

/* Pairs whose first numbers rise from 0 to 1 are the points of a curve, and not ranges. */
static bool are_points(const quantity *items, size_t count) {
    for (size_t i = 0; i < count; i++) {
        TRY(items[i].source->kind == DOCUMENT_LIST && !items[i].terms->source);
        TRY(i == 0 ? items[i].terms->constant == 0 : items[i].terms->constant > items[i - 1].terms->constant);
    }
    return items[count - 1].terms->constant == 1;
}

bool graph_read_profile(arena *arena, entry *node, parameter *profile) {
    const quantity *items = profile->items;
    bool is_curve = is_one_curve(items, profile->count);
    if (!is_curve && !are_points(items, profile->count)) return true;
    size_t count = is_curve ? items->count : profile->count;
    if (count > MOST_PROFILE_POINTS)
        return fail_at(arena->context, items->source, "a profile has at most %d points; use fewer",
                       MOST_PROFILE_POINTS);
    quantity *factors;
    double *positions;
    TRY(ALLOCATE(arena, factors, count) && ALLOCATE(arena, positions, count));
    for (size_t i = 0; i < count; i++) {
        factors[i] = items[is_curve ? 0 : i];
        positions[i] = is_curve ? items->terms[i].position : items[i].terms->constant;
        factors[i].terms += is_curve ? i : 1;
        factors[i].form = QUANTITY_SINGLE, factors[i].count = 1, factors[i].driver = (quantity_term){0};
    }
    if (count > 1 && (positions[0] != 0 || positions[count - 1] != 1))
        return fail_at(arena->context, items->source,
                       "the positions of a profile must run from 0, its low end, to 1");
    profile->items = factors, profile->count = count, node->positions = positions;
    return true;
}

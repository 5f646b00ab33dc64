/* An edit changes seeds and pins alone, and the numbers follow from those. */
#include "generators/shape/plan.h"
#include "generators/shape/shape.h"

#include "base/text.h"

#include <string.h>

typedef struct editor {
    context *context;
    const graph *graph;
    shape_plan *plan;
    bool is_chosen[MOST_VALUES + MOST_NODES];
} editor;

/* Adds all that the marked entries rest on. */
static void mark_inputs(const graph *graph, bool *is_marked) {
    for (size_t i = graph->count; i-- > 0;) {
        const entry *entry = &graph->entries[graph->order.items[i]];
        for (size_t k = 0; is_marked[graph->order.items[i]] && k < entry->inputs.count; k++)
            is_marked[entry->inputs.items[k]] = true;
    }
}

static bool choose(editor *editor, const edit *edit) {
    const graph *graph = editor->graph;
    suggestion suggestion = {.word = edit->target};
    bool is_found = false;
    for (size_t i = 0; edit->target && i < graph->count; i++) {
        is_found |= editor->is_chosen[i] = strcmp(graph->entries[i].name, edit->target) == 0;
        suggestion_offer(&suggestion, graph->entries[i].name);
    }
    bool is_whole = edit->target ? strcmp(edit->target, SHAPE_ID) == 0 : area_holds(edit->area, 0, 0);
    for (size_t i = 0; is_whole && i < graph->count; i++) editor->is_chosen[i] = true;
    if (is_found || is_whole) return true;
    if (!edit->target)
        return fail(editor->context, MW_ERROR_USAGE,
                    "the shape stands at 0,0, outside that rectangle; name a node");
    return fail(editor->context, MW_ERROR_USAGE,
                "there is no such node or value; name one, such as \"%.80s\", or \"%s\" for all",
                suggestion.best ? suggestion.best : graph->entries[graph->output].name, SHAPE_ID);
}

static bool any_chosen_is_random(const editor *editor) {
    for (size_t i = 0; i < editor->graph->count; i++)
        if (editor->is_chosen[i] && editor->plan->draws[i].is_random) return true;
    return false;
}

static bool reroll(editor *editor, uint64_t seed) {
    const graph *graph = editor->graph;
    draw *draws = editor->plan->draws;
    bool is_held[MOST_VALUES + MOST_NODES] = {0}, has_changed = false;
    for (size_t i = 0; i < graph->count; i++) is_held[i] = draws[i].is_pinned;
    mark_inputs(graph, is_held);
    if (!any_chosen_is_random(editor)) mark_inputs(graph, editor->is_chosen);
    if (!any_chosen_is_random(editor))
        return fail(editor->context, MW_ERROR_USAGE,
                    "nothing in it is left to chance; give a number a range, such as [1, 2]");
    for (size_t i = 0; i < graph->count; i++) {
        if (!editor->is_chosen[i] || !draws[i].is_random || is_held[i]) continue;
        draws[i].seed = entry_seed(&graph->entries[i], seed);
        has_changed = true;
    }
    if (!has_changed)
        return fail(editor->context, MW_ERROR_RULES,
                    "it is pinned, or a pinned node is made from it; unpin that first");
    return variant_fill(editor->context, graph, editor->plan);
}

/* By name, as a setting may add and remove entries. */
static bool carry_over(editor *editor, const level *old) {
    const graph *before = graph_of(old);
    const shape_plan *plan = old->plan;
    for (size_t i = 0; i < before->count; i++) {
        const entry *entry = &before->entries[i];
        bool is_kept = false;
        for (size_t k = 0; k < editor->graph->count && !is_kept; k++) {
            const struct entry *now = &editor->graph->entries[k];
            is_kept = !now->options == !entry->options && strcmp(now->name, entry->name) == 0;
            if (is_kept) editor->plan->draws[k] = plan->draws[i];
        }
        if (!is_kept && plan->draws[i].is_pinned)
            return fail(editor->context, MW_ERROR_RULES, "\"%.80s\" is pinned and would go; unpin it first",
                        entry->name);
    }
    return variant_fill(editor->context, editor->graph, editor->plan);
}

bool shape_edit(level *edited, const level *old, const edit *edit) {
    editor editor = {.context = edited->arena.context, .graph = graph_of(edited)};
    edited->plan = editor.plan = variant_make(&edited->arena, editor.graph, edited->model.seed);
    TRY(editor.plan && carry_over(&editor, old));
    if (edit->verb == EDIT_SET) return true;
    if (edit->verb != EDIT_REROLL && edit->verb != EDIT_PIN && edit->verb != EDIT_UNPIN)
        return fail(editor.context, MW_ERROR_USAGE,
                    "a shape takes reroll, pin, unpin and set, as in \"set nodes.body.sphere.radius=1\"");
    TRY(choose(&editor, edit));
    if (edit->verb == EDIT_REROLL) return reroll(&editor, edit->seed);
    for (size_t i = 0; i < editor.graph->count; i++)
        if (editor.is_chosen[i]) editor.plan->draws[i].is_pinned = edit->verb == EDIT_PIN;
    return true;
}

/* One value or node that is left to chance; a shape has no larger parts. */
void shape_propose_reroll(const level *level, double share, random_stream *random, char *place, size_t size) {
    (void)share;
    const graph *graph = graph_of(level);
    const shape_plan *plan = level->plan;
    double weights[MOST_VALUES + MOST_NODES] = {0};
    for (size_t i = 0; i < graph->count; i++) weights[i] = plan->draws[i].is_random && !plan->draws[i].is_pinned;
    int32_t chosen = random_weighted(random, weights, graph->count);
    text_append(place, size, "%s", chosen < 0 ? SHAPE_ID : graph->entries[chosen].name);
}

/* Finds what each entry rests on, and an order in which nothing comes before that. */
#include "generators/shape/graph.h"

#include "base/text.h"

#include <string.h>

static bool find_node(context *context, const graph *graph, const document *place, const char *name,
                      uint32_t *index) {
    suggestion suggestion = {.word = name};
    char known[300] = "";
    for (*index = (uint32_t)graph->value_count; *index < graph->count; ++*index)
        if (strcmp(graph->entries[*index].name, name) == 0) return true;
    for (*index = (uint32_t)graph->value_count; *index < graph->count; ++*index)
        if (text_equals_loosely(graph->entries[*index].name, name)) return true;
    for (size_t i = graph->value_count; i < graph->count; i++) {
        suggestion_offer(&suggestion, graph->entries[i].name);
        text_append(known, sizeof known, "%s%s", *known ? ", " : "", graph->entries[i].name);
    }
    if (suggestion.best)
        return fail_at(context, place, "unknown node \"%.80s\"; did you mean \"%.80s\"?", name, suggestion.best);
    return fail_at(context, place, "unknown node \"%.80s\"; the nodes are %s", name, known);
}

static const document *input_place(const entry *node, size_t index) {
    const document *place = option_place(node->options->source, "of");
    return place->kind == DOCUMENT_LIST ? place->children.items[index] : place;
}

static bool uses_value(const entry *entry, size_t value) {
    for (const parameter *at = entry->parameters.items; at < entry->parameters.items + entry->parameters.count;
         at++)
        for (size_t i = 0; i < at->count; i++)
            if (quantity_uses(&at->items[i], value)) return true;
    return false;
}

static bool find_inputs(arena *arena, const graph *graph, entry *entry) {
    for (size_t i = 0; entry->options && i < entry->options->inputs.count; i++) {
        uint32_t input;
        TRY(find_node(arena->context, graph, input_place(entry, i), entry->options->inputs.items[i], &input) &&
            LIST_PUSH(arena, entry->inputs, input));
    }
    for (uint32_t value = 0; entry->parameters.count > 0 && value < graph->value_count; value++)
        if (uses_value(entry, value)) TRY(LIST_PUSH(arena, entry->inputs, value));
    return true;
}

typedef struct trail {
    uint32_t entry;
    const struct trail *user;
} trail;

/* `last` has the same entry as one of its users. */
static bool refuse_cycle(context *context, const graph *graph, const trail *last) {
    const entry *entry = &graph->entries[last->entry];
    char names[600] = "";
    for (const trail *at = last->user;; at = at->user) {
        text_append(names, sizeof names, " -> %.80s", graph->entries[at->entry].name);
        if (at->entry == last->entry) break;
    }
    return fail_at_key(context, entry->source,
                       "%s \"%.80s\" is made from itself, in the cycle %.80s%s; break one link",
                       entry->options ? "node" : "value", entry->name, entry->name, names);
}

static bool visit(arena *arena, graph *graph, const trail *here, bool *is_listed) {
    const entry *entry = &graph->entries[here->entry];
    if (is_listed[here->entry]) return true;
    for (const trail *user = here->user; user; user = user->user)
        if (user->entry == here->entry) return refuse_cycle(arena->context, graph, here);
    for (size_t i = 0; i < entry->inputs.count; i++)
        TRY(visit(arena, graph, &(trail){entry->inputs.items[i], here}, is_listed));
    is_listed[here->entry] = true;
    return LIST_PUSH(arena, graph->order, here->entry);
}

bool graph_link(arena *arena, graph *graph) {
    const shape_options *options = graph->options;
    bool *is_listed;
    TRY(ALLOCATE(arena, is_listed, graph->count));
    for (size_t i = 0; i < graph->count; i++) TRY(find_inputs(arena, graph, &graph->entries[i]));
    for (uint32_t i = 0; i < graph->count; i++) TRY(visit(arena, graph, &(trail){i, NULL}, is_listed));
    graph->output = (uint32_t)graph->count - 1;
    if (options->output)
        TRY(find_node(arena->context, graph, option_place(options->source, "output"), options->output,
                      &graph->output));
    graph->collider = graph->output;
    return !options->collider || find_node(arena->context, graph, option_place(options->source, "collider"),
                                           options->collider, &graph->collider);
}

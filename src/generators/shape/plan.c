#include "generators/shape/plan.h"

#include "generators/shape/shape.h"

#include "base/text.h"

#include <string.h>

uint32_t entry_seed(const entry *entry, uint64_t seed) {
    char name[256] = "";
    for (size_t i = 0; entry->name[i] && i + 1 < sizeof name; i++) name[i] = text_lower(entry->name[i]);
    random_stream random = random_make(seed, name, entry->options != NULL);
    return (uint32_t)(random_bits(&random) >> 32);
}

const parameter *entry_parameter(const entry *entry, const char *name) {
    for (size_t i = 0; i < entry->parameters.count; i++)
        if (strcmp(entry->parameters.items[i].name, name) == 0) return &entry->parameters.items[i];
    return NULL;
}

shape_plan *variant_make(arena *arena, const graph *graph, uint64_t seed) {
    shape_plan *plan;
    if (!ALLOCATE(arena, plan, 1) || !ALLOCATE(arena, plan->draws, graph->count) ||
        !ALLOCATE(arena, plan->numbers, graph->number_count))
        return NULL;
    for (size_t i = 0; i < graph->count; i++) plan->draws[i].seed = entry_seed(&graph->entries[i], seed);
    return plan;
}

/* Each number has a stream of its own, so that no change to one shifts another. */
static bool fill_parameter(context *context, const parameter *parameter, draw *draw, double *all) {
    double *numbers = all + parameter->first;
    for (size_t i = 0; i < parameter->count; i++) {
        random_stream random = random_make(draw->seed, parameter->name, i);
        if (i > 0 && parameter->is_uniform)
            numbers[i] = numbers[0];
        else
            TRY(quantity_evaluate(context, &parameter->items[i], all, &random, &numbers[i]));
        draw->is_random |= random.counter > 0;
    }
    return true;
}

bool variant_fill(context *context, const graph *graph, shape_plan *plan) {
    for (const uint32_t *at = graph->order.items; at < graph->order.items + graph->count; at++) {
        const entry *entry = &graph->entries[*at];
        plan->draws[*at].is_random = false;
        for (size_t i = 0; i < entry->parameters.count; i++)
            TRY(fill_parameter(context, &entry->parameters.items[i], &plan->draws[*at], plan->numbers));
    }
    return true;
}

static bool is_constant(const parameter *parameter) {
    for (size_t i = 0; i < parameter->count; i++) TRY(quantity_is_constant(&parameter->items[i]));
    return true;
}

static void write_entries(json_writer *writer, const char *key, const level *level, size_t first, size_t end) {
    const shape_plan *plan = level->plan;
    json_open_object(writer, key);
    for (size_t i = first; i < end; i++) {
        const entry *entry = &graph_of(level)->entries[i];
        json_open_object(writer, entry->name);
        json_put_integer(writer, "seed", plan->draws[i].seed);
        if (plan->draws[i].is_pinned) json_put_bool(writer, "pinned", true);
        for (size_t k = 0; k < entry->parameters.count; k++) {
            const parameter *parameter = &entry->parameters.items[k];
            if (!is_constant(parameter))
                json_put_numbers(writer, parameter->name, plan->numbers + parameter->first, parameter->count);
        }
        json_close_object(writer);
    }
    json_close_object(writer);
}

void shape_write_plan(const level *level, json_writer *writer) {
    const graph *graph = graph_of(level);
    write_entries(writer, "values", level, 0, graph->value_count);
    write_entries(writer, "nodes", level, graph->value_count, graph->count);
}

static bool read_parameter(context *context, const document *source, const parameter *parameter, double *all) {
    const document *list;
    double *numbers = all + parameter->first;
    if (is_constant(parameter)) return fill_parameter(context, parameter, &(draw){0}, all);
    TRY(document_need(context, source, parameter->name, DOCUMENT_LIST, &list) &&
        document_numbers(context, list, 1e9, numbers, parameter->count));
    for (size_t i = 0; i < parameter->count; i++) {
        const quantity *quantity = &parameter->items[parameter->is_uniform ? 0 : i];
        TRY(document_number(context, list->children.items[i], quantity->low, quantity->high, &numbers[i]));
        if (quantity->is_whole && numbers[i] != floor(numbers[i]))
            return fail_at(context, list->children.items[i], "must be a whole number");
    }
    return true;
}

static bool read_entry(context *context, const document *map, const entry *entry, draw *draw, double *numbers) {
    const document *source, *seed;
    TRY(document_need(context, map, entry->name, DOCUMENT_MAP, &source) &&
        document_need(context, source, "seed", DOCUMENT_SCALAR, &seed));
    double number;
    TRY(document_number(context, seed, 0, UINT32_MAX, &number));
    draw->seed = (uint32_t)number;
    const document *pinned = document_find(source, "pinned");
    if (pinned && !document_is_bool(pinned, &draw->is_pinned))
        return fail_at(context, pinned, "must be true or false");
    for (size_t i = 0; i < entry->parameters.count; i++)
        TRY(read_parameter(context, source, &entry->parameters.items[i], numbers));
    return true;
}

bool shape_read_plan(level *level, const document *source) {
    context *context = level->arena.context;
    const graph *graph = graph_of(level);
    const document *values, *nodes;
    shape_plan *plan = variant_make(&level->arena, graph, level->model.seed);
    TRY(plan && document_need(context, source, "values", DOCUMENT_MAP, &values) &&
        document_need(context, source, "nodes", DOCUMENT_MAP, &nodes));
    level->plan = plan;
    for (size_t i = 0; i < graph->count; i++)
        TRY(read_entry(context, i < graph->value_count ? values : nodes, &graph->entries[i], &plan->draws[i],
                       plan->numbers));
    return true;
}

/* A shape's metrics, and the stats that its recipe works out from its form. Their expressions see, in this order:
 * the values, each node's measures, the output's measures by their plain names, and the stats before them. */
#include "generators/shape/shape.h"
#include "generators/shape/workshop.h"

#include "base/text.h"

#include <string.h>

static const char *const measure_names[MEASURE_COUNT] = {"triangles", "volume", "area",   "parts",
                                                         "closed",    "width",  "height", "depth"};

static size_t first_measure(const graph *graph, size_t node) {
    return graph->value_count + MEASURE_COUNT * (node - graph->value_count);
}

static size_t first_stat(const graph *graph) {
    return first_measure(graph, graph->count) + MEASURE_COUNT;
}

static bool list_names(arena *arena, const graph *graph, const char **names) {
    for (size_t i = 0; i < graph->value_count; i++) *names++ = graph->entries[i].name;
    for (size_t node = graph->value_count; node < graph->count; node++)
        for (size_t i = 0; i < MEASURE_COUNT; i++)
            TRY((*names++ = text_format(arena, "%s.%s", graph->entries[node].name, measure_names[i])));
    memcpy(names, measure_names, sizeof measure_names);
    return true;
}

/* A batch's table has a column for each metric, beside its own. */
static bool is_taken(const char *name) {
    static const char *const columns[] = {"seed", "ok", "hash", "plan_ms", "build_ms", "check_ms"};
    for (size_t i = 0; i < MEASURE_COUNT + COUNT_OF(columns); i++)
        if (strcmp(name, i < MEASURE_COUNT ? measure_names[i] : columns[i - MEASURE_COUNT]) == 0) return true;
    return false;
}

bool shape_stats_compile(arena *arena, prepared_shape *shape) {
    const graph *graph = shape->graph;
    size_t count = graph->options->stats.count;
    const char **names;
    quantity *stats;
    if (count == 0) return true;
    TRY(ALLOCATE(arena, names, first_stat(graph) + count) && list_names(arena, graph, names) &&
        ALLOCATE(arena, stats, count));
    shape->stats = stats;
    for (size_t i = 0; i < count; i++) {
        const named_quantity *stat = &graph->options->stats.items[i];
        const char *name = names[first_stat(graph) + i] = stat->name->key;
        if (is_taken(name))
            return fail_at_key(arena->context, stat->name,
                               "\"%s\" is measured already; give this stat another name", name);
        stats[i] = stat->value;
        TRY(quantity_compile(arena, &stats[i], &(quantity_scope){.names = {names, first_stat(graph) + i}}));
    }
    return true;
}

static const char *stat_name(const prepared_shape *shape, size_t stat) {
    return shape->graph->options->stats.items[stat].name->key;
}

bool shape_stats_prepare(mw_recipe *recipe, prepared_shape *shape) {
    for (size_t i = 0; i < MEASURE_COUNT + shape->graph->options->stats.count; i++)
        TRY(LIST_PUSH(&recipe->arena, recipe->metric_names,
                      i < MEASURE_COUNT ? measure_names[i] : stat_name(shape, i - MEASURE_COUNT)));
    return shape_stats_compile(&recipe->arena, shape);
}

static bool measure_node(workshop *workshop, uint32_t node, double *measures) {
    TRY(workshop_examine(workshop, node));
    const product *product = &workshop->products[node];
    measures[MEASURE_TRIANGLES] = (double)product->solid.triangle_count;
    measures[MEASURE_VOLUME] = product->facts.is_closed ? product->facts.volume : 0;
    measures[MEASURE_AREA] = product->facts.area;
    measures[MEASURE_PARTS] = (double)product->facts.part_count;
    measures[MEASURE_CLOSED] = product->facts.is_closed;
    vec3_to_doubles(box3_size(product->facts.bounds), measures + MEASURE_WIDTH);
    return true;
}

static bool is_measured(const prepared_shape *shape, size_t node) {
    for (size_t stat = 0; stat < shape->graph->options->stats.count; stat++)
        for (size_t i = 0; i < MEASURE_COUNT; i++)
            if (quantity_uses(&shape->stats[stat], first_measure(shape->graph, node) + i)) return true;
    return false;
}

/* Gives the output's measures, and after them the stats. */
static bool evaluate(const prepared_shape *shape, workshop *workshop, uint64_t seed, const double **results) {
    const graph *graph = shape->graph;
    size_t count = graph->options->stats.count;
    double *values;
    TRY(ALLOCATE(workshop->arena, values, first_stat(graph) + count));
    double *metrics = values + first_stat(graph) - MEASURE_COUNT;
    memcpy(values, workshop->numbers, graph->value_count * sizeof *values);
    for (uint32_t node = (uint32_t)graph->value_count; node < graph->count; node++)
        if (is_measured(shape, node)) TRY(measure_node(workshop, node, values + first_measure(graph, node)));
    TRY(measure_node(workshop, graph->output, metrics));
    for (size_t i = 0; i < count; i++) {
        random_stream random = random_make(seed, stat_name(shape, i), 2);
        TRY(quantity_evaluate(workshop->arena->context, &shape->stats[i], values, &random,
                              &metrics[MEASURE_COUNT + i]));
    }
    *results = metrics;
    return true;
}

bool shape_stats_measure(level *level, workshop *workshop) {
    const double *metrics;
    TRY(evaluate(level->recipe->prepared, workshop, level->model.seed, &metrics));
    for (size_t i = 0; i < MEASURE_COUNT + workshop->graph->options->stats.count; i++)
        level->metrics[i].number = metrics[i];
    return true;
}

bool shape_stats_list(arena *arena, const prepared_shape *shape, workshop *workshop, uint64_t seed, model *model) {
    size_t count = shape->graph->options->stats.count;
    const double *metrics;
    mw_value *stats;
    if (count == 0) return true;
    TRY(evaluate(shape, workshop, seed, &metrics) && ALLOCATE(arena, stats, count));
    for (size_t i = 0; i < count; i++) {
        stats[i] = (mw_value){text_copy(arena, stat_name(shape, i)), metrics[MEASURE_COUNT + i], NULL};
        TRY(stats[i].name);
    }
    model->stats = stats, model->stat_count = count;
    return true;
}

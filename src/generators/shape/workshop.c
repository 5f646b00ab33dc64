#include "generators/shape/workshop.h"

#include "base/text.h"

#include <string.h>

/* All nodes together may hold this many times the triangles of one. */
enum { TOTAL_ALLOWANCE = 20 };

#define FURTHEST_VERTEX 1e7

/* The part of "of" that the node's solid rests on. */
static const uint32_t *inputs_in_use(const workshop *workshop, const entry *node, size_t *count) {
    const parameter *pick = node->kind == NODE_CHOOSE ? entry_parameter(node, "pick") : NULL;
    *count = pick ? 1 : node->options->inputs.count;
    return pick ? node->inputs.items + (size_t)workshop->numbers[pick->first] % node->options->inputs.count
                : node->inputs.items;
}

static bool is_output(const workshop *workshop, const entry *node) {
    const graph *graph = workshop->graph;
    return node == &graph->entries[graph->output] || node == &graph->entries[graph->collider];
}

static uint64_t key_of(const workshop *workshop, const entry *node) {
    size_t count;
    const uint32_t *inputs = inputs_in_use(workshop, node, &count);
    uint64_t key = hash_integer(node->hash, is_output(workshop, node));
    for (size_t i = 0; i < count; i++) key = hash_integer(key, workshop->products[inputs[i]].key);
    for (size_t i = 0; node->kind != NODE_CHOOSE && i < node->parameters.count; i++) {
        const parameter *parameter = &node->parameters.items[i];
        const double *numbers = workshop->numbers + parameter->first;
        if (strcmp(parameter->name, "pick") == 0)
            key = hash_integer(key, (size_t)*numbers % node->colour_count);
        else
            for (size_t k = 0; k < parameter->count; k++) key = hash_number(key, numbers[k]);
    }
    return key;
}

workshop *workshop_open(arena *arena, const graph *graph, const shape_plan *plan) {
    workshop *workshop;
    if (!ALLOCATE(arena, workshop, 1) || !ALLOCATE(arena, workshop->products, graph->count)) return NULL;
    workshop->arena = arena, workshop->graph = graph, workshop->numbers = plan->numbers;
    workshop->most_triangles = (size_t)graph->options->max_triangles;
    for (const uint32_t *at = graph->order.items; at < graph->order.items + graph->count; at++)
        if (*at >= graph->value_count) workshop->products[*at].key = key_of(workshop, &graph->entries[*at]);
    return workshop;
}

workshop *workshop_open_seed(arena *arena, const graph *graph, uint64_t seed) {
    shape_plan *plan = variant_make(arena, graph, seed);
    return plan && variant_fill(arena->context, graph, plan) ? workshop_open(arena, graph, plan) : NULL;
}

static const product *earlier_product(const workshop *workshop, uint64_t key) {
    const struct workshop *earlier = workshop->earlier;
    for (size_t i = 0; earlier && i < earlier->graph->count; i++)
        if (earlier->products[i].is_made && earlier->products[i].key == key) return &earlier->products[i];
    return NULL;
}

static bool keep(workshop *workshop, const solid *solid, product *product) {
    context *context = workshop->arena->context;
    workshop->triangle_total += solid->triangle_count;
    TRY(triangles_afford(context, (double)solid->triangle_count, workshop->most_triangles));
    if (workshop->triangle_total > TOTAL_ALLOWANCE * workshop->most_triangles)
        return fail(context, MW_ERROR_LIMIT, "the nodes so far hold %zu triangles, and the limit for all is %zu",
                    workshop->triangle_total, TOTAL_ALLOWANCE * workshop->most_triangles);
    box3 bounds = solid_bounds(solid);
    if (solid->triangle_count > 0 && !box3_contains(box3_grown((box3){0}, FURTHEST_VERTEX), bounds))
        return fail(context, MW_ERROR_INPUT, "it reaches over 10,000 km from the origin; scale or move it less");
    return product->is_made = solid_copy(workshop->arena, solid, &product->solid);
}

static bool have_same_triangles(const solid *a, const solid *b) {
    TRY(a->triangle_count == b->triangle_count);
    for (size_t i = 0; i < 3 * a->triangle_count; i++)
        TRY(vec3_distance(a->positions[a->indices[i]], b->positions[b->indices[i]]) == 0);
    return true;
}

/* Makes the job's solid fit to be rounded and welded. One that was fit already keeps the order of its vertices. */
static bool finish_off(const job *job, solid *result) {
    solid pruned = job->solid, tidied;
    TRY((!job->has_seams || solid_prune(job->scratch, &job->solid, &pruned)) &&
        solid_tidy(job->scratch, &pruned, &tidied));
    *result = have_same_triangles(&pruned, &tidied) ? pruned : tidied;
    return true;
}

static bool work_out(workshop *workshop, const entry *node, arena *scratch, product *product) {
    job job = {.workshop = workshop, .node = node, .scratch = scratch};
    const uint32_t *used = inputs_in_use(workshop, node, &job.input_count);
    const char *stage = text_format(scratch, "shaping %s", node->name);
    solid *inputs;
    TRY(stage && progress(scratch->context, stage, 0) && ALLOCATE(scratch, inputs, job.input_count));
    for (size_t i = 0; i < job.input_count; i++) {
        inputs[i] = workshop->products[used[i]].solid;
        job.has_seams |= workshop->products[used[i]].has_seams;
    }
    job.inputs = inputs;
    TRY(job_run(&job));
    solid result = job.solid;
    product->has_seams = job.has_seams;
    if (is_output(workshop, node) && result.triangle_count > 0) TRY(finish_off(&job, &result));
    return keep(workshop, &result, product);
}

static bool needs_closed_inputs(const entry *node, size_t input_count) {
    if (node->kind == NODE_UNION || node->kind == NODE_DIFFERENCE || node->kind == NODE_INTERSECTION) return true;
    return input_count > 1 && node->kind != NODE_GROUP;
}

static bool make_inputs(workshop *workshop, const entry *node) {
    context *context = workshop->arena->context;
    size_t count;
    const uint32_t *inputs = inputs_in_use(workshop, node, &count);
    for (size_t i = 0; i < count; i++) {
        TRY(workshop_make(workshop, inputs[i]));
        if (!workshop->graph->has_open_model || !needs_closed_inputs(node, count)) continue;
        TRY(workshop_examine(workshop, inputs[i]));
        const product *input = &workshop->products[inputs[i]];
        if (input->facts.is_closed || input->solid.triangle_count == 0) continue;
        context_record(context, MW_ERROR_INPUT,
                       "\"%.80s\" is not a closed surface, so it has no inside; close the holes of its model, or "
                       "use \"group\"",
                       workshop->graph->entries[inputs[i]].name);
        return graph_blame(context, node);
    }
    return true;
}

bool workshop_make(workshop *workshop, uint32_t index) {
    context *context = workshop->arena->context;
    const entry *node = &workshop->graph->entries[index];
    product *product = &workshop->products[index];
    if (product->is_made) return true;
    /* Also those of a product that is taken over, as the next edit may need them. */
    TRY(make_inputs(workshop, node));
    const struct product *earlier = earlier_product(workshop, product->key);
    if (earlier) *product = *earlier;
    arena scratch = arena_make(context);
    bool is_made = earlier ? keep(workshop, &earlier->solid, product) : work_out(workshop, node, &scratch, product);
    arena_free(&scratch);
    if (is_made) return true;
    if (context->error.status == MW_ERROR_LIMIT && !node->nested && strstr(context->error.message, "triangles"))
        text_append(context->error.message, sizeof context->error.message,
                    "; use fewer segments, levels or copies, simplify earlier, or raise \"max_triangles\"");
    return graph_blame(context, node);
}

bool workshop_examine(workshop *workshop, uint32_t index) {
    product *product = &workshop->products[index];
    TRY(workshop_make(workshop, index));
    if (product->is_examined || product->solid.triangle_count == 0) return true;
    return product->is_examined = solid_examine(workshop->arena->context, &product->solid, &product->facts);
}

const solid *workshop_output(workshop *workshop, uint32_t output) {
    context *context = workshop->arena->context;
    if (!workshop_make(workshop, output)) return NULL;
    if (workshop->products[output].solid.triangle_count > 0) return &workshop->products[output].solid;
    const uint32_t *first = workshop->graph->order.items;
    while (!workshop->products[*first].is_made || workshop->products[*first].solid.triangle_count > 0) first++;
    context_record(context, MW_ERROR_RULES,
                   "nothing is left of it, so the shape is empty; move or resize its inputs");
    graph_blame(context, &workshop->graph->entries[*first]);
    return NULL;
}

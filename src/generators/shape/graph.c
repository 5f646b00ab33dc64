#include "generators/shape/graph.h"

#include "base/text.h"
#include "level/colour_text.h"

#include <string.h>

enum { DEEPEST_NESTING = 8, MOST_NESTED_NODES = 4096 };

bool graph_blame(context *context, const entry *node) {
    mw_status status = context->error.status;
    if (status == MW_ERROR_CANCELLED || status == MW_ERROR_MEMORY) return false;
    context_prefix(context, "node \"%.80s\": ", node->name);
    document_locate(context, node->source, true);
    return false;
}

static bool find_kind(context *context, const node_options *options, entry *node) {
    for (int kind = 0; kind < NODE_KIND_COUNT; kind++) {
        if (!options->steps[kind].source) continue;
        if (node->options)
            return fail_at_key(context, node->source,
                               "node \"%.80s\" is both \"%s\" and \"%s\"; make two nodes, one \"of\" the other",
                               node->name, node_option_table.options[node->kind].name,
                               node_option_table.options[kind].name);
        node->kind = (node_kind)kind, node->options = &options->steps[kind];
    }
    return node->options ||
           fail_at_key(context, node->source,
                       "node \"%.80s\" is empty; write one such as { sphere: { radius: 1 } }", node->name);
}

/* Numbers that change nothing are not drawn, so that a shape without ranges is the same for every seed. */
static bool is_idle(const entry *node, const option *option) {
    if (node->kind == NODE_MODEL && strcmp(option->name, "variant") == 0) return !node->nested;
    if (option->offset != offsetof(step_options, luck) || node->kind == NODE_NOISE) return false;
    if (node->kind == NODE_RING || node->kind == NODE_ARRAY) return !IS_GIVEN(node->options, "vary");
    return (node->kind == NODE_CHOOSE ? node->options->inputs.count : node->colour_count) < 2;
}

static bool add_parameter(arena *arena, graph *graph, entry *entry, parameter parameter) {
    if (parameter.count == 0) return true;
    parameter.first = graph->number_count;
    graph->number_count += parameter.count;
    return LIST_PUSH(arena, entry->parameters, parameter);
}

static parameter parameter_of(const option *option, const step_options *step) {
    const void *slot = (const char *)step + option->offset;
    if (option->type == OPTION_QUANTITY)
        return (parameter){option->name, slot, .count = ((const quantity *)slot)->source != NULL};
    if (option->type == OPTION_QUANTITY3) {
        const quantity3 *vector = slot;
        return (parameter){option->name, vector->axes, vector->source ? 3 : 0, .is_uniform = vector->is_uniform};
    }
    return (parameter){option->name, step->profile.items,
                       .count = slot == &step->profile ? step->profile.count : 0};
}

/* A saved level writes the default beside the synonym, so only another value is a contradiction. */
static bool adopt_synonym(context *context, entry *node, const option *synonym) {
    const quantity *given = &node->options->synonym;
    if (!given->source) return true;
    parameter *usual = &node->parameters.items[node->parameters.count - 1];
    double fallback;
    if (!quantity_is_constant(usual->items) || !number_parse(synonym[-1].fallback, &fallback) ||
        usual->items->terms->constant != fallback)
        return fail_at_key(context, given->source, "\"%s\" and \"%s\" mean the same; give only one", synonym->name,
                           usual->name);
    usual->items = given;
    return true;
}

static bool add_option(arena *arena, graph *graph, entry *node, const option *option) {
    if (option->offset == offsetof(step_options, synonym)) return adopt_synonym(arena->context, node, option);
    parameter parameter = parameter_of(option, node->options);
    if (option->offset == offsetof(step_options, profile)) TRY(graph_read_profile(arena, node, &parameter));
    return add_parameter(arena, graph, node, parameter);
}

static bool parse_channels(text_items texts, uint32_t *colour) {
    TRY(texts.count == 3);
    *colour = 0;
    for (size_t i = 0; i < 3; i++) {
        uint64_t channel;
        TRY(number_parse_unsigned(texts.items[i], &channel) && channel <= 255);
        *colour = *colour << 8 | (uint32_t)channel;
    }
    return true;
}

static bool parse_colours(arena *arena, entry *node) {
    text_items texts = node->options->colours;
    uint32_t *colours;
    TRY(ALLOCATE(arena, colours, texts.count));
    bool is_one = parse_channels(texts, colours);
    node->colours = colours, node->colour_count = is_one ? 1 : texts.count;
    for (size_t i = 0; !is_one && i < texts.count; i++) {
        if (colour_parse(texts.items[i], &colours[i])) continue;
        context_record(arena->context, MW_ERROR_INPUT,
                       "\"%.40s\" is no colour; write \"#5c8a3c\" with its quotes, a name such as green, or [red, "
                       "green, blue] "
                       "in whole numbers from 0 to 255",
                       texts.items[i]);
        return graph_blame(arena->context, node);
    }
    return true;
}

static bool validate_axes(context *context, const entry *node) {
    const char *name = node->kind == NODE_BEND ? "towards" : "across";
    const document *given = document_find(node->options->source, name);
    return !given || node->options->axis != node->options->other_axis ||
           fail_at(context, given, "\"%s\" must be another direction than \"axis\"", name);
}

static bool prepare_node(arena *arena, asset_list *assets, const nesting *nesting, graph *graph, size_t index) {
    const node_options *options = &graph->options->nodes.items[index];
    entry *node = &graph->entries[graph->value_count + index];
    *node = (entry){.name = options->name->key, .source = options->name};
    TRY(find_kind(arena->context, options, node) && parse_colours(arena, node) &&
        validate_axes(arena->context, node));
    const option *kind = &node_option_table.options[node->kind];
    node->hash = hash_text(0, kind->name);
    if (node->options->inputs.count == 0) node->hash = hash_integer(node->hash, (uint64_t)graph->options->segments);
    if (node->kind == NODE_MODEL) TRY(graph_read_file(arena, assets, nesting, node));
    for (const option *option = kind->table->options; option < kind->table->options + kind->table->count; option++)
        if (!is_idle(node, option)) TRY(add_option(arena, graph, node, option));

    solid_facts facts = {.is_closed = true};
    if (node->model.triangle_count > 0) TRY(solid_examine(arena->context, &node->model, &facts));
    graph->has_open_model |= !facts.is_closed || (node->nested && node->nested->has_open_model);
    return true;
}

static bool hash_options(context *context, graph *graph) {
    arena scratch = arena_make(context);
    bool is_hashed = options_hash(&scratch, &shape_option_table, graph->options, &graph->hash);
    for (entry *node = graph->entries + graph->value_count; is_hashed && node < graph->entries + graph->count;
         node++) {
        is_hashed = options_hash(&scratch, node_option_table.options[node->kind].table, node->options, &node->hash);
        graph->hash = hash_integer(graph->hash, node->hash);
    }
    arena_free(&scratch);
    return is_hashed;
}

static bool is_variable_name(const char *name) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    return *name && (*name < '0' || *name > '9') && strspn(name, letters) == strlen(name);
}

static bool prepare_values(arena *arena, graph *graph, shape_options *options) {
    const char **names;
    TRY(ALLOCATE(arena, names, graph->value_count));
    for (size_t i = 0; i < graph->value_count; i++) {
        const named_quantity *value = &options->values.items[i];
        graph->entries[i] = (entry){.name = names[i] = value->name->key, .source = value->name};
        if (!is_variable_name(names[i]))
            return fail_at_key(arena->context, value->name,
                               "an expression could not name the value \"%.80s\"; use letters, digits and _",
                               names[i]);
        TRY(add_parameter(arena, graph, &graph->entries[i], (parameter){"value", &value->value, .count = 1}));
    }
    /* The stats have more names to use, and are compiled when they are wanted. */
    quantity_scope scope = {.names = {names, graph->value_count}};
    shape_options without_stats = *options;
    without_stats.stats.count = 0;
    return graph_admit_curves(arena, options) &&
           quantities_compile(arena, &shape_option_table, &without_stats, &scope);
}

static bool prepare(arena *arena, asset_list *assets, shape_options *options, const nesting *nesting,
                    graph *graph) {
    *graph = (struct graph){.options = options,
                            .value_count = options->values.count,
                            .count = options->values.count + options->nodes.count};
    *nesting->node_total += options->nodes.count;
    if (*nesting->node_total > MOST_NESTED_NODES)
        return fail(arena->context, MW_ERROR_LIMIT,
                    "%s: the shapes within shapes have more than %d nodes in all; export some as models",
                    nesting->path, MOST_NESTED_NODES);
    TRY(ALLOCATE(arena, graph->entries, graph->count) && prepare_values(arena, graph, options));
    for (size_t i = 0; i < options->nodes.count; i++) TRY(prepare_node(arena, assets, nesting, graph, i));
    return graph_link(arena, graph) && hash_options(arena->context, graph);
}

const graph *graph_prepare(arena *arena, asset_list *assets, shape_options *options, const char *path) {
    graph *graph;
    size_t node_total = 0;
    return ALLOCATE(arena, graph, 1) && prepare(arena, assets, options, &(nesting){path, NULL, &node_total}, graph)
               ? graph
               : NULL;
}

static bool admit(context *context, const nesting *nesting) {
    size_t depth = 0;
    for (const struct nesting *outer = nesting->outer; outer; outer = outer->outer, depth++)
        if (strcmp(outer->path, nesting->path) == 0)
            return fail(context, MW_ERROR_INPUT, "%s: is a part of itself, which is a cycle; remove one use of it",
                        nesting->path);
    return depth <= DEEPEST_NESTING ||
           fail(context, MW_ERROR_INPUT, "%s: lies within more than %d other shapes; export one of them as a model",
                nesting->path, DEEPEST_NESTING);
}

static bool read_options(arena *arena, asset_list *assets, const char *path, shape_options *options) {
    bytes text;
    TRY(input_read_asset(arena, assets, path, &text));
    const document *source = document_parse(arena, path, text), *name = document_find(source, "generator");
    TRY(source && recipe_screen(arena->context, source));
    if (!name || name->kind != DOCUMENT_SCALAR || !text_equals_loosely(name->text, "shape") ||
        document_find(source, "plan"))
        return fail(
            arena->context, MW_ERROR_INPUT,
            "%s: only a recipe with \"generator: shape\" can stand for a model; write that, or export this as .glb",
            path);
    return options_read(arena, &shape_option_table, source, path, options);
}

const graph *graph_load_within(arena *arena, asset_list *assets, const char *path, const nesting *outer) {
    size_t node_total = 0;
    nesting nesting = {path, outer, outer ? outer->node_total : &node_total};
    shape_options *options;
    graph *graph;
    bool is_loaded = admit(arena->context, &nesting) && ALLOCATE(arena, options, 1) && ALLOCATE(arena, graph, 1) &&
                     read_options(arena, assets, path, options) && prepare(arena, assets, options, &nesting, graph);
    return is_loaded ? graph : NULL;
}

const graph *graph_load(arena *arena, asset_list *assets, const char *path) {
    return graph_load_within(arena, assets, path, NULL);
}

/* A shape recipe where a model file is expected. */
#include "generators/shape/shape.h"
#include "generators/shape/surface.h"
#include "generators/shape/workshop.h"

#include "base/text.h"

static bool wrap_mesh(const model_destination *destination, workshop *workshop, uint32_t node,
                      model_mesh *wrapped) {
    const solid *output = workshop_output(workshop, node);
    model_primitive *primitives;
    mw_mesh mesh;
    TRY(output &&
        surface_from_solid(destination->arena, destination->materials, output,
                           workshop->graph->options->crease * DEGREE, &mesh) &&
        ALLOCATE(destination->arena, primitives, mesh.primitive_count));
    for (size_t i = 0; i < mesh.primitive_count; i++) primitives[i].base = mesh.primitives[i];
    wrapped->primitives = primitives, wrapped->primitive_count = mesh.primitive_count;
    return true;
}

static bool wrap_shape(const model_destination *destination, workshop *workshop, model *model) {
    const graph *graph = workshop->graph;
    size_t count = graph->collider == graph->output ? 1 : 2;
    model_mesh *meshes;
    model_node *nodes;
    TRY(ALLOCATE(destination->arena, meshes, count) && ALLOCATE(destination->arena, nodes, count));
    for (size_t i = 0; i < count; i++) {
        meshes[i].name = i ? "TrueCollider" : SHAPE_ID;
        nodes[i] = (model_node){.name = meshes[i].name,
                                .parent = -1,
                                .mesh = (int32_t)i,
                                .skin = -1,
                                .scale = {1, 1, 1},
                                .rotation = QUAT_IDENTITY};
        TRY(wrap_mesh(destination, workshop, i ? graph->collider : graph->output, &meshes[i]));
    }
    model->nodes = nodes, model->node_count = count, model->meshes = meshes, model->mesh_count = count;
    return true;
}

typedef struct variant_reader {
    const model_destination *destination;
    prepared_shape shape;
    model *models;
    uint64_t *keys;
    size_t count;
} variant_reader;

static bool add_variant(variant_reader *reader, arena *scratch, uint64_t seed) {
    const graph *graph = reader->shape.graph;
    workshop *workshop = workshop_open_seed(scratch, graph, seed);
    TRY(workshop);
    reader->keys[reader->count] = workshop->products[graph->output].key;
    for (size_t i = 0; i < reader->count; i++)
        if (reader->keys[i] == reader->keys[reader->count]) return true;
    model *model = &reader->models[reader->count++];
    return wrap_shape(reader->destination, workshop, model) &&
           shape_stats_list(reader->destination->arena, &reader->shape, workshop, seed, model);
}

static bool read_variants(variant_reader *reader, arena *scratch, const char *path, size_t wanted) {
    arena *arena = reader->destination->arena;
    TRY((path = text_copy(arena, path)) &&
        (reader->shape.graph = graph_load(scratch, reader->destination->assets, path)) &&
        shape_stats_compile(scratch, &reader->shape) && ALLOCATE(arena, reader->models, wanted) &&
        ALLOCATE(scratch, reader->keys, wanted));
    for (size_t i = 0; i < wanted; i++) {
        struct arena for_one = arena_make(arena->context);
        bool is_added = add_variant(reader, &for_one, i + 1);
        arena_free(&for_one);
        if (!is_added) context_prefix(arena->context, "with seed %zu, ", i + 1);
        TRY(is_added);
        reader->models[i].path = path;
    }
    return true;
}

bool shape_read_models(const model_destination *destination, const char *path, size_t wanted, const model **models,
                       size_t *count) {
    arena scratch = arena_make(destination->arena->context);
    variant_reader reader = {.destination = destination};
    bool is_read = read_variants(&reader, &scratch, path, wanted);
    arena_free(&scratch);
    *models = reader.models, *count = reader.count;
    return is_read;
}

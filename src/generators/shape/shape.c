#include "generators/shape/shape.h"

#include "generators/shape/surface.h"
#include "generators/shape/workshop.h"
#include "level/level.h"

static bool prepare(mw_recipe *recipe) {
    prepared_shape *shape;
    TRY(ALLOCATE(&recipe->arena, shape, 1));
    recipe->prepared = shape;
    shape->graph = graph_prepare(&recipe->arena, &recipe->assets, recipe->options, recipe->path);
    return shape->graph && shape_stats_prepare(recipe, shape);
}

static bool plan(level *level) {
    shape_plan *plan = variant_make(&level->arena, graph_of(level), level->model.seed);
    level->plan = plan;
    return plan && variant_fill(level->arena.context, graph_of(level), plan);
}

static bool add_meshes(level *level, const workshop *workshop, mw_piece *piece) {
    const graph *graph = graph_of(level);
    mw_level *model = &level->model;
    material_library materials = {.arena = &level->arena};
    uint32_t nodes[2];
    size_t count = 0;
    if (model->parts & MW_PART_MESHES) piece->mesh = 0, nodes[count++] = graph->output;
    if (graph->options->collider && (model->parts & MW_PART_COLLIDERS)) {
        if (count == 0 || graph->collider != graph->output) nodes[count++] = graph->collider;
        piece->collider = (int32_t)count - 1;
    }
    if (count == 0) return true;
    mw_mesh *meshes;
    TRY(ALLOCATE(&level->arena, meshes, count));
    for (size_t i = 0; i < count; i++) {
        TRY(surface_from_solid(&level->arena, &materials, &workshop->products[nodes[i]].solid,
                               graph->options->crease * DEGREE, &meshes[i]));
        meshes[i].name = graph->entries[nodes[i]].name;
    }
    model->meshes = meshes, model->mesh_count = count;
    materials_show(&materials, model);
    return true;
}

static bool build(level *level) {
    const graph *graph = graph_of(level);
    mw_level *model = &level->model;
    mw_piece *piece;
    workshop *workshop = level->memory = workshop_open(&level->arena, graph, level->plan);
    TRY(workshop && ALLOCATE(&level->arena, piece, 1));
    workshop->earlier = level->earlier ? level->earlier->memory : NULL;
    TRY(workshop_output(workshop, graph->output) && workshop_output(workshop, graph->collider) &&
        shape_stats_measure(level, workshop));
    workshop->earlier = NULL;

    *piece = (mw_piece){.id = SHAPE_ID,
                        .kind = "shape",
                        .transform = transform_rigid((vec3){0, 0, 0}, QUAT_IDENTITY),
                        .mesh = -1,
                        .collider = -1,
                        .properties = level->metrics + MEASURE_COUNT,
                        .property_count = graph->options->stats.count};
    model->pieces = piece, model->piece_count = 1;
    model->hash = hash_integer(hash_integer(model->hash, graph->hash), workshop->products[graph->output].key);
    if (graph->options->collider) model->hash = hash_integer(model->hash, workshop->products[graph->collider].key);
    for (size_t i = 0; i < piece->property_count; i++)
        model->hash = hash_number(model->hash, piece->properties[i].number);
    return add_meshes(level, workshop, piece);
}

const generator shape_generator = {
    .name = "shape",
    .help = "One model, such as a creature or a rock, from a graph of small steps.",
    .options = &shape_option_table,
    .options_size = sizeof(shape_options),
    .prepare = prepare,
    .plan = plan,
    .read_plan = shape_read_plan,
    .write_plan = shape_write_plan,
    .build = build,
    .check = shape_check,
    .check_parts = MW_PART_MESHES,
    .edit = shape_edit,
    .propose_reroll = shape_propose_reroll,
};

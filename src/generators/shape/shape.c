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

static bool add_mesh(level *level, const solid *output) {
    const graph *graph = graph_of(level);
    material_library materials = {.arena = &level->arena};
    mw_mesh *mesh;
    TRY(ALLOCATE(&level->arena, mesh, 1) &&
        surface_from_solid(&level->arena, &materials, output, graph->options->crease * DEGREE, mesh));
    mesh->name = graph->entries[graph->output].name;
    level->model.meshes = mesh, level->model.mesh_count = 1;
    materials_show(&materials, &level->model);
    return true;
}

static bool build(level *level) {
    const graph *graph = graph_of(level);
    mw_level *model = &level->model;
    mw_piece *piece;
    workshop *workshop = level->memory = workshop_open(&level->arena, graph, level->plan);
    TRY(workshop && ALLOCATE(&level->arena, piece, 1));
    workshop->earlier = level->earlier ? level->earlier->memory : NULL;
    const solid *output = workshop_output(workshop);
    TRY(output && shape_stats_measure(level, workshop));
    workshop->earlier = NULL;

    *piece = (mw_piece){.id = SHAPE_ID,
                        .kind = "shape",
                        .transform = transform_rigid((vec3){0, 0, 0}, QUAT_IDENTITY),
                        .mesh = model->parts & MW_PART_MESHES ? 0 : -1,
                        .collider = -1, /* a second copy of the surface would be in the way of any tool */
                        .properties = level->metrics + MEASURE_COUNT,
                        .property_count = graph->options->stats.count};
    model->pieces = piece, model->piece_count = 1;
    model->hash = hash_integer(hash_integer(model->hash, graph->hash), workshop->products[graph->output].key);
    for (size_t i = 0; i < piece->property_count; i++)
        model->hash = hash_number(model->hash, piece->properties[i].number);
    return piece->mesh < 0 || add_mesh(level, output);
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
};

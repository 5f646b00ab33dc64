#include "generators/city/town/works.h"

#include "base/text.h"
#include "generators/modules/kit/still.h"
#include "generators/terrain/build.h"
#include "level/level.h"

#define FIELD_PARTS (MW_PART_HEIGHTS | MW_PART_NORMALS | MW_PART_LAYERS | MW_PART_COLORS)
#define FLAT_BORDER 45 /* metres of ground round a town on flat land */

static bool wants_lots(uint32_t parts) {
    return !(parts & MW_PART_ROADS) || (parts & ~(MW_PART_ROADS | MW_PART_LANES));
}

static bool refuse_pieces(const works *works, size_t count) {
    context *context = works->arena->context;
    return count <= context->call.max_pieces ||
           fail(context, MW_ERROR_LIMIT,
                "%s: the town would have more than the %llu pieces that a level may have; lower \"size\", "
                "\"density\", \"trees\" or \"furnishing\", write only .xodr, or raise max_pieces",
                works->level->recipe->path, (unsigned long long)context->call.max_pieces);
}

mw_piece *works_add_piece(works *works, const char *id, const char *kind, const affine *placement) {
    mw_piece piece = {.id = id,
                      .kind = kind,
                      .transform = transform_rigid(placement->origin, affine_rotation(placement)),
                      .mesh = -1,
                      .collider = -1};
    bool is_added =
        id && refuse_pieces(works, works->pieces.count + 1) && LIST_PUSH(works->arena, works->pieces, piece);
    return is_added ? &works->pieces.items[works->pieces.count - 1] : NULL;
}

bool works_set_properties(works *works, mw_piece *piece, const mw_value *values, size_t count) {
    piece->property_count = count;
    return (piece->properties = arena_copy(works->arena, values, count, sizeof *values)) != NULL;
}

bool works_list(works *works, const mw_mesh meshes[2], int32_t indices[2]) {
    TRY(LIST_RESERVE(works->arena, works->meshes, works->meshes.count + 2));
    still_list(meshes, works->parts, works->meshes.items, &works->meshes.count, indices);
    return true;
}

bool works_finish_piece(works *works, mw_piece *piece, const mw_primitive *extra) {
    mw_mesh meshes[2] = {{0}};
    size_t solid_count;
    int32_t indices[2];
    TRY(sketch_finish(&works->sketch, piece->id, &meshes[0], &solid_count));
    if (solid_count < meshes[0].primitive_count) {
        meshes[1] =
            (mw_mesh){text_format(works->arena, "%s_collider", piece->id), meshes[0].primitives, solid_count};
        TRY(meshes[1].name);
    }
    if (extra) ((mw_primitive *)meshes[0].primitives)[meshes[0].primitive_count++] = *extra;
    if (meshes[0].primitive_count == 0) return true;
    TRY(works_list(works, meshes, indices));
    piece->mesh = indices[0], piece->collider = solid_count > 0 || extra ? indices[1] : -1;
    return true;
}

bool works_finish_model(works *works, const char *name, box3 solid, shared_meshes *meshes) {
    mw_mesh own[2];
    size_t solid_count;
    const char *collider_name = text_format(works->arena, "%s_collider", name);
    TRY(collider_name && sketch_finish(&works->sketch, name, &own[0], &solid_count));
    sketch_box(&works->sketch, PAINT_CONCRETE, solid.low, solid.high);
    meshes->is_listed = true;
    return sketch_finish(&works->sketch, collider_name, &own[1], &solid_count) &&
           works_list(works, own, meshes->indices);
}

double works_ground_height(const works *works, double x, double z) {
    return works->field ? field_height(works->field, x, z) : works->flat_height;
}

static void find_flat_ground(works *works) {
    box3 bounds = works->paving.bounds;
    works->flat_height = bounds.low.y - GROUND_GAP;
    for (size_t i = 0; i < works->plan->lots.count; i++) {
        footprint shape = lot_footprint(&works->plan->lots.items[i], 0);
        bounds = box3_join(bounds, footprint_bounds(&shape));
    }
    works->extent =
        area_grown((area){floor(bounds.low.x), floor(bounds.low.z), ceil(bounds.high.x), ceil(bounds.high.z)},
                   FLAT_BORDER, FLAT_BORDER);
}

static bool build_stages(works *works) {
    const mw_road_network *roads = works->site->roads;
    bool has_ground = works->parts & MW_PART_CHUNKS, has_things = works->parts & MW_PART_SCATTER;
    TRY(refuse_pieces(works, (has_ground ? roads->street_count + roads->junction_count : 0) +
                                 (has_things ? works->plan->lots.count : 0)));
    TRY(paving_make(works->scratch, roads, &works->paving));
    if (works->site->land)
        TRY(earthworks_build(works));
    else
        find_flat_ground(works);
    if (has_ground) TRY(ground_build(works) && roadways_build(works));
    return !has_things || (buildings_build(works) && furniture_build(works) && greenery_build(works));
}

static bool build(level *level, const town_site *site, const town_plan *plan) {
    arena scratch = arena_make(level->arena.context);
    works works = {.level = level,
                   .arena = &level->arena,
                   .scratch = &scratch,
                   .parts = level->model.parts,
                   .site = site,
                   .plan = plan,
                   .sketch = {.scratch = &scratch, .library = &works.materials, .frame = AFFINE_IDENTITY}};
    works.materials = materials_borrowed(&level->recipe->materials, &level->arena);
    bool is_built = build_stages(&works);
    mw_level *model = &level->model;
    model->pieces = works.pieces.items, model->piece_count = works.pieces.count;
    model->meshes = works.meshes.items, model->mesh_count = works.meshes.count;
    model->height_field = works.field;
    materials_show(&works.materials, model);
    arena_free(&scratch);
    return is_built;
}

bool town_build(level *level, const town_site *site, town_plan *plan) {
    mw_level *model = &level->model;
    uint64_t hash = plan->is_laid ? lots_hash(plan) : plan->first_hash;
    if (hash != plan->first_hash) model->hash = hash_integer(model->hash, hash);
    if (!wants_lots(model->parts)) {
        model->metric_count--;
        return true;
    }
    if (!plan->is_laid) TRY(town_lay(level, site, plan));
    for (size_t i = 0; i < plan->lots.count; i++)
        level->metrics[site->catalogue->metric].number += plan->lots.items[i].use != USE_PARK;
    return !(model->parts & (MW_PART_CHUNKS | MW_PART_SCATTER | (site->land ? FIELD_PARTS : 0))) ||
           build(level, site, plan);
}

/* The things that the terrain's own recipe scatters, wherever the town leaves them room. */
#include "generators/city/town/works.h"

#include "base/text.h"
#include "generators/terrain/build.h"
#include "generators/terrain/scatter/things.h"

#define MOST_EARTHWORK 1.5 /* under a thing, which then follows the ground */

/* `first_mesh` is where the wild level's meshes begin among the town's. */
static bool adopt(works *works, const mw_piece *thing, double rise, int32_t first_mesh) {
    mw_piece *piece = works_add_piece(works, text_copy(works->arena, thing->id), thing->kind, &AFFINE_IDENTITY);
    TRY(piece && works_set_properties(works, piece, thing->properties, thing->property_count));
    piece->name = thing->name, piece->transform = thing->transform;
    piece->transform.position[1] += rise;
    if (thing->mesh >= 0) piece->mesh = first_mesh + thing->mesh;
    if (thing->collider >= 0) piece->collider = first_mesh + thing->collider;
    return true;
}

/* The meshes' arrays belong to the terrain's recipe, whose materials are the first of the city's. */
static bool adopt_all(works *works, const level *wild, footprint_set *taken) {
    const mw_level *model = &wild->model;
    const species *all = land_of(wild).terrain->species;
    int32_t first_mesh = (int32_t)works->meshes.count;
    for (size_t i = 0; i < model->mesh_count; i++) TRY(LIST_PUSH(works->arena, works->meshes, model->meshes[i]));
    for (const mw_piece *thing = model->pieces; thing < model->pieces + model->piece_count; thing++) {
        const mw_value *entry = mw_value_find(thing->properties, thing->property_count, "entry");
        if (!entry) continue;
        vec3 foot = vec3_from_doubles(thing->transform.position);
        double radius = all[(size_t)entry->number].radius * thing->transform.scale[0];
        double rise = works_ground_height(works, foot.x, foot.z) - field_height(works->site->land, foot.x, foot.z);
        footprint room = footprint_of_box(&AFFINE_IDENTITY, box3_grown((box3){foot, foot}, radius));
        if (fabs(rise) <= MOST_EARTHWORK && footprint_set_find(taken, &room) < 0)
            TRY(adopt(works, thing, rise, first_mesh));
    }
    return true;
}

/* The plan's terrain serves builds of any parts, and so has no things; they come from a build of their own. */
bool wilds_build(works *works, footprint_set *taken) {
    const level *terrain = works->site->scattered_terrain;
    level *wild = level_make(works->arena->context, terrain->recipe, terrain->model.seed);
    TRY(wild);
    wild->plan = terrain->plan;
    wild->model.parts = works->parts & (MW_PART_SCATTER | MW_PART_MESHES | MW_PART_COLLIDERS);
    bool is_built = level_build(wild) && adopt_all(works, wild, taken);
    level_free(wild);
    return is_built;
}

/* Lists the objects as pieces. There is one mesh for each model in each colour, and all of a model's share its
 * vertex arrays. */
#include "generators/formation/colours.h"
#include "generators/formation/dna.h"

#include "base/text.h"
#include "generators/models.h"

#define WAYPOINT_SPACING 2.0

typedef struct builder {
    level *level;
    arena *arena, *scratch;
    const formation *formation;
    LIST(mw_mesh) meshes;
    LIST(mw_material) materials;
    LIST(const mw_value *) tag_properties;
    table mesh_of_look, collider_of_form, material_of_look, properties_of_tags;
} builder;

/* `base` is -1 for a primitive that has no material. */
static bool find_material(builder *builder, int32_t base, const object *object, int32_t *index) {
    *index = base;
    if (base >= 0 && object_look(object) == 0) return true;
    uint32_t found = (uint32_t)builder->materials.count;
    TRY(table_intern(builder->scratch, &builder->material_of_look, (uint64_t)(base + 1) << 32 | object_look(object),
                     &found));
    *index = (int32_t)found;
    if (found < builder->materials.count) return true;
    mw_material material = base >= 0 ? builder->materials.items[base] : plain_material, painted = material;
    if (object_look(object) != 0) TRY(material_paint(builder->arena, &material, object, &painted));
    return LIST_PUSH(builder->arena, builder->materials, painted);
}

static bool find_mesh(builder *builder, const object *object, int32_t *index) {
    uint32_t found = (uint32_t)builder->meshes.count;
    TRY(table_intern(builder->scratch, &builder->mesh_of_look, (uint64_t)object->form << 32 | object_look(object),
                     &found));
    *index = (int32_t)found;
    if (found < builder->meshes.count) return true;
    mw_mesh mesh = object_form(builder->formation, object)->mesh;
    mw_primitive *primitives =
        arena_copy(builder->arena, mesh.primitives, mesh.primitive_count, sizeof *primitives);
    TRY(primitives);
    for (size_t i = 0; i < mesh.primitive_count; i++)
        TRY(find_material(builder, primitives[i].material, object, &primitives[i].material));
    mesh.primitives = primitives;
    return LIST_PUSH(builder->arena, builder->meshes, mesh);
}

static bool find_collider(builder *builder, const object *object, int32_t *index) {
    const form *form = object_form(builder->formation, object);
    const mw_mesh *collider = &form->collider;
    if (collider->primitive_count == 0 && builder->formation->options->is_solid) collider = &form->mesh;
    if (collider->primitive_count == 0) return true;
    uint32_t found = (uint32_t)builder->meshes.count;
    TRY(table_intern(builder->scratch, &builder->collider_of_form, object->form, &found));
    *index = (int32_t)found;
    return found < builder->meshes.count || LIST_PUSH(builder->arena, builder->meshes, *collider);
}

static bool find_properties(builder *builder, const object *object, mw_piece *piece) {
    if (object->tags == 0) return true;
    uint32_t found = (uint32_t)builder->tag_properties.count;
    TRY(table_intern(builder->scratch, &builder->properties_of_tags, object->tags, &found));
    if (found == builder->tag_properties.count) {
        mw_value *tags;
        TRY(ALLOCATE(builder->arena, tags, 1) && LIST_PUSH(builder->scratch, builder->tag_properties, tags));
        *tags = (mw_value){"tags", 0, ""};
        for (size_t i = 0; i < builder->formation->tags.count; i++)
            if (object->tags >> i & 1)
                TRY((tags->text = text_format(builder->arena, "%s%s%s", tags->text, *tags->text ? "," : "",
                                              builder->formation->tags.items[i])));
    }
    piece->properties = builder->tag_properties.items[found], piece->property_count = 1;
    return true;
}

static bool list_pieces(builder *builder, const object_list *objects) {
    mw_level *model = &builder->level->model;
    mw_piece *pieces;
    TRY(ALLOCATE_RAW(builder->arena, pieces, objects->count) &&
        LIST_RESERVE(builder->arena, builder->materials, model->material_count));
    for (size_t i = 0; i < model->material_count; i++)
        builder->materials.items[builder->materials.count++] = model->materials[i];
    for (size_t i = 0; i < objects->count; i++) {
        const object *object = &objects->items[i];
        const form *form = object_form(builder->formation, object);
        if (i % 16384 == 0) TRY(progress(builder->arena->context, "building", (double)i / (double)objects->count));
        pieces[i] = (mw_piece){text_copy(builder->arena, object_id_text(object->id).text),
                               "object",
                               form->stem,
                               object_transform(object),
                               .mesh = -1,
                               .collider = -1};
        TRY(pieces[i].id && find_properties(builder, object, &pieces[i]));
        if (form->source) TRY(models_add_stats(builder->arena, form->source, &pieces[i]));
        if (model->parts & MW_PART_MESHES) TRY(find_mesh(builder, object, &pieces[i].mesh));
        if (model->parts & MW_PART_COLLIDERS) TRY(find_collider(builder, object, &pieces[i].collider));
        model->hash = hash_integer(object_hash(model->hash, object),
                                   form->hash ^ object->tags ^ (uint64_t)object->draw << 32);
    }
    model->pieces = pieces, model->piece_count = objects->count;
    model->meshes = builder->meshes.items, model->mesh_count = builder->meshes.count;
    model->materials = builder->materials.items, model->material_count = builder->materials.count;
    return true;
}

static bool add_route(const builder *builder, const way *coarse) {
    mw_level *model = &builder->level->model;
    mw_route *route;
    mw_waypoint *waypoints;
    way way;
    TRY(way_divide(builder->scratch, coarse, WAYPOINT_SPACING, &way) && ALLOCATE(builder->arena, route, 1) &&
        ALLOCATE(builder->arena, waypoints, way.count));
    *route = (mw_route){"main", waypoints, way.count, 0, false};
    for (size_t i = 0; i < way.count; i++) {
        vec3 at = way.points[i], before = way.points[i - (i > 0)];
        vec3 forward = vec3_normalize(vec3_subtract(way.points[i + (i + 1 < way.count)], before));
        /* As a map from above has it. */
        vec3 up = vec3_normalize(vec3_add_scaled((vec3){0, 0, -1}, forward, forward.z));
        waypoints[i].piece = -1;
        vec3_to_doubles(at, waypoints[i].position);
        vec3_to_doubles(forward, waypoints[i].forward);
        vec3_to_doubles(up, waypoints[i].up);
        route->length += vec3_distance(before, at);
        model->hash = hash_number(hash_number(hash_number(model->hash, at.x), at.y), at.z);
    }
    model->routes = route, model->route_count = 1;
    return true;
}

static bool build(builder *builder) {
    level *level = builder->level;
    const formation_plan *plan = level->plan;
    const formation_options *options = builder->formation->options;
    uint64_t *hash = &level->model.hash;
    *hash = hash_integer(*hash, level->model.seed);
    for (size_t i = 0; i < options->models.count; i++) *hash = hash_number(*hash, options->models.items[i].scale);
    for (size_t i = 0; i < plan->rerolled.count; i++) *hash = hash_integer(*hash, plan->rerolled.items[i].draw);
    TRY(list_pieces(builder, &plan->objects));
    if (plan->way.count > 0) TRY(add_route(builder, &plan->way));
    if (options->dna.count > 0 && !plan->is_edited)
        TRY((level->model.code = text_copy(builder->arena, dna_code(builder->formation, level->model.seed).text)));
    return formation_measure(level);
}

bool formation_build(level *level) {
    arena scratch = arena_make(level->arena.context);
    bool is_built = build(&(builder){level, &level->arena, &scratch, .formation = level->recipe->prepared});
    arena_free(&scratch);
    return is_built;
}

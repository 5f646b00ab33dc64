#include "formats/picture/scene.h"

#include "base/text.h"
#include "formats/export.h"
#include "formats/picture/hollow.h"
#include "level/level.h"

#include <string.h>

/* A light clay, where glTF's default would be a glaring white. */
static const mw_material plain_material = {
    .base_color = {0.6f, 0.6f, 0.6f, 1}, .roughness = 1, .base_color_texture = -1, .emissive_texture = -1};

typedef struct builder {
    arena *arena;
    const mw_level *level;
    scene *scene;
    bool needs_colour;
    surface *surfaces; /* by material plus 1; each is filled in when first used */
    mipmaps *images;   /* likewise, by image */
} builder;

static bool find_texture(builder *builder, int32_t index, texture *result) {
    const mw_level *level = builder->level;
    if (index < 0 || level->textures[index].image < 0) return true;
    const mw_texture *sampler = &level->textures[index];
    mipmaps *image = &builder->images[sampler->image];
    if (!image->colours)
        TRY(mipmaps_make(builder->arena, &builder->scene->colours, &level->images[sampler->image], image));
    if (image->count > 0) *result = (texture){image, sampler};
    return true;
}

static bool find_surface(builder *builder, int32_t index, const surface **result) {
    surface *surface = &builder->surfaces[index + 1];
    *result = surface;
    if (surface->material) return true;
    const mw_material *material = index < 0 ? &plain_material : &builder->level->materials[index];
    surface->material = material;
    if (builder->needs_colour || material->alpha_mode != MW_ALPHA_OPAQUE)
        TRY(find_texture(builder, material->base_color_texture, &surface->base_colour));
    return !builder->needs_colour || find_texture(builder, material->emissive_texture, &surface->emissive);
}

static const mw_attribute *find_attribute(const mw_primitive *primitive, const char *name, uint32_t components) {
    const mw_attribute *attribute = mw_attribute_find(primitive, name);
    return attribute && attribute->components >= components ? attribute : NULL;
}

static size_t triangle_count(const mw_primitive *primitive) {
    return primitive->topology == MW_TRIANGLES ? primitive->index_count / 3 : 0;
}

static bool add_part(builder *builder, uint32_t piece, const affine *placement, const mw_primitive *primitive) {
    scene *scene = builder->scene;
    part *part = &scene->parts[scene->part_count];
    const double *scale = builder->level->pieces[piece].transform.scale;
    *part = (struct part){.placement = *placement, .primitive = primitive, .piece = piece};
    part->is_mirrored = ((scale[0] < 0) != (scale[1] < 0)) != (scale[2] < 0);
    TRY(find_surface(builder, primitive->material, &part->surface));
    if (part->surface->base_colour.image || part->surface->emissive.image) {
        char name[24] = "";
        text_append(name, sizeof name, "TEXCOORD_%d", part->surface->material->base_color_uv_set);
        part->coordinates = find_attribute(primitive, name, 2);
    }
    part->colours = find_attribute(primitive, "COLOR_0", 3);

    size_t count = triangle_count(primitive);
    for (size_t first = 0; first < count; first += BATCH_SIZE) {
        size_t taken = count - first < BATCH_SIZE ? count - first : BATCH_SIZE;
        scene->batches[scene->batch_count++] =
            (batch){(uint32_t)scene->part_count, (uint32_t)taken, primitive->indices + 3 * first};
    }
    scene->part_count++;
    return true;
}

static bool is_marker(const mw_piece *piece) {
    return strcmp(piece->kind, "marker") == 0;
}

static bool is_drawn(const mw_piece *piece) {
    return piece->mesh >= 0 && export_piece_is_visible(piece);
}

static bool allocate_parts(arena *arena, const mw_level *level, scene *scene) {
    size_t parts = 0, batches = 0, markers = 0;
    for (size_t i = 0; i < level->piece_count; i++) {
        markers += is_marker(&level->pieces[i]);
        if (!is_drawn(&level->pieces[i])) continue;
        const mw_mesh *mesh = &level->meshes[level->pieces[i].mesh];
        parts += mesh->primitive_count;
        for (size_t p = 0; p < mesh->primitive_count; p++)
            batches += (triangle_count(&mesh->primitives[p]) + BATCH_SIZE - 1) / BATCH_SIZE;
    }
    if (batches >= UINT32_MAX / BATCH_SIZE)
        return fail(arena->context, MW_ERROR_LIMIT, "the level has too many triangles to draw; use fewer pieces");
    return ALLOCATE_RAW(arena, scene->parts, parts) && ALLOCATE_RAW(arena, scene->batches, batches) &&
           ALLOCATE_RAW(arena, scene->markers, markers);
}

static double longest_side(box3 box) {
    vec3 size = box3_size(box);
    return greater(size.x, greater(size.y, size.z));
}

/* For the parts of one piece, which are those from `first` on. */
static void choose_backs(scene *scene, const mw_mesh *mesh, size_t first) {
    hollow hollow = {.volume = -1};
    for (part *part = scene->parts + first; part < scene->parts + scene->part_count; part++) {
        if (!part->surface->material->double_sided) continue;
        if (hollow.volume < 0) hollow = hollow_of(mesh);
        part->shows_backs = !hollow_is_lined_by(&hollow, part->primitive);
    }
}

/* Adds the piece in world space, and widens `bounds` to hold it. */
static bool add_piece(builder *builder, uint32_t index, box3 *bounds) {
    const mw_piece *piece = &builder->level->pieces[index];
    const mw_mesh *mesh = &builder->level->meshes[piece->mesh];
    affine placement = transform_to_affine(&piece->transform);
    size_t first = builder->scene->part_count;
    for (size_t i = 0; i < mesh->primitive_count; i++) {
        if (triangle_count(&mesh->primitives[i]) == 0) continue;
        TRY(add_part(builder, index, &placement, &mesh->primitives[i]));
        *bounds = box3_join(*bounds, mesh_bounds(&(mw_mesh){NULL, &mesh->primitives[i], 1}, &placement));
    }
    if (builder->needs_colour) choose_backs(builder->scene, mesh, first);
    return true;
}

static void add_marker(scene *scene, const mw_piece *piece, box3 *bounds) {
    vec3 position = vec3_from_doubles(piece->transform.position);
    const mw_value *type = mw_value_find(piece->properties, piece->property_count, "type");
    const char *name = type && type->text ? type->text : piece->name;
    scene->markers[scene->marker_count++] = (marker){name ? name : "marker", position};
    *bounds = box3_with(*bounds, position);
}

static bool normalise(context *context, scene *scene, box3 bounds) {
    scene->metres = 1;
    if (scene->part_count == 0 && scene->marker_count == 0) return true;
    if (!box3_contains(box3_grown((box3){{0, 0, 0}, {0, 0, 0}}, 1e300), bounds) || !(longest_side(bounds) >= 0))
        return fail(context, MW_ERROR_INPUT, "the level is too large to draw; check its positions and scales");
    scene->centre = box3_centre(bounds);
    if (longest_side(bounds) > 1e-250) scene->metres = longest_side(bounds);
    double shrink = 1 / scene->metres;
    scene->piece_size *= shrink;
    for (size_t i = 0; i < scene->part_count; i++) {
        affine *a = &scene->parts[i].placement;
        *a = (affine){vec3_scale(a->x, shrink), vec3_scale(a->y, shrink), vec3_scale(a->z, shrink),
                      vec3_scale(vec3_subtract(a->origin, scene->centre), shrink)};
    }
    for (size_t i = 0; i < scene->marker_count; i++)
        scene->markers[i].position = vec3_scale(vec3_subtract(scene->markers[i].position, scene->centre), shrink);
    return true;
}

bool scene_make(arena *arena, const mw_level *level, bool needs_colour, scene *scene) {
    *scene =
        (struct scene){.is_landscape = level->height_field || level->roads, .has_front = level->tile_map != NULL};
    colour_tables_fill(&scene->colours);
    builder builder = {.arena = arena, .level = level, .scene = scene, .needs_colour = needs_colour};
    TRY(ALLOCATE(arena, builder.surfaces, level->material_count + 1));
    TRY(ALLOCATE(arena, builder.images, level->image_count));
    TRY(allocate_parts(arena, level, scene));

    box3 bounds = BOX3_EMPTY;
    double drawn = 0;
    for (uint32_t i = 0; i < level->piece_count; i++) {
        box3 own = BOX3_EMPTY;
        if (is_marker(&level->pieces[i])) add_marker(scene, &level->pieces[i], &bounds);
        if (is_drawn(&level->pieces[i])) TRY(add_piece(&builder, i, &own));
        if (own.low.x > own.high.x) continue;
        bounds = box3_join(bounds, own);
        scene->piece_size = mix(scene->piece_size, longest_side(own), 1 / ++drawn);
    }
    return normalise(arena->context, scene, bounds);
}

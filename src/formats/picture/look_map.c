/* The ground is shaded straight from the height field, so it needs no mesh and loses no detail to one. What stands
 * on it is drawn over that as any scene is. */
#include "formats/picture/legend.h"
#include "formats/picture/look.h"
#include "formats/picture/shadow.h"
#include "formats/picture/sunlight.h"

#include <string.h>

enum { SHALLOWS = 0x3fb5b8, DEEP = 0x14446e, SURF = 0xf2f8f6, CONTOURS = 20 };

static const vec3 sun_colour = {1.25, 1.13, 0.92}, sky_colour = {0.27, 0.33, 0.45};

typedef struct map {
    const mw_height_field *field;
    float_grid heights;
    sunlight sunlight;
    shadow_map shadows; /* of what stands on the ground, if anything does */
    bool is_painted;
    double steepening;       /* of the slopes that are shaded, or low relief would not show */
    double left, top, pixel; /* where the field begins in the picture, and the metres in a pixel */
} map;

static vec3 light_at(const look *look, double u, double v, vec3 normal, double unshadowed) {
    const map *map = look->lighting;
    double sun = greater(vec3_dot(normal, TO_MAP_SUN), 0) * float_grid_at(&map->sunlight.sun, u, v) * unshadowed;
    vec3 light = vec3_add_scaled(vec3_scale(sun_colour, sun), sky_colour, 0.6 + 0.4 * normal.y);
    return vec3_scale(light, float_grid_at(&map->sunlight.sky, u, v));
}

static vec3 shade_thing(const look *look, const facet *facet, const spot *spot) {
    const map *map = look->lighting;
    double alpha,
        unshadowed = shadow_map_light(&map->shadows, camera_unproject(&look->camera, spot->place), facet->normal);
    vec3 light = light_at(look, (spot->place.x - map->left) * map->pixel / map->field->size[0],
                          (spot->place.y - map->top) * map->pixel / map->field->size[2],
                          facet_smooth_normal(facet, spot), mix(0.25, 1, unshadowed));
    return colour_tone_map(colour_multiply(facet_base_colour(facet, spot, &alpha), light));
}

/* Over a sample or a pixel, whichever is wider. */
static vec3 normal_at(const map *map, double u, double v) {
    const mw_height_field *field = map->field;
    double du = greater(1.0 / (field->columns - 1), map->pixel / field->size[0]) / 2,
           dv = greater(1.0 / (field->rows - 1), map->pixel / field->size[2]) / 2;
    double west = greater(u - du, 0), east = lesser(u + du, 1), north = greater(v - dv, 0),
           south = lesser(v + dv, 1);
    double x = float_grid_at(&map->heights, west, v) - float_grid_at(&map->heights, east, v),
           z = float_grid_at(&map->heights, u, north) - float_grid_at(&map->heights, u, south);
    return vec3_normalize((vec3){x / ((east - west) * field->size[0]), 1, z / ((south - north) * field->size[2])});
}

static vec3 paint_at(const colour_tables *tables, const mw_height_field *field, double u, double v) {
    grid_place at = grid_place_of(field->columns, field->rows, u, v);
    vec3 corners[4];
    for (size_t i = 0; i < 4; i++) {
        const uint8_t *colour = field->colors + 3 * (at.index + i % 2 + i / 2 * field->columns);
        corners[i] = (vec3){tables->linear[colour[0]], tables->linear[colour[1]], tables->linear[colour[2]]};
    }
    return vec3_mix(vec3_mix(corners[0], corners[1], at.across), vec3_mix(corners[2], corners[3], at.across),
                    at.down);
}

/* `rise` is the change of height over a pixel. */
static vec3 tint_at(const colour_tables *tables, double height, double top, double rise) {
    double level = height / top * CONTOURS, pixels = fabs(level - round(level)) * top / CONTOURS / rise;
    return vec3_scale(colour_rainbow(tables, height / top),
                      rise > 1e-6 * top ? mix(0.55, 0.8, lesser(pixels, 1)) : 0.8);
}

/* The bed fades out with depth, and surf lines the shore. */
static vec3 flood(const look *look, vec3 ground, double depth, double rise) {
    const map *map = look->lighting;
    const colour_tables *tables = &look->scene->colours;
    double deepness = depth / lesser(0.035 * map->field->size[1], 0.4 * map->field->sea_level);
    double clear = 1 / (1 + deepness * (1 + deepness)), offshore = depth / rise;
    vec3 water = vec3_mix(colour_from_hex(tables, DEEP), colour_from_hex(tables, SHALLOWS), clear);
    /* Tinted lowland is blue too. */
    water = map->is_painted ? vec3_mix(water, ground, 0.25 + 0.45 * clear * clear) : vec3_scale(water, 0.4);
    double surf = 0.6 * clamp(1 - offshore * map->pixel / (0.0035 * map->field->size[0]), 0, 1);
    return vec3_mix(ground, vec3_mix(water, colour_from_hex(tables, SURF), surf), lesser(offshore, 1));
}

static vec3 shade_ground(const look *look, double u, double v) {
    const map *map = look->lighting;
    const mw_height_field *field = map->field;
    const scene *scene = look->scene;
    vec3 normal = normal_at(map, u, v),
         steepened = vec3_normalize((vec3){normal.x, normal.y / map->steepening, normal.z});
    double height = float_grid_at(&map->heights, u, v), depth = field->sea_level - height, unshadowed = 1;
    double rise = greater(sqrt(1 - lesser(normal.y * normal.y, 1)) / normal.y * map->pixel, 1e-12);
    if (scene->batch_count > 0) {
        vec3 world = {field->origin[0] + u * field->size[0], height, field->origin[2] + v * field->size[2]};
        unshadowed = shadow_map_light(
            &map->shadows, vec3_scale(vec3_subtract(world, scene->centre), 1 / scene->metres), TO_MAP_SUN);
    }
    vec3 colour = map->is_painted ? paint_at(&scene->colours, field, u, v)
                                  : tint_at(&scene->colours, height, field->size[1], rise);
    colour = colour_multiply(colour, light_at(look, u, v, steepened, mix(0.15, 1, unshadowed)));
    return colour_tone_map(depth > 0 ? flood(look, colour, depth, rise) : colour);
}

static void underlay(const look *look, int32_t y, vec3 *row) {
    const map *map = look->lighting;
    double v = (y + 0.5 - map->top) * map->pixel / map->field->size[2];
    for (int32_t x = 0; v >= 0 && v <= 1 && x < look->camera.width; x++) {
        double u = (x + 0.5 - map->left) * map->pixel / map->field->size[0];
        if (u >= 0 && u <= 1) row[x] = shade_ground(look, u, v);
    }
}

static void frame(look *look, map *map, int32_t side) {
    const mw_height_field *field = map->field;
    const scene *scene = look->scene;
    camera *camera = &look->camera;
    double border = round(0.03 * side), footer = legend_scales_height(side), shortest = ceil(side / 2.0);
    map->pixel = greater(field->size[0] / (side - 2 * border), field->size[2] / (side - 2 * border - footer));
    double width = field->size[0] / map->pixel, length = field->size[2] / map->pixel;
    camera->width = (int32_t)clamp(round(width + 2 * border), shortest, side);
    camera->height = (int32_t)clamp(round(length + 2 * border + footer), shortest, side);
    map->left = floor((camera->width - width) / 2 + 0.25),
    map->top = floor((camera->height - footer - length) / 2 + 0.25);
    camera->scale = scene->metres / map->pixel;
    camera->x = map->left + (scene->centre.x - field->origin[0]) / map->pixel;
    camera->y = map->top + (scene->centre.z - field->origin[2]) / map->pixel;
    camera->farthest = -1, camera->nearest = 1;
}

bool look_map(arena *arena, const scene *scene, const mw_height_field *field, int32_t longer_side, look *look) {
    map *map;
    TRY(ALLOCATE(arena, map, 1));
    *look = (struct look){.scene = scene,
                          .camera = camera_from_above(),
                          .backs = BACKS_CULLED,
                          .shade = shade_thing,
                          .underlay = underlay,
                          .lighting = map,
                          .overlay = {.arena = arena}};
    map->field = field;
    map->heights = (float_grid){field->heights, field->columns, field->rows};
    map->is_painted = field->colors && (strcmp(field->stage, "paint") == 0 || strcmp(field->stage, "scatter") == 0);
    map->steepening = clamp(0.28 * lesser(field->size[0], field->size[2]) / field->size[1], 1, 3);
    frame(look, map, longer_side);
    TRY(sunlight_make(arena, field, &map->sunlight));
    if (scene->batch_count > 0) TRY(shadow_map_make(arena, scene, &look->camera, TO_MAP_SUN, &map->shadows));
    return map->is_painted
               ? legend_add_layers(&look->overlay, scene, &look->camera, field->layers, field->layer_count)
               : legend_add_scales(&look->overlay, scene, &look->camera, -scene->centre.y / scene->metres,
                                   (field->size[1] - scene->centre.y) / scene->metres);
}

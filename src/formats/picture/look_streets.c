/* The map is painted whole from the network and the pieces' boxes, and the look only copies its rows. */
#include "formats/picture/legend.h"
#include "formats/picture/look.h"
#include "formats/picture/street_map.h"
#include "formats/picture/sunlight.h"
#include "level/level.h"
#include "level/roads.h"

#include <string.h>

enum {
    LAND = 0xeef0df,
    HILL_SHADE = 0x5d6878,
    SHALLOWS = 0xb4dcea,
    DEEP = 0x7db7d9,
    SHORE = 0x5f9cc0,
    PARK = 0xbfe0a3,
    PARK_PATH = 0xf6efd8,
    TREE = 0xa3c98b,
    LOW_BUILDING = 0xe2bfa0,
    MIDDLE_BUILDING = 0xcf8f72,
    TALL_BUILDING = 0x7f6b8f,
    SHADOW = 0x3c3f58
};

#define BORDER 50.0 /* metres round the roads */

static bool is_of_type(const mw_piece *piece, const char *type) {
    const mw_value *value = mw_value_find(piece->properties, piece->property_count, "type");
    return value && value->text && strcmp(value->text, type) == 0;
}

static uint32_t land_colour(const street_map *map, double x, double z) {
    const mw_height_field *field = map->level->height_field;
    if (!field || !field->heights) return LAND;
    float_grid heights = {field->heights, field->columns, field->rows};
    double step = greater(1 / map->scale, 1.5 * field->size[0] / (field->columns - 1)), around[4];
    double u = clamp((x - field->origin[0]) / field->size[0], 0, 1),
           v = clamp((z - field->origin[2]) / field->size[2], 0, 1);
    for (int i = 0; i < 4; i++) {
        double by = i % 2 ? step : -step;
        around[i] = float_grid_at(&heights, clamp(u + (i < 2) * by / field->size[0], 0, 1),
                                  clamp(v + (i >= 2) * by / field->size[2], 0, 1));
    }
    vec3 normal = vec3_normalize((vec3){around[0] - around[1], 1.3 * step, around[2] - around[3]});
    double light = vec3_dot(normal, TO_MAP_SUN) - TO_MAP_SUN.y,
           depth = field->sea_level - float_grid_at(&heights, u, v);
    uint32_t colour = LAND;
    if (field->colors) {
        const uint8_t *paint = field->colors + 3 * grid_place_of(field->columns, field->rows, u, v).index;
        colour = canvas_mix(colour, (uint32_t)paint[0] << 16 | (uint32_t)paint[1] << 8 | paint[2], 0.16);
    }
    colour = light > 0 ? canvas_mix(colour, 0xfffef4, 1.3 * light) : canvas_mix(colour, HILL_SHADE, -0.5 * light);
    if (field->sea_level <= 0) return colour;
    double slope = sqrt(1 - lesser(normal.y * normal.y, 1)) / normal.y * 0.65;
    double offshore = depth / greater(slope, 1e-3) * map->scale;
    uint32_t water = canvas_mix(SHORE, canvas_mix(SHALLOWS, DEEP, depth / (depth + 6)), offshore / 1.5);
    return offshore > -0.5 ? canvas_mix(colour, water, offshore + 0.5) : colour;
}

static tablet tablet_of(const street_map *map, const mw_piece *piece, box3 box) {
    affine placement = transform_to_affine(&piece->transform);
    vec3 half = vec3_scale(box3_size(box), map->scale / 2);
    return (tablet){street_map_place(map, affine_point(&placement, box3_centre(box))),
                    {placement.x.x, placement.x.z},
                    {half.x, half.z}};
}

static void draw_park(const street_map *map, const mw_piece *piece) {
    vec3 half = {piece_number(piece, "width") / 2, 0, piece_number(piece, "depth") / 2};
    tablet lawn = tablet_of(map, piece, (box3){vec3_scale(half, -1), half}), paths[2] = {lawn, lawn};
    paths[0].half.x = paths[1].half.y = 1.1 * map->scale;
    canvas_tablet(&map->canvas, PARK, &lawn);
    for (int i = 0; i < 2; i++) canvas_tablet(&map->canvas, PARK_PATH, &paths[i]);
    canvas_line(&map->canvas, PARK_PATH, lawn.centre, lawn.centre, 13 * map->scale);
}

static void draw_land(const street_map *map) {
    const mw_level *level = map->level;
    for (int32_t y = 0; y < map->canvas.height; y++)
        for (int32_t x = 0; x < map->canvas.width; x++)
            canvas_put(
                &map->canvas, x, y,
                land_colour(map, map->origin.x + (x + 0.5) / map->scale, map->origin.z + (y + 0.5) / map->scale),
                1);
    for (size_t i = 0; i < level->piece_count; i++) {
        const mw_piece *piece = &level->pieces[i];
        vec2 at = street_map_place(map, vec3_from_doubles(piece->transform.position));
        double size = piece->transform.scale[0] * map->scale;
        if (is_of_type(piece, "park")) draw_park(map, piece);
        if (is_of_type(piece, "fountain")) canvas_line(&map->canvas, DEEP, at, at, 5 * size);
        if (is_of_type(piece, "tree") && strncmp(piece->id, "road", 4) != 0)
            canvas_line(&map->canvas, TREE, at, at, 5 * size);
    }
}

static void draw_building(const street_map *map, tablet roof, double height) {
    uint32_t colour =
        canvas_mix(canvas_mix(LOW_BUILDING, MIDDLE_BUILDING, (height - 7) / 14), TALL_BUILDING, (height - 22) / 45);
    double rim = clamp(0.55 * map->scale, 0, 1.2);
    canvas_tablet(&map->canvas, canvas_mix(colour, SHADOW, 0.3), &roof);
    roof.half = (vec2){greater(roof.half.x - rim, 0), greater(roof.half.y - rim, 0)};
    canvas_tablet(&map->canvas, colour, &roof);
}

static bool draw_buildings(arena *arena, const street_map *map) {
    const mw_level *level = map->level;
    box3 *boxes;
    TRY(ALLOCATE(arena, boxes, level->mesh_count));
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < level->piece_count; i++) {
            const mw_piece *piece = &level->pieces[i];
            if (piece->mesh < 0 || strcmp(piece->kind, "building") != 0) continue;
            box3 *box = &boxes[piece->mesh];
            if (box->low.x == box->high.x) *box = mesh_bounds(&level->meshes[piece->mesh], &AFFINE_IDENTITY);
            tablet roof = tablet_of(map, piece, *box);
            double height = box3_size(*box).y, reach = lesser(0.2 * height, 20) * map->scale;
            if (pass == 0)
                canvas_cast_shadow(&map->canvas, &roof, (vec2){reach, reach});
            else
                draw_building(map, roof, height);
        }
        if (pass == 0) canvas_lay_shadows(&map->canvas, SHADOW, 0.24);
    }
    return true;
}

static box3 find_extent(const mw_level *level) {
    const mw_road_network *roads = level->roads;
    const mw_height_field *field = level->height_field;
    box3 box = BOX3_EMPTY;
    for (const mw_road *road = roads->roads; road < roads->roads + roads->street_count; road++)
        for (uint32_t i = 0; i < 4 * road->curve_count; i++)
            box = box3_with(box,
                            (vec3){road->curves[i / 4].points[i % 4][0], 0, road->curves[i / 4].points[i % 4][1]});
    box = box3_grown(box, BORDER);
    if (!field) return box;
    /* Enough of the land to show where the town lies. */
    box = box3_grown(box, 0.15 * greater(box3_size(box).x, box3_size(box).z));
    return (box3){{greater(box.low.x, field->origin[0]), 0, greater(box.low.z, field->origin[2])},
                  {lesser(box.high.x, field->origin[0] + field->size[0]), 0,
                   lesser(box.high.z, field->origin[2] + field->size[2])}};
}

static bool frame(arena *arena, street_map *map, int32_t side, camera *camera) {
    box3 extent = find_extent(map->level);
    vec3 size = {greater(box3_size(extent).x, 1), 0, greater(box3_size(extent).z, 1)};
    double border = round(0.03 * side), footer = legend_scales_height(side), shortest = ceil(side / 2.0);
    map->origin = extent.low;
    map->scale = camera->scale = lesser((side - 2 * border) / size.x, (side - 2 * border - footer) / size.z);
    double width = greater(round(size.x * map->scale), 1), height = greater(round(size.z * map->scale), 1);
    camera->width = (int32_t)clamp(width + 2 * border, shortest, side);
    camera->height = (int32_t)clamp(height + 2 * border + footer, shortest, side);
    map->left = (int32_t)(camera->width - width) / 2, map->top = (int32_t)(camera->height - footer - height) / 2;
    camera->farthest = -1, camera->nearest = 1;
    return canvas_make(arena, (int32_t)width, (int32_t)height, &map->canvas);
}

static void underlay(const look *look, int32_t y, vec3 *row) {
    const street_map *map = look->lighting;
    const float *linear = look->scene->colours.linear;
    if (y < map->top || y >= map->top + map->canvas.height) return;
    const uint8_t *pixel = map->canvas.pixels + 3 * (size_t)(y - map->top) * map->canvas.width;
    for (int32_t x = 0; x < map->canvas.width; x++, pixel += 3)
        row[map->left + x] = (vec3){linear[pixel[0]], linear[pixel[1]], linear[pixel[2]]};
}

static bool add_key(look *look) {
    static const char *const names[] = {"street", "avenue", "low", "tall", "park"};
    static const uint32_t colours[] = {MAP_STREET, MAP_AVENUE, LOW_BUILDING, TALL_BUILDING, PARK};
    mw_layer key[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(key); i++) {
        key[i].name = names[i];
        vec3_to_floats(colour_from_hex(&look->scene->colours, colours[i]), key[i].color);
    }
    return legend_add_layers(&look->overlay, look->scene, &look->camera, key, COUNT_OF(key));
}

bool look_streets(arena *arena, const mw_level *level, int32_t longer_side, look *look) {
    street_map *map;
    scene *nothing;
    TRY(ALLOCATE(arena, map, 1) && ALLOCATE(arena, nothing, 1) &&
        scene_make(arena, &(mw_level){0}, false, nothing));
    *look = (struct look){.scene = nothing,
                          .camera = camera_from_above(),
                          .underlay = underlay,
                          .lighting = map,
                          .overlay = {.arena = arena}};
    map->level = level;
    TRY(frame(arena, map, longer_side, &look->camera) && progress(arena->context, "drawing the map", 0));
    draw_land(map);
    TRY(progress(arena->context, "drawing the map", 0.5));
    street_map_draw_roads(map);
    return draw_buildings(arena, map) && add_key(look);
}

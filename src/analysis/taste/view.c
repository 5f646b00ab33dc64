#include "analysis/taste/view.h"

#include <string.h>

bool top_view_can_draw(const mw_level *level) {
    if (level->tile_map) return true;
    /* A city's road pieces bring props of their own. */
    uint32_t telling = level->roads ? TOP_VIEW_PARTS | MW_PART_CHUNKS : TOP_VIEW_PARTS;
    return (level->parts & telling) == TOP_VIEW_PARTS;
}

static bool is_kind(const mw_piece *piece, const char *kind) {
    return strcmp(piece->kind, kind) == 0;
}

bool top_view_shows_mesh(const mw_level *level, const mw_piece *piece) {
    if (piece->mesh < 0) return false;
    if (level->height_field || level->roads) return is_kind(piece, "building");
    return is_kind(piece, "module") || is_kind(piece, "object") || is_kind(piece, "shape");
}

static top_pixel *pixel_at(const top_view *view, double x, double z) {
    double column = floor((x - view->bounds.low.x) / view->pitch);
    double row = floor((z - view->bounds.low.z) / view->pitch);
    return &view->pixels[(size_t)clamp(row, 0, view->rows - 1) * (size_t)view->columns +
                         (size_t)clamp(column, 0, view->columns - 1)];
}

typedef struct way_ends {
    vec3 start, goal;
    bool has_start, has_goal;
} way_ends;

static void mark(top_view *view, way_ends *ends, const char *type, vec3 place) {
    pixel_at(view, place.x, place.z)->has_thing = true;
    view->marker_count++;
    if (strcmp(type, "start") == 0) ends->start = place, ends->has_start = true;
    if (strcmp(type, "goal") == 0) ends->goal = place, ends->has_goal = true;
    if (ends->has_start && ends->has_goal) view->start_to_goal = vec3_distance(ends->start, ends->goal);
}

/* A tile's height is that of its row. */
static bool draw_tiles(arena *arena, const mw_tile_map *map, top_view *view) {
    static const uint8_t sights[] = {[MW_TILE_OPEN] = SIGHT_BODY,
                                     [MW_TILE_SOLID] = SIGHT_NOTHING,
                                     [MW_TILE_LAVA] = SIGHT_LAVA,
                                     [MW_TILE_SPIKES] = SIGHT_SPIKES};
    *view = (top_view){.columns = map->columns, .rows = map->rows, .pitch = 1};
    view->bounds.high = (vec3){map->columns, map->rows, map->rows};
    size_t count = (size_t)map->columns * (size_t)map->rows;
    TRY(ALLOCATE(arena, view->pixels, count));
    for (size_t i = 0; i < count; i++) {
        int32_t row = (int32_t)(i / (size_t)map->columns);
        uint8_t sight = sights[map->tiles[i]];
        float height = (float)(map->rows - row);
        if (sight != SIGHT_NOTHING) view->pixels[i] = (top_pixel){height, height, 1, 1, sight, false};
    }
    way_ends ends = {0};
    for (const mw_tile_object *object = map->objects; object < map->objects + map->object_count; object++)
        mark(view, &ends, object->type, (vec3){object->box.x, 0, object->box.y});
    return true;
}

static vec3 curve_point(const mw_curve *curve, double share) {
    double rest = 1 - share;
    const double weights[4] = {rest * rest * rest, 3 * rest * rest * share, 3 * rest * share * share,
                               share * share * share};
    vec3 point = {0, mix(curve->heights[0], curve->heights[1], share), 0};
    for (int i = 0; i < 4; i++)
        point.x += weights[i] * curve->points[i][0], point.z += weights[i] * curve->points[i][1];
    return point;
}

static box3 bounds_of_field(const mw_height_field *field) {
    float low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < (size_t)field->columns * field->rows; i++) {
        low = field->heights[i] < low ? field->heights[i] : low;
        high = field->heights[i] > high ? field->heights[i] : high;
    }
    return box3_moved((box3){{0, low, 0}, {field->size[0], high, field->size[2]}},
                      vec3_from_doubles(field->origin));
}

static box3 bounds_of(const mw_level *level) {
    box3 bounds = level->height_field ? bounds_of_field(level->height_field) : BOX3_EMPTY;
    for (size_t i = 0; level->roads && i < level->roads->road_count; i++) {
        const mw_road *road = &level->roads->roads[i];
        for (uint32_t k = 0; k < road->curve_count; k++)
            for (int step = 0; step <= 4; step++)
                bounds = box3_with(bounds, curve_point(&road->curves[k], step / 4.0));
    }
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++) {
        if (!top_view_shows_mesh(level, piece)) continue;
        affine placement = transform_to_affine(&piece->transform);
        bounds = box3_join(bounds, mesh_bounds(&level->meshes[piece->mesh], &placement));
    }
    return bounds.low.x <= bounds.high.x ? bounds : (box3){{0, 0, 0}, {0, 0, 0}};
}

/* `across` and `along` are shares of the field's width and length. */
static double height_within(const mw_height_field *field, double across, double along) {
    double x = across * (field->columns - 1), z = along * (field->rows - 1);
    size_t column = (size_t)lesser(x, field->columns - 2), row = (size_t)lesser(z, field->rows - 2);
    const float *upper = field->heights + row * field->columns + column, *lower = upper + field->columns;
    x -= (double)column, z -= (double)row;
    return field->origin[1] + mix(mix(upper[0], upper[1], x), mix(lower[0], lower[1], x), z);
}

static void draw_field(const mw_height_field *field, top_view *view) {
    for (int32_t row = 0; row < view->rows; row++) {
        double along = (view->bounds.low.z + (row + 0.5) * view->pitch - field->origin[2]) / field->size[2];
        for (int32_t column = 0; column < view->columns; column++) {
            double across = (view->bounds.low.x + (column + 0.5) * view->pitch - field->origin[0]) / field->size[0];
            float height = (float)(height_within(field, clamp(across, 0, 1), clamp(along, 0, 1)) - view->base);
            uint8_t sight = field->sea_level > 0 && height < 0 ? SIGHT_WATER : SIGHT_BODY;
            view->pixels[row * view->columns + column] = (top_pixel){height, height, 1, 1, sight, false};
        }
    }
}

/* Steps of half a pixel, along and across, leave no pixel out. */
static void draw_curve(const mw_curve *curve, double width, top_view *view) {
    int32_t steps = (int32_t)lesser(2 * curve->length / view->pitch, 8 * TOP_VIEW_SIDE) + 1;
    int32_t reach = (int32_t)lesser(width / view->pitch, TOP_VIEW_SIDE);
    vec3 from = curve_point(curve, 0);
    for (int32_t step = 1; step <= steps; step++) {
        vec3 to = curve_point(curve, (double)step / steps);
        vec3 aside = vec3_normalize((vec3){from.z - to.z, 0, to.x - from.x});
        float height = (float)(to.y - view->base);
        for (int32_t k = -reach; k <= reach; k++) {
            vec3 place = vec3_add_scaled(to, aside, k * view->pitch / 2);
            uint16_t layers = curve->structure == MW_ON_GROUND ? 1 : 2;
            *pixel_at(view, place.x, place.z) = (top_pixel){height, height, layers, layers, SIGHT_ROAD, false};
        }
        from = to;
    }
}

static void draw_roads(const mw_road_network *network, top_view *view) {
    for (const mw_road *road = network->roads; road < network->roads + network->road_count; road++) {
        double width = 0;
        for (uint32_t i = 0; i < road->lane_count; i++) width += network->lanes[road->first_lane + i].width;
        for (uint32_t i = 0; i < road->curve_count; i++) draw_curve(&road->curves[i], width, view);
    }
}

static void draw_things(const mw_level *level, top_view *view) {
    way_ends ends = {0};
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++) {
        vec3 place = vec3_from_doubles(piece->transform.position);
        if (is_kind(piece, "prop")) pixel_at(view, place.x, place.z)->has_thing = true, view->prop_count++;
        if (!is_kind(piece, "marker")) continue;
        const mw_value *type = mw_value_find(piece->properties, piece->property_count, "type");
        mark(view, &ends, type && type->text ? type->text : "", place);
    }
}

bool top_view_draw(arena *arena, const mw_level *level, top_view *view) {
    if (level->tile_map) return draw_tiles(arena, level->tile_map, view);
    const mw_height_field *field = level->height_field;
    *view = (top_view){.bounds = bounds_of(level)};
    vec3 size = box3_size(view->bounds);
    if (!(vec3_length(size) < 1e30))
        return fail(arena->context, MW_ERROR_INPUT,
                    "the level is too large to judge; check its positions and scales");
    view->base = field && field->sea_level > 0 ? field->origin[1] + field->sea_level : view->bounds.low.y;
    view->pitch = greater(greater(size.x, size.z), 1e-9) / TOP_VIEW_SIDE;
    view->columns = (int32_t)clamp(floor(size.x / view->pitch + 0.5), 1, TOP_VIEW_SIDE);
    view->rows = (int32_t)clamp(floor(size.z / view->pitch + 0.5), 1, TOP_VIEW_SIDE);
    TRY(ALLOCATE(arena, view->pixels, (size_t)view->columns * (size_t)view->rows));
    if (field) draw_field(field, view);
    if (level->roads) draw_roads(level->roads, view);
    TRY(top_view_draw_meshes(arena, level, view));
    draw_things(level, view);
    return true;
}

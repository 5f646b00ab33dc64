#include "generators/terrain/lattice.h"

#include "base/text.h"
#include "generators/terrain/relief.h"

/* Millimetres keep a saved lattice short and readable, except in a miniature. */
static double tidy(const terrain *terrain, double value) {
    double parts = lesser(terrain->options->size.y, lesser(terrain->knots[0].widest, terrain->knots[2].widest)) < 1
                       ? 1e8
                       : 1e3;
    return floor(value * parts + 0.5) / parts;
}

/* The points of a border stay on it. */
static double disperse(const terrain *terrain, int axis, int64_t index, double share) {
    const knots *knots = &terrain->knots[axis];
    double at = knots_position(knots, index);
    if (!terrain->options->is_unbounded && (index == 0 || index == knots->count)) return at;
    double narrower = lesser(at - knots_position(knots, index - 1), knots_position(knots, index + 1) - at);
    return tidy(terrain, at + share * MOST_DISPERSION * narrower);
}

static random_stream stream_for(uint64_t seed, const char *stage, int64_t column, int64_t row) {
    return random_make(seed, stage, hash_integer(hash_integer(0, (uint64_t)column), (uint64_t)row));
}

vec3 lattice_draw(const terrain *terrain, uint64_t seed, int64_t column, int64_t row) {
    random_stream random = stream_for(seed, "lattice", column, row);
    const knots *levels = &terrain->knots[1];
    wish wish = relief_wish(terrain, seed, knots_position(&terrain->knots[0], column),
                            knots_position(&terrain->knots[2], row));
    double spread = terrain->options->dispersion, aside = spread * (1 - wish.freedom);
    int32_t cuboid = knots_cuboid(levels, wish.height);
    vec3 point;
    point.x = disperse(terrain, 0, column, random_between(&random, -aside, aside));
    point.z = disperse(terrain, 2, row, random_between(&random, -aside, aside));
    point.y = mix(knots_position(levels, cuboid), knots_position(levels, cuboid + 1),
                  0.5 + random_between(&random, -spread, spread) / 2);
    /* An imported heightmap must come through exactly. */
    point.y = wish.freedom == 1 && terrain->heightmap.values
                  ? wish.height
                  : clamp(tidy(terrain, mix(point.y, wish.height, wish.freedom)), 0, levels->size);
    return point;
}

vec3 lattice_redraw(const terrain *terrain, uint64_t seed, int64_t column, int64_t row) {
    vec3 point = lattice_draw(terrain, seed, column, row);
    const knots *levels = &terrain->knots[1];
    random_stream random = stream_for(seed, "redraw", column, row);
    double step = levels->size / levels->count;
    if (terrain->heightmap.values || point.y == lattice_draw(terrain, ~seed, column, row).y)
        point.y = clamp(tidy(terrain, point.y + random_between(&random, -step, step)), 0, levels->size);
    return point;
}

void lattice_knots(const land *land, size_t index, int64_t *column, int64_t *row) {
    const terrain *terrain = land->terrain;
    *column = (int64_t)(index % lattice_columns(terrain)) + (int64_t)land->plan->chunk[0] * terrain->knots[0].count;
    *row = (int64_t)(index / lattice_columns(terrain)) + (int64_t)land->plan->chunk[1] * terrain->knots[2].count;
}

size_t lattice_nearest(const terrain *terrain, double x, double z) {
    return (size_t)knots_nearest(&terrain->knots[2], z) * lattice_columns(terrain) +
           (size_t)knots_nearest(&terrain->knots[0], x);
}

void lattice_take_table(const terrain *terrain, terrain_plan *plan) {
    for (const vec3 *point = terrain->table_points.items;
         point < terrain->table_points.items + terrain->table_points.count; point++)
        plan->points[lattice_nearest(terrain, point->x, point->z)] = *point;
}

static void take_points(const terrain *terrain, terrain_plan *plan) {
    for (size_t i = 0; i < terrain->options->points.count; i++) {
        vec3 point = terrain->options->points.items[i];
        size_t index = lattice_nearest(terrain, point.x, point.z);
        plan->points[index] = point, plan->is_pinned[index] = true;
    }
}

void lattice_draw_all(const land *land, terrain_plan *plan) {
    for (size_t i = 0; i < lattice_size(land->terrain); i++) {
        int64_t column, row;
        lattice_knots(land, i, &column, &row);
        plan->points[i] = lattice_draw(land->terrain, land->seed, column, row);
    }
    lattice_take_table(land->terrain, plan);
    take_points(land->terrain, plan);
}

bool lattice_admits(context *context, const terrain *terrain, area ground, vec3 point) {
    double height = terrain->options->size.y;
    return (area_holds(ground, point.x, point.z) && point.y >= 0 && point.y <= height) ||
           fail(context, MW_ERROR_INPUT,
                "the point %s, %s, %s is outside the volume, which spans x %s to %s, y 0 to %s and z %s to %s",
                number_text(point.x).text, number_text(point.y).text, number_text(point.z).text,
                number_text(ground.x0).text, number_text(ground.x1).text, number_text(height).text,
                number_text(ground.z0).text, number_text(ground.z1).text);
}

area lattice_influence(const land *land, size_t index, double reach) {
    const knots *across = &land->terrain->knots[0], *along = &land->terrain->knots[2];
    int64_t column, row;
    lattice_knots(land, index, &column, &row);
    return (area){
        knots_smooth_position(across, (double)column - reach), knots_smooth_position(along, (double)row - reach),
        knots_smooth_position(across, (double)column + reach), knots_smooth_position(along, (double)row + reach)};
}

area lattice_influence_of_changes(const land *land, const vec3 *before, double reach) {
    area around = AREA_EMPTY;
    for (size_t i = 0; i < lattice_size(land->terrain); i++) {
        vec3 a = land->plan->points[i], b = before[i];
        if (a.x != b.x || a.y != b.y || a.z != b.z) around = area_join(around, lattice_influence(land, i, reach));
    }
    return around;
}

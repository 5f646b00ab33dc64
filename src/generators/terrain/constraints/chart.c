/* What a way must reckon with: the ground, the sea, lines of sight and the shapes that are there already. */
#include "generators/terrain/constraints/way.h"

enum { USUAL_SIDE = 200 };

/* A shape's level part wins over a later way's, so there the way has to have its height. */
static void meet(const way *way, const shape *shape, double x, double z, double *nearest, leeway *leeway) {
    const terrain *terrain = way->survey->land.terrain;
    double level = shape_margin(terrain, shape) + cell_diagonal(terrain), limit = level + way->form.radius;
    foot foot = shape_foot(shape, x, z, limit);
    if (foot.distance >= limit || foot.strength < 1) return;
    /* A pad wins over a road, however near the road is. */
    double rank = shape->node_count == 1 && foot.distance < level ? foot.distance - 1e7 : foot.distance;
    double slack = greater(foot.distance - level, 0) * way->grade;
    if (rank >= *nearest) return;
    *nearest = rank;
    *leeway = (struct leeway){foot.y - slack, foot.y + slack, true, shape->kind == SHAPE_ROAD};
}

/* Under a line of sight, the way stays under it. Near the eyes that would move the ground that they stand on. */
static double ceiling_at(const way *way, const sight_options *sight, double x, double z) {
    double near = way_half_width(way) + 2 * cell_diagonal(way->survey->land.terrain);
    vec3 from = place_of(sight->from), to = place_of(sight->to), at = {x, 0, z};
    shape_node nodes[2] = {{from.x, 0, from.z, 0, 0}, {to.x, 1, to.z, 0, 0}};
    foot foot = stretch_foot(&(shape){.nodes = nodes, .node_count = 2}, 0, x, z);
    if (foot.distance > near || flat_distance(at, from) < near || flat_distance(at, to) < near) return INFINITY;
    sight_line line = sight_line_of(way->survey, sight);
    double fall = fabs(line.to.y - line.from.y) / flat_distance(from, to);
    double ceiling = mix(line.from.y, line.to.y, foot.y) - 4 * line.room - fall * near;
    /* A path has to meet the ground that is walked, and blocks nothing where it lies on it. */
    return way->form.kind == SHAPE_PATH ? greater(ceiling, survey_height(way->survey, x, z)) : ceiling;
}

leeway way_leeway(const way *way, double x, double z) {
    const land *land = &way->survey->land;
    const shape_list *shapes = &land->plan->shapes;
    leeway leeway = {land->terrain->sea_level + freeboard(land->terrain), land->options->size.y, false, false};
    double nearest = INFINITY;
    for (size_t i = 0; i < shapes->count; i++) {
        const shape *shape = &shapes->items[i];
        bool is_road = way->form.kind == SHAPE_ROAD;
        if (shape->kind == SHAPE_SPOT || shape->kind == SHAPE_PAD || (shape->kind == SHAPE_PATH && !is_road) ||
            (shape->kind == SHAPE_ROAD && (!is_road || shape->rule != way->form.rule)))
            meet(way, shape, x, z, &nearest, &leeway);
    }
    for (int i = 0; i < 2; i++)
        if (way->kept[i]) meet(way, way->kept[i], x, z, &nearest, &leeway);
    for (size_t i = 0; !leeway.is_fixed && i < land->options->constraints.sights.count; i++)
        leeway.high = lesser(leeway.high, ceiling_at(way, &land->options->constraints.sights.items[i], x, z));
    if (leeway.is_fixed && land->terrain->sea_level > 0)
        leeway.low = greater(leeway.low, land->terrain->sea_level + freeboard(land->terrain) / 10);
    return leeway;
}

vec3 chart_place(const chart *chart, size_t index) {
    const window *window = &chart->window;
    return (vec3){window_x(window, index % window->count_x), chart->ground[index],
                  window_z(window, index / window->count_x)};
}

size_t chart_nearest(const chart *chart, vec3 place) {
    const window *window = &chart->window;
    double column = floor(place.x / window->spacing_x + 0.5) - (double)window->first_x,
           row = floor(place.z / window->spacing_z + 0.5) - (double)window->first_z;
    return (size_t)clamp(row, 0, (double)window->count_z - 1) * window->count_x +
           (size_t)clamp(column, 0, (double)window->count_x - 1);
}

static double steepness_at(const chart *chart, size_t index) {
    size_t width = chart->window.count_x, column = index % width, row = index / width;
    const float *at = chart->ground + index;
    double x = at[column + 1 < width] - *(at - (column > 0));
    double z = at[row + 1 < chart->window.count_z ? width : 0] - *(at - (row > 0 ? width : 0));
    return flat_length(x, z) / (2 * chart->window.spacing_x);
}

static double toll_at(const way *way, const chart *chart, size_t index, bool is_on_road, double walkable) {
    double steepness = steepness_at(chart, index), toll = 1 + 1.5 * steepness * steepness;
    if (way->form.kind == SHAPE_PATH)
        toll = steepness < 0.8 * walkable ? 0.25 : toll;
    else if (is_on_road)
        toll += 4; /* so that roads cross squarely and soon part */
    for (size_t i = 0; i < way->shunned_count; i++)
        if (flat_distance(chart_place(chart, index), way->shunned[i]) < 3 * chart->window.spacing_x) toll += 30;
    return toll;
}

bool chart_make(const way *way, area ground, double fineness, chart *chart) {
    survey *survey = way->survey;
    const land *land = &survey->land;
    double width = ground.x1 - ground.x0, length = ground.z1 - ground.z0;
    double side = greater(sqrt(width * length), greater(width, length) / 4);
    double spacing = greater(1.3 * way_half_width(way), side / (USUAL_SIDE * fineness));
    double x = ceil(ground.x0 / spacing), z = ceil(ground.z0 / spacing);
    window *window = &chart->window;
    *window = (struct noise_window){(int64_t)x,
                                    (int64_t)z,
                                    (size_t)greater(floor(ground.x1 / spacing) - x + 1, 1),
                                    (size_t)greater(floor(ground.z1 / spacing) - z + 1, 1),
                                    spacing,
                                    spacing};
    size_t count = window->count_x * window->count_z;
    survey->workspace.used = 0;
    TRY(ALLOCATE(way->arena, chart->ground, count) && ALLOCATE(way->arena, chart->low, count) &&
        ALLOCATE(way->arena, chart->high, count) && ALLOCATE(way->arena, chart->toll, count) &&
        ALLOCATE(way->arena, chart->roles, count) &&
        field_fill(land, window, STAGE_DISPLACE, &survey->workspace, chart->ground));
    TRY((way->form.kind == SHAPE_ROAD ? constraints_apply_without_ways : constraints_apply)(
        land->terrain, &land->plan->shapes, window, &survey->workspace, chart->ground));
    double walkable = rise_of(land->options->walkable_slope);
    for (size_t i = 0; i < count; i++) {
        vec3 place = chart_place(chart, i);
        leeway leeway = way_leeway(way, place.x, place.z);
        chart->low[i] = (float)leeway.low, chart->high[i] = (float)leeway.high;
        chart->toll[i] = (float)toll_at(way, chart, i, leeway.is_on_road, walkable);
    }
    return !survey->has_failed;
}

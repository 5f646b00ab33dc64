#include "generators/terrain/constraints/walk.h"

#include "base/queue.h"

/* A cell's mark is the number of the walk that entered it, times this, plus the way it came. */
enum { WAYS = 4 };
static const int way_x[WAYS] = {1, 0, -1, 0}, way_z[WAYS] = {0, 1, 0, -1};

area walk_ground(const land *land, rule rule) {
    const terrain *terrain = land->terrain;
    if (!land->options->is_unbounded) return land_area(land);
    area places = rule_places(land->options, rule);
    double span = greater(places.x1 - places.x0, places.z1 - places.z0);
    return area_grown(places, lesser(span / 2 + 4 * terrain->knots[0].widest, 1024 * terrain->spacing_x),
                      lesser(span / 2 + 4 * terrain->knots[2].widest, 1024 * terrain->spacing_z));
}

typedef struct walker {
    survey *survey;
    walk walk;
    cell first, last; /* of the ground */
    double steepest;
    arena arena;
    queue queue;
} walker;

static double left_to_go(const walker *walker, cell cell) {
    const terrain *terrain = walker->survey->land.terrain;
    return flat_length((double)(cell.x - walker->walk.end.x) * terrain->spacing_x,
                       (double)(cell.z - walker->walk.end.z) * terrain->spacing_z);
}

static bool enter(walker *walker, cell cell, uint32_t way) {
    if (cell.x < walker->first.x || cell.x > walker->last.x || cell.z < walker->first.z || cell.z > walker->last.z)
        return true;
    uint32_t *mark = survey_mark(walker->survey, cell);
    TRY(mark);
    if (*mark / WAYS == walker->walk.number || !survey_is_walkable(walker->survey, cell, walker->steepest))
        return true;
    *mark = walker->walk.number * WAYS + way;
    double left = left_to_go(walker, cell);
    walker->walk.nearest = lesser(walker->walk.nearest, left);
    walker->walk.has_arrived |= left == 0;
    return queue_push(&walker->arena, &walker->queue, (float)left,
                      (uint32_t)(cell.z - walker->first.z) << 16 | (uint32_t)(cell.x - walker->first.x));
}

/* Always on from the cell that is nearest to the end, so that in open country few are looked at. */
static bool roam(walker *walker) {
    TRY(enter(walker, walker->walk.start, 0));
    while (walker->queue.count > 0 && !walker->walk.has_arrived) {
        uint32_t item = queue_pop(&walker->queue);
        cell from = {walker->first.x + (item & 0xffff), walker->first.z + (item >> 16)};
        for (uint32_t way = 0; way < WAYS; way++)
            TRY(enter(walker, (cell){from.x + way_x[way], from.z + way_z[way]}, way));
    }
    return true;
}

walk walk_between(survey *survey, area ground, vec3 from, vec3 to) {
    walker walker = {.survey = survey,
                     .walk = {false, flat_distance(from, to), ++survey->walks, survey_cell(survey, from.x, from.z),
                              survey_cell(survey, to.x, to.z)},
                     .first = survey_cell(survey, ground.x0, ground.z0),
                     .last = survey_cell(survey, ground.x1, ground.z1),
                     .steepest = rise_of(survey->land.options->walkable_slope),
                     .arena = arena_make(survey->arena.context)};
    survey->has_failed |= !roam(&walker);
    arena_free(&walker.arena);
    return walker.walk;
}

bool walk_has_passed(survey *survey, const walk *walk, double x, double z) {
    const uint32_t *mark = survey_mark(survey, survey_cell(survey, x, z));
    return mark && *mark / WAYS == walk->number;
}

bool walk_trail(survey *survey, const walk *walk, arena *arena, shape *trail) {
    const terrain *terrain = survey->land.terrain;
    double gap =
        greater(lesser(terrain->knots[0].widest, terrain->knots[2].widest) / 2, 4 * cell_diagonal(terrain));
    LIST(shape_node) nodes = {0};
    for (cell at = walk->end;;) {
        shape_node node = {.x = (double)at.x * terrain->spacing_x, .z = (double)at.z * terrain->spacing_z};
        if (nodes.count == 0 || flat_distance(node_place(&node), node_place(&nodes.items[nodes.count - 1])) > gap)
            TRY(LIST_PUSH(arena, nodes, node));
        if (at.x == walk->start.x && at.z == walk->start.z) break;
        const uint32_t *mark = survey_mark(survey, at);
        TRY(mark);
        at.x -= way_x[*mark % WAYS], at.z -= way_z[*mark % WAYS];
    }
    *trail = (shape){.kind = SHAPE_TRAIL,
                     .radius = gap + cell_diagonal(terrain),
                     .nodes = nodes.items,
                     .node_count = nodes.count};
    return true;
}

#include "generators/modules/metrics.h"

#include "base/text.h"
#include "generators/modules/navigation/crossings.h"
#include "generators/modules/navigation/route.h"
#include "level/level.h"

enum {
    PIECES,
    ATTEMPTS,
    DEPTH,
    DEAD_ENDS,
    LOOPS,
    HEIGHT_RANGE,
    COMPLEXITY,
    MAIN_PATH,
    PATH_LENGTH,
    FLOOR_AREA,
    CURVINESS,
    LINEARITY,
    CROSSINGS,
    FIXED_METRIC_COUNT
};

static const char *const names[FIXED_METRIC_COUNT] = {
    [PIECES] = "pieces",         [ATTEMPTS] = "attempts",   [DEPTH] = "depth",
    [DEAD_ENDS] = "dead_ends",   [LOOPS] = "loops",         [HEIGHT_RANGE] = "height_range",
    [COMPLEXITY] = "complexity", [MAIN_PATH] = "main_path", [PATH_LENGTH] = "path_length",
    [FLOOR_AREA] = "floor_area", [CURVINESS] = "curviness", [LINEARITY] = "linearity",
    [CROSSINGS] = "crossings",
};

bool metrics_declare(mw_recipe *recipe, kit *kit) {
    table known = {0};
    for (size_t i = 0; i < FIXED_METRIC_COUNT; i++) TRY(LIST_PUSH(&recipe->arena, recipe->metric_names, names[i]));
    for (piece *piece = kit->pieces; piece < kit->pieces + kit->piece_count; piece++) {
        piece->metric = (uint32_t)recipe->metric_names.count;
        TRY(table_intern(&recipe->arena, &known, hash_text(0, piece->name), &piece->metric));
        if (piece->metric < recipe->metric_names.count) continue;
        const char *name = text_format(&recipe->arena, "count_%s", piece->name);
        TRY(name && LIST_PUSH(&recipe->arena, recipe->metric_names, name));
    }
    return true;
}

static double to_thousandths(double value) {
    return round(value * 1e3) / 1e3;
}

bool metrics_measure(level *level, arena *scratch, const int32_t *depths) {
    const kit *kit = level->recipe->prepared;
    const plan *plan = level->plan;
    mw_value *metrics = level->metrics;
    range heights = {INFINITY, -INFINITY};
    double joined = 0;
    for (size_t i = 0; i < plan->count; i++) {
        const piece *piece = &kit->pieces[plan->placements[i].piece];
        const mw_piece *built = &level->model.pieces[i];
        affine placement = transform_to_affine(&built->transform);
        size_t neighbours = 0;
        for (const mw_socket *socket = built->sockets; socket < built->sockets + built->socket_count; socket++) {
            double height = affine_point(&placement, vec3_from_doubles(socket->transform.position)).y;
            heights = (range){lesser(heights.low, height), greater(heights.high, height)};
            neighbours += socket->piece >= 0;
        }
        joined += (double)neighbours;
        metrics[piece->metric].number++;
        metrics[DEAD_ENDS].number += neighbours == 1 && i > 0;
        if (!piece->is_cap) metrics[DEPTH].number = greater(metrics[DEPTH].number, depths[i]);
    }
    metrics[PIECES].number = (double)plan->count;
    metrics[ATTEMPTS].number = plan->attempts;
    metrics[LOOPS].number = greater(joined / 2 - (double)plan->count + 1, 0);
    metrics[HEIGHT_RANGE].number = to_thousandths(heights.high - heights.low);
    metrics[COMPLEXITY].number = kit->complexity;
    return crossings_count(scratch, kit, plan, level->model.pieces, &metrics[CROSSINGS].number);
}

void metrics_add_floor(level *level, double area) {
    level->metrics[FLOOR_AREA].number = to_thousandths(level->metrics[FLOOR_AREA].number + to_thousandths(area));
}

/* In degrees. The line's points are close, so the angle between two directions is nearly their distance. */
static double total_turn(const line *line) {
    double turn = 0;
    for (size_t i = 1; i < line->count; i++)
        turn += vec3_distance(line->items[i - 1].forward, line->items[i].forward);
    return turn / DEGREE;
}

bool way_measure(arena *arena, struct arena *scratch, const kit *kit, const plan *plan, way_measures *measures) {
    main_way way;
    line line;
    mw_route *route;
    TRY(main_way_find(scratch, kit, plan, &way) && line_of_way(scratch, kit, plan, &way, &line));
    TRY(ALLOCATE(arena, route, 1) && route_make(arena, kit, &line, way.is_closed, route));
    *measures = (way_measures){.route = route, .pieces = (double)way.legs.count};
    if (route->length == 0) return true;
    measures->curviness = total_turn(&line) / route->length;
    measures->linearity =
        vec3_distance(line.items[0].position, line.items[line.count - 1].position) / route->length;
    return true;
}

void metrics_set_way(level *level, const way_measures *measures) {
    level->model.routes = measures->route, level->model.route_count = 1;
    level->metrics[MAIN_PATH].number = measures->pieces;
    level->metrics[PATH_LENGTH].number = to_thousandths(measures->route->length);
    level->metrics[CURVINESS].number = to_thousandths(measures->curviness);
    level->metrics[LINEARITY].number = to_thousandths(measures->linearity);
}

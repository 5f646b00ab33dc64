#include "generators/modules/metrics.h"

#include "base/text.h"
#include "level/level.h"

enum { PIECES, ATTEMPTS, DEPTH, DEAD_ENDS, LOOPS, HEIGHT_RANGE, COMPLEXITY, FIXED_METRIC_COUNT };

static const char *const names[FIXED_METRIC_COUNT] = {
    [PIECES] = "pieces", [ATTEMPTS] = "attempts",         [DEPTH] = "depth",           [DEAD_ENDS] = "dead_ends",
    [LOOPS] = "loops",   [HEIGHT_RANGE] = "height_range", [COMPLEXITY] = "complexity",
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

void metrics_measure(level *level, const int32_t *depths) {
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
    metrics[HEIGHT_RANGE].number = floor((heights.high - heights.low) * 1e3 + 0.5) / 1e3;
    metrics[COMPLEXITY].number = kit->complexity;
}

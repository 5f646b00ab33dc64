/* Works out what each dial does. Opposed dials become one axis: drawn apart, Left and Right would mostly cancel. */
#include "generators/modules/kit/draft.h"

#include "base/text.h"
#include "generators/modules/kit/pose.h"

/* Dials are tried at this value, where the paths of opposed bends have not yet curved the same way. */
#define PROBE 0.125

enum { MOST_PROBED_POINTS = 2048 };

bool piece_find_dial(context *context, const piece *piece, const document *given, size_t *dial) {
    const rig *rig = &piece->rig;
    char known[400] = "";
    for (*dial = 0; *dial < rig->dials.count; ++*dial)
        if (text_equals_loosely(rig->dials.items[*dial], given->key)) return true;
    for (size_t i = 0; i < rig->dials.count; i++)
        text_append(known, sizeof known, "%s%s", i ? ", " : "", rig->dials.items[i]);
    return fail_at_key(context, given, "%s has no dial \"%s\"; %s%s", piece->options->file, given->key,
                       *known ? "its dials are " : "it has no animations or shape keys", known);
}

static bool read_ranges(draft *draft) {
    piece *piece = draft->piece;
    size_t count = piece->rig.dials.count;
    TRY(ALLOCATE(draft->arena, piece->dial_ranges, count));
    for (size_t i = 0; i < count; i++) piece->dial_ranges[i] = (range){0, 1};
    for (size_t g = 0; g < piece->options->dials.count; g++) {
        const dial_options *given = &piece->options->dials.items[g];
        size_t i;
        TRY(piece_find_dial(draft->arena->context, piece, given->source, &i));
        piece->dial_ranges[i] = given->range;
    }
    return true;
}

typedef struct probe {
    const piece *piece;
    pose pose;
    body body;
    double *dials;
    size_t stride, count; /* of the points that are looked at */
    vec3 *shifts;         /* `count` for each dial */
} probe;

static void take_points(probe *probe, vec3 *points) {
    pose_dials(&probe->pose, probe->piece, probe->dials);
    pose_twist(&probe->pose, NULL);
    pose_palette(&probe->pose, &AFFINE_IDENTITY);
    pose_body(&probe->pose, &probe->piece->visible.hull, (vec3){0}, &probe->body);
    for (size_t i = 0; i < probe->count; i++) points[i] = float4_to_vec3(probe->body.points[i * probe->stride]);
}

static bool probe_dials(arena *scratch, probe *probe) {
    const piece *piece = probe->piece;
    size_t dial_count = piece->rig.dials.count;
    kit_sizes sizes = {0};
    vec3 *rest;
    kit_sizes_include(&sizes, piece);
    probe->stride = sizes.points[0] / MOST_PROBED_POINTS + 1;
    probe->count = sizes.points[0] / probe->stride;
    TRY(pose_allocate(scratch, &sizes, &probe->pose) && body_allocate(scratch, sizes.points[0], 0, &probe->body));
    TRY(ALLOCATE(scratch, probe->dials, dial_count) && ALLOCATE(scratch, rest, probe->count));
    TRY(ALLOCATE(scratch, probe->shifts, dial_count * probe->count));
    take_points(probe, rest);
    for (size_t d = 0; d < dial_count; d++) {
        vec3 *shifts = probe->shifts + d * probe->count;
        probe->dials[d] = PROBE;
        take_points(probe, shifts);
        probe->dials[d] = 0;
        for (size_t i = 0; i < probe->count; i++) shifts[i] = vec3_subtract(shifts[i], rest[i]);
    }
    return true;
}

static double agreement(const probe *probe, size_t a, size_t b) {
    double sum = 0;
    for (size_t i = 0; i < probe->count; i++)
        sum += vec3_dot(probe->shifts[a * probe->count + i], probe->shifts[b * probe->count + i]);
    return sum;
}

/* The free dial that undoes this one best, or -1. Dials that the recipe keeps above 0 are both wanted. */
static int32_t find_opposite(const probe *probe, size_t dial, const bool *is_taken) {
    const range *ranges = probe->piece->dial_ranges;
    int32_t best = -1;
    double lowest = -0.8, own = agreement(probe, dial, dial);
    for (size_t other = dial + 1; other < probe->piece->rig.dials.count; other++) {
        if (is_taken[other] || (ranges[dial].low > 0 && ranges[other].low > 0)) continue;
        double cosine = agreement(probe, dial, other) / sqrt(own * agreement(probe, other, other) + 1e-300);
        if (cosine < lowest) lowest = cosine, best = (int32_t)other;
    }
    return best;
}

static void measure_axis(probe *probe, axis *axis) {
    const piece *piece = probe->piece;
    const kit_socket *sockets = piece->sockets.items;
    axis_set(axis, PROBE, probe->dials);
    pose_dials(&probe->pose, piece, probe->dials);
    axis_set(axis, 0, probe->dials);
    vec3 first = {0};
    for (size_t s = 0; s < piece->sockets.count; s++) {
        const affine *posed = &probe->pose.sockets[s];
        vec3 turn = vec3_cross(sockets[s].rest.z, posed->z);
        turn = vec3_scale(vec3_normalize(turn), arc_sine(vec3_length(turn)) / PROBE);
        if (s == 0) first = turn;
        axis->moves_sockets |= vec3_length(turn) + vec3_distance(posed->origin, sockets[s].rest.origin) +
                                   vec3_distance(posed->y, sockets[s].rest.y) >
                               1e-4;
        axis->yaw = greater(axis->yaw, fabs(vec3_dot(vec3_subtract(turn, first), sockets[s].rest.y)));
        axis->pitch = greater(axis->pitch, fabs(vec3_dot(vec3_subtract(turn, first), sockets[s].rest.x)));
        if (fabs(posed->z.y - sockets[s].rest.z.y) > 1e-4 * PROBE) axis->tipped |= (uint64_t)1 << s;
    }
}

static double socket_span(const pose *pose) {
    double span = 0;
    for (size_t s = 1; s < pose->piece->sockets.count; s++)
        span = greater(span, vec3_distance(pose->sockets[0].origin, pose->sockets[s].origin));
    return span;
}

static void measure_reach(probe *probe, piece *piece) {
    const kit_socket *sockets = piece->sockets.items;
    double best_yaw = 1 * DEGREE, most_turn = 0;
    piece->yaw_axis = -1;
    dials_reset(piece, probe->dials);
    pose_dials(&probe->pose, piece, probe->dials);
    piece->lengths.low = piece->lengths.high = socket_span(&probe->pose);
    for (const axis *axis = piece->axes.items; axis < piece->axes.items + piece->axes.count; axis++) {
        double yaw = axis->yaw * (axis->range.high - axis->range.low), was = axis_get(axis, probe->dials);
        if (yaw > best_yaw && axis - piece->axes.items != piece->pitch_axis && piece->sockets.count == 2)
            best_yaw = yaw, piece->yaw_axis = (int32_t)(axis - piece->axes.items);
        most_turn += axis->yaw * greater(axis->range.high, -axis->range.low);
        for (int end = 0; end < 2 && axis->yaw + axis->pitch < 1 * DEGREE; end++) {
            axis_set(axis, end ? axis->range.high : axis->range.low, probe->dials);
            pose_dials(&probe->pose, piece, probe->dials);
            double span = socket_span(&probe->pose);
            piece->lengths = (range){lesser(piece->lengths.low, span), greater(piece->lengths.high, span)};
        }
        axis_set(axis, was, probe->dials);
    }
    for (size_t s = 1; s < piece->sockets.count; s++)
        piece->sharpest =
            greater(piece->sharpest, most_turn + arc_cosine(-vec3_dot(sockets[0].rest.z, sockets[s].rest.z)));
}

bool axes_find(draft *draft) {
    piece *piece = draft->piece;
    probe probe = {.piece = piece};
    bool *is_taken;
    TRY(read_ranges(draft) && probe_dials(draft->scratch, &probe) &&
        ALLOCATE(draft->scratch, is_taken, piece->rig.dials.count));
    double best_pitch = 1 * DEGREE;
    piece->pitch_axis = -1;
    for (size_t d = 0; d < piece->rig.dials.count; d++) {
        if (is_taken[d]) continue;
        axis axis = {
            .positive = (int32_t)d, .negative = find_opposite(&probe, d, is_taken), .range = piece->dial_ranges[d]};
        if (axis.negative >= 0) {
            range opposed = piece->dial_ranges[axis.negative];
            is_taken[axis.negative] = true;
            if (axis.range.low == 0)
                axis.range = (range){-opposed.high, opposed.low > 0 ? -opposed.low : axis.range.high};
        }
        measure_axis(&probe, &axis);
        double pitch = axis.pitch * (axis.range.high - axis.range.low);
        if (pitch > best_pitch && axis.pitch > axis.yaw / 2)
            best_pitch = pitch, piece->pitch_axis = (int32_t)piece->axes.count;
        TRY(LIST_PUSH(draft->arena, piece->axes, axis));
    }
    if (piece->sockets.count != 2) piece->pitch_axis = -1;
    measure_reach(&probe, piece);
    return true;
}

#include "generators/modules/planner/forecast.h"

#include "generators/memory_limit.h"
#include "generators/modules/kit/bake.h"

/* Later pieces have less room than the first, and so may be a lighter mix. */
#define TRUSTED_SHARE (2.0 / 3)
#define TRUSTED_SHARE_IF_FREE 0.95 /* of bounds, and of rules for how many there are of a piece */

#define VALUES_A_DIAL 1e4 /* as they are drawn */

enum { FIRST_SAMPLE = 2048 }; /* pieces */

/* A level with fewer pieces in its latest round may yet die out. */
enum { NARROWEST_FRONT = 100 };

static bool afford_pieces(const site *site) {
    const modules_options *options = site->options;
    unsigned long long most = site->context->call.max_pieces, dressing = 0;
    if (site->limit != NEVER && (uint64_t)site->limit > most)
        return fail(site->context, MW_ERROR_LIMIT,
                    "\"count\" is %d, and the call allows %llu pieces; lower it, or raise max_pieces", site->limit,
                    most);
    for (size_t i = 0; i < options->props.count; i++) dressing += (uint64_t)options->props.items[i].count;
    for (size_t i = 0; i < options->markers.count; i++) dressing += (uint64_t)options->markers.items[i].count;
    if ((uint64_t)site->kit->main_path > most)
        return fail(site->context, MW_ERROR_LIMIT,
                    "the main path has %d pieces, and the call allows %llu; lower \"%s\", or raise max_pieces",
                    site->kit->main_path, most, options->main_path > 0 ? "main_path" : "depth");
    unsigned long long total = dressing + (uint64_t)(site->target == NEVER ? 1 : site->target);
    return total <= most || fail(site->context, MW_ERROR_LIMIT,
                                 "with its props and markers the level has at least %llu pieces, and the call "
                                 "allows %llu; lower a \"count\", or raise max_pieces",
                                 total, most);
}

/* Placements in one pose share their meshes, so only those of a piece with poses to spare are sure to add any. */
static bool seldom_repeats(const site *site, const piece *piece, double total) {
    bool turns_freely = fabs(site->options->winding - 0.5) <= 0.3;
    double poses = 1;
    for (const axis *axis = piece->axes.items; axis < piece->axes.items + piece->axes.count; axis++)
        if (!(piece->stands_level && axis->tipped) && (turns_freely || axis->yaw <= DEGREE))
            poses *= greater((axis->range.high - axis->range.low) * VALUES_A_DIAL, 1);
    return poses >= 20 * total;
}

/* In a level of `total` pieces. */
static double placement_bytes(const site *site, const piece *piece, double total) {
    uint32_t parts = site->context->call.parts;
    size_t bytes = sizeof(placement) + sizeof(mw_piece) + piece->sockets.count * sizeof(mw_socket) +
                   piece->rig.dials.count * sizeof(mw_value);
    if (parts & MW_PART_BONES) bytes += piece->bones.count * sizeof(mw_bone);
    if (!seldom_repeats(site, piece, total)) return (double)bytes;
    if (parts & MW_PART_MESHES) bytes += surface_size(&piece->visible);
    if ((parts & MW_PART_COLLIDERS) && piece->collider.primitive_count > 0) bytes += surface_size(&piece->collider);
    return (double)bytes;
}

static bool afford_memory(const site *site, double bytes) {
    return memory_afford(site->context, bytes, "the pieces",
                         site->target == NEVER ? "lower \"depth\", give a \"count\" or use lighter models"
                                               : "lower \"count\" or use lighter models");
}

bool forecast_at_start(const site *site) {
    double total = site->target == NEVER ? 0 : site->target, count = total, lightest = INFINITY;
    for (const piece *piece = site->kit->pieces; piece < site->kit->pieces + site->kit->piece_count; piece++) {
        if (piece->max < site->target)
            count -= piece->max;
        else
            lightest = lesser(lightest, placement_bytes(site, piece, total));
    }
    return afford_pieces(site) &&
           (count <= 0 || isinf(lightest) || afford_memory(site, TRUSTED_SHARE * count * lightest));
}

/* Whether the pieces so far stand for the rest: few of them are there for a "min", or will stop at a "max". */
static bool is_fair_sample(const site *site) {
    double ruled = 0;
    for (size_t p = 0; p < site->kit->piece_count; p++) {
        const piece *piece = &site->kit->pieces[p];
        ruled += piece->max != NEVER ? site->counts[p] : lesser(site->counts[p], piece->options->min);
    }
    return ruled <= 0.02 * site->count;
}

/* How many times as wide the level can grow before it meets its bounds. */
static double room_to_widen(const site *site) {
    const box_options *bounds = &site->options->bounds;
    if (!bounds->source) return INFINITY;
    box3 box = BOX3_EMPTY;
    for (size_t i = 0; i < site->ports.count; i++) box = box3_with(box, site->ports.items[i].frame.origin);
    vec3 start = site->nodes.items[0].position;
    vec3 below = vec3_subtract(start, box.low), above = vec3_subtract(box.high, start);
    vec3 floor = vec3_subtract(start, bounds->min), ceiling = vec3_subtract(bounds->max, start);
    const double sides[][2] = {{floor.x, below.x},   {floor.y, below.y},   {floor.z, below.z},
                               {ceiling.x, above.x}, {ceiling.y, above.y}, {ceiling.z, above.z}};
    double room = INFINITY;
    for (size_t i = 0; i < COUNT_OF(sides); i++) room = lesser(room, sides[i][0] / greater(sides[i][1], 1e-3));
    return room;
}

/* The pieces within so many joints of the start, or of the main path if there is one. */
static double count_within(const site *site, int32_t rounds) {
    double count = 0;
    for (const node *node = site->nodes.items; node < site->nodes.items + site->nodes.count; node++)
        count += !node->is_hidden && node->branch <= rounds;
    return count;
}

/* A tree whose front keeps widening covers at least an area round its start, or a strip along its main path. For
 * any other level, all that is sure is the pieces that it has. */
static double count_at_full_depth(const site *site) {
    const modules_options *options = site->options;
    bool is_edit = site->nodes.items[0].origin != 0;
    int32_t rounds = site->nodes.items[site->nodes.count - 1].branch - 2; /* those that are complete */
    if (is_edit || rounds < 3 || !IS_GIVEN(options, "depth") || IS_GIVEN(options, "target") ||
        options->keep_out.count > 0 || options->fixed.count > 0 || !is_fair_sample(site))
        return site->count;
    int32_t span = rounds / 3;
    double now = count_within(site, rounds), before = count_within(site, rounds - span);
    double front = (now - before) / span, earlier_front = (before - count_within(site, rounds - 2 * span)) / span;
    if (front < NARROWEST_FRONT || front < 1.2 * earlier_front) return site->count;

    /* Only the branches from the first half of a main path get this far. */
    double last_round = lesser(options->depth - site->kit->main_path / 2.0, rounds * room_to_widen(site));
    if (IS_GIVEN(options, "branch_depth")) last_round = lesser(last_round, options->branch_depth);
    double left = greater(last_round - rounds, 0), side = sqrt(now) + (sqrt(now) - sqrt(before)) / span * left;
    double count = site->kit->has_main_path ? now + front / 2 * left : side * side;
    return clamp(TRUSTED_SHARE * count, site->count, site->limit);
}

static bool forecast_from_sample(const site *site) {
    /* The first pieces then say nothing of the last. */
    for (const piece *piece = site->kit->pieces; piece < site->kit->pieces + site->kit->piece_count; piece++)
        if (piece->options->along.low > 0 || piece->options->along.high < 1) return true;
    bool is_free = is_fair_sample(site) && !site->options->bounds.source;
    double total = site->target == NEVER ? count_at_full_depth(site) : site->target, bytes = 0;
    if (site->target == NEVER && total > (double)site->context->call.max_pieces)
        return fail(
            site->context, MW_ERROR_LIMIT,
            "at a \"depth\" of %d the level would grow to over %llu pieces, and the call allows %llu; lower "
            "\"depth\", give a \"count\", or raise max_pieces",
            site->options->depth, (unsigned long long)total, (unsigned long long)site->context->call.max_pieces);
    for (size_t p = 0; p < site->kit->piece_count; p++) {
        const piece *piece = &site->kit->pieces[p];
        double count = site->counts[p], luck = 2 * sqrt(count);
        double sure = is_free ? TRUSTED_SHARE_IF_FREE * greater(count - luck, 0) : TRUSTED_SHARE * count;
        bytes += lesser(sure * total / site->count, piece->max) * placement_bytes(site, piece, total);
    }
    return afford_memory(site, bytes);
}

bool forecast_as_it_grows(const site *site) {
    for (int64_t sample = FIRST_SAMPLE; sample <= site->count; sample *= 2)
        if (site->most_placed < sample) return forecast_from_sample(site);
    return true;
}

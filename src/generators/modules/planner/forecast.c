#include "generators/modules/planner/forecast.h"

#include "generators/memory_limit.h"
#include "generators/modules/kit/bake.h"

/* Later pieces have less room than the first, and so may be a lighter mix. */
#define TRUSTED_SHARE (2.0 / 3)

#define VALUES_A_DIAL 1e4 /* as they are drawn */

static bool afford_pieces(const site *site) {
    const modules_options *options = site->options;
    unsigned long long most = site->context->call.max_pieces, dressing = 0;
    if (site->limit != NEVER && (uint64_t)site->limit > most)
        return fail(site->context, MW_ERROR_LIMIT,
                    "\"count\" is %d, and the call allows %llu pieces; lower it, or raise max_pieces", site->limit,
                    most);
    for (size_t i = 0; i < options->props.count; i++) dressing += (uint64_t)options->props.items[i].count;
    for (size_t i = 0; i < options->markers.count; i++) dressing += (uint64_t)options->markers.items[i].count;
    unsigned long long total = dressing + (uint64_t)(site->target == NEVER ? 1 : site->target);
    return total <= most || fail(site->context, MW_ERROR_LIMIT,
                                 "with its props and markers the level has at least %llu pieces, and the call "
                                 "allows %llu; lower a \"count\", or raise max_pieces",
                                 total, most);
}

/* Placements in one pose share their meshes, so only those of a piece with poses to spare are sure to add any. */
static bool seldom_repeats(const site *site, const piece *piece) {
    bool turns_freely = fabs(site->options->winding - 0.5) <= 0.3;
    double poses = 1;
    for (const axis *axis = piece->axes.items; axis < piece->axes.items + piece->axes.count; axis++)
        if (!(piece->stands_level && axis->tipped) && (turns_freely || axis->yaw <= DEGREE))
            poses *= greater((axis->range.high - axis->range.low) * VALUES_A_DIAL, 1);
    return poses >= 20.0 * site->target;
}

static size_t placement_bytes(const site *site, const piece *piece) {
    uint32_t parts = site->context->call.parts;
    size_t bytes = sizeof(placement) + sizeof(mw_piece) + piece->sockets.count * sizeof(mw_socket) +
                   piece->rig.dials.count * sizeof(mw_value);
    if (parts & MW_PART_BONES) bytes += piece->bones.count * sizeof(mw_bone);
    if (!seldom_repeats(site, piece)) return bytes;
    if (parts & MW_PART_MESHES) bytes += surface_size(&piece->visible);
    if ((parts & MW_PART_COLLIDERS) && piece->collider.primitive_count > 0) bytes += surface_size(&piece->collider);
    return bytes;
}

static bool afford_memory(const site *site, double bytes) {
    return memory_afford(site->context, TRUSTED_SHARE * bytes, "the pieces",
                         "lower \"count\" or use lighter models");
}

bool forecast_at_start(const site *site) {
    double count = site->target == NEVER ? 0 : site->target, lightest = INFINITY;
    for (const piece *piece = site->kit->pieces; piece < site->kit->pieces + site->kit->piece_count; piece++) {
        if (piece->max < site->target)
            count -= piece->max;
        else
            lightest = lesser(lightest, (double)placement_bytes(site, piece));
    }
    return afford_pieces(site) && (count <= 0 || isinf(lightest) || afford_memory(site, count * lightest));
}

bool forecast_from_sample(const site *site) {
    double bytes = 0;
    if (site->target == NEVER) return true;
    for (size_t p = 0; p < site->kit->piece_count; p++) {
        const piece *piece = &site->kit->pieces[p];
        /* The first pieces then say nothing of the last. */
        if (piece->options->along.low > 0 || piece->options->along.high < 1) return true;
        bytes += lesser((double)site->counts[p] * site->target / site->count, piece->max) *
                 (double)placement_bytes(site, piece);
    }
    return afford_memory(site, bytes);
}

#include "generators/modules/planner/choice.h"

#include "generators/modules/planner/fitting.h"

double way_needed_pitch(const kit *kit, way way) {
    const piece *piece = &kit->pieces[way.piece];
    return piece->stands_level ? -frame_pitch(&piece->sockets.items[way.socket].rest) : NAN;
}

static bool suits_pitch(const kit *kit, way way, double pitch) {
    return isnan(pitch) || !(fabs(way_needed_pitch(kit, way) - pitch) > allowed_lean(kit));
}

static int32_t deficit(const site *site, uint32_t piece) {
    int32_t missing = site->kit->pieces[piece].options->min - site->counts[piece];
    return missing > 0 ? missing : 0;
}

int32_t choice_missing_piece(const site *site) {
    for (uint32_t p = 0; p < site->kit->piece_count; p++)
        if (deficit(site, p) > 0) return (int32_t)p;
    return -1;
}

static bool is_available(const site *site, uint32_t index, int32_t extra) {
    const piece *piece = &site->kit->pieces[index];
    return !piece->is_cap && site->counts[index] + extra < piece->max &&
           (piece->options->weight > 0 || deficit(site, index) > extra);
}

/* Bit N is set if some piece adds N. `taken` is about to be placed, or is -1. */
static uint64_t available_steps(const site *site, int32_t taken) {
    uint64_t steps = 0;
    for (uint32_t p = 0; p < site->kit->piece_count; p++)
        if (is_available(site, p, (int32_t)p == taken)) steps |= site->kit->pieces[p].steps;
    return steps;
}

static bool steps_add_up(uint64_t steps, int32_t count) {
    if (count == 0 || steps & 2) return count >= 0;
    uint64_t sums = 1;
    int32_t divisor = 0;
    for (int32_t step = 2; step < 64; step++) {
        if (!(steps >> step & 1)) continue;
        for (int32_t shift = step; shift < 64; shift *= 2) sums |= sums << shift;
        for (int32_t other = step, rest; other != 0; divisor = other, other = rest) rest = divisor % other;
    }
    return count > 0 && (count < 64 ? sums >> count & 1 : divisor > 0 && count % divisor == 0);
}

bool choice_can_add(const site *site, int32_t count) {
    return steps_add_up(available_steps(site, -1), count);
}

/* What the pieces that are still owed will add. */
static int64_t reserved_count(const site *site) {
    int64_t reserved = 0;
    for (uint32_t p = 0; p < site->kit->piece_count; p++)
        reserved += (int64_t)deficit(site, p) * site->kit->pieces[p].least_step;
    return reserved;
}

static bool keeps_count(const site *site, way way, int64_t reserved, uint64_t steps) {
    const piece *piece = &site->kit->pieces[way.piece];
    bool is_owed = deficit(site, way.piece) > 0;
    if (way.added == NEVER) return false;
    int64_t left = (int64_t)site->limit - site->count - way.added - reserved + (is_owed ? piece->least_step : 0);
    if (site->target == NEVER) return left >= 0;
    /* A dead end must not take one of the last open sockets, nor replace a cap for no reason once the count is met.
     */
    if (piece->sockets.count == 1 && (left + reserved > 0 ? site->open_count <= (is_owed ? 1 : 2) : !is_owed))
        return false;
    if (!is_available(site, way.piece, 1)) steps = available_steps(site, (int32_t)way.piece);
    return left >= 0 && steps_add_up(steps, (int32_t)left);
}

static double branching_factor(const modules_options *options) {
    double odds = clamp(options->branching, 1e-3, 1 - 1e-3) / (1 - clamp(options->branching, 1e-3, 1 - 1e-3));
    return odds * odds;
}

/* Spreads the pieces that are owed over the level, instead of leaving them all to the end. */
static double urge(site *site, const way_list *ways, double total) {
    double sum = 0;
    for (size_t i = 0; i < ways->count; i++) {
        way way = ways->items[i];
        double left = site->target == NEVER ? 4 : greater(site->target - site->count, 1);
        double share = lesser(2.0 * deficit(site, way.piece) * greater(way.added, 1) / left, 0.9);
        if (site->weights[i] > 0)
            site->weights[i] = greater(site->weights[i], way.share * total * share / (1 - share));
        sum += site->weights[i];
    }
    return sum;
}

double choice_weigh(site *site, const socket_kind *kind, double pitch) {
    int64_t reserved = reserved_count(site);
    uint64_t steps = available_steps(site, -1);
    double total = 0, forks = branching_factor(site->options);
    for (size_t i = 0; i < kind->ways.count; i++) {
        way way = kind->ways.items[i];
        const piece *piece = &site->kit->pieces[way.piece];
        bool is_allowed = is_available(site, way.piece, 0) && suits_pitch(site->kit, way, pitch) &&
                          keeps_count(site, way, reserved, steps);
        site->weights[i] =
            is_allowed ? greater(piece->options->weight, 1e-12) * way.share * (piece->sockets.count > 2 ? forks : 1)
                       : 0;
        total += site->weights[i];
    }
    return urge(site, &kind->ways, total);
}

double choice_weigh_closers(site *site, const socket_kind *kind, double pitch) {
    double total = 0;
    for (size_t i = 0; i < kind->closers.count; i++) {
        way way = kind->closers.items[i];
        const piece *piece = &site->kit->pieces[way.piece];
        bool is_allowed = site->counts[way.piece] < piece->max && suits_pitch(site->kit, way, pitch);
        site->weights[i] = is_allowed ? greater(piece->options->weight, 1e-12) * way.share : 0;
        total += site->weights[i];
    }
    double sum = 0;
    for (size_t i = 0; i < kind->closers.count; i++) {
        if (site->weights[i] > 0 && deficit(site, kind->closers.items[i].piece) > 0) site->weights[i] = 8 * total;
        sum += site->weights[i];
    }
    return sum;
}

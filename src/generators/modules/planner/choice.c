#include "generators/modules/planner/choice.h"

#include "generators/modules/planner/fitting.h"

double way_needed_pitch(const kit *kit, way way) {
    const piece *piece = &kit->pieces[way.piece];
    return piece->stands_level ? -frame_pitch(&piece->sockets.items[way.socket].rest) : NAN;
}

static bool suits_pitch(const kit *kit, way way, double pitch) {
    return isnan(pitch) || !(fabs(way_needed_pitch(kit, way) - pitch) > allowed_lean(kit));
}

/* Besides the one that is kept for the goal. */
static int32_t deficit(const site *site, uint32_t piece) {
    int32_t missing =
        site->kit->pieces[piece].options->min - site->counts[piece] - (site->owed_goal == (int32_t)piece);
    return missing > 0 ? missing : 0;
}

int32_t choice_missing_piece(const site *site) {
    for (uint32_t p = 0; p < site->kit->piece_count; p++)
        if (deficit(site, p) > 0) return (int32_t)p;
    return -1;
}

/* After `extra` more of it. A track takes a fork only where one is asked for, as its other ways are just capped. */
static bool is_available(const site *site, uint32_t index, int32_t extra) {
    const piece *piece = &site->kit->pieces[index];
    bool is_wanted = piece->weight > 0 && (piece->sockets.count == 2 || site->options->layout == LAYOUT_TREE ||
                                           !site->kit->has_corridor);
    return !piece->is_cap && site->counts[index] + extra + (site->owed_goal == (int32_t)index) < piece->max &&
           (is_wanted || deficit(site, index) > extra);
}

static bool is_in_its_part(const site *site, const piece *piece) {
    return piece->options->along.low <= site->brief.along && site->brief.along <= piece->options->along.high;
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
    int64_t reserved =
        site->brief.reserved + (site->owed_goal < 0 ? 0 : site->kit->pieces[site->owed_goal].least_step);
    for (uint32_t p = 0; p < site->kit->piece_count; p++)
        reserved += (int64_t)deficit(site, p) * site->kit->pieces[p].least_step;
    return reserved;
}

int64_t choice_spare_count(const site *site) {
    return (int64_t)site->limit - site->count - reserved_count(site);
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

static double branching_factor(const site *site) {
    double share = site->brief.wants_fork ? 0.97 : clamp(site->options->branching, 1e-3, 1 - 1e-3);
    return share * share / ((1 - share) * (1 - share));
}

/* Spreads the pieces that are owed over what is left for them, instead of leaving them all to the end. */
static double urge(site *site, const way_list *ways, double total, double left) {
    double sum = 0;
    for (size_t i = 0; i < ways->count; i++) {
        way way = ways->items[i];
        range along = site->kit->pieces[way.piece].options->along;
        double room = along.low > 0 || along.high < 1 ? left * (along.high - along.low) / 2 : left;
        double share = lesser(2.0 * deficit(site, way.piece) * greater(way.added, 1) / greater(room, 1), 0.9);
        if (site->weights[i] > 0)
            site->weights[i] = greater(site->weights[i], way.share * total * share / (1 - share));
        sum += site->weights[i];
    }
    return sum;
}

static double weigh_goal(site *site, const socket_kind *kind, double pitch) {
    double total = 0;
    for (size_t i = 0; i < kind->ways.count; i++) {
        way way = kind->ways.items[i];
        bool fits = (int32_t)way.piece == site->owed_goal && suits_pitch(site->kit, way, pitch) &&
                    way.added <= site->limit - site->count;
        total += site->weights[i] = fits ? way.share : 0;
    }
    return total;
}

double choice_weigh(site *site, const socket_kind *kind, double pitch, demand demand) {
    if (demand == DEMAND_GOAL && site->owed_goal >= 0) return weigh_goal(site, kind, pitch);
    int64_t reserved = reserved_count(site);
    uint64_t steps = available_steps(site, -1);
    double total = 0, forks = branching_factor(site);
    for (size_t i = 0; i < kind->ways.count; i++) {
        way way = kind->ways.items[i];
        const piece *piece = &site->kit->pieces[way.piece];
        bool is_allowed = is_available(site, way.piece, 0) &&
                          (demand != DEMAND_ONWARD || piece->sockets.count > 1) && is_in_its_part(site, piece) &&
                          suits_pitch(site->kit, way, pitch) && keeps_count(site, way, reserved, steps);
        site->weights[i] =
            is_allowed ? greater(piece->weight, 1e-12) * way.share * (piece->sockets.count > 2 ? forks : 1) : 0;
        total += site->weights[i];
    }
    return urge(site, &kind->ways, total, site->target == NEVER ? 4 : site->target - site->count);
}

double choice_weigh_links(site *site, const socket_kind *kind, int32_t left, bool must_bend) {
    double total = 0;
    for (size_t i = 0; i < kind->ways.count; i++) {
        way way = kind->ways.items[i];
        const piece *piece = &site->kit->pieces[way.piece];
        bool has_shape = must_bend ? piece->yaw_axis >= 0
                                   : piece->sockets.count == 2 || (piece->sockets.count > 2 && way.added <= left &&
                                                                   site->options->layout == LAYOUT_CIRCUIT);
        bool is_allowed = has_shape && is_available(site, way.piece, 0) && is_in_its_part(site, piece);
        total += site->weights[i] = is_allowed ? greater(piece->weight, 1e-12) * way.share : 0;
    }
    return must_bend ? total : urge(site, &kind->ways, total, left);
}

double choice_weigh_closers(site *site, const socket_kind *kind, double pitch) {
    double total = 0;
    for (size_t i = 0; i < kind->closers.count; i++) {
        way way = kind->closers.items[i];
        const piece *piece = &site->kit->pieces[way.piece];
        bool is_allowed = site->counts[way.piece] + (site->owed_goal == (int32_t)way.piece) < piece->max &&
                          is_in_its_part(site, piece) && suits_pitch(site->kit, way, pitch);
        site->weights[i] = is_allowed ? greater(piece->weight, 1e-12) * way.share : 0;
        total += site->weights[i];
    }
    double sum = 0;
    for (size_t i = 0; i < kind->closers.count; i++) {
        if (site->weights[i] > 0 && deficit(site, kind->closers.items[i].piece) > 0) site->weights[i] = 8 * total;
        sum += site->weights[i];
    }
    return sum;
}

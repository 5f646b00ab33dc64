#include "generators/modules/planner/refusal.h"

#include "base/text.h"
#include "generators/modules/planner/choice.h"

static const struct {
    const char *cause, *remedy;
} explanations[BLOCK_COUNT] = {
    [BLOCK_OVERLAP] = {"overlapped another piece",
                       "Lower \"count\", \"winding\" or \"branching\", raise \"tries\", or "
                       "run \"mapwright check\" on the recipe"},
    [BLOCK_BOUNDS] = {"left the bounds", "Enlarge \"bounds\" or lower \"count\""},
    [BLOCK_KEEP_OUT] = {"reached into a keep-out box", "Shrink \"keep_out\" or lower \"count\""},
    [BLOCK_SLOPE] = {"had too steep a floor", "Raise \"max_slope\", or narrow the dials that climb"},
    [BLOCK_LEAN] = {"would have tilted a piece that stands level",
                    "Add a corridor that can level off, or give the piece \"level: false\""},
    [BLOCK_TWIST] = {"rolled a socket too far to set it upright",
                     "Narrow the dials that twist, or set \"gravity: surface\""},
    [BLOCK_FOLD] = {"folded a piece through itself", "Narrow the dials that bend it"},
    [BLOCK_BRANCH_DEPTH] = {"were too far from the main path",
                            "Raise \"branch_depth\" or \"main_path\", or lower \"count\""},
    [BLOCK_REACH] = {"could not bend or stretch to meet their target",
                     "Widen the dials that turn, climb and stretch, or raise \"count\""},
    [BLOCK_NO_PIECE] = {"found no piece that joins the socket and keeps to the counts",
                        "Check the socket types, \"joins\", and each piece's \"min\" and \"max\""},
};

/* Pieces that no dial turns meet their target exactly or not at all. */
static const char *rigid_remedy(const site *site) {
    if (site->options->layout == LAYOUT_CIRCUIT)
        return "No dial turns these pieces, and not every number of them closes: try one more or less in "
               "\"count\", or \"rig\" a straight";
    for (size_t i = 0; i < site->options->fixed.count; i++)
        if ((int32_t)i != site->kit->fixed_start)
            return "No dial turns these pieces, so the sockets of a fixed one must lie exactly on their grid: "
                   "check its \"at\" and \"yaw\", raise \"count\", or \"rig\" a straight";
    return NULL;
}

static bool limits_along(const kit *kit) {
    for (const piece *piece = kit->pieces; piece < kit->pieces + kit->piece_count; piece++)
        if (piece->options->along.low > 0 || piece->options->along.high < 1) return true;
    return false;
}

bool refuse_blocked(const site *site, const char *achieved, const char *remedy) {
    uint64_t failures = 0;
    block worst = BLOCK_NO_PIECE;
    for (block b = BLOCK_NONE + 1; b < BLOCK_ERROR; b++) {
        failures += site->blocks[b];
        if (site->blocks[b] > site->blocks[worst]) worst = b;
    }
    /* A full region makes its pieces run into each other, but the region is what to loosen. */
    for (block b = BLOCK_BOUNDS; b <= BLOCK_KEEP_OUT; b++)
        if (worst == BLOCK_OVERLAP && site->blocks[b] > failures / 5) worst = b;
    if (!remedy || (worst != BLOCK_OVERLAP && worst != BLOCK_NO_PIECE)) remedy = explanations[worst].remedy;
    if (!site->kit->can_bend && (worst == BLOCK_REACH || worst == BLOCK_OVERLAP) && rigid_remedy(site))
        remedy = rigid_remedy(site);
    if (worst == BLOCK_NO_PIECE && limits_along(site->kit))
        remedy = "See that \"along\" and \"max\" leave a piece for each part of the way, or raise \"count\"";
    int percent = failures ? (int)(100 * site->blocks[worst] / failures) : 100;
    return fail(site->context, MW_ERROR_RULES, "%s: %d%% of failed tries %s. %s.", achieved, percent,
                explanations[worst].cause, remedy);
}

/* A socket of the same type whose rim is the reason that the two do not join, or NULL. */
static const socket_kind *find_misfit(const kit *kit, const socket_kind *kind) {
    for (const socket_kind *other = kit->kinds.items; other < kit->kinds.items + kit->kinds.count; other++)
        if (kit_types_join(kit->options, kind->example->type, other->example->type) &&
            !kit_sockets_fit(kit, kind->example, other->example))
            return other;
    return NULL;
}

static bool refuse_socket(const site *site, const piece *piece, const kit_socket *socket, const char *problem) {
    const socket_kind *misfit = find_misfit(site->kit, &site->kit->kinds.items[socket->kind]);
    if (misfit)
        return fail(
            site->context, MW_ERROR_RULES,
            "%s socket \"%s\" of %s: its rim does not match that of \"%s\" of %s, so they would leave a seam. "
            "Make the rims alike, or set \"loose_rims: true\".",
            problem, socket->name, piece->name, misfit->example->name, misfit->owner->name);
    return fail(site->context, MW_ERROR_RULES,
                "%s socket \"%s\" of %s, whose type is \"%s\". Add a cap or a piece of that type, pair the type in "
                "\"joins\", or set \"open_ends: true\".",
                problem, socket->name, piece->name, socket->type);
}

/* The piece alone, with its caps. */
static bool closed_size(const site *site, const piece *piece, int64_t *size) {
    *size = 1;
    for (const kit_socket *socket = piece->sockets.items; socket < piece->sockets.items + piece->sockets.count;
         socket++) {
        int32_t cost = site->kit->kinds.items[socket->kind].closing_cost;
        if (cost == NEVER) return refuse_socket(site, piece, socket, "nothing closes");
        *size += cost;
    }
    return true;
}

static bool count_is_possible(const site *site, const piece *start) {
    int64_t size, least, most;
    TRY(closed_size(site, start, &size));
    least = most = size;
    for (const piece *piece = site->kit->pieces; piece < site->kit->pieces + site->kit->piece_count; piece++) {
        int32_t own = piece == start, owed = piece->options->min - own;
        int64_t unused;
        if (owed > 0 && !piece->is_cap) TRY(closed_size(site, piece, &unused));
        if (owed > 0 && !piece->is_cap && piece->steps == 0)
            return refuse_socket(site, piece, piece->sockets.items, "nothing joins");
        least += (int64_t)(owed > 0 ? owed : 0) * piece->least_step;
        int32_t largest_step = 63;
        while (largest_step > 0 && !(piece->steps >> largest_step & 1)) largest_step--;
        if (!piece->is_cap)
            most += (int64_t)(piece->weight > 0 ? piece->max - own : owed > 0 ? owed : 0) * largest_step;
    }
    if (least > site->limit)
        return fail(site->context, MW_ERROR_RULES,
                    "the start%s, with caps, take %lld pieces, and \"count\" is %d. Raise \"count\"%s.",
                    least > size ? " and each piece's \"min\"" : " piece and its sockets", (long long)least,
                    site->limit, least > size ? " or lower a \"min\"" : "");
    /* Loops and fixed pieces change the sums below. */
    if (site->target == NEVER || site->options->loops > 0 || site->options->fixed.count > 0 ||
        site->kit->has_main_path)
        return true;
    if (most < site->target && most == size &&
        find_misfit(site->kit, &site->kit->kinds.items[start->sockets.items[0].kind]))
        return refuse_socket(site, start, start->sockets.items, "nothing grows from");
    if (most < site->target)
        return fail(site->context, MW_ERROR_RULES,
                    "the kit gives at most %lld of the %d pieces. Lower \"count\", raise a \"max\", or add a piece "
                    "with two or more sockets that join the others.",
                    (long long)most, site->target);
    int32_t left = site->target - (int32_t)size, more = 0;
    while (more < 64 && !choice_can_add(site, left + more)) more++;
    return more == 0 ||
           fail(site->context, MW_ERROR_RULES,
                "no mix of these pieces and their caps comes to exactly %d. Set \"count\" to %d, or add "
                "a piece with two sockets.",
                site->target, site->target + more);
}

static bool loops_are_possible(const site *site) {
    const kit *kit = site->kit;
    int64_t open = 2, loops = site->options->loops;
    for (const piece *piece = kit->pieces; piece < kit->pieces + kit->piece_count; piece++) {
        int64_t most = piece->weight > 0 ? piece->max : piece->options->min + piece->can_start;
        if (piece->sockets.count > 2) open += most * (int64_t)(piece->sockets.count - 2);
    }
    for (size_t i = 0; i < site->options->fixed.count; i++)
        open += (int64_t)kit->pieces[kit->fixed[i].piece].sockets.count - 2;
    if (loops > 0 && open <= 2)
        return fail(site->context, MW_ERROR_RULES,
                    "\"loops\" needs a junction, and no piece has three or more sockets. Add one, or use \"layout: "
                    "circuit\" for a single ring.");
    if (2 * loops + kit->has_main_path > open)
        return fail(site->context, MW_ERROR_RULES,
                    "the junctions open sockets for at most %lld of the %lld loops. Raise a junction's \"max\" or "
                    "lower \"loops\".",
                    (long long)(open - kit->has_main_path) / 2, (long long)loops);
    return loops == 0 || kit->has_corridor ||
           fail(site->context, MW_ERROR_RULES,
                "\"loops\" needs a piece with exactly two sockets to close them with. Add a corridor.");
}

static bool circuit_is_possible(const site *site) {
    const kit *kit = site->kit;
    double sharpest = 0, fixed_turn = 0, start_turn = 0;
    for (const piece *piece = kit->pieces; piece < kit->pieces + kit->piece_count; piece++) {
        if (piece->can_start && piece->sockets.count < 2)
            return fail(site->context, MW_ERROR_RULES,
                        "a circuit must lead through its start, and %s has one socket. Start with another piece.",
                        piece->name);
        if (piece->weight > 0 && piece->max >= site->limit) sharpest = greater(sharpest, piece->sharpest);
        if (piece->max < site->limit || piece->weight == 0)
            fixed_turn +=
                piece->sharpest * (piece->weight > 0 ? piece->max : piece->options->min + piece->can_start);
        else if (piece->can_start)
            start_turn = greater(start_turn, piece->sharpest);
    }
    double most = (fixed_turn + start_turn + sharpest * (site->limit - 1)) / DEGREE;
    return most >= 359.9 || fail(site->context, MW_ERROR_RULES,
                                 "a circuit must turn through 360 degrees, and these %d pieces can turn at most "
                                 "%s. Raise \"count\", or "
                                 "give a piece more turn.",
                                 site->limit, number_rounded(most).text);
}

static bool path_is_possible(const site *site) {
    const modules_options *options = site->options;
    int32_t length = site->kit->main_path > 0 ? site->kit->main_path : site->limit;
    if (length > site->limit)
        return fail(
            site->context, MW_ERROR_RULES,
            "a main path of %d pieces does not fit a \"count\" of %d. Raise \"count\" or lower \"main_path\".",
            length, site->limit);
    if (IS_GIVEN(options, "depth") && length - 1 > options->depth)
        return fail(site->context, MW_ERROR_RULES,
                    "a main path of %d pieces needs a \"depth\" of %d. Raise \"depth\" or lower \"main_path\".",
                    length, length - 1);
    return options->locks < length || fail(site->context, MW_ERROR_RULES,
                                           "a main path of %d pieces has joints for %d of the %d gates. Raise "
                                           "\"main_path\" or lower \"locks\".",
                                           length, length - 1, options->locks);
}

bool rules_are_possible(const site *site) {
    TRY(loops_are_possible(site) && (!site->kit->has_main_path || path_is_possible(site)));
    if (site->options->layout == LAYOUT_CIRCUIT) return circuit_is_possible(site);
    for (const piece *piece = site->kit->pieces; piece < site->kit->pieces + site->kit->piece_count; piece++) {
        if (!piece->can_start) continue;
        context_clear(site->context);
        if (count_is_possible(site, piece)) return true;
    }
    return false;
}

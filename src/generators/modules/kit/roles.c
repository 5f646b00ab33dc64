/* Settles what the recipe leaves to defaults: the start, the goal, the count and the length of the main path. */
#include "generators/modules/kit/draft.h"

#include "base/path.h"
#include "base/text.h"
#include "generators/modules/kit/pose.h"

enum { DEFAULT_COUNT = 50 };

static bool read_fixed_dials(arena *arena, const piece *piece, fixed_piece *fixed) {
    double *dials;
    TRY(ALLOCATE(arena, dials, piece->rig.dials.count));
    dials_reset(piece, dials);
    fixed->dials = dials;
    for (size_t i = 0; i < fixed->options->dials.count; i++) {
        const setting_options *given = &fixed->options->dials.items[i];
        size_t d;
        TRY(piece_find_dial(arena->context, piece, given->source, &d));
        if (given->value < piece->dial_ranges[d].low || given->value > piece->dial_ranges[d].high)
            return fail_at(arena->context, given->source, "is outside the range that the piece gives this dial");
        dials[d] = given->value;
    }
    return true;
}

static bool read_fixed(arena *arena, const kit *kit, fixed_piece *fixed) {
    const char *name = fixed->options->piece;
    char known[400] = "";
    for (fixed->piece = 0; fixed->piece < kit->piece_count; fixed->piece++) {
        const piece *piece = &kit->pieces[fixed->piece];
        text_append(known, sizeof known, "%s%s", fixed->piece ? ", " : "", piece->name);
        if (!text_equals_loosely(piece->name, name) &&
            !text_equals_loosely(path_name(piece->options->file), path_name(name)))
            continue;
        fixed->rotation = quat_from_vector((vec3){0, fixed->options->yaw * DEGREE, 0});
        return read_fixed_dials(arena, piece, fixed);
    }
    return fail_at(arena->context, option_place(fixed->options->source, "piece"),
                   "no piece is called \"%s\"; the pieces are %s", name, known);
}

static bool find_fixed(arena *arena, kit *kit) {
    kit->fixed_start = kit->fixed_goal = -1;
    TRY(ALLOCATE(arena, kit->fixed, kit->options->fixed.count));
    for (int32_t i = 0; i < (int32_t)kit->options->fixed.count; i++) {
        fixed_piece *fixed = &kit->fixed[i];
        fixed->options = &kit->options->fixed.items[i];
        TRY(read_fixed(arena, kit, fixed));
        const piece *piece = &kit->pieces[fixed->piece];
        bool is_goal = fixed->options->is_goal;
        /* One that stands where the start would is meant to be the start. */
        bool is_at_origin = vec3_length(fixed->options->at) < vec3_length(box3_size(piece->bounds)) / 2;
        if (fixed->options->is_start || (kit->fixed_start < 0 && is_at_origin && !is_goal)) kit->fixed_start = i;
        if (is_goal || (kit->fixed_goal < 0 && piece->options->is_goal && kit->fixed_start != i))
            kit->fixed_goal = i;
    }
    return true;
}

static void choose_starts(kit *kit) {
    piece *fallback = NULL;
    bool has_start = false;
    for (piece *piece = kit->pieces; piece < kit->pieces + kit->piece_count; piece++) {
        has_start |= piece->can_start = piece->options->is_start && kit->fixed_start < 0;
        if (!fallback && !piece->is_cap && piece->max > 0 && (piece->weight > 0 || !piece->options->is_goal))
            fallback = piece;
    }
    if (kit->fixed_start >= 0) fallback = &kit->pieces[kit->fixed[kit->fixed_start].piece];
    if (!has_start) (fallback ? fallback : kit->pieces)->can_start = true;
}

static double footprint(const piece *piece) {
    return box3_size(piece->bounds).x * box3_size(piece->bounds).z;
}

/* Returns whether the recipe names a goal. If it does not, a tree ends in its largest room. */
static bool choose_goals(kit *kit) {
    piece *largest = NULL;
    bool has_goal = false;
    for (piece *piece = kit->pieces; piece < kit->pieces + kit->piece_count; piece++) {
        has_goal |= piece->can_end = piece->options->is_goal;
        if (piece->is_room && !piece->is_cap && piece->weight > 0 && piece->max > piece->can_start &&
            piece->options->along.high == 1 && (!largest || footprint(piece) > footprint(largest)))
            largest = piece;
    }
    if (!has_goal && largest && kit->options->layout == LAYOUT_TREE) largest->can_end = true;
    return has_goal;
}

static void choose_sizes(kit *kit, bool needs_path) {
    const modules_options *options = kit->options;
    bool is_tree = options->layout == LAYOUT_TREE, has_depth = IS_GIVEN(options, "depth");
    kit->has_main_path = options->layout == LAYOUT_PATH || (is_tree && (needs_path || options->main_path > 0));
    kit->is_count_exact = !has_depth && (is_tree || options->count > 0 || options->main_path == 0);
    kit->most_pieces = options->count > 0 ? options->count
                       : !kit->is_count_exact
                           ? NEVER
                           : (int32_t)greater(DEFAULT_COUNT, 4 * options->main_path + 12 * options->loops);
    kit->main_path = options->main_path;
    if (kit->main_path > 0 || !kit->has_main_path || !is_tree || kit->fixed_goal >= 0) return;
    double natural = has_depth ? options->depth + 1 : lesser(2 * sqrt(kit->most_pieces), kit->most_pieces / 3.0);
    kit->main_path = (int32_t)greater(greater(natural, 2),
                                      has_depth ? 2 : lesser(3 * options->locks + 3, kit->most_pieces / 2.0));
}

bool roles_assign(arena *arena, kit *kit) {
    const modules_options *options = kit->options;
    bool needs_path = options->locks > 0 || IS_GIVEN(options, "branch_depth");
    for (piece *piece = kit->pieces; piece < kit->pieces + kit->piece_count; piece++) {
        const piece_options *given = piece->options;
        piece->weight = IS_GIVEN(given, "weight") ? given->weight : !given->is_goal;
        piece->max = IS_GIVEN(given, "max") ? given->max : NEVER;
        needs_path |= given->along.low > 0 || given->along.high < 1;
    }
    TRY(find_fixed(arena, kit));
    choose_starts(kit);
    needs_path |= choose_goals(kit) || kit->fixed_goal >= 0;
    choose_sizes(kit, needs_path);
    return true;
}

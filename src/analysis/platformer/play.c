#include "analysis/platformer/play.h"

/* Keys that can be taken in any order double the sets with each one. */
enum { MOST_KEY_SETS = 4096 };

static inline bool is_solid(const play *play, uint32_t cell, uint64_t keys) {
    const fitting *fitting = course_fitting(play->course, cell);
    if (!fitting) return play->course->cells[cell] == CELL_WALL;
    return (fitting->needs & ~keys) != 0 || (fitting->gate >= 0 && fitting->gate == play->shut_gate);
}

static inline bool is_free(const play *play, uint32_t cell, uint64_t keys) {
    uint32_t value = play->course->cells[cell];
    return value == CELL_PLAIN || (value >= CELL_FIRST_FITTING && !is_solid(play, cell, keys));
}

static inline uint64_t new_keys(const play *play, uint32_t cell, uint64_t keys) {
    const fitting *fitting = course_fitting(play->course, cell);
    return fitting ? fitting->gives & ~keys : 0;
}

static inline uint64_t keys_of(const play *play, const state *state) {
    return play->layers.items[state->layer].keys;
}

static inline uint32_t next_along_gravity(const play *play, const state *state) {
    return state->is_upside_down ? state->cell - play->course->stride : state->cell + play->course->stride;
}

bool play_is_at_rest(const play *play, const state *state) {
    return is_solid(play, next_along_gravity(play, state), keys_of(play, state));
}

static bool find_layer(play *play, uint64_t keys, uint16_t *index) {
    for (*index = 0; *index < play->layers.count; ++*index)
        if (play->layers.items[*index].keys == keys) return true;
    if (play->layers.count == MOST_KEY_SETS)
        return fail(play->arena->context, MW_ERROR_LIMIT,
                    "the player can hold more than %d sets of keys; put some keys behind the gates of others",
                    MOST_KEY_SETS);
    key_layer layer = {.keys = keys};
    size_t gravities = play->course->map->movement == MW_MOVEMENT_FLIP ? 2 : 1;
    return ALLOCATE(play->arena, layer.numbers, gravities * play->course->cell_count) &&
           LIST_PUSH(play->arena, play->layers, layer);
}

/* `next` is on a free tile. More lift can do all that less can, so only a new best is a new state. */
static inline bool reach(play *play, state next, uint32_t *index) {
    const fitting *fitting = course_fitting(play->course, next.cell);
    if (fitting && fitting->gives) TRY(find_layer(play, keys_of(play, &next) | fitting->gives, &next.layer));
    uint32_t *number =
        &play->layers.items[next.layer].numbers[next.is_upside_down * play->course->cell_count + next.cell];
    if (*number == 0 || play->states.items[*number - 1].lift < next.lift) {
        TRY(LIST_PUSH(play->arena, play->states, next));
        *number = (uint32_t)play->states.count;
        if (fitting && fitting->is_goal && play->goal == NO_STATE) play->goal = *number - 1;
    }
    *index = *number - 1;
    return !play->keeps_edges || next.parent == NO_STATE ||
           LIST_PUSH(play->arena, play->edges, (move_edge){next.parent, *index});
}

/* `from` has the parent, layer, gravity and lift of what follows. */
static inline bool go(play *play, state from, uint32_t cell, char move) {
    uint32_t index;
    if (!is_free(play, cell, keys_of(play, &from))) return true;
    from.cell = cell, from.move = move;
    return reach(play, from, &index);
}

static int32_t headroom_at(const play *play, uint32_t cell, uint64_t keys, int32_t most) {
    int32_t headroom = 0;
    while (headroom < most && is_free(play, cell -= play->course->stride, keys)) headroom++;
    return headroom;
}

static bool jump_sideways(play *play, state from, uint32_t cell, int32_t step) {
    const course *course = play->course;
    uint64_t keys = keys_of(play, &from);
    int32_t headroom = headroom_at(play, cell, keys, course->map->jump_height - from.rise);
    for (from.span = 1; is_free(play, cell += (uint32_t)step, keys); from.span++) {
        headroom = headroom_at(play, cell, keys, headroom);
        if (from.span > course->leap[headroom]) break;
        TRY(go(play, from, cell, step < 0 ? 'l' : 'r'));
        if (new_keys(play, cell, keys)) break;
    }
    return true;
}

static bool jump(play *play, state from) {
    uint64_t keys = keys_of(play, &from);
    from.is_jump = true;
    for (uint32_t cell = from.cell; from.rise <= play->course->map->jump_height && is_free(play, cell, keys);
         from.rise++, cell -= play->course->stride) {
        if (from.rise > 0) TRY(go(play, from, cell, 'U'));
        if (new_keys(play, cell, keys)) break;
        TRY(jump_sideways(play, from, cell, -1) && jump_sideways(play, from, cell, 1));
    }
    return true;
}

static bool expand(play *play, uint32_t index) {
    const mw_tile_map *map = play->course->map;
    state from = play->states.items[index];
    bool is_at_rest = play_is_at_rest(play, &from), jumps = map->movement == MW_MOVEMENT_JUMP;
    from.parent = index, from.rise = from.span = 0, from.is_jump = false;
    if (is_at_rest && jumps && play->may) from.lift = (uint8_t)(map->jump_height + 1);
    if (is_at_rest || play->may)
        TRY(go(play, from, from.cell - 1, is_at_rest ? 'L' : 'l') &&
            go(play, from, from.cell + 1, is_at_rest ? 'R' : 'r'));
    if (from.lift > 0) {
        state risen = from;
        risen.lift--, risen.is_jump = is_at_rest, risen.rise = 1;
        TRY(go(play, risen, from.cell - play->course->stride, 'U'));
    }
    from.lift = 0;
    if (!is_at_rest) return go(play, from, next_along_gravity(play, &from), 'D');
    if (jumps) return play->may || jump(play, from);
    from.is_upside_down = !from.is_upside_down;
    return go(play, from, from.cell, 'F');
}

bool play_begin(play *play, uint32_t cell, bool is_upside_down, uint64_t keys, uint32_t *index) {
    state first = {.cell = cell, .parent = NO_STATE, .is_upside_down = is_upside_down};
    *index = NO_STATE;
    return !is_free(play, cell, keys) || (find_layer(play, keys, &first.layer) && reach(play, first, index));
}

bool play_from_start(play *play) {
    mw_tile_box box = play->course->start->box;
    uint32_t index;
    return LIST_RESERVE(play->arena, play->states, play->course->cell_count) &&
           play_begin(play, course_cell(play->course, box.x, box.y), false, 0, &index) && play_on(play);
}

bool play_on(play *play) {
    for (; play->expanded < play->states.count; play->expanded++) {
        if (play->stops_at_goal && play->goal != NO_STATE) break;
        if (play->expanded % 65536 == 65535)
            TRY(progress(play->arena->context, "playing", (double)play->expanded / (double)play->states.count));
        TRY(expand(play, (uint32_t)play->expanded));
    }
    return true;
}

const char *play_moves(arena *arena, const play *play, uint32_t index) {
    const state *states = play->states.items;
    size_t length = 0;
    for (const state *at = &states[index]; at->parent != NO_STATE; at = &states[at->parent])
        length += at->is_jump ? 1u + at->rise + at->span : 1;
    char *moves = arena_allocate(arena, length + 1, 1);
    for (const state *at = &states[index]; moves && at->parent != NO_STATE; at = &states[at->parent]) {
        for (int i = 0; i < (at->is_jump ? at->span : 1); i++) moves[--length] = at->move;
        for (int i = 0; at->is_jump && i <= at->rise; i++) moves[--length] = i < at->rise ? 'U' : 'J';
    }
    return moves;
}

bool platformer_solve(arena *arena, const mw_tile_map *map, const char **moves) {
    struct arena scratch = arena_make(arena->context);
    course course;
    play play = play_make(&scratch, &course, false);
    play.stops_at_goal = true;
    *moves = NULL;
    bool is_played = course_make(&scratch, map, &course) && (!course.start || play_from_start(&play));
    if (is_played && play.goal != NO_STATE) is_played = (*moves = play_moves(arena, &play, play.goal)) != NULL;
    arena_free(&scratch);
    return is_played;
}

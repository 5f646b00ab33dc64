#include "analysis/platformer/hazards.h"
#include "analysis/platformer/play.h"

enum { MOST_MOVES_SHOWN = 400 };

typedef struct trial {
    arena scratch;
    const mw_tile_map *map;
    report *report;
    course course;
    play must, may;
    uint8_t *is_reached; /* by cell, with MUST moves from the start */
} trial;

static vec3 position_of(const trial *trial, mw_tile_box box) {
    return tile_position(trial->map, box.x, box.y);
}

static bool is_box_reached(const trial *trial, mw_tile_box box) {
    for (int32_t y = box.y; y < box.y + box.height; y++)
        for (int32_t x = box.x; x < box.x + box.width; x++)
            if (trial->is_reached[course_cell(&trial->course, x, y)]) return true;
    return false;
}

/* Sets `can_play`. */
static bool check_ends(trial *trial, bool *can_play) {
    const mw_tile_object *start = trial->course.start;
    *can_play = false;
    if (!start || !trial->course.goal)
        return report_fault(trial->report, "objects", NULL, (vec3){0},
                            "the map has no %s; add an object of that type", start ? "goal" : "start");
    for (const mw_tile_object *other = start + 1; other < trial->map->objects + trial->map->object_count; other++)
        if (tile_object_is(other, "start"))
            TRY(report_fault(trial->report, "objects", other->id, position_of(trial, other->box),
                             "there is a second start at tile %d,%d; keep one", other->box.x, other->box.y));
    TRY(play_from_start(&trial->must));
    *can_play = trial->must.states.count > 0;
    return *can_play ||
           report_fault(trial->report, "objects", start->id, position_of(trial, start->box),
                        "the start, at tile %d,%d, is in a wall, a gate or a hazard", start->box.x, start->box.y);
}

/* The first `state_count` MUST states are those that follow from the start. */
static bool check_reach(trial *trial, size_t state_count) {
    const mw_tile_map *map = trial->map;
    TRY(ALLOCATE(&trial->scratch, trial->is_reached, trial->course.cell_count));
    for (size_t i = 0; i < state_count; i++) trial->is_reached[trial->must.states.items[i].cell] = true;
    for (const mw_tile_object *object = map->objects; object < map->objects + map->object_count; object++)
        if ((tile_object_is(object, "key") || tile_object_is(object, "collectible")) &&
            !is_box_reached(trial, object->box))
            TRY(report_fault(trial->report, "unreachable", object->id, position_of(trial, object->box),
                             "the %s at tile %d,%d cannot be reached", object->type, object->box.x, object->box.y));
    for (size_t i = 0; i < map->room_count; i++)
        if (!is_box_reached(trial, map->rooms[i].box))
            TRY(report_fault(trial->report, "unreachable", map->rooms[i].id, position_of(trial, map->rooms[i].box),
                             "room %s cannot be reached", map->rooms[i].id));
    return true;
}

static uint8_t *flags_at(const trial *trial, uint8_t *flags, const state *state) {
    return &flags[course_y(&trial->course, state->cell) * trial->map->columns +
                  course_x(&trial->course, state->cell)];
}

/* `state_count` is as above. */
static bool show_reach(trial *trial, size_t state_count) {
    uint8_t *reach;
    TRY(ALLOCATE(&trial->report->arena, reach, (size_t)trial->map->columns * trial->map->rows));
    const state *may = trial->may.states.items, *must = trial->must.states.items;
    for (size_t i = 0; i < trial->may.states.count; i++)
        *flags_at(trial, reach, &may[i]) |= may[i].is_upside_down ? MW_REACH_UP : MW_REACH_DOWN;
    for (size_t i = 0; i < state_count; i++) *flags_at(trial, reach, &must[i]) |= MW_REACH_SURE;
    trial->report->result.reach = reach;
    return true;
}

/* Flags the states of `must` from which its edges lead to a goal. */
static bool mark_winners(trial *trial, uint8_t **wins) {
    const play *must = &trial->must;
    uint32_t *last_edge, *earlier_edge, *stack; /* lists of the edges into each state, counted from 1 */
    size_t height = 0;
    TRY(ALLOCATE(&trial->scratch, *wins, must->states.count) &&
        ALLOCATE(&trial->scratch, last_edge, must->states.count) &&
        ALLOCATE_RAW(&trial->scratch, earlier_edge, must->edges.count) &&
        ALLOCATE_RAW(&trial->scratch, stack, must->states.count));
    for (uint32_t i = 0; i < must->edges.count; i++) {
        earlier_edge[i] = last_edge[must->edges.items[i].to];
        last_edge[must->edges.items[i].to] = i + 1;
    }
    for (uint32_t i = 0; i < must->states.count; i++) {
        const fitting *fitting = course_fitting(&trial->course, must->states.items[i].cell);
        if (fitting && fitting->is_goal) (*wins)[i] = true, stack[height++] = i;
    }
    while (height > 0) {
        for (uint32_t edge = last_edge[stack[--height]]; edge > 0; edge = earlier_edge[edge - 1]) {
            uint32_t from = must->edges.items[edge - 1].from;
            if (!(*wins)[from]) (*wins)[from] = true, stack[height++] = from;
        }
    }
    return true;
}

static bool report_trap(trial *trial, uint32_t first, size_t tile_count, platformer_traps *traps) {
    const state *state = &trial->may.states.items[first];
    int32_t x = course_x(&trial->course, state->cell), y = course_y(&trial->course, state->cell);
    traps->moves = play_moves(&trial->report->arena, &trial->may, first);
    TRY(traps->moves);
    size_t length = strlen(traps->moves), hidden = length > MOST_MOVES_SHOWN ? length - MOST_MOVES_SHOWN : 0;
    if (length == 0)
        return report_fault(trial->report, "softlock", tile_id(x, y).text, tile_position(trial->map, x, y),
                            "there is no sure way from the start, at tile %d,%d, to the goal", x, y);
    return report_fault(trial->report, "softlock", tile_id(x, y).text, tile_position(trial->map, x, y),
                        "the player can get stuck at tile %d,%d%s (%zu such tile%s in all), after the moves %s%s",
                        x, y, state->is_upside_down ? ", upside down" : "", tile_count, tile_count == 1 ? "" : "s",
                        hidden ? "..." : "", traps->moves + hidden);
}

static bool check_softlock(trial *trial, platformer_traps *traps) {
    const play *may = &trial->may;
    uint32_t *twins, first = NO_STATE; /* each MAY state that counts, among the MUST states */
    uint8_t *wins, *is_trap = NULL;
    size_t tile_count = 0, rest_count = 0;
    TRY(play_from_start(&trial->may) && ALLOCATE_RAW(&trial->scratch, twins, may->states.count));
    for (size_t i = 0; i < may->states.count; i++) {
        const state *state = &may->states.items[i];
        twins[i] = NO_STATE;
        if (i == 0 || play_is_at_rest(may, state))
            TRY(play_begin(&trial->must, state->cell, state->is_upside_down, may->layers.items[state->layer].keys,
                           &twins[i]));
    }
    TRY(play_on(&trial->must) && mark_winners(trial, &wins));
    for (uint32_t i = 0; i < may->states.count; i++) {
        rest_count += twins[i] != NO_STATE;
        if (twins[i] == NO_STATE || wins[twins[i]]) continue;
        if (!is_trap) TRY(ALLOCATE(&trial->report->arena, is_trap, (size_t)trial->map->columns * trial->map->rows));
        uint8_t *flag = flags_at(trial, is_trap, &may->states.items[i]);
        tile_count += !*flag, *flag = true;
        if (first == NO_STATE) first = i;
    }
    traps->is_trap = is_trap;
    if (is_trap) return report_trap(trial, first, tile_count, traps);
    return report_note(trial->report, "softlock", "the goal can be reached from all %zu states of rest",
                       rest_count);
}

static bool can_do_without(trial *trial, int32_t gate, bool *can) {
    arena scratch = arena_make(trial->scratch.context);
    play play = play_make(&scratch, &trial->course, true);
    play.shut_gate = gate, play.stops_at_goal = true;
    bool is_played = play_from_start(&play);
    *can = play.goal != NO_STATE;
    arena_free(&scratch);
    return is_played;
}

static bool check_gate(trial *trial, int32_t index) {
    const mw_tile_map *map = trial->map;
    const mw_tile_object *gate = &map->objects[index];
    bool has_key = false, is_needless;
    for (size_t i = 0; i < map->object_count; i++)
        has_key |= tile_object_is(&map->objects[i], "key") && strcmp(map->objects[i].name, gate->name) == 0;
    if (!has_key)
        return report_fault(trial->report, "gate", gate->id, position_of(trial, gate->box),
                            "the gate at tile %d,%d has no key; add one named \"%.80s\"", gate->box.x, gate->box.y,
                            gate->name);
    TRY(can_do_without(trial, index, &is_needless));
    return !is_needless ||
           report_fault(trial->report, "gate", gate->id, position_of(trial, gate->box),
                        "the goal can be reached without opening the gate at tile %d,%d", gate->box.x, gate->box.y);
}

static bool run(trial *trial, platformer_traps *traps) {
    bool can_play;
    trial->must = play_make(&trial->scratch, &trial->course, false);
    trial->must.keeps_edges = true;
    trial->may = play_make(&trial->scratch, &trial->course, true);
    TRY(course_make(&trial->scratch, trial->map, &trial->course) && check_ends(trial, &can_play));
    if (can_play) {
        size_t from_start = trial->must.states.count;
        TRY(check_softlock(trial, traps) && check_reach(trial, from_start) && show_reach(trial, from_start));
        for (int32_t i = 0; i < (int32_t)trial->map->object_count; i++)
            if (trial->course.gate_of[i] == i) TRY(check_gate(trial, i));
    }
    return hazards_check(&trial->scratch, trial->map, trial->report);
}

bool platformer_check(const mw_tile_map *map, report *report, platformer_traps *traps) {
    trial trial = {.scratch = arena_make(report->arena.context), .map = map, .report = report};
    platformer_traps found = {0};
    bool is_run = run(&trial, &found);
    if (traps) *traps = found;
    arena_free(&trial.scratch);
    return is_run;
}

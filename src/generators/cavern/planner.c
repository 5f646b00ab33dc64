/* The stages of a plan: templates, the room graph, things, and then the rooms. */
#include "generators/cavern/draft.h"

#include "base/text.h"
#include "generators/cavern/clingo/clingo.h"
#include "generators/cavern/mesh.h"

#include <string.h>

enum { MOST_FAILED_GRAPHS = 24, REROLL_TRIES = 24 };

/* Why the tries so far have come to nothing. */
typedef struct setback {
    int graphs;            /* that were found, and then failed */
    int32_t room;          /* the last that was refused, or -1 */
    int32_t drawn_room;    /* the last such that is drawn, or -1 */
    int32_t sealed;        /* one in which the drawing leaves no place for a door, or -1 */
    room_problem problem;  /* its problem */
    graph_room graph_room; /* which the problem points to */
    mw_error fault;        /* the last that the check of a whole map found */
} setback;

static bool draft_begin(draft *draft, arena *scratch, const cavern_solver *solver, level *level, uint64_t seed) {
    const cavern *cavern = cavern_of(level);
    *draft = (struct draft){scratch, cavern, &cavern->terms, solver, (cavern_plan *)level->plan, .seed = seed};
    return ALLOCATE(scratch, draft->rooms, cavern->room_count) && ALLOCATE_RAW(scratch, draft->problem, 1);
}

/* Rooms that are solved apart fit together, but a drawing can open a wall or reach over one. */
static bool verify(level *level, setback *setback, bool *is_sound) {
    context *context = level->arena.context;
    *is_sound = edit_verify(level);
    if (*is_sound || context->error.status != MW_ERROR_RULES) return *is_sound;
    setback->fault = context->error, setback->room = -1;
    context_clear(context);
    return true;
}

static bool finish_rooms(draft *draft, level *level, setback *setback, bool *is_done) {
    TRY(things_sort(draft) && rooms_solve(draft, &setback->room));
    *is_done = setback->room < 0;
    if (*is_done) return !draft->given || verify(level, setback, is_done);
    setback->problem = *draft->problem, setback->graph_room = draft->plan->rooms[setback->room];
    setback->problem.room = &setback->graph_room;
    if (draft->rooms[setback->room].is_drawn) setback->drawn_room = setback->room;
    return true;
}

static bool try_plan(draft *draft, level *level, const cavern_plan *pinned, setback *setback, bool *is_done) {
    cavern_plan *plan = draft->plan;
    int32_t count = draft->cavern->room_count;
    random_stream random = random_make(draft->seed, "graph", 0);
    room_graph graph = {.rooms = plan->rooms};
    room_site *sites;
    memset(plan->rooms, 0, (size_t)count * sizeof *plan->rooms);
    TRY(ALLOCATE(draft->scratch, sites, count) && drawing_place_templates(draft, &level->arena, &random) &&
        drawing_gather(draft, pinned, false));
    drawing_survey(draft, sites);
    setback->sealed = -1;
    for (int32_t room = 0; room < count && count > 1; room++)
        if (sites[room].closed == (1 << SIDE_COUNT) - 1) setback->sealed = room;
    TRY(draft->solver->graph(draft->scratch, draft->solver, sites, &random, &graph, is_done));
    if (!*is_done) return true;
    setback->graphs++;
    draft->start = graph.start, draft->goal = graph.goal;
    for (int32_t room = 0; room < count; room++) draft->rooms[room].is_drawn = sites[room].is_drawn;
    return things_list(draft, &level->arena, &random) && finish_rooms(draft, level, setback, is_done);
}

static bool refuse_graph(context *context, const cavern *cavern, int32_t sealed) {
    const cavern_options *options = cavern->terms.options;
    char remedy[256] = "Use more \"rooms\"";
    if (sealed >= 0)
        return fail(context, MW_ERROR_RULES,
                    "what is drawn or pinned leaves room r%d_%d no way in. Change it so that each room can have a "
                    "door: a gap in a wall, with solid tiles at its ends. A template as large as the room includes "
                    "its walls",
                    sealed % cavern->terms.columns, sealed / cavern->terms.columns);
    if (options->keys > 0) text_append(remedy, sizeof remedy, ", or fewer \"keys\"");
    if (cavern->terms.start >= 0 || cavern->terms.goal >= 0)
        text_append(remedy, sizeof remedy, ", or another \"start\" or \"goal\"");
    if (options->templates.count + options->pins.count > 0)
        text_append(remedy, sizeof remedy, ", or draw fewer walls solid and line up the openings of neighbours");
    return fail(context, MW_ERROR_RULES,
                "found no way to join all %d rooms, with the goal in a dead end behind %d gate%s and a room for "
                "each hazard. %s",
                cavern->room_count, options->keys, options->keys == 1 ? "" : "s", remedy);
}

static const char *remedy_for(const cavern_terms *terms, const room_problem *problem) {
    bool is_drawn = board_meets(&problem->drawn, (mw_tile_box){1, 1, terms->width, terms->height});
    if (!is_drawn && terms->options->movement == MW_MOVEMENT_JUMP && terms->height > 2 * terms->width)
        return "So narrow a room is hard to climb: raise \"jump_height\", or make \"room_size\" wider or lower";
    if (!problem->hazards)
        return is_drawn ? "What is drawn or pinned in it has a trap, or bars a door: leave more of it to the solver"
                        : "Enlarge \"room_size\"";
    if (is_drawn)
        return "What is drawn or pinned in it leaves a hazard no place: draw one, draw less, or list fewer "
               "\"hazards\"";
    return terms->options->movement == MW_MOVEMENT_JUMP
               ? "Raise \"jump_distance\", enlarge \"room_size\", use more \"rooms\", or list fewer \"hazards\""
               : "Enlarge \"room_size\", use more \"rooms\", or list fewer \"hazards\"";
}

static bool refuse_map(context *context, const cavern_terms *terms, const setback *setback) {
    char where[32] = "";
    if (setback->drawn_room >= 0)
        text_append(where, sizeof where, " in room r%d_%d", setback->drawn_room % terms->columns,
                    setback->drawn_room / terms->columns);
    return fail(context, MW_ERROR_RULES,
                "what is drawn or pinned%s could not be made playable in %d tries. Redraw it, or leave more to the "
                "solver. The last try had %s",
                where, setback->graphs, setback->fault.message);
}

static bool refuse(arena *scratch, const cavern_solver *solver, const cavern *cavern, const setback *setback) {
    context *context = scratch->context;
    const room_problem *problem = &setback->problem;
    if (setback->fault.status != MW_OK &&
        (setback->room < 0 || !(problem->hazards || cavern->terms.options->rules)))
        return refuse_map(context, &cavern->terms, setback);
    if (solver->explain) solver->explain(scratch, solver, setback->graphs > 0 ? problem : NULL);
    if (setback->graphs == 0) return refuse_graph(context, cavern, setback->sealed);
    return fail(context, MW_ERROR_RULES, "room r%d_%d%s could not be made playable in %d tries. %s",
                problem->column, problem->row, problem->hazards ? ", an obstacle room," : "", setback->graphs,
                remedy_for(&cavern->terms, problem));
}

/* A room that is taken on trust has not been through the user's rules. */
static bool may_trust(const cavern *cavern) {
    return !cavern->terms.options->rules;
}

static bool try_plans(const cavern_solver *solver, level *level, const cavern_plan *pinned, bool is_trusting,
                      setback *setback, bool *is_done) {
    int last_graph = setback->graphs + MOST_FAILED_GRAPHS;
    for (int turn = 0; turn < solver->graph_tries && setback->graphs < last_graph && !*is_done; turn++) {
        arena scratch = arena_make(level->arena.context);
        draft draft;
        bool is_begun =
            progress(scratch.context, "planning", (double)turn / solver->graph_tries) &&
            draft_begin(&draft, &scratch, solver, level, hash_integer(level->model.seed, (uint64_t)turn));
        draft.is_trusting = is_trusting;
        bool is_tried = is_begun && try_plan(&draft, level, pinned, setback, is_done);
        arena_free(&scratch);
        TRY(is_tried);
    }
    return true;
}

static bool plan_with(const cavern_solver *solver, arena *lasting, level *level, const cavern_plan *pinned) {
    setback setback = {.room = -1, .drawn_room = -1};
    bool is_done = false;
    TRY(try_plans(solver, level, pinned, false, &setback, &is_done));
    if (!is_done && setback.drawn_room >= 0 && may_trust(cavern_of(level)))
        TRY(try_plans(solver, level, pinned, true, &setback, &is_done));
    return is_done || refuse(lasting, solver, cavern_of(level), &setback);
}

/* `arena` holds what the solver keeps. */
static bool solver_make(arena *arena, const cavern *cavern, cavern_solver *solver) {
    if (cavern->terms.options->solver == SOLVER_CLINGO)
        return clingo_solver(arena, &cavern->terms, &cavern->rules, solver);
    *solver = native_solver(&cavern->terms);
    return true;
}

bool cavern_plan_around(level *level, const cavern_plan *earlier) {
    const cavern *cavern = cavern_of(level);
    if (cavern->terms.options->keys >= cavern->room_count)
        return fail(
            level->arena.context, MW_ERROR_RULES,
            "each gate leads to a further room, so %d rooms hold at most %d. Lower \"keys\" or use more \"rooms\"",
            cavern->room_count, cavern->room_count - 1);
    cavern_plan *plan = cavern_plan_make(level);
    TRY(plan);
    for (size_t i = 0; earlier && i < earlier->pins.count; i++)
        TRY(LIST_PUSH(&level->arena, plan->pins, earlier->pins.items[i]));
    arena scratch = arena_make(level->arena.context);
    cavern_solver solver;
    bool is_planned = solver_make(&scratch, cavern, &solver) && plan_with(&solver, &scratch, level, earlier);
    arena_free(&scratch);
    return is_planned;
}

bool cavern_plan_level(level *level) {
    const cavern *cavern = cavern_of(level);
    const cavern_options *options = cavern->terms.options;
    bool is_all_solved = options->templates.count + options->pins.count == 0 && !options->rules;
    double tiles = is_all_solved ? (double)cavern->map_width * cavern->map_height : 0;
    return cavern_afford_meshes(level->arena.context, level->model.parts, tiles) && cavern_plan_around(level, NULL);
}

/* Gives all tiles outside the box, and keeps the rooms that then have no choice left. Returns how many have some.
 */
static int32_t keep_the_rest(draft *draft, mw_tile_box box) {
    const cavern *cavern = draft->cavern;
    int32_t count = 0;
    for (int32_t room = 0; room < cavern->room_count; room++) draft->rooms[room].stage = ROOM_KEPT;
    for (int32_t y = 0, at = 0; y < cavern->map_height; y++) {
        for (int32_t x = 0; x < cavern->map_width; x++, at++) {
            if (!tile_box_holds(box, x, y) || draft->given[at] != TILE_ANY) draft->given[at] = draft->earlier[at];
            room_progress *room = &draft->rooms[room_at(cavern, x, y)];
            if (draft->given[at] == TILE_ANY && room->stage == ROOM_KEPT) room->stage = ROOM_WAITING, count++;
            room->is_drawn |= draft->given[at] != TILE_ANY;
        }
    }
    return count;
}

static bool try_reroll(draft *draft, level *level, const cavern_plan *old, mw_tile_box box, setback *setback,
                       bool *is_done) {
    cavern_plan_restore(draft->cavern, draft->plan, old);
    draft->earlier = old->tiles;
    draft->start = room_at(draft->cavern, old->things.items[THING_START].x, old->things.items[THING_START].y);
    draft->goal = room_at(draft->cavern, old->things.items[THING_GOAL].x, old->things.items[THING_GOAL].y);
    TRY(drawing_gather(draft, old, true));
    if (keep_the_rest(draft, box) == 0)
        return fail(draft->scratch->context, MW_ERROR_USAGE, "all of its tiles are pinned or drawn");
    setback->graphs++;
    TRY(finish_rooms(draft, level, setback, is_done));
    if (*is_done &&
        memcmp(draft->plan->tiles, old->tiles, (size_t)draft->cavern->map_width * draft->cavern->map_height) == 0)
        *is_done = false, setback->fault = (mw_error){.message = "nothing else fits there"};
    return true;
}

static bool reroll_with(const cavern_solver *solver, level *level, const cavern_plan *old, mw_tile_box box,
                        uint64_t seed) {
    context *context = level->arena.context;
    setback setback = {.room = -1};
    bool is_done = false;
    int tries = solver->graph_tries < REROLL_TRIES ? solver->graph_tries : REROLL_TRIES;
    for (int turn = 0; turn < tries && !is_done; turn++) {
        arena scratch = arena_make(context);
        draft draft;
        bool is_begun = draft_begin(&draft, &scratch, solver, level, hash_integer(seed, (uint64_t)turn));
        draft.is_trusting = 2 * turn >= tries && may_trust(cavern_of(level));
        bool is_tried = is_begun && try_reroll(&draft, level, old, box, &setback, &is_done);
        arena_free(&scratch);
        TRY(is_tried);
    }
    if (is_done) return true;
    if (setback.room < 0)
        return fail(context, MW_ERROR_RULES, "%s. Reroll a larger part, or pin less", setback.fault.message);
    return fail(context, MW_ERROR_RULES,
                "room r%d_%d could not be made playable again in %d tries. Reroll a larger part, or pin less",
                setback.problem.column, setback.problem.row, setback.graphs);
}

bool cavern_reroll(level *level, const cavern_plan *old, mw_tile_box box, uint64_t seed) {
    arena scratch = arena_make(level->arena.context);
    cavern_solver solver;
    bool is_rerolled =
        solver_make(&scratch, cavern_of(level), &solver) && reroll_with(&solver, level, old, box, seed);
    arena_free(&scratch);
    return is_rerolled;
}

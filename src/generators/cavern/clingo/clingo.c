#include "generators/cavern/clingo/clingo.h"

#include "base/os.h"
#include "base/text.h"
#include "generators/cavern/clingo/facts.h"

/* Conflicts. The guided search is short: if its wishes are far from what the rules allow, it is the slower one. */
enum { GUIDED_CONFLICTS = 2000, GRAPH_CONFLICTS = 300000, ROOM_CONFLICTS = 20000 };

/* Rules are given up on once rooms of one kind have failed so many tries in a row, with so many tiles in all. An
 * obstacle is given two graphs' worth, as the next may put it in another place. */
enum { HOPELESS_TRIES = 12, HOPELESS_OBSTACLE_TRIES = 48, HOPELESS_TILES = 72 * 8 * 8 };

enum { GRAPH_TRIES = 8 };

typedef struct clingo_state {
    clingo_session session;
    int32_t solved, lost_graphs;
    uint8_t *shunned;    /* by room: the hazards with which it was last refused */
    int32_t failures[4]; /* in a row, of rooms with these HAZARD_ flags */
    room_problem stuck;  /* the last that failed */
    graph_room stuck_room;
    verdict verdict; /* on it */
} clingo_state;

static bool solve_twice(query *query, const clingo_state *state, const rule_text *rules, uint32_t most_conflicts,
                        random_stream *random, answer *answer) {
    search search = {rules->text, true, (uint32_t)random_bits(random), GUIDED_CONFLICTS};
    TRY(query_solve(query, &state->session, search, answer));
    search.is_guided = false, search.most_conflicts = most_conflicts;
    return answer->verdict != VERDICT_GAVE_UP || query_solve(query, &state->session, search, answer);
}

static void set_subject(clingo_state *state, const room_problem *room) {
    clingo_session *session = &state->session;
    int32_t count = session->terms->columns * session->terms->rows;
    session->subject[0] = '\0';
    if (room)
        text_append(session->subject, sizeof session->subject, "room r%d_%d", room->column, room->row);
    else
        text_append(session->subject, sizeof session->subject, "the graph of rooms");
    session->done = state->solved < count ? (double)state->solved / count : 1;
}

static bool solve_graph(arena *arena, const cavern_solver *self, const room_site *sites, random_stream *random,
                        room_graph *graph, bool *is_found) {
    clingo_state *state = self->state;
    const clingo_session *session = &state->session;
    query query = {.arena = arena};
    answer answer;
    culprits culprits;
    state->solved = 0;
    set_subject(state, NULL);
    TRY(graph_ask(&query, session->terms, sites, state->shunned, random));
    TRY(solve_twice(&query, state, &session->rules->for_graph, GRAPH_CONFLICTS, random, &answer));
    *is_found = answer.verdict == VERDICT_FOUND;
    if (*is_found) graph_take(&answer, session->terms, graph);
    /* Templates that land elsewhere may make way. Otherwise the next try would be the same. */
    if (*is_found || !session->rules->for_graph.text) return true;
    if (session->terms->options->templates.count > 0 && ++state->lost_graphs < GRAPH_TRIES) return true;
    if (answer.verdict == VERDICT_GAVE_UP)
        return fail(arena->context, MW_ERROR_RULES,
                    "%s: in %d conflicts, clingo found neither a graph of rooms that satisfies the rules nor a "
                    "proof that there is none. Loosen them, or use fewer \"rooms\"",
                    session->rules->path, GRAPH_CONFLICTS);
    TRY(query_blame(&query, session, &session->rules->for_graph, &culprits));
    return !culprits.text[0] ||
           fail(arena->context, MW_ERROR_RULES,
                "%s: no graph of rooms satisfies these rules: they are unsatisfiable for %d x %d rooms with %d "
                "key%s. Loosen them, or change the recipe",
                culprits.text, session->terms->columns, session->terms->rows, session->terms->options->keys,
                session->terms->options->keys == 1 ? "" : "s");
}

/* False, with the error, if the user's rules are why the last room that failed did. */
static bool excuse_rules(arena *arena, clingo_state *state) {
    const clingo_session *session = &state->session;
    const room_problem *stuck = &state->stuck;
    if (!session->rules->for_rooms.text || !stuck->room) return true;
    query query = {.arena = arena};
    random_stream random = random_make(0, "blame", 0);
    culprits culprits;
    set_subject(state, stuck);
    if (state->verdict == VERDICT_GAVE_UP)
        return fail(arena->context, MW_ERROR_RULES,
                    "%s: in %d conflicts a try, clingo found no tiles for %s that satisfy the rules. Loosen them",
                    session->rules->path, ROOM_CONFLICTS, session->subject);
    room_ask(&query, session->terms, stuck, &random);
    TRY(query_blame(&query, session, &session->rules->for_rooms, &culprits));
    static const char *const kinds[] = {"a plain room", "an obstacle of lava", "an obstacle of spikes",
                                        "an obstacle of lava and spikes"};
    return !culprits.text[0] ||
           fail(arena->context, MW_ERROR_RULES,
                "%s: no tiles for %s, %s, satisfy these rules: they are unsatisfiable with each choice of doors "
                "that was tried. Loosen them, %senlarge \"room_size\"",
                culprits.text, session->subject, kinds[stuck->hazards],
                stuck->hazards ? "limit obstacle/2, list fewer \"hazards\", or " : "or ");
}

static bool ask_for_room(arena *arena, clingo_state *state, const room_problem *problem, random_stream *random,
                         room_tiles *tiles, bool *is_found) {
    const cavern_terms *terms = state->session.terms;
    query query = {.arena = arena};
    answer answer;
    room_ask(&query, terms, problem, random);
    TRY(solve_twice(&query, state, &state->session.rules->for_rooms, ROOM_CONFLICTS, random, &answer));
    *is_found = answer.verdict == VERDICT_FOUND;
    uint8_t *shunned = &state->shunned[problem->row * terms->columns + problem->column];
    if (*is_found) {
        room_take(&answer, terms, tiles);
        *shunned &= (uint8_t)~problem->hazards;
        state->solved++, state->failures[problem->hazards] = 0;
        return true;
    }
    *shunned |= (uint8_t)problem->hazards;
    state->stuck = *problem, state->stuck_room = *problem->room, state->verdict = answer.verdict;
    state->stuck.room = &state->stuck_room, state->stuck.earlier = NULL;
    int32_t failures = ++state->failures[problem->hazards];
    if (failures < (problem->hazards ? HOPELESS_OBSTACLE_TRIES : HOPELESS_TRIES) ||
        failures * terms->width * terms->height < HOPELESS_TILES)
        return true;
    state->failures[problem->hazards] = 0;
    return excuse_rules(arena, state);
}

static bool solve_room(arena *scratch, const cavern_solver *self, const room_problem *problem,
                       random_stream *random, room_tiles *tiles, bool *is_found) {
    arena own = arena_make(scratch->context);
    set_subject(self->state, problem);
    bool is_asked = ask_for_room(&own, self->state, problem, random, tiles, is_found);
    arena_free(&own);
    return is_asked;
}

static void explain(arena *scratch, const cavern_solver *self, const room_problem *refused) {
    if (refused) (void)excuse_rules(scratch, self->state);
}

bool clingo_solver(arena *arena, const cavern_terms *terms, const user_rules *rules, cavern_solver *solver) {
    clingo_state *state;
    TRY(ALLOCATE(arena, state, 1) && ALLOCATE(arena, state->shunned, (size_t)terms->columns * terms->rows));
    state->session = (clingo_session){terms, rules, .deadline = os_seconds() + terms->options->time_limit};
    *solver = (cavern_solver){.graph = solve_graph,
                              .room = solve_room,
                              .explain = explain,
                              .room_tries = 2,
                              .graph_tries = GRAPH_TRIES,
                              .terms = terms,
                              .state = state};
    return true;
}

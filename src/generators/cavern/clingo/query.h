/* One run of clingo: encodings, facts and the user's rules go in, and the atoms of an answer come out. */
#ifndef GENERATORS_CAVERN_CLINGO_QUERY_H
#define GENERATORS_CAVERN_CLINGO_QUERY_H

#include "generators/cavern/clingo/rules.h"
#include "generators/cavern/solver.h"

/* The .lp files, which the build embeds. */
extern const char graph_encoding[], room_encoding[], flip_encoding[], jump_encoding[];

extern const char *const side_names[SIDE_COUNT + 1];

typedef struct query {
    arena *arena;
    LIST(char) text;
    bool is_lost; /* memory ran out, which query_solve reports */
} query;

void query_add(query *query, const char *format, ...) PRINTF_LIKE(2, 3);
void query_add_text(query *query, const char *text);

/* What all the queries for a level share. */
typedef struct clingo_session {
    const cavern_terms *terms;
    const user_rules *rules;
    double deadline;  /* by os_seconds */
    char subject[64]; /* what is being solved, for messages */
    double done;
} clingo_session;

/* Conflicts bound a search, as time would not give the same result twice. */
typedef struct search {
    const char *rules; /* one of the user's texts, or NULL */
    bool is_guided;    /* by the encoding's #heuristic statements, rather than by its conflicts alone */
    uint32_t seed, most_conflicts;
} search;

typedef enum verdict { VERDICT_FOUND, VERDICT_IMPOSSIBLE, VERDICT_GAVE_UP } verdict;

typedef struct answer {
    verdict verdict;
    const char *atoms; /* those that answer_next has not yet taken */
} answer;

/* The query can be solved again afterwards. */
bool query_solve(query *query, const clingo_session *session, search search, answer *answer);

/* For a query that is impossible with these rules. Finds those of their constraints that make it so, as text such
 * as "my.lp:3" or "my.lp:3 and 7". It is empty if the query is no more possible without them. */
typedef struct culprits {
    char text[400];
} culprits;

bool query_blame(query *query, const clingo_session *session, const rule_text *rules, culprits *culprits);

/* Such as obstacle((2,3),lava): a name, two numbers, and perhaps one more term. */
typedef struct atom {
    char name[16], last[16];
    int32_t x, y;
} atom;

/* False when there are no more. Only atoms with x below `width` and y below `height` are taken. */
bool answer_next(answer *answer, int32_t width, int32_t height, atom *atom);

#endif

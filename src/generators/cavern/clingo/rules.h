/* A user's rule file, sorted into what is about the graph and what is about the tiles of a room. */
#ifndef GENERATORS_CAVERN_CLINGO_RULES_H
#define GENERATORS_CAVERN_CLINGO_RULES_H

#include "base/input.h"

typedef struct constraint {
    size_t start, end, line;
} constraint;

typedef struct rule_text {
    const char *text; /* the file's lines and columns, with spaces for what does not belong; NULL if nothing does */
    LIST(constraint) constraints;
} rule_text;

/* All zeros if there is no file. */
typedef struct user_rules {
    const char *path;
    rule_text for_graph, for_rooms;
} user_rules;

/* Needs no clingo. `path` is kept, not copied. */
bool user_rules_read(arena *arena, const char *path, bytes contents, user_rules *rules);

#endif

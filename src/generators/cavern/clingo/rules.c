/* A statement is about rooms if it mentions a predicate of tiles, or one that is defined from those. The rest are
 * about the graph, but the rooms get the definitions among them that they use. */
#include "generators/cavern/clingo/rules.h"

#include "base/text.h"
#include "generators/cavern/clingo/statements.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_RULE_BYTES = 1 << 20 };

typedef enum scope { SCOPE_BOTH, SCOPE_GRAPH, SCOPE_TILES } scope;

/* What the encodings give to users, as in docs/cavern-rules.md. All their other predicates start with "_". */
static const struct given {
    const char *name;
    int arity;
    scope scope;
} given[] = {
    {"grid", 2, SCOPE_BOTH},     {"size", 2, SCOPE_BOTH},   {"room", 1, SCOPE_BOTH},  {"door", 2, SCOPE_BOTH},
    {"entrance", 2, SCOPE_BOTH}, {"loop", 2, SCOPE_BOTH},   {"drop", 2, SCOPE_BOTH},  {"start", 1, SCOPE_BOTH},
    {"goal", 1, SCOPE_BOTH},     {"key", 2, SCOPE_BOTH},    {"gate", 2, SCOPE_BOTH},  {"obstacle", 2, SCOPE_BOTH},
    {"link", 2, SCOPE_GRAPH},    {"path", 1, SCOPE_GRAPH},  {"zone", 2, SCOPE_GRAPH}, {"tile", 2, SCOPE_TILES},
    {"open", 2, SCOPE_TILES},    {"solid", 2, SCOPE_TILES}, {"lava", 2, SCOPE_TILES}, {"spikes", 2, SCOPE_TILES},
    {"doorway", 3, SCOPE_TILES}, {"drawn", 2, SCOPE_TILES}, {"rest", 3, SCOPE_TILES}, {"reached", 2, SCOPE_TILES},
};

static const char *const given_constants[] = {"left", "right", "top",   "bottom", "down",
                                              "up",   "open",  "solid", "lava",   "spikes"};

typedef struct predicate {
    const struct given *given; /* NULL for the user's own */
    bool is_defined, is_of_tiles, is_for_rooms;
} predicate;

typedef struct sorter {
    statement_file file;
    predicate **predicates;           /* of each mention */
    bool *is_of_tiles, *is_for_rooms; /* of each statement */
} sorter;

static int compare_predicates(const mention *a, const mention *b) {
    int order = strcmp(a->name, b->name);
    return order ? order : a->arity - b->arity;
}

static int compare_mentions(const void *a, const void *b) {
    return compare_predicates(*(const mention *const *)a, *(const mention *const *)b);
}

static bool find_predicates(arena *arena, sorter *sorter) {
    const mention *mentions = sorter->file.mentions.items, **sorted;
    size_t count = sorter->file.mentions.count;
    TRY(ALLOCATE(arena, sorted, count) && ALLOCATE(arena, sorter->predicates, count));
    for (size_t i = 0; i < count; i++) sorted[i] = &mentions[i];
    qsort(sorted, count, sizeof *sorted, compare_mentions);
    predicate *current = NULL;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || compare_predicates(sorted[i - 1], sorted[i]) != 0) {
            TRY(ALLOCATE(arena, current, 1));
            for (size_t k = 0; k < COUNT_OF(given); k++)
                if (strcmp(given[k].name, sorted[i]->name) == 0 && given[k].arity == sorted[i]->arity)
                    current->given = &given[k], current->is_of_tiles = given[k].scope == SCOPE_TILES;
        }
        current->is_defined |= sorted[i]->is_head;
        sorter->predicates[sorted[i] - mentions] = current;
    }
    return true;
}

static bool is_constant(const sorter *sorter, const mention *mention) {
    return sorter->file.statements.items[mention->statement].kind == STATEMENT_CONSTANT;
}

/* Passes both marks to and fro between statements and their predicates, and says if any was new. */
static bool spread_marks(sorter *sorter) {
    bool has_changed = false;
    for (size_t i = 0; i < sorter->file.mentions.count; i++) {
        const mention *mention = &sorter->file.mentions.items[i];
        predicate *predicate = sorter->predicates[i];
        bool *of_tiles = &sorter->is_of_tiles[mention->statement];
        bool *for_rooms = &sorter->is_for_rooms[mention->statement];
        if (is_constant(sorter, mention)) continue;
        int marks = *of_tiles + *for_rooms + predicate->is_of_tiles + predicate->is_for_rooms;
        *of_tiles |= predicate->is_of_tiles;
        *for_rooms |= *of_tiles || (mention->is_head && predicate->is_for_rooms);
        predicate->is_of_tiles |= mention->is_head && *of_tiles;
        predicate->is_for_rooms |= *for_rooms;
        has_changed |= *of_tiles + *for_rooms + predicate->is_of_tiles + predicate->is_for_rooms > marks;
    }
    return has_changed;
}

static void warn_of_unknown(context *context, const sorter *sorter, const mention *unknown) {
    suggestion closest = {.word = unknown->name};
    for (size_t k = 0; k < COUNT_OF(given); k++) suggestion_offer(&closest, given[k].name);
    char remedy[64] = "docs/cavern-rules.md lists the predicates";
    for (size_t k = 0; k < COUNT_OF(given); k++)
        if (closest.best == given[k].name || strcmp(unknown->name, given[k].name) == 0) {
            remedy[0] = '\0';
            text_append(remedy, sizeof remedy, "did you mean %s/%d?", given[k].name, given[k].arity);
        }
    warn(context, "%s: nothing defines %.60s/%d, so it is never true; %s",
         statements_place(&sorter->file, unknown->offset).text, unknown->name, unknown->arity, remedy);
}

static bool check_mention(context *context, const sorter *sorter, size_t index) {
    const statement_file *file = &sorter->file;
    const mention *mention = &file->mentions.items[index];
    predicate *predicate = sorter->predicates[index];
    if (mention->name[0] == '_')
        return fail_in(context, file, mention->offset,
                       "names that start with \"_\" are the encodings' own; choose another");
    for (size_t k = 0; is_constant(sorter, mention) && k < COUNT_OF(given_constants); k++)
        if (strcmp(mention->name, given_constants[k]) == 0)
            return fail_in(context, file, mention->offset, "\"%s\" already has a meaning; choose another name",
                           mention->name);
    if (predicate->given && mention->is_head)
        return fail_in(context, file, mention->offset,
                       "rules can constrain %s/%d but not define it. To demand it, write \":- not %s(...).\"",
                       mention->name, mention->arity, mention->name);
    if (!predicate->given && !predicate->is_defined && mention->arity > 0) {
        warn_of_unknown(context, sorter, mention);
        predicate->is_defined = true; /* one warning is enough */
    }
    return true;
}

static bool check_scopes(context *context, const sorter *sorter) {
    for (size_t i = 0; i < sorter->file.mentions.count; i++) {
        const mention *mention = &sorter->file.mentions.items[i];
        const struct given *known = sorter->predicates[i]->given;
        if (known && known->scope == SCOPE_GRAPH && sorter->is_for_rooms[mention->statement])
            return fail_in(context, &sorter->file, mention->offset,
                           "a rule about tiles cannot rest on %s/%d, as it sees only its own room. Use door/2, "
                           "obstacle/2 or another predicate of that room",
                           mention->name, mention->arity);
    }
    return true;
}

static bool select_text(arena *arena, const sorter *sorter, bool for_rooms, rule_text *selected) {
    char *text = text_copy(arena, sorter->file.text);
    TRY(text);
    for (size_t i = 0, line = 1, counted = 0; i < sorter->file.statements.count; i++) {
        const statement *statement = &sorter->file.statements.items[i];
        bool belongs = for_rooms ? sorter->is_for_rooms[i] : !sorter->is_of_tiles[i];
        for (; counted < statement->start; counted++) line += text[counted] == '\n';
        if (belongs && statement->kind != STATEMENT_IGNORED)
            selected->text = text;
        else if (statement->kind != STATEMENT_CONSTANT)
            statements_blank(text + statement->start, statement->end - statement->start);
        if (strncmp(text + statement->start, ":-", 2) == 0)
            TRY(LIST_PUSH(arena, selected->constraints, (constraint){statement->start, statement->end, line}));
    }
    return true;
}

bool user_rules_read(arena *arena, const char *path, bytes contents, user_rules *rules) {
    context *context = arena->context;
    if (contents.size > MOST_RULE_BYTES)
        return fail(context, MW_ERROR_INPUT, "%s: a rule file can have %d bytes, and this has %zu", path,
                    MOST_RULE_BYTES, contents.size);
    sorter sorter;
    TRY(statements_read(arena, path, contents, &sorter.file) && find_predicates(arena, &sorter));
    TRY(ALLOCATE(arena, sorter.is_of_tiles, sorter.file.statements.count));
    TRY(ALLOCATE(arena, sorter.is_for_rooms, sorter.file.statements.count));
    for (size_t i = 0; i < sorter.file.mentions.count; i++) TRY(check_mention(context, &sorter, i));
    while (spread_marks(&sorter)) TRY(progress(context, "rules", 0));
    *rules = (user_rules){.path = path};
    return check_scopes(context, &sorter) && select_text(arena, &sorter, false, &rules->for_graph) &&
           select_text(arena, &sorter, true, &rules->for_rooms);
}

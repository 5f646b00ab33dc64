/* Splits a file in clingo's language into statements, and finds the predicates in each. It is no parser: clingo
 * itself finds the syntax errors. */
#ifndef GENERATORS_CAVERN_CLINGO_STATEMENTS_H
#define GENERATORS_CAVERN_CLINGO_STATEMENTS_H

#include "base/input.h"

typedef struct mention {
    const char *name;
    int arity;
    size_t offset;
    size_t statement;
    bool is_head; /* the statement can make it true */
} mention;

typedef enum statement_kind {
    STATEMENT_RULE,
    STATEMENT_CONSTANT, /* its one mention is the constant */
    STATEMENT_IGNORED   /* #show and the like, which would only change what clingo prints */
} statement_kind;

typedef struct statement {
    size_t start, end; /* offsets */
    statement_kind kind;
} statement;

typedef struct statement_file {
    const char *path;
    char *text; /* with spaces for its comments, so that places stay as they were */
    LIST(statement) statements;
    LIST(mention) mentions; /* in order */
} statement_file;

/* Refuses whatever would make clingo run code or read another file. */
bool statements_read(arena *arena, const char *path, bytes contents, statement_file *file);

/* Puts spaces for all but the line ends. */
void statements_blank(char *text, size_t length);

/* Such as "my.lp:3:14". */
typedef struct place_string {
    char text[512];
} place_string;

place_string statements_place(const statement_file *file, size_t offset);

#define fail_in(context, file, offset, ...)                                                                        \
    (context_record((context), MW_ERROR_INPUT, __VA_ARGS__),                                                       \
     context_prefix((context), "%s: ", statements_place((file), (offset)).text), false)

#endif

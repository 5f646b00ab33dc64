/* The ways in which editors, spreadsheets and Windows change a text file. */
#ifndef TESTS_UNTIDY_H
#define TESTS_UNTIDY_H

#include <stdbool.h>
#include <stddef.h>

typedef struct text {
    char data[1 << 16];
    size_t size;
} text;

/* What a kind of file allows. Saved files hold ids and the like, so only their keys are respelt. */
enum {
    QUOTES = 1,
    CAPITALS = 2,
    KEYS = 4,
    PATHS = 8,
    COLUMNS = 16,
    DATA = QUOTES | CAPITALS,
    STORED = QUOTES | KEYS
};

typedef struct change {
    const char *name;
    void (*apply)(const char *clean, text *out); /* appends */
    unsigned needs;                              /* of the kind */
    bool capitalises_extension;
} change;

extern const change changes[];
extern const size_t change_count;

void unchanged(const char *clean, text *out);
void with_crlf(const char *clean, text *out);

#endif

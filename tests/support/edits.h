/* Editing levels in tests, and telling what an edit has changed from the built meshes alone. */
#ifndef TESTS_EDITS_H
#define TESTS_EDITS_H

#include "support/levels.h"

/* Each piece's id, with a hash of the bits of its transform and its mesh. */
typedef struct snapshot {
    struct snapshot_piece {
        char id[24];
        uint64_t bits;
    } pieces[512];
    size_t count;
} snapshot;

snapshot snapshot_of(const mw_level *level);

/* Whether the level has a piece of that id whose bits are those in the snapshot. */
bool is_kept(const snapshot *before, const mw_level *level, const char *id);

/* How many of the snapshot's modules are not kept. */
size_t count_changed(const snapshot *before, const mw_level *level);

/* The edit is formatted as by printf. A refusal must leave the level as it was, and give a reason. */
mw_error try_edit(mw_level **level, const char *format, ...) PRINTF_LIKE(2, 3);

#define must_edit(...) check_edit(try_edit(__VA_ARGS__), MW_OK, "", __FILE__, __LINE__)
#define assert_refused(status, message, ...) check_edit(try_edit(__VA_ARGS__), status, message, __FILE__, __LINE__)
void check_edit(mw_error error, mw_status status, const char *message, const char *file, int line);

/* Saves the level and opens it again in its place. It must have the same pieces, and pass the check. */
void reopen(mw_level **level);

#endif

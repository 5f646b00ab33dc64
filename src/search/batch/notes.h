/* What a shard's table has no column for, in a file beside it: the recipe and settings, the seeds of the whole
 * batch, and the causes of failures. */
#ifndef SEARCH_BATCH_NOTES_H
#define SEARCH_BATCH_NOTES_H

#include "search/batch/causes.h"

typedef struct batch_notes {
    const char *recipe; /* a path that can be opened */
    text_list settings;
    const char
        *flags; /* of the batch's command, but for settings, seeds and shard, each after a space; may be NULL */
    uint64_t recipe_hash, rows_hash;
    uint64_t first_seed, last_seed, shard, shard_count;
    batch_causes causes;
} batch_notes;

/* `table` is the path of the .csv. */
bool notes_write(output_set *set, const char *table, const batch_notes *notes);

/* Sets `*notes` to NULL if the table has none. */
bool notes_read(arena *arena, const char *table, batch_notes **notes);

#endif

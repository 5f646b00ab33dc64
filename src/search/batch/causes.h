/* Failures grouped by their message, less its numbers and ids. */
#ifndef SEARCH_BATCH_CAUSES_H
#define SEARCH_BATCH_CAUSES_H

#include "search/batch/layout.h"

enum { MOST_CAUSES = 40 };

typedef struct batch_cause {
    uint64_t key, count;
    double milliseconds; /* spent on them all */
    /* The one with the lowest seed. */
    uint64_t seed;
    const char *message, *command;
} batch_cause;

/* Starts as zeros. Failures of further causes are left out, and show as the difference from the rows that failed.
 */
typedef struct batch_causes {
    batch_cause items[MOST_CAUSES];
    size_t count;
} batch_causes;

/* Rows come in the order of their seeds. */
bool causes_add_row(batch_causes *causes, const batch_layout *layout, const batch_row *row);

/* Adds a group from another batch, whose texts must last. Its key is worked out here. */
void causes_add_group(batch_causes *causes, batch_cause group);

/* The commonest first. */
void causes_sort(batch_causes *causes);

/* The message with "#" for each number or id. */
mw_error cause_pattern(const char *message);

#endif

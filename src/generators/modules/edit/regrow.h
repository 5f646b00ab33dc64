/* Grows an edited level back to its count. */
#ifndef MODULES_REGROW_H
#define MODULES_REGROW_H

#include "generators/modules/edit/editor.h"

typedef struct regrowth {
    int32_t count;      /* NEVER to let "depth" end the growth */
    bool is_everywhere; /* and not only where pieces are gone */
    int beginnings;
} regrowth;

/* The count that the latest plan is held to. */
int32_t regrow_count(const editor *editor);

/* For a loaded site. Caps its bare sockets, and grows until the count and each `min` are met. */
block regrow(editor *editor, regrowth regrowth);

/* Lets branch ends go, deepest first, until no more than `count` pieces are left once the sockets are capped, or
 * none can go. Returns how many are left. Negative on failure. */
int32_t regrow_prune(editor *editor, int32_t count);

/* Lays a part of a path or a circuit anew, so that the level has that many pieces. */
block regrow_track(editor *editor, int32_t count);

#endif

/* The levels that a report shows: typical ones, the extremes of its metrics, and the slowest. */
#ifndef SEARCH_BATCH_GALLERY_H
#define SEARCH_BATCH_GALLERY_H

#include "search/batch/summary.h"

typedef enum exhibit_kind { EXHIBIT_TYPICAL, EXHIBIT_EXTREME, EXHIBIT_SLOW, EXHIBIT_KINDS } exhibit_kind;

typedef struct exhibit {
    exhibit_kind kind;
    batch_pick pick;
    const char *title;
    const char *picture; /* a data URI; NULL if the level cannot be drawn */
} exhibit;

typedef LIST(exhibit) batch_gallery;

/* Chooses the levels from a finished summary, makes them again and draws them. It lives in the layout's arena. */
bool gallery_make(batch_gallery *gallery, batch_layout *layout, const batch_summary *summary);

#endif

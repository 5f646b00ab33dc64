/* Shows tile maps on stdout, in colour if that is a terminal. */
#ifndef CLI_TILE_VIEW_H
#define CLI_TILE_VIEW_H

#include "request.h"

/* The whole map, unless it is too large to take in. */
void tile_view_print_level(const request *request, const mw_level *level);

/* The tiles round the report's trap, or else round its first fault that has a place. */
void tile_view_print_fault(const request *request, const mw_report *report);

#endif

/* A search's levels as one HTML page. */
#ifndef SEARCH_GALLERY_H
#define SEARCH_GALLERY_H

#include "search/evolution.h"

/* `population` is the file that the same search writes, or NULL. */
bool gallery_write(output_set *set, const evolution *evolution, const char *path, const char *population);

#endif

/* From sorted levels to a taste's file. Only a build with MAPWRIGHT_HAS_LIBLINEAR has this folder. */
#ifndef SEARCH_LEARN_LEARN_H
#define SEARCH_LEARN_LEARN_H

#include "base/output.h"

#include <mapwright/taste.h>

/* `path` may be NULL. What `learnt` points to is put in `kept`. */
bool learn_taste(output_set *set, const mw_examples *examples, const char *path, arena *kept, mw_learnt *learnt);

#endif

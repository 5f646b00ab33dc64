/* The way through the level: fixed pieces, the main path, its gates and their keys. */
#ifndef MODULES_QUEST_H
#define MODULES_QUEST_H

#include "generators/modules/planner/site.h"

/* For a site that holds only its start. `failure` is told what could not be done. */
block quest_lay_out(site *site, char *failure, size_t size);

#endif

/* Walls round a height field, which make its sheet of ground and its sea look like a block cut from the earth. */
#ifndef FORMATS_PICTURE_PLINTH_H
#define FORMATS_PICTURE_PLINTH_H

#include "base/arena.h"

#include <mapwright/level.h>

/* Adds them as one more piece to a copy of a level whose field has its heights. */
bool plinth_add(arena *arena, mw_level *level);

#endif

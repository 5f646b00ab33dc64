/* Pictures of a level that is all floating objects down -Y, and so too long and thin for the usual views. */
#ifndef FORMATS_PICTURE_FALL_H
#define FORMATS_PICTURE_FALL_H

#include "formats/picture/look.h"

bool fall_is_level(const mw_level *level);

/* Down the axis from just above the top, in perspective, as the player first sees it. */
bool look_down_fall(arena *arena, const mw_level *level, int32_t longer_side, look *look);

/* All of it, laid on its side and cut into rows that read like lines of text. */
bool look_along_fall(arena *arena, const mw_level *level, int32_t longer_side, look *look);

#endif

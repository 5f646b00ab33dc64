/* Edits as they are typed, such as "reroll 400,400,600,600" or "dial m12.Left=0.5". */
#ifndef GENERATORS_EDIT_TEXT_H
#define GENERATORS_EDIT_TEXT_H

#include "generators/edit.h"

/* For EDIT_SET, `value` is the whole setting. */
bool edit_parse(arena *arena, const char *text, edit *edit);

#endif

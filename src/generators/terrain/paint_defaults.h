/* The paint of a recipe that names no layers. */
#ifndef TERRAIN_PAINT_DEFAULTS_H
#define TERRAIN_PAINT_DEFAULTS_H

#include "generators/terrain/paint.h"

/* An opaque coat with no limits. */
coat coat_make(const char *name, uint32_t first_colour, uint32_t second_colour);

/* False if there are none for a layer of that name. */
bool paint_usual_colours(const char *name, uint32_t colours[2]);

/* Adds coats of the layers grass, sand, rock and snow, which first appear in that order. */
bool paint_add_defaults(arena *arena, const terrain *terrain, palette *palette);

/* Tints whatever lies under the sea by its depth, so that a plain sheet of water shows shallows. */
bool paint_add_depths(arena *arena, const terrain *terrain, palette *palette);

#endif

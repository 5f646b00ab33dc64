/* Assimp gives each corner of a face a vertex of its own, and its step for joining them overlooks weights and
 * morphs. */
#ifndef FORMATS_ASSIMP_WELD_H
#define FORMATS_ASSIMP_WELD_H

#include "base/arena.h"
#include "level/model.h"

/* Moves the primitive's arrays into `owner`, with each distinct vertex that its indices use once. The names of its
 * attributes are not copied. */
bool weld_primitive(arena *owner, model_primitive *primitive, size_t morph_count);

#endif

/* The materials, textures and images of all of a recipe's models, each stored once. */
#ifndef LEVEL_MATERIALS_H
#define LEVEL_MATERIALS_H

#include "base/arena.h"

#include <mapwright/level.h>

typedef struct material_library {
    arena *arena; /* owns everything in the lists */
    LIST(mw_material) materials;
    LIST(mw_texture) textures;
    LIST(mw_image) images;
} material_library;

/* White, rough and untextured, with no `json` yet. */
mw_material material_plain(const char *name);

/* Writes the `json` of a material that a generator has made, from its other fields. */
bool material_describe(arena *arena, mw_material *material);

/* For a picture that is stretched once over its surface. */
mw_texture texture_clamped(int32_t image);

/* Each gives the index of an equal entry, copying the one given into the library if there is none. Images are equal
 * if their bytes are, and materials if their `json` is, so that must be written in one canonical way. */
bool materials_add_image(material_library *library, const mw_image *image, int32_t *index);
bool materials_add_texture(material_library *library, const mw_texture *texture, int32_t *index);
bool materials_add(material_library *library, const mw_material *material, int32_t *index);

/* A library that starts with the entries of another, which must outlast it and is never written to. */
material_library materials_borrowed(const material_library *lender, arena *arena);

/* Points the level's materials, textures and images at the library's. */
void materials_show(const material_library *library, mw_level *level);

#endif

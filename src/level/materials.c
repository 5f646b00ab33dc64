#include "level/materials.h"

#include "base/text.h"

#include <string.h>

bool materials_add_image(material_library *library, const mw_image *image, int32_t *index) {
    for (*index = 0; (size_t)*index < library->images.count; ++*index) {
        const mw_image *known = &library->images.items[*index];
        if (known->size == image->size && memcmp(known->data, image->data, image->size) == 0) return true;
    }
    arena *arena = library->arena;
    mw_image copy = {text_copy(arena, image->name), text_copy(arena, image->mime_type),
                     arena_copy(arena, image->data, image->size, 1), image->size};
    return copy.name && copy.mime_type && copy.data && LIST_PUSH(arena, library->images, copy);
}

static bool textures_equal(const mw_texture *a, const mw_texture *b) {
    return a->image == b->image && a->mag_filter == b->mag_filter && a->min_filter == b->min_filter &&
           a->wrap_s == b->wrap_s && a->wrap_t == b->wrap_t &&
           strcmp(a->extensions ? a->extensions : "", b->extensions ? b->extensions : "") == 0;
}

bool materials_add_texture(material_library *library, const mw_texture *texture, int32_t *index) {
    for (*index = 0; (size_t)*index < library->textures.count; ++*index)
        if (textures_equal(&library->textures.items[*index], texture)) return true;
    mw_texture copy = *texture;
    if (copy.extensions) {
        copy.extensions = text_copy(library->arena, copy.extensions);
        TRY(copy.extensions);
    }
    return LIST_PUSH(library->arena, library->textures, copy);
}

bool materials_add(material_library *library, const mw_material *material, int32_t *index) {
    for (*index = 0; (size_t)*index < library->materials.count; ++*index)
        if (strcmp(library->materials.items[*index].json, material->json) == 0) return true;
    mw_material copy = *material;
    copy.name = text_copy(library->arena, copy.name);
    copy.json = text_copy(library->arena, copy.json);
    return copy.name && copy.json && LIST_PUSH(library->arena, library->materials, copy);
}

/* A list that is as full as its capacity is copied before it grows. */
material_library materials_borrowed(const material_library *lender, arena *arena) {
    material_library library = *lender;
    library.arena = arena;
    library.materials.capacity = library.materials.count;
    library.textures.capacity = library.textures.count;
    library.images.capacity = library.images.count;
    return library;
}

void materials_show(const material_library *library, mw_level *level) {
    level->materials = library->materials.items, level->material_count = library->materials.count;
    level->textures = library->textures.items, level->texture_count = library->textures.count;
    level->images = library->images.items, level->image_count = library->images.count;
}

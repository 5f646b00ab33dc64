#include "formats/export.h"

#include "base/hash.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/image_type.h"

#include <string.h>

enum { LONGEST_IMAGE_STEM = 48, TURNS_BETWEEN_REPORTS = 256 };

char *export_piece_name(arena *arena, const mw_piece *piece) {
    return text_format(arena, "%s_%s", piece->name ? piece->name : piece->kind, piece->id);
}

bool export_piece_is_visible(const mw_piece *piece) {
    return strcmp(piece->kind, "marker") != 0 && strcmp(piece->kind, "navmesh") != 0 &&
           strcmp(piece->kind, "collider") != 0;
}

int32_t export_piece_lods(const mw_piece *piece) {
    if (piece->mesh < 0 || strcmp(piece->kind, "terrain") != 0) return 0;
    const mw_value *lods = mw_value_find(piece->properties, piece->property_count, "lods");
    return lods ? (int32_t)lods->number : 0;
}

const char *export_companion_path(arena *arena, const char *path, const char *extension) {
    const char *dot = strrchr(path_name(path), '.');
    return text_format(arena, "%.*s%s", (int)(dot ? (size_t)(dot - path) : strlen(path)), path, extension);
}

static bool is_letter_or_digit(char letter) {
    return (text_lower(letter) >= 'a' && text_lower(letter) <= 'z') || (letter >= '0' && letter <= '9');
}

char *export_plain_name(char *name) {
    for (char *at = name; at && *at; at++)
        if (!is_letter_or_digit(*at) && *at != '-' && (unsigned char)*at < 0x80) *at = '_';
    return name;
}

/* The hash keeps a kit's own textures, and those of other levels in the folder, from being replaced. */
static const char *image_file_name(arena *arena, const mw_image *image) {
    const char *extension = image_extension((bytes){image->data, image->size});
    size_t name_length = strlen(image->name) - (text_ends_loosely(image->name, extension) ? strlen(extension) : 0);
    char stem[LONGEST_IMAGE_STEM + 1] = "";
    size_t length = 0;
    for (size_t i = 0; i < name_length && length < LONGEST_IMAGE_STEM; i++) {
        if (is_letter_or_digit(image->name[i]))
            stem[length++] = image->name[i];
        else if (length > 0 && stem[length - 1] != '_')
            stem[length++] = '_';
    }
    unsigned long long hash = hash_bytes(0, image->data, image->size) >> 16;
    return text_format(arena, "%s-%012llx%s", length > 0 ? stem : "image", hash, extension);
}

const char *export_image(output_set *set, const mw_image *image, const char *path) {
    const char *name = image_file_name(&set->arena, image);
    const char *folder = name ? path_folder(&set->arena, path) : NULL;
    const char *image_path = folder ? text_format(&set->arena, "%s%s", folder, name) : NULL;
    if (!image_path) return NULL;
    if (output_set_has(set, image_path)) return name;
    sink *file = output_set_open(set, image_path);
    if (!file) return NULL;
    sink_write(file, image->data, image->size);
    return name;
}

bool export_progress(context *context, const char *stage, size_t turn, size_t count) {
    if (turn % TURNS_BETWEEN_REPORTS != TURNS_BETWEEN_REPORTS - 1) return true;
    return context->error.status == MW_OK && progress(context, stage, (double)turn / (double)count);
}

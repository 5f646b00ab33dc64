#include "formats/formats.h"

#include "base/text.h"

#include <string.h>

static bool is_gltf(const char *path) {
    return text_ends_loosely(path, ".glb") || text_ends_loosely(path, ".gltf");
}

bool model_is_known_format(const char *path) {
    return is_gltf(path) || text_ends_loosely(path, ".fbx") || text_ends_loosely(path, ".obj") ||
           text_ends_loosely(path, ".dae");
}

bool model_read_bytes(arena *scratch, const model_destination *destination, const char *path, bytes *contents) {
    static const char pointer_mark[] = "version https://git-lfs";
    TRY(input_read_asset(scratch, destination->assets, path, contents));
    if (contents->size == 0)
        return fail(scratch->context, MW_ERROR_INPUT, "%s: is empty; copy or export it again", path);
    if (strncmp((const char *)contents->data, pointer_mark, sizeof pointer_mark - 1) == 0)
        return fail(scratch->context, MW_ERROR_INPUT, "%s: is a Git LFS pointer and no model; run \"git lfs pull\"",
                    path);
    return true;
}

bool model_read(const model_destination *destination, const char *path, model *model) {
    context *context = destination->arena->context;
    if (is_gltf(path)) return gltf_read(destination, path, model);
    if (!model_is_known_format(path))
        return fail(context, MW_ERROR_INPUT,
                    "%s: is not a model format that can be read; export it as .glb, .gltf, .fbx, .obj or .dae",
                    path);
#ifdef MAPWRIGHT_HAS_ASSIMP
    return assimp_read(destination, path, model);
#else
    return fail(context, MW_ERROR_INPUT,
                "%s: this build reads only glTF; install libassimp-dev and build Mapwright again, or export the "
                "model as .glb",
                path);
#endif
}

#include "formats/formats.h"

#include "base/text.h"

bool model_is_known_format(const char *path) {
    return text_ends_loosely(path, ".glb") || text_ends_loosely(path, ".gltf");
}

bool model_read(const model_destination *destination, const char *path, model *model) {
    if (!model_is_known_format(path))
        return fail(destination->arena->context, MW_ERROR_INPUT,
                    "%s: is not a model format that can be read; export it as .glb or .gltf", path);
    return gltf_read(destination, path, model);
}

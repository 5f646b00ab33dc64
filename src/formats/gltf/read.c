#include "formats/gltf/read.h"

#include "base/text.h"

static bool is_exported_level(const json_t *root) {
    const json_t *extras = json_object_get(json_array_get(json_object_get(root, "scenes"), 0), "extras");
    return json_object_get(extras, "generator") && json_object_get(extras, "seed") &&
           json_object_get(extras, "hash");
}

static bool read_stages(gltf_reader *reader, model *model) {
    TRY(gltf_read_document(reader));
    model->is_level = is_exported_level(reader->root.json);
    bool is_read = ALLOCATE(&reader->scratch, reader->buffers, gltf_list_size(reader, "buffers")) &&
                   ALLOCATE(&reader->scratch, reader->views, gltf_list_size(reader, "bufferViews")) &&
                   ALLOCATE(&reader->scratch, reader->accessors, gltf_list_size(reader, "accessors")) &&
                   gltf_read_nodes(reader, model) && gltf_read_animations(reader, model);
    if (!is_read) context_prefix(reader->context, "%s: ", reader->path);
    return is_read;
}

bool gltf_read(const model_destination *destination, const char *path, model *model) {
    context *context = destination->arena->context;
    gltf_reader reader = {.context = context,
                          .destination = destination,
                          .arena = destination->arena,
                          .scratch = arena_make(context),
                          .path = path};
    *model = (struct model){.path = text_copy(destination->arena, path)};
    bool is_read = model->path && read_stages(&reader, model);
    json_decref(reader.root.json);
    arena_free(&reader.scratch);
    return is_read;
}

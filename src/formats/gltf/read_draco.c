/* Primitives compressed with KHR_draco_mesh_compression.
 *
 * Only the bytes go to Draco. Assimp's glTF importer, which uses the same library, would read the whole file its
 * own way and lose material extensions and the order of vertices, on which morph targets rest. */
#include "formats/gltf/read.h"

#include "formats/gltf/draco.h"

static bool inflate_attribute(gltf_reader *reader, const draco_mesh *mesh, const gltf_item *ids,
                              const gltf_item *attributes, const char *name) {
    int32_t accessor;
    size_t id = 0;
    TRY(gltf_get_index(reader, attributes, name, "accessors", &accessor) && gltf_get_size(reader, ids, name, &id));
    if (accessor < 0) return true;
    draco_attribute layout;
    if (!draco_find_attribute(mesh, (uint32_t)id, &layout))
        return gltf_malformed(reader, ids, name, "the compressed data has no usable attribute %zu", id);
    uint8_t *values = arena_allocate_raw(&reader->scratch, mesh->vertex_count, layout.size);
    TRY(values);
    if (!draco_copy_attribute(mesh, (uint32_t)id, values))
        return gltf_malformed(reader, ids, name, "its compressed data is damaged");
    /* This replaces what is known, as exporters let primitives with different data share an accessor. */
    reader->accessors[accessor] = (gltf_accessor_facts){.inflated = values,
                                                        .count = mesh->vertex_count,
                                                        .components = layout.components,
                                                        .component_type = layout.component_type};
    return true;
}

static bool take_mesh(gltf_reader *reader, const draco_mesh *mesh, const gltf_item *item,
                      const gltf_item *attributes, mw_primitive *primitive) {
    gltf_item ids;
    uint32_t *indices;
    TRY(gltf_get_object(reader, item, "attributes", &ids) && gltf_require(reader, &ids, "POSITION"));
    for (void *at = json_object_iter(ids.json); at; at = json_object_iter_next(ids.json, at))
        TRY(inflate_attribute(reader, mesh, &ids, attributes, json_object_iter_key(at)));
    TRY(ALLOCATE_RAW(reader->arena, indices, mesh->index_count));
    draco_copy_indices(mesh, indices);
    primitive->topology = MW_TRIANGLES;
    primitive->indices = indices;
    primitive->index_count = mesh->index_count;
    return true;
}

bool gltf_inflate_draco(gltf_reader *reader, const gltf_item *item, const gltf_item *attributes,
                        mw_primitive *primitive) {
    bytes packed;
    size_t stride;
    draco_mesh mesh;
    TRY(gltf_read_view(reader, item, &packed, &stride));
    if (!draco_decode(packed.data, packed.size, &mesh))
        return gltf_malformed(reader, item, NULL, "its compressed data is damaged");
    bool is_taken = take_mesh(reader, &mesh, item, attributes, primitive);
    draco_free(&mesh);
    return is_taken;
}

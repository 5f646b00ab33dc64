#include "formats/gltf/draco.h"

#include "formats/gltf/constants.h"

#include <draco/compression/decode.h>

#include <cstring>
#include <exception>

static const draco::Mesh &decoded(const draco_mesh *mesh) {
    return *static_cast<const draco::Mesh *>(mesh->decoded);
}

bool draco_decode(const uint8_t *data, size_t size, draco_mesh *mesh) {
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(data), size);
        auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (!result.ok()) return false;
        mesh->decoded = std::move(result).value().release();
    } catch (const std::exception &) {
        // A damaged count asks for more memory than there is.
        return false;
    }
    mesh->vertex_count = decoded(mesh).num_points();
    mesh->index_count = size_t{3} * decoded(mesh).num_faces();
    return true;
}

void draco_free(draco_mesh *mesh) {
    delete &decoded(mesh);
}

void draco_copy_indices(const draco_mesh *mesh, uint32_t *indices) {
    for (draco::FaceIndex face(0); face < decoded(mesh).num_faces(); ++face)
        for (draco::PointIndex corner : decoded(mesh).face(face)) *indices++ = corner.value();
}

static size_t component_type(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8:
        return COMPONENT_BYTE;
    case draco::DT_UINT8:
        return COMPONENT_UNSIGNED_BYTE;
    case draco::DT_INT16:
        return COMPONENT_SHORT;
    case draco::DT_UINT16:
        return COMPONENT_UNSIGNED_SHORT;
    case draco::DT_UINT32:
        return COMPONENT_UNSIGNED_INT;
    case draco::DT_FLOAT32:
        return COMPONENT_FLOAT;
    default:
        return 0;
    }
}

static size_t value_size(const draco::PointAttribute &attribute) {
    return size_t{attribute.num_components()} * draco::DataTypeLength(attribute.data_type());
}

bool draco_find_attribute(const draco_mesh *mesh, uint32_t id, draco_attribute *attribute) {
    const draco::PointAttribute *found = decoded(mesh).GetAttributeByUniqueId(id);
    if (!found || component_type(found->data_type()) == 0) return false;
    *attribute = {found->num_components(), component_type(found->data_type()), value_size(*found)};
    return true;
}

bool draco_copy_attribute(const draco_mesh *mesh, uint32_t id, uint8_t *values) {
    const draco::PointAttribute &attribute = *decoded(mesh).GetAttributeByUniqueId(id);
    if (!attribute.is_mapping_identity() && attribute.indices_map_size() < mesh->vertex_count) return false;
    size_t size = value_size(attribute);
    for (draco::PointIndex point(0); point < decoded(mesh).num_points(); ++point) {
        draco::AttributeValueIndex index = attribute.mapped_index(point);
        if (index.value() >= attribute.size()) return false;
        std::memcpy(values + point.value() * size, attribute.GetAddress(index), size);
    }
    return true;
}

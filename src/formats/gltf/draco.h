/* The Draco decoder behind a C interface. Its memory does not come from the call's allocator. */
#ifndef FORMATS_GLTF_DRACO_H
#define FORMATS_GLTF_DRACO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct draco_mesh {
    void *decoded;
    size_t vertex_count, index_count;
} draco_mesh;

typedef struct draco_attribute {
    size_t components, component_type; /* as glTF's */
    size_t size;                       /* bytes a vertex */
} draco_attribute;

/* False if the data is damaged. Otherwise end with draco_free. */
bool draco_decode(const uint8_t *data, size_t size, draco_mesh *mesh);
void draco_free(draco_mesh *mesh);

void draco_copy_indices(const draco_mesh *mesh, uint32_t *indices);

/* False if there is no such attribute, or glTF has no such type. */
bool draco_find_attribute(const draco_mesh *mesh, uint32_t id, draco_attribute *attribute);

/* Of an attribute that was found. False if the data is damaged. */
bool draco_copy_attribute(const draco_mesh *mesh, uint32_t id, uint8_t *values);

#ifdef __cplusplus
}
#endif

#endif

#include "formats/flat_normals.h"

#include "base/maths.h"

#include <string.h>

/* The values of an array at each of a primitive's indices. */
typedef struct spread_array {
    const float *source;
    const uint32_t *indices;
    size_t count, components;
    float *values;
} spread_array;

static const float *spread(arena *arena, flattener *flattener, const mw_primitive *primitive, const float *source,
                           size_t components) {
    spread_array array = {source, primitive->indices, primitive->index_count, components, NULL};
    for (uint64_t key = hash_integer(hash_integer(0, (uintptr_t)source), (uintptr_t)array.indices);; key++) {
        uint32_t index = (uint32_t)flattener->arrays.count;
        if (!table_intern(arena, &flattener->known, key, &index)) return NULL;
        if (index == flattener->arrays.count) break;
        const spread_array *known = &flattener->arrays.items[index];
        if (known->source == source && known->indices == array.indices && known->count == array.count &&
            known->components == components)
            return known->values;
    }
    if (!ALLOCATE_RAW(arena, array.values, array.count * components) || !LIST_PUSH(arena, flattener->arrays, array))
        return NULL;
    for (size_t i = 0; i < array.count; i++)
        memcpy(array.values + i * components, source + array.indices[i] * components, components * sizeof *source);
    return array.values;
}

static vec3 normal_of(const float *corners) {
    vec3 first = vec3_from_floats(corners);
    vec3 normal = vec3_cross(vec3_subtract(vec3_from_floats(corners + 3), first),
                             vec3_subtract(vec3_from_floats(corners + 6), first));
    return vec3_length(normal) > 0 ? vec3_normalize(normal) : (vec3){0, 1, 0};
}

static bool flatten(arena *arena, flattener *flattener, mw_primitive *primitive) {
    size_t count = primitive->index_count;
    const float *positions = spread(arena, flattener, primitive, primitive->positions, 3);
    float *normals;
    uint32_t *indices;
    mw_attribute *attributes;
    TRY(positions && ALLOCATE_RAW(arena, normals, 3 * count) && ALLOCATE_RAW(arena, indices, count) &&
        ALLOCATE_RAW(arena, attributes, primitive->attribute_count));
    for (size_t i = 0; i < count; i++) {
        vec3_to_floats(normal_of(positions + i / 3 * 9), normals + 3 * i);
        indices[i] = (uint32_t)i;
    }
    for (size_t i = 0; i < primitive->attribute_count; i++) {
        attributes[i] = primitive->attributes[i];
        attributes[i].values = spread(arena, flattener, primitive, attributes[i].values, attributes[i].components);
        TRY(attributes[i].values);
    }
    primitive->positions = positions, primitive->normals = normals, primitive->tangents = NULL;
    primitive->attributes = attributes, primitive->indices = indices, primitive->vertex_count = count;
    return true;
}

static bool lacks_normals(const mw_primitive *primitive) {
    return primitive->topology == MW_TRIANGLES && !primitive->normals && primitive->index_count > 0;
}

const mw_mesh *flat_normals_add(arena *arena, flattener *flattener, const mw_mesh *mesh) {
    size_t first = 0;
    while (first < mesh->primitive_count && !lacks_normals(&mesh->primitives[first])) first++;
    if (first == mesh->primitive_count) return mesh;
    mw_mesh *copy = arena_copy(arena, mesh, 1, sizeof *copy);
    mw_primitive *primitives = arena_copy(arena, mesh->primitives, mesh->primitive_count, sizeof *primitives);
    if (!copy || !primitives) return NULL;
    copy->primitives = primitives;
    for (size_t i = first; i < mesh->primitive_count; i++)
        if (lacks_normals(&primitives[i]) && !flatten(arena, flattener, &primitives[i])) return NULL;
    return copy;
}

/* Accessors: typed, strided and perhaps sparse arrays, decoded to floats or integers. */
#include "formats/gltf/read.h"

#include "formats/gltf/constants.h"

#include <string.h>

/* An accessor without a view costs no bytes in the file, so nothing else bounds the memory that it claims. */
enum { MOST_IMPLIED_ELEMENTS = 1 << 20 };

/* Elements in a buffer view, checked to lie within it. `data` is NULL if they are all zero. */
typedef struct elements {
    const uint8_t *data;
    size_t stride;
} elements;

typedef struct accessor_source {
    elements base, sparse_indices, sparse_values;
    size_t sparse_count, sparse_index_type;
} accessor_source;

static size_t component_size(size_t type) {
    if (type == COMPONENT_BYTE || type == COMPONENT_UNSIGNED_BYTE) return 1;
    if (type == COMPONENT_SHORT || type == COMPONENT_UNSIGNED_SHORT) return 2;
    return type == COMPONENT_UNSIGNED_INT || type == COMPONENT_FLOAT ? 4 : 0;
}

static bool is_unsigned(size_t type) {
    return type == COMPONENT_UNSIGNED_BYTE || type == COMPONENT_UNSIGNED_SHORT || type == COMPONENT_UNSIGNED_INT;
}

static size_t component_count(const char *type) {
    static const struct {
        const char *name;
        size_t count;
    } types[] = {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strcmp(type, types[i].name) == 0) return types[i].count;
    return 0;
}

bool gltf_get_accessor(gltf_reader *reader, const gltf_item *item, const char *key, const char *types, size_t count,
                       gltf_accessor *accessor) {
    *accessor = (gltf_accessor){0};
    TRY(gltf_get_index(reader, item, key, "accessors", &accessor->index));
    if (accessor->index < 0) return true;

    gltf_item *own = &accessor->item;
    const char *type = "";
    TRY(gltf_list_item(reader, "accessors", (size_t)accessor->index, own) && gltf_require(reader, own, "type") &&
        gltf_get_text(reader, own, "type", &type) && gltf_require(reader, own, "count") &&
        gltf_get_size(reader, own, "count", &accessor->count) && gltf_require(reader, own, "componentType") &&
        gltf_get_size(reader, own, "componentType", &accessor->component_type) &&
        gltf_get_bool(reader, own, "normalized", &accessor->is_normalized));
    if (component_size(accessor->component_type) == 0)
        return gltf_malformed(reader, own, "componentType", "%zu is not a component type",
                              accessor->component_type);
    accessor->components = component_count(type);
    if (accessor->components == 0 || !strstr(types, type))
        return gltf_malformed(reader, item, key, "%s has the type \"%.20s\" and must be %s", own->place, type,
                              types);
    const gltf_accessor_facts *facts = &reader->accessors[accessor->index];
    if (facts->inflated) {
        if (facts->components != accessor->components)
            return gltf_malformed(reader, own, "type", "does not match the compressed data");
        accessor->count = facts->count;
        accessor->component_type = facts->component_type;
    }
    if (count != GLTF_ANY_COUNT && accessor->count != count)
        return gltf_malformed(reader, item, key, "%s has %zu elements and must have %zu", own->place,
                              accessor->count, count);
    if (count == GLTF_ANY_COUNT && !facts->inflated && !gltf_member(own, "bufferView") &&
        accessor->count > MOST_IMPLIED_ELEMENTS)
        return gltf_malformed(reader, own, NULL, "has %zu elements but no bufferView", accessor->count);
    return true;
}

static bool find_elements(gltf_reader *reader, const gltf_item *item, size_t count, size_t size, elements *found) {
    bytes view;
    size_t offset = 0;
    TRY(gltf_read_view(reader, item, &view, &found->stride) && gltf_get_size(reader, item, "byteOffset", &offset));
    if (found->stride == 0) found->stride = size;
    if (found->stride < size)
        return gltf_malformed(reader, item, NULL,
                              "its elements of %zu bytes do not fit its view's byteStride of %zu", size,
                              found->stride);
    uint64_t end = offset + (count == 0 ? 0 : (uint64_t)(count - 1) * found->stride + size);
    if (end > view.size)
        return gltf_malformed(reader, item, NULL, "its %zu elements end at byte %llu of a buffer view that has %zu",
                              count, (unsigned long long)end, view.size);
    found->data = view.data + offset;
    return true;
}

static bool find_source(gltf_reader *reader, const gltf_accessor *accessor, accessor_source *source) {
    size_t size = accessor->components * component_size(accessor->component_type);
    *source = (accessor_source){.base = {reader->accessors[accessor->index].inflated, size}};
    if (source->base.data) return true;
    if (gltf_member(&accessor->item, "bufferView"))
        TRY(find_elements(reader, &accessor->item, accessor->count, size, &source->base));

    gltf_item sparse, indices, values;
    TRY(gltf_get_object(reader, &accessor->item, "sparse", &sparse));
    if (!sparse.json) return true;
    TRY(gltf_require(reader, &sparse, "count") && gltf_get_size(reader, &sparse, "count", &source->sparse_count) &&
        gltf_get_object(reader, &sparse, "indices", &indices) &&
        gltf_get_object(reader, &sparse, "values", &values) &&
        gltf_get_size(reader, &indices, "componentType", &source->sparse_index_type));
    if (!is_unsigned(source->sparse_index_type))
        return gltf_malformed(reader, &indices, "componentType", "must be an unsigned integer type");
    return find_elements(reader, &indices, source->sparse_count, component_size(source->sparse_index_type),
                         &source->sparse_indices) &&
           find_elements(reader, &values, source->sparse_count, size, &source->sparse_values);
}

static uint32_t load_bits(const uint8_t *data, size_t size) {
    uint32_t bits = 0;
    for (size_t i = 0; i < size; i++) bits |= (uint32_t)data[i] << 8 * i;
    return bits;
}

static void load_element(const gltf_accessor *accessor, elements from, size_t position, uint32_t *bits) {
    size_t size = component_size(accessor->component_type);
    for (size_t k = 0; k < accessor->components; k++)
        bits[k] = load_bits(from.data + position * from.stride + k * size, size);
}

/* Each component's bits, widened to 32. */
static bool decode_bits(gltf_reader *reader, const gltf_accessor *accessor, arena *arena, uint32_t **decoded) {
    accessor_source source;
    TRY(find_source(reader, accessor, &source));
    uint32_t *bits = *decoded = arena_allocate(arena, accessor->count, accessor->components * sizeof *bits);
    TRY(bits);
    for (size_t i = 0; source.base.data && i < accessor->count; i++)
        load_element(accessor, source.base, i, &bits[i * accessor->components]);
    for (size_t i = 0; i < source.sparse_count; i++) {
        size_t target = load_bits(source.sparse_indices.data + i * source.sparse_indices.stride,
                                  component_size(source.sparse_index_type));
        if (target >= accessor->count)
            return gltf_malformed(reader, &accessor->item, "sparse",
                                  "index %zu is out of range: the accessor has %zu elements", target,
                                  accessor->count);
        load_element(accessor, source.sparse_values, i, &bits[target * accessor->components]);
    }
    return true;
}

static float float_from_bits(const gltf_accessor *accessor, uint32_t bits) {
    if (accessor->component_type == COMPONENT_FLOAT) {
        float value;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    double range = (double)((uint64_t)1 << 8 * component_size(accessor->component_type)), value = bits;
    if (!is_unsigned(accessor->component_type)) {
        if (value >= range / 2) value -= range;
        range /= 2;
    }
    return (float)(accessor->is_normalized ? greater(value / (range - 1), -1) : value);
}

float *gltf_decode_floats(gltf_reader *reader, const gltf_accessor *accessor, arena *arena) {
    uint32_t *bits;
    if (!decode_bits(reader, accessor, arena, &bits)) return NULL;
    /* In place: storing a float changes the type of allocated memory. */
    float *values = (void *)bits;
    for (size_t i = 0; i < accessor->count * accessor->components; i++) {
        uint32_t word;
        memcpy(&word, &values[i], sizeof word);
        values[i] = float_from_bits(accessor, word);
        if (isfinite(values[i])) continue;
        gltf_record(reader, &accessor->item, NULL, "element %zu is %s", i / accessor->components,
                    isnan(values[i]) ? "NaN" : "infinite");
        return NULL;
    }
    return values;
}

uint32_t *gltf_decode_integers(gltf_reader *reader, const gltf_accessor *accessor, arena *arena) {
    uint32_t *bits;
    if (is_unsigned(accessor->component_type)) return decode_bits(reader, accessor, arena, &bits) ? bits : NULL;
    gltf_record(reader, &accessor->item, "componentType", "must be an unsigned integer type, as it holds indices");
    return NULL;
}

bool gltf_shared_floats(gltf_reader *reader, const gltf_accessor *accessor, const float **values) {
    *values = NULL;
    if (accessor->index < 0) return true;
    const float **known = &reader->accessors[accessor->index].floats;
    if (!*known) *known = gltf_decode_floats(reader, accessor, reader->arena);
    *values = *known;
    return *values != NULL;
}

#include "formats/assimp/weld.h"

#include "base/hash.h"

#include <string.h>

/* One array of the primitive. */
typedef struct stream {
    void *field; /* the address of the primitive's pointer to it */
    const char *data;
    size_t size; /* bytes a vertex */
} stream;

typedef LIST(stream) stream_list;

static bool add_stream(arena *scratch, stream_list *streams, void *field, size_t words) {
    stream added = {field, NULL, 4 * words};
    memcpy(&added.data, field, sizeof added.data);
    return !added.data || LIST_PUSH(scratch, *streams, added);
}

static bool list_streams(arena *owner, arena *scratch, model_primitive *primitive, size_t morph_count,
                         stream_list *streams) {
    mw_primitive *base = &primitive->base;
    mw_attribute *attributes = arena_copy(owner, base->attributes, base->attribute_count, sizeof *attributes);
    model_morph *morphs = arena_copy(owner, primitive->morphs, morph_count, sizeof *morphs);
    TRY(attributes && morphs);
    base->attributes = attributes;
    primitive->morphs = morphs;
    for (size_t i = 0; i < base->attribute_count; i++)
        TRY(add_stream(scratch, streams, &attributes[i].values, attributes[i].components));
    for (size_t i = 0; i < morph_count; i++)
        TRY(add_stream(scratch, streams, &morphs[i].positions, 3) &&
            add_stream(scratch, streams, &morphs[i].normals, 3) &&
            add_stream(scratch, streams, &morphs[i].tangents, 3));
    return add_stream(scratch, streams, &base->positions, 3) && add_stream(scratch, streams, &base->normals, 3) &&
           add_stream(scratch, streams, &base->tangents, 4) &&
           add_stream(scratch, streams, &primitive->joints, primitive->influence_count) &&
           add_stream(scratch, streams, &primitive->weights, primitive->influence_count);
}

static uint64_t hash_vertex(const stream_list *streams, size_t vertex) {
    uint64_t hash = 0;
    for (size_t i = 0; i < streams->count; i++)
        hash = hash_bytes(hash, streams->items[i].data + vertex * streams->items[i].size, streams->items[i].size);
    return hash;
}

static bool are_equal(const stream_list *streams, size_t a, size_t b) {
    for (size_t i = 0; i < streams->count; i++) {
        const stream *array = &streams->items[i];
        if (memcmp(array->data + a * array->size, array->data + b * array->size, array->size) != 0) return false;
    }
    return true;
}

static bool weld(arena *owner, arena *scratch, model_primitive *primitive, size_t morph_count) {
    mw_primitive *base = &primitive->base;
    stream_list streams = {0};
    table known = {0};
    uint32_t *indices, *kept, count = 0;
    TRY(list_streams(owner, scratch, primitive, morph_count, &streams) &&
        ALLOCATE_RAW(owner, indices, base->index_count) && ALLOCATE(scratch, kept, base->index_count));
    for (size_t i = 0; i < base->index_count; i++) {
        indices[i] = count;
        TRY(table_intern(scratch, &known, hash_vertex(&streams, base->indices[i]), &indices[i]));
        if (indices[i] < count && are_equal(&streams, kept[indices[i]], base->indices[i])) continue;
        indices[i] = count;
        kept[count++] = base->indices[i];
    }
    for (size_t i = 0; i < streams.count; i++) {
        const stream *array = &streams.items[i];
        char *data = arena_allocate_raw(owner, count, array->size);
        TRY(data);
        for (size_t k = 0; k < count; k++)
            memcpy(data + k * array->size, array->data + kept[k] * array->size, array->size);
        memcpy(array->field, &data, sizeof data);
    }
    base->indices = indices;
    base->vertex_count = count;
    return true;
}

bool weld_primitive(arena *owner, model_primitive *primitive, size_t morph_count) {
    arena scratch = arena_make(owner->context);
    bool is_welded = weld(owner, &scratch, primitive, morph_count);
    arena_free(&scratch);
    return is_welded;
}

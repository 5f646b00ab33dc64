/* One primitive: its vertices, indices, joint weights and morph targets. */
#include "formats/gltf/read.h"

#include "base/text.h"
#include "formats/vertex_repair.h"

#include <string.h>

enum { POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN };

/* Exporters that make weights sum to 1 by subtraction leave one a rounding error below 0. */
#define LEAST_WEIGHT (-1e-4f)

static bool read_floats(gltf_reader *reader, const gltf_item *item, const char *key, const char *type, size_t count,
                        const float **values) {
    gltf_accessor accessor;
    return gltf_get_accessor(reader, item, key, type, count, &accessor) &&
           gltf_shared_floats(reader, &accessor, values);
}

static size_t unrolled_count(size_t mode, size_t count) {
    if (mode == LINE_LOOP) return count < 2 ? 0 : 2 * count;
    if (mode == LINE_STRIP) return count < 2 ? 0 : 2 * (count - 1);
    return count < 3 ? 0 : 3 * (count - 2);
}

static bool unroll(gltf_reader *reader, size_t mode, const uint32_t *given, size_t count, mw_primitive *primitive) {
    uint32_t *indices;
    size_t total = unrolled_count(mode, count), size = primitive->topology, kept = 0;
    TRY(ALLOCATE_RAW(reader->arena, indices, total));
    for (size_t i = 0; i < total / size; i++) {
        uint32_t *element = &indices[kept];
        if (primitive->topology == MW_LINES)
            element[0] = given[i], element[1] = given[(i + 1) % count];
        else if (mode == TRIANGLE_STRIP)
            element[0] = given[i], element[1] = given[i + 1 + i % 2], element[2] = given[i + 2 - i % 2];
        else
            element[0] = given[i + 1], element[1] = given[i + 2], element[2] = given[0];
        /* A strip repeats an index to jump elsewhere. */
        bool is_jump =
            size == 3 && (element[0] == element[1] || element[1] == element[2] || element[2] == element[0]);
        if (!is_jump) kept += size;
    }
    primitive->indices = indices;
    primitive->index_count = kept;
    return true;
}

static bool check_indices(gltf_reader *reader, const gltf_item *item, const uint32_t *indices, size_t count,
                          size_t vertex_count) {
    for (size_t i = 0; i < count; i++)
        if (indices[i] >= vertex_count)
            return gltf_malformed(reader, item, "indices", "index %u is out of range: there are %zu vertices",
                                  indices[i], vertex_count);
    return true;
}

static bool read_indices(gltf_reader *reader, const gltf_item *item, mw_primitive *primitive) {
    size_t mode = TRIANGLES;
    gltf_accessor accessor;
    TRY(gltf_get_size(reader, item, "mode", &mode) &&
        gltf_get_accessor(reader, item, "indices", "SCALAR", GLTF_ANY_COUNT, &accessor));
    if (mode > TRIANGLE_FAN) return gltf_malformed(reader, item, "mode", "is %zu and must be 0 to 6", mode);
    primitive->topology = mode == POINTS ? MW_POINTS : mode < TRIANGLES ? MW_LINES : MW_TRIANGLES;

    bool is_list = mode == POINTS || mode == LINES || mode == TRIANGLES, is_implied = accessor.index < 0;
    arena *arena = is_list ? reader->arena : &reader->scratch;
    size_t count = is_implied ? primitive->vertex_count : accessor.count;
    uint32_t *indices =
        is_implied ? arena_allocate(arena, count, sizeof *indices) : gltf_decode_integers(reader, &accessor, arena);
    TRY(indices);
    for (size_t i = 0; is_implied && i < count; i++) indices[i] = (uint32_t)i;
    TRY(check_indices(reader, item, indices, count, primitive->vertex_count));
    if (!is_list) return unroll(reader, mode, indices, count, primitive);
    if (count % primitive->topology != 0)
        return gltf_malformed(reader, item, NULL, "has %zu %s, which is not a multiple of %d", count,
                              is_implied ? "vertices" : "indices", (int)primitive->topology);
    primitive->indices = indices;
    primitive->index_count = count;
    return true;
}

/* The types that an attribute may have if it passes through, or NULL if it does not. */
static const char *passing_types(const char *name) {
    if (strncmp(name, "TEXCOORD_", strlen("TEXCOORD_")) == 0) return "VEC2";
    if (strncmp(name, "COLOR_", strlen("COLOR_")) == 0) return "VEC3 or VEC4";
    return name[0] == '_' ? "SCALAR, VEC2, VEC3 or VEC4" : NULL;
}

static bool read_passing_attributes(gltf_reader *reader, const gltf_item *item, mw_primitive *primitive) {
    mw_attribute *attributes;
    TRY(ALLOCATE(reader->arena, attributes, json_object_size(item->json)));
    primitive->attributes = attributes;
    for (void *at = json_object_iter(item->json); at; at = json_object_iter_next(item->json, at)) {
        const char *name = json_object_iter_key(at), *types = passing_types(name);
        if (!types || !gltf_member(item, name)) continue;
        gltf_accessor accessor;
        mw_attribute *attribute = &attributes[primitive->attribute_count++];
        TRY(gltf_get_accessor(reader, item, name, types, primitive->vertex_count, &accessor) &&
            gltf_shared_floats(reader, &accessor, &attribute->values));
        attribute->components = (uint32_t)accessor.components;
        attribute->name = text_copy(reader->arena, name);
        TRY(attribute->name);
    }
    return true;
}

typedef struct set_names {
    char joints[32], weights[32];
} set_names;

static set_names name_set(size_t set) {
    set_names names = {"", ""};
    text_append(names.joints, sizeof names.joints, "JOINTS_%zu", set);
    text_append(names.weights, sizeof names.weights, "WEIGHTS_%zu", set);
    return names;
}

/* Fills the set's four columns of `joints` and `weights`. */
static bool read_influence_set(gltf_reader *reader, const gltf_item *item, size_t set,
                               const model_primitive *primitive, uint32_t *joints, float *weights) {
    set_names names = name_set(set);
    size_t count = primitive->base.vertex_count;
    gltf_accessor joint_accessor, weight_accessor;
    TRY(gltf_require(reader, item, names.joints) && gltf_require(reader, item, names.weights) &&
        gltf_get_accessor(reader, item, names.joints, "VEC4", count, &joint_accessor) &&
        gltf_get_accessor(reader, item, names.weights, "VEC4", count, &weight_accessor));
    const uint32_t *set_joints = gltf_decode_integers(reader, &joint_accessor, &reader->scratch);
    const float *set_weights = set_joints ? gltf_decode_floats(reader, &weight_accessor, &reader->scratch) : NULL;
    TRY(set_weights);
    for (size_t i = 0; i < 4 * count; i++) {
        if (set_weights[i] < LEAST_WEIGHT)
            return gltf_malformed(reader, item, names.weights, "vertex %zu has a negative weight", i / 4);
        size_t slot = i / 4 * primitive->influence_count + 4 * set + i % 4;
        joints[slot] = set_joints[i];
        weights[slot] = set_weights[i] > 0 ? set_weights[i] : 0;
    }
    return true;
}

static bool read_influences(gltf_reader *reader, const gltf_item *item, model_primitive *primitive) {
    size_t sets = 0, count = primitive->base.vertex_count;
    for (set_names names = name_set(0); gltf_member(item, names.joints) || gltf_member(item, names.weights);)
        names = name_set(++sets);
    if (sets == 0) return true;

    size_t width = 4 * sets;
    uint32_t *joints = arena_allocate(reader->arena, count, width * sizeof *joints);
    float *weights = arena_allocate(reader->arena, count, width * sizeof *weights);
    TRY(joints && weights);
    primitive->influence_count = (uint32_t)width;
    for (size_t set = 0; set < sets; set++) TRY(read_influence_set(reader, item, set, primitive, joints, weights));
    for (size_t i = 0; i < count; i++) vertex_repair_weights(&joints[i * width], &weights[i * width], width);
    primitive->joints = joints;
    primitive->weights = weights;
    return true;
}

static bool read_morphs(gltf_reader *reader, const gltf_item *item, size_t morph_count,
                        model_primitive *primitive) {
    gltf_item targets, target;
    model_morph *morphs;
    TRY(gltf_get_array(reader, item, "targets", &targets) && ALLOCATE(reader->arena, morphs, morph_count));
    primitive->morphs = morphs;
    const mw_primitive *base = &primitive->base;
    for (size_t i = 0; i < json_array_size(targets.json); i++) {
        TRY(gltf_object_at(reader, &targets, i, &target) &&
            read_floats(reader, &target, "POSITION", "VEC3", base->vertex_count, &morphs[i].positions));
        if (base->normals)
            TRY(read_floats(reader, &target, "NORMAL", "VEC3", base->vertex_count, &morphs[i].normals));
        if (base->tangents)
            TRY(read_floats(reader, &target, "TANGENT", "VEC3", base->vertex_count, &morphs[i].tangents));
    }
    return true;
}

bool gltf_read_primitive(gltf_reader *reader, const gltf_item *item, size_t morph_count,
                         model_primitive *primitive) {
    *primitive = (model_primitive){0};
    mw_primitive *base = &primitive->base;
    gltf_item attributes;
    gltf_accessor positions;
    TRY(gltf_require(reader, item, "attributes") && gltf_get_object(reader, item, "attributes", &attributes));
#ifdef MAPWRIGHT_HAS_DRACO
    gltf_item compressed;
    TRY(gltf_get_extension(reader, item, "KHR_draco_mesh_compression", &compressed));
    if (compressed.json) TRY(gltf_inflate_draco(reader, &compressed, &attributes, base));
#endif
    TRY(gltf_get_accessor(reader, &attributes, "POSITION", "VEC3", GLTF_ANY_COUNT, &positions));
    if (positions.index < 0) return true;
    base->vertex_count = positions.count;
    TRY(gltf_shared_floats(reader, &positions, &base->positions));
    TRY(base->indices ? check_indices(reader, item, base->indices, base->index_count, base->vertex_count)
                      : read_indices(reader, item, base));
    if (base->index_count == 0) return true;

    TRY(read_floats(reader, &attributes, "NORMAL", "VEC3", base->vertex_count, &base->normals));
    if (base->normals)
        TRY(read_floats(reader, &attributes, "TANGENT", "VEC4", base->vertex_count, &base->tangents));
    int32_t material;
    return read_passing_attributes(reader, &attributes, base) && read_influences(reader, &attributes, primitive) &&
           read_morphs(reader, item, morph_count, primitive) &&
           gltf_get_index(reader, item, "material", "materials", &material) &&
           gltf_read_material(reader, material, &base->material);
}

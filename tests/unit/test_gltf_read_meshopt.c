/* EXT_meshopt_compression. */
#include "support/gltf_sample.h"

#ifdef MAPWRIGHT_HAS_MESHOPTIMIZER
#include "base/text.h"

#include <meshoptimizer.h>

/* Points the view at compressed bytes, with a placeholder for its own buffer. */
static void compress_view(gltf_sample *sample, int view, const char *members, const uint8_t *data, size_t size) {
    char place[100] = "", json[300] = "";
    text_append(place, sizeof place, "bufferViews/%d/extensions/EXT_meshopt_compression", view);
    text_append(json, sizeof json, "{'buffer':0,'byteOffset':%zu,'byteLength':%zu,%s}", sample->size, size,
                members);
    sample_view(sample, NULL, data, size);
    sample_set(sample, place, json);
    json_object_set_new(json_array_get(json_object_get(sample->json, "bufferViews"), (size_t)view), "buffer",
                        json_integer(1));
    sample_set(sample, "buffers/1", "{'byteLength':4096}");
    sample_set(sample, "extensionsRequired", "['EXT_meshopt_compression']");
}

static void compress_vertices(gltf_sample *sample, int view, const char *members, const void *data, size_t size) {
    uint8_t packed[512];
    compress_view(sample, view, members, packed,
                  meshopt_encodeVertexBuffer(packed, sizeof packed, data, 3, size / 3));
}

static void every_mode_and_filter_is_decoded(void **state) {
    gltf_sample *sample = *state;
    uint8_t packed[512];
    float positions[9];
    int8_t normals[12];
    int16_t turns[12];
    sample_accessor(sample, PRIMITIVE "attributes/NORMAL", "VEC3", GLTF_BYTE, VALUES(int8_t, [11] = 0));
    sample_accessor(sample, PRIMITIVE "attributes/_TURN", "VEC4", GLTF_SHORT, VALUES(int16_t, [11] = 0));
    sample_accessor(sample, PRIMITIVE "indices", "SCALAR", GLTF_UNSIGNED_SHORT, VALUES(uint16_t, 0, 0, 0));
    sample_set(sample, "accessors/1/count", "3");
    sample_set(sample, "bufferViews/1/byteStride", "4");
    meshopt_encodeFilterExp(positions, 3, 12, 20, (const float[]){1, 2, 3, 4, 5, 6, 7, 8, 9});
    meshopt_encodeFilterOct(normals, 3, 4, 8, (const float[]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0});
    meshopt_encodeFilterQuat(turns, 3, 8, 12, (const float[]){0, 1, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0});
    compress_vertices(sample, 0, "'mode':'ATTRIBUTES','filter':'EXPONENTIAL','count':3,'byteStride':12", positions,
                      36);
    compress_vertices(sample, 1, "'mode':'ATTRIBUTES','filter':'OCTAHEDRAL','count':3,'byteStride':4", normals, 12);
    compress_vertices(sample, 2, "'mode':'ATTRIBUTES','filter':'QUATERNION','count':3,'byteStride':8", turns, 24);
    compress_view(sample, 3, "'mode':'TRIANGLES','count':3,'byteStride':2", packed,
                  meshopt_encodeIndexBuffer(packed, sizeof packed, (const unsigned[]){0, 1, 2}, 3));
    const mw_primitive *base = &sample_read(sample).meshes[0].primitives[0].base;
    assert_values(base->positions, float, 1, 2, 3, 4, 5, 6, 7, 8, 9);
    assert_values(base->normals, float, 1, 0, 0, 0, 1, 0, 0, 0, -1);
    assert_values(base->attributes[0].values, float, 0, 32767, 0, 0, 0, 0, 0, 32767, 32767, 0, 0, 0);
    assert_values(base->indices, uint32_t, 0, 1, 2);

    compress_view(sample, 3, "'mode':'INDICES','count':3,'byteStride':2", packed,
                  meshopt_encodeIndexSequence(packed, sizeof packed, (const unsigned[]){2, 0, 1}, 3));
    assert_values(sample_read(sample).meshes[0].primitives[0].base.indices, uint32_t, 2, 0, 1);
}

/* meshoptimizer asserts on most of these. */
static void bad_layouts_and_damaged_data_are_refused(void **state) {
    static const char *const cases[][2] = {
        {"'mode':'ATTRIBUTES','count':6,'byteStride':6", "byteStride: 6 does not suit"},
        {"'mode':'ATTRIBUTES','count':1,'byteStride':260", "byteStride: 260 does not suit"},
        {"'mode':'ATTRIBUTES','count':3", "byteStride: 0 does not suit"},
        {"'mode':'ATTRIBUTES','filter':'OCTAHEDRAL','count':3,'byteStride':12", "byteStride: 12 does not suit"},
        {"'mode':'ATTRIBUTES','filter':'QUATERNION','count':9,'byteStride':4", "byteStride: 4 does not suit"},
        {"'mode':'INDICES','count':3,'byteStride':12", "byteStride: 12 does not suit"},
        {"'mode':'INDICES','filter':'EXPONENTIAL','count':9,'byteStride':4", "\"EXPONENTIAL\" is not a way"},
        {"'mode':'ZIP','count':3,'byteStride':12", "mode \"ZIP\""},
        {"'mode':'TRIANGLES','count':4,'byteStride':4", "count: 4 is not a multiple of 3"},
        {"'mode':'ATTRIBUTES','count':4000000000,'byteStride':12", "count: 4000000000 is more than"},
        {"'mode':'TRIANGLES','count':9,'byteStride':4", "its compressed data is damaged"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sample_reset(*state);
        compress_vertices(*state, 0, cases[i][0], FLOATS([8] = 0));
        assert_contains(sample_error(*state), cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {sample_test(every_mode_and_filter_is_decoded),
                                       sample_test(bad_layouts_and_damaged_data_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
#else
static void the_fallback_serves_or_the_package_is_named(void **state) {
    sample_set(*state, "bufferViews/0/extensions/EXT_meshopt_compression", "{'mode':'ATTRIBUTES'}");
    assert_values(sample_read(*state).meshes[0].primitives[0].base.positions, float, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    sample_set(*state, "extensionsRequired", "['EXT_meshopt_compression']");
    assert_contains(sample_error(*state), "EXT_meshopt_compression");
    assert_contains(sample_error(*state), "libmeshoptimizer-dev");
}

int main(void) {
    const struct CMUnitTest tests[] = {sample_test(the_fallback_serves_or_the_package_is_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
#endif

/* KHR_draco_mesh_compression, on a Khronos sample and its uncompressed twin. */
#include "support/gltf_sample.h"

#ifdef MAPWRIGHT_HAS_DRACO
#include <stdlib.h>

#define SAMPLE SHARED_FOLDER "/assets/khronos-samples/RiggedSimple/"
#define COMPRESSED PRIMITIVE "extensions/KHR_draco_mesh_compression/"

static double weight_on(const model_primitive *primitive, size_t vertex, uint32_t joint) {
    double weight = 0;
    for (size_t i = vertex * primitive->influence_count; i < (vertex + 1) * primitive->influence_count; i++)
        if (primitive->joints[i] == joint) weight += primitive->weights[i];
    return weight;
}

static double vertex_difference(const model_primitive *a, size_t i, const model_primitive *b, size_t k) {
    return vec3_distance(vec3_from_floats(&a->base.positions[3 * i]), vec3_from_floats(&b->base.positions[3 * k])) +
           vec3_distance(vec3_from_floats(&a->base.normals[3 * i]), vec3_from_floats(&b->base.normals[3 * k])) +
           fabs(weight_on(a, i, 1) - weight_on(b, k, 1));
}

static double signed_volume(const mw_primitive *base) {
    double sum = 0;
    for (const uint32_t *corner = base->indices; corner < base->indices + base->index_count; corner += 3)
        sum += vec3_dot(vec3_from_floats(&base->positions[3 * corner[0]]),
                        vec3_cross(vec3_from_floats(&base->positions[3 * corner[1]]),
                                   vec3_from_floats(&base->positions[3 * corner[2]])));
    return sum / 6;
}

static void the_compressed_model_matches_its_twin(void **state) {
    gltf_sample *sample = *state;
    const model_primitive *packed =
        shelf_read(&sample->shelf, SAMPLE "glTF-Draco/RiggedSimple.gltf").meshes->primitives;
    const model_primitive *plain =
        shelf_read(&sample->shelf, SAMPLE "glTF-Binary/RiggedSimple.glb").meshes->primitives;
    assert_int_equal(packed->base.index_count, plain->base.index_count);
    assert_near(signed_volume(&packed->base) / signed_volume(&plain->base), 1, 0.01);
    for (size_t i = 0; i < plain->base.vertex_count; i++) {
        double least = INFINITY;
        for (size_t k = 0; k < packed->base.vertex_count; k++)
            least = lesser(least, vertex_difference(plain, i, packed, k));
        assert_near(least, 0, 0.03);
    }
    model_fail_each_allocation(SAMPLE "glTF-Draco/RiggedSimple.gltf");
}

static void load_sample(gltf_sample *sample) {
    json_decref(sample->json);
    sample->json = json_load_file(SAMPLE "glTF-Draco/RiggedSimple.gltf", 0, NULL);
    size_t size;
    char *data = read_whole_file(SAMPLE "glTF-Draco/RiggedSimple0.bin", &size);
    scratch_write_bytes("RiggedSimple0.bin", data, size);
    free(data);
}

static void faults_are_named(void **state) {
    load_sample(*state);
    sample_set(*state, COMPRESSED "attributes/NORMAL", "77");
    assert_contains(sample_error(*state), "attributes.NORMAL: the compressed data has no usable attribute 77");
    load_sample(*state);
    sample_set(*state, COMPRESSED "attributes/NORMAL", "0");
    sample_set(*state, COMPRESSED "attributes/WEIGHTS_0", "1");
    assert_contains(sample_error(*state), "type: does not match the compressed data");
    load_sample(*state);
    sample_set(*state, COMPRESSED "bufferView", "0");
    assert_contains(sample_error(*state), "KHR_draco_mesh_compression: its compressed data is damaged");
}

int main(void) {
    if (!has_shared()) return EXIT_SKIPPED;
    const struct CMUnitTest tests[] = {sample_test(the_compressed_model_matches_its_twin),
                                       sample_test(faults_are_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
#else
static void the_package_is_named(void **state) {
    sample_set(*state, "extensionsRequired", "['KHR_draco_mesh_compression']");
    assert_contains(sample_error(*state), "KHR_draco_mesh_compression");
    assert_contains(sample_error(*state), "libdraco-dev");
}

int main(void) {
    const struct CMUnitTest tests[] = {sample_test(the_package_is_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
#endif

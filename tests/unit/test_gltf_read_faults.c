/* Bad input gets an error with its place and cause, and nothing worse. */
#include "support/gltf_sample.h"

#include "base/random.h"

#include <string.h>

/* One change to the enriched sample, and what the error must say. */
static const struct fault {
    const char *place, *json, *message;
} faults[] = {
    {"asset", NULL, "is JSON but not glTF"},
    {"asset/version", "'1.0'", "asset.version: is \"1.0\", and only glTF 2.0 can be read"},
    {"asset/minVersion", "'2.1'", "asset.minVersion: is \"2.1\""},
    {"extensionsRequired", "['ACME_magic']", "requires the extension ACME_magic, which cannot be read"},
    {"extensionsRequired", "[3]", "extensionsRequired: must hold strings"},
    {"nodes", "{}", "nodes: must be an array"},
    {"nodes/1", "3", "nodes[1]: must be an object"},
    {"scene", "1", "scene: index 1 is out of range: \"scenes\" holds 1; export the model again"},
    {"scenes/0/nodes/0", "-1", "scenes[0].nodes[0]: index -1 is out of range"},
    {"nodes/0/mesh", "0.5", "nodes[0].mesh: must be an index into \"meshes\""},
    {"nodes/0/skin", "4", "nodes[0].skin: index 4 is out of range"},
    {"nodes/0/name", "4", "nodes[0].name: must be a string"},
    {"nodes/1/children", "[0]", "is its own ancestor: the nodes form a cycle"},
    {"nodes/2", "{'children':[2]}", "nodes[2]: is its own ancestor"},
    {"nodes/1/children", "[1]", "nodes[1].children: nodes[1] is already a child of nodes[0]"},
    {"nodes/1/scale", "[1,1]", "nodes[1].scale: must be an array of 3 numbers"},
    {"nodes/1/translation", "[1e300,0,0]", "nodes[1].translation: must be an array of 3 numbers that fit a float"},
    {"nodes/1/rotation", "[null,0,0,1]", "nodes[1].rotation: must be an array of 4 numbers"},
    {"skins/0/joints", "[]", "skins[0].joints: must list at least one node"},
    {"skins/0/joints", "[2]", "skins[0].joints[0]: index 2 is out of range"},
    {"skins/0/joints", "[1,0]", "skins[0].inverseBindMatrices: has 1 matrices for 2 joints"},
    {"meshes/0/weights", "[1,1]", "meshes[0].weights: must be an array of 1 numbers"},
    {PRIMITIVE "mode", "7", "meshes[0].primitives[0].mode: is 7 and must be 0 to 6"},
    {PRIMITIVE "mode", "1", "meshes[0].primitives[0]: has 3 indices, which is not a multiple of 2"},
    {PRIMITIVE "material", "1", "meshes[0].primitives[0].material: index 1 is out of range"},
    {PRIMITIVE "attributes/NORMAL", "3", "attributes.NORMAL: accessors[3] has the type \"VEC4\" and must be VEC3"},
    {PRIMITIVE "attributes/JOINTS_0", NULL, "attributes.JOINTS_0: is missing"},
    {PRIMITIVE "indices", "6", "accessors[6].componentType: must be an unsigned integer type"},
    {"accessors/0/count", "2", "primitives[0].indices: index 2 is out of range: there are 2 vertices"},
    {"accessors/0/count", "4000000000",
     "accessors[0]: its 4000000000 elements end at byte 48000000000 of a buffer"},
    {"accessors/0/count", "-1", "accessors[0].count: must be a whole number"},
    {"accessors/0", "{'type':'VEC3','componentType':5126,'count':4000000000}", "elements but no bufferView"},
    {"accessors/0/byteOffset", "4", "accessors[0]: its 3 elements end at byte 40 of a buffer view that has 36"},
    {"accessors/0/componentType", "5124", "accessors[0].componentType: 5124 is not a component type"},
    {"accessors/8/count", "4", "targets[0].POSITION: accessors[8] has 4 elements and must have 3"},
    {"accessors/8/sparse/values", NULL, "accessors[8].sparse.values.bufferView: is missing"},
    {"accessors/8/sparse/indices", "{'bufferView':4,'byteOffset':3,'componentType':5121}",
     "accessors[8].sparse: index 63 is out of range"},
    {"bufferViews/0/byteStride", "4", "do not fit its view's byteStride of 4"},
    {"bufferViews/0/byteOffset", "4000", "bufferViews[0]: ends at byte 4036 of buffers[0]"},
    {"buffers/0/byteLength", "4000", "buffers[0]: its data is cut short"},
    {"buffers/0/uri", "'data:;base64,AA!A'", "buffers[0].uri: character 3 of its data is not base64"},
    {"buffers/0/uri", "'data:'", "buffers[0].uri: is a data URI without a comma"},
    {"buffers/0/uri", "'a%00b'", "buffers[0].uri: \"a%00b\" is not the name of a file"},
    {"buffers/0/uri", "'res://a.bin'", "is an address, and must be a path or a data URI"},
    {"animations/0/channels/0/sampler", "1", "animations[0].channels[0].sampler: index 1 is out of range"},
    {"animations/0/channels/0/target/node", "2", "animations[0].channels[0].target.node: index 2 is out of range"},
    {"animations/0/channels/0/target/path", "'colour'", "target.path: is \"colour\" and must be translation"},
    {"animations/0/samplers/0/interpolation", "'BEZIER'", "samplers[0].interpolation: is \"BEZIER\""},
    {"animations/0/samplers/0/interpolation", "'CUBICSPLINE'",
     "output: accessors[7] has 1 elements and must have 3"},
    {"accessors/6/count", "0", "animations[0].samplers[0].input: has no keys"},
    {"materials/0/alphaMode", "'CLIP'", "materials[0].alphaMode: is \"CLIP\""},
    {"materials/0/extensions/KHR_materials_sheen/sheenColorTexture/index", "1",
     "materials[0].extensions.KHR_materials_sheen.sheenColorTexture.index: index 1 is out of range"},
    {"textures/0/source", "1", "textures[0].source: index 1 is out of range"},
    {"samplers/0/wrapT", "5", "samplers[0].wrapT: 5 is not one of glTF's values"},
    {"images/0/bufferView", "0", "images[0]: its data is not a PNG"},
    {"bufferViews/10/byteLength", "12", "images[0]: its data is cut short"},
};

static void faults_in_the_json_are_named(void **state) {
    gltf_sample *sample = *state;
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        sample_reset(sample);
        sample_enrich(sample);
        sample_set(sample, faults[i].place, faults[i].json);
        assert_contains(sample_error(sample), faults[i].message);
    }
}

static void faults_in_the_data_are_named(void **state) {
    gltf_sample *sample = *state;
    sample_enrich(sample);
    sample_accessor(sample, PRIMITIVE "attributes/JOINTS_0", "VEC4", GLTF_UNSIGNED_BYTE,
                    VALUES(uint8_t, 1, [11] = 0));
    assert_contains(sample_error(sample), "nodes[0].skin: joint 1 of meshes[0] is out of range: skins[0] has 1");
    sample_accessor(sample, PRIMITIVE "attributes/WEIGHTS_0", "VEC4", GLTF_FLOAT, FLOATS([11] = -0.5f));
    assert_contains(sample_error(sample), "attributes.WEIGHTS_0: vertex 2 has a negative weight");
    sample_accessor(sample, PRIMITIVE "attributes/NORMAL", "VEC3", GLTF_FLOAT, FLOATS([8] = INFINITY));
    assert_contains(sample_error(sample), "accessors[11]: element 2 is infinite");
    sample_accessor(sample, PRIMITIVE "attributes/POSITION", "VEC3", GLTF_FLOAT, FLOATS([4] = NAN, [8] = 0));
    assert_contains(sample_error(sample), "accessors[12]: element 1 is NaN");
}

static void missing_files_are_named(void **state) {
    gltf_sample *sample = *state;
    assert_contains(sample_file_error(sample, scratch("absent.glb").text, MW_ERROR_IO), "cannot be read");
    sample_enrich(sample);
    sample_set(sample, "images/0", "{'uri':'lost%20tiles.png'}");
    uint8_t file[8192];
    scratch_path path = scratch_write_bytes("lonely.glb", file, sample_pack(sample, file));
    const char *message = sample_file_error(sample, path.text, MW_ERROR_IO);
    assert_contains(message, "lonely.glb: images[0]: ");
    assert_contains(message, "lost tiles.png: cannot be read");
}

static void files_that_are_not_gltf_say_what_they_are(void **state) {
    static const char *const cases[][2] = {
        {"", "is empty"},
        {"version https://git-lfs.github.com/spec/v1\n", "is a Git LFS pointer"},
        {"[]", "is JSON but not glTF"},
        {"{\"asset\":\n{\"version\":NaN}}", "bad.gltf:2:14: is not valid glTF JSON"},
        {"{\"nodes\":[],\"nodes\":[]}", "duplicate object key"},
        {"glTF\1\1\1\1............", "is binary glTF version 16843009"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(sample_file_error(*state, scratch_write("bad.gltf", cases[i][0]).text, MW_ERROR_INPUT),
                        cases[i][1]);
}

static void a_file_cut_at_any_byte_says_so(void **state) {
    uint8_t file[8192];
    for (size_t size = sample_pack(*state, file); size-- > 4;) {
        mw_error error;
        assert_int_equal(model_try_bytes("cut.glb", (bytes){file, size}, &error), MW_ERROR_INPUT);
        assert_contains(error.message, "cut.glb: is cut short");
    }
}

static void each_allocation_may_fail(void **state) {
    uint8_t file[8192];
    sample_enrich(*state);
    model_fail_each_allocation(scratch_write_bytes("rich.glb", file, sample_pack(*state, file)).text);
    model_fail_each_allocation(SOURCE_FOLDER "/tests/data/untidy/plug.gltf");
}

/* Walks down to a random member or element and replaces it. */
static void mutate(json_t *parent, random_stream *stream) {
    static const char *const values[] = {"0",    "1",          "2",    "3",        "8",          "-1",  "0.5",
                                         "3e38", "4294967294", "5121", "[]",       "{}",         "[0]", "[{}]",
                                         "null", "true",       "\"\"", "\"VEC4\"", "\"weights\""};
    size_t count = json_array_size(parent) + json_object_size(parent),
           chosen = random_below(stream, (uint32_t)count);
    void *member = json_object_iter(parent);
    for (size_t i = 0; member && i < chosen; i++) member = json_object_iter_next(parent, member);
    json_t *child = member ? json_object_iter_value(member) : json_array_get(parent, chosen);
    if (json_array_size(child) + json_object_size(child) > 0 && random_below(stream, 8) > 0) {
        mutate(child, stream);
        return;
    }
    json_t *value = json_loads(values[random_below(stream, COUNT_OF(values))], JSON_DECODE_ANY, NULL);
    assert_int_equal(
        member ? json_object_iter_set_new(parent, member, value) : json_array_set_new(parent, chosen, value), 0);
}

static void mutated_files_are_refused_or_keep_every_promise(void **state) {
    enum { SEEDS = 3000 };
    gltf_sample *sample = *state;
    size_t read_count = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        random_stream stream = random_make(seed, "mutation", 0);
        sample_reset(sample);
        sample_enrich(sample);
        if (seed % 3 > 0) mutate(sample->json, &stream);
        uint8_t file[8192];
        size_t size = sample_pack(sample, file);
        if (seed % 3 == 0) {
            size_t at = size - 1 - random_below(&stream, (uint32_t)(seed % 2 ? size : sample->size));
            file[at] = (uint8_t)random_bits(&stream);
        }
        mw_error error;
        mw_status status = model_try_bytes("mutant.glb", (bytes){file, size}, &error);
        if (status != MW_OK && (status != MW_ERROR_INPUT || strncmp(error.message, "mutant.glb:", 11) != 0))
            fail_msg("seed %d: %s", (int)seed, error.message);
        read_count += status == MW_OK;
    }
    assert_in_range(read_count, SEEDS / 10, SEEDS * 9 / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sample_test(faults_in_the_json_are_named),
        sample_test(faults_in_the_data_are_named),
        sample_test(missing_files_are_named),
        sample_test(files_that_are_not_gltf_say_what_they_are),
        sample_test(a_file_cut_at_any_byte_says_so),
        sample_test(each_allocation_may_fail),
        sample_test(mutated_files_are_refused_or_keep_every_promise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Buffers, accessors and primitives. */
#include "support/gltf_sample.h"

static const model_primitive *read_primitive(gltf_sample *sample) {
    model model = sample_read(sample);
    assert_int_equal(model.meshes[0].primitive_count, 1);
    return &model.meshes[0].primitives[0];
}

static void a_triangle_without_indices_gets_them(void **state) {
    const model_primitive *primitive = read_primitive(*state);
    assert_values(primitive->base.positions, float, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    assert_int_equal(primitive->base.index_count, 3);
    assert_values(primitive->base.indices, uint32_t, 0, 1, 2);
    assert_int_equal(primitive->base.material, -1);
    assert_null(primitive->base.normals);
    assert_int_equal(primitive->influence_count, 0);
}

static void uris_are_decoded(void **state) {
    gltf_sample *sample = *state;
    static const char *const uris[] = {
        "'data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAEAAAAAA'",
        "'DATA:;BASE64,AAAAAAAAAAAAAAAAAACA\\nPwAAAAAAAAAAAAAAAAAAAEAAAAAAAA%3D%3D'",
        ("'data:,%00%00%00%00%00%00%00%00%00%00%00%00%00%00%80?%00%00%00%00%00%00%00%00%00%00%00%00%00%00%00@%00%"
         "00%"
         "00%00'"),
        "'parts/gr%C3%a8s%20100%25.bin'",
        "'parts/grès 100%.bin'",
        "'.\\\\parts\\\\grès 100%.bin'",
    };
    scratch_path beside = scratch_write_bytes("parts/grès 100%.bin", FLOATS(0, 0, 0, 1, 0, 0, 0, 2, 0));
    for (size_t i = 0; i < COUNT_OF(uris); i++) {
        sample_set(sample, "buffers/0/uri", uris[i]);
        assert_values(read_primitive(sample)->base.positions, float, 0, 0, 0, 1, 0, 0, 0, 2, 0);
    }
    assert_int_equal(sample->shelf.assets.files.count, 2);
    assert_string_equal(sample->shelf.assets.files.items[1].path, beside.text);
}

static void text_files_may_have_a_byte_order_mark_and_any_name(void **state) {
    gltf_sample *sample = *state;
    const char *text = "\xef\xbb\xbf{\"asset\":{\"version\":\"2.0\"},\r\n\"nodes\":[{\"name\":\"分岐\"}]}\r\n";
    model model = shelf_read(&sample->shelf, scratch_write("TEXT.GLB", text).text);
    assert_string_equal(model.nodes[0].name, "分岐");
}

static void interleaved_accessors_share_a_view(void **state) {
    gltf_sample *sample = *state;
    sample_view(sample, "accessors/0/bufferView", FLOATS(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
    sample_set(sample, "bufferViews/1/byteStride", "20");
    sample_set(sample, "accessors/1",
               "{'bufferView':1,'byteOffset':12,'type':'VEC2','componentType':5126,'count':3}");
    sample_set(sample, PRIMITIVE "attributes/TEXCOORD_1", "1");
    const mw_primitive *base = &read_primitive(sample)->base;
    assert_values(base->positions, float, 1, 2, 3, 6, 7, 8, 11, 12, 13);
    assert_values(mw_attribute_find(base, "TEXCOORD_1")->values, float, 4, 5, 9, 10, 14, 15);
}

static void quantised_values_become_floats(void **state) {
    gltf_sample *sample = *state;
    sample_set(sample, "extensionsRequired", "['KHR_mesh_quantization']");
    sample_accessor(sample, PRIMITIVE "attributes/_A", "SCALAR", GLTF_BYTE, VALUES(int8_t, -128, -127, 127));
    sample_accessor(sample, PRIMITIVE "attributes/_B", "SCALAR", GLTF_UNSIGNED_BYTE, VALUES(uint8_t, 0, 51, 255));
    sample_accessor(sample, PRIMITIVE "attributes/_C", "SCALAR", GLTF_SHORT, VALUES(int16_t, -32768, 0, 32767));
    sample_accessor(sample, PRIMITIVE "attributes/_D", "SCALAR", GLTF_UNSIGNED_SHORT,
                    VALUES(uint16_t, 0, 13107, 65535));
    sample_accessor(sample, PRIMITIVE "attributes/POSITION", "VEC3", GLTF_SHORT,
                    VALUES(int16_t, -300, 0, 0, 0, 32767, 0, 0, 0, -32768));
    sample_set(sample, "accessors/1/normalized", "true");
    sample_set(sample, "accessors/2/normalized", "true");
    sample_set(sample, "accessors/3/normalized", "true");
    sample_set(sample, "accessors/4/normalized", "true");
    const mw_primitive *base = &read_primitive(sample)->base;
    assert_values(mw_attribute_find(base, "_A")->values, float, -1, -1, 1);
    assert_values(mw_attribute_find(base, "_B")->values, float, 0, 0.2f, 1);
    assert_values(mw_attribute_find(base, "_C")->values, float, -1, 0, 1);
    assert_values(mw_attribute_find(base, "_D")->values, float, 0, 0.2f, 1);
    assert_values(base->positions, float, -300, 0, 0, 0, 32767, 0, 0, 0, -32768);
}

static void sparse_values_replace_a_view_or_zeros(void **state) {
    gltf_sample *sample = *state;
    sample_set(sample, "accessors/0/sparse", "{'count':1,'indices':{'componentType':5123,'byteOffset':2}}");
    sample_view(sample, "accessors/0/sparse/indices/bufferView", VALUES(uint16_t, 9, 2));
    sample_view(sample, "accessors/0/sparse/values/bufferView", FLOATS(7, 8, 9));
    assert_values(read_primitive(sample)->base.positions, float, 0, 0, 0, 1, 0, 0, 7, 8, 9);
    sample_set(sample, "accessors/0/bufferView", NULL);
    assert_values(read_primitive(sample)->base.positions, float, 0, 0, 0, 0, 0, 0, 7, 8, 9);
}

static void strips_fans_and_loops_are_unrolled(void **state) {
    gltf_sample *sample = *state;
    static const struct {
        const char *mode;
        mw_topology topology;
        uint32_t count, indices[8];
    } cases[] = {
        {"0", MW_POINTS, 4, {3, 2, 1, 0}},
        {"1", MW_LINES, 4, {3, 2, 1, 0}},
        {"2", MW_LINES, 8, {3, 2, 2, 1, 1, 0, 0, 3}},
        {"3", MW_LINES, 6, {3, 2, 2, 1, 1, 0}},
        {"5", MW_TRIANGLES, 6, {3, 2, 1, 2, 0, 1}},
        {"6", MW_TRIANGLES, 6, {2, 1, 3, 1, 0, 3}},
    };
    sample_accessor(sample, PRIMITIVE "attributes/POSITION", "VEC3", GLTF_FLOAT, FLOATS([11] = 0));
    sample_accessor(sample, PRIMITIVE "indices", "SCALAR", GLTF_UNSIGNED_INT, VALUES(uint32_t, 3, 2, 1, 0));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sample_set(sample, PRIMITIVE "mode", cases[i].mode);
        const mw_primitive *base = &read_primitive(sample)->base;
        assert_int_equal(base->topology, cases[i].topology);
        assert_int_equal(base->index_count, cases[i].count);
        assert_memory_equal(base->indices, cases[i].indices, cases[i].count * sizeof(uint32_t));
    }
    sample_set(sample, PRIMITIVE "mode", "5");
    sample_accessor(sample, PRIMITIVE "indices", "SCALAR", GLTF_UNSIGNED_BYTE,
                    VALUES(uint8_t, 0, 1, 2, 2, 1, 1, 2, 3));
    const mw_primitive *jumping = &read_primitive(sample)->base;
    assert_int_equal(jumping->index_count, 6);
    assert_values(jumping->indices, uint32_t, 0, 1, 2, 1, 3, 2);
}

static void empty_primitives_are_dropped_and_arrays_are_shared(void **state) {
    gltf_sample *sample = *state;
    sample_set(sample, "meshes/0/primitives/1", "{'attributes':{}}");
    sample_set(sample, "meshes/0/primitives/2", "{'attributes':{'POSITION':0},'mode':0}");
    sample_set(sample, "meshes/0/primitives/3", "{'attributes':{'POSITION':0},'mode':6}");
    sample_accessor(sample, "meshes/0/primitives/3/indices", "SCALAR", GLTF_UNSIGNED_BYTE, VALUES(uint8_t, 0, 1));
    const model_mesh *mesh = sample_read(sample).meshes;
    assert_int_equal(mesh->primitive_count, 2);
    assert_ptr_equal(mesh->primitives[0].base.positions, mesh->primitives[1].base.positions);
}

static void normals_and_tangents_are_made_unit(void **state) {
    gltf_sample *sample = *state;
    sample_accessor(sample, PRIMITIVE "attributes/TANGENT", "VEC4", GLTF_FLOAT,
                    FLOATS(0, 2, 0, -0.5f, 1, 0, 0, 1, 0, 0, 0, 0));
    assert_null(read_primitive(sample)->base.tangents);
    sample_accessor(sample, PRIMITIVE "attributes/NORMAL", "VEC3", GLTF_FLOAT, FLOATS(1, 0, 0, 0, 3, 4, 0, 0, 0));
    const mw_primitive *base = &read_primitive(sample)->base;
    assert_values(base->normals, float, 1, 0, 0, 0, 0.6f, 0.8f, 0, 0, 1);
    assert_values(base->tangents, float, 0, 1, 0, -1, 1, 0, 0, 1, 1, 0, 0, 1);
}

static void weight_sets_are_joined_and_sum_to_one(void **state) {
    gltf_sample *sample = *state;
    sample_accessor(sample, PRIMITIVE "attributes/JOINTS_0", "VEC4", GLTF_UNSIGNED_BYTE,
                    VALUES(uint8_t, 1, 2, 3, 4, 5, 9, 9, 9, 9, 9, 9, 9));
    sample_accessor(sample, PRIMITIVE "attributes/WEIGHTS_0", "VEC4", GLTF_FLOAT,
                    FLOATS(1, 1, 1, 1, 0.3f, -1e-7f, 0, 0, 0, 0, 0, 0));
    sample_accessor(sample, PRIMITIVE "attributes/JOINTS_1", "VEC4", GLTF_UNSIGNED_SHORT,
                    VALUES(uint16_t, 300, [11] = 0));
    sample_accessor(sample, PRIMITIVE "attributes/WEIGHTS_1", "VEC4", GLTF_FLOAT, FLOATS(4, [11] = 0));
    const model_primitive *primitive = read_primitive(sample);
    assert_int_equal(primitive->influence_count, 8);
    assert_values(primitive->joints, uint32_t, 1, 2, 3, 4, 300, 0, 0, 0, 5, [23] = 0);
    assert_values(primitive->weights, float, 0.125f, 0.125f, 0.125f, 0.125f, 0.5f, 0, 0, 0, 1, [23] = 0);
    assert_int_equal(primitive->base.attribute_count, 0);
}

static void morphs_are_named(void **state) {
    gltf_sample *sample = *state;
    sample_set(sample, PRIMITIVE "targets", "[{'POSITION':0},{}]");
    sample_set(sample, "meshes/0/primitives/1", "{'attributes':{'POSITION':0}}");
    sample_set(sample, "meshes/0/extras/targetNames", "['LongDoor']");
    const model_mesh *mesh = sample_read(sample).meshes;
    assert_int_equal(mesh->morph_count, 2);
    assert_string_equal(mesh->morph_names[0], "LongDoor");
    assert_string_equal(mesh->morph_names[1], "morph1");
    assert_values(mesh->primitives[0].morphs[0].positions, float, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    assert_null(mesh->primitives[0].morphs[1].positions);
    assert_null(mesh->primitives[1].morphs[0].positions);
}

static void default_morph_weights_become_the_rest_pose(void **state) {
    gltf_sample *sample = *state;
    sample_set(sample, PRIMITIVE "targets", "[{'POSITION':0}]");
    sample_set(sample, "meshes/0/weights", "[0.25]");
    sample_set(sample, "nodes", "[{'mesh':0,'children':[1,2]},{'mesh':0,'weights':[1]},{'mesh':0}]");
    model model = sample_read(sample);
    assert_int_equal(model.nodes[2].mesh, model.nodes[0].mesh);
    const model_primitive *quarter = model.meshes[model.nodes[0].mesh].primitives;
    const model_primitive *full = model.meshes[model.nodes[1].mesh].primitives;
    assert_near(quarter->base.positions[3], 1.25, 0);
    assert_near(quarter->morphs[0].positions[3], 0.75, 0);
    assert_near(full->base.positions[3], 2, 0);
    assert_near(full->morphs[0].positions[3], -1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sample_test(a_triangle_without_indices_gets_them),
        sample_test(uris_are_decoded),
        sample_test(text_files_may_have_a_byte_order_mark_and_any_name),
        sample_test(interleaved_accessors_share_a_view),
        sample_test(quantised_values_become_floats),
        sample_test(sparse_values_replace_a_view_or_zeros),
        sample_test(strips_fans_and_loops_are_unrolled),
        sample_test(empty_primitives_are_dropped_and_arrays_are_shared),
        sample_test(normals_and_tangents_are_made_unit),
        sample_test(weight_sets_are_joined_and_sum_to_one),
        sample_test(morphs_are_named),
        sample_test(default_morph_weights_become_the_rest_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

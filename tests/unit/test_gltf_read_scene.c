/* Nodes, skins and animations. */
#include "support/gltf_sample.h"

static void assert_vector(vec3 value, double x, double y, double z) {
    assert_near(vec3_distance(value, (vec3){x, y, z}), 0, 1e-12);
}

static void parents_come_before_their_children(void **state) {
    gltf_sample *sample = *state;
    sample_set(sample, "nodes", "[{'name':'c','mesh':0},{'name':'b','children':[0]},{},{'children':[1,2]}]");
    sample_set(sample, "scenes/0/nodes", "[3]");
    model model = sample_read(sample);
    assert_int_equal(model.node_count, 4);
    static const char *const names[] = {"", "b", "c", ""};
    static const int32_t parents[] = {-1, 0, 1, 0};
    for (size_t i = 0; i < 4; i++) {
        assert_string_equal(model.nodes[i].name, names[i]);
        assert_int_equal(model.nodes[i].parent, parents[i]);
    }
}

static void a_scene_may_list_a_child(void **state) {
    gltf_sample *sample = *state;
    sample_set(sample, "nodes", "[{'mesh':0,'children':[1,2]},{'mesh':0},{'mesh':0}]");
    sample_set(sample, "scenes/0/nodes", "[1,1]");
    model model = sample_read(sample);
    assert_int_equal(model.node_count, 2);
    assert_int_equal(model.nodes[0].mesh, -1);
    assert_int_equal(model.nodes[1].mesh, 0);
    sample_set(sample, "scenes/0/nodes", "[1,0]");
    assert_int_equal(sample_read(sample).node_count, 3);
}

static void only_the_default_scene_is_read(void **state) {
    gltf_sample *sample = *state;
    sample_set(sample, "nodes/1", "{'name':'other'}");
    sample_set(sample, "scenes/1/nodes", "[1]");
    assert_int_equal(sample_read(sample).nodes[0].mesh, 0);
    sample_set(sample, "scene", "1");
    model model = sample_read(sample);
    assert_int_equal(model.node_count, 1);
    assert_string_equal(model.nodes[0].name, "other");
    assert_int_equal(model.mesh_count, 0);
    sample_set(sample, "scene", NULL);
    sample_set(sample, "scenes", NULL);
    assert_int_equal(sample_read(sample).node_count, 2);
}

static void a_long_chain_of_nodes_needs_no_stack(void **state) {
    gltf_sample *sample = *state;
    enum { LENGTH = 20000 };
    json_t *nodes = json_object_get(sample->json, "nodes");
    json_array_clear(nodes);
    for (int i = 1; i < LENGTH; i++) json_array_append_new(nodes, json_pack("{s[i]}", "children", i));
    json_array_append_new(nodes, json_object());
    assert_int_equal(json_dump_file(sample->json, scratch("chain.gltf").text, JSON_COMPACT), 0);
    assert_int_equal(shelf_read(&sample->shelf, scratch("chain.gltf").text).nodes[LENGTH - 1].parent, LENGTH - 2);
}

static void transforms_keep_mirrors_and_far_pivots(void **state) {
    gltf_sample *sample = *state;
    sample_set(sample, "nodes/0", "{'translation':[100000.001,0,0],'rotation':[0,3,0,4],'scale':[1,-2,3]}");
    const model_node *node = sample_read(sample).nodes;
    assert_vector(node->position, 100000.001, 0, 0);
    assert_vector(node->scale, 1, -2, 3);
    assert_near(node->rotation.y, 0.6, 1e-15);

    sample_set(sample, "nodes/0", "{'matrix':[0,2,0,0, 3,0,0,0, 0,0,4,0, 5,6,7,1]}");
    node = sample_read(sample).nodes;
    affine transform = affine_compose(node->position, node->rotation, node->scale);
    assert_vector(affine_point(&transform, (vec3){1, 10, 100}), 35, 8, 407);
}

static void instances_become_children(void **state) {
    gltf_sample *sample = *state;
    sample_set(sample, "extensionsRequired", "['EXT_mesh_gpu_instancing']");
    sample_set(sample, "nodes", "[{'mesh':0,'children':[1]},{'name':'after'}]");
    sample_set(sample, "nodes/0/extensions/EXT_mesh_gpu_instancing/attributes", "{'TRANSLATION':1,'SCALE':2}");
    sample_accessor(sample, NULL, "VEC3", GLTF_FLOAT, FLOATS(1, 2, 3, 4, 5, 6));
    sample_accessor(sample, NULL, "VEC3", GLTF_FLOAT, FLOATS(1, 1, 1, 2, 2, 2));
    sample_set(sample, PRIMITIVE "targets", "[{'POSITION':0}]");
    sample_set(sample, "animations/0/channels", "[{'sampler':0,'target':{'node':0,'path':'weights'}}]");
    sample_set(sample, "animations/0/samplers", "[{'input':3,'output':3}]");
    sample_accessor(sample, NULL, "SCALAR", GLTF_FLOAT, FLOATS(1));
    model model = sample_read(sample);
    assert_int_equal(model.node_count, 4);
    assert_int_equal(model.nodes[0].mesh, -1);
    assert_int_equal(model.animations[0].channel_count, 2);
    for (size_t i = 1; i <= 2; i++) {
        assert_int_equal(model.nodes[i].mesh, 0);
        assert_int_equal(model.nodes[i].parent, 0);
        assert_int_equal(model.animations[0].channels[i - 1].node, i);
    }
    assert_vector(model.nodes[2].position, 4, 5, 6);
    assert_vector(model.nodes[2].scale, 2, 2, 2);
    assert_int_equal(model.nodes[3].parent, 0);
}

static void joints_outside_the_scene_are_kept(void **state) {
    gltf_sample *sample = *state;
    sample_enrich(sample);
    sample_set(sample, "nodes", "[{'mesh':0,'skin':0},{'name':'bone'},{'mesh':0,'children':[1]},{'name':'stray'}]");
    model model = sample_read(sample);
    assert_int_equal(model.node_count, 3);
    assert_int_equal(model.nodes[0].skin, 0);
    assert_int_equal(model.nodes[1].mesh, -1);
    assert_int_equal(model.skins[0].joints[0], 2);
    assert_true(model.nodes[2].is_joint && !model.nodes[1].is_joint);
    assert_vector(model.skins[0].inverse_binds[0].origin, 0, -1, 0);
    assert_int_equal(model.animations[0].channels[0].node, 2);

    sample_set(sample, "skins/0/inverseBindMatrices", NULL);
    assert_vector(affine_point(sample_read(sample).skins[0].inverse_binds, (vec3){1, 2, 3}), 1, 2, 3);
}

static void an_unused_skin_still_marks_its_joints(void **state) {
    gltf_sample *sample = *state;
    sample_enrich(sample);
    sample_set(sample, "nodes/0/skin", NULL);
    model model = sample_read(sample);
    assert_int_equal(model.skin_count, 0);
    assert_true(model_node_named(&model, "bone")->is_joint);
}

static void channels_keep_their_last_key(void **state) {
    gltf_sample *sample = *state;
    sample_set(sample, PRIMITIVE "targets", "[{'POSITION':0},{'POSITION':0}]");
    sample_set(sample, "meshes/0/weights", "[0,0.5]");
    sample_accessor(sample, NULL, "SCALAR", GLTF_FLOAT, FLOATS(0.5f, 2));
    sample_accessor(sample, NULL, "VEC3", GLTF_FLOAT, FLOATS(9, 9, 9, 1, 2, 3));
    sample_accessor(sample, NULL, "VEC4", GLTF_BYTE, VALUES(int8_t, 0, 0, 0, 127, 0, -90, 0, 0));
    sample_accessor(sample, NULL, "VEC3", GLTF_FLOAT, FLOATS([9] = 9, 9, 9, 4, 5, 6, 9, 9, 9));
    sample_accessor(sample, NULL, "SCALAR", GLTF_FLOAT, FLOATS([6] = 9, 9, 0.25f, 0.75f, 9, 9));
    sample_set(sample, "accessors/3/normalized", "true");
    sample_set(sample, "animations/0", "{'name':'Left'}");
    sample_set(sample, "animations/0/samplers",
               "[{'input':1,'output':2},{'input':1,'output':3,'interpolation':'STEP'},"
               "{'input':1,'output':4,'interpolation':'CUBICSPLINE'},{'input':1,'output':5,'interpolation':'"
               "CUBICSPLINE'}]");
    sample_set(
        sample, "animations/0/channels",
        "[{'sampler':0,'target':{'node':0,'path':'translation'}},{'sampler':1,'target':{'node':0,'path':'rotation'}"
        "},"
        "{'sampler':2,'target':{'node':0,'path':'scale'}},{'sampler':3,'target':{'node':0,'path':'weights'}},"
        "{'sampler':0,'target':{'path':'pointer'}}]");
    const model_animation *animation = sample_read(sample).animations;
    assert_string_equal(animation->name, "Left");
    assert_int_equal(animation->channel_count, 4);
    for (size_t i = 0; i < 4; i++) assert_int_equal(animation->channels[i].path, i);
    assert_values(animation->channels[0].value, double, 1, 2, 3);
    assert_values(animation->channels[1].value, double, 0, -1, 0, 0);
    assert_values(animation->channels[2].value, double, 4, 5, 6);
    assert_values(animation->channels[3].value, double, 0.25, 0.5);
}

static void animations_get_names_and_idle_ones_are_dropped(void **state) {
    gltf_sample *sample = *state;
    sample_enrich(sample);
    sample_set(sample, "nodes/2", "{}");
    sample_set(sample, "animations/1", "{'samplers':[{'input':6,'output':7}]}");
    sample_set(sample, "animations/1/channels", "[{'sampler':0,'target':{'node':2,'path':'rotation'}}]");
    model model = sample_read(sample);
    assert_int_equal(model.animation_count, 1);
    assert_string_equal(model.animations[0].name, "animation0");
    assert_values(model.animations[0].channels[0].value, double, 0, 1, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sample_test(parents_come_before_their_children),
        sample_test(a_scene_may_list_a_child),
        sample_test(only_the_default_scene_is_read),
        sample_test(a_long_chain_of_nodes_needs_no_stack),
        sample_test(transforms_keep_mirrors_and_far_pivots),
        sample_test(instances_become_children),
        sample_test(joints_outside_the_scene_are_kept),
        sample_test(an_unused_skin_still_marks_its_joints),
        sample_test(channels_keep_their_last_key),
        sample_test(animations_get_names_and_idle_ones_are_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

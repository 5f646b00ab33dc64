/* One piece that Blender wrote in every format (tests/data/twins) must come out as its glTF twin does. */
#include "support/gltf_sample.h"

#include "base/text.h"

#include <string.h>

#define TWINS SOURCE_FOLDER "/tests/data/twins/"

#ifdef MAPWRIGHT_HAS_ASSIMP
#define TOLERANCE 1e-4

enum { MOST_NODES = 64, MOST_POINTS = 4096 };

/* A model with one dial, or none, at 1. */
typedef struct pose {
    const model *model;
    const char *dial;
    affine worlds[MOST_NODES];
    vec3 points[MOST_POINTS];
    size_t point_count;
    double volume;
} pose;

static void apply_channels(const model_animation *animation, size_t index, model_node *node) {
    for (size_t i = 0; i < animation->channel_count; i++) {
        const model_channel *channel = &animation->channels[i];
        const double *value = channel->value;
        if (channel->node != index) continue;
        if (channel->path == MODEL_POSITION) node->position = vec3_from_doubles(value);
        if (channel->path == MODEL_ROTATION) node->rotation = (quat){value[0], value[1], value[2], value[3]};
        if (channel->path == MODEL_SCALE) node->scale = vec3_from_doubles(value);
    }
}

static vec3 pose_vertex(const pose *pose, size_t node, const model_primitive *primitive, size_t vertex) {
    const model_node *holder = &pose->model->nodes[node];
    const model_mesh *mesh = &pose->model->meshes[holder->mesh];
    vec3 point = vec3_from_floats(&primitive->base.positions[3 * vertex]), sum = {0, 0, 0};
    for (size_t i = 0; i < mesh->morph_count; i++)
        if (strcmp(mesh->morph_names[i], pose->dial) == 0)
            point = vec3_add(point, vec3_from_floats(&primitive->morphs[i].positions[3 * vertex]));
    if (holder->skin < 0) return affine_point(&pose->worlds[node], point);
    const model_skin *skin = &pose->model->skins[holder->skin];
    for (size_t i = vertex * primitive->influence_count; i < (vertex + 1) * primitive->influence_count; i++) {
        vec3 local = affine_point(&skin->inverse_binds[primitive->joints[i]], point);
        sum = vec3_add_scaled(sum, affine_point(&pose->worlds[skin->joints[primitive->joints[i]]], local),
                              primitive->weights[i]);
    }
    return sum;
}

static void add_points(pose *pose, size_t node, const model_primitive *primitive) {
    vec3 *points = &pose->points[pose->point_count];
    pose->point_count += primitive->base.vertex_count;
    assert_true(pose->point_count <= MOST_POINTS);
    for (size_t i = 0; i < primitive->base.vertex_count; i++) points[i] = pose_vertex(pose, node, primitive, i);
    const uint32_t *corners = primitive->base.indices;
    for (size_t i = 0; i < primitive->base.index_count; i += 3)
        pose->volume +=
            vec3_dot(points[corners[i]], vec3_cross(points[corners[i + 1]], points[corners[i + 2]])) / 6;
}

static void strike_pose(pose *pose, const model *model, const char *dial) {
    *pose = (struct pose){.model = model, .dial = dial};
    assert_true(model->node_count <= MOST_NODES);
    for (size_t i = 0; i < model->node_count; i++) {
        model_node node = model->nodes[i];
        for (size_t k = 0; k < model->animation_count; k++)
            if (strcmp(model->animations[k].name, dial) == 0) apply_channels(&model->animations[k], i, &node);
        affine local = affine_compose(node.position, node.rotation, node.scale);
        pose->worlds[i] = node.parent < 0 ? local : affine_multiply(&pose->worlds[node.parent], &local);
    }
    for (size_t i = 0; i < model->node_count; i++)
        for (size_t k = 0; model->nodes[i].mesh >= 0 && k < model->meshes[model->nodes[i].mesh].primitive_count;
             k++)
            add_points(pose, i, &model->meshes[model->nodes[i].mesh].primitives[k]);
}

static void expect_small(const pose *pose, const char *what, double difference) {
    if (!(difference < TOLERANCE))
        fail_msg("%s with dial \"%s\": %s is off by %g", pose->model->path, pose->dial, what, difference);
}

static void compare_points(const pose *twin, const pose *other) {
    for (size_t i = 0; i < twin->point_count; i++) {
        double least = INFINITY;
        for (size_t k = 0; k < other->point_count; k++)
            least = lesser(least, vec3_distance(twin->points[i], other->points[k]));
        expect_small(other, "a vertex", least);
    }
    expect_small(other, "the signed volume", fabs(other->volume / twin->volume - 1));
}

static size_t count_sockets(const model *model) {
    size_t count = 0;
    for (size_t i = 0; i < model->node_count; i++) count += text_starts_loosely(model->nodes[i].name, "socket");
    return count;
}

static void compare_sockets(const pose *twin, const pose *other) {
    assert_int_equal(count_sockets(other->model), count_sockets(twin->model));
    for (size_t i = 0; i < twin->model->node_count; i++) {
        const model_node *socket = &twin->model->nodes[i];
        if (!text_starts_loosely(socket->name, "socket")) continue;
        const model_node *match = model_node_named(other->model, socket->name);
        const affine *a = &twin->worlds[i], *b = &other->worlds[match - other->model->nodes];
        assert_int_equal(match->is_joint, socket->is_joint);
        /* Blender 3.4 writes an object that hangs on a bone into a DAE file one bone's length off. */
        if (text_ends_loosely(other->model->path, ".dae") && strcmp(socket->name, "socket_side") == 0) continue;
        expect_small(other, socket->name,
                     vec3_distance(a->origin, b->origin) +
                         vec3_distance(vec3_normalize(a->y), vec3_normalize(b->y)) +
                         vec3_distance(vec3_normalize(a->z), vec3_normalize(b->z)));
    }
}

static void compare(const model *twin, const model *other, const char *dial) {
    static pose twin_pose, other_pose;
    strike_pose(&twin_pose, twin, dial);
    strike_pose(&other_pose, other, dial);
    compare_points(&twin_pose, &other_pose);
    if (!text_ends_loosely(other->path, ".obj")) compare_sockets(&twin_pose, &other_pose);
}

static void every_format_rests_like_the_twin(void **state) {
    model_shelf *shelf = &((gltf_sample *)*state)->shelf;
    static const char *const paths[] = {TWINS "tube.fbx", TWINS "z up.fbx", TWINS "posed.fbx",
                                        TWINS "tube.dae", TWINS "tube.obj", TWINS "applied.fbx"};
    model twin = shelf_read(shelf, TWINS "tube.glb");
    assert_int_equal(count_sockets(&twin), 4);
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        model other = shelf_read(shelf, paths[i]);
        compare(&twin, &other, "");
    }
}

static void fbx_has_the_dials_of_the_twin(void **state) {
    model_shelf *shelf = &((gltf_sample *)*state)->shelf;
    static const char *const paths[] = {TWINS "tube.fbx", TWINS "z up.fbx"};
    model twin = shelf_read(shelf, TWINS "tube.glb");
    assert_int_equal(twin.animation_count, 2);
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        model other = shelf_read(shelf, paths[i]);
        assert_int_equal(other.animation_count, twin.animation_count);
        assert_int_equal(other.meshes[0].morph_count, 1);
        for (size_t k = 0; k < twin.animation_count; k++) compare(&twin, &other, twin.animations[k].name);
        compare(&twin, &other, "Long");
    }
}

static void fbx_has_the_surface_of_the_twin(void **state) {
    model_shelf *shelf = &((gltf_sample *)*state)->shelf;
    const mw_primitive *twin = &shelf_read(shelf, TWINS "tube.glb").meshes[0].primitives[0].base;
    const mw_primitive *other = &shelf_read(shelf, TWINS "tube.fbx").meshes[0].primitives[0].base;
    assert_true(other->vertex_count <= twin->vertex_count);
    for (size_t i = 0; i < 3; i++)
        assert_near(mw_attribute_find(other, "COLOR_0")->values[i], mw_attribute_find(twin, "COLOR_0")->values[i],
                    1e-3);
    const mw_material *materials = shelf->materials.materials.items;
    assert_string_equal(materials[other->material].name, "Stone");
    assert_near(materials[other->material].roughness, materials[twin->material].roughness, 1e-6);
    assert_near(materials[other->material].metallic, materials[twin->material].metallic, 1e-6);
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    model_fail_each_allocation(TWINS "tube.fbx");
    model_fail_each_allocation(TWINS "tube.obj");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sample_test(every_format_rests_like_the_twin), sample_test(fbx_has_the_dials_of_the_twin),
        sample_test(fbx_has_the_surface_of_the_twin), cmocka_unit_test(each_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
#else
static void the_package_is_named(void **state) {
    assert_contains(sample_file_error(*state, TWINS "tube.fbx", MW_ERROR_INPUT), "install libassimp-dev");
}

int main(void) {
    const struct CMUnitTest tests[] = {sample_test(the_package_is_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
#endif

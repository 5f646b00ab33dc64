/* Skinning against the formula, written out in double precision. */
#include "geometry/skin.h"

#include "base/random.h"
#include "support/models.h"

enum { VERTICES = 103, SLOTS = 9, MOST_INFLUENCES = 7, MORPHS = 2 };

typedef struct scene {
    model_shelf shelf;
    random_stream random;
    skin skin;
    skin_influence influences[VERTICES][MOST_INFLUENCES];
    int32_t then[VERTICES];
    affine bones[SLOTS];
    matrix4 palette[SLOTS], matrices[VERTICES];
    float4 positions[VERTICES], normals[VERTICES], tangents[VERTICES], morphed[VERTICES];
    uint32_t group_of[VERTICES];
    skin_morph morphs[MORPHS];
    double morph_weights[MORPHS];
    skin_pose pose;
} scene;

static vec3 draw_vector(scene *scene, double reach) {
    double v[3];
    for (int k = 0; k < 3; k++) v[k] = random_between(&scene->random, -reach, reach);
    return vec3_from_doubles(v);
}

static void draw_vertex(scene *scene, uint32_t v) {
    uint32_t count = 1 + v % MOST_INFLUENCES;
    for (uint32_t k = 0; k < count; k++)
        scene->influences[v][k] =
            (skin_influence){random_below(&scene->random, SLOTS), (float)(2.0 * (k + 1) / (count * (count + 1)))};
    scene->then[v] = v % 3 ? -1 : SLOTS - 1;
    assert_true(skin_add_group(&scene->shelf.arena, &scene->skin, scene->influences[v], count, scene->then[v],
                               &scene->group_of[v]));
    scene->positions[v] = float4_from_vec3(draw_vector(scene, 5));
    scene->normals[v] = float4_from_vec3(vec3_normalize(draw_vector(scene, 1)));
    scene->tangents[v] =
        float4_add(float4_from_vec3(vec3_normalize(draw_vector(scene, 1))), float4_make(0, 0, 0, v % 2 ? 1 : -1));
    for (uint32_t m = 0; m < MORPHS; m++) {
        skin_offset offset = {.vertex = v, .position = float4_from_vec3(draw_vector(scene, 1))};
        offset.normal = float4_from_vec3(draw_vector(scene, 0.2));
        offset.tangent = float4_from_vec3(draw_vector(scene, 0.2));
        if (v % (m + 2) == 0) assert_true(LIST_PUSH(&scene->shelf.arena, scene->morphs[m], offset));
    }
}

/* The bones scale unevenly, so normals need more than a rotation. */
static void scene_open(scene *scene, uint64_t seed) {
    *scene = (struct scene){.random = random_make(seed, "skin", 0), .morph_weights = {0.7, seed % 2 ? 0.4 : 0}};
    shelf_open(&scene->shelf, NULL);
    scene->skin = (skin){VERTICES,        scene->positions,        scene->normals,       scene->tangents,
                         scene->group_of, .morphs = scene->morphs, .morph_count = MORPHS};
    scene->pose = (skin_pose){scene->palette, scene->morph_weights, scene->matrices, scene->morphed};
    for (int s = 0; s < SLOTS; s++) {
        vec3 position = draw_vector(scene, 3);
        quat rotation = quat_from_vector(draw_vector(scene, 0.5));
        vec3 scale = vec3_add((vec3){1, 1, 1}, draw_vector(scene, 0.4));
        if (seed % 3 == 0) scale.x = -scale.x;
        scene->bones[s] = affine_compose(position, rotation, scale);
        scene->palette[s] = matrix4_from_affine(&scene->bones[s]);
    }
    for (uint32_t v = 0; v < VERTICES; v++) draw_vertex(scene, v);
}

static vec3 posed_point(const scene *scene, size_t v, vec3 point) {
    vec3 sum = {0};
    for (const skin_influence *at = scene->influences[v]; at < scene->influences[v] + MOST_INFLUENCES; at++)
        sum = vec3_add_scaled(sum, affine_point(&scene->bones[at->slot], point), at->weight);
    return scene->then[v] < 0 ? sum : affine_point(&scene->bones[scene->then[v]], sum);
}

typedef struct vertex {
    vec3 position, normal, tangent;
} vertex;

/* A normal is found as that of a small posed triangle, on the side of a posed point above it. */
static vertex reference(const scene *scene, size_t v) {
    vertex rest = {float4_to_vec3(scene->positions[v]), float4_to_vec3(scene->normals[v]),
                   float4_to_vec3(scene->tangents[v])};
    for (size_t m = 0; m < MORPHS; m++) {
        if (v % (m + 2) != 0) continue;
        const skin_offset *offset = &scene->morphs[m].items[v / (m + 2)];
        rest.position = vec3_add_scaled(rest.position, float4_to_vec3(offset->position), scene->morph_weights[m]);
        rest.normal = vec3_add_scaled(rest.normal, float4_to_vec3(offset->normal), scene->morph_weights[m]);
        rest.tangent = vec3_add_scaled(rest.tangent, float4_to_vec3(offset->tangent), scene->morph_weights[m]);
    }
    vec3 across = vec3_cross(rest.normal, rest.tangent), at = posed_point(scene, v, rest.position);
    vec3 steps[4] = {across, vec3_cross(rest.normal, across), rest.normal, rest.tangent};
    for (int k = 0; k < 4; k++)
        steps[k] = vec3_subtract(posed_point(scene, v, vec3_add(rest.position, steps[k])), at);
    vec3 normal = vec3_normalize(vec3_cross(steps[0], steps[1]));
    return (vertex){at, vec3_scale(normal, vec3_dot(normal, steps[2]) < 0 ? -1 : 1), vec3_normalize(steps[3])};
}

static void baked_vertices_match_the_formula(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        scene scene;
        float positions[3 * VERTICES + 1], normals[3 * VERTICES + 1], tangents[4 * VERTICES + 1];
        scene_open(&scene, seed);
        skin_bake(&scene.skin, &scene.pose, positions, normals, tangents);
        for (size_t v = 0; v < VERTICES; v++) {
            vertex expected = reference(&scene, v);
            assert_near(vec3_distance(vec3_from_floats(positions + 3 * v), expected.position), 0, 1e-5);
            assert_near(vec3_distance(vec3_from_floats(normals + 3 * v), expected.normal), 0, 2e-6);
            assert_near(vec3_distance(vec3_from_floats(tangents + 4 * v), expected.tangent), 0, 2e-6);
            assert_near(tangents[4 * v + 3], v % 2 ? 1 : -1, 0);
        }
        shelf_close(&scene.shelf);
    }
}

/* The planner tests a selection's points, and the level is given the baked ones. */
static void a_selection_gives_the_same_points_as_the_whole(void **state) {
    (void)state;
    const uint32_t chosen[] = {102, 0, 6, 7, 51};
    scene scene;
    skin selection;
    float positions[3 * VERTICES + 1], normals[3 * VERTICES + 1], tangents[4 * VERTICES + 1];
    float4 points[COUNT_OF(chosen)];
    box3 expected = BOX3_EMPTY;
    scene_open(&scene, 1);
    skin_bake(&scene.skin, &scene.pose, positions, normals, tangents);
    assert_true(skin_select(&scene.shelf.arena, &scene.skin, chosen, COUNT_OF(chosen), false, &selection));
    box3 box = box4_to_box3(skin_points(&selection, &scene.pose, points));
    for (size_t i = 0; i < COUNT_OF(chosen); i++) {
        assert_memory_equal(&points[i], positions + 3 * chosen[i], 3 * sizeof(float));
        expected = box3_with(expected, float4_to_vec3(points[i]));
    }
    assert_true(box3_contains(box, expected) && box3_contains(expected, box));
    shelf_close(&scene.shelf);
}

static void normals_of_a_collapsed_bone_stay_unit_length(void **state) {
    (void)state;
    scene scene;
    float positions[3 * VERTICES + 1], normals[3 * VERTICES + 1], tangents[4 * VERTICES + 1];
    scene_open(&scene, 1);
    scene.palette[SLOTS - 1] = matrix4_from_affine(&(affine){0});
    skin_bake(&scene.skin, &scene.pose, positions, normals, tangents);
    for (size_t v = 0; v < VERTICES; v++) {
        assert_near(vec3_length(vec3_from_floats(normals + 3 * v)), 1, 1e-6);
        assert_near(vec3_length(vec3_from_floats(tangents + 4 * v)), 1, 1e-6);
    }
    shelf_close(&scene.shelf);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(baked_vertices_match_the_formula),
        cmocka_unit_test(a_selection_gives_the_same_points_as_the_whole),
        cmocka_unit_test(normals_of_a_collapsed_bone_stay_unit_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

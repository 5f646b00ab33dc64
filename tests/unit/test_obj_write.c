#include "support/sample_level.h"

#include "base/maths.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *text_of(const mw_level *level, const char *name) {
    write_scratch_level(obj_write, level, "level.obj");
    char *text = read_whole_file(scratch(name).text, NULL);
    assert_non_null(text);
    return text;
}

static size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}

static void visible_pieces_are_objects_in_world_space(void **state) {
    (void)state;
    sample_level sample;
    sample_level_init(&sample);
    char *text = text_of(&sample.model, "level.obj");
    /* The UVs are the second set, halved by the material and turned over. */
    assert_contains(text, "mtllib level.mtl\no floor_0\n"
                          "v -2 0 -2 1 1 1\nv 2 0 -2 1 1 1\nv -2 0 2 1 1 1\nv 2 0 2 0.537 0.537 0.537\n"
                          "vt 0 1\nvt 1 1\nvt 0 0\nvt 1 0\n"
                          "vn 0 1 0\nvn 0 1 0\nvn 0 1 0\nvn 0 1 0\n"
                          "usemtl Floor_tiles\nf 1/1/1 3/3/3 2/2/2\nf 2/2/2 3/3/3 4/4/4\n"
                          "o floor_1\nv 2 0 -2 1 1 1\nv 6 2 -2 1 1 1\n");
    assert_contains(text, "f 5/5 7/7 6/6\n");
    assert_contains(text, "usemtl Lamp\nf 9 11 10\n");
    assert_contains(text, "usemtl default\nl 17 24\n");
    assert_contains(text, "usemtl default\np 32\no Küste_\"_1\"_3\n");
    assert_int_equal(count_of(text, "\nf "), 2 + 2 + 12 + 12);
    assert_null(strstr(text, "navmesh"));
    assert_null(strstr(text, "start"));
    free(text);
}

static vec3 read_vector(char *text) {
    double values[3];
    for (size_t i = 0; i < 3; i++) values[i] = strtod(text, &text);
    return vec3_from_doubles(values);
}

/* Positive if the faces turn outward. */
static double enclosed_volume(char *text) {
    vec3 vertices[64] = {{0}};
    size_t count = 0;
    double volume = 0;
    for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n")) {
        if (strncmp(line, "v ", 2) == 0) vertices[++count] = read_vector(line + 2);
        if (strncmp(line, "f ", 2) != 0) continue;
        vec3 corners = read_vector(line + 2);
        volume +=
            vec3_dot(vertices[(int)corners.x], vec3_cross(vertices[(int)corners.y], vertices[(int)corners.z])) / 6;
    }
    return volume;
}

static void a_mirrored_piece_still_faces_outward(void **state) {
    (void)state;
    sample_level sample;
    sample_level_init(&sample);
    sample.model.pieces = &sample.pieces[SAMPLE_MIRROR], sample.model.piece_count = 1;
    char *text = text_of(&sample.model, "level.obj");
    assert_near(enclosed_volume(text), 2, 1e-9);
    free(text);
}

static void normals_follow_an_uneven_mirror(void **state) {
    (void)state;
    const float positions[] = {1, 0, 0, 0, 1, 0, 1, 0, 1}, side = 0.70710678f;
    const float normals[] = {side, side, 0, side, side, 0, side, side, 0};
    const mw_primitive slope = {MW_TRIANGLES, -1, 3, positions, normals, .indices = (uint32_t[]){0, 1, 2}, 3};
    const mw_piece piece = {"0", "prop", .transform = {{0}, {0, 0, 0, 1}, {-3, 4, 1}}, .collider = -1};
    char *text = text_of(&(mw_level){"test", .pieces = &piece, 1, &(mw_mesh){"", &slope, 1}, 1}, "level.obj");
    assert_contains(text, "vn -0.8 0.6 0\nusemtl default\nf 3//3 2//2 1//1\n");
    free(text);
}

static void materials_and_textures_lie_beside_it(void **state) {
    (void)state;
    sample_level sample;
    sample_level_init(&sample);
    char *text = text_of(&sample.model, "level.mtl"), image[64] = "";
    assert_contains(text, "newmtl Lamp\nillum 2\nKd 1 0.5 0\n");
    assert_contains(text, "Ke 2 1 0\nNs 250\nPr 0.5\nPm 1\nd 0.75\n");
    assert_contains(text, "map_Kd -clamp on ");
    assert_int_equal(sscanf(strstr(text, "map_Kd"), "map_Kd -clamp on %63s", image), 1);
    assert_true(files_are_equal(scratch(image).text,
                                scratch_write_bytes("given", sample.image.data, sample.image.size).text));
    free(text);
}

static void material_names_are_made_unique(void **state) {
    (void)state;
    sample_level sample;
    sample_level_init(&sample);
    sample.materials[SAMPLE_TILES].name = sample.materials[SAMPLE_LAMP].name = "default";
    char *text = text_of(&sample.model, "level.obj"), *library = text_of(&sample.model, "level.mtl");
    assert_contains(text, "usemtl default\nf 1/1/1");
    assert_contains(text, "usemtl default_2\nf 9 ");
    assert_contains(text, "usemtl default_3\nl ");
    assert_contains(library, "newmtl default_2\nillum 2\nKd 1 0.5 0\n");
    assert_int_equal(count_of(library, "newmtl default"), 3);
    free(text), free(library);
}

static bool write_obj_and_gltf(output_set *set, const mw_level *level, const char *path) {
    return obj_write(set, level, path) && gltf_write(set, level, scratch("both/../both/level.gltf").text);
}

static void an_obj_and_a_gltf_share_their_textures(void **state) {
    (void)state;
    sample_level sample;
    sample_level_init(&sample);
    write_scratch_level(write_obj_and_gltf, &sample.model, "both/level.obj");
    char *library = read_whole_file(scratch("both/level.mtl").text, NULL), image[64] = "";
    char *gltf = read_whole_file(scratch("both/level.gltf").text, NULL);
    assert_int_equal(sscanf(strstr(library, "map_Kd"), "map_Kd -clamp on %63s", image), 1);
    assert_contains(gltf, image);
    free(library), free(gltf);
}

static void lack_of_memory_is_an_error(void **state) {
    (void)state;
    sample_level sample;
    sample_level_init(&sample);
    assert_writer_survives_lack_of_memory(obj_write, &sample.model, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(visible_pieces_are_objects_in_world_space),
        cmocka_unit_test(a_mirrored_piece_still_faces_outward),
        cmocka_unit_test(normals_follow_an_uneven_mirror),
        cmocka_unit_test(materials_and_textures_lie_beside_it),
        cmocka_unit_test(material_names_are_made_unique),
        cmocka_unit_test(an_obj_and_a_gltf_share_their_textures),
        cmocka_unit_test(lack_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

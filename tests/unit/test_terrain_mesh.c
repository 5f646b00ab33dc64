#include "generators/terrain/chunk.h"
#include "support/painted.h"
#include "support/shortage.h"

#include <stdlib.h>
#include <string.h>

static const mw_primitive *primitive_of(const mw_level *level, const char *id) {
    return level->meshes[given_piece(level, id)->mesh].primitives;
}

static bitmap texture_of(const mw_level *level, const char *id) {
    const mw_material *material = &level->materials[primitive_of(level, id)->material];
    const mw_image *image = &level->images[level->textures[material->base_color_texture].image];
    return image_from_bytes(image->data, image->size, PIXELS_RGB8);
}

static vec3 corner_of(const mw_piece *piece, const mw_primitive *primitive, size_t index) {
    return vec3_add(vec3_from_doubles(piece->transform.position),
                    vec3_from_floats(primitive->positions + 3 * (size_t)primitive->indices[index]));
}

/* Checks each vertex against the field, and at full resolution each triangle's middle too. */
static double area_covered(const mw_level *level, bool is_full) {
    double area = 0;
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++) {
        const mw_primitive *primitive = level->meshes[piece->mesh].primitives;
        for (size_t i = 0; strcmp(piece->kind, "terrain") == 0 && i < primitive->index_count; i += 3) {
            vec3 a = corner_of(piece, primitive, i), b = corner_of(piece, primitive, i + 1),
                 c = corner_of(piece, primitive, i + 2), middle = vec3_mix(vec3_mix(a, b, 0.5), c, 1.0 / 3);
            area += vec3_cross(vec3_subtract(b, a), vec3_subtract(c, a)).y / 2;
            assert_true(a.y == height_at(level, a.x, a.z));
            if (is_full) assert_near(middle.y, field_height(level->height_field, middle.x, middle.z), 1e-4);
        }
    }
    return area;
}

static void chunks_cover_the_field_on_its_samples(void **state) {
    (void)state;
    mw_level *full = painted_terrain(1, SETTINGS("resolution=[140, 75]", "mesh.chunk=32"));
    mw_level *strided = painted_terrain(1, SETTINGS("resolution=200", "mesh={resolution: 70, chunk: 16}"));
    mw_level *far = painted_chunk(1, 1000, -1000, SETTINGS("unbounded=true", "resolution=100", "mesh.chunk=50"));
    assert_near(area_covered(full, true), 1024 * 1024, 1);
    assert_near(area_covered(strided, false), 1024 * 1024, 1);
    assert_near(area_covered(far, true), 1024 * 1024, 1);
    assert_int_equal(full->piece_count, 5 * 3 + 1);
    assert_int_equal(strided->piece_count, 5 * 5 + 1);
    assert_true(given_piece(full, "sea")->transform.position[1] == 16);
    assert_near(given_piece(far, "chunk2001_-2000")->transform.position[2], -1024000, 1e-9);
    mw_level_free(full), mw_level_free(strided), mw_level_free(far);
}

/* Every edge is either one cell of the border, or has a twin that runs the other way. */
static void check_watertight(uint32_t across, uint32_t along, const mw_primitive *primitive) {
    enum { MOST_VERTICES = 100 };
    uint8_t uses[MOST_VERTICES][MOST_VERTICES] = {{0}};
    uint32_t row = across + 1, open = 0;
    for (size_t i = 0; i < primitive->index_count; i += 3) {
        vec3 corners[3];
        for (size_t k = 0; k < 3; k++) {
            uint32_t from = primitive->indices[i + k], z = from / row;
            assert_int_equal(uses[from][primitive->indices[i + (k + 1) % 3]]++, 0);
            corners[k] = (vec3){from % row, 0, z};
        }
        assert_true(vec3_cross(vec3_subtract(corners[1], corners[0]), vec3_subtract(corners[2], corners[0])).y > 0);
    }
    for (uint32_t a = 0; a < MOST_VERTICES; a++) {
        for (uint32_t b = 0; b < MOST_VERTICES; b++) {
            if (!uses[a][b] || uses[b][a]) continue;
            assert_true((b + 1 == a && a < row) || (a + 1 == b && a / row == along) ||
                        (a + row == b && a % row == 0) || (b + row == a && a % row == across));
            open++;
        }
    }
    assert_int_equal(open, 2 * (across + along));
}

static void every_level_of_detail_keeps_the_whole_border(void **state) {
    (void)state;
    context context;
    assert_true(context_init(&context, NULL));
    arena arena = arena_make(&context);
    for (uint32_t i = 0; i < 9 * 9 * 5; i++) {
        mw_primitive primitive;
        assert_true(chunk_triangulate(&arena, 1 + i % 9, 1 + i / 9 % 9, 1u << i / 81, &primitive));
        check_watertight(1 + i % 9, 1 + i / 9 % 9, &primitive);
    }
    arena_free(&arena);
    mw_level *level = painted_terrain(1, SETTINGS("mesh.lods=3"));
    const mw_piece *piece = given_piece(level, "chunk1_1");
    assert_true(property_of(piece, "lods") == 3);
    for (const mw_mesh *mesh = level->meshes + piece->mesh; mesh < level->meshes + piece->mesh + 3; mesh++) {
        assert_true(mesh[1].primitives->index_count < mesh->primitives->index_count / 2);
        assert_ptr_equal(mesh[1].primitives->positions, mesh->primitives->positions);
    }
    mw_level_free(level);
}

static void neighbours_share_normals_and_pixels(void **state) {
    (void)state;
    two_greys("stripes.png", 40, 250);
    scratch_path path =
        scratch_write("striped.yaml", "generator: terrain\nunbounded: true\nresolution: 33\nlayers:\n"
                                      "  - {name: a, texture: stripes.png, texture_size: 100}\n"
                                      "  - {name: rock, noise: 0.2}\n");
    mw_recipe *recipe = given_recipe(path.text, NULL);
    mw_level *west, *east;
    mw_error error;
    assert_ok(mw_generate_chunk(recipe, 1, 1000, 0, NULL, &west, &error), &error);
    assert_ok(mw_generate_chunk(recipe, 1, 1001, 0, NULL, &east, &error), &error);
    for (size_t row = 0; row < 33; row++)
        assert_memory_equal(primitive_of(west, "chunk1000_0")->normals + 3 * (33 * row + 32),
                            primitive_of(east, "chunk1001_0")->normals + 3 * (33 * row), 3 * sizeof(float));
    bitmap left = texture_of(west, "chunk1000_0"), right = texture_of(east, "chunk1001_0");
    double darkest = 255, brightest = 0;
    assert_int_equal(left.width, 129);
    assert_near(primitive_of(west, "chunk1000_0")->attributes->values[0], 0.5 / 129, 1e-7);
    for (size_t i = 0; i < 129; i++) {
        assert_memory_equal(left.pixels + 3 * (129 * i + 128), right.pixels + 3 * (129 * i), 3);
        darkest = fmin(darkest, left.pixels[3 * i]), brightest = fmax(brightest, left.pixels[3 * i]);
    }
    assert_true(darkest < 90 && brightest > 225);
    free(left.pixels), free(right.pixels);
    mw_level_free(west), mw_level_free(east), mw_recipe_free(recipe);
}

static void check_same_file(const mw_level *a, const mw_level *b) {
    size_t sizes[2];
    char *first = read_whole_file(level_saved_as(a, "a.glb").text, &sizes[0]),
         *second = read_whole_file(level_saved_as(b, "b.glb").text, &sizes[1]);
    assert_true(sizes[0] == sizes[1] && memcmp(first, second, sizes[0]) == 0);
    free(first), free(second);
}

static void an_edit_rebuilds_only_the_chunks_that_it_touches(void **state) {
    (void)state;
    mw_level *level = painted_terrain(4, SETTINGS("mesh.chunk=32"));
    const float *near = primitive_of(level, "chunk2_2")->positions,
                *far = primitive_of(level, "chunk7_7")->positions;
    edit_terrain(&level, SETTINGS("reroll 250,250,350,350"));
    assert_ptr_not_equal(primitive_of(level, "chunk2_2")->positions, near);
    assert_ptr_equal(primitive_of(level, "chunk7_7")->positions, far);
    static const char *const next[] = {"set mesh.chunk=50", "set layers=[rock]", "set mesh=false"};
    for (size_t i = 0; i <= COUNT_OF(next); i++) {
        mw_level *fresh = level_from_json(level_as_json(level));
        check_same_file(level, fresh);
        mw_level_free(fresh);
        if (i < COUNT_OF(next)) edit_terrain(&level, SETTINGS(next[i]));
    }
    assert_int_equal(level->piece_count, 0);
    mw_level_free(level);
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    mw_recipe *recipe = given_recipe(bare_terrain().text, SETTINGS("resolution=17", "mesh={chunk: 8, lods: 1}"));
    for (shortage shortage = {0}; shortage_next(&shortage);) {
        mw_error error;
        mw_level *level = NULL;
        shortage.status = mw_generate(recipe, 1, &shortage.call, &level, &error);
        if (shortage.status == MW_OK)
            shortage.status = mw_level_edit(&level, SETTINGS("reroll 0,0,100,100"), 1, 2, &shortage.call, &error);
        if (level) assert_near(area_covered(level, true), 1024 * 1024, 1);
        mw_level_free(level);
    }
    mw_recipe_free(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chunks_cover_the_field_on_its_samples),
        cmocka_unit_test(every_level_of_detail_keeps_the_whole_border),
        cmocka_unit_test(neighbours_share_normals_and_pixels),
        cmocka_unit_test(an_edit_rebuilds_only_the_chunks_that_it_touches),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

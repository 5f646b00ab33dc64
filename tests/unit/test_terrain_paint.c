#include "support/painted.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BARE "mesh=false"

static size_t sample_count(const mw_height_field *field) {
    return (size_t)field->columns * field->rows;
}

static double share_of(const mw_height_field *field, size_t layer) {
    double sum = 0;
    for (size_t i = 0; i < sample_count(field); i++) sum += field->weights[i * field->layer_count + layer];
    return sum / 255 / (double)sample_count(field);
}

static void the_defaults_put_each_layer_where_it_belongs(void **state) {
    enum { GRASS, SAND, ROCK, SNOW };
    (void)state;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        mw_level *level = painted_terrain(seed, SETTINGS(BARE));
        const mw_height_field *field = level->height_field;
        assert_int_equal(field->layer_count, 4);
        assert_string_equal(field->layers[SNOW].name, "snow");
        for (size_t i = 0; i < sample_count(field); i++) {
            const uint8_t *weights = field->weights + 4 * i;
            assert_int_equal(weights[GRASS] + weights[SAND] + weights[ROCK] + weights[SNOW], 255);
            if (field->heights[i] < field->sea_level - 1) assert_true(weights[SAND] > 200);
            if (field->heights[i] > field->sea_level + 8) assert_int_equal(weights[SAND], 0);
            if (field->heights[i] < 95) assert_int_equal(weights[SNOW], 0);
        }
        assert_true(share_of(field, GRASS) > 0.25 && share_of(field, ROCK) > 0.005);
        mw_level_free(level);
    }
    mw_level *lawn = painted_terrain(1, SETTINGS(BARE, "type=mountains", "size=[200, 10, 200]"));
    mw_level *alps = painted_terrain(1, SETTINGS(BARE, "type=mountains"));
    assert_true(share_of(lawn->height_field, SNOW) == 0 && share_of(alps->height_field, SNOW) > 0.01);
    assert_true(share_of(alps->height_field, SAND) == 0);
    mw_level_free(lawn), mw_level_free(alps);
}

static mw_level *with_layer(const char *rule) {
    char setting[700];
    (void)snprintf(setting, sizeof setting, "layers=[grass, {name: own, color: ff0000, %s}]", rule);
    return painted_terrain(2, SETTINGS(BARE, "type=mountains", setting));
}

static void height_slope_and_curvature_choose_the_samples(void **state) {
    (void)state;
    mw_level *levels[] = {with_layer("height: [60, 100], blend: 0, ragged: 0"),
                          with_layer("slope: [20, 90], blend: 0, ragged: 0"),
                          with_layer("curvature: [0.01, 100], blend: 0, ragged: 0")};
    const mw_height_field *field = levels[0]->height_field;
    for (size_t i = 257; i < sample_count(field) - 257; i++) {
        if (i % 257 == 0 || i % 257 == 256) continue;
        const float *at = field->heights + i;
        double slope = acos((double)field->normals[3 * i + 1]) / DEGREE,
               curvature = (4.0 * *at - at[-1] - at[1] - at[-257] - at[257]) / 16;
        double inside[] = {fmin(*at - 60.0, 100.0 - *at), (slope - 20) / 300, curvature - 0.01};
        for (size_t k = 0; k < COUNT_OF(levels); k++)
            if (fabs(inside[k]) > 1e-3)
                assert_int_equal(levels[k]->height_field->weights[2 * i + 1], inside[k] > 0 ? 255 : 0);
        if (inside[0] > 1e-3) assert_memory_equal(field->colors + 3 * i, "\xff\0\0", 3);
    }
    for (size_t k = 0; k < COUNT_OF(levels); k++) {
        assert_true(share_of(levels[k]->height_field, 1) > 0.05);
        mw_level_free(levels[k]);
    }
}

static void noise_opacity_and_images_cover_their_share(void **state) {
    (void)state;
    two_greys("ramp.png", 0, 255);
    static const struct {
        const char *rule;
        double share;
    } cases[] = {{"noise: {cover: 0.2, wavelength: 40}", 0.2},
                 {"noise: {cover: 0.7, wavelength: 40}", 0.7},
                 {"opacity: 0.4", 0.4},
                 {"height: [0, 160], slope: [0, 90]", 1},
                 {"near: road", 0},
                 {"image: ramp.png", 0.5}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char recipe[256];
        (void)snprintf(recipe, sizeof recipe,
                       "generator: terrain\nresolution: 257\nmesh: false\nlayers: [grass, {name: dirt, %s}]\n",
                       cases[i].rule);
        mw_level *level = given_level_from(scratch_write("share.yaml", recipe).text, NULL, 1);
        const mw_height_field *field = level->height_field;
        assert_near(share_of(field, 1), cases[i].share, 0.04);
        if (i + 1 == COUNT_OF(cases)) assert_true(field->weights[1] == 0 && field->weights[2 * 256 + 1] == 255);
        mw_level_free(level);
    }
}

static void roads_and_pads_are_painted_also_after_an_edit(void **state) {
    (void)state;
    mw_level *level = painted_terrain(
        1,
        SETTINGS(
            BARE, "type=levelled", "layers=[grass, {name: road, near: road, within: 200}, {name: dirt, near: pad}]",
            "constraints={roads: [{from: [100, 300], to: [900, 300]}], pads: [{at: [800, 900], radius: 20}]}"));
    const uint8_t *weights = level->height_field->weights;
    const size_t row = (size_t)3 * 257, column = 3;
    assert_int_equal(weights[75 * row + 25 * column + 1], 255);
    assert_int_equal(weights[225 * row + 200 * column + 2], 255);
    assert_int_equal(weights[225 * row + 207 * column], 255);
    edit_terrain(&level, SETTINGS("move p8_5=512,140,320"));
    mw_level *fresh = level_from_json(level_as_json(level));
    assert_memory_equal(level->height_field->weights, fresh->height_field->weights, 257 * row);
    mw_level_free(level), mw_level_free(fresh);
}

static void paint_agrees_between_chunks_far_out(void **state) {
    (void)state;
    const char *const *settings = SETTINGS(BARE, "unbounded=true", "type=mountains", "resolution=150");
    mw_level *west = painted_chunk(3, 1000, -1000, settings), *east = painted_chunk(3, 1001, -1000, settings);
    for (size_t row = 0; row < 150; row++) {
        size_t last = row * 150 + 149, first = row * 150;
        assert_memory_equal(west->height_field->weights + 4 * last, east->height_field->weights + 4 * first, 4);
        assert_memory_equal(west->height_field->colors + 3 * last, east->height_field->colors + 3 * first, 3);
    }
    mw_level_free(west), mw_level_free(east);
}

static void bad_layers_are_refused_with_a_remedy(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"layers=[{name: a, color: green}]", "six hexadecimal digits"},
                                           {"layers=[{name: a, color: '#12345g'}]", "six hexadecimal digits"},
                                           {"layers=[moss]", "needs a \"color\""},
                                           {"layers=[grass, {name: rock, within: 3}]", "near: road"},
                                           {"layers=[grass, {name: rock, slope: [0, 91]}]", "90"},
                                           {"mesh.lods=7", "6"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        mw_error error = refusal_of(bare_terrain().text, SETTINGS(cases[i][0]), MW_ERROR_INPUT);
        assert_contains(error.message, cases[i][1]);
    }
    scratch_write("text.png", "not an image");
    scratch_path recipe = scratch_write("bad.yaml", "generator: terrain\nlayers: [{name: a, texture: text.png}]\n");
    mw_error error = refusal_of(recipe.text, NULL, MW_ERROR_INPUT);
    assert_contains(error.message, "bad.yaml:2:");
    assert_contains(error.message, "text.png: cannot be read as PNG");
}

static void heightmaps_hold_the_nearest_step_row_by_row(void **state) {
    (void)state;
    mw_level *level = terrain_of(5, SETTINGS("resolution=[505, 300]", "type=rising", "heights=[0, 160]"));
    const mw_height_field *field = level->height_field;
    size_t size;
    uint8_t *raw = (uint8_t *)read_whole_file(level_saved_as(level, "a.r16").text, &size);
    bitmap image = image_from_file(level_saved_as(level, "a.height.png").text, PIXELS_GREY16);
    assert_true(size == 2 * sample_count(field) && image.width == 505 && image.height == 300);
    for (size_t i = 0; i < sample_count(field); i++) {
        long step = lround(field->heights[i] * (65535 / 160.0));
        assert_int_equal(raw[2 * i] | raw[2 * i + 1] << 8, step);
        assert_int_equal(image.pixels[2 * i] << 8 | image.pixels[2 * i + 1], step);
    }
    mw_error error;
    scratch_path splat = scratch("a.splat.png");
    assert_int_equal(mw_level_write(level, SETTINGS(splat.text), 1, NULL, NULL, &error), MW_ERROR_USAGE);
    assert_contains(error.message, "MW_PART_LAYERS");
    free(raw), free(image.pixels), mw_level_free(level);
}

static void a_fifth_layer_goes_in_a_second_splat_map(void **state) {
    (void)state;
    mw_level *level = painted_terrain(
        1, SETTINGS(BARE, "layers=[grass, {name: sand, height: [0, 20]}, {name: rock, slope: [20, 90]}, "
                          "{name: snow, height: [90, 160]}, {name: dirt, noise: 0.3}, {name: rock, noise: 0.1}]"));
    const mw_height_field *field = level->height_field;
    bitmap first = image_from_file(level_saved_as(level, "b.splat.png").text, PIXELS_RGBA8);
    bitmap second = image_from_file(scratch("b.2.splat.png").text, PIXELS_RGBA8);
    assert_true(field->layer_count == 5 && share_of(field, 4) > 0.1);
    for (size_t i = 0; i < sample_count(field); i++) {
        assert_memory_equal(first.pixels + 4 * i, field->weights + 5 * i, 4);
        assert_memory_equal(second.pixels + 4 * i, ((const uint8_t[]){field->weights[5 * i + 4], 0, 0, 0}), 4);
    }
    free(first.pixels), free(second.pixels), mw_level_free(level);
}

static bitmap picture_of(const char *const *settings, mw_view view) {
    mw_level *level = painted_terrain(1, settings);
    scratch_path path = scratch("picture.png");
    mw_output output;
    mw_error error;
    mw_output_init(&output);
    output.view = view, output.picture_size = 200;
    assert_ok(mw_level_write(level, SETTINGS(path.text), 1, &output, NULL, &error), &error);
    mw_level_free(level);
    return image_from_file(path.text, PIXELS_RGB8);
}

static const uint8_t *pixel_at(const bitmap *image, size_t x, size_t y) {
    return image->pixels + 3 * (y * image->width + x);
}

static void the_map_shows_sea_land_light_and_the_lattice(void **state) {
    (void)state;
    bitmap island = picture_of(SETTINGS(BARE), MW_VIEW_TOP);
    const uint8_t *sea = pixel_at(&island, 9, 9), *meadow = pixel_at(&island, 100, 50);
    assert_true(sea[2] > sea[0] + 40 && meadow[1] > meadow[2] + 25);

    /* The light comes from the top left. */
    bitmap lit = picture_of(SETTINGS("type=rising", "direction=45", "layers=[snow]"), MW_VIEW_TOP),
           shaded = picture_of(SETTINGS("type=rising", "direction=225", "layers=[snow]"), MW_VIEW_TOP);
    long difference = 0;
    for (size_t x = 50; x < 150; x++) difference += *pixel_at(&lit, x, x) - *pixel_at(&shaded, x, x);
    assert_true(difference > 500);

    for (int view = MW_VIEW_TOP; view <= MW_VIEW_ISO; view++) {
        size_t whites[2] = {0, 0};
        for (int i = 0; i < 2; i++) {
            bitmap bare = picture_of(SETTINGS("type=noise", "step=128", i ? "until=lattice" : "until=surface"),
                                     (mw_view)view);
            for (size_t p = 0; p < (size_t)bare.width * bare.height; p++)
                whites[i] += bare.pixels[3 * p] > 240 && bare.pixels[3 * p + 2] > 240;
            free(bare.pixels);
        }
        assert_true(whites[0] == 0 && whites[1] >= 81);
    }
    free(island.pixels), free(lit.pixels), free(shaded.pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_defaults_put_each_layer_where_it_belongs),
        cmocka_unit_test(height_slope_and_curvature_choose_the_samples),
        cmocka_unit_test(noise_opacity_and_images_cover_their_share),
        cmocka_unit_test(roads_and_pads_are_painted_also_after_an_edit),
        cmocka_unit_test(paint_agrees_between_chunks_far_out),
        cmocka_unit_test(bad_layers_are_refused_with_a_remedy),
        cmocka_unit_test(heightmaps_hold_the_nearest_step_row_by_row),
        cmocka_unit_test(a_fifth_layer_goes_in_a_second_splat_map),
        cmocka_unit_test(the_map_shows_sea_land_light_and_the_lattice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

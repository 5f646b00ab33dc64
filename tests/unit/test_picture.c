/* Each test draws a few boxes and looks at the pixels where a person would look. */
#include "support/sample_level.h"

#include "base/text.h"
#include "formats/png.h"

#include <stdlib.h>
#include <string.h>

/* Too small for a legend, so that the level is in the middle. */
enum { SIDE = 200 };

typedef struct rgb {
    int red, green, blue;
} rgb;

/* A level of boxes, each with a mesh and a material of its own, and its latest picture. */
enum { MOST_BOXES = 4 };
typedef struct stage {
    mw_level level;
    mw_piece pieces[MOST_BOXES];
    mw_mesh meshes[MOST_BOXES];
    mw_primitive primitives[MOST_BOXES];
    mw_material materials[MOST_BOXES];
    uint32_t inward_indices[36];
    mw_call call;
    mw_output output;
    char warning[512];
    context context;
    arena arena;
    bitmap picture;
} stage;

static void note_warning(void *stage, const char *message) {
    text_append(((struct stage *)stage)->warning, sizeof((struct stage *)stage)->warning, "%s", message);
}

static int set_up(void **state) {
    static stage stage;
    stage = (struct stage){.level = {.pieces = stage.pieces, .meshes = stage.meshes, .materials = stage.materials}};
    for (size_t i = 0; i < 36; i++) stage.inward_indices[i] = sample_cube.indices[35 - i];
    mw_call_init(&stage.call);
    stage.call.warning = note_warning, stage.call.user = &stage;
    mw_output_init(&stage.output);
    stage.output.picture_size = SIDE;
    context_init(&stage.context, NULL);
    stage.arena = arena_make(&stage.context);
    *state = &stage;
    return 0;
}

static int tear_down(void **state) {
    arena_free(&((stage *)*state)->arena);
    return 0;
}

static const vec3 white = {0.8, 0.8, 0.8}, red = {0.8, 0.02, 0.02}, green = {0.02, 0.8, 0.02};

static size_t add_box(stage *stage, vec3 centre, vec3 size, vec3 colour) {
    size_t i = stage->level.piece_count++;
    stage->level.mesh_count = stage->level.material_count = i + 1;
    stage->materials[i] =
        (mw_material){.base_color[3] = 1, .roughness = 1, .base_color_texture = -1, .emissive_texture = -1};
    vec3_to_floats(colour, stage->materials[i].base_color);
    stage->primitives[i] = sample_cube;
    stage->primitives[i].material = (int32_t)i;
    stage->meshes[i] = (mw_mesh){"box", &stage->primitives[i], 1};
    stage->pieces[i] = (mw_piece){"0", "prop", .transform.rotation[3] = 1, .mesh = (int32_t)i, .collider = -1};
    vec3_to_doubles(centre, stage->pieces[i].transform.position);
    vec3_to_doubles(size, stage->pieces[i].transform.scale);
    return i;
}

static mw_status try_to_draw(const stage *stage, const mw_level *level, mw_error *error) {
    return run_writer(picture_write, level, scratch("level.png").text, &stage->output, &stage->call, error);
}

static bitmap draw_level(stage *stage, const mw_level *level, mw_view view) {
    stage->output.view = view;
    mw_error error;
    assert_ok(try_to_draw(stage, level, &error), &error);
    bytes file;
    assert_true(input_read(&stage->arena, scratch("level.png").text, &file));
    assert_true(png_decode(&stage->arena, file, PIXELS_RGB8, &stage->picture));
    return stage->picture;
}

static bitmap draw(stage *stage, mw_view view) {
    return draw_level(stage, &stage->level, view);
}

static rgb pixel(const bitmap *picture, size_t index) {
    const uint8_t *at = picture->pixels + 3 * index;
    return (rgb){at[0], at[1], at[2]};
}

/* At shares of the width and height, from the top left. */
static rgb colour_at(const stage *stage, double across, double down) {
    const bitmap *picture = &stage->picture;
    return pixel(picture, (size_t)(down * picture->height) * picture->width + (size_t)(across * picture->width));
}

static bool is_red(rgb c) {
    return c.red > c.green + 60 && c.red > c.blue + 60;
}

static bool is_green(rgb c) {
    return c.green > c.red + 60 && c.green > c.blue + 60;
}

static bool is_blue(rgb c) {
    return c.blue > c.red + 60 && c.blue > c.green + 60;
}

static bool is_backdrop(rgb c) {
    return c.red < 40 && c.green < 50 && c.blue < 70;
}

/* The share of the picture's pixels that pass the test. */
static double share_of(const stage *stage, bool (*test)(rgb)) {
    size_t count = 0, total = (size_t)stage->picture.width * stage->picture.height;
    for (size_t i = 0; i < total; i++) count += test(pixel(&stage->picture, i));
    return (double)count / (double)total;
}

/* The mean difference of a byte. */
static double difference(bitmap a, bitmap b) {
    assert_int_equal(a.width, b.width);
    assert_int_equal(a.height, b.height);
    size_t total = 3 * (size_t)a.width * a.height;
    double sum = 0;
    for (size_t i = 0; i < total; i++) sum += abs(a.pixels[i] - b.pixels[i]);
    return sum / (double)total;
}

static void the_map_runs_from_blue_to_red_with_x_right_and_z_down(void **state) {
    stage *stage = *state;
    add_box(stage, (vec3){0, 0, 0}, (vec3){4, 1, 4}, white);
    add_box(stage, (vec3){6, 3, 0}, (vec3){4, 1, 4}, white);
    add_box(stage, (vec3){0, 6, 6}, (vec3){4, 1, 4}, white);
    bitmap picture = draw(stage, MW_VIEW_TOP);
    assert_int_equal(picture.width, SIDE);
    assert_int_equal(picture.height, SIDE);
    assert_true(is_blue(colour_at(stage, 0.2, 0.2)));
    assert_true(is_green(colour_at(stage, 0.8, 0.2)));
    assert_true(is_red(colour_at(stage, 0.2, 0.8)));
    assert_true(is_backdrop(colour_at(stage, 0.8, 0.8)));
}

static void the_map_shows_floors_and_not_ceilings(void **state) {
    stage *stage = *state;
    add_box(stage, (vec3){6, 0, 0}, (vec3){4, 4, 4}, white);
    stage->primitives[add_box(stage, (vec3){0, 0, 0}, (vec3){4, 4, 4}, white)].indices = stage->inward_indices;
    draw(stage, MW_VIEW_TOP);
    assert_true(is_blue(colour_at(stage, 0.2, 0.5)));
    assert_true(is_red(colour_at(stage, 0.8, 0.5)));
}

static void a_room_is_cut_open_and_a_solid_is_not(void **state) {
    stage *stage = *state;
    add_box(stage, (vec3){0, 0, 0}, (vec3){1, 1, 1}, red);
    size_t room = add_box(stage, (vec3){0, 0, 0}, (vec3){3, 3, 3}, green);
    for (int turn = 0; turn < 8; turn++) {
        bool is_room = turn & 1;
        stage->primitives[room].indices = is_room ? stage->inward_indices : sample_cube.indices;
        stage->materials[room].double_sided = turn & 2;
        stage->pieces[room].transform.scale[0] = turn & 4 ? -3 : 3;
        draw(stage, MW_VIEW_ISO);
        assert_true((is_room ? is_red : is_green)(colour_at(stage, 0.5, 0.45)));
    }
}

static void faces_are_shaded_apart_and_edges_are_smooth(void **state) {
    stage *stage = *state;
    add_box(stage, (vec3){0, 0, 0}, (vec3){1, 1, 1}, white);
    bitmap picture = draw(stage, MW_VIEW_ISO);
    int top = colour_at(stage, 0.5, 0.25).red, left = colour_at(stage, 0.25, 0.6).red;
    assert_true(top > left + 10 && left > colour_at(stage, 0.75, 0.6).red + 10);
    size_t blended = 0;
    for (size_t i = 0; i < (size_t)picture.width * picture.height / 5; i++)
        blended += pixel(&picture, i).red > 50 && pixel(&picture, i).red < top - 20;
    assert_in_range(blended, 50, 300); /* the two upper edges run about 120 pixels across */
}

static void a_box_casts_a_shadow_to_the_right(void **state) {
    stage *stage = *state;
    add_box(stage, (vec3){0, 0, 0}, (vec3){10, 0.01, 10}, white);
    add_box(stage, (vec3){0, 2, 0}, (vec3){2, 0.01, 2}, red);
    draw(stage, MW_VIEW_ISO);
    assert_true(colour_at(stage, 0.6, 0.47).green < colour_at(stage, 0.35, 0.47).green - 40);
}

static void pieces_that_cross_are_parted_by_a_dark_line(void **state) {
    stage *stage = *state;
    add_box(stage, (vec3){0, 0, 0}, (vec3){10, 0.01, 10}, white);
    add_box(stage, (vec3){0, 2, 0}, (vec3){2, 0.01, 2}, white);
    stage->output.picture_size = 250;
    draw(stage, MW_VIEW_ISO);
    int darkest = 255;
    for (int step = 0; step < 100; step++) {
        int light = colour_at(stage, 0.47, 0.15 + 0.002 * step).green; /* over the far, sunlit edge */
        darkest = light < darkest ? light : darkest;
    }
    assert_in_range(darkest, 50, colour_at(stage, 0.3, 0.5).green - 70);
}

static void alpha_cuts_holes_or_lets_through(void **state) {
    stage *stage = *state;
    add_box(stage, (vec3){0, 0, 0}, (vec3){1, 1, 1}, red);
    mw_material *cover = &stage->materials[add_box(stage, (vec3){0, 0, 0}, (vec3){2, 2, 2}, green)];
    cover->base_color[3] = 0.4f, cover->alpha_mode = MW_ALPHA_MASK, cover->alpha_cutoff = 0.5f;
    draw(stage, MW_VIEW_ISO);
    assert_true(is_red(colour_at(stage, 0.5, 0.4)) && share_of(stage, is_green) == 0);
    cover->alpha_mode = MW_ALPHA_BLEND;
    draw(stage, MW_VIEW_ISO);
    rgb mixed = colour_at(stage, 0.5, 0.4);
    assert_true(mixed.red > mixed.blue + 60 && mixed.green > mixed.blue + 60);
}

static void a_lamp_glows_beyond_its_edge(void **state) {
    stage *stage = *state;
    mw_material *lamp = &stage->materials[add_box(stage, (vec3){0, 0, 0}, (vec3){1, 1, 1}, white)];
    draw(stage, MW_VIEW_ISO);
    double unlit = share_of(stage, is_backdrop);
    lamp->emissive[0] = 5;
    draw(stage, MW_VIEW_ISO);
    assert_true(share_of(stage, is_backdrop) < unlit - 0.02);
}

static void textures_show_and_a_bad_one_is_only_a_warning(void **state) {
    stage *stage = *state;
    sample_level sample;
    sample_level_init(&sample);
    sample.model.piece_count = 1;
    draw_level(stage, &sample.model, MW_VIEW_ISO);
    assert_true(share_of(stage, is_red) > 0.08 && share_of(stage, is_green) > 0.08 &&
                share_of(stage, is_blue) > 0.08);
    assert_string_equal(stage->warning, "");
    sample.image.size = 40;
    draw_level(stage, &sample.model, MW_VIEW_ISO);
    assert_true(share_of(stage, is_red) == 0 && share_of(stage, is_backdrop) < 0.7);
    assert_contains(stage->warning, "tiles.png");
}

static void a_marker_is_a_pin_and_a_navmesh_is_not_drawn(void **state) {
    stage *stage = *state;
    add_box(stage, (vec3){0, 0, 0}, (vec3){4, 4, 4}, red);
    stage->output.picture_size = 400;
    bitmap alone = draw(stage, MW_VIEW_ISO);
    mw_piece *other = &stage->pieces[add_box(stage, (vec3){0, 0, 0}, (vec3){9, 9, 9}, white)];
    other->kind = "navmesh";
    assert_true(difference(alone, draw(stage, MW_VIEW_ISO)) == 0);
    other->kind = "marker", other->name = "start";
    draw(stage, MW_VIEW_ISO);
    assert_true(share_of(stage, is_green) > 0 && share_of(stage, is_red) > 0.3);
}

static void size_and_place_do_not_change_the_picture(void **state) {
    stage *stage = *state;
    add_box(stage, (vec3){0, 0, 0}, (vec3){1, 1, 1}, red);
    bitmap usual = draw(stage, MW_VIEW_ISO);
    const double sizes[] = {1e-30, 1e-3, 1e5, 1e30};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        double size = sizes[i];
        stage->pieces[0].transform = (mw_transform){{1e6 * size, 0, 0}, {0, 0, 0, 1}, {size, size, size}};
        assert_near(difference(usual, draw(stage, MW_VIEW_ISO)), 0, 0.1);
    }
}

static void levels_without_area_are_drawn(void **state) {
    stage *stage = *state;
    const vec3 sizes[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    stage->output.picture_size = 300;
    for (mw_view view = MW_VIEW_TOP; view <= MW_VIEW_ISO; view++) {
        for (size_t i = 0; i <= COUNT_OF(sizes); i++) {
            stage->level.piece_count = 0;
            if (i < COUNT_OF(sizes)) add_box(stage, (vec3){1, 2, 3}, sizes[i], white);
            bitmap picture = draw(stage, view);
            assert_int_equal(picture.width > picture.height ? picture.width : picture.height, 300);
            assert_true(share_of(stage, is_backdrop) > 0.95);
        }
    }
}

static void threads_do_not_change_a_pixel(void **state) {
    stage *stage = *state;
    sample_level sample;
    sample_level_init(&sample);
    stage->output.picture_size = 333;
    for (mw_view view = MW_VIEW_TOP; view <= MW_VIEW_ISO; view++) {
        stage->call.threads = 1;
        bitmap one = draw_level(stage, &sample.model, view);
        stage->call.threads = 3;
        assert_true(difference(one, draw_level(stage, &sample.model, view)) == 0);
    }
}

static void bad_options_are_refused_and_the_least_size_is_not(void **state) {
    stage *stage = *state;
    add_box(stage, (vec3){0, 0, 0}, (vec3){100, 1, 1}, white);
    mw_error error;
    const uint32_t sizes[] = {0, 15, 8193};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        stage->output.picture_size = sizes[i];
        assert_int_equal(try_to_draw(stage, &stage->level, &error), MW_ERROR_USAGE);
        assert_contains(error.message, "use 16 to 8192 pixels");
    }
    stage->output.picture_size = 16;
    assert_int_equal(draw(stage, MW_VIEW_TOP).height, 8);
    assert_int_equal(draw(stage, MW_VIEW_ISO).width, 16);
    stage->output.view = (mw_view)7;
    assert_int_equal(try_to_draw(stage, &stage->level, &error), MW_ERROR_USAGE);
    assert_contains(error.message, "there is no view 7");
}

static void lack_of_memory_is_an_error(void **state) {
    stage *stage = *state;
    sample_level sample;
    sample_level_init(&sample);
    stage->output.picture_size = 256;
    for (stage->output.view = MW_VIEW_TOP; stage->output.view <= MW_VIEW_ISO; stage->output.view++)
        assert_writer_survives_lack_of_memory(picture_write, &sample.model, &stage->output);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_map_runs_from_blue_to_red_with_x_right_and_z_down, set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_map_shows_floors_and_not_ceilings, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_room_is_cut_open_and_a_solid_is_not, set_up, tear_down),
        cmocka_unit_test_setup_teardown(faces_are_shaded_apart_and_edges_are_smooth, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_box_casts_a_shadow_to_the_right, set_up, tear_down),
        cmocka_unit_test_setup_teardown(pieces_that_cross_are_parted_by_a_dark_line, set_up, tear_down),
        cmocka_unit_test_setup_teardown(alpha_cuts_holes_or_lets_through, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_lamp_glows_beyond_its_edge, set_up, tear_down),
        cmocka_unit_test_setup_teardown(textures_show_and_a_bad_one_is_only_a_warning, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_marker_is_a_pin_and_a_navmesh_is_not_drawn, set_up, tear_down),
        cmocka_unit_test_setup_teardown(size_and_place_do_not_change_the_picture, set_up, tear_down),
        cmocka_unit_test_setup_teardown(levels_without_area_are_drawn, set_up, tear_down),
        cmocka_unit_test_setup_teardown(threads_do_not_change_a_pixel, set_up, tear_down),
        cmocka_unit_test_setup_teardown(bad_options_are_refused_and_the_least_size_is_not, set_up, tear_down),
        cmocka_unit_test_setup_teardown(lack_of_memory_is_an_error, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

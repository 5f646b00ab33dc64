/* Stage 3 of terrain: displacement, its masks, and erosion. */
#include "support/support.h"

#include "generators/terrain/erosion_patch.h"
#include "generators/terrain/field.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 257, SAMPLES = SIDE * SIDE, SPACING = 2 };

#define LAND "size: [512, 200, 512]\nresolution: 257\nstep: 64\n"
#define HILLS LAND "type: mountains\nheights: [40, 160]\n"
#define PLAIN LAND "type: levelled\nheights: 100\ndispersion: 0\n"
#define EVERYTHING                                                                                                 \
    "erosion: {mask: {slope: [5, 90], noise: 90, cover: 0.8}}\n"                                                   \
    "displace: [{warp: 20}, {type: ridged, mask: {slope: [15, 90]}}, {type: cellular, mask: {height: [0, 90]}}]\n"

typedef struct sample {
    mw_recipe *recipe;
    mw_level *level;
    const float *heights;
} sample;

static mw_status load(const char *text, mw_recipe **recipe, mw_error *error) {
    char whole[1024];
    snprintf(whole, sizeof whole, "generator: terrain\n%s\n", text);
    return mw_recipe_load(scratch_write("land.yaml", whole).text, NULL, recipe, error);
}

static sample make_chunk(const char *text, int32_t x, int32_t z, uint32_t threads) {
    sample made;
    mw_error error;
    mw_call call;
    mw_call_init(&call);
    call.parts = MW_PART_HEIGHTS, call.threads = threads;
    assert_ok(load(text, &made.recipe, &error), &error);
    assert_ok(mw_generate_chunk(made.recipe, 5, x, z, &call, &made.level, &error), &error);
    made.heights = made.level->height_field->heights;
    return made;
}

static sample make(const char *text) {
    return make_chunk(text, 0, 0, 1);
}

static void release(sample made) {
    mw_level_free(made.level);
    mw_recipe_free(made.recipe);
}

/* In degrees; `i` is not on the border. */
static double slope_at(const float *heights, size_t i) {
    double x = heights[i + 1] - heights[i - 1], z = heights[i + SIDE] - heights[i - SIDE];
    return arc_tangent(sqrt(x * x + z * z), 2 * SPACING) / DEGREE;
}

static bool is_inner(size_t i) {
    return i / SIDE > 0 && i / SIDE < SIDE - 1 && i % SIDE > 0 && i % SIDE < SIDE - 1;
}

static void displacement_adds_detail_and_keeps_the_shape(void **state) {
    (void)state;
    const char *const recipes[] = {HILLS "displace: {amplitude: 6, wavelength: 40}",
                                   HILLS "displace: {amplitude: 6, wavelength: 40, type: ridged}",
                                   HILLS "displace: {amplitude: -6, wavelength: 40, type: cellular, warp: 9}"};
    sample smooth = make(HILLS "displace: []"), stopped = make(HILLS "erosion: true\nuntil: surface");
    assert_memory_equal(smooth.heights, stopped.heights, SAMPLES * sizeof(float));
    for (size_t r = 0; r < COUNT_OF(recipes); r++) {
        sample rough = make(recipes[r]);
        double sum = 0, power = 0;
        for (size_t i = 0; i < SAMPLES; i++) {
            double moved = rough.heights[i] - smooth.heights[i];
            assert_near(moved, 0, 1.6 * 6);
            sum += moved, power += moved * moved;
        }
        assert_near(sum / SAMPLES, 0, 0.4);
        assert_near(sqrt(power / SAMPLES), 0.35 * 6, 0.3);
        release(rough);
    }
    release(smooth), release(stopped);
}

static void an_image_displaces_and_masks(void **state) {
    (void)state;
    scratch_write_bytes("ramp.r16", (uint8_t[]){0, 0, 255, 255, 0, 0, 255, 255}, 8);
    sample whole = make(PLAIN "displace: {image: ramp.r16, amplitude: 10}");
    sample tiled = make(PLAIN "displace: {image: ramp.r16, amplitude: 10, wavelength: 128}");
    sample masked = make(PLAIN "displace: {image: ramp.r16, amplitude: 10, mask: {image: ramp.r16, invert: true}}");
    sample flat = make(PLAIN "displace: []"),
           imported = make("size: [512, 200, 512]\nresolution: 257\nheightmap: ramp.r16");
    for (size_t i = 0; i < SAMPLES; i += SIDE) {
        assert_near(whole.heights[i] - flat.heights[i], -10, 1e-3);
        assert_near(whole.heights[i + 256] - flat.heights[i + 256], 10, 1e-3);
        for (size_t copy = 0; copy <= 4; copy++)
            assert_near(tiled.heights[i + 64 * copy] - flat.heights[i + 64 * copy], copy % 2 ? 10 : -10, 1e-3);
        assert_near(masked.heights[i] - flat.heights[i], -10, 1e-3);
        assert_near(masked.heights[i + 256] - flat.heights[i + 256], 0, 1e-3);
        assert_near(imported.heights[i + 128], 100, 1e-3);
    }
    release(whole), release(tiled), release(masked), release(flat), release(imported);
}

static void masks_follow_the_smooth_surface(void **state) {
    (void)state;
    sample smooth = make(HILLS "displace: []"), rough = make(HILLS);
    sample high = make(HILLS "displace: {mask: {height: [100, 200], softness: 0.05}}");
    sample steep = make(HILLS "displace: {mask: {slope: [20, 90], softness: 0.05}}");
    size_t seen[4] = {0};
    for (size_t i = 0; i < SAMPLES; i++) {
        double height = smooth.heights[i], slope = is_inner(i) ? slope_at(smooth.heights, i) : 18;
        if (height >= 100) seen[0]++, assert_true(high.heights[i] == rough.heights[i]);
        if (height < 90) seen[1]++, assert_true(high.heights[i] == smooth.heights[i]);
        if (slope > 21) seen[2]++, assert_true(steep.heights[i] == rough.heights[i]);
        if (slope < 14.5) seen[3]++, assert_true(steep.heights[i] == smooth.heights[i]);
    }
    for (size_t i = 0; i < COUNT_OF(seen); i++) assert_true(seen[i] > SAMPLES / 50);
    release(smooth), release(rough), release(high), release(steep);
}

static void noise_patches_cover_their_share(void **state) {
    (void)state;
    sample smooth = make(PLAIN "displace: []");
    for (int fifths = 0; fifths <= 5; fifths++) {
        char text[256];
        snprintf(text, sizeof text, PLAIN "displace: {mask: {noise: 15, softness: 0, cover: %g}}", fifths / 5.0);
        sample patchy = make(text);
        double covered = 0;
        for (size_t i = 0; i < SAMPLES; i++) covered += patchy.heights[i] != smooth.heights[i];
        assert_near(covered / SAMPLES, fifths / 5.0, 0.04);
        release(patchy);
    }
    release(smooth);
}

/* Along a row of samples, the sum of the squares of the second differences. */
static double roughness(const float *heights, size_t step) {
    double sum = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        double bend = is_inner(i) ? heights[i - step] - 2 * heights[i] + heights[i + step] : 0;
        sum += bend * bend;
    }
    return sum;
}

static void gullies_run_down_a_slope_and_spare_a_plain(void **state) {
    (void)state;
#define RAMP LAND "type: rising\ndispersion: 0\ndisplace: []\n"
    sample along_x = make(RAMP "erosion: true"), along_z = make(RAMP "erosion: true\ndirection: 90");
    sample smooth = make(RAMP);
    assert_true(roughness(along_x.heights, SIDE) > 4 * roughness(along_x.heights, 1));
    assert_true(roughness(along_z.heights, 1) > 4 * roughness(along_z.heights, SIDE));
    assert_true(roughness(along_x.heights, SIDE) > 100 * roughness(smooth.heights, SIDE));
    sample plain = make(PLAIN "displace: []"), eroded = make(PLAIN "displace: []\nerosion: true");
    for (size_t i = 0; i < SAMPLES; i++) assert_near(eroded.heights[i], plain.heights[i], 1e-3);
    release(along_x), release(along_z), release(smooth), release(plain), release(eroded);
}

enum { PATCH = 120 };

/* A cone, 40 cells high with a slope of 2, on level ground. */
static double erode_cone(erosion_forces forces, float *change) {
    static float planes[1 + EROSION_SPARE_PLANES][PATCH * PATCH];
    erosion_patch patch = {0, 0, PATCH, PATCH, 0, 1, planes[0], {0}};
    for (int i = 0; i < EROSION_SPARE_PLANES; i++) patch.spare[i] = planes[1 + i];
    for (int i = 0; i < PATCH * PATCH; i++) {
        int x = i % PATCH - PATCH / 2, z = i / PATCH - PATCH / 2;
        change[i] = planes[0][i] = (float)greater(40 - 2 * sqrt(x * x + z * z), 0);
    }
    erosion_transport(&patch, 18, &forces);
    assert_int_equal(patch.spoilt, 18);
    double total = 0;
    for (int i = 0; i < PATCH * PATCH; i++) {
        bool is_sound = abs(i % PATCH - PATCH / 2) < 42 && abs(i / PATCH - PATCH / 2) < 42;
        change[i] = is_sound ? patch.heights[i] - change[i] : 0;
        total += change[i];
    }
    return total;
}

static void ground_moves_from_a_slope_to_its_foot(void **state) {
    (void)state;
    static float change[PATCH * PATCH];
    const size_t top = PATCH / 2 * PATCH + PATCH / 2, side = top + 10, foot = top + 21;
    assert_near(erode_cone((erosion_forces){.slide = 1, .talus = 0.8f}, change), 0, 0.01);
    assert_true(change[top] < -3 && change[foot] > 1);
    erode_cone((erosion_forces){.slide = 1, .talus = 2.1f}, change);
    assert_true(change[top] == 0 && change[foot] == 0);
    erode_cone((erosion_forces){.cut = 0.5f, .deposit = 0.5f}, change);
    assert_true(change[side] < -0.1 && change[foot] > 0.3);
}

static void any_window_and_any_thread_count_give_the_same_bits(void **state) {
    (void)state;
    static float part[SAMPLES];
    sample one = make(HILLS EVERYTHING), three = make_chunk(HILLS EVERYTHING, 0, 0, 3);
    assert_memory_equal(one.heights, three.heights, sizeof part);
    context context;
    assert_true(context_init(&context, NULL));
    workspace workspace = {.arena = arena_make(&context)};
    land land = land_of((const level *)one.level);
    /* Each sample of these is one of the level's. */
    const window windows[] = {
        {0, 0, SIDE, SIDE, 2, 2}, {77, 131, 1, 1, 2, 2}, {3, 9, 50, 7, 8, 32}, {1, 0, 2, 3, 256, 256}};
    for (const window *window = windows; window < windows + COUNT_OF(windows); window++) {
        assert_true(field_fill(&land, window, STAGE_DISPLACE, &workspace, part));
        for (size_t i = 0; i < window->count_x * window->count_z; i++) {
            size_t x = (size_t)window_x(window, i % window->count_x),
                   z = (size_t)window_z(window, i / window->count_x);
            assert_memory_equal(&part[i], &one.heights[z / SPACING * SIDE + x / SPACING], sizeof *part);
        }
    }
    arena_free(&workspace.arena);
    release(one), release(three);
}

static void chunks_agree_a_thousand_kilometres_out(void **state) {
    (void)state;
    const char *text = "size: [500, 200, 470]\nresolution: 257\nstep: 61\nunbounded: true\n" EVERYTHING;
    sample here = make_chunk(text, 2000, -2200, 1);
    sample east = make_chunk(text, 2001, -2200, 1), south = make_chunk(text, 2000, -2199, 1);
    assert_memory_equal(here.heights + SAMPLES - SIDE, south.heights, SIDE * sizeof(float));
    for (size_t i = 0; i < SAMPLES; i += SIDE) assert_true(here.heights[i + SIDE - 1] == east.heights[i]);
    assert_memory_not_equal(here.heights, south.heights, SIDE * sizeof(float));
    release(here), release(east), release(south);
}

static void a_moved_point_changes_nothing_beyond_the_reach(void **state) {
    (void)state;
#define FINE "size: [512, 200, 512]\nresolution: 257\nstep: 32\ntype: mountains\n"
    const char *const recipes[] = {FINE, FINE "erosion: true\n", FINE EVERYTHING,
                                   FINE "erosion: {reach: 2, cells: 12}\n"};
    double reaches[COUNT_OF(recipes)];
    for (size_t r = 0; r < COUNT_OF(recipes); r++) {
        char low[512], high[512];
        snprintf(low, sizeof low, "%spoints: [[256, 0, 256]]", recipes[r]);
        snprintf(high, sizeof high, "%spoints: [[256, 200, 256]]", recipes[r]);
        sample before = make(low), after = make(high);
        double furthest = 0;
        for (int i = 0; i < SAMPLES; i++)
            if (before.heights[i] != after.heights[i])
                furthest = greater(furthest, greater(abs(i % SIDE - 128), abs(i / SIDE - 128)) * SPACING / 32);
        reaches[r] = land_of((const level *)before.level).terrain->reach;
        assert_true(furthest > 2 && furthest <= reaches[r]);
        release(before), release(after);
    }
    assert_true(reaches[1] - reaches[0] < 0.7501);
}

static void a_lone_map_is_set_without_its_index(void **state) {
    (void)state;
    sample edited = make(HILLS "displace: [{octaves: 3}]"),
           wanted = make(HILLS "displace: {octaves: 3, amplitude: 9}");
    mw_error error;
    assert_ok(mw_level_edit(&edited.level, (const char *[]){"set displace.amplitude=9"}, 1, 0, NULL, &error),
              &error);
    assert_memory_equal(edited.level->height_field->heights, wanted.heights, SAMPLES * sizeof(float));
    release(edited), release(wanted);
}

static void extreme_options_stay_in_the_volume(void **state) {
    (void)state;
#define TINY "resolution: 33\n"
#define VIOLENT                                                                                                    \
    "displace: [{amplitude: 1e6, wavelength: 0.001, octaves: 16, gain: 1, lacunarity: 4, warp: 1e6}, "             \
    "{amplitude: -1e6, type: ridged, mask: {slope: 90, height: 0, noise: 0.001, softness: 0, invert: true}}]\n"    \
    "erosion: {hydraulic: 1, deposit: 1, thermal: 1, talus: 1, cells: 12, gully_spacing: 1e6}"
    const char *const recipes[] = {TINY "size: [0.001, 1e6, 0.001]\n" VIOLENT,
                                   TINY "size: [1e6, 0.001, 1e6]\n" VIOLENT, TINY "size: [1e6, 1e6, 2e4]\n" VIOLENT,
                                   TINY
                                   "step: [[10, 200], 10, 500]\nerosion: {reach: 16, cells: 64, hydraulic: 0}"};
    for (size_t r = 0; r < COUNT_OF(recipes); r++) {
        sample made = make(recipes[r]);
        const mw_height_field *field = made.level->height_field;
        size_t above_the_floor = 0;
        for (size_t i = 0; i < 33 * 33; i++) {
            assert_true(made.heights[i] >= 0 && made.heights[i] <= (float)field->size[1]);
            above_the_floor += made.heights[i] > 0;
        }
        /* The volume's floor is where a NaN would end up. */
        if (above_the_floor < 300)
            fail_msg("only %zu samples are above the floor in:\n%s", above_the_floor, recipes[r]);
        release(made);
    }
}

static void bad_options_are_refused_at_their_place(void **state) {
    (void)state;
    scratch_write("broken.png", "no picture");
    const char *const cases[][3] = {
        {"displace: {octaves: 17}", "land.yaml:2:21", "1 to 16"},
        {"displace: {wavelength: 0}", "land.yaml:2:24", "wavelength"},
        {"displace: {mask: {softness: 1}}", "land.yaml:2:18", "a mask needs"},
        {"displace: {image: broken.png}", "land.yaml:2:19", "broken.png"},
        {"displace: {image: broken.png, warp: 3}", "land.yaml:2:37", "only noise"},
        {"erosion: {mask: {image: absent.png}}", "land.yaml:2:25", "absent.png"},
        {"erosion: true\nsize: [1000, 100, 1]", "land.yaml:2:10", "a more even lattice"},
        {"displace: {mask: {slope: 9}}\nstep: [[0.1, 99], 9, 99]", "land.yaml:2:26", "a more even lattice"},
        {"erosion: {gully_spacing: 2}", "land.yaml:2:26", "closer than 7 m"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        mw_recipe *recipe;
        mw_error error;
        assert_int_not_equal(load(cases[i][0], &recipe, &error), MW_OK);
        assert_contains(error.message, cases[i][1]);
        assert_contains(error.message, cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(displacement_adds_detail_and_keeps_the_shape),
        cmocka_unit_test(an_image_displaces_and_masks),
        cmocka_unit_test(masks_follow_the_smooth_surface),
        cmocka_unit_test(noise_patches_cover_their_share),
        cmocka_unit_test(gullies_run_down_a_slope_and_spare_a_plain),
        cmocka_unit_test(ground_moves_from_a_slope_to_its_foot),
        cmocka_unit_test(any_window_and_any_thread_count_give_the_same_bits),
        cmocka_unit_test(chunks_agree_a_thousand_kilometres_out),
        cmocka_unit_test(a_moved_point_changes_nothing_beyond_the_reach),
        cmocka_unit_test(a_lone_map_is_set_without_its_index),
        cmocka_unit_test(extreme_options_stay_in_the_volume),
        cmocka_unit_test(bad_options_are_refused_at_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

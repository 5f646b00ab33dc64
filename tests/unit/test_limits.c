/* Requests that are past a limit are refused before the work, and those that just fit never are. */
#include "support/levels.h"

#include "base/text.h"

#define PINES "{file: kits/nature/pine.glb, spacing: "
#define COMB "lsystem={axiom: A, rules: {A: 'F[+B][-B]A', B: 'F[+F]B'}, iterations: "

enum { MEBIBYTE = 1 << 20 };

/* Gives no more than `ceiling`, so that a refusal which comes late fails its test soon. */
typedef struct gauge {
    counting_allocator counter;
    size_t peak, ceiling;
} gauge;

static void *gauge_allocate(void *user, size_t size) {
    gauge *gauge = user;
    size_t held = gauge->counter.live_bytes + size;
    if (held > gauge->ceiling) return NULL;
    if (held > gauge->peak) gauge->peak = held;
    return counting_allocator_use(&gauge->counter).allocate(&gauge->counter, size);
}

static void gauge_release(void *user, void *memory, size_t size) {
    gauge *gauge = user;
    counting_allocator_use(&gauge->counter).release(&gauge->counter, memory, size);
}

typedef struct outcome {
    mw_error error;
    size_t peak, pieces;
} outcome;

static outcome generate(const mw_recipe *recipe, mw_call call, size_t ceiling) {
    gauge gauge = {.ceiling = ceiling};
    outcome outcome = {0};
    mw_level *level;
    call.allocator = (mw_allocator){gauge_allocate, gauge_release, &gauge};
    if (mw_generate(recipe, 1, &call, &level, &outcome.error) == MW_OK) {
        outcome.pieces = level->piece_count;
        mw_level_free(level);
    }
    assert_int_equal(gauge.counter.live_bytes, 0);
    outcome.peak = gauge.peak;
    return outcome;
}

static mw_call default_call(void) {
    mw_call call;
    mw_call_init(&call);
    return call;
}

static void expect_refusal(const char *path, const char *const *settings, size_t mebibytes, const char *limit,
                           const char *remedy) {
    mw_recipe *recipe = given_recipe(path, settings);
    outcome outcome = generate(recipe, default_call(), mebibytes * MEBIBYTE);
    mw_recipe_free(recipe);
    assert_contains(outcome.error.message, limit);
    assert_contains(outcome.error.message, remedy);
    assert_int_equal(outcome.error.status, MW_ERROR_LIMIT);
}

static void too_many_modules_are_refused(void **state) {
    (void)state;
    expect_refusal(EXAMPLE("race"), SETTINGS("count=2000000"), 1, "allows 1000000 pieces", "raise max_pieces");
    expect_refusal(EXAMPLE("race"), SETTINGS("count=1000000"), 1, "limit is 8192 MiB", "lower \"count\"");
    expect_refusal(EXAMPLE("race"), SETTINGS("count=900000", "markers=[{type: coin, count: 200000}]"), 1,
                   "at least 1100000 pieces", "raise max_pieces");
    expect_refusal(EXAMPLE_MINE, SETTINGS("count=1000000"), 16, "limit is 8192 MiB", "raise max_memory");
}

static void too_deep_a_tree_is_refused(void **state) {
    (void)state;
    const char *islands = EXAMPLE("islands");
    expect_refusal(EXAMPLE_MINE, SETTINGS("count=", "depth=1000"), 16, "would grow to over", "lower \"depth\"");
    expect_refusal(islands, SETTINGS("count=", "main_path=", "depth=5000000"), 1, "main path has 5000001 pieces",
                   "lower \"depth\"");
}

/* Each spreads at first as fast as one that is refused. */
static void a_tree_that_something_else_ends_is_made(void **state) {
    (void)state;
    const char *const *cases[] = {
        SETTINGS("depth=100000", "count=4500"),
        SETTINGS("depth=100000", "count=", "pieces.junction.max=700", "pieces.cavern.max=350",
                 "pieces.grotto.max=50"),
        SETTINGS("depth=100000", "count=", "bounds={min: [-230, -45, -230], max: [230, 45, 230]}")};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        mw_recipe *recipe = given_recipe(EXAMPLE_MINE, cases[i]);
        mw_call call = default_call();
        call.parts = 0, call.max_pieces = 40000;
        outcome outcome = generate(recipe, call, SIZE_MAX);
        assert_ok(outcome.error.status, &outcome.error);
        assert_in_range(outcome.pieces, 4096, 40000);
        mw_recipe_free(recipe);
    }
}

static const char forking_late[] =
    "pieces=[{file: kits/mine/cavern.glb, start: true, weight: 0}, {file: kits/mine/tunnel.glb, weight: 5},"
    "{file: kits/mine/junction.glb, weight: 4, along: [0.98, 1]}, {file: kits/mine/cap.glb, cap: true}]";

/* It forks only near the end of its main path, where few rounds are left. */
static void a_tree_that_spreads_only_in_one_part_is_made(void **state) {
    (void)state;
    mw_recipe *recipe = given_recipe(EXAMPLE_MINE, SETTINGS("count=", "depth=800", "main_path=785", forking_late));
    mw_call call = default_call();
    call.parts = 0, call.max_pieces = 10000;
    outcome outcome = generate(recipe, call, SIZE_MAX);
    assert_ok(outcome.error.status, &outcome.error);
    assert_true(outcome.pieces > 4096);
    mw_recipe_free(recipe);
}

static void too_much_ground_is_refused(void **state) {
    (void)state;
    const char *island = EXAMPLE("island");
    expect_refusal(island, SETTINGS("resolution=16385", "mesh.resolution=16385"), 1, "limit is 8192 MiB",
                   "lower \"resolution\"");
    expect_refusal(island, SETTINGS("resolution=8193", "mesh={resolution: 8193, chunk: 4}"), 1, "4194304 chunks",
                   "raise \"mesh.chunk\"");
    expect_refusal(island, SETTINGS("resolution=2049", "mesh={resolution: 2049, chunk: 4, texture: 4096}"), 1,
                   "limit is 8192 MiB", "\"mesh.texture\"");
}

static void too_dense_a_scatter_is_refused(void **state) {
    (void)state;
    const char *island = EXAMPLE("island");
    expect_refusal(island, SETTINGS("resolution=8193", "scatter.0.spacing=0.05"), 1, "allows 32000000",
                   "widen \"spacing\"");
    expect_refusal(island, SETTINGS("resolution=8193", "erosion=false", "scatter=" PINES "0.2}"), 8,
                   "the 1000000 pieces", "widen \"spacing\"");
    expect_refusal(island, SETTINGS("resolution=129", "scatter.3.spacing=0.3", "scatter.3.density=1"), 16,
                   "the 1000000 pieces", "widen \"spacing\"");
}

static void too_large_a_town_is_refused(void **state) {
    (void)state;
    expect_refusal(EXAMPLE("city"), SETTINGS("size=512"), 64, "allows 1000000;", "lower \"size\"");
    expect_refusal(EXAMPLE("cities/tiles"), SETTINGS("size=512"), 64, "allows 1000000;", "lower \"size\"");
    expect_refusal(EXAMPLE("city"), SETTINGS("size=512", "density=0", "parks=0", "trees=0", "furnishing=0"), 64,
                   "limit is 8192 MiB", "lower \"size\"");
    expect_refusal(EXAMPLE("cities/lsystem"), SETTINGS(COMB "130}", "block=200"), 96, "would have at least",
                   "lower \"size\"");
    expect_refusal(EXAMPLE("cities/coast"), SETTINGS("terrain=../../tests/data/wide-plain.yaml"), 64,
                   "would have at least", "lower \"size\"");
}

static void too_many_objects_and_triangles_are_refused(void **state) {
    (void)state;
    const char *braid = EXAMPLE("formations/braid"), *vase = EXAMPLE("shapes/vase");
    expect_refusal(braid, SETTINGS("length=10000000"), 4, "limit is 1000000;", "make fewer");
    expect_refusal(braid, SETTINGS("steps=[{ring: {}}, {duplicate: 100}, {duplicate: 100}, {duplicate: 100}]"), 32,
                   "at least 12363612 objects", "make fewer");
    char nodes[8192] = "nodes={";
    for (int i = 0; i < 513; i++) text_append(nodes, sizeof nodes, "n%d: {box: 1}%s", i, i < 512 ? "," : "}");
    assert_contains(refusal_of(vase, SETTINGS(nodes), MW_ERROR_INPUT).message, "513 entries, and the limit is 512");
    expect_refusal(vase, SETTINGS("nodes={a: {box: {}}, b: {subdivide: {of: a, levels: 32}}}"), 1,
                   "limit is 1000000;", "raise \"max_triangles\"");
    expect_refusal(vase, SETTINGS("nodes={a: {sphere: {}}, b: {array: {of: a, count: 100000, by: [2, 0, 0]}}}"), 4,
                   "limit is 1000000;", "raise \"max_triangles\"");
}

/* The limits are set to just what the level takes. Then one of them is cut to a third. */
static void expect_fit(const char *path, const char *const *settings, bool cuts_pieces, const char *expected) {
    mw_recipe *recipe = given_recipe(path, settings);
    mw_call call = default_call();
    outcome loose = generate(recipe, call, SIZE_MAX);
    assert_ok(loose.error.status, &loose.error);
    call.max_memory = loose.peak, call.max_pieces = loose.pieces;
    outcome tight = generate(recipe, call, SIZE_MAX);
    assert_ok(tight.error.status, &tight.error);
    assert_int_equal(tight.pieces, loose.pieces);
    *(cuts_pieces ? &call.max_pieces : &call.max_memory) /= 3;
    outcome cut = generate(recipe, call, SIZE_MAX);
    assert_contains(cut.error.message, expected);
    assert_int_equal(cut.error.status, MW_ERROR_LIMIT);
    mw_recipe_free(recipe);
}

static void what_just_fits_is_made(void **state) {
    (void)state;
    expect_fit(EXAMPLE_MINE, SETTINGS("count=5000"), false, "the pieces would take over");
    expect_fit(EXAMPLE("island"), SETTINGS("erosion=false", "scatter="), false, "the ground would take over");
    expect_fit(EXAMPLE("island"), SETTINGS("resolution=65", "erosion=false", "scatter=" PINES "5}"), true,
               "widen \"spacing\"");
    expect_fit(EXAMPLE("cavern"), SETTINGS("rooms=7", "room_size=32", "open=0.1", "movement=jump"), false,
               "model would take over");
    expect_fit(EXAMPLE("city"), SETTINGS("size=11", "block=200"), true, "would have at least");
    expect_fit(EXAMPLE("cities/lsystem"), SETTINGS(COMB "27}", "block=60", "trees=0"), true, "lower \"size\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(too_many_modules_are_refused),
        cmocka_unit_test(too_deep_a_tree_is_refused),
        cmocka_unit_test(a_tree_that_something_else_ends_is_made),
        cmocka_unit_test(a_tree_that_spreads_only_in_one_part_is_made),
        cmocka_unit_test(too_much_ground_is_refused),
        cmocka_unit_test(too_dense_a_scatter_is_refused),
        cmocka_unit_test(too_large_a_town_is_refused),
        cmocka_unit_test(too_many_objects_and_triangles_are_refused),
        cmocka_unit_test(what_just_fits_is_made),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

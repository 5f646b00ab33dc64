/* Closed tracks. */
#include "support/atlas.h"
#include "support/judge.h"

#include <stdlib.h>

#define SHARED_CIRCUIT SHARED_FOLDER "/recipes/circuit.yaml"
#define RING "layout=circuit", "count=40", "pieces=[corridor.glb]"

/* In degrees, summed over the pieces in the order that they are driven through. */
typedef struct lap {
    double left, right;
    double most_bank;    /* into the turn */
    double most_adverse; /* out of a sharp one */
    size_t upside_down;  /* joints */
    size_t bridges;      /* places where the way crosses itself, seen from above */
} lap;

static bool cross_from_above(const vec3 *a, const vec3 *b) {
    vec3 p = vec3_subtract(a[1], a[0]), q = vec3_subtract(b[1], b[0]), offset = vec3_subtract(b[0], a[0]);
    double s = vec3_cross(offset, q).y / vec3_cross(p, q).y, t = vec3_cross(offset, p).y / vec3_cross(p, q).y;
    return s > 0 && s < 1 && t > 0 && t < 1;
}

static lap drive(const mw_level *level, size_t count) {
    lap lap = {0};
    vec3 joints[ATLAS_PIECES + 1];
    const mw_piece *piece = level->pieces;
    int32_t entry = 0;
    for (size_t i = 0; i < count; i++) {
        const mw_socket *exit = &piece->sockets[1 - entry];
        affine from = frame_in_world(piece, &piece->sockets[entry].transform),
               to = frame_in_world(piece, &exit->transform);
        double turn = atan2(vec3_cross(to.z, from.z).y, -from.z.x * to.z.x - from.z.z * to.z.z) / DEGREE;
        double bank = (asin(to.x.y) - asin(from.x.y)) / 2 / DEGREE * (turn > 0 ? 1 : -1);
        *(turn > 0 ? &lap.left : &lap.right) += fabs(turn);
        lap.most_bank = fmax(lap.most_bank, bank);
        if (fabs(turn) > 30) lap.most_adverse = fmax(lap.most_adverse, -bank);
        lap.upside_down += to.y.y < -0.5;
        joints[i] = from.origin, joints[i + 1] = to.origin;
        for (size_t k = i + 1 == count; k + 1 < i; k++) lap.bridges += cross_from_above(joints + k, joints + i);
        piece = &level->pieces[exit->piece], entry = exit->socket;
    }
    assert_ptr_equal(piece, level->pieces);
    return lap;
}

static lap assert_one_ring(const mw_level *level, size_t count) {
    atlas *atlas = atlas_of(level);
    assert_int_equal(atlas->count, count);
    assert_int_equal(atlas_loops(atlas), 1);
    assert_int_equal(atlas_shortest_loop(atlas), count);
    assert_near(metric_of(level, "loops"), 1, 0);
    free(atlas);
    return drive(level, count);
}

static void a_circuit_is_one_ring_that_turns_both_ways(void **state) {
    (void)state;
    mw_recipe *recipe = given_recipe(UNTIDY, SETTINGS(RING));
    size_t bridges = 0;
    for (uint64_t seed = 1; seed <= 10; seed++) {
        mw_level *level = given_level(recipe, seed);
        lap lap = assert_one_ring(level, 40);
        assert_sound(level, SETTINGS(NULL), 30);
        assert_true(lap.left > 45 && lap.right > 45);
        bridges += lap.bridges;
        mw_level_free(level);
    }
    assert_true(bridges > 0);
    mw_recipe_free(recipe);
}

static void one_static_straight_becomes_a_race_track(void **state) {
    (void)state;
    if (!has_shared()) skip();
    mw_recipe *recipe = given_recipe(SHARED_CIRCUIT, NULL);
    for (uint64_t seed = 1; seed <= 3; seed++) {
        mw_level *level = given_level(recipe, seed);
        lap lap = assert_one_ring(level, 60);
        world world = world_of_level(level);
        overlaps found = judge_overlaps(&world);
        assert_int_equal(found.crossing + found.inside + found.folded, 0);
        /* The model is solid, so its end faces meet at each joint. */
        assert_int_equal(found.flat, 60);
        assert_true(lap.left > 90 && lap.right > 90 && lap.most_bank < 0.01);
        assert_int_equal(mw_level_check(level, NULL, NULL, NULL), MW_OK);
        world_free(&world);
        mw_level_free(level);
    }
    mw_recipe_free(recipe);
}

static void banking_leans_into_the_turns(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        mw_level *level = given_level_from(UNTIDY, SETTINGS(RING, "banking=12"), seed);
        lap lap = assert_one_ring(level, 40);
        assert_sound(level, NULL, 0);
        assert_true(lap.most_bank > 4 && lap.most_bank <= 12.01 && lap.most_adverse < 1);
        mw_level_free(level);
    }
}

static void with_surface_gravity_a_circuit_has_corkscrews(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        mw_level *level = given_level_from(UNTIDY, SETTINGS(RING, "gravity=surface", "corkscrews=1"), seed);
        assert_true(assert_one_ring(level, 40).upside_down > 0);
        assert_sound(level, NULL, 0);
        mw_level_free(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_circuit_is_one_ring_that_turns_both_ways),
        cmocka_unit_test(one_static_straight_becomes_a_race_track),
        cmocka_unit_test(banking_leans_into_the_turns),
        cmocka_unit_test(with_surface_gravity_a_circuit_has_corkscrews),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

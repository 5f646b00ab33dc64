/* The guards, judged by brute force, and the check, which is handed broken levels. */
#include "support/formations.h"
#include "support/judge.h"

#include <stdio.h>
#include <string.h>

#define CLUTTER                                                                                                    \
    "length: 80\nsteps:\n- scatter: {count: 250, radius: 6, model: [cube, cone, octahedron]}\n- {scale: [[0.5, "   \
    "3], [0.5, 3], [0.5, 3]], jitter: {rotation: 180}}\n"

static vec3 waypoint_at(const mw_level *level, size_t index) {
    return vec3_from_doubles(level->routes->waypoints[index].position);
}

/* From points all over each triangle to the way, and so a little more than the truth. */
static double judge_clearance(const mw_level *level) {
    double least = INFINITY;
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++) {
        for (size_t t = 0; t < triangles_of(level, piece); t++) {
            vec3 at[3];
            corners_of(level, piece, t, at);
            for (size_t w = 1; w < level->routes->waypoint_count; w++) {
                vec3 from = waypoint_at(level, w - 1), along = vec3_subtract(waypoint_at(level, w), from);
                for (int i = 0; i < 49 && fabs(from.y - at[0].y) < 10; i++) {
                    int row = i / 7;
                    vec3 point =
                        vec3_subtract(vec3_mix(vec3_mix(at[0], at[1], i % 7 / 6.0), at[2], row / 6.0), from);
                    least = lesser(least, vec3_distance(point, vec3_scale(along, clamp(vec3_dot(point, along) /
                                                                                           vec3_dot(along, along),
                                                                                       0, 1))));
                }
            }
        }
    }
    return least;
}

static void the_way_is_open_and_can_be_steered(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        double steering = (double)(seed % 3) * 6;
        char text[512];
        snprintf(text, sizeof text, CLUTTER "clearance: 1.5\nsteering: %d", (int)steering);
        mw_level *level = formation_of(text, seed);
        size_t count = level->routes->waypoint_count;
        assert_string_equal(level->routes->name, "main");
        assert_near(vec3_length(waypoint_at(level, 0)), 0, 0);
        assert_near(waypoint_at(level, count - 1).y, -80, 1e-9);
        for (size_t i = 1; i < count; i++) {
            vec3 move = vec3_subtract(waypoint_at(level, i), waypoint_at(level, i - 1));
            assert_true(hypot(move.x, move.z) <= -move.y * steering / 30);
        }
        assert_true(metric_of(level, "min_clearance") >= 1.5);
        assert_near(judge_clearance(level) - metric_of(level, "min_clearance"), 0.025, 0.026);
        assert_int_equal(metric_of(level, "removed_for_clearance"), 250 - level->piece_count);
        assert_true(level->piece_count < 250);
        mw_level_free(level);
    }
}

static void the_way_follows_a_winding_tunnel_and_passes_through_hoops(void **state) {
    (void)state;
    mw_level *level =
        formation_of("clearance: 2\nsteps: [cylinder: {radius: 6}, move: [12 * sin(distance), 0, 0]]", 1);
    assert_int_equal(metric_of(level, "removed_for_clearance"), 0);
    for (size_t i = 0; i < level->routes->waypoint_count; i++) {
        vec3 at = waypoint_at(level, i);
        assert_true(hypot(at.x - 12 * sin(-at.y * DEGREE), at.z) < 3);
    }
    mw_level_free(level);
    level = formation_of("clearance: 2\nsteering: 0\nsteps: [column: {model: torus}, scale: 10]", 1);
    assert_int_equal(level->piece_count, 100);
    assert_near(metric_of(level, "min_clearance"), 3, 0.05);
    mw_level_free(level);
}

static void a_plug_is_bored_through_and_not_gone_round(void **state) {
    (void)state;
    mw_level *level = formation_of("length: 200\nclearance: 1\nsteps: [cylinder: {blocks: 4}, grid: {columns: 21, "
                                   "spacing: 1, from: 60, layer_delta: 60}]",
                                   1);
    assert_in_range(metric_of(level, "removed_for_clearance"), 3 * 4, 3 * 12);
    for (size_t i = 0; i < level->routes->waypoint_count; i++)
        assert_true(hypot(waypoint_at(level, i).x, waypoint_at(level, i).z) < 10);
    mw_level_free(level);
    level = formation_of("clearance: 8\nsteps: [cylinder: {radius: {curve: [14, 7, 7, 14]}}]", 1);
    for (size_t i = 0; i < level->routes->waypoint_count; i++)
        assert_true(hypot(waypoint_at(level, i).x, waypoint_at(level, i).z) < 10);
    mw_level_free(level);
    level = formation_of("length: 10\nclearance: 1\nsteps: [ring: {blocks: 1, radius: 0}, scale: 100]", 1);
    assert_int_equal(level->piece_count, 0);
    mw_level_free(level);
}

static size_t judge_crossings(const mw_level *level) {
    size_t count = 0;
    for (const mw_piece *a = level->pieces; a < level->pieces + level->piece_count; a++) {
        for (const mw_piece *b = level->pieces; b < a; b++) {
            size_t others = triangles_of(level, b);
            for (size_t t = 0; vec3_distance(place_of(a), place_of(b)) < 5.2 && t < triangles_of(level, a) * others;
                 t++) {
                vec3 ours[3], theirs[3];
                corners_of(level, a, t / others, ours);
                corners_of(level, b, t % others, theirs);
                count += judge_triangles(ours, theirs, 0.005) == MEETING_CROSSING;
            }
        }
    }
    return count;
}

static void no_objects_intersect_though_they_may_touch(void **state) {
    (void)state;
    mw_level *loose = formation_of(CLUTTER, 1), *level = formation_of(CLUTTER "no_intersections: true", 1);
    assert_true(judge_crossings(loose) > 0);
    assert_int_equal(judge_crossings(level), 0);
    assert_in_range(level->piece_count, 150, 249);
    mw_level_free(loose);
    mw_level_free(level);
    static const struct {
        const char *steps;
        size_t left;
    } cases[] = {{"column: {layer_delta: 1}", 10},
                 {"column: {layer_delta: 0.5}", 10},
                 {"column, duplicate", 3},
                 {"column, {duplicate: 1, scale: 0.2}", 3},
                 {"column, {column: {model: torus}, scale: 5}", 6}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, "length: 10\nno_intersections: true\nsteps: [%s]", cases[i].steps);
        level = formation_of(text, 1);
        assert_int_equal(level->piece_count, cases[i].left);
        mw_level_free(level);
    }
}

static void no_stretch_is_over_the_budget_and_none_is_thinned_for_nothing(void **state) {
    (void)state;
    mw_level *level = formation_of(
        "budget: {triangles: 1200, stretch: 20}\nsteps: [column, scatter: {count: 2000, from: 100, to: 200}]", 1);
    size_t fullest = 0, outside = 0;
    for (const mw_piece *first = level->pieces; first < level->pieces + level->piece_count; first++) {
        size_t sum = 0;
        for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++) {
            double below = place_of(first).y - place_of(piece).y;
            if (below >= 0 && below < 20) sum += triangles_of(level, piece);
        }
        if (sum > fullest) fullest = sum;
        outside += fabs(place_of(first).y + 150) > 70;
    }
    assert_int_equal(fullest, 1200);
    assert_int_equal(outside, 20 + 44);
    assert_int_equal(metric_of(level, "removed_for_budget"), 2100 - level->piece_count);
    assert_true(level->piece_count > 500);
    mw_level_free(level);
}

static void the_check_finds_each_broken_promise(void **state) {
    (void)state;
    static const char *const cases[][3] = {{"plan/objects/9/position", "[1, -50, 0]", "clearance"},
                                           {"plan/objects/9/position", "[10, -0.5, 0]", "intersection"},
                                           {"plan/objects/9/model", "'sphere'", "budget"},
                                           {"plan/way", "[[0, 0, 0], [0, -60, 0]]", "way"},
                                           {"plan/way", "[]", "way"},
                                           {"plan/way", "[[0, 0, 0], [3, -50, 0], [0, -100, 0]]", "steering"}};
    mw_level *sound = formation_of(
        "length: 100\nclearance: 2\nsteering: 1\nno_intersections: true\nbudget: 2400\nsteps: [cylinder]", 1);
    assert_int_equal(sound->piece_count, 200);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *saved = level_as_json(sound);
        json_edit(saved, cases[i][0], "%s", cases[i][1]);
        mw_level *level = level_from_json(saved);
        mw_report *report;
        assert_int_equal(mw_level_check(level, NULL, &report, NULL), MW_ERROR_CHECK);
        assert_int_equal(report->fault_count, 1);
        for (size_t k = 0; k < report->finding_count; k++)
            if (report->findings[k].severity == MW_SEVERITY_FAULT)
                assert_string_equal(report->findings[k].rule, cases[i][2]);
        mw_report_free(report);
        mw_level_free(level);
    }
    mw_level_free(sound);
}

static bool stop_early_in_the_survey(void *reports, const char *stage, double done) {
    return strcmp(stage, "surveying") != 0 || done > 0.2 || ++*(int *)reports < 3;
}

static void the_survey_of_a_few_vast_objects_can_be_cancelled(void **state) {
    (void)state;
    const char *text =
        "{generator: formation, length: 400, clearance: 2, steps: [{scatter: {count: 200, radius: 9, "
        "model: pyramid}}, {scale: [65536, 60, 60]}]}";
    mw_recipe *recipe = given_recipe(scratch_write("vast.yaml", text).text, NULL);
    int reports = 0;
    mw_call call;
    mw_level *level;
    mw_call_init(&call);
    call.progress = stop_early_in_the_survey, call.user = &reports;
    assert_int_equal(mw_generate(recipe, 1, &call, &level, NULL), MW_ERROR_CANCELLED);
    mw_recipe_free(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_way_is_open_and_can_be_steered),
        cmocka_unit_test(the_way_follows_a_winding_tunnel_and_passes_through_hoops),
        cmocka_unit_test(a_plug_is_bored_through_and_not_gone_round),
        cmocka_unit_test(no_objects_intersect_though_they_may_touch),
        cmocka_unit_test(no_stretch_is_over_the_budget_and_none_is_thinned_for_nothing),
        cmocka_unit_test(the_survey_of_a_few_vast_objects_can_be_cancelled),
        cmocka_unit_test(the_check_finds_each_broken_promise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

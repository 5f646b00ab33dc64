/* A city's road network, judged from the public model by plain code of the test's own. */
#include "support/edits.h"
#include "support/shortage.h"

#include "analysis/roads/check.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

#define CITIES SOURCE_FOLDER "/examples/cities/"
#define WILD "jitter: 1\nwarp: 1\navenues: 3\navenue_lanes: 3\none_way: 0.6\nroundabouts: 0.3\n"

static scratch_path recipe_file(const char *options) {
    char text[1024] = "generator: city\n";
    text_append(text, sizeof text, "%s", options);
    return scratch_write("city.yaml", text);
}

static mw_level *city_from(const char *path, uint64_t seed) {
    mw_recipe *recipe;
    mw_level *level;
    mw_error error;
    mw_call call;
    mw_call_init(&call);
    call.parts = MW_PART_ROADS | MW_PART_LANES;
    assert_ok(mw_recipe_load(path, NULL, &recipe, &error), &error);
    assert_ok(mw_generate(recipe, seed, &call, &level, &error), &error);
    mw_recipe_free(recipe);
    return level;
}

static mw_level *city_of(const char *options, uint64_t seed) {
    return city_from(recipe_file(options).text, seed);
}

static void assert_bad_recipe(const char *options, const char *message) {
    mw_recipe *recipe;
    mw_error error;
    assert_int_equal(mw_recipe_load(recipe_file(options).text, NULL, &recipe, &error), MW_ERROR_INPUT);
    assert_contains(error.message, message);
}

/* The first rule that the network breaks, or "". */
static const char *broken_rule(const mw_road_network *roads, bool is_told) {
    context context;
    assert_true(context_init(&context, NULL));
    report *report = report_make(&context);
    const char *rule = "";
    assert_true(road_network_check(roads, 0.12, report));
    for (size_t i = report->findings.count; i-- > 0;) {
        if (report->findings.items[i].severity != MW_SEVERITY_FAULT) continue;
        rule = report->findings.items[i].rule;
        if (is_told) print_error("%s\n", report->findings.items[i].message);
    }
    report_free(report);
    return rule;
}

/* Distances from the start of one lane to that of each, by Bellman and Ford. To be freed. */
static double *distances_from(const mw_road_network *roads, int32_t start, bool is_backward) {
    double *distances = malloc(roads->lane_count * sizeof *distances);
    for (size_t i = 0; i < roads->lane_count; i++) distances[i] = (int32_t)i == start ? 0 : INFINITY;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t i = 0; i < roads->lane_count; i++) {
            for (size_t k = 0; k < roads->lanes[i].next_count; k++) {
                size_t next = (size_t)roads->lanes[i].next[k], from = is_backward ? next : i,
                       to = is_backward ? i : next;
                if (distances[from] + roads->lanes[i].length >= distances[to]) continue;
                distances[to] = distances[from] + roads->lanes[i].length, has_changed = true;
            }
        }
    }
    return distances;
}

static vec3 lane_point(const mw_lane *lane, size_t index) {
    return vec3_from_doubles(lane->points + 3 * index);
}

static void assert_drivable(const mw_level *level) {
    const mw_road_network *roads = level->roads;
    double *there = distances_from(roads, 1, false), *back = distances_from(roads, 1, true);
    for (const mw_lane *lane = roads->lanes; lane < roads->lanes + roads->lane_count; lane++) {
        if (lane->type != MW_LANE_DRIVING) continue;
        assert_true(isfinite(there[lane - roads->lanes]) && isfinite(back[lane - roads->lanes]));
        double length = 0;
        for (size_t i = 1; i < lane->point_count; i++)
            length += vec3_length(levelled(vec3_subtract(lane_point(lane, i), lane_point(lane, i - 1))));
        assert_near(length / lane->length, 1, 0.005);
        for (size_t i = 0; i < lane->next_count; i++)
            assert_true(vec3_distance(lane_point(lane, lane->point_count - 1),
                                      lane_point(&roads->lanes[lane->next[i]], 0)) < 0.01);
    }
    free(there), free(back);
    assert_string_equal(broken_rule(roads, true), "");
}

static void every_kind_of_town_can_be_driven(void **state) {
    (void)state;
    static const char *const recipes[] = {
        "size: 7\n" WILD,
        "size: 7\nblock: 40\nremove: 0.5\n" WILD,
        "size: 2\nremove: 0\n",
        "size: 2\nremove: 0\nblock: 30\n",
        "size: [2, 9]\n" WILD,
        "size: 5\navenues: 1\nremove: 0\n",
        "size: 6\none_way: 1\nroundabouts: 1\n",
        "size: 6\nlane_width: 2\nsidewalk_width: 8\n" WILD,
        "lsystem: {axiom: A, rules: {A: AB, B: BA}}\n",
        "lsystem: {axiom: F}\n",
        "lsystem: {axiom: X, rules: {X: '=[+X]F[-X]+X'}, iterations: 4, angle: [20, 110]}\n"};
    for (size_t i = 0; i < COUNT_OF(recipes); i++) {
        for (uint64_t seed = 1; seed <= 4; seed++) {
            mw_level *level = city_of(recipes[i], seed);
            assert_drivable(level);
            mw_level_free(level);
        }
    }
}

static void a_full_grid_has_its_junctions_and_remove_1_leaves_a_tree(void **state) {
    (void)state;
    mw_level *grid = city_of("size: [6, 5]\nblock: 100\nremove: 0\nsignals: 1\n", 1),
             *tree = city_of("remove: 1\n", 1);
    assert_int_equal(metric_of(grid, "junctions"), 6 * 5 - 4);
    assert_near(metric_of(grid, "four_way_share"), 12.0 / 26, 1e-9);
    assert_near(metric_of(grid, "road_length"), 100 * (5 * 5 + 6 * 4) - 4 * (2 - PI / 2) * 16, 0.1);
    assert_int_equal(grid->roads->signal_count, 4 * 12 + 3 * 14);
    assert_int_equal(tree->roads->street_count, tree->roads->junction_count - 1);
    assert_true(metric_of(tree, "dead_ends") > 10 && metric_of(tree, "road_length") > 130 * 80);
    assert_drivable(tree);
    mw_level_free(grid), mw_level_free(tree);
}

static void traffic_keeps_right_and_lights_keep_it_apart(void **state) {
    (void)state;
    mw_level *level = city_of("size: 4\nremove: 0\nsignals: 1\n", 1);
    const mw_road_network *roads = level->roads;
    mw_lane_place place;
    mw_error error;
    assert_ok(mw_roads_nearest(roads, (double[]){120, 0, 79}, (double[]){1, 0, 0}, &place, &error), &error);
    assert_true(vec3_distance(vec3_from_doubles(place.position), (vec3){120, 0, 81.75}) < 0.001);
    assert_ok(mw_roads_nearest(roads, (double[]){120, 0, 79}, NULL, &place, &error), &error);
    assert_near(place.forward[0], -1, 1e-9);
    for (const mw_signal *a = roads->signals; a < roads->signals + roads->signal_count; a++)
        for (const mw_signal *b = roads->signals; b < a; b++)
            if (a->junction == b->junction && a->green[0] < b->green[1] && b->green[0] < a->green[1])
                assert_near(vec3_dot(arm_pose(roads, a->arm).forward, arm_pose(roads, b->arm).forward), -1, 1e-9);
    mw_level_free(level);
}

static void routes_are_the_shortest(void **state) {
    (void)state;
    mw_level *level = city_of("size: 6\n" WILD, 3);
    const mw_road_network *roads = level->roads;
    const mw_lane_place *from = &roads->spawns[1];
    double *distances = distances_from(roads, from->lane, false);
    mw_error error;
    mw_drive *drive;
    for (const mw_lane_place *to = roads->spawns; to < roads->spawns + roads->spawn_count; to++) {
        mw_lane_place found;
        assert_ok(mw_roads_nearest(roads, to->position, to->forward, &found, &error), &error);
        assert_true(found.lane == to->lane && fabs(found.along - to->along) < 0.01);
        assert_ok(mw_roads_route(roads, from, to, NULL, &drive, &error), &error);
        double length = to->along - from->along;
        for (size_t i = 0; i + 1 < drive->lane_count; i++) {
            const mw_lane *lane = &roads->lanes[drive->lanes[i]];
            size_t k = 0;
            while (k < lane->next_count && lane->next[k] != drive->lanes[i + 1]) k++;
            assert_true(k < lane->next_count);
            length += lane->length;
        }
        assert_true(drive->lanes[0] == from->lane && drive->lanes[drive->lane_count - 1] == to->lane &&
                    length >= 0);
        assert_near(drive->length, length, 1e-6);
        if (to->lane != from->lane) assert_near(length, distances[to->lane] + to->along - from->along, 0.01);
        mw_drive_free(drive);
    }
    assert_int_equal(mw_roads_route(roads, from, &(mw_lane_place){.lane = 0}, NULL, &drive, &error),
                     MW_ERROR_RULES);
    assert_int_equal(mw_roads_route(roads, from, &(mw_lane_place){.lane = -1}, NULL, &drive, &error),
                     MW_ERROR_USAGE);
    free(distances), mw_level_free(level);
}

/* How far the point is from the nearest of the points that driving lanes list. */
static double distance_to_lane_points(const mw_road_network *roads, vec3 point) {
    double least = INFINITY;
    for (const mw_lane *lane = roads->lanes; lane < roads->lanes + roads->lane_count; lane++)
        for (size_t i = 0; lane->type == MW_LANE_DRIVING && i < lane->point_count; i++)
            least = lesser(least, vec3_distance(lane_point(lane, i), point));
    return least;
}

static void the_index_finds_what_a_search_of_every_road_does(void **state) {
    (void)state;
    mw_level *level = city_of("size: 6\n" WILD, 3);
    mw_road_network plain = *level->roads;
    assert_non_null(plain.index);
    plain.index = NULL;
    for (int i = 0; i < 1000; i++) {
        double point[3] = {i * 37 % 601 - 100, 0, i * 91 % 599 - 100}, heading[3] = {i % 7 - 3, 0, i % 5 - 2};
        const double *forward = i % 2 ? heading : NULL;
        mw_lane_place found, expected;
        assert_int_equal(mw_roads_nearest(level->roads, point, forward, &found, NULL), MW_OK);
        assert_int_equal(mw_roads_nearest(&plain, point, forward, &expected, NULL), MW_OK);
        assert_true(found.lane == expected.lane && found.along == expected.along);
        double distance = vec3_distance(vec3_from_doubles(found.position), vec3_from_doubles(point));
        if (!forward) assert_true(distance <= distance_to_lane_points(&plain, vec3_from_doubles(point)) + 0.01);
    }
    mw_level_free(level);
}

static void drawings_and_rules_are_followed(void **state) {
    (void)state;
    mw_level *tile = city_of("size: 3\ntiles: [\"    +\\n    H\\n+===o---+\\n    | \\n    +---+\"]\n", 1);
    assert_true(metric_of(tile, "roundabouts") == 1 && metric_of(tile, "dead_ends") == 4);
    /* Two strokes that cross where both have a stop; then two that cross elsewhere, and one that ends on the first.
     */
    mw_level *cross = city_of("block: 160\nlsystem: {axiom: '[FF]f+f|FF', snap: 30}\n", 1);
    assert_true(metric_of(cross, "junctions") == 1 && metric_of(cross, "four_way_share") == 1);
    mw_level *slant = city_of("block: 160\nlsystem: {axiom: '[FFF][+F--FF]f+f--F', angle: 50, snap: 30}\n", 1);
    assert_true(metric_of(slant, "junctions") == 2 && metric_of(slant, "four_way_share") == 0.5);
    mw_level_free(tile), mw_level_free(cross), mw_level_free(slant);
    assert_bad_recipe("lsystem: {axiom: A, rules: {A: AB, B: BA}, iterations: 900}\n", "1703936 symbols in 18");
    assert_bad_recipe("lsystem: {axiom: 'F]['}\n", "do not pair up");
    assert_bad_recipe("lsystem: {axiom: F, rules: {FF: F}}\n", "not a symbol");
    assert_bad_recipe("lsystem: {axiom: X}\n", "draws a street");
    assert_bad_recipe("tiles: ['+-+-']\n", "character 4 of line 1");
    assert_bad_recipe("roads: tiles\n", "needs \"tiles\"");
    assert_bad_recipe("terrain: city.yaml\n", "generator: terrain");
}

static void streets_on_terrain_bridge_and_tunnel(void **state) {
    (void)state;
    double bridges = 0, tunnels = 0;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        mw_level *level = city_from(CITIES "coast.yaml", seed);
        assert_drivable(level);
        bridges += metric_of(level, "bridges"), tunnels += metric_of(level, "tunnels");
        mw_level_free(level);
    }
    assert_true(bridges > 0 && tunnels > 0);
    mw_recipe *recipe;
    mw_level *level;
    mw_error error;
    scratch_write("sea.yaml", "generator: terrain\nresolution: 65\nsea_level: 159\n");
    assert_ok(mw_recipe_load(recipe_file("terrain: sea.yaml\n").text, NULL, &recipe, &error), &error);
    assert_int_equal(mw_generate(recipe, 1, NULL, &level, &error), MW_ERROR_RULES);
    assert_contains(error.message, "no buildable land");
    mw_recipe_free(recipe);
}

/* A rigid grid gets about 8 junctions on such an island. */
static void streets_bend_to_a_steep_island(void **state) {
    (void)state;
    double junctions = 0;
    scratch_write("peak.yaml", "generator: terrain\nresolution: 257\n");
    for (uint64_t seed = 1; seed <= 10; seed++) {
        mw_level *level = city_of("terrain: peak.yaml\n", seed);
        assert_drivable(level);
        junctions += metric_of(level, "junctions") / 10;
        mw_level_free(level);
    }
    assert_true(junctions > 13);
}

/* Of the streets that lie wholly on one side of a rectangle's edge, in any order. */
static uint64_t streets_digest(const mw_road_network *roads, box3 box, bool is_inside) {
    uint64_t sum = 0;
    for (const mw_road *road = roads->roads; road < roads->roads + roads->street_count; road++) {
        box3 own = BOX3_EMPTY;
        for (int end = 0; end < 2; end++)
            own = box3_with(own, vec3_from_doubles(roads->junctions[road->ends[end]].position));
        for (uint32_t i = 0; i < road->curve_count; i++) own = box3_with(own, curve_point(&road->curves[i], 0));
        if (!(is_inside ? box3_contains(box, own) : !box3_overlaps(box3_grown(box, 30), own))) continue;
        sum += (uint64_t)llround(1e3 * road->length) * road->lane_count;
        for (int end = 0; end < 2; end++) sum += (uint64_t)llround(1e3 * vec3_length(road_end(road, end).position));
    }
    return sum;
}

static void a_reroll_keeps_the_rest_and_the_promise(void **state) {
    (void)state;
    static const char *const paths[] = {SOURCE_FOLDER "/examples/city.yaml", CITIES "tiles.yaml",
                                        CITIES "lsystem.yaml", CITIES "coast.yaml"};
    box3 district = {{260, -1e3, 260}, {700, 1e3, 700}};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        mw_level *level = city_from(paths[i], 1);
        uint64_t outside = streets_digest(level->roads, district, false),
                 inside = streets_digest(level->roads, district, true);
        must_edit(&level, "reroll 260,260,700,700");
        assert_true(outside != 0 && streets_digest(level->roads, district, false) == outside);
        assert_true(streets_digest(level->roads, district, true) != inside);
        assert_drivable(level);
        mw_level_free(level);
    }
}

static void pins_and_settings_are_honoured(void **state) {
    (void)state;
    mw_level *level = city_of("size: 8\none_way: 0.3\n", 1);
    box3 pinned = {{-40, -1, -40}, {280, 1, 280}}, all = box3_grown(pinned, 1e4);
    uint64_t before = streets_digest(level->roads, pinned, true);
    must_edit(&level, "pin d0_0");
    must_edit(&level, "reroll -100,-100,900,900");
    assert_true(streets_digest(level->roads, pinned, true) == before);
    assert_refused(MW_ERROR_RULES, "pinned", &level, "reroll d0_0");
    assert_refused(MW_ERROR_RULES, "pinned", &level, "set block=90");
    assert_refused(MW_ERROR_USAGE, "d0_0 to d1_1", &level, "reroll d2_0");
    must_edit(&level, "unpin d0_0");
    before = streets_digest(level->roads, all, true);
    must_edit(&level, "set signals=0");
    assert_true(level->roads->signal_count == 0 && streets_digest(level->roads, all, true) == before);
    must_edit(&level, "set remove=0");
    assert_int_equal(metric_of(level, "junctions"), 60);
    mw_level_free(level);
}

static mw_status open_plan(const char *nodes, const char *edges, const char *roundabouts, mw_error *error) {
    char text[1024] = "";
    mw_call call;
    mw_level *level;
    text_append(text, sizeof text,
                "{\"format\":1,\"generator\":\"city\",\"seed\":1,\"plan\":{\"options\":{\"generator\":\"city\"},"
                "\"assets\":[],\"nodes\":[[0,0,0],%s],\"edges\":[%s],\"roundabouts\":[%s],\"signals\":[0],"
                "\"open_junctions\":[],\"pinned_areas\":[]}}",
                nodes, edges, roundabouts);
    mw_call_init(&call);
    call.parts = MW_PART_ROADS | MW_PART_LANES;
    mw_status status = mw_level_load(scratch_write("plan.json", text).text, &call, &level, error);
    if (status != MW_OK) return status;
    status = mw_level_check(level, NULL, NULL, error);
    mw_level_free(level);
    return status;
}

static void damaged_plans_are_refused(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"[80,0,0]", "[0,2,1,1,0,0]", "", "edges"},
        {"[80,0,0]", "[0,0,1,1,0,0]", "", "apart"},
        {"[80,0,0]", "[0,1,2,1,0,0]", "", "as many lanes"},
        {"[80,0,0]", "[0,1,1,0,0,0]", "", "dead end"},
        {"[80,0,0]", "[0,1,1,1,0,0]", "1", "dead end"},
        {"[9,0,0]", "[0,1,1,1,0,0]", "", "too short"},
        {"[80,0,0]", "[0,1,1,1,0,0],[0,1,1,1,0,0]", "", "too short"},
        {"[80,0,0],[40,0,70]", "[0,1,1,1,0,0],[1,2,1,1,0,0],[2,0,1,1,0,0]", "", "cut off"},
        {"[80,0,0],[0,0,80]", "[0,1,1,1,0,0],[0,2,1,1,0,0]", "7", "roundabouts"},
        {"[80,9,0]", "[0,1,1,1,0,0]", "", "joints"},
    };
    mw_error error;
    assert_ok(open_plan("[80,0,0]", "[0,1,1,1,0,0]", "", &error), &error);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_not_equal(open_plan(cases[i][0], cases[i][1], cases[i][2], &error), MW_OK);
        assert_contains(error.message, cases[i][3]);
    }
}

static void running_out_of_memory_leaks_nothing(void **state) {
    (void)state;
    scratch_write("land.yaml", "generator: terrain\ntype: noise\nsize: [400, 9, 400]\nresolution: 33\n");
    scratch_path path = recipe_file("terrain: land.yaml\none_way: 0.3\nroundabouts: 0.2\n");
    for (shortage shortage = {0}; shortage_next(&shortage);) {
        mw_recipe *recipe = NULL;
        mw_level *level = NULL;
        shortage.call.parts = MW_PART_ROADS;
        shortage.status = mw_recipe_load(path.text, &shortage.call, &recipe, NULL);
        if (shortage.status == MW_OK) shortage.status = mw_generate(recipe, 1, &shortage.call, &level, NULL);
        mw_level_free(level), mw_recipe_free(recipe);
    }
}

/* Other handles leave a curve's ends as they are. */
static void scale_handles(mw_road *road, mw_curve *curve, double factor) {
    for (int axis = 0; axis < 2; axis++) {
        curve->points[1][axis] = mix(curve->points[0][axis], curve->points[1][axis], factor);
        curve->points[2][axis] = mix(curve->points[3][axis], curve->points[2][axis], factor);
    }
    road->length += curve_measure(curve) - curve->length, curve->length = curve_measure(curve);
}

/* Only the rule of room is asked, as such a change breaks others first. */
static void assert_lacks_room(const mw_road_network *roads, const char *rule) {
    context context;
    assert_true(context_init(&context, NULL));
    report *report = report_make(&context);
    bool is_found = false;
    assert_true(road_network_check_room(&report->arena, roads, report));
    for (size_t i = 0; i < report->findings.count; i++)
        is_found |= report->findings.items[i].severity == MW_SEVERITY_FAULT &&
                    strcmp(report->findings.items[i].rule, rule) == 0;
    assert_true(is_found);
    report_free(report);
}

static void the_check_finds_a_lack_of_room(void **state) {
    (void)state;
    mw_level *level = city_of("size: 3\nremove: 0\n", 1);
    mw_road *turn = (mw_road *)level->roads->roads;
    while (turn->type != MW_ROAD_RIGHT_TURN) turn++;
    scale_handles(turn, (mw_curve *)turn->curves, 0.1);
    assert_lacks_room(level->roads, "kerbs");
    ((mw_curve *)level->roads->roads->curves)->points[3][0] += 130;
    ((mw_curve *)level->roads->roads->curves)->points[3][1] += 130;
    assert_lacks_room(level->roads, "overlap");
    mw_level_free(level);
}

static void the_check_finds_broken_networks(void **state) {
    (void)state;
    static const char *const rules[] = {"links", "joints", "length", "grade", "reach", "turns"};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        mw_level *level = city_of("size: 3\nremove: 0\n", 1);
        mw_road *street = (mw_road *)level->roads->roads;
        mw_lane *lanes = (mw_lane *)level->roads->lanes;
        while (street->curve_count < 3) street++;
        mw_curve *bend = (mw_curve *)&street->curves[1], *line = bend - 1;
        if (i == 0) street->ends[0] = street->ends[1];
        if (i == 1) line->heights[0] += 0.02;
        if (i == 2) street->length += 0.01;
        if (i == 3) line->heights[1] = bend->heights[0] = 5;
        if (i == 4) lanes[1].next_count = 0;
        if (i == 5) scale_handles(street, bend, 0.3);
        assert_string_equal(broken_rule(level->roads, false), rules[i]);
        mw_level_free(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_kind_of_town_can_be_driven),
                                       cmocka_unit_test(a_full_grid_has_its_junctions_and_remove_1_leaves_a_tree),
                                       cmocka_unit_test(traffic_keeps_right_and_lights_keep_it_apart),
                                       cmocka_unit_test(routes_are_the_shortest),
                                       cmocka_unit_test(streets_bend_to_a_steep_island),
                                       cmocka_unit_test(the_index_finds_what_a_search_of_every_road_does),
                                       cmocka_unit_test(drawings_and_rules_are_followed),
                                       cmocka_unit_test(streets_on_terrain_bridge_and_tunnel),
                                       cmocka_unit_test(a_reroll_keeps_the_rest_and_the_promise),
                                       cmocka_unit_test(pins_and_settings_are_honoured),
                                       cmocka_unit_test(damaged_plans_are_refused),
                                       cmocka_unit_test(running_out_of_memory_leaks_nothing),
                                       cmocka_unit_test(the_check_finds_a_lack_of_room),
                                       cmocka_unit_test(the_check_finds_broken_networks)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What a recipe may ask of growth: counts, weights, socket types, regions and shape. */
#include "support/judge.h"
#include "support/toy_kit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void count_is_exact(void **state) {
    (void)state;
    for (size_t count = 5; count < 45; count++) {
        char setting[32];
        snprintf(setting, sizeof setting, "count=%zu", count);
        mw_level *level = given_level_from(toy_maze().text, SETTINGS(setting), count);
        assert_int_equal(level->piece_count, count);
        assert_string_equal(level->pieces[0].name, "cross");
        assert_sound(level, NULL, 0);
        mw_level_free(level);
    }
}

static void count_is_exact_when_every_piece_adds_two_or_three(void **state) {
    (void)state;
    scratch_path path = toy_recipe("count: 22\npieces: [cross.gltf, tee.gltf, {file: cap.gltf, cap: true}]");
    mw_recipe *recipe = given_recipe(path.text, NULL);
    for (uint64_t seed = 1; seed <= 30; seed++) {
        mw_level *level = given_level(recipe, seed);
        assert_int_equal(level->piece_count, 22);
        mw_level_free(level);
    }
    mw_recipe_free(recipe);
}

/* Joints on the shortest way from the start to each piece; to be freed. */
static size_t *find_depths(const mw_level *level) {
    size_t *depths = calloc(2 * level->piece_count, sizeof *depths), *queue = depths + level->piece_count;
    for (size_t next = 0, count = 1; next < count; next++) {
        const mw_piece *piece = &level->pieces[queue[next]];
        for (const mw_socket *socket = piece->sockets; socket < piece->sockets + piece->socket_count; socket++)
            if (socket->piece > 0 && depths[socket->piece] == 0)
                depths[socket->piece] = depths[queue[next]] + 1, queue[count++] = (size_t)socket->piece;
    }
    return depths;
}

static void depth_limits_the_rounds(void **state) {
    (void)state;
    for (size_t depth = 0; depth < 6; depth++) {
        char setting[32];
        snprintf(setting, sizeof setting, "depth=%zu", depth);
        scratch_path path =
            toy_recipe("pieces: [{file: cross.gltf, max: 1}, straight.gltf, {file: cap.gltf, cap: true}]");
        mw_level *level = given_level_from(path.text, SETTINGS(setting), 1);
        assert_int_equal(level->piece_count, 1 + 4 * depth + 4);
        assert_near(metric_of(level, "depth"), (double)depth, 0);
        assert_sound(level, NULL, 0);
        mw_level_free(level);
    }
}

static void with_depth_count_is_only_a_limit(void **state) {
    (void)state;
    mw_level *shallow = given_level_from(UNTIDY, SETTINGS("depth=2"), 1);
    mw_level *deep = given_level_from(UNTIDY, SETTINGS("depth=50"), 1);
    assert_in_range(shallow->piece_count, 10, 22);
    assert_in_range(deep->piece_count, 70, 80);
    assert_sound(shallow, UNTIDY_ROOMS, 30);
    mw_level_free(shallow), mw_level_free(deep);
}

static void min_and_max_outrank_weights(void **state) {
    (void)state;
    mw_recipe *recipe = given_recipe(UNTIDY, SETTINGS("pieces.hall.weight=0", "pieces.hall.min=7",
                                                      "pieces.hairpin.weight=100", "pieces.hairpin.max=3",
                                                      "pieces.4.min=2", "pieces.4.max=2", "pieces.3.max=0"));
    for (uint64_t seed = 1; seed <= 20; seed++) {
        mw_level *level = given_level(recipe, seed);
        assert_int_equal(level->piece_count, 80);
        assert_int_equal(count_named(level, "hall"), 7);
        assert_int_equal(count_named(level, "hairpin"), 3);
        assert_int_equal(count_named(level, "Gabelung-分岐"), 2);
        assert_int_equal(count_named(level, "bent pipe"), 0);
        mw_level_free(level);
    }
    mw_recipe_free(recipe);
}

static void a_cap_keeps_to_its_min_and_max(void **state) {
    (void)state;
    toy_piece("altar", "socket", NULL, NULL, NULL);
    mw_recipe *recipe = given_recipe(
        toy_maze().text, SETTINGS("pieces.5={file: altar.gltf, cap: true, weight: 0.01, min: 2, max: 2}"));
    for (uint64_t seed = 1; seed <= 20; seed++) {
        mw_level *level = given_level(recipe, seed);
        assert_int_equal(count_named(level, "altar"), 2);
        mw_level_free(level);
    }
    mw_recipe_free(recipe);
}

/* The means of two metrics over some seeds, divided. */
static double ratio_of(const char *path, const char *const *settings, const char *above, const char *below) {
    mw_recipe *recipe = given_recipe(path, settings);
    double sums[2] = {0, 0};
    for (uint64_t seed = 1; seed <= 20; seed++) {
        mw_level *level = given_level(recipe, seed);
        sums[0] += metric_of(level, above), sums[1] += metric_of(level, below);
        mw_level_free(level);
    }
    mw_recipe_free(recipe);
    return sums[0] / sums[1];
}

static void weights_set_the_shares(void **state) {
    (void)state;
    toy_piece("twin", "socket", NULL, "socket.001", NULL);
    scratch_path path = toy_recipe(
        "count: 100\npieces: [{file: straight.gltf, weight: 3}, twin.gltf, {file: cap.gltf, cap: true}]");
    assert_near(ratio_of(path.text, NULL, "count_straight", "count_twin"), 3, 0.35);
}

/* Rooms are large and must stand level, so they fail more tries than corridors do. */
static void rooms_get_about_their_share(void **state) {
    (void)state;
    assert_near(ratio_of(EXAMPLE_MINE, SETTINGS("pieces.junction.weight=2", "pieces.track.weight=7"),
                         "count_junction", "count_track"),
                2 / 7.0, 0.1);
    if (!has_shared()) return;
    assert_near(ratio_of(SHARED_MINE, NULL, "count_junction", "count_tunnel"), 2 / 6.0, 0.1);
    assert_near(ratio_of(SHARED_MINE, NULL, "count_chamber", "count_tunnel"), 1 / 6.0, 0.06);
}

static void branching_sets_how_many_ways_end(void **state) {
    (void)state;
    double few = ratio_of(UNTIDY, SETTINGS("branching=0.1"), "dead_ends", "pieces");
    double usual = ratio_of(UNTIDY, NULL, "dead_ends", "pieces");
    double many = ratio_of(UNTIDY, SETTINGS("branching=0.9"), "dead_ends", "pieces");
    assert_true(few < usual / 2 && many > usual * 1.4);
}

/* In degrees, between the ends of a track. */
static double mean_turn(const char *winding) {
    mw_level *level =
        given_level_from(EXAMPLE_MINE, SETTINGS(winding, "count=200", "pieces.track.dials={Snake: 0}"), 1);
    double sum = 0;
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++) {
        if (!is_named(piece, "track")) continue;
        vec3 a = frame_in_world(piece, &piece->sockets[0].transform).z,
             b = frame_in_world(piece, &piece->sockets[1].transform).z;
        sum += fabs(atan2(vec3_cross(a, b).y, -a.x * b.x - a.z * b.z)) / DEGREE;
    }
    sum /= (double)count_named(level, "track");
    mw_level_free(level);
    return sum;
}

/* The track turns by up to 65 degrees. */
static void winding_sets_how_far_corridors_turn(void **state) {
    (void)state;
    assert_near(mean_turn("winding=0"), 0, 1);
    assert_near(mean_turn("winding=0.5"), 32, 7);
    assert_near(mean_turn("winding=1"), 65, 4);
}

typedef bool joint_rule(const char *type, const char *other);

static void assert_joints(const char *path, joint_rule *rule, const char *needed) {
    mw_recipe *recipe = given_recipe(path, NULL);
    size_t found = 0;
    for (uint64_t seed = 1; seed <= 10; seed++) {
        mw_level *level = given_level(recipe, seed);
        for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++)
            for (const mw_socket *socket = piece->sockets; socket < piece->sockets + piece->socket_count; socket++)
                assert_true(socket->piece >= 0 &&
                            rule(socket->type, level->pieces[socket->piece].sockets[socket->socket].type));
        found += count_named(level, needed);
        assert_sound(level, NULL, 0);
        mw_level_free(level);
    }
    assert_true(found >= 10);
    mw_recipe_free(recipe);
}

static bool are_alike(const char *type, const char *other) {
    return strcmp(type, other) == 0;
}

static bool are_peg_and_hole(const char *type, const char *other) {
    return (are_alike(type, "peg") && are_alike(other, "hole")) ||
           (are_alike(type, "hole") && are_alike(other, "peg"));
}

static void a_socket_joins_its_own_type(void **state) {
    (void)state;
    toy_piece("adapter", "socket", NULL, "Socket_Rail.004", NULL);
    toy_piece("rail", "SOCKET_RAIL", NULL, "socket_rail.001", NULL);
    toy_piece("buffer", "socket_rail", NULL, NULL, NULL);
    assert_joints(toy_recipe("count: 30\npieces: [tee.gltf, straight.gltf, adapter.gltf, rail.gltf,\n"
                             "  {file: cap.gltf, cap: true}, {file: buffer.gltf, cap: true}]")
                      .text,
                  are_alike, "rail");
    /* Without a cap of its own, a rail must end in an adapter. */
    assert_joints(
        toy_recipe(
            "count: 30\npieces: [tee.gltf, straight.gltf, adapter.gltf, rail.gltf, {file: cap.gltf, cap: true}]")
            .text,
        are_alike, "rail");
}

static void paired_types_join_only_each_other(void **state) {
    (void)state;
    toy_piece("link", "socket_peg", NULL, "socket_hole", NULL);
    toy_piece("fork", "socket_peg", "socket_hole", "socket_hole.001", NULL);
    toy_piece("bung", "socket_peg", NULL, NULL, NULL);
    toy_piece("cup", "socket_hole", NULL, NULL, NULL);
    assert_joints(toy_recipe("count: 25\njoins: [[peg, HOLE]]\npieces: [fork.gltf, link.gltf,\n"
                             "  {file: bung.gltf, cap: true}, {file: cup.gltf, cap: true}]")
                      .text,
                  are_peg_and_hole, "link");
}

static void sockets_may_be_given_in_the_recipe(void **state) {
    (void)state;
    toy_piece("plain", "Door", NULL, "Other door", NULL);
    const char *const forms[] = {
        "pieces.1={file: plain.gltf, weight: 9, sockets: [Door, Other door]}",
        "pieces.1={file: plain.gltf, weight: 9, sockets: [{side: -z}, {at: [0, 0, 3], out: [0, 0, 2]}]}"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        mw_level *level = given_level_from(toy_maze().text, SETTINGS(forms[i]), 1);
        assert_true(count_named(level, "plain") > 5);
        assert_sound(level, SETTINGS("plain"), 0);
        mw_level_free(level);
    }
}

static void a_level_stays_in_bounds_and_out_of_keep_out_boxes(void **state) {
    (void)state;
    const box3 bounds = {{400, 50, -80}, {540, 70, 60}}, pillar = {{455, 0, -25}, {485, 99, 5}};
    mw_recipe *recipe = given_recipe(UNTIDY, SETTINGS("bounds={min: [400, 50, -80], max: [540, 70, 60]}",
                                                      "keep_out=[{min: [455, 0, -25], max: [485, 99, 5]}]"));
    for (uint64_t seed = 1; seed <= 8; seed++) {
        mw_level *level = given_level(recipe, seed);
        world world = world_of_level(level);
        assert_true(box3_contains(box3_grown(bounds, 1e-4), world_box(&world)));
        for (size_t i = 0; i < world.point_count; i++)
            assert_false(box3_contains(box3_grown(pillar, -1e-4), (box3){world.points[i], world.points[i]}));
        assert_int_equal(world.piece_count, 80);
        assert_watertight(&world);
        world_free(&world);
        mw_level_free(level);
    }
    mw_recipe_free(recipe);
}

static void gap_sets_joined_sockets_apart(void **state) {
    (void)state;
    mw_level *level = given_level_from(UNTIDY, SETTINGS("gap=2.5"), 1);
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++) {
        for (const mw_socket *socket = piece->sockets; socket < piece->sockets + piece->socket_count; socket++) {
            const mw_piece *mate = &level->pieces[socket->piece];
            affine own = frame_in_world(piece, &socket->transform);
            affine other = frame_in_world(mate, &mate->sockets[socket->socket].transform);
            assert_near(vec3_distance(vec3_add_scaled(own.origin, own.z, -2.5), other.origin), 0, 1e-4);
            assert_near(vec3_dot(own.z, other.z), -1, 1e-8);
        }
    }
    world world = world_of_level(level);
    overlaps found = judge_overlaps(&world);
    assert_int_equal(found.crossing + found.flat + found.inside, 0);
    assert_int_equal(judge_open_edges(&world), world.edge_count);
    assert_int_equal(mw_level_check(level, NULL, NULL, NULL), MW_OK);
    world_free(&world);
    mw_level_free(level);
}

static void metrics_agree_with_the_level(void **state) {
    (void)state;
    mw_level *level = given_level_from(UNTIDY, NULL, 5);
    size_t *depths = find_depths(level);
    double deepest = 0, low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < level->piece_count; i++) {
        const mw_piece *piece = &level->pieces[i];
        char name[64];
        snprintf(name, sizeof name, "count_%s", piece->name);
        assert_near(metric_of(level, name), (double)count_named(level, piece->name), 0);
        assert_near(property_of(piece, "depth"), (double)depths[i], 0);
        if (!is_named(piece, "plug")) deepest = fmax(deepest, (double)depths[i]);
        for (size_t s = 0; s < piece->socket_count; s++) {
            double height = frame_in_world(piece, &piece->sockets[s].transform).origin.y;
            low = fmin(low, height), high = fmax(high, height);
        }
    }
    assert_near(metric_of(level, "pieces"), 80, 0);
    assert_true(metric_of(level, "attempts") >= 80);
    assert_near(metric_of(level, "depth"), deepest, 0);
    assert_near(metric_of(level, "dead_ends"), (double)count_named(level, "plug"), 0);
    assert_near(metric_of(level, "loops"), 0, 0);
    assert_near(metric_of(level, "height_range"), high - low, 1e-3);
    assert_near(metric_of(level, "complexity"), (1 * 2 + 4 + 2 + 3 + 2 * 2) / 12.0, 1e-12);
    free(depths);
    mw_level_free(level);
}

/* The tries that failed for that cause. */
static uint64_t failures_for(const mw_level *level, const char *cause) {
    uint64_t count = 0;
    for (size_t i = 0; i < level->failure_count; i++)
        if (strcmp(level->failures[i].cause, cause) == 0) count += level->failures[i].count;
    return count;
}

static void failures_say_where_and_why_and_change_nothing(void **state) {
    (void)state;
    mw_level *roomy = given_level_from(EXAMPLE_MINE, SETTINGS("count=150"), 1);
    assert_true(failures_for(roomy, "overlap") > 0);
    assert_int_equal(failures_for(roomy, "bounds"), 0);
    mw_level_free(roomy);

    mw_recipe *recipe = given_recipe(EXAMPLE_MINE, SETTINGS("bounds={min: [-40, -90, -300], max: [40, 90, 300]}"));
    mw_level *level = given_level(recipe, 1), *bare;
    assert_true(failures_for(level, "bounds") > 0);
    assert_true((double)failures_for(level, "bounds") < metric_of(level, "attempts"));
    for (const mw_failure *failure = level->failures; failure < level->failures + level->failure_count; failure++) {
        if (strcmp(failure->cause, "bounds") == 0) assert_near(fabs(failure->position[0]), 25, 15);
        for (const mw_failure *other = level->failures; other < failure; other++)
            assert_true(strcmp(other->cause, failure->cause) != 0 || other->position[0] != failure->position[0] ||
                        other->position[2] != failure->position[2]);
    }
    mw_call call;
    mw_call_init(&call);
    call.parts &= ~MW_PART_FAILURES;
    assert_int_equal(mw_generate(recipe, 1, &call, &bare, NULL), MW_OK);
    assert_int_equal(bare->failure_count, 0);
    assert_int_equal(bare->hash, level->hash);
    mw_level_free(bare);
    mw_level_free(level);
    mw_recipe_free(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(count_is_exact),
        cmocka_unit_test(count_is_exact_when_every_piece_adds_two_or_three),
        cmocka_unit_test(depth_limits_the_rounds),
        cmocka_unit_test(with_depth_count_is_only_a_limit),
        cmocka_unit_test(min_and_max_outrank_weights),
        cmocka_unit_test(a_cap_keeps_to_its_min_and_max),
        cmocka_unit_test(weights_set_the_shares),
        cmocka_unit_test(rooms_get_about_their_share),
        cmocka_unit_test(branching_sets_how_many_ways_end),
        cmocka_unit_test(winding_sets_how_far_corridors_turn),
        cmocka_unit_test(a_socket_joins_its_own_type),
        cmocka_unit_test(paired_types_join_only_each_other),
        cmocka_unit_test(sockets_may_be_given_in_the_recipe),
        cmocka_unit_test(a_level_stays_in_bounds_and_out_of_keep_out_boxes),
        cmocka_unit_test(gap_sets_joined_sockets_apart),
        cmocka_unit_test(metrics_agree_with_the_level),
        cmocka_unit_test(failures_say_where_and_why_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

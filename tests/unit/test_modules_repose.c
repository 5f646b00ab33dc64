/* Posing a piece of a built level again. The measure of success is the level that is built afresh from the changed
 * plan. */
#include "support/fixtures.h"

#include <stdlib.h>
#include <string.h>

static mw_status set_dial(mw_level *level, size_t piece, const char *dial, double value, mw_error *error) {
    return mw_level_pose(level, piece, &(mw_value){dial, value, NULL}, 1, NULL, error);
}

/* Tiles may be listed in another order. */
static double sum_of_points(const mw_level *level, const mw_piece *piece) {
    soup soup = soup_of(level, piece);
    double sum = 0;
    for (size_t i = 0; i < soup.count; i++)
        sum += fabs(soup.points[i].x) + fabs(soup.points[i].y) + fabs(soup.points[i].z);
    free(soup.points);
    return sum;
}

static void assert_as_if_built_afresh(const mw_level *level) {
    mw_level *fresh = level_from_json(level_as_json(level));
    assert_int_equal(level->hash, fresh->hash);
    for (size_t i = 0; i < level->metric_count; i++)
        assert_near(level->metrics[i].number, fresh->metrics[i].number, 0);
    assert_int_equal(level->routes->waypoint_count, fresh->routes->waypoint_count);
    for (size_t i = 0; i < level->routes->waypoint_count; i++)
        assert_near(level->routes->waypoints[i].position[0], fresh->routes->waypoints[i].position[0], 0);
    for (size_t i = 0; i < level->piece_count; i++) {
        const mw_piece *own = &level->pieces[i], *other = &fresh->pieces[i];
        assert_near(vec3_distance(position_of(own), position_of(other)), 0, 0);
        if (own->mesh >= 0) assert_near(sum_of_points(level, own), sum_of_points(fresh, other), 1e-5);
        for (size_t b = 0; b < own->bone_count; b++)
            assert_near(own->bones[b].transform.position[0], other->bones[b].transform.position[0], 0);
        if (own->collider < 0) continue;
        const mw_primitive *collider = level->meshes[own->collider].primitives;
        assert_memory_equal(collider->positions, fresh->meshes[other->collider].primitives->positions,
                            3 * collider->vertex_count * sizeof(float));
    }
    mw_level_free(fresh);
}

static void any_pose_that_is_taken_leaves_a_sound_level(void **state) {
    const char *const dials[] = {"Wide", "Tall", "Lumpy"};
    size_t taken = 0, moved = 0;
    for (uint64_t seed = 1; seed <= 2; seed++) {
        mw_level *level = given_level(*state, seed), *before = given_level(*state, seed);
        mw_error error;
        for (size_t i = 0; is_kind(&level->pieces[i], "module"); i++) {
            for (size_t d = 0; d < COUNT_OF(dials); d++) {
                const mw_value *dial = mw_value_find(level->pieces[i].dials, level->pieces[i].dial_count, dials[d]);
                if (!dial) continue;
                double was = dial->number, wanted = was + (was < 0.5 ? 0.3 : -0.3);
                mw_status status = set_dial(level, i, dials[d], wanted, &error);
                assert_true(status == MW_OK || status == MW_ERROR_RULES);
                assert_near(dial_of(&level->pieces[i], dials[d]), status == MW_OK ? wanted : was, 0);
                taken += status == MW_OK;
            }
        }
        for (size_t i = 0; i < level->piece_count; i++)
            moved += is_kind(&level->pieces[i], "prop") &&
                     vec3_distance(position_of(&level->pieces[i]), position_of(&before->pieces[i])) > 0.01;
        assert_int_not_equal(level->hash, before->hash);
        assert_as_if_built_afresh(level);
        assert_passes(level);
        mw_level_free(level);
        mw_level_free(before);
    }
    assert_true(taken >= 30 && moved >= 5);
}

static void only_the_tiles_under_the_piece_are_built_again(void **state) {
    (void)state;
    mw_level *level = given_level_from(EXAMPLE_MINE, SETTINGS(NAVMESH), 1);
    mw_error error;
    if (!level->navmesh) {
        mw_level_free(level);
        skip();
        return;
    }
    assert_ok(set_dial(level, 0, "Wide", dial_of(level->pieces, "Wide") / 2, &error), &error);
    soup soup = soup_of(level, level->pieces);
    double size = level->navmesh->tile_size;
    size_t rebuilt = 0;
    assert_int_equal(level->navmesh->revision, 1);
    for (const mw_navmesh_tile *tile = level->navmesh->tiles;
         tile < level->navmesh->tiles + level->navmesh->tile_count; tile++) {
        box3 box = {{tile->x * size, -1e9, tile->z * size}, {(tile->x + 1) * size, 1e9, (tile->z + 1) * size}};
        assert_true(tile->revision == 0 || box3_overlaps(box, box3_grown(soup.box, 3)));
        rebuilt += tile->revision;
    }
    assert_true(rebuilt > 0 && rebuilt < level->navmesh->tile_count / 10);
    free(soup.points);
    mw_level_free(level);
}

static void a_piece_stops_sharing_its_mesh(void **state) {
    (void)state;
    mw_level *level = given_level_from(UNTIDY, SETTINGS("count=20"), 1);
    mw_error error;
    size_t plug = first_named(level, "plug");
    int32_t shared = level->pieces[plug].mesh;
    assert_true(count_named(level, "plug") > 1);
    assert_ok(mw_level_pose(level, plug, NULL, 0, NULL, &error), &error);
    assert_int_not_equal(level->pieces[plug].mesh, shared);
    assert_int_equal(level->pieces[plug].collider, level->pieces[plug].mesh);
    assert_as_if_built_afresh(level);
    assert_passes(level);
    mw_level_free(level);
}

static void expect_refusal(mw_level *level, size_t piece, const char *dial, double value, mw_status status,
                           const char *words) {
    mw_error error;
    uint64_t hash = level->hash;
    assert_int_equal(set_dial(level, piece, dial, value, &error), status);
    assert_contains(error.message, words);
    assert_int_equal(level->hash, hash);
}

static void a_refused_pose_changes_nothing(void **state) {
    mw_level *level = given_level(*state, 1);
    size_t tunnel = first_named(level, "tunnel");
    expect_refusal(level, tunnel, "Long", dial_of(&level->pieces[tunnel], "Long") < 0.5, MW_ERROR_RULES,
                   "would move by");
    expect_refusal(level, tunnel, "Long", 1.5, MW_ERROR_USAGE, "must be from 0 to 1");
    expect_refusal(level, tunnel, "Long", NAN, MW_ERROR_USAGE, "must be from 0 to 1");
    expect_refusal(level, tunnel, "Short", 1, MW_ERROR_USAGE, "it has Down, Left");
    expect_refusal(level, tunnel, NULL, 1, MW_ERROR_USAGE, "needs a name");
    expect_refusal(level, first_named(level, "barrel"), "Long", 1, MW_ERROR_USAGE, "only a module");
    expect_refusal(level, level->piece_count, "Long", 1, MW_ERROR_USAGE, "there is no piece");
    assert_as_if_built_afresh(level);
    mw_level_free(level);
}

/* A level of rooms that are as narrow as they can be, and whose recipe then lets them widen. */
static mw_level *given_narrow_rooms(const mw_recipe *recipe, uint64_t seed) {
    mw_level *level = given_level(recipe, seed);
    json_t *saved = level_as_json(level);
    json_object_del(json_at(saved, "plan/options/pieces/0"), "dials");
    mw_level_free(level);
    return level_from_json(saved);
}

static void a_room_cannot_grow_into_its_neighbour(void **state) {
    (void)state;
    mw_recipe *recipe =
        given_recipe(EXAMPLE_MINE, SETTINGS("count=120", "pieces.0.weight=6", "pieces.0.dials={Wide: 0, Tall: 0}"));
    size_t refused = 0;
    mw_error error;
    for (uint64_t seed = 1; seed <= 2; seed++) {
        mw_level *level = given_narrow_rooms(recipe, seed);
        for (size_t i = 0; i < level->piece_count; i++)
            if (is_named(&level->pieces[i], "cavern") &&
                mw_level_pose(level, i, (mw_value[]){{"Wide", 1, NULL}, {"Tall", 1, NULL}}, 2, NULL, &error) !=
                    MW_OK)
                refused += strstr(error.message, "would overlap") != NULL;
        assert_passes(level);
        mw_level_free(level);
    }
    assert_true(refused > 0);
    mw_recipe_free(recipe);
}

static void memory_is_bounded_and_its_lack_changes_nothing(void **state) {
    (void)state;
    mw_recipe *recipe =
        given_recipe(EXAMPLE_MINE, SETTINGS("count=12", NAVMESH, "markers=enemy", "props=kits/props/barrel.glb"));
    counting_allocator counter = {0};
    mw_level *level = NULL;
    mw_call call;
    mw_error error;
    mw_call_init(&call);
    call.allocator = counting_allocator_use(&counter);
    for (size_t failing = 1; !level; failing += 1 + failing / 4) {
        counter.fail_at = counter.calls + failing;
        if (mw_generate(recipe, 1, &call, &level, &error) == MW_OK) break;
        assert_int_equal(error.status, MW_ERROR_MEMORY);
        assert_int_equal(counter.live_bytes, 0);
    }
    uint64_t hash = level->hash;
    for (size_t failing = 1;; failing += 1 + failing / 16) {
        counter.fail_at = counter.calls + failing;
        if (set_dial(level, 0, "Tall", 0.25, &error) == MW_OK) break;
        assert_int_equal(error.status, MW_ERROR_MEMORY);
        assert_int_equal(level->hash, hash);
    }
    counter.fail_at = 0;
    assert_as_if_built_afresh(level);
    size_t settled = 0;
    for (int i = 0; i < 24; i++) {
        assert_ok(set_dial(level, 0, "Tall", i % 2 ? 0.25 : 0.3, &error), &error);
        if (i == 3) settled = counter.live_bytes;
    }
    assert_int_equal(counter.live_bytes, settled);
    mw_level_free(level);
    assert_int_equal(counter.live_bytes, 0);
    mw_recipe_free(recipe);
}

static int load(void **state) {
    *state = given_recipe(EXAMPLE_DUNGEON, SETTINGS(NAVMESH));
    return 0;
}

static int unload(void **state) {
    mw_recipe_free(*state);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_pose_that_is_taken_leaves_a_sound_level),
        cmocka_unit_test(only_the_tiles_under_the_piece_are_built_again),
        cmocka_unit_test(a_piece_stops_sharing_its_mesh),
        cmocka_unit_test(a_refused_pose_changes_nothing),
        cmocka_unit_test(a_room_cannot_grow_into_its_neighbour),
        cmocka_unit_test(memory_is_bounded_and_its_lack_changes_nothing),
    };
    return cmocka_run_group_tests(tests, load, unload);
}

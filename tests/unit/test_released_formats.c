/* Levels that were saved in a released format still open, pass and have the same geometry. */
#include "support/digest.h"
#include "support/levels.h"

#include "base/hash.h"

static void refuse_warning(void *user, const char *message) {
    (void)user;
    fail_msg("%s", message);
}

static mw_level *opened(const char *path, uint32_t parts) {
    mw_call call;
    mw_error error;
    mw_level *level;
    mw_call_init(&call);
    call.warning = refuse_warning, call.parts = parts;
    assert_ok(mw_level_load(path, &call, &level, &error), &error);
    assert_ok(mw_level_check(level, NULL, NULL, &error), &error);
    return level;
}

static uint64_t pieces_digest(const mw_level *level) {
    uint64_t digest = 0;
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++) {
        digest = hash_bytes(hash_text(digest, piece->id), &piece->transform, sizeof piece->transform);
        if (piece->mesh >= 0) digest = hash_integer(digest, mesh_digest(&level->meshes[piece->mesh]));
    }
    return digest;
}

static void modules_of_format_1(void **state) {
    (void)state;
    mw_level *level = opened(SOURCE_FOLDER "/tests/data/saved/format1-modules.json", MW_PART_MESHES);
    assert_int_equal(metric_of(level, "pieces"), 36);
    assert_int_equal(metric_of(level, "loops"), 1);
    assert_int_equal(pieces_digest(level), 0xe1d6276a44c8ba07u);
    mw_level_free(level);
}

static void terrain_of_format_1(void **state) {
    (void)state;
    mw_level *level =
        opened(SOURCE_FOLDER "/tests/data/saved/format1-terrain.json", MW_PART_HEIGHTS | MW_PART_SCATTER);
    assert_int_equal(hash_bytes(0, level->height_field->heights, sizeof(float) * 129 * 129), 0x25069c12fcd68534u);
    assert_true(level->piece_count > 20);
    assert_int_equal(pieces_digest(level), 0x1a6646ce353bb773u);
    mw_level_free(level);
}

static void shape_of_format_1(void **state) {
    (void)state;
    mw_level *level = opened(SOURCE_FOLDER "/tests/data/saved/format1-shape.json", MW_PART_MESHES);
    assert_int_equal(metric_of(level, "parts"), 5);
    assert_int_equal(pieces_digest(level), 0xf00981c85567139bu);
    mw_level_free(level);
}

/* Its media file is gone, as it may be. */
static void formation_of_format_1(void **state) {
    (void)state;
    mw_level *level = opened(SOURCE_FOLDER "/tests/data/saved/format1-formation.json", MW_PART_MESHES);
    assert_int_equal(metric_of(level, "objects"), 53);
    assert_int_equal(pieces_digest(level), 0xacc4d72df050c3f4u);
    mw_level_free(level);
}

static void city_of_format_1(void **state) {
    (void)state;
    mw_level *level = opened(SOURCE_FOLDER "/tests/data/saved/format1-city.json", MW_PART_LANES);
    uint64_t digest = 0;
    for (const mw_lane *lane = level->roads->lanes; lane < level->roads->lanes + level->roads->lane_count; lane++)
        digest = hash_bytes(digest, lane->points, 3 * lane->point_count * sizeof *lane->points);
    assert_int_equal(metric_of(level, "buildings"), 100);
    assert_int_equal(digest, 0x7532c80c2f9cfbd5u);
    mw_level_free(level);
}

/* On a terrain that scatters a shape, after a pin, a removal and a reroll that renumbered its streets. */
static void town_of_format_1(void **state) {
    (void)state;
    mw_level *level = opened(SOURCE_FOLDER "/tests/data/saved/format1-town.json",
                             MW_PART_MESHES | MW_PART_CHUNKS | MW_PART_SCATTER);
    assert_true(metric_of(level, "bridges") > 0 && metric_of(level, "buildings") > 50);
    assert_int_equal(pieces_digest(level), 0xdc8b752bd7ffe29eu);
    mw_level_free(level);
}

static void cavern_of_format_1(void **state) {
    (void)state;
    mw_level *level = opened(SOURCE_FOLDER "/tests/data/saved/format1-cavern.json", MW_PART_MESHES);
    const mw_tile_map *map = level->tile_map;
    assert_int_equal(metric_of(level, "drops"), 1);
    assert_int_equal(metric_of(level, "solution_length"), 197);
    assert_int_equal(map->object_count, 2 + 2 * 2 + 3);
    assert_int_equal(hash_bytes(0, map->tiles, (size_t)48 * 30), 0x73040a91ec81cc82u);
    assert_int_equal(pieces_digest(level), 0x7fad04d3ee9cc1dfu);
    mw_level_free(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(modules_of_format_1), cmocka_unit_test(terrain_of_format_1),
        cmocka_unit_test(shape_of_format_1),   cmocka_unit_test(city_of_format_1),
        cmocka_unit_test(town_of_format_1),    cmocka_unit_test(formation_of_format_1),
        cmocka_unit_test(cavern_of_format_1)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

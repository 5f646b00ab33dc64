/* Stages 1 and 2: the types, points by hand and from files, heightmaps, chunks and bad input. */
#include "support/terrains.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SMOOTH "until=surface"

static double mean_of(const mw_level *level, double x0, double z0, double x1, double z1) {
    double sum = 0;
    for (int i = 0; i < 81; i++) {
        int column = i % 9, row = i / 9;
        sum += height_at(level, x0 + (x1 - x0) * column / 8, z0 + (z1 - z0) * row / 8);
    }
    return sum / 81;
}

static void each_type_has_its_shape(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        mw_level *island = terrain_of(seed, SETTINGS(SMOOTH));
        assert_true(mean_of(island, 450, 450, 574, 574) > 80);
        for (int at = 0; at <= 1024; at += 16)
            assert_true(fmax(fmax(height_at(island, at, 0), height_at(island, at, 1024)),
                             fmax(height_at(island, 0, at), height_at(island, 1024, at))) < 10);
        mw_level *levelled = terrain_of(seed, SETTINGS(SMOOTH, "type=levelled", "heights=55"));
        for (int at = 0; at <= 1024; at += 8) assert_near(height_at(levelled, at, 1024 - at), 55, 5);
        mw_level *rising = terrain_of(seed, SETTINGS(SMOOTH, "type=rising", "direction=270"));
        for (int z = 0; z < 1024; z += 128)
            assert_true(mean_of(rising, 0, z, 1024, z) > mean_of(rising, 0, z + 128, 1024, z + 128) + 5);
        mw_level *valley = terrain_of(seed, SETTINGS(SMOOTH, "type=valley"));
        assert_true(mean_of(valley, 0, 450, 1024, 574) + 25 <
                    fmin(mean_of(valley, 0, 0, 1024, 60), mean_of(valley, 0, 964, 1024, 1024)));
        mw_level *crater = terrain_of(seed, SETTINGS(SMOOTH, "type=crater"));
        assert_true(mean_of(crater, 200, 480, 260, 544) >
                    40 + fmax(height_at(crater, 512, 512), height_at(crater, 0, 0)));
        mw_level *const all[] = {island, levelled, rising, valley, crater};
        for (size_t i = 0; i < 5; i++) mw_level_free(all[i]);
    }
}

static void a_point_stays_in_its_cuboid(void **state) {
    (void)state;
    for (int spread = 0; spread < 2; spread++) {
        mw_level *level = terrain_of(
            3, SETTINGS("type=mountains", "step=[64, 10, 128]", spread ? "dispersion=1" : "dispersion=0"));
        const mw_height_field *field = level->height_field;
        double furthest = 0;
        assert_int_equal(field->lattice_columns, 17);
        assert_int_equal(field->lattice_rows, 9);
        for (size_t i = 0; i < (size_t)17 * 9; i++) {
            const double *point = field->lattice + 3 * i;
            size_t column = i % 17, row = i / 17;
            furthest =
                fmax(furthest, fmax(fabs(point[0] / 64 - (double)column), fabs(point[2] / 128 - (double)row)));
            if (!spread) assert_near(fmod(point[1], 10), 5, 1e-9);
        }
        assert_near(furthest, spread ? 0.34 : 0, 0.011);
        mw_level_free(level);
    }
}

static void uneven_steps_still_rise_steadily(void **state) {
    (void)state;
    mw_level *level = terrain_of(1, SETTINGS(SMOOTH, "type=rising", "dispersion=0", "step=[[64, 192], 0.5, 256]"));
    const double knots[] = {0, 64, 256, 320, 512, 576, 768, 832, 1024};
    for (size_t i = 0; i < 9; i++) assert_near(level->height_field->lattice[3 * i], knots[i], 0);
    for (int x = 4; x < 1024; x += 4)
        assert_near(height_at(level, x - 4, 512) + height_at(level, x + 4, 512), 2 * height_at(level, x, 512),
                    0.03);
    mw_level_free(level);
}

static void regions_blend(void **state) {
    (void)state;
    mw_level *level =
        terrain_of(1, SETTINGS(SMOOTH, "type=levelled", "heights=25", "dispersion=0",
                               "regions={type: levelled, heights: 125, area: [512, 0, 1024, 1024], blend: 256}"));
    assert_near(height_at(level, 100, 500), 25, 0.01);
    assert_near(height_at(level, 512, 500), 75, 6);
    assert_near(height_at(level, 1024, 0), 125, 0.01);
    mw_level_free(level);
}

static void the_faces_pass_through_a_point_set_by_hand(void **state) {
    (void)state;
    mw_level *level = terrain_of(1, SETTINGS("until=lattice", "type=levelled", "points=[[268, 150, 500]]"));
    assert_near(height_at(level, 268, 500), 150, 1);
    mw_level_free(level);
}

static void a_lattice_comes_back_from_its_table(void **state) {
    (void)state;
    mw_level *level = terrain_of(7, SETTINGS(SMOOTH, "dispersion=1"));
    for (int i = 0; i < 2; i++) {
        mw_error error;
        scratch_path path = scratch(i ? "points.csv" : "points.txt");
        assert_ok(mw_level_write(level, (const char *[]){path.text}, 1, NULL, NULL, &error), &error);
        mw_level *again =
            terrain_of(8, SETTINGS(SMOOTH, "type=crater", i ? "lattice=points.csv" : "lattice=points.txt"));
        assert_memory_equal(again->height_field->heights, level->height_field->heights, sizeof(float) * 257 * 257);
        mw_level_free(again);
    }
    mw_level_free(level);
}

static void tables_are_read_as_people_save_them(void **state) {
    (void)state;
    static const char *const tables[] = {
        "64 12.5 128",
        "\xef\xbb\xbfx;y;z\r\n64;12,5;128\r\n;;\r\n",
        "My hill\n# a note\n\n  64,0   12,5  128,0  \n",
        "64,12.5,128,\n",
        "pos_x,pos_z,pos_y\n64,128,12.5\n",
        "Pos X,Pos Z,Pos Y\n64,128,12.5\n",
        "X (m),Z (m),Y (m)\n64,128,12.5\n",
        "Map of sector X, zone Z\n64,12.5,128\n",
        "normal.x PosZ PosY x\n1 128 12.5 64\n",
        "# x z y\n64 128 12.5\n",
        "# x is east and z y are not\n64 12.5 128\n",
        "\"X\",\"Y\",\"Z\"\r\"64\",\"12,5\",\"128\"\r",
        "64, 12.5, 1.28e2\n",
        "name\tz (m)\tx\theight\nsummit\t128\t64\t12,5\n",
    };
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        scratch_write("table.txt", tables[i]);
        mw_level *level = terrain_of(1, SETTINGS("lattice=table.txt"));
        const double *point = level->height_field->lattice + (size_t)3 * (2 * 17 + 1);
        assert_true(point[0] == 64 && point[1] == 12.5 && point[2] == 128);
        mw_level_free(level);
    }
}

static void a_heightmap_comes_through_exactly(void **state) {
    (void)state;
    enum { SIDE = 33 };
    uint8_t file[2 * SIDE * SIDE];
    for (size_t i = 0; i < sizeof file; i++) file[i] = (uint8_t)(i * i * 7 + i / 5);
    scratch_write_bytes("map.r16", file, sizeof file);
    mw_level *level = terrain_of(1, SETTINGS("heightmap=map.r16", "resolution="));
    assert_int_equal(level->height_field->rows, SIDE);
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++)
        assert_int_equal(lround(level->height_field->heights[i] / 160.0 * 65535),
                         file[2 * i] + 256 * file[2 * i + 1]);
    mw_level_free(level);
}

static void chunks_agree_along_their_borders(void **state) {
    (void)state;
    const char *const *settings =
        SETTINGS("unbounded=true", "type=mountains", "size=[300, 90, 300]", "step=37.5", "resolution=100");
    for (int32_t far = 0; far <= 3334; far += 3334) {
        mw_level *corner = terrain_chunk_of(5, far, -far, settings);
        mw_level *right = terrain_chunk_of(5, far + 1, -far, settings),
                 *below = terrain_chunk_of(5, far, 1 - far, settings);
        const mw_height_field *a = corner->height_field, *b = right->height_field, *c = below->height_field;
        for (size_t i = 0; i < 100; i++) {
            assert_memory_equal(a->heights + i * 100 + 99, b->heights + i * 100, sizeof(float));
            assert_memory_equal(a->normals + 3 * (i * 100 + 99), b->normals + 3 * i * 100, 3 * sizeof(float));
            assert_memory_equal(a->heights + 9900 + i, c->heights + i, sizeof(float));
        }
        assert_true(metric_of(corner, "height_range") > 15);
        assert_int_not_equal(corner->hash, right->hash);
        mw_level_free(corner), mw_level_free(right), mw_level_free(below);
    }
}

static void metrics_are_those_of_the_heights(void **state) {
    (void)state;
    mw_level *level = terrain_of(2, SETTINGS("resolution=[130, 259]", "walkable_slope=20"));
    const mw_height_field *field = level->height_field;
    double low = INFINITY, high = 0, land = 0, walkable = 0, slope = 0, count = 130 * 259;
    for (size_t i = 0; i < (size_t)count; i++) {
        double height = field->heights[i], angle = acos((double)field->normals[3 * i + 1]) * 180 / M_PI;
        low = fmin(low, height), high = fmax(high, height), slope += angle;
        land += height > 16, walkable += height > 16 && angle <= 20;
    }
    assert_near(metric_of(level, "height_range"), high - low, 1e-3);
    assert_near(metric_of(level, "land_share"), land / count, 1e-3);
    assert_near(metric_of(level, "mean_slope"), slope / count, 0.1);
    assert_near(metric_of(level, "walkable_share"), walkable / land, 1e-3);
    mw_level_free(level);
}

static void bad_input_is_refused_with_its_place(void **state) {
    (void)state;
    scratch_write("word.txt", "x y z\n0 1 0\n64 high 0\n");
    scratch_write("short.txt", "0 1 0\r\n\r\n64 1\r\n");
    scratch_write("commas.csv", "64,0,12,5,128,0\n");
    scratch_write("outside.txt", "0 1 0\n64 161 0\n");
    scratch_write("twice.txt", "64 1 0\n70 2 0\n");
    scratch_write("empty.txt", "x y z\n");
    scratch_write("odd.r16", "123456");
    static const char *const cases[][2] = {
        {"step=[64, 0, 64]", "\"step\" must be"},
        {"step=[64, 200, 64]", "larger than the size"},
        {"step=1", "more than 512 cuboids"},
        {"step=[64, 64]", "[x, y, z]"},
        {"resolution=16386", "16385"},
        {"points=[[0, 0, 1025]]", "outside the volume"},
        {"heights=[0, 161]", "above the volume"},
        {"sea_level=200", "above the volume"},
        {"type=heightmap", "needs the \"heightmap\""},
        {"heightmap=odd.r16", "no square"},
        {"heightmap=word.txt", "word.txt"},
        {"regions={type: noise, area: [2000, 0, 3000, 9]}", "none of the land"},
        {"lattice=word.txt", "word.txt:3: y is \"high\""},
        {"lattice=short.txt", "short.txt:3: has 2 values"},
        {"lattice=commas.csv", "semicolons"},
        {"lattice=outside.txt", "outside.txt:2: the point 64, 161, 0 is outside"},
        {"lattice=twice.txt", "twice.txt:2: this point is in the same lattice column as that of line 1"},
        {"lattice=empty.txt", "no points"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        mw_error error = refusal_of(bare_terrain().text, SETTINGS(cases[i][0]), MW_ERROR_INPUT);
        assert_contains(error.message, cases[i][1]);
    }
    mw_error error = refusal_of(bare_terrain().text, SETTINGS("unbounded=true", "type=island"), MW_ERROR_INPUT);
    assert_contains(error.message, "no middle");
}

static void extreme_sizes_give_no_nan(void **state) {
    (void)state;
    static const char *const cases[][3] = {{"size=[0.001, 0.001, 0.001]", "resolution=2", "smoothing=64"},
                                           {"size=[1000000, 1000000, 1]", "resolution=[3, 130]", "smoothing=0"},
                                           {"step=[1024, 160, 1024]", "resolution=129", "subdivide=false"},
                                           {"step=2", "resolution=65", "dispersion=1"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        mw_level *level = terrain_of(1, SETTINGS(cases[i][0], cases[i][1], cases[i][2]));
        const mw_height_field *field = level->height_field;
        for (size_t k = 0; k < (size_t)field->columns * field->rows; k++)
            assert_true(field->heights[k] >= 0 && field->heights[k] <= (float)field->size[1] &&
                        field->normals[3 * k + 1] > 0);
        for (size_t k = 0; k < level->metric_count; k++) assert_true(isfinite(level->metrics[k].number));
        mw_level_free(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_type_has_its_shape),
        cmocka_unit_test(a_point_stays_in_its_cuboid),
        cmocka_unit_test(uneven_steps_still_rise_steadily),
        cmocka_unit_test(regions_blend),
        cmocka_unit_test(the_faces_pass_through_a_point_set_by_hand),
        cmocka_unit_test(a_lattice_comes_back_from_its_table),
        cmocka_unit_test(tables_are_read_as_people_save_them),
        cmocka_unit_test(a_heightmap_comes_through_exactly),
        cmocka_unit_test(chunks_agree_along_their_borders),
        cmocka_unit_test(metrics_are_those_of_the_heights),
        cmocka_unit_test(bad_input_is_refused_with_its_place),
        cmocka_unit_test(extreme_sizes_give_no_nan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

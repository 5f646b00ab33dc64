/* A tile map as Tiled's files, a picture, a text and a model. */
#include "support/sample_level.h"
#include "support/small_cave.h"

#include "formats/png.h"
#include "generators/cavern/mesh.h"
#include "level/level.h"
#include "level/tile_map.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static context test_context;
static arena test_arena;
static small_cave cave;

static int set_up(void **state) {
    (void)state;
    small_cave_init(&cave);
    bool is_ready = context_init(&test_context, NULL);
    test_arena = arena_make(&test_context);
    return !is_ready;
}

static int tear_down(void **state) {
    (void)state;
    arena_free(&test_arena);
    return 0;
}

static bytes contents_of(const char *path) {
    bytes contents;
    assert_true(input_read(&test_arena, path, &contents));
    return contents;
}

static bitmap picture_at(const char *path) {
    bitmap picture;
    assert_true(png_decode(&test_arena, contents_of(path), PIXELS_RGBA8, &picture));
    return picture;
}

static const uint8_t *pixel_of(const bitmap *picture, size_t x, size_t y) {
    return picture->pixels + 4 * (y * picture->width + x);
}

/* ---- Tiled ---- */

static const char *text_in(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    assert_non_null(text);
    return text;
}

static int integer_in(const json_t *object, const char *key) {
    assert_true(json_is_integer(json_object_get(object, key)));
    return (int)json_integer_value(json_object_get(object, key));
}

static const json_t *item_in(const json_t *object, const char *key, size_t index) {
    return json_array_get(json_object_get(object, key), index);
}

static json_t *exported(void) {
    json_t *root =
        json_load_file(write_scratch_level(tmj_write, &cave.level, "cave.tmj").text, JSON_REJECT_DUPLICATES, NULL);
    assert_non_null(root);
    return root;
}

static int number_at(const json_t *root, int x, int y) {
    return (int)json_integer_value(item_in(item_in(root, "layers", 0), "data", y * CAVE_COLUMNS + x));
}

static void the_tmj_keeps_the_contract(void **state) {
    (void)state;
    static const char *const types[] = {"open", "solid", "lava", "spikes"};
    json_t *root = exported();
    const json_t *tileset = item_in(root, "tilesets", 0), *objects = item_in(root, "layers", 1);
    assert_int_equal(json_array_size(json_object_get(root, "layers")), 2);
    assert_string_equal(text_in(item_in(root, "layers", 0), "name"), "tiles");
    assert_string_equal(text_in(objects, "name"), "objects");
    assert_int_equal(integer_in(tileset, "firstgid"), 1);
    for (int i = 0; i < CAVE_COLUMNS * CAVE_ROWS; i++) {
        int number = number_at(root, i % CAVE_COLUMNS, i / CAVE_COLUMNS);
        assert_in_range(number, 0, integer_in(tileset, "tilecount"));
        const json_t *tile = number ? item_in(tileset, "tiles", (size_t)number - 1) : NULL;
        assert_string_equal(tile ? text_in(tile, "type") : "open", types[cave.tiles[i]]);
        if (tile) assert_int_equal(integer_in(tile, "id"), number - 1);
    }
    int side = integer_in(root, "tilewidth");
    for (size_t i = 0; i < CAVE_OBJECT_COUNT; i++) {
        const json_t *object = item_in(objects, "objects", i);
        assert_string_equal(text_in(object, "type"), cave.objects[i].type);
        assert_string_equal(text_in(object, "name"), cave.objects[i].name);
        assert_int_equal(integer_in(object, "x"), side * cave.objects[i].box.x);
        assert_int_equal(integer_in(object, "y"), side * cave.objects[i].box.y);
        assert_int_equal(integer_in(object, "height"), side * cave.objects[i].box.height);
    }
    json_decref(root);
}

/* A pixel of the tileset's image, within the tile that the map has at x, y. */
static const uint8_t *art_at(const json_t *root, const bitmap *sheet, int x, int y, int across, int down) {
    int index = number_at(root, x, y) - 1, columns = (int)sheet->width / 32;
    return pixel_of(sheet, index % columns * 32 + across, index / columns * 32 + down);
}

static void tiles_suit_their_neighbours(void **state) {
    (void)state;
    cave.tiles[2 * CAVE_COLUMNS + 12] = MW_TILE_SOLID;
    json_t *root = exported();
    bitmap sheet = picture_at(scratch(text_in(item_in(root, "tilesets", 0), "image")).text);
    assert_int_equal(sheet.height, integer_in(item_in(root, "tilesets", 0), "imageheight"));
    for (int corner = 0; corner < 4; corner++) { /* a lone stone is round, and buried rock is square */
        assert_int_equal(art_at(root, &sheet, 12, 2, corner % 2 * 31, corner / 2 * 31)[3], 0);
        assert_int_equal(art_at(root, &sheet, 12, 7, corner % 2 * 31, corner / 2 * 31)[3], 255);
    }
    const uint8_t *moss = art_at(root, &sheet, 11, 5, 16, 1), *lava = art_at(root, &sheet, 5, 5, 20, 16);
    assert_true(moss[1] > 150 && moss[1] > moss[0]);
    assert_true(lava[0] > 220 && lava[2] < 120 && lava[3] == 255);
    assert_true(art_at(root, &sheet, 12, 7, 2, 2)[0] < 40);
    assert_true(art_at(root, &sheet, 12, 4, 5, 30)[3] == 255 && art_at(root, &sheet, 12, 4, 5, 1)[3] == 0);
    assert_true(art_at(root, &sheet, 2, 1, 5, 30)[3] == 0 && art_at(root, &sheet, 2, 1, 5, 1)[3] == 255);
    json_decref(root);
}

static void a_format_for_another_kind_of_level_is_refused(void **state) {
    (void)state;
    mw_error error;
    assert_int_equal(run_writer(r16_write, &cave.level, scratch("no.r16").text, NULL, NULL, &error),
                     MW_ERROR_USAGE);
    assert_contains(error.message, "a level of cavern does not have");
    cave.level = (mw_level){.generator = "terrain"};
    assert_int_equal(run_writer(tmx_write, &cave.level, scratch("no.tmx").text, NULL, NULL, &error),
                     MW_ERROR_USAGE);
    assert_contains(error.message, "no.tmx: this format holds a cavern's tile map, which a level of terrain");
}

/* ---- Pictures and text ---- */

static bool text_write(output_set *set, const mw_level *level, const char *path) {
    return tile_text_write(set, level->tile_map, NULL, path);
}

static scratch_path written(level_writer *writer, uint32_t overlays, uint32_t size) {
    mw_output output;
    mw_error error;
    mw_output_init(&output);
    output.overlays = overlays, output.picture_size = size;
    assert_ok(run_writer(writer, &cave.level, scratch("shown").text, &output, NULL, &error), &error);
    return scratch("shown");
}

static void the_text_has_a_character_a_tile(void **state) {
    (void)state;
    assert_string_equal(contents_of(written(text_write, 0, 16).text).data, SMALL_CAVE_TEXT);
    const char *text =
        (const char *)contents_of(written(text_write, MW_OVERLAY_ROOMS | MW_OVERLAY_SOLUTION, 16).text).data;
    assert_contains(text,
                    "+--------+------\n|#v.****.|.****#\n|#..*..*.|.*..*#\n|#..*..*.D.*..*#\n|#.SK..C*D**^.G#\n");
}

/* With its margins the map is 17.5 tiles wide, so at this size a tile is 20 pixels. */
enum { PICTURE_SIZE = 350 };

static const uint8_t *seen_at(const bitmap *picture, double x, double y) {
    return pixel_of(picture, (size_t)(20 * x + 15), (size_t)(20 * y + 15));
}

static size_t count_changes(const bitmap *a, const bitmap *b, int x, int y) {
    size_t count = 0;
    for (int row = 0; row < 20; row++)
        for (int column = 0; column < 20; column++)
            count += memcmp(seen_at(a, x + column / 20.0, y + row / 20.0),
                            seen_at(b, x + column / 20.0, y + row / 20.0), 3) != 0;
    return count;
}

static void the_picture_shows_tiles_objects_and_overlays(void **state) {
    (void)state;
    cave.objects[CAVE_KEY].name = cave.objects[CAVE_GATE].name = "Red";
    bitmap plain = picture_at(written(picture_write, 0, PICTURE_SIZE).text);
    assert_true(plain.width == PICTURE_SIZE && plain.height == 210);
    const uint8_t *lava = seen_at(&plain, 5.7, 5.6), *air = seen_at(&plain, 12.5, 1.5),
                  *start = seen_at(&plain, 3.5, 4.7);
    const uint8_t *key = seen_at(&plain, 4.6, 4.52), *gate = seen_at(&plain, 9.35, 3.22);
    assert_true(lava[0] > 220 && lava[2] < 120 && air[2] > air[0] && air[2] > 50 && start[1] > 200 &&
                start[0] < 120);
    assert_true(key[0] > 200 && key[1] < 170 && gate[0] > 200 && gate[1] < 170);
    assert_true(seen_at(&plain, 12.05, 7.05)[2] < 50);

    bitmap solved = picture_at(written(picture_write, MW_OVERLAY_SOLUTION, PICTURE_SIZE).text);
    assert_true(count_changes(&plain, &solved, 5, 1) >= 20 && count_changes(&plain, &solved, 5, 3) == 0);
    bitmap divided = picture_at(written(picture_write, MW_OVERLAY_ROOMS, PICTURE_SIZE).text);
    assert_true(count_changes(&plain, &divided, 9, 7) >= 20 && count_changes(&plain, &divided, 12, 7) == 0);
}

static void a_map_of_any_shape_fits_the_picture(void **state) {
    (void)state;
    cave.map = (mw_tile_map){CAVE_COLUMNS * CAVE_ROWS, 1, cave.tiles, .solution = NULL};
    bitmap strip = picture_at(written(picture_write, MW_OVERLAY_SOLUTION, 16).text);
    assert_true(strip.width == 16 && strip.height == 1);
    cave.map.columns = 1;
    assert_int_equal(picture_at(written(picture_write, 0, 700).text).height, 700);
}

static void locks_of_different_names_differ_in_colour(void **state) {
    (void)state;
    const mw_tile_object objects[] = {
        {"", "key", "one", {0}}, {"", "gate", "two", {0}}, {"", "key", "gold", {0}}, {"", "gate", "one", {0}}};
    const uint8_t *colours =
        tile_map_colour_locks(&test_arena, &(mw_tile_map){.objects = objects, .object_count = 4});
    assert_string_equal(lock_colours[colours[2]].name, "gold");
    assert_true(colours[0] == colours[3] && colours[0] != colours[1] && colours[0] != colours[2] &&
                colours[1] != colours[2]);
}

static void lack_of_memory_is_an_error(void **state) {
    (void)state;
    mw_output output;
    mw_output_init(&output);
    output.picture_size = 64, output.overlays = MW_OVERLAY_ROOMS | MW_OVERLAY_SOLUTION;
    assert_writer_survives_lack_of_memory(picture_write, &cave.level, &output);
    assert_writer_survives_lack_of_memory(text_write, &cave.level, &output);
    assert_writer_survives_lack_of_memory(tmj_write, &cave.level, NULL);
}

/* ---- The model ---- */

/* The volume that the blocks' colliders enclose, which is right only if they are closed and face outward. */
static double enclosed_volume(const mw_level *level, size_t *triangles) {
    double volume = 0;
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++) {
        if (strcmp(piece->kind, "terrain") != 0 || piece->collider < 0) continue;
        const mw_primitive *faces = level->meshes[piece->collider].primitives;
        vec3 origin = vec3_add(vec3_from_doubles(piece->transform.position), (vec3){3, 5, 7});
        for (size_t i = 0; i < faces->index_count; i += 3, ++*triangles) {
            vec3 corners[3];
            for (size_t k = 0; k < 3; k++)
                corners[k] = vec3_add(origin, vec3_from_floats(faces->positions + 3 * faces->indices[i + k]));
            volume += vec3_dot(corners[0], vec3_cross(corners[1], corners[2])) / 6;
        }
    }
    return volume;
}

static void the_collider_encloses_just_the_solid_tiles(void **state) {
    (void)state;
    enum { COLUMNS = 75, ROWS = 40 };
    uint8_t tiles[COLUMNS * ROWS];
    size_t solid = 0, triangles = 0;
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        tiles[i] = cave.tiles[i / COLUMNS % CAVE_ROWS * CAVE_COLUMNS + (i % COLUMNS + 5) % CAVE_COLUMNS];
        solid += tiles[i] == MW_TILE_SOLID;
    }
    cave.map = (mw_tile_map){COLUMNS, ROWS, tiles, .solution = NULL};
    cave.level.parts = MW_PART_COLLIDERS;
    assert_true(cavern_extrude(&test_arena, &cave.level, 2.5));
    assert_int_equal(cave.level.piece_count, 6);
    assert_int_equal(cave.level.material_count, 0);
    assert_near(enclosed_volume(&cave.level, &triangles), 2.5 * (double)solid, 1e-6);
    assert_true(triangles < solid);
}

/* The material of the first face that a ray along -Z meets. */
static const mw_material *seen_from_front(const mw_level *level, double x, double y, double *z) {
    const mw_mesh *mesh = &level->meshes[level->pieces[0].mesh];
    const mw_material *found = NULL;
    *z = -INFINITY;
    for (const mw_primitive *faces = mesh->primitives; faces < mesh->primitives + mesh->primitive_count; faces++) {
        for (size_t i = 0; i < faces->index_count; i += 3) {
            const float *corners = faces->positions + 3 * i;
            double shares[3];
            for (size_t k = 0; k < 3; k++) {
                const float *a = corners + 3 * ((k + 1) % 3), *b = corners + 3 * ((k + 2) % 3);
                shares[k] = (a[0] - x) * (b[1] - y) - (a[1] - y) * (b[0] - x);
            }
            if (shares[0] <= 0 || shares[1] <= 0 || shares[2] <= 0) continue;
            double depth = (shares[0] * corners[2] + shares[1] * corners[5] + shares[2] * corners[8]) /
                           (shares[0] + shares[1] + shares[2]);
            if (depth > *z) *z = depth, found = &level->materials[faces->material];
        }
    }
    assert_non_null(found);
    return found;
}

static void the_model_reads_right_from_the_front(void **state) {
    (void)state;
    assert_true(cavern_extrude(&test_arena, &cave.level, 3));
    assert_int_equal(mw_output_parts("top.png", &cave.level.parts, NULL), MW_OK);
    cave.level.parts &= ~MW_PART_CHUNKS;
    assert_true(cavern_extrude(&test_arena, &cave.level, 3));
    assert_int_equal(cave.level.piece_count, 0);
    cave.level.parts = MW_PART_ALL;
    assert_true(cavern_extrude(&test_arena, &cave.level, 3));
    for (int y = 0; y < CAVE_ROWS; y++) {
        for (int x = 0; x < CAVE_COLUMNS; x++) {
            double z;
            const mw_material *material = seen_from_front(&cave.level, x + 0.26, CAVE_ROWS - y - 0.47, &z);
            mw_tile tile = cave.tiles[y * CAVE_COLUMNS + x];
            assert_contains(material->name, ((const char *[]){"Far wall", "ock", "Lava", "Spikes"})[tile]);
            assert_true((material->emissive[0] > 0.5) == (tile == MW_TILE_LAVA));
            assert_true(fabs(z) < 1.500001 && (z < -1) == (tile == MW_TILE_OPEN));
        }
    }
    const mw_piece *start = &cave.level.pieces[1 + CAVE_START], *gate = &cave.level.pieces[1 + CAVE_GATE];
    assert_true(strcmp(start->kind, "marker") == 0 && start->mesh < 0);
    assert_true(start->transform.position[0] == 3.5 && start->transform.position[1] == 4.5);
    assert_true(strcmp(gate->kind, "object") == 0 && strcmp(gate->id, "gate1") == 0 && gate->mesh >= 0);
    affine placement = transform_to_affine(&gate->transform);
    box3 bounds = mesh_bounds(&cave.level.meshes[gate->collider], &placement);
    assert_near(vec3_distance(bounds.low, (vec3){9, 4, -1.5}) + vec3_distance(bounds.high, (vec3){10, 6, 1.5}), 0,
                1e-9);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_tmj_keeps_the_contract),
        TEST(tiles_suit_their_neighbours),
        TEST(a_format_for_another_kind_of_level_is_refused),
        TEST(the_text_has_a_character_a_tile),
        TEST(the_picture_shows_tiles_objects_and_overlays),
        TEST(a_map_of_any_shape_fits_the_picture),
        TEST(locks_of_different_names_differ_in_colour),
        TEST(lack_of_memory_is_an_error),
        TEST(the_collider_encloses_just_the_solid_tiles),
        TEST(the_model_reads_right_from_the_front),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

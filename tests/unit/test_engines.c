/* What mw_output.engine changes. tests/integration/test_godot.py hands the result to Godot itself. */
#include "support/sample_level.h"
#include "support/terrains.h"

#include "analysis/navmesh/navmesh.h"
#include "formats/flat_normals.h"
#include "formats/map_grid.h"
#include "formats/navmesh_seams.h"
#include "formats/png.h"

#include <stdlib.h>
#include <string.h>

static mw_output output_for(uint64_t engine) {
    mw_output output;
    mw_output_init(&output);
    output.engine = engine;
    return output;
}

/* ---- Names ---- */

static json_t *document_for(const sample_level *sample, mw_engine engine) {
    mw_error error;
    mw_output output = output_for(engine);
    assert_ok(run_writer(gltf_write, &sample->model, scratch("level.gltf").text, &output, NULL, &error), &error);
    return json_load_file(scratch("level.gltf").text, 0, NULL);
}

static json_t *node_of(json_t *document, size_t piece, bool is_collider) {
    json_t *nodes = json_object_get(document, "nodes"), *node = json_array_get(nodes, piece);
    return is_collider ? json_array_get(nodes, (size_t)json_integer_value(json_at(node, "children/0"))) : node;
}

static const char *name_of(json_t *object) {
    return json_string_value(json_object_get(object, "name"));
}

static const char *mesh_name_of(json_t *document, json_t *node) {
    size_t mesh = (size_t)json_integer_value(json_object_get(node, "mesh"));
    return name_of(json_array_get(json_object_get(document, "meshes"), mesh));
}

static void godot_gets_its_suffixes_and_no_others(void **state) {
    (void)state;
    sample_level sample;
    sample_level_init(&sample);
    sample.pieces[SAMPLE_FLOOR].name = "a.b$rigid", sample.pieces[SAMPLE_FLOOR].id = "m0";
    sample.pieces[SAMPLE_CRATE].name = "cart", sample.pieces[SAMPLE_CRATE].id = "Wheel_2";
    sample.pieces[SAMPLE_NAVMESH].id = "all";
    json_t *document = document_for(&sample, MW_ENGINE_GODOT);
    assert_string_equal(name_of(node_of(document, SAMPLE_FLOOR, false)), "a_b_rigid_m0");
    assert_string_equal(name_of(node_of(document, SAMPLE_FLOOR, true)), "a_b_rigid_m0_collider-colonly");
    assert_string_equal(json_string_value(json_at(node_of(document, SAMPLE_FLOOR, true), "extras/id")),
                        "m0.collider");
    assert_string_equal(name_of(node_of(document, SAMPLE_CRATE, false)), "cart_Wheel_2_mesh");
    assert_string_equal(name_of(node_of(document, SAMPLE_NAVMESH, false)), "navmesh_all-navmesh");
    json_decref(document);
}

static void ground_is_solid_in_godot_unless_colliders_are_left_out(void **state) {
    (void)state;
    sample_level sample;
    sample_level_init(&sample);
    mw_piece *ground = &sample.pieces[SAMPLE_FLOOR];
    ground->kind = "terrain", ground->name = NULL, ground->id = "chunk0_0", ground->collider = -1;
    for (int is_solid = 0; is_solid < 2; is_solid++) {
        sample.model.parts = is_solid ? MW_PART_ALL : MW_PART_MESHES;
        json_t *document = document_for(&sample, MW_ENGINE_GODOT);
        assert_string_equal(name_of(node_of(document, SAMPLE_FLOOR, false)),
                            is_solid ? "terrain_chunk0_0-col" : "terrain_chunk0_0");
        json_decref(document);
    }
}

/* Of two boxes, of which the second may lack its collider. */
static void assert_unreal_calls(const mw_primitive *collider, int32_t second, const char *node, const char *mesh) {
    sample_level sample;
    sample_level_init(&sample);
    mw_mesh meshes[] = {{"box", &sample_cube, 1}, {"solid", collider, 1}};
    sample.pieces[0] = sample.pieces[1] = (mw_piece){"a", "prop", "box", sample.pieces[0].transform, .collider = 1};
    sample.pieces[1].id = "b", sample.pieces[1].collider = second;
    sample.pieces[2] = sample.pieces[SAMPLE_NAVMESH], sample.pieces[2].mesh = 0;
    sample.model.meshes = meshes, sample.model.mesh_count = 2, sample.model.piece_count = 3;
    sample.model.route_count = 0;
    json_t *document = document_for(&sample, MW_ENGINE_UNREAL);
    assert_string_equal(mesh_name_of(document, node_of(document, 0, false)), "SM_box_0");
    assert_string_equal(name_of(node_of(document, 0, true)), node);
    assert_string_equal(mesh_name_of(document, node_of(document, 0, true)), mesh);
    assert_null(json_object_get(node_of(document, 2, false), "mesh"));
    json_decref(document);
}

static void only_a_closed_convex_collider_is_a_hull_in_unreal(void **state) {
    (void)state;
    assert_unreal_calls(&sample_cube, 1, "UCX_SM_box_0_3", "UCX_SM_box_0_00");
    assert_unreal_calls(&sample_cube, -1, "box_a_collider", "Collider_solid_1");

    mw_primitive open = sample_cube, room = sample_cube;
    open.index_count -= 6;
    assert_unreal_calls(&open, 1, "box_a_collider", "Collider_solid_1");
    uint32_t inward[36];
    for (size_t i = 0; i < 36; i++) inward[i] = sample_cube.indices[35 - i];
    room.indices = inward;
    assert_unreal_calls(&room, 1, "box_a_collider", "Collider_solid_1");
}

static void what_an_engine_cannot_take_is_refused(void **state) {
    (void)state;
    sample_level sample;
    sample_level_init(&sample);
    mw_error error;
    mw_output output = output_for(4);
    assert_int_equal(run_writer(glb_write, &sample.model, scratch("no.glb").text, &output, NULL, &error),
                     MW_ERROR_USAGE);
    assert_contains(error.message, "mw_output.engine");
    output.engine = MW_ENGINE_GODOT, output.instancing = 1;
    assert_int_equal(run_writer(glb_write, &sample.model, scratch("no.glb").text, &output, NULL, &error),
                     MW_ERROR_USAGE);
    assert_contains(error.message, "without instancing");
    assert_null(read_whole_file(scratch("no.glb").text, NULL));
}

static void naming_survives_lack_of_memory(void **state) {
    (void)state;
    sample_level sample;
    sample_level_init(&sample);
    for (uint64_t engine = MW_ENGINE_GODOT; engine <= MW_ENGINE_UNREAL; engine++) {
        mw_output output = output_for(engine);
        assert_writer_survives_lack_of_memory(glb_write, &sample.model, &output);
    }
}

/* ---- Normals ---- */

static void flat_normals_keep_each_corner_and_share_attributes(void **state) {
    (void)state;
    float numbers[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    assert_int_equal(sample_cube.vertex_count, COUNT_OF(numbers));
    mw_primitive cube = sample_cube;
    cube.attributes = &(mw_attribute){"_NUMBER", numbers, 1}, cube.attribute_count = 1;
    const mw_mesh mesh = {"cube", &cube, 1};
    context context;
    assert_true(context_init(&context, NULL));
    arena arena = arena_make(&context);
    flattener flattener = {0};
    const mw_mesh *result = flat_normals_add(&arena, &flattener, &mesh);
    const mw_primitive *flat = result->primitives;
    assert_int_equal(flat->index_count, cube.index_count);
    for (size_t i = 0; i < cube.index_count; i++) {
        size_t from = cube.indices[i], to = flat->indices[i];
        assert_memory_equal(flat->positions + 3 * to, cube.positions + 3 * from, 3 * sizeof(float));
        assert_near(flat->attributes[0].values[to], numbers[from], 0);
        vec3 normal = vec3_from_floats(flat->normals + 3 * to);
        assert_near(vec3_length(normal), 1, 1e-6);
        assert_near(vec3_dot(normal, vec3_from_floats(flat->positions + 3 * to)), 0.5, 1e-6);
    }
    assert_ptr_equal(flat_normals_add(&arena, &flattener, &mesh)->primitives->attributes->values,
                     flat->attributes->values);
    assert_ptr_equal(flat_normals_add(&arena, &flattener, result), result);
    arena_free(&arena);
}

/* ---- The navmesh ---- */

static vec3 corner_of(const mw_primitive *surface, size_t triangle, size_t corner) {
    return vec3_from_floats(surface->positions + 3 * (size_t)surface->indices[3 * triangle + corner % 3]);
}

static bool share_an_edge(const mw_primitive *surface, size_t a, size_t b) {
    for (size_t i = 0; i < 3; i++)
        for (size_t j = 0; j < 3; j++)
            if (vec3_distance(corner_of(surface, a, i), corner_of(surface, b, j + 1)) == 0 &&
                vec3_distance(corner_of(surface, a, i + 1), corner_of(surface, b, j)) == 0)
                return true;
    return false;
}

static double ground_area(const mw_primitive *surface, size_t triangle) {
    vec3 first = corner_of(surface, triangle, 0);
    return vec3_cross(vec3_subtract(corner_of(surface, triangle, 1), first),
                      vec3_subtract(corner_of(surface, triangle, 2), first))
               .y /
           2;
}

static double whole_area(const mw_primitive *surface) {
    double area = 0;
    for (size_t i = 0; i < surface->index_count / 3; i++) area += ground_area(surface, i);
    return area;
}

static bool detour_joins(const mw_level *level, const mw_primitive *surface, size_t from, size_t to) {
    mw_path_query query;
    mw_path_query_init(&query);
    for (size_t end = 0; end < 2; end++) {
        vec3 middle = {0};
        for (size_t i = 0; i < 3; i++)
            middle = vec3_add_scaled(middle, corner_of(surface, end ? to : from, i), 1.0 / 3);
        vec3_to_doubles(middle, end ? query.to : query.from);
    }
    mw_path *path;
    bool is_joined = mw_navmesh_path(level->navmesh, &query, NULL, &path, NULL) == MW_OK;
    mw_path_free(path);
    return is_joined;
}

/* Counts where walking from the first triangle over shared edges, as Godot does, ends otherwise than Detour. */
static size_t count_disagreements(const mw_level *level, const mw_primitive *surface) {
    size_t count = surface->index_count / 3, reached = 1, disagreements = 0, *order = calloc(count, sizeof *order);
    for (size_t i = 0; i < count; i++) order[i] = i;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = reached; i < reached && j < count; j++) {
            size_t other = order[j];
            if (share_an_edge(surface, order[i], other)) order[j] = order[reached], order[reached++] = other;
        }
        disagreements += detour_joins(level, surface, 0, order[i]) != (i < reached);
    }
    free(order);
    return disagreements;
}

static void with_its_seams_closed_a_navmesh_leads_where_detour_does(void **state) {
    (void)state;
    if (!NAVMESH_IS_AVAILABLE) skip();
    mw_recipe *recipe = given_recipe(EXAMPLE_MINE, SETTINGS("count=14", "navmesh={tile: 16}"));
    for (uint64_t seed = 1; seed <= 3; seed++) {
        mw_level *level = given_level(recipe, seed);
        const mw_piece *piece = level->pieces;
        while (strcmp(piece->kind, "navmesh") != 0) piece++;
        const mw_primitive *open = level->meshes[piece->mesh].primitives;
        mw_primitive closed = *open;
        context context;
        assert_true(context_init(&context, NULL));
        arena arena = arena_make(&context);
        assert_true(navmesh_close_seams(&arena, level->navmesh, &closed));
        if (seed == 1) assert_true(count_disagreements(level, open) > 100);
        assert_int_equal(count_disagreements(level, &closed), 0);
        assert_near(whole_area(&closed), whole_area(open), 0.01);
        arena_free(&arena);
        mw_level_free(level);
    }
    mw_recipe_free(recipe);
}

/* ---- Heightmaps ---- */

static void each_engine_gets_a_size_that_it_takes(void **state) {
    (void)state;
    static const uint32_t cases[][5] = {
        /* The field's columns and rows, Unity's side, then Unreal's columns and rows. */
        {2, 2, 33, 127, 127},         {513, 513, 513, 505, 505},
        {505, 505, 513, 505, 505},    {600, 600, 1025, 1009, 1009},
        {1025, 257, 1025, 1009, 253}, {300, 2049, 2049, 379, 2017},
        {631, 64, 1025, 631, 64},     {4097, 4097, 4097, 4033, 4033},
        {8193, 100, 4097, 8129, 255}, {16385, 16385, 4097, 8129, 8129}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        mw_height_field field = {.columns = cases[i][0], .rows = cases[i][1]};
        map_grid unity = map_grid_for_heights(&field, MW_ENGINE_UNITY),
                 unreal = map_grid_for_heights(&field, MW_ENGINE_UNREAL);
        const uint32_t found[] = {field.columns, field.rows, unity.rows, unreal.columns, unreal.rows};
        assert_memory_equal(found, cases[i], sizeof found);
        assert_int_equal(unity.columns, unity.rows);
        assert_true(map_grid_is_own(map_grid_for_heights(&field, MW_ENGINE_GODOT), &field));
    }
}

enum { COLUMNS = 50, ROWS = 21, LAYERS = 5 };

/* A saddle, which interpolation gives exactly. `x` and `z` are from 0 to 1, as is the result. */
static double saddle(double x, double z) {
    return 0.2 * x + 0.5 * z + 0.3 * x * z;
}

typedef struct land {
    float heights[ROWS][COLUMNS];
    uint8_t weights[ROWS][COLUMNS][LAYERS];
    mw_height_field field;
    mw_level level;
    context context;
    arena arena;
    mw_error warning;
} land;

static void land_init(land *land) {
    static const mw_layer layers[LAYERS] = {
        {.name = "sand"}, {.name = "grass"}, {.name = "rock"}, {.name = "snow"}, {.name = "../wet mud"}};
    *land = (struct land){
        .field = {
            .columns = COLUMNS, .rows = ROWS, .size = {100, 10, 40}, .layers = layers, .layer_count = LAYERS}};
    for (size_t z = 0; z < ROWS; z++) {
        for (size_t x = 0; x < COLUMNS; x++) {
            land->heights[z][x] = (float)(10 * saddle((double)x / (COLUMNS - 1), (double)z / (ROWS - 1)));
            uint8_t *weights = land->weights[z][x];
            weights[0] = (uint8_t)(2 * x), weights[1] = (uint8_t)(5 * z), weights[2] = (uint8_t)(x * z % 37);
            weights[4] = (uint8_t)(255 - weights[0] - weights[1] - weights[2]);
        }
    }
    land->field.heights = land->heights[0], land->field.weights = land->weights[0][0];
    land->level = (mw_level){.generator = "terrain", .parts = MW_PART_ALL, .height_field = &land->field};
    assert_true(context_init(&land->context, NULL));
    land->arena = arena_make(&land->context);
}

static void keep_warning(void *user, const char *message) {
    snprintf(((land *)user)->warning.message, sizeof(mw_error){0}.message, "%s", message);
}

static void land_write(land *land, level_writer *writer, mw_engine engine, const char *name) {
    mw_error error;
    mw_output output = output_for(engine);
    mw_call call;
    mw_call_init(&call);
    call.warning = keep_warning, call.user = land;
    assert_ok(run_writer(writer, &land->level, scratch(name).text, &output, &call, &error), &error);
}

static bitmap read_picture(land *land, const char *name, pixel_format format, map_grid grid) {
    size_t size;
    char *file = read_whole_file(scratch(name).text, &size);
    bitmap picture;
    assert_non_null(file);
    assert_true(png_decode(&land->arena, (bytes){(uint8_t *)file, size}, format, &picture));
    assert_true(picture.width == grid.columns && picture.height == grid.rows);
    free(file);
    return picture;
}

static void assert_heights(mw_engine engine, map_grid grid, bool is_raw_reversed, const char *warning) {
    land land;
    land_init(&land);
    land_write(&land, height_png_write, engine, "a.height.png");
    land_write(&land, r16_write, engine, "a.raw");
    assert_true(warning ? strstr(land.warning.message, warning) != NULL : !land.warning.message[0]);
    size_t size;
    uint8_t *raw = (uint8_t *)read_whole_file(scratch("a.raw").text, &size);
    assert_int_equal(size, 2 * grid.columns * grid.rows);
    const uint8_t *png = read_picture(&land, "a.height.png", PIXELS_GREY16, grid).pixels;
    for (size_t row = 0, at = 0; row < grid.rows; row++) {
        for (size_t column = 0; column < grid.columns; column++, at += 2) {
            double x = (double)column / (grid.columns - 1), z = (double)row / (grid.rows - 1);
            assert_near(raw[at] + 256 * raw[at + 1], 65535 * saddle(x, is_raw_reversed ? 1 - z : z), 0.52);
            assert_near(256 * png[at] + png[at + 1], 65535 * saddle(x, z), 0.52);
        }
    }
    free(raw);
    arena_free(&land.arena);
}

static void heights_cover_the_same_land_in_each_engine(void **state) {
    (void)state;
    assert_heights(MW_ENGINE_GODOT, (map_grid){COLUMNS, ROWS}, false, NULL);
    assert_heights(MW_ENGINE_UNITY, (map_grid){65, 65}, true, "from 50 x 21 to 65 x 65, a size that Unity takes");
    assert_heights(MW_ENGINE_UNREAL, (map_grid){127, 127}, false, "to 127 x 127, a size that Unreal takes");
}

static void assert_layers(mw_engine engine, map_grid grid) {
    land land;
    land_init(&land);
    land_write(&land, splat_png_write, engine, "a.splat.png");
    const uint8_t *first = read_picture(&land, "a.splat.png", PIXELS_RGBA8, grid).pixels;
    const uint8_t *second = read_picture(&land, "a.2.splat.png", PIXELS_RGBA8, grid).pixels;
    const uint8_t *grass = NULL, *mud = NULL;
    if (engine == MW_ENGINE_UNREAL) {
        grass = read_picture(&land, "a.layer2-grass.png", PIXELS_RGBA8, grid).pixels;
        mud = read_picture(&land, "a.layer5-___wet_mud.png", PIXELS_RGBA8, grid).pixels;
    }
    for (size_t row = 0, at = 0; row < grid.rows; row++) {
        for (size_t column = 0; column < grid.columns; column++, at += 4) {
            assert_int_equal(first[at] + first[at + 1] + first[at + 2] + first[at + 3] + second[at], 255);
            assert_near(first[at], 2.0 * (COLUMNS - 1) * (double)column / (grid.columns - 1), 1);
            assert_near(first[at + 1], 5.0 * (ROWS - 1) * (double)row / (grid.rows - 1), 1);
            assert_int_equal(first[at + 3], 0);
            assert_true(!grass || (grass[at] == first[at + 1] && mud[at] == second[at]));
        }
    }
    arena_free(&land.arena);
}

static void resampled_layers_keep_their_places_and_their_sum(void **state) {
    (void)state;
    assert_layers(MW_ENGINE_UNITY, (map_grid){64, 64});
    assert_layers(MW_ENGINE_UNREAL, (map_grid){127, 127});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(godot_gets_its_suffixes_and_no_others),
        cmocka_unit_test(ground_is_solid_in_godot_unless_colliders_are_left_out),
        cmocka_unit_test(only_a_closed_convex_collider_is_a_hull_in_unreal),
        cmocka_unit_test(what_an_engine_cannot_take_is_refused),
        cmocka_unit_test(naming_survives_lack_of_memory),
        cmocka_unit_test(flat_normals_keep_each_corner_and_share_attributes),
        cmocka_unit_test(with_its_seams_closed_a_navmesh_leads_where_detour_does),
        cmocka_unit_test(each_engine_gets_a_size_that_it_takes),
        cmocka_unit_test(heights_cover_the_same_land_in_each_engine),
        cmocka_unit_test(resampled_layers_keep_their_places_and_their_sum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

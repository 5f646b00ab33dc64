#include "support/sample_level.h"

#include "formats/png.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define HALF_ROOT 0.70710678118654752
#define WITH_COUNT(array) array, COUNT_OF(array)

static const uint32_t quad_indices[] = {0, 2, 1, 1, 2, 3};
static const float floor_positions[] = {-2, 0, -2, 2, 0, -2, -2, 0, 2, 2, 0, 2};
static const float floor_normals[] = {0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0};
static const float floor_tangents[] = {1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1};
static const float ramp_positions[] = {-2, 0, -2, 2, 2, -2, -2, 0, 2, 2, 2, 2};
static const float collider_positions[] = {-1.5f, 0, -1.5f, 1.5f, 0, -1.5f, -1.5f, 0, 1.5f, 1.5f, 0, 1.5f};
static const float first_uvs[] = {0, 0, 4, 0, 0, 4, 4, 4}, second_uvs[] = {0, 0, 2, 0, 0, 2, 2, 2};
static const float colours[] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 0.25f, 0.25f, 0.25f}, wear[] = {0, 0.25f, 0.5f, 1};

static const mw_attribute floor_attributes[] = {
    {"TEXCOORD_0", first_uvs, 2}, {"TEXCOORD_1", second_uvs, 2}, {"COLOR_0", colours, 3}, {"_WEAR", wear, 1}};

static const float cube_positions[] = {-0.5f, -0.5f, -0.5f, 0.5f,  -0.5f, -0.5f, -0.5f, 0.5f,
                                       -0.5f, 0.5f,  0.5f,  -0.5f, -0.5f, -0.5f, 0.5f,  0.5f,
                                       -0.5f, 0.5f,  -0.5f, 0.5f,  0.5f,  0.5f,  0.5f,  0.5f};
static const uint32_t cube_indices[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                        2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
static const uint32_t line_indices[] = {0, 7}, point_indices[] = {7};

const mw_primitive sample_cube = {MW_TRIANGLES, 0, 8, cube_positions, .indices = WITH_COUNT(cube_indices)};

static const mw_primitive floor_primitives[] = {{MW_TRIANGLES, SAMPLE_TILES, 4, floor_positions, floor_normals,
                                                 floor_tangents, WITH_COUNT(floor_attributes),
                                                 WITH_COUNT(quad_indices)}};
static const mw_primitive ramp_primitives[] = {{MW_TRIANGLES, SAMPLE_TILES, 4, ramp_positions, NULL, NULL,
                                                WITH_COUNT(floor_attributes), WITH_COUNT(quad_indices)}};
static const mw_primitive collider_primitives[] = {
    {MW_TRIANGLES, -1, 4, collider_positions, floor_normals, .indices = WITH_COUNT(quad_indices)}};
static const mw_primitive crate_primitives[] = {
    {MW_TRIANGLES, SAMPLE_LAMP, 8, cube_positions, .indices = WITH_COUNT(cube_indices)},
    {MW_LINES, -1, 8, cube_positions, .indices = WITH_COUNT(line_indices)},
    {MW_POINTS, -1, 8, cube_positions, .indices = WITH_COUNT(point_indices)}};

enum { FLOOR_MESH, RAMP_MESH, COLLIDER_MESH, CRATE_MESH, EMPTY_MESH };

static const mw_mesh meshes[] = {{"floor", WITH_COUNT(floor_primitives)},
                                 {"floor", WITH_COUNT(ramp_primitives)},
                                 {"TrueCollider", WITH_COUNT(collider_primitives)},
                                 {"crate", WITH_COUNT(crate_primitives)},
                                 {"nothing", NULL, 0}};

static const mw_bone bones[] = {{"root", -1, {{-2, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}},
                                {"tip", 0, {{1, 0.5, 0}, {0, 0, HALF_ROOT, HALF_ROOT}, {1, 2, 1}}}};
static const mw_socket floor_sockets[] = {
    {"socket", "default", {{2, 0, 0}, {0, -HALF_ROOT, 0, HALF_ROOT}, {1, 1, 1}}, SAMPLE_RAMP, 1}};
static const mw_socket ramp_sockets[] = {
    {"socket_wide", "wide", {{2, 2, 0}, {0, -HALF_ROOT, 0, HALF_ROOT}, {1, 1, 1}}, -1, -1},
    {"socket", "default", {{-2, 0, 0}, {0, HALF_ROOT, 0, HALF_ROOT}, {1, 1, 1}}, SAMPLE_FLOOR, 0}};
static const mw_value dials[] = {{"Rise", 0.25, NULL}};
static const mw_value properties[] = {{"depth", 3, NULL}, {"role", 0, "start"}};

static const mw_piece pieces[SAMPLE_PIECE_COUNT] = {
    {"0",
     "module",
     "floor",
     {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}},
     FLOOR_MESH,
     COLLIDER_MESH,
     WITH_COUNT(bones),
     WITH_COUNT(floor_sockets),
     WITH_COUNT(dials),
     WITH_COUNT(properties)},
    {"1",
     "module",
     "floor",
     {{4, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}},
     RAMP_MESH,
     RAMP_MESH,
     .sockets = WITH_COUNT(ramp_sockets)},
    {"2", "prop", "crate", {{0, 0.5, 4}, {0, 0, 0, 1}, {1, 1, 1}}, CRATE_MESH, .collider = -1},
    {"3",
     "prop",
     "Küste \"#1\"",
     {{4, 0.5, 4}, {0, HALF_ROOT, 0, HALF_ROOT}, {-2, 1, 1}},
     CRATE_MESH,
     .collider = -1},
    {"4", "marker", "start", {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}, -1, .collider = -1},
    {"5", "navmesh", NULL, {{0, 0.25, 0}, {0, 0, 0, 1}, {1, 1, 1}}, COLLIDER_MESH, .collider = -1},
    {"6", "prop", "nothing", {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}, EMPTY_MESH, .collider = EMPTY_MESH},
};

static const mw_material materials[SAMPLE_MATERIAL_COUNT] = {
    {.name = "Floor tiles",
     .base_color = {1, 1, 1, 1},
     .roughness = 1,
     .base_color_texture = 0,
     .normal_texture = -1,
     .emissive_texture = -1,
     .base_color_uv_set = 1,
     .base_color_uv_transform = {0.5f, 0, 0, 0, 0.5f, 0},
     .json = "{\"name\":\"Floor tiles\",\"occlusionTexture\":{\"index\":1},\"pbrMetallicRoughness\":{"
             "\"metallicFactor\":0,\"baseColorTexture\":{\"index\":0,\"texCoord\":1,"
             "\"extensions\":{\"KHR_texture_transform\":{\"scale\":[0.5,0.5]}}}}}"},
    {.name = "Lamp",
     .base_color = {1, 0.5f, 0, 0.75f},
     .emissive = {2, 1, 0},
     .metallic = 1,
     .roughness = 0.5f,
     .alpha_mode = MW_ALPHA_BLEND,
     .base_color_texture = -1,
     .normal_texture = -1,
     .emissive_texture = -1,
     .base_color_uv_transform = {1, 0, 0, 0, 1, 0},
     .json = "{\"name\":\"Lamp\",\"alphaMode\":\"BLEND\",\"emissiveFactor\":[1,0.5,0],"
             "\"pbrMetallicRoughness\":{\"baseColorFactor\":[1,0.5,0,0.75],\"roughnessFactor\":0.5},"
             "\"extensions\":{\"KHR_materials_emissive_strength\":{\"emissiveStrength\":2}},"
             "\"extras\":{\"extensions\":{\"only_a_note\":1}}}"},
};

static void encode_image(sample_level *sample) {
    static const uint8_t pixels[] = {255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255};
    context context;
    assert_true(context_init(&context, NULL));
    arena arena = arena_make(&context);
    sink *file = sink_in_memory(&arena);
    assert_true(png_encoder_add_rows(png_encoder_open(&arena, file, 2, 2, PIXELS_RGB8), pixels, 2));
    bytes encoded;
    assert_true(sink_contents(file, &encoded));
    assert_in_range(encoded.size, 1, sizeof sample->image_data);
    memcpy(sample->image_data, encoded.data, encoded.size);
    sample->image = (mw_image){"../grès tiles.png", "image/png", sample->image_data, encoded.size};
    arena_free(&arena);
}

void sample_level_init(sample_level *sample) {
    enum { NEAREST = 9728, CLAMP_TO_EDGE = 33071 };
    memcpy(sample->pieces, pieces, sizeof pieces);
    memcpy(sample->materials, materials, sizeof materials);
    sample->textures[0] = sample->textures[1] = (mw_texture){0, NEAREST, 0, CLAMP_TO_EDGE, CLAMP_TO_EDGE, NULL};
    encode_image(sample);
    sample->model = (mw_level){.generator = "sample",
                               .seed = UINT64_MAX,
                               .hash = 0xabc,
                               .parts = MW_PART_ALL,
                               .pieces = WITH_COUNT(sample->pieces),
                               .meshes = WITH_COUNT(meshes),
                               .materials = WITH_COUNT(sample->materials),
                               .textures = WITH_COUNT(sample->textures),
                               .images = &sample->image,
                               .image_count = 1};
}

mw_status run_writer(level_writer *writer, const mw_level *level, const char *path, const mw_output *output,
                     const mw_call *call, mw_error *error) {
    context context;
    assert_true(context_init(&context, call));
    output_set set;
    bool is_written = output_set_init(&set, &context, output) && writer(&set, level, path);
    assert_true(is_written || context.error.status != MW_OK);
    output_set_finish(&set);
    return context_finish(&context, error);
}

scratch_path write_scratch_level(level_writer *writer, const mw_level *level, const char *name) {
    scratch_path path = scratch_write(name, "");
    mw_error error;
    assert_ok(run_writer(writer, level, path.text, NULL, NULL, &error), &error);
    return path;
}

void assert_writer_survives_lack_of_memory(level_writer *writer, const mw_level *level, const mw_output *output) {
    scratch_path folder = scratch("memory-XXXXXX");
    assert_non_null(mkdtemp(folder.text));
    char path[sizeof folder.text + 8];
    snprintf(path, sizeof path, "%s/level.x", folder.text);
    for (size_t turn = 1;; turn++) {
        counting_allocator counter = {.fail_at = turn};
        mw_call call;
        mw_call_init(&call);
        call.allocator = counting_allocator_use(&counter);
        mw_status status = run_writer(writer, level, path, output, &call, NULL);
        assert_int_equal(counter.live_bytes, 0);
        assert_int_equal(status, counter.calls < turn ? MW_OK : MW_ERROR_MEMORY);
        if (status == MW_OK) return;
        assert_int_equal(rmdir(folder.text), 0); /* which only an empty folder allows */
        assert_int_equal(mkdir(folder.text, 0700), 0);
    }
}

bool files_are_equal(const char *path, const char *other_path) {
    size_t size = 0, other_size = 0;
    char *data = read_whole_file(path, &size), *other = read_whole_file(other_path, &other_size);
    bool is_equal = data && other && size == other_size && memcmp(data, other, size) == 0;
    free(data), free(other);
    return is_equal;
}

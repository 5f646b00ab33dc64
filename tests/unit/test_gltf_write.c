/* The files are taken apart here without the project's reader, so that the two cannot share a mistake. */
#include "support/sample_level.h"

#include "base/text.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct glb {
    char *file;
    json_t *root;
    const char *buffer;
    size_t buffer_size;
} glb;

static uint32_t word_at(const char *at) {
    uint32_t word;
    memcpy(&word, at, sizeof word);
    return word;
}

static glb glb_of(const mw_level *level) {
    size_t size;
    glb result = {.file = read_whole_file(write_scratch_level(glb_write, level, "level.glb").text, &size)};
    assert_memory_equal(result.file, "glTF\2\0\0\0", 8);
    assert_int_equal(word_at(result.file + 8), size);
    size_t json_size = word_at(result.file + 12);
    assert_int_equal(json_size % 4, 0);
    result.root = json_loadb(result.file + 20, json_size, JSON_REJECT_DUPLICATES, NULL);
    assert_non_null(result.root);
    if (size == 20 + json_size) return result;
    result.buffer = result.file + 28 + json_size;
    result.buffer_size = word_at(result.buffer - 8);
    assert_int_equal(28 + json_size + result.buffer_size, size);
    return result;
}

static glb glb_of_sample(void) {
    sample_level sample;
    sample_level_init(&sample);
    return glb_of(&sample.model);
}

static void glb_free(glb *glb) {
    json_decref(glb->root);
    free(glb->file);
}

/* Follows keys and indices that are joined by '/'. NULL if there is no such value. */
static json_t *at(json_t *value, const char *path) {
    while (value && *path) {
        size_t length = strcspn(path, "/");
        value = json_is_array(value) ? json_array_get(value, strtoul(path, NULL, 10))
                                     : json_object_getn(value, path, length);
        path += length + (path[length] == '/');
    }
    return value;
}

static size_t integer_at(json_t *value, const char *path) {
    assert_true(json_is_integer(at(value, path)));
    return (size_t)json_integer_value(at(value, path));
}

/* The entry of a top-level list that the index at `path` means. */
static json_t *follow(const glb *glb, const char *list, json_t *value, const char *path) {
    json_t *entry = json_array_get(at(glb->root, list), integer_at(value, path));
    assert_non_null(entry);
    return entry;
}

static json_t *piece_node(const glb *glb, size_t piece) {
    return json_array_get(at(glb->root, "nodes"), piece);
}

static json_t *first_primitive(const glb *glb, json_t *node) {
    return at(follow(glb, "meshes", node, "mesh"), "primitives/0");
}

/* `expected` has single quotes for double ones. */
static void assert_json(json_t *value, const char *expected) {
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    assert_non_null(text);
    for (char *quote = text; (quote = strchr(quote, '"'));) *quote = '\'';
    assert_string_equal(text, expected);
    free(text);
}

static const char *accessor_data(const glb *glb, json_t *accessor) {
    json_t *view = follow(glb, "bufferViews", accessor, "bufferView");
    return glb->buffer + integer_at(view, "byteOffset") + integer_at(accessor, "byteOffset");
}

static void assert_attribute(const glb *glb, json_t *written, const char *name, const float *values, size_t count) {
    assert_int_equal(at(at(written, "attributes"), name) != NULL, values != NULL);
    if (!values) return;
    json_t *accessor = follow(glb, "accessors", at(written, "attributes"), name);
    assert_memory_equal(accessor_data(glb, accessor), values, count * sizeof *values);
}

static void assert_primitive(const glb *glb, json_t *written, const mw_primitive *primitive) {
    size_t count = primitive->vertex_count;
    assert_attribute(glb, written, "POSITION", primitive->positions, 3 * count);
    assert_attribute(glb, written, "NORMAL", primitive->normals, 3 * count);
    assert_attribute(glb, written, "TANGENT", primitive->tangents, 4 * count);
    for (size_t i = 0; i < primitive->attribute_count; i++) {
        const mw_attribute *attribute = &primitive->attributes[i];
        assert_attribute(glb, written, attribute->name, attribute->values, attribute->components * count);
    }
    json_t *indices = follow(glb, "accessors", written, "indices");
    assert_int_equal(integer_at(indices, "count"), primitive->index_count);
    size_t width = integer_at(indices, "componentType") == 5123 ? 2 : 4;
    for (size_t i = 0; i < primitive->index_count; i++) {
        uint32_t index = 0;
        memcpy(&index, accessor_data(glb, indices) + width * i, width);
        assert_int_equal(index, primitive->indices[i]);
    }
}

static void a_piece_is_a_named_node_with_its_facts(void **state) {
    (void)state;
    glb glb = glb_of_sample();
    assert_json(at(glb.root, "scenes/0"),
                "{'name':'Level','extras':{'generator':'sample','seed':'18446744073709551615',"
                "'hash':'0000000000000abc'},'nodes':[0,1,2,3,4,5,6]}");
    json_t *floor = piece_node(&glb, SAMPLE_FLOOR), *mirror = piece_node(&glb, SAMPLE_MIRROR);
    assert_json(at(floor, "name"), "'floor_0'");
    assert_json(at(floor, "extras/properties"), "{'depth':3,'role':'start'}");
    assert_json(at(floor, "extras/dials"), "{'Rise':0.25}");
    assert_json(at(floor, "extras/sockets"), "[{'name':'socket','type':'default','translation':[2,0,0],"
                                             "'rotation':[0,-0.7071068,0,0.7071068],'to':'1','to_socket':1}]");
    assert_json(at(floor, "extras/bones/1"), "{'name':'tip','parent':0,'translation':[1,0.5,0],"
                                             "'rotation':[0,0,0.7071068,0.7071068],'scale':[1,2,1]}");
    assert_null(at(piece_node(&glb, SAMPLE_RAMP), "extras/sockets/0/to"));
    assert_string_equal(json_string_value(at(mirror, "name")), "Küste \"#1\"_3");
    assert_json(at(mirror, "translation"), "[4,0.5,4]");
    assert_json(at(mirror, "scale"), "[-2,1,1]");
    assert_near(json_number_value(at(mirror, "rotation/1")), 0.70710678118654752, 0);
    assert_json(piece_node(&glb, SAMPLE_MARKER),
                "{'name':'start_4','extras':{'id':'4','kind':'marker','piece':'start'}}");
    assert_json(piece_node(&glb, SAMPLE_EMPTY),
                "{'name':'nothing_6','extras':{'id':'6','kind':'prop','piece':'nothing'}}");
    glb_free(&glb);
}

static void assert_invisible(const glb *glb, json_t *node) {
    json_t *primitive = first_primitive(glb, node), *material = follow(glb, "materials", primitive, "material");
    assert_int_equal(json_object_size(at(primitive, "attributes")), 1);
    assert_json(at(material, "alphaMode"), "'MASK'");
    assert_json(at(material, "pbrMetallicRoughness/baseColorFactor/3"), "0");
}

static void colliders_and_navmeshes_are_invisible(void **state) {
    (void)state;
    glb glb = glb_of_sample();
    json_t *ramp = piece_node(&glb, SAMPLE_RAMP), *collider = follow(&glb, "nodes", ramp, "children/0");
    assert_json(at(collider, "extras"), "{'id':'1.collider','kind':'collider'}");
    assert_invisible(&glb, collider);
    assert_int_equal(integer_at(first_primitive(&glb, ramp), "material"), SAMPLE_TILES);
    assert_int_equal(integer_at(first_primitive(&glb, ramp), "attributes/POSITION"),
                     integer_at(first_primitive(&glb, collider), "attributes/POSITION"));
    assert_json(at(piece_node(&glb, SAMPLE_NAVMESH), "name"), "'navmesh_5'");
    assert_invisible(&glb, piece_node(&glb, SAMPLE_NAVMESH));
    glb_free(&glb);
}

static void every_array_arrives_and_is_stored_once(void **state) {
    (void)state;
    sample_level sample;
    sample_level_init(&sample);
    glb glb = glb_of(&sample.model);
    for (size_t i = 0; i <= SAMPLE_MIRROR; i++) {
        const mw_mesh *mesh = &sample.model.meshes[sample.pieces[i].mesh];
        json_t *written = at(follow(&glb, "meshes", piece_node(&glb, i), "mesh"), "primitives");
        assert_int_equal(json_array_size(written), mesh->primitive_count);
        for (size_t k = 0; k < mesh->primitive_count; k++)
            assert_primitive(&glb, json_array_get(written, k), &mesh->primitives[k]);
    }
    json_t *crate = follow(&glb, "meshes", piece_node(&glb, SAMPLE_CRATE), "mesh");
    assert_ptr_equal(crate, follow(&glb, "meshes", piece_node(&glb, SAMPLE_MIRROR), "mesh"));
    assert_int_equal(integer_at(crate, "primitives/1/mode"), 1);
    assert_int_equal(integer_at(crate, "primitives/2/mode"), 0);
    /* Four sets of positions, four of indices, normals, tangents and four attributes. */
    assert_int_equal(json_array_size(at(glb.root, "accessors")), 14);
    json_t *ramp =
        follow(&glb, "accessors", first_primitive(&glb, piece_node(&glb, SAMPLE_RAMP)), "attributes/POSITION");
    assert_json(at(ramp, "min"), "[-2,0,-2]");
    assert_json(at(ramp, "max"), "[2,2,2]");
    glb_free(&glb);
}

static void materials_pass_through_with_their_extensions(void **state) {
    (void)state;
    sample_level sample;
    sample_level_init(&sample);
    glb glb = glb_of(&sample.model);
    for (size_t i = 0; i < SAMPLE_MATERIAL_COUNT; i++) {
        json_t *given = json_loads(sample.materials[i].json, 0, NULL);
        assert_true(json_equal(json_array_get(at(glb.root, "materials"), i), given));
        json_decref(given);
    }
    assert_json(at(glb.root, "extensionsUsed"), "['KHR_texture_transform','KHR_materials_emissive_strength']");
    assert_null(at(glb.root, "extensionsRequired"));
    assert_json(at(glb.root, "samplers"), "[{'magFilter':9728,'wrapS':33071,'wrapT':33071}]");
    json_t *view = follow(&glb, "bufferViews", glb.root, "images/0/bufferView");
    assert_int_equal(integer_at(view, "byteLength"), sample.image.size);
    assert_memory_equal(glb.buffer + integer_at(view, "byteOffset"), sample.image.data, sample.image.size);
    glb_free(&glb);
}

static void a_texture_extension_is_required_only_without_a_fallback(void **state) {
    (void)state;
    sample_level sample;
    sample_level_init(&sample);
    sample.textures[0].extensions = "{\"EXT_texture_webp\":{\"source\":0}}";
    sample.textures[1].extensions = "{\"KHR_texture_basisu\":{\"source\":0}}";
    sample.textures[1].image = -1;
    glb glb = glb_of(&sample.model);
    assert_int_equal(json_array_size(at(glb.root, "extensionsUsed")), 4);
    assert_json(at(glb.root, "extensionsRequired"), "['KHR_texture_basisu']");
    assert_json(at(glb.root, "textures/1"), "{'sampler':0,'extensions':{'KHR_texture_basisu':{'source':0}}}");
    glb_free(&glb);
}

static void an_empty_level_has_no_empty_list(void **state) {
    (void)state;
    glb glb = glb_of(&(mw_level){.generator = "none"});
    assert_int_equal(json_object_size(glb.root), 3); /* asset, scene, scenes */
    assert_null(at(glb.root, "scenes/0/nodes"));
    assert_null(glb.buffer);
    glb_free(&glb);
}

static void indices_widen_before_the_restart_value(void **state) {
    (void)state;
    static float positions[3 * 65536];
    const uint32_t indices[2][3] = {{0, 1, 65534}, {0, 1, 65535}};
    const mw_primitive primitives[] = {{MW_TRIANGLES, -1, 65535, positions, .indices = indices[0], 3},
                                       {MW_TRIANGLES, -1, 65536, positions, .indices = indices[1], 3}};
    const mw_piece piece = {"0", "prop", .transform = {{0}, {0, 0, 0, 1}, {1, 1, 1}}, .collider = -1};
    glb glb = glb_of(&(mw_level){"test", .pieces = &piece, 1, &(mw_mesh){"", primitives, 2}, 1});
    for (size_t i = 0; i < 2; i++) {
        json_t *written = json_array_get(at(glb.root, "meshes/0/primitives"), i);
        assert_primitive(&glb, written, &primitives[i]);
        assert_int_equal(integer_at(follow(&glb, "accessors", written, "indices"), "componentType"),
                         i ? 5125 : 5123);
    }
    glb_free(&glb);
}

static void a_gltf_has_its_buffer_and_images_beside_it(void **state) {
    (void)state;
    sample_level sample;
    sample_level_init(&sample);
    json_t *root =
        json_load_file(write_scratch_level(gltf_write, &sample.model, "a.b/my lével.gltf").text, 0, NULL);
    assert_json(at(root, "buffers/0/uri"), "'my%20l%C3%A9vel.bin'");
    size_t size;
    char *buffer = read_whole_file(scratch("a.b/my lével.bin").text, &size);
    assert_int_equal(size, integer_at(root, "buffers/0/byteLength"));
    glb glb = glb_of(&sample.model);
    assert_memory_equal(buffer, glb.buffer, size);
    assert_true(json_equal(at(root, "accessors"), at(glb.root, "accessors")));

    char image[128] = "";
    text_append(image, sizeof image, "a.b/%s", json_string_value(at(root, "images/0/uri")));
    assert_contains(image, "a.b/gr_s_tiles-");
    assert_true(files_are_equal(scratch(image).text,
                                scratch_write_bytes("given", sample.image.data, sample.image.size).text));
    free(buffer), json_decref(root), glb_free(&glb);
}

static void the_bytes_do_not_depend_on_addresses_or_timing(void **state) {
    (void)state;
    sample_level samples[2];
    sample_level_init(&samples[0]), sample_level_init(&samples[1]);
    samples[1].model.plan_seconds = samples[1].model.build_seconds = 1;
    assert_true(files_are_equal(write_scratch_level(glb_write, &samples[0].model, "one.glb").text,
                                write_scratch_level(glb_write, &samples[1].model, "two.glb").text));
}

/* Each piece has a mesh of its own, a window on one array, so a huge level takes little memory here. */
enum { LARGE_PIECE_COUNT = 3000, LARGE_VERTEX_COUNT = 100000 };

static const mw_level *large_level(size_t piece_count) {
    static float values[4 * LARGE_VERTEX_COUNT + LARGE_PIECE_COUNT];
    static mw_primitive primitives[LARGE_PIECE_COUNT];
    static mw_mesh meshes[LARGE_PIECE_COUNT];
    static mw_piece pieces[LARGE_PIECE_COUNT];
    static mw_level level;
    for (size_t i = 0; i < piece_count; i++) {
        primitives[i] = sample_cube;
        primitives[i].material = -1, primitives[i].vertex_count = LARGE_VERTEX_COUNT;
        primitives[i].positions = values, primitives[i].tangents = values + i;
        meshes[i] = (mw_mesh){"", &primitives[i], 1};
        pieces[i] = (mw_piece){"0", "prop", .transform.rotation[3] = 1, .mesh = (int32_t)i, .collider = -1};
    }
    level = (mw_level){"test", .pieces = pieces, piece_count, meshes, piece_count};
    return &level;
}

static bool count_bytes(void *total, const char *path, const void *data, size_t size) {
    (void)path, (void)data;
    *(uint64_t *)total += size;
    return true;
}

static void large_levels_stream_and_a_glb_refuses_4_gib(void **state) {
    (void)state;
    uint64_t total = 0;
    mw_output output;
    mw_output_init(&output);
    output.write = count_bytes, output.user = &total;
    mw_call call;
    mw_call_init(&call);
    call.max_memory = 8 << 20;
    mw_error error;
    assert_int_equal(run_writer(glb_write, large_level(LARGE_PIECE_COUNT), "big.glb", &output, &call, &error),
                     MW_ERROR_USAGE);
    assert_contains(error.message, "big.glb: the level takes 4.47");
    assert_contains(error.message, "write a .gltf");
    assert_int_equal(total, 0);
    assert_ok(run_writer(gltf_write, large_level(LARGE_PIECE_COUNT), "big.gltf", &output, &call, &error), &error);
    assert_true(total > UINT32_MAX);
    total = 0;
    assert_ok(run_writer(glb_write, large_level(2600), "big.glb", &output, &call, &error), &error);
    assert_in_range(total, 4160000000u, UINT32_MAX);
}

static bool cancel(void *user, const char *stage, double done) {
    (void)user, (void)stage, (void)done;
    return false;
}

static void a_cancelled_write_leaves_no_file(void **state) {
    (void)state;
    mw_call call;
    mw_call_init(&call);
    call.progress = cancel;
    scratch_path path = scratch("cancelled.glb");
    assert_int_equal(run_writer(glb_write, large_level(300), path.text, NULL, &call, NULL), MW_ERROR_CANCELLED);
    assert_int_not_equal(access(path.text, F_OK), 0);
}

static void lack_of_memory_is_an_error(void **state) {
    (void)state;
    sample_level sample;
    sample_level_init(&sample);
    assert_writer_survives_lack_of_memory(glb_write, &sample.model, NULL);
    assert_writer_survives_lack_of_memory(gltf_write, &sample.model, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_piece_is_a_named_node_with_its_facts),
        cmocka_unit_test(colliders_and_navmeshes_are_invisible),
        cmocka_unit_test(every_array_arrives_and_is_stored_once),
        cmocka_unit_test(materials_pass_through_with_their_extensions),
        cmocka_unit_test(a_texture_extension_is_required_only_without_a_fallback),
        cmocka_unit_test(an_empty_level_has_no_empty_list),
        cmocka_unit_test(indices_widen_before_the_restart_value),
        cmocka_unit_test(a_gltf_has_its_buffer_and_images_beside_it),
        cmocka_unit_test(the_bytes_do_not_depend_on_addresses_or_timing),
        cmocka_unit_test(large_levels_stream_and_a_glb_refuses_4_gib),
        cmocka_unit_test(a_cancelled_write_leaves_no_file),
        cmocka_unit_test(lack_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

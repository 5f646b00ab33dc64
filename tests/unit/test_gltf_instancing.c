/* Instanced files are read back, by a reader that was written from the extension's text, and compared with the
 * level. */
#include "support/models.h"
#include "support/sample_level.h"

#include "base/random.h"
#include "base/text.h"

#include <jansson.h>
#include <string.h>

enum { COPY_COUNT = 60, PIECE_COUNT = SAMPLE_PIECE_COUNT + COPY_COUNT };

/* The sample level, and copies of its crate: turned, stretched, mirrored on each axis, near and far. */
typedef struct yard {
    sample_level sample;
    mw_piece pieces[PIECE_COUNT];
    char ids[COPY_COUNT][8];
    mw_value numbers[COPY_COUNT];
    mw_output output;
} yard;

static void yard_init(yard *yard) {
    *yard = (struct yard){0};
    sample_level_init(&yard->sample);
    memcpy(yard->pieces, yard->sample.pieces, sizeof yard->sample.pieces);
    random_stream random = random_make(1, "yard", 0);
    for (int i = 0; i < COPY_COUNT; i++) {
        mw_piece *piece = &yard->pieces[SAMPLE_PIECE_COUNT + i];
        *piece = yard->pieces[SAMPLE_CRATE];
        text_append(yard->ids[i], sizeof yard->ids[i], "c%d", i);
        yard->numbers[i] = (mw_value){"number", i, NULL};
        piece->id = yard->ids[i], piece->name = "copy";
        piece->properties = &yard->numbers[i], piece->property_count = i % 7 > 0;
        piece->collider = i < 30 ? piece->mesh : -1;
        double turn[3];
        for (int axis = 0; axis < 3; axis++) {
            turn[axis] = random_between(&random, -2, 2);
            piece->transform.position[axis] = random_between(&random, -50, 50) + (i >= 50 ? 3e6 : 0);
            piece->transform.scale[axis] = random_between(&random, 0.5, 2) * (i >> axis & 1 ? -1 : 1);
        }
        quat rotation = quat_from_vector(vec3_from_doubles(turn));
        memcpy(piece->transform.rotation, &rotation, sizeof rotation);
    }
    yard->sample.model.pieces = yard->pieces;
    yard->sample.model.piece_count = PIECE_COUNT;
    mw_output_init(&yard->output);
    yard->output.instancing = 1;
}

static scratch_path yard_write(const yard *yard, level_writer *writer, const char *name) {
    mw_error error;
    scratch_path path = scratch(name);
    assert_ok(run_writer(writer, &yard->sample.model, path.text, &yard->output, NULL, &error), &error);
    return path;
}

static affine world_of(const model *model, int32_t index) {
    const model_node *node = &model->nodes[index];
    affine local = affine_compose(node->position, node->rotation, node->scale);
    if (node->parent < 0) return local;
    affine parent = world_of(model, node->parent);
    return affine_multiply(&parent, &local);
}

static size_t count_meshes_at(const model *model, const mw_transform *transform) {
    const double *q = transform->rotation;
    affine wanted = affine_compose(vec3_from_doubles(transform->position), (quat){q[0], q[1], q[2], q[3]},
                                   vec3_from_doubles(transform->scale));
    size_t count = 0;
    for (size_t i = 0; i < model->node_count; i++) {
        affine world = world_of(model, (int32_t)i);
        double error = vec3_distance(world.origin, wanted.origin) + vec3_distance(world.x, wanted.x) +
                       vec3_distance(world.y, wanted.y) + vec3_distance(world.z, wanted.z);
        if (model->nodes[i].mesh < 0 || error > 1e-4) continue;
        vec3 scale = model->nodes[i].scale;
        assert_true(scale.x * scale.y * scale.z > 0);
        count++;
    }
    return count;
}

static void each_instance_and_its_collider_is_where_its_piece_was(void **state) {
    (void)state;
    yard yard;
    yard_init(&yard);
    model_shelf shelf;
    shelf_open(&shelf, NULL);
    model model = shelf_read(&shelf, yard_write(&yard, glb_write, "yard.glb").text);
    for (const mw_piece *piece = yard.pieces + SAMPLE_PIECE_COUNT; piece < yard.pieces + PIECE_COUNT; piece++)
        assert_int_equal(count_meshes_at(&model, &piece->transform), piece->collider >= 0 ? 2 : 1);
    shelf_close(&shelf);
}

static void ids_and_properties_can_be_recovered(void **state) {
    (void)state;
    yard yard;
    yard_init(&yard);
    json_t *root = json_load_file(yard_write(&yard, gltf_write, "yard.gltf").text, JSON_REJECT_DUPLICATES, NULL);
    json_t *top = json_object_get(json_array_get(json_object_get(root, "scenes"), 0), "nodes");
    assert_int_equal(json_array_size(top),
                     SAMPLE_PIECE_COUNT + 6); /* with a collider, without, and far; each mirrored */
    assert_string_equal(json_string_value(json_array_get(json_object_get(root, "extensionsRequired"), 0)),
                        "EXT_mesh_gpu_instancing");
    bool is_seen[COPY_COUNT] = {0};
    for (size_t i = 0; i < json_array_size(top); i++) {
        json_t *extras = json_object_get(json_array_get(json_object_get(root, "nodes"), i), "extras");
        json_t *ids = json_object_get(extras, "instance_ids"),
               *facts = json_object_get(extras, "instance_properties");
        if (i < SAMPLE_PIECE_COUNT)
            assert_string_equal(json_string_value(json_object_get(extras, "id")), yard.pieces[i].id);
        for (size_t k = 0; k < json_array_size(ids); k++) {
            uint64_t number;
            assert_true(number_parse_unsigned(json_string_value(json_array_get(ids, k)) + 1, &number));
            assert_near(json_number_value(json_object_get(json_array_get(facts, k), "number")),
                        number % 7 ? (double)number : 0, 0);
            assert_false(is_seen[number]);
            is_seen[number] = true;
        }
    }
    for (int i = 0; i < COPY_COUNT; i++) assert_true(is_seen[i]);
    json_decref(root);
}

static void a_level_with_nothing_to_batch_is_written_as_ever(void **state) {
    (void)state;
    yard yard;
    yard_init(&yard);
    yard.sample.model.piece_count = SAMPLE_PIECE_COUNT + 2;
    yard.pieces[SAMPLE_PIECE_COUNT] = yard.pieces[SAMPLE_FLOOR]; /* repeated, but it has sockets */
    yard.pieces[SAMPLE_PIECE_COUNT + 1] = yard.pieces[SAMPLE_NAVMESH];
    assert_true(files_are_equal(yard_write(&yard, glb_write, "asked.glb").text,
                                write_scratch_level(glb_write, &yard.sample.model, "plain.glb").text));
}

static void lack_of_memory_is_an_error(void **state) {
    (void)state;
    yard yard;
    yard_init(&yard);
    assert_writer_survives_lack_of_memory(glb_write, &yard.sample.model, &yard.output);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_instance_and_its_collider_is_where_its_piece_was),
        cmocka_unit_test(ids_and_properties_can_be_recovered),
        cmocka_unit_test(a_level_with_nothing_to_batch_is_written_as_ever),
        cmocka_unit_test(lack_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

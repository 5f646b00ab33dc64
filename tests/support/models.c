#include "support/models.h"

#include <jansson.h>
#include <string.h>

/* Assimp 5.2 leaks on the morph keys of an FBX file, and on some errors. */
// NOLINTBEGIN(bugprone-reserved-identifier): LeakSanitizer looks for this name.
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return "leak:libassimp";
}
// NOLINTEND(bugprone-reserved-identifier)

void shelf_open(model_shelf *shelf, const mw_call *call) {
    assert_true(context_init(&shelf->context, call));
    shelf->arena = arena_make(&shelf->context);
    shelf->materials = (material_library){.arena = &shelf->arena};
    shelf->assets = (asset_list){.arena = &shelf->arena};
}

void shelf_close(model_shelf *shelf) {
    arena_free(&shelf->arena);
}

static void check_index(int32_t index, size_t count) {
    assert_true(index >= -1 && index < (int64_t)count);
}

static void check_finite(const float *values, size_t count) {
    for (size_t i = 0; values && i < count; i++) assert_true(isfinite(values[i]));
}

static void check_directions(const float *values, size_t width, size_t count) {
    for (size_t i = 0; values && i < count; i++) {
        assert_near(vec3_length(vec3_from_floats(&values[i * width])), 1, 1e-5);
        if (width == 4) assert_true(fabsf(values[i * width + 3]) == 1);
    }
}

static void check_weights(const model_primitive *primitive) {
    for (size_t vertex = 0; primitive->influence_count > 0 && vertex < primitive->base.vertex_count; vertex++) {
        double sum = 0;
        for (size_t i = vertex * primitive->influence_count; i < (vertex + 1) * primitive->influence_count; i++) {
            assert_true(primitive->weights[i] > 0 || (primitive->weights[i] == 0 && primitive->joints[i] == 0));
            sum += primitive->weights[i];
        }
        if (sum != 0) assert_near(sum, 1, 1e-6);
    }
}

static void check_primitive(const model_primitive *primitive, size_t morph_count, size_t material_count) {
    const mw_primitive *base = &primitive->base;
    assert_true(base->index_count > 0 && base->index_count % base->topology == 0);
    for (size_t i = 0; i < base->index_count; i++) assert_true(base->indices[i] < base->vertex_count);
    check_index(base->material, material_count);
    assert_non_null(base->positions);
    check_finite(base->positions, 3 * base->vertex_count);
    check_directions(base->normals, 3, base->vertex_count);
    check_directions(base->tangents, 4, base->vertex_count);
    for (size_t i = 0; i < base->attribute_count; i++) {
        assert_in_range(base->attributes[i].components, 1, 4);
        check_finite(base->attributes[i].values, base->attributes[i].components * base->vertex_count);
    }
    for (size_t i = 0; i < morph_count; i++) {
        check_finite(primitive->morphs[i].positions, 3 * base->vertex_count);
        check_finite(primitive->morphs[i].normals, 3 * base->vertex_count);
        check_finite(primitive->morphs[i].tangents, 3 * base->vertex_count);
    }
    check_weights(primitive);
}

static void check_unit(quat a) {
    assert_near(a.x * a.x + a.y * a.y + a.z * a.z + a.w * a.w, 1, 1e-9);
}

static void check_node(const model *model, size_t index) {
    const model_node *node = &model->nodes[index];
    assert_non_null(node->name);
    check_index(node->parent, index);
    check_index(node->mesh, model->mesh_count);
    check_index(node->skin, model->skin_count);
    assert_true(isfinite(vec3_length(node->position)) && isfinite(vec3_length(node->scale)));
    check_unit(node->rotation);
    if (node->skin < 0) return;
    assert_true(node->mesh >= 0);
    const model_mesh *mesh = &model->meshes[node->mesh];
    for (const model_primitive *part = mesh->primitives; part < mesh->primitives + mesh->primitive_count; part++)
        for (size_t i = 0; i < part->base.vertex_count * part->influence_count; i++)
            assert_true(part->joints[i] < model->skins[node->skin].joint_count);
}

static void check_channel(const model *model, const model_channel *channel) {
    assert_true(channel->node < model->node_count);
    const double *value = channel->value;
    size_t count = 3;
    if (channel->path == MODEL_ROTATION) check_unit((quat){value[0], value[1], value[2], value[3]});
    if (channel->path == MODEL_MORPHS) {
        assert_true(model->nodes[channel->node].mesh >= 0);
        count = model->meshes[model->nodes[channel->node].mesh].morph_count;
    }
    for (size_t i = 0; i < count; i++) assert_true(isfinite(value[i]));
}

static void check_library(const material_library *library) {
    for (size_t i = 0; i < library->textures.count; i++)
        check_index(library->textures.items[i].image, library->images.count);
    for (size_t i = 0; i < library->materials.count; i++) {
        const mw_material *material = &library->materials.items[i];
        check_index(material->base_color_texture, library->textures.count);
        check_index(material->normal_texture, library->textures.count);
        check_index(material->emissive_texture, library->textures.count);
        check_finite(material->base_color, 4);
        check_finite(material->emissive, 3);
        check_finite(material->base_color_uv_transform, 6);
        json_t *json = json_loads(material->json, JSON_DECODE_INT_AS_REAL, NULL);
        assert_true(json_is_object(json));
        json_decref(json);
    }
}

static void check_model(const model *model, const material_library *library) {
    for (size_t i = 0; i < model->node_count; i++) check_node(model, i);
    for (size_t i = 0; i < model->mesh_count; i++) {
        const model_mesh *mesh = &model->meshes[i];
        assert_non_null(mesh->name);
        for (size_t k = 0; k < mesh->morph_count; k++) assert_true(mesh->morph_names[k][0]);
        for (size_t k = 0; k < mesh->primitive_count; k++)
            check_primitive(&mesh->primitives[k], mesh->morph_count, library->materials.count);
    }
    for (size_t i = 0; i < model->skin_count; i++) {
        const model_skin *skin = &model->skins[i];
        for (size_t k = 0; k < skin->joint_count; k++) {
            assert_true(skin->joints[k] < model->node_count && model->nodes[skin->joints[k]].is_joint);
            assert_true(isfinite(vec3_length(affine_point(&skin->inverse_binds[k], (vec3){1, 1, 1}))));
        }
    }
    for (size_t i = 0; i < model->animation_count; i++) {
        const model_animation *animation = &model->animations[i];
        assert_true(animation->name[0] && animation->channel_count > 0);
        for (size_t k = 0; k < animation->channel_count; k++) check_channel(model, &animation->channels[k]);
    }
    check_library(library);
}

bool shelf_try(model_shelf *shelf, const char *path, model *model) {
    context_clear(&shelf->context);
    model_destination destination = {&shelf->arena, &shelf->materials, &shelf->assets};
    bool is_read = model_read(&destination, path, model);
    assert_int_equal(is_read, shelf->context.error.status == MW_OK);
    if (is_read) check_model(model, &shelf->materials);
    return is_read;
}

model shelf_read(model_shelf *shelf, const char *path) {
    model model;
    if (!shelf_try(shelf, path, &model)) fail_msg("%s", shelf->context.error.message);
    return model;
}

static mw_status try_with(const mw_call *call, const char *path, mw_error *error) {
    model_shelf shelf;
    model model;
    shelf_open(&shelf, call);
    shelf_try(&shelf, path, &model);
    shelf_close(&shelf);
    return context_finish(&shelf.context, error);
}

typedef struct served_file {
    const char *path;
    bytes contents;
} served_file;

static bool serve_file(void *user, const char *path, const void **data, size_t *size) {
    const served_file *file = user;
    *data = file->contents.data;
    *size = file->contents.size;
    return strcmp(path, file->path) == 0;
}

mw_status model_try_bytes(const char *path, bytes contents, mw_error *error) {
    served_file file = {path, contents};
    mw_call call;
    mw_call_init(&call);
    call.reader = (mw_reader){.open = serve_file, .user = &file};
    return try_with(&call, path, error);
}

void model_fail_each_allocation(const char *path) {
    for (size_t turn = 1;; turn++) {
        counting_allocator counter = {.fail_at = turn};
        mw_call call;
        mw_error error;
        mw_call_init(&call);
        call.allocator = counting_allocator_use(&counter);
        mw_status status = try_with(&call, path, &error);
        assert_int_equal(counter.live_bytes, 0);
        if (counter.calls < turn) {
            assert_ok(status, &error);
            assert_true(turn > 2);
            return;
        }
        assert_int_equal(status, MW_ERROR_MEMORY);
    }
}

const model_node *model_node_named(const model *model, const char *name) {
    for (size_t i = 0; i < model->node_count; i++)
        if (strcmp(model->nodes[i].name, name) == 0) return &model->nodes[i];
    fail_msg("%s has no node \"%s\"", model->path, name);
    return model->nodes;
}

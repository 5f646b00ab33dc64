/* A model with its skins and dials as a .glb. Each array has a buffer view of its own, with the accessor's index.
 */
#include "formats/formats.h"

#include "formats/gltf/constants.h"
#include "formats/gltf/write_json.h"
#include "level/level.h"

#include <string.h>

enum { NO_TARGET = 0, JOINTS_A_SET = 4, KEY_COUNT = 2 };

typedef struct array {
    const void *words; /* floats, or uint32_t for the other component types */
    size_t count, width;
    int component, target;
    bool has_bounds;
    uint64_t offset;
} array;

typedef struct writer {
    arena *arena;
    const model *model;
    json_writer json;
    sink *buffer;
    uint64_t size;
    LIST(array) arrays;
} writer;

static uint64_t array_size(const array *array) {
    return (uint64_t)array->count * array->width * (array->component == COMPONENT_UNSIGNED_SHORT ? 2 : 4);
}

/* Adds the array to the buffer, and its accessor's index to the JSON. */
static bool put_array(writer *writer, const char *key, array array) {
    array.offset = writer->size;
    json_put_integer(&writer->json, key, (int64_t)writer->arrays.count);
    layout_write_words(writer->buffer, array.words, array.count * array.width,
                       array.component == COMPONENT_UNSIGNED_SHORT ? 2 : 4);
    writer->size += array_size(&array);
    return LIST_PUSH(writer->arena, writer->arrays, array);
}

static array vertex_floats(const float *values, size_t count, size_t width) {
    return (array){values, count, width, COMPONENT_FLOAT, .target = TARGET_VERTICES};
}

static bool put_weights(writer *writer, const model_primitive *primitive) {
    size_t count = primitive->base.vertex_count, influences = primitive->influence_count;
    uint32_t *joints;
    float *weights;
    TRY(ALLOCATE(writer->arena, joints, JOINTS_A_SET * count) &&
        ALLOCATE(writer->arena, weights, JOINTS_A_SET * count));
    for (size_t i = 0; i < count; i++) {
        memcpy(joints + JOINTS_A_SET * i, primitive->joints + influences * i, influences * sizeof *joints);
        memcpy(weights + JOINTS_A_SET * i, primitive->weights + influences * i, influences * sizeof *weights);
    }
    return put_array(writer, "JOINTS_0",
                     (array){joints, count, JOINTS_A_SET, COMPONENT_UNSIGNED_SHORT, .target = TARGET_VERTICES}) &&
           put_array(writer, "WEIGHTS_0", vertex_floats(weights, count, JOINTS_A_SET));
}

static bool put_primitive(writer *writer, const model_primitive *primitive, int64_t material) {
    const mw_primitive *base = &primitive->base;
    json_writer *json = &writer->json;
    array positions = vertex_floats(base->positions, base->vertex_count, 3);
    positions.has_bounds = true;
    json_open_object(json, NULL);
    json_open_object(json, "attributes");
    TRY(put_array(writer, "POSITION", positions));
    if (base->normals) TRY(put_array(writer, "NORMAL", vertex_floats(base->normals, base->vertex_count, 3)));
    if (base->tangents) TRY(put_array(writer, "TANGENT", vertex_floats(base->tangents, base->vertex_count, 4)));
    for (size_t a = 0; a < base->attribute_count; a++) {
        const mw_attribute *attribute = &base->attributes[a];
        TRY(put_array(writer, attribute->name,
                      vertex_floats(attribute->values, base->vertex_count, attribute->components)));
    }
    if (primitive->influence_count > 0) TRY(put_weights(writer, primitive));
    json_close_object(json);
    TRY(put_array(writer, "indices",
                  (array){base->indices, base->index_count, 1, COMPONENT_UNSIGNED_INT, .target = TARGET_INDICES}));
    if (material >= 0) json_put_integer(json, "material", material);
    if (base->topology != MW_TRIANGLES)
        json_put_integer(json, "mode", base->topology == MW_LINES ? MODE_LINES : MODE_POINTS);
    json_close_object(json);
    return true;
}

static bool put_meshes(writer *writer, int32_t hidden_mesh, size_t invisible_material) {
    json_writer *json = &writer->json;
    json_open_array(json, "meshes");
    for (int32_t m = 0; m < (int32_t)writer->model->mesh_count; m++) {
        const model_mesh *mesh = &writer->model->meshes[m];
        json_open_object(json, NULL);
        json_put_text(json, "name", mesh->name);
        json_open_array(json, "primitives");
        for (const model_primitive *at = mesh->primitives; at < mesh->primitives + mesh->primitive_count; at++)
            TRY(put_primitive(writer, at, m == hidden_mesh ? (int64_t)invisible_material : at->base.material));
        json_close_array(json);
        json_close_object(json);
    }
    json_close_array(json);
    return true;
}

static void put_children(writer *writer, const char *key, int32_t parent) {
    bool is_open = false;
    for (size_t n = 0; n < writer->model->node_count; n++) {
        if (writer->model->nodes[n].parent != parent) continue;
        if (!is_open) json_open_array(&writer->json, key);
        is_open = true;
        json_put_integer(&writer->json, NULL, (int64_t)n);
    }
    if (is_open) json_close_array(&writer->json);
}

static void put_nodes(writer *writer) {
    json_writer *json = &writer->json;
    json_put_integer(json, "scene", 0);
    json_open_array(json, "scenes");
    json_open_object(json, NULL);
    put_children(writer, "nodes", -1);
    json_close_object(json);
    json_close_array(json);
    json_open_array(json, "nodes");
    for (int32_t n = 0; n < (int32_t)writer->model->node_count; n++) {
        const model_node *node = &writer->model->nodes[n];
        mw_transform transform = transform_rigid(node->position, node->rotation);
        vec3_to_doubles(node->scale, transform.scale);
        json_open_object(json, NULL);
        json_put_text(json, "name", node->name);
        gltf_put_node_transform(json, &transform);
        if (node->mesh >= 0) json_put_integer(json, "mesh", node->mesh);
        if (node->skin >= 0) json_put_integer(json, "skin", node->skin);
        put_children(writer, "children", n);
        json_close_object(json);
    }
    json_close_array(json);
}

static bool put_skin(writer *writer, const model_skin *skin) {
    json_writer *json = &writer->json;
    float *matrices;
    TRY(ALLOCATE(writer->arena, matrices, 16 * skin->joint_count));
    json_open_object(json, NULL);
    json_open_array(json, "joints");
    for (size_t i = 0; i < skin->joint_count; i++) {
        const affine *bind = &skin->inverse_binds[i];
        const vec3 columns[] = {bind->x, bind->y, bind->z, bind->origin};
        for (size_t k = 0; k < 4; k++) vec3_to_floats(columns[k], matrices + 16 * i + 4 * k);
        matrices[16 * i + 15] = 1;
        json_put_integer(json, NULL, skin->joints[i]);
    }
    json_close_array(json);
    TRY(put_array(writer, "inverseBindMatrices",
                  (array){matrices, skin->joint_count, 16, COMPONENT_FLOAT, .target = NO_TARGET}));
    json_close_object(json);
    return true;
}

/* From the rest pose at time 0 to the dial's at one second. */
static bool put_sampler(writer *writer, const model_channel *channel, size_t *times) {
    static const float seconds[KEY_COUNT] = {0, 1};
    const model_node *node = &writer->model->nodes[channel->node];
    size_t width = channel->path == MODEL_ROTATION ? 4 : 3;
    double rest[4] = {node->rotation.x, node->rotation.y, node->rotation.z, node->rotation.w};
    float *keys;
    TRY(ALLOCATE(writer->arena, keys, KEY_COUNT * width));
    if (channel->path != MODEL_ROTATION)
        vec3_to_doubles(channel->path == MODEL_SCALE ? node->scale : node->position, rest);
    for (size_t i = 0; i < width; i++) keys[i] = (float)rest[i], keys[width + i] = (float)channel->value[i];
    json_open_object(&writer->json, NULL);
    if (*times == SIZE_MAX) {
        *times = writer->arrays.count;
        TRY(put_array(writer, "input", (array){seconds, KEY_COUNT, 1, COMPONENT_FLOAT, .has_bounds = true}));
    } else {
        json_put_integer(&writer->json, "input", (int64_t)*times);
    }
    TRY(put_array(writer, "output", (array){keys, KEY_COUNT, width, COMPONENT_FLOAT, .target = NO_TARGET}));
    json_close_object(&writer->json);
    return true;
}

static bool put_animation(writer *writer, const model_animation *animation) {
    static const char *const paths[] = {[MODEL_POSITION] = "translation",
                                        [MODEL_ROTATION] = "rotation",
                                        [MODEL_SCALE] = "scale",
                                        [MODEL_MORPHS] = "weights"};
    json_writer *json = &writer->json;
    size_t times = SIZE_MAX;
    json_open_object(json, NULL);
    json_put_text(json, "name", animation->name);
    json_open_array(json, "samplers");
    for (size_t i = 0; i < animation->channel_count; i++) TRY(put_sampler(writer, &animation->channels[i], &times));
    json_close_array(json);
    json_open_array(json, "channels");
    for (size_t i = 0; i < animation->channel_count; i++) {
        json_open_object(json, NULL);
        json_put_integer(json, "sampler", (int64_t)i);
        json_open_object(json, "target");
        json_put_integer(json, "node", animation->channels[i].node);
        json_put_text(json, "path", paths[animation->channels[i].path]);
        json_close_object(json);
        json_close_object(json);
    }
    json_close_array(json);
    json_close_object(json);
    return true;
}

static bool put_rig(writer *writer) {
    const model *model = writer->model;
    if (model->skin_count > 0) json_open_array(&writer->json, "skins");
    for (size_t i = 0; i < model->skin_count; i++) TRY(put_skin(writer, &model->skins[i]));
    if (model->skin_count > 0) json_close_array(&writer->json);
    if (model->animation_count > 0) json_open_array(&writer->json, "animations");
    for (size_t i = 0; i < model->animation_count; i++) TRY(put_animation(writer, &model->animations[i]));
    if (model->animation_count > 0) json_close_array(&writer->json);
    return true;
}

static void put_bounds(json_writer *json, const array *array) {
    const float *values = array->words;
    float low[3], high[3];
    for (size_t k = 0; k < array->width; k++) {
        low[k] = high[k] = values[k];
        for (size_t i = k; i < array->count * array->width; i += array->width)
            low[k] = fminf(low[k], values[i]), high[k] = fmaxf(high[k], values[i]);
    }
    json_put_floats(json, "min", low, array->width);
    json_put_floats(json, "max", high, array->width);
}

static void put_accessors(writer *writer) {
    static const char *const types[] = {[1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    json_writer *json = &writer->json;
    json_open_array(json, "accessors");
    for (size_t i = 0; i < writer->arrays.count; i++) {
        const array *array = &writer->arrays.items[i];
        json_open_object(json, NULL);
        json_put_integer(json, "bufferView", (int64_t)i);
        json_put_integer(json, "componentType", array->component);
        json_put_integer(json, "count", (int64_t)array->count);
        json_put_text(json, "type", types[array->width]);
        if (array->has_bounds) put_bounds(json, array);
        json_close_object(json);
    }
    json_close_array(json);
}

/* The images go into the buffer here, after all arrays. */
static void put_buffer(writer *writer, const material_library *materials) {
    json_writer *json = &writer->json;
    json_open_array(json, "bufferViews");
    for (const array *array = writer->arrays.items; array < writer->arrays.items + writer->arrays.count; array++) {
        gltf_open_view(json, array->offset, array_size(array));
        if (array->target != NO_TARGET) json_put_integer(json, "target", array->target);
        json_close_object(json);
    }
    for (size_t i = 0; i < materials->images.count; i++) {
        const mw_image *image = &materials->images.items[i];
        gltf_open_view(json, writer->size, image->size);
        json_close_object(json);
        sink_write(writer->buffer, image->data, image->size);
        sink_write(writer->buffer, "\0\0\0", (size_t)(layout_padded(image->size) - image->size));
        writer->size += layout_padded(image->size);
    }
    json_close_array(json);
    gltf_put_buffer(json, writer->size, NULL);
}

bool glb_write_model(output_set *set, const model *model, const material_library *materials, int32_t hidden_mesh,
                     const char *path) {
    arena *arena = &set->arena;
    writer writer = {arena, model, .json = {.sink = sink_in_memory(arena)}, .buffer = sink_in_memory(arena)};
    mw_level holder = {0};
    materials_show(materials, &holder);
    TRY(writer.json.sink && writer.buffer);
    json_open_object(&writer.json, NULL);
    TRY(gltf_put_asset(&writer.json, arena));
    put_nodes(&writer);
    TRY(put_meshes(&writer, hidden_mesh, holder.material_count) && put_rig(&writer));
    gltf_layout layout = {arena, &holder, .has_invisible_mesh = hidden_mesh >= 0,
                          .view_count = (uint32_t)writer.arrays.count};
    TRY(gltf_put_materials(&writer.json, &layout, NULL));
    put_accessors(&writer);
    put_buffer(&writer, materials);
    json_close_object(&writer.json);
    bytes json, buffer;
    return sink_contents(writer.json.sink, &json) && sink_contents(writer.buffer, &buffer) &&
           glb_write_chunks(set, json, buffer, path);
}

/* Animations, of which only the last key of each channel is kept. */
#include "formats/gltf/read.h"

#include "base/text.h"

#include <string.h>

typedef LIST(model_channel) channel_list;

static const struct path_layout {
    const char *name, *type;
    size_t components;
} path_layouts[] = {[MODEL_POSITION] = {"translation", "VEC3", 3},
                    [MODEL_ROTATION] = {"rotation", "VEC4", 4},
                    [MODEL_SCALE] = {"scale", "VEC3", 3},
                    [MODEL_MORPHS] = {"weights", "SCALAR", 1}};

static bool get_sampler(gltf_reader *reader, const gltf_item *animation, const gltf_item *channel,
                        gltf_item *sampler) {
    gltf_item samplers;
    size_t index = 0;
    TRY(gltf_get_array(reader, animation, "samplers", &samplers) && gltf_require(reader, channel, "sampler") &&
        gltf_get_size(reader, channel, "sampler", &index));
    if (index >= json_array_size(samplers.json))
        return gltf_malformed(reader, channel, "sampler",
                              "index %zu is out of range: the animation has %zu samplers", index,
                              json_array_size(samplers.json));
    return gltf_object_at(reader, &samplers, index, sampler);
}

/* One key holds `width` numbers. */
static bool read_last_key(gltf_reader *reader, const gltf_item *sampler, model_path path, size_t width,
                          double *value) {
    const char *interpolation = "LINEAR";
    gltf_accessor times, keys;
    TRY(gltf_get_text(reader, sampler, "interpolation", &interpolation) && gltf_require(reader, sampler, "input") &&
        gltf_require(reader, sampler, "output") &&
        gltf_get_accessor(reader, sampler, "input", "SCALAR", GLTF_ANY_COUNT, &times));
    bool is_cubic = strcmp(interpolation, "CUBICSPLINE") == 0;
    if (!is_cubic && strcmp(interpolation, "LINEAR") != 0 && strcmp(interpolation, "STEP") != 0)
        return gltf_malformed(reader, sampler, "interpolation",
                              "is \"%.20s\" and must be LINEAR, STEP or CUBICSPLINE", interpolation);
    if (times.count == 0) return gltf_malformed(reader, sampler, "input", "has no keys");

    /* A cubic key is a tangent in, the value and a tangent out. */
    size_t parts = is_cubic ? 3 : 1, count = times.count * parts * (width / path_layouts[path].components);
    TRY(gltf_get_accessor(reader, sampler, "output", path_layouts[path].type, count, &keys));
    arena scratch = arena_make(reader->context);
    const float *values =
        gltf_decode_floats(reader, &times, &scratch) ? gltf_decode_floats(reader, &keys, &scratch) : NULL;
    for (size_t i = 0; values && i < width; i++)
        value[i] = values[((times.count - 1) * parts + parts / 2) * width + i];
    arena_free(&scratch);
    return values != NULL;
}

static bool add_morph_channels(gltf_reader *reader, const model *model, const gltf_item *sampler,
                               gltf_node_facts node, channel_list *channels) {
    uint32_t first = (uint32_t)node.index + (node.instance_count > 0),
             last = (uint32_t)node.index + node.instance_count;
    int32_t mesh = model->nodes[first].mesh;
    size_t count = mesh < 0 ? 0 : model->meshes[mesh].morph_count;
    if (count == 0) return true;
    double *value;
    TRY(ALLOCATE(reader->arena, value, count) && read_last_key(reader, sampler, MODEL_MORPHS, count, value));
    for (size_t i = 0; i < count; i++)
        value[i] = gltf_morph_share(value[i], reader->mesh_facts.items[mesh].weights[i]);
    for (uint32_t i = first; i <= last; i++)
        TRY(LIST_PUSH(reader->arena, *channels, (model_channel){i, MODEL_MORPHS, value}));
    return true;
}

static bool add_channel(gltf_reader *reader, const model *model, const gltf_item *animation, const gltf_item *item,
                        channel_list *channels) {
    gltf_item target, sampler;
    int32_t source;
    const char *name = "";
    TRY(gltf_require(reader, item, "target") && gltf_get_object(reader, item, "target", &target) &&
        gltf_get_index(reader, &target, "node", "nodes", &source) && gltf_require(reader, &target, "path") &&
        gltf_get_text(reader, &target, "path", &name) && get_sampler(reader, animation, item, &sampler));
    /* A channel without a node belongs to an extension. */
    if (source < 0 || reader->node_facts[source].index < 0) return true;
    gltf_node_facts node = reader->node_facts[source];

    size_t path = 0;
    while (path < COUNT_OF(path_layouts) && strcmp(name, path_layouts[path].name) != 0) path++;
    if (path == COUNT_OF(path_layouts))
        return gltf_malformed(reader, &target, "path",
                              "is \"%.20s\" and must be translation, rotation, scale or weights", name);
    if (path == MODEL_MORPHS) return add_morph_channels(reader, model, &sampler, node, channels);

    double *value;
    TRY(ALLOCATE(reader->arena, value, 4) &&
        read_last_key(reader, &sampler, (model_path)path, path_layouts[path].components, value));
    if (path == MODEL_ROTATION) {
        quat unit = quat_normalize((quat){value[0], value[1], value[2], value[3]});
        value[0] = unit.x, value[1] = unit.y, value[2] = unit.z, value[3] = unit.w;
    }
    return LIST_PUSH(reader->arena, *channels, (model_channel){(uint32_t)node.index, (model_path)path, value});
}

static bool read_animation(gltf_reader *reader, const model *model, size_t index, model_animation *animation) {
    gltf_item item, list, channel;
    channel_list channels = {0};
    TRY(gltf_list_item(reader, "animations", index, &item) && gltf_get_name(reader, &item, &animation->name) &&
        gltf_get_array(reader, &item, "channels", &list));
    for (size_t i = 0; i < json_array_size(list.json); i++)
        TRY(gltf_object_at(reader, &list, i, &channel) && add_channel(reader, model, &item, &channel, &channels));
    animation->channels = channels.items;
    animation->channel_count = channels.count;
    if (!animation->name[0]) animation->name = text_format(reader->arena, "animation%zu", index);
    return animation->name != NULL;
}

bool gltf_read_animations(gltf_reader *reader, model *model) {
    size_t count = gltf_list_size(reader, "animations");
    model_animation *animations;
    TRY(ALLOCATE(reader->arena, animations, count));
    model->animations = animations;
    for (size_t i = 0; i < count; i++) {
        TRY(read_animation(reader, model, i, &animations[model->animation_count]));
        if (animations[model->animation_count].channel_count > 0) model->animation_count++;
    }
    return true;
}

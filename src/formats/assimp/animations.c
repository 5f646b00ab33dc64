/* Animations as dials: the last key of whatever they move. */
#include "formats/assimp/read.h"

#include "base/text.h"

#include <string.h>

typedef LIST(model_channel) channel_list;

static int32_t find_target(const assimp_reader *reader, const char *name) {
    uint32_t index = reader->format == ASSIMP_DAE ? table_get(&reader->node_ids, hash_text(0, name)) : TABLE_NONE;
    return index == TABLE_NONE ? assimp_find_node(reader, name) : (int32_t)index;
}

static bool add_values(arena *arena, channel_list *channels, size_t node, model_path path, const double *values,
                       size_t count) {
    model_channel channel = {(uint32_t)node, path, arena_copy(arena, values, count, sizeof *values)};
    return channel.value && LIST_PUSH(arena, *channels, channel);
}

static affine last_transform(const struct aiNodeAnim *keys, const affine *rest) {
    vec3 position = rest->origin, scale;
    quat rotation;
    affine_decompose(rest, &rotation, &scale);
    if (keys->mNumPositionKeys > 0) {
        struct aiVector3D key = keys->mPositionKeys[keys->mNumPositionKeys - 1].mValue;
        position = (vec3){key.x, key.y, key.z};
    }
    if (keys->mNumRotationKeys > 0) {
        struct aiQuaternion key = keys->mRotationKeys[keys->mNumRotationKeys - 1].mValue;
        rotation = quat_normalize((quat){key.x, key.y, key.z, key.w});
    }
    if (keys->mNumScalingKeys > 0) {
        struct aiVector3D key = keys->mScalingKeys[keys->mNumScalingKeys - 1].mValue;
        scale = (vec3){key.x, key.y, key.z};
    }
    return affine_compose(position, rotation, scale);
}

/* Exporters key every bone in every animation, so those that end at rest are left out. */
static bool add_node_channels(assimp_reader *reader, const struct aiNodeAnim *keys, channel_list *channels) {
    int32_t found = find_target(reader, keys->mNodeName.data);
    if (found < 0) return true;
    size_t node = (size_t)found;
    const affine *rest = &reader->nodes.items[node].local;
    affine last = last_transform(keys, rest);
    if (!assimp_is_finite(&last))
        return assimp_malformed(reader, "node", keys->mNodeName.data, "its last key is not finite");
    if (assimp_are_alike(&last, rest)) return true;

    model_node pose;
    assimp_place(reader, node, &last, &pose);
    double position[3], scale[3],
        rotation[4] = {pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w};
    vec3_to_doubles(pose.position, position);
    vec3_to_doubles(pose.scale, scale);
    return add_values(reader->arena, channels, node, MODEL_POSITION, position, 3) &&
           add_values(reader->arena, channels, node, MODEL_ROTATION, rotation, 4) &&
           add_values(reader->arena, channels, node, MODEL_SCALE, scale, 3);
}

static bool add_morph_channel(assimp_reader *reader, const model *model, const struct aiMeshMorphAnim *keys,
                              channel_list *channels) {
    /* From FBX the name is the node's, a star and a number. */
    const char *star = strrchr(keys->mName.data, '*');
    const char *name = star ? text_copy_span(&reader->scratch, keys->mName.data, (size_t)(star - keys->mName.data))
                            : keys->mName.data;
    TRY(name);
    int32_t node = find_target(reader, name);
    if (node < 0 || model->nodes[node].mesh < 0) return true;

    size_t count = model->meshes[model->nodes[node].mesh].morph_count;
    double *weights, total = 0;
    TRY(ALLOCATE(&reader->scratch, weights, count));
    /* A key lists only the morphs that are keyed at its time. */
    for (size_t i = 0; i < keys->mNumKeys; i++) {
        const struct aiMeshMorphKey *key = &keys->mKeys[i];
        for (size_t k = 0; k < key->mNumValuesAndWeights; k++)
            if (key->mValues[k] < count) weights[key->mValues[k]] = key->mWeights[k];
    }
    for (size_t i = 0; i < count; i++) total += fabs(weights[i]);
    if (!isfinite(total)) return assimp_malformed(reader, "node", name, "its last key is not finite");
    return total == 0 || add_values(reader->arena, channels, (size_t)node, MODEL_MORPHS, weights, count);
}

/* Blender names an FBX take "Armature|Left". */
static const char *dial_name(const struct aiAnimation *animation) {
    const char *bar = strrchr(animation->mName.data, '|');
    return bar ? bar + 1 : animation->mName.data;
}

static bool add_take(assimp_reader *reader, const model *model, const struct aiAnimation *take,
                     channel_list *channels) {
    for (size_t i = 0; i < take->mNumChannels; i++) TRY(add_node_channels(reader, take->mChannels[i], channels));
    for (size_t i = 0; i < take->mNumMorphMeshChannels; i++)
        TRY(add_morph_channel(reader, model, take->mMorphMeshChannels[i], channels));
    return true;
}

bool assimp_read_animations(assimp_reader *reader, const struct aiScene *scene, model *model) {
    size_t count = scene->mNumAnimations;
    model_animation *animations;
    channel_list *channels;
    table names = {0};
    TRY(ALLOCATE(reader->arena, animations, count) && ALLOCATE(&reader->scratch, channels, count));
    /* An action that fits several objects comes as one take for each. */
    for (uint32_t i = 0; i < count; i++) {
        const struct aiAnimation *take = scene->mAnimations[i];
        uint32_t first = i;
        if (dial_name(take)[0]) TRY(table_intern(&reader->scratch, &names, hash_text(0, dial_name(take)), &first));
        TRY(add_take(reader, model, take, &channels[first]));
    }
    model->animations = animations;
    for (size_t i = 0; i < count; i++) {
        if (channels[i].count == 0) continue;
        const char *given = dial_name(scene->mAnimations[i]);
        const char *name =
            given[0] ? text_copy(reader->arena, given) : text_format(reader->arena, "animation%zu", i);
        TRY(name);
        animations[model->animation_count++] = (model_animation){name, channels[i].items, channels[i].count};
    }
    return true;
}

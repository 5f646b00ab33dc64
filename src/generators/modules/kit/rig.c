#include "generators/modules/kit/rig.h"

#include "base/text.h"

#include <string.h>

static void find_rest(rig *rig) {
    for (size_t i = 0; i < rig->node_count; i++) {
        rig_node *node = &rig->nodes[i];
        affine local = affine_compose(node->position, node->rotation, node->scale);
        node->rest = node->parent < 0 ? local : affine_multiply(&rig->nodes[node->parent].rest, &local);
        node->is_moving = node->moves.count > 0 || (node->parent >= 0 && rig->nodes[node->parent].is_moving);
    }
}

void rig_shift(rig *rig, vec3 by) {
    rig->nodes[0].position = vec3_add(rig->nodes[0].position, by);
    find_rest(rig);
}

static bool add_dial(arena *arena, rig *rig, table *known, const char *name, uint32_t *dial) {
    uint64_t key = 0;
    for (const char *letter = name; *letter; letter++) key = hash_integer(key, (uint8_t)text_lower(*letter));
    *dial = (uint32_t)rig->dials.count;
    TRY(table_intern(arena, known, key, dial));
    return *dial < rig->dials.count || LIST_PUSH(arena, rig->dials, name);
}

/* Exporters bake every bone into every animation, so most channels only repeat the rest pose, give or take
 * rounding. */
static vec3 beyond_noise(vec3 change, double size) {
    return vec3_length(change) > 2e-6 * size ? change : (vec3){0};
}

static bool add_move(arena *arena, rig_node *node, uint32_t dial, const model_channel *channel) {
    const double *value = channel->value;
    rig_move move = {.dial = dial};
    if (channel->path == MODEL_ROTATION) {
        quat key = {value[0], value[1], value[2], value[3]};
        move.turn = beyond_noise(quat_to_vector(quat_multiply(quat_inverse(node->rotation), key)), 2);
    } else if (channel->path == MODEL_POSITION) {
        move.shift = vec3_subtract(vec3_from_doubles(value), node->position);
        move.shift = beyond_noise(move.shift, 1 + vec3_length(node->position) / 4);
    } else {
        move.growth = beyond_noise(vec3_subtract(vec3_from_doubles(value), node->scale), vec3_length(node->scale));
    }
    return vec3_length(move.turn) + vec3_length(move.shift) + vec3_length(move.growth) == 0 ||
           LIST_PUSH(arena, node->moves, move);
}

static bool add_animation(arena *arena, const model *model, const model_animation *animation, uint32_t dial,
                          rig *rig) {
    for (size_t i = 0; i < animation->channel_count; i++) {
        const model_channel *channel = &animation->channels[i];
        rig_node *node = &rig->nodes[channel->node + 1];
        int32_t mesh = model->nodes[channel->node].mesh;
        if (channel->path != MODEL_MORPHS) TRY(add_move(arena, node, dial, channel));
        for (uint32_t m = 0; channel->path == MODEL_MORPHS && mesh >= 0 && m < model->meshes[mesh].morph_count; m++)
            if (channel->value[m] != 0)
                TRY(LIST_PUSH(arena, rig->drives, (rig_drive){dial, node->first_morph + m, channel->value[m]}));
    }
    return true;
}

bool rig_load(arena *arena, const model *model, double scale, rig *rig) {
    table known = {0};
    uint32_t dial;
    *rig = (struct rig){.node_count = model->node_count + 1};
    TRY(ALLOCATE(arena, rig->nodes, rig->node_count));
    rig->nodes[0] = (rig_node){.name = "", .parent = -1, .scale = {scale, scale, scale}, .rotation = QUAT_IDENTITY};
    for (size_t i = 0; i < model->node_count; i++) {
        const model_node *node = &model->nodes[i];
        rig->nodes[i + 1] = (rig_node){.name = node->name,
                                       .parent = node->parent + 1,
                                       .is_joint = node->is_joint,
                                       .position = node->position,
                                       .scale = node->scale,
                                       .rotation = node->rotation,
                                       .first_morph = (uint32_t)rig->morph_count};
        if (node->mesh >= 0) rig->morph_count += model->meshes[node->mesh].morph_count;
    }
    for (size_t i = 0; i < model->animation_count; i++) {
        const char *name = model->animations[i].name;
        if (!*name) TRY(name = text_format(arena, "animation%zu", i));
        TRY(add_dial(arena, rig, &known, name, &dial) &&
            add_animation(arena, model, &model->animations[i], dial, rig));
    }
    for (size_t i = 0; i < model->node_count; i++) {
        const model_mesh *mesh = model->nodes[i].mesh < 0 ? NULL : &model->meshes[model->nodes[i].mesh];
        for (uint32_t m = 0; mesh && m < mesh->morph_count; m++)
            TRY(add_dial(arena, rig, &known, mesh->morph_names[m], &dial) &&
                LIST_PUSH(arena, rig->drives, (rig_drive){dial, rig->nodes[i + 1].first_morph + m, 1}));
    }
    find_rest(rig);
    return true;
}

bool rig_add_slot(arena *arena, rig *rig, uint32_t node, const affine *bind, uint32_t *slot) {
    *slot = (uint32_t)rig->slots.count;
    TRY(table_intern(arena, &rig->known_slots, hash_bytes(node, bind, sizeof *bind), slot));
    return *slot < rig->slots.count || LIST_PUSH(arena, rig->slots, (rig_slot){node, *bind});
}

affine rig_slot_rest(const rig *rig, uint32_t slot) {
    return affine_multiply(&rig->nodes[rig->slots.items[slot].node].rest, &rig->slots.items[slot].bind);
}

static affine pose_node(const rig_node *node, const double *dials) {
    vec3 position = node->position, scale = node->scale, turn = {0};
    for (size_t i = 0; i < node->moves.count; i++) {
        const rig_move *move = &node->moves.items[i];
        double value = dials[move->dial];
        if (value == 0) continue;
        position = vec3_add_scaled(position, move->shift, value);
        scale = vec3_add_scaled(scale, move->growth, value);
        turn = vec3_add_scaled(turn, move->turn, value);
    }
    bool is_turned = turn.x != 0 || turn.y != 0 || turn.z != 0;
    return affine_compose(
        position, is_turned ? quat_multiply(node->rotation, quat_from_vector(turn)) : node->rotation, scale);
}

void rig_pose(const rig *rig, const double *dials, affine *nodes, affine *slots, double *morph_weights) {
    for (size_t i = 0; i < rig->node_count; i++) {
        const rig_node *node = &rig->nodes[i];
        if (node->is_moving) {
            affine local = pose_node(node, dials);
            nodes[i] = affine_multiply(&nodes[node->parent], &local);
        } else {
            nodes[i] = node->rest;
        }
    }
    for (size_t i = 0; i < rig->slots.count; i++)
        slots[i] = affine_multiply(&nodes[rig->slots.items[i].node], &rig->slots.items[i].bind);

    /* Where an animation and its own dial both drive a morph, they must not push it past what either would. */
    memset(morph_weights, 0, rig->morph_count * sizeof *morph_weights);
    for (size_t i = 0; i < rig->drives.count; i++) {
        rig_drive drive = rig->drives.items[i];
        double *weight = &morph_weights[drive.morph], most = greater(greater(1, drive.amount), *weight);
        *weight = lesser(*weight + dials[drive.dial] * drive.amount, most);
    }
}

/* Builds the nodes, the skin and the dials. A bone has X to the right, Y along the piece and Z up, as in Blender.
 *
 * The nodes are: the armature, a chain of one bone for each ring, the two sockets, and one for each mesh. */
#include "generators/modules/autorig/workpiece.h"

#include "base/text.h"

enum { FIRST_BONE = 1, SOCKET_COUNT = 2 };

/* What a dial does to the exit. */
typedef struct motion {
    const char *name;
    vec3 turn; /* a rotation vector in a bone's space, in degrees */
    double stretch;
} motion;

static affine ring_frame(const workpiece *work, size_t ring) {
    vec3 forward = {work->axis == 0, 0, work->axis == 2}, up = {0, 1, 0};
    double share = (work->rings.items[ring] - end_place(work, 0)) / work->length;
    return (affine){vec3_cross(forward, up), forward, up, vec3_mix(work->ends[0], work->ends[1], share)};
}

static model_node plain_node(const char *name, int32_t parent, bool is_joint) {
    return (model_node){name, parent, -1, -1, is_joint, .scale = {1, 1, 1}, .rotation = QUAT_IDENTITY};
}

static bool add_bones(const workpiece *work, model_node *nodes, affine *inverse_binds) {
    for (size_t i = 0; i < work->rings.count; i++) {
        affine frame = ring_frame(work, i);
        model_node *bone = &nodes[FIRST_BONE + i];
        *bone = plain_node(text_format(work->arena, "bone.%03zu", i), FIRST_BONE + (int32_t)i - 1, true);
        TRY(bone->name);
        bone->position = i == 0 ? frame.origin : affine_point(&inverse_binds[i - 1], frame.origin);
        if (i == 0) bone->rotation = quat_normalize(affine_rotation(&frame));
        inverse_binds[i] = affine_inverse_rigid(&frame);
    }
    return true;
}

static bool add_sockets(const workpiece *work, model_node *nodes, affine *inverse_binds) {
    const char *type = work->options->type;
    size_t count = work->rings.count;
    for (size_t end = 0; end < SOCKET_COUNT; end++) {
        size_t ring = end ? count - 1 : 0;
        model_node *socket = &nodes[FIRST_BONE + count + end];
        *socket = plain_node(
            text_format(work->arena, "socket%s%s%s", type ? "_" : "", type ? type : "", end ? ".001" : ""),
            FIRST_BONE + (int32_t)ring, true);
        TRY(socket->name);
        if (end == 0) socket->rotation = (quat){0, 0, 1, 0};
        affine undo = affine_rigid((vec3){0}, quat_inverse(socket->rotation));
        inverse_binds[count + end] = affine_multiply(&undo, &inverse_binds[ring]);
    }
    return true;
}

/* Each bone takes its slice's share of the turn, and moves along the chord, which has turned half as far: so the
 * rings lie on one arc. */
static bool add_dial(const workpiece *work, const model_node *nodes, motion motion, model_animation *dial) {
    size_t slices = work->rings.count - 1;
    model_channel *channels;
    double *values;
    TRY(ALLOCATE(work->arena, channels, 2 * slices) && ALLOCATE(work->arena, values, 7 * slices));
    *dial = (model_animation){motion.name, channels, 2 * slices};
    for (size_t i = 1; i <= slices; i++, values += 7) {
        uint32_t node = (uint32_t)(FIRST_BONE + i);
        vec3 step = nodes[node].position, turn = vec3_scale(motion.turn, DEGREE * step.y / work->length);
        vec3 chord = vec3_add_scaled(step, vec3_cross(turn, (vec3){0, step.y, 0}), 0.5);
        quat rotation = quat_from_vector(turn);
        vec3_to_doubles(vec3_add_scaled(chord, step, motion.stretch), values);
        values[3] = rotation.x, values[4] = rotation.y, values[5] = rotation.z, values[6] = rotation.w;
        *channels++ = (model_channel){node, MODEL_POSITION, values};
        *channels++ = (model_channel){node, MODEL_ROTATION, values + 3};
    }
    return true;
}

static bool add_dials(const workpiece *work, model *model) {
    double twist = work->options->twist;
    const motion motions[] = {
        {"Left", .turn = {0, 0, work->turn}},        {"Right", .turn = {0, 0, -work->turn}},
        {"Up", .turn = {work->slope, 0, 0}},         {"Down", .turn = {-work->slope, 0, 0}},
        {"Long", .stretch = work->options->stretch}, {"TwistLeft", .turn = {0, -twist, 0}},
        {"TwistRight", .turn = {0, twist, 0}},
    };
    model_animation *dials;
    TRY(ALLOCATE(work->arena, dials, COUNT_OF(motions)));
    model->animations = dials;
    for (size_t i = 0; i < COUNT_OF(motions); i++)
        if (vec3_length(motions[i].turn) + motions[i].stretch > 0)
            TRY(add_dial(work, model->nodes, motions[i], &dials[model->animation_count++]));
    return true;
}

bool skeleton_build(const workpiece *work, model *model) {
    size_t joint_count = work->rings.count + SOCKET_COUNT, first_mesh = FIRST_BONE + joint_count;
    model_node *nodes;
    model_skin *skin;
    uint32_t *joints;
    affine *inverse_binds;
    model->node_count = first_mesh + model->mesh_count;
    TRY(ALLOCATE(work->arena, nodes, model->node_count) && ALLOCATE(work->arena, skin, 1) &&
        ALLOCATE(work->arena, joints, joint_count) && ALLOCATE(work->arena, inverse_binds, joint_count));
    nodes[0] = plain_node("Armature", -1, false);
    TRY(add_bones(work, nodes, inverse_binds) && add_sockets(work, nodes, inverse_binds));
    for (size_t i = 0; i < model->mesh_count; i++) {
        nodes[first_mesh + i] = plain_node(model->meshes[i].name, -1, false);
        nodes[first_mesh + i].mesh = (int32_t)i, nodes[first_mesh + i].skin = 0;
    }
    for (uint32_t i = 0; i < joint_count; i++) joints[i] = FIRST_BONE + i;
    *skin = (model_skin){joints, inverse_binds, joint_count};
    model->nodes = nodes, model->skins = skin, model->skin_count = 1;
    return add_dials(work, model);
}

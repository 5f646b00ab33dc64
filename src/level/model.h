/* A model file in memory, whatever its format was: checked, decoded to floats and ready to pose.
 *
 * A reader guarantees that every index is in range, every number is finite and every name is a string, if only "".
 */
#ifndef LEVEL_MODEL_H
#define LEVEL_MODEL_H

#include "base/maths.h"

#include <mapwright/level.h>

typedef struct model_node {
    const char *name;
    int32_t parent; /* comes before its children */
    int32_t mesh;   /* -1 also for a node that is outside the scene and is kept only as a joint or its ancestor */
    int32_t skin;
    bool is_joint; /* of any skin */
    vec3 position, scale;
    quat rotation; /* unit */
} model_node;

/* xyz offsets a vertex. NULL means no change. */
typedef struct model_morph {
    const float *positions, *normals, *tangents;
} model_morph;

typedef struct model_primitive {
    mw_primitive base; /* strips, fans and loops are unrolled; it is not empty; materials are the library's */
    const model_morph *morphs; /* the mesh's morph_count */
    uint32_t influence_count;  /* joints and weights a vertex; 0 if it has none */
    const uint32_t *joints; /* within the skin of every node that uses the mesh with one; 0 where the weight is */
    const float *weights;   /* not negative; a vertex's sum to 1, or are all 0 */
} model_primitive;

typedef struct model_mesh {
    const char *name;
    const model_primitive *primitives;
    size_t primitive_count;
    const char *const *morph_names;
    size_t morph_count;
} model_mesh;

typedef struct model_skin {
    const uint32_t *joints; /* nodes */
    const affine *inverse_binds;
    size_t joint_count;
} model_skin;

typedef enum model_path { MODEL_POSITION, MODEL_ROTATION, MODEL_SCALE, MODEL_MORPHS } model_path;

/* Only an animation's last key matters to a dial, so a channel keeps no other. */
typedef struct model_channel {
    uint32_t node;
    model_path path;
    const double *value; /* xyz, a unit xyzw, xyz, or the morph_count of the node's mesh */
} model_channel;

typedef struct model_animation {
    const char *name;
    const model_channel *channels;
    size_t channel_count;
} model_animation;

typedef struct model {
    const char *path;
    const model_node *nodes;
    size_t node_count;
    const model_mesh *meshes;
    size_t mesh_count;
    const model_skin *skins;
    size_t skin_count;
    const model_animation *animations;
    size_t animation_count;
    const mw_value *stats; /* of a shape */
    size_t stat_count;
    bool is_level; /* a whole one that this library exported */
} model;

#endif

/* Assimp lists each bone's vertices; a model lists each vertex's joints. */
#include "formats/assimp/read.h"

#include "formats/vertex_repair.h"

static bool find_inverse_bind(assimp_reader *reader, size_t node, size_t joint, const struct aiBone *bone,
                              affine *bind) {
    affine offset = assimp_affine(&bone->mOffsetMatrix), inverse;
    /* Blender's DAE files leave the armature's transform out of the bind shape, but their nodes are at rest. */
    if (reader->format == ASSIMP_DAE && reader->is_from_blender &&
        affine_inverse(&reader->nodes.items[joint].world, &inverse))
        offset = affine_multiply(&inverse, &reader->nodes.items[node].world);
    affine turn = assimp_turn(reader, node), back = affine_inverse_rigid(&turn);
    *bind = affine_multiply(&offset, &back);
    return assimp_is_finite(bind) ||
           assimp_malformed(reader, "bone", bone->mName.data, "its bind pose is not finite");
}

bool assimp_read_skin(assimp_reader *reader, size_t node, model_skin *skin, const uint32_t **joint_of) {
    const struct aiNode *source = reader->nodes.items[node].source;
    LIST(uint32_t) joints = {0};
    LIST(affine) binds = {0};
    uint32_t *places = NULL;
    for (size_t i = 0; i < source->mNumMeshes; i++) {
        const struct aiMesh *mesh = reader->scene->mMeshes[source->mMeshes[i]];
        for (size_t k = 0; k < mesh->mNumBones; k++) {
            const struct aiBone *bone = mesh->mBones[k];
            if (bone->mNumWeights == 0) continue;
            int32_t joint = assimp_find_node(reader, bone->mName.data);
            if (joint < 0 || !reader->nodes.items[joint].is_joint)
                return assimp_malformed(reader, "bone", bone->mName.data, "is not in the scene");
            if (!places) TRY(ALLOCATE(&reader->scratch, places, reader->nodes.count));
            if (places[joint] > 0) continue;
            affine bind;
            TRY(find_inverse_bind(reader, node, (size_t)joint, bone, &bind) &&
                LIST_PUSH(reader->arena, binds, bind) && LIST_PUSH(reader->arena, joints, (uint32_t)joint));
            places[joint] = (uint32_t)joints.count;
        }
    }
    *skin = (model_skin){joints.items, binds.items, joints.count};
    *joint_of = places;
    return true;
}

static bool count_influences(assimp_reader *reader, const struct aiMesh *mesh, uint32_t *counts, uint32_t *most) {
    for (size_t i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        for (size_t k = 0; k < bone->mNumWeights; k++) {
            struct aiVertexWeight influence = bone->mWeights[k];
            if (influence.mVertexId >= mesh->mNumVertices || !isfinite(influence.mWeight))
                return assimp_malformed(reader, "bone", bone->mName.data, "a weight or its vertex is out of range");
            if (influence.mWeight > 0 && ++counts[influence.mVertexId] > *most) ++*most;
        }
    }
    return true;
}

bool assimp_read_influences(assimp_reader *reader, const struct aiMesh *mesh, const uint32_t *joint_of,
                            model_primitive *primitive) {
    uint32_t *unfilled, width = 0;
    TRY(ALLOCATE(&reader->scratch, unfilled, mesh->mNumVertices) &&
        count_influences(reader, mesh, unfilled, &width));
    if (width == 0) return true;
    uint32_t *joints = arena_allocate(&reader->scratch, mesh->mNumVertices, width * sizeof *joints);
    float *weights = arena_allocate(&reader->scratch, mesh->mNumVertices, width * sizeof *weights);
    TRY(joints && weights);
    for (size_t i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        int32_t node = assimp_find_node(reader, bone->mName.data);
        for (size_t k = 0; k < bone->mNumWeights; k++) {
            struct aiVertexWeight influence = bone->mWeights[k];
            if (influence.mWeight <= 0) continue;
            size_t slot = (size_t)influence.mVertexId * width + --unfilled[influence.mVertexId];
            joints[slot] = joint_of[node] - 1;
            weights[slot] = influence.mWeight;
        }
    }
    for (size_t i = 0; i < mesh->mNumVertices; i++)
        vertex_repair_weights(&joints[i * width], &weights[i * width], width);
    primitive->influence_count = width;
    primitive->joints = joints;
    primitive->weights = weights;
    return true;
}

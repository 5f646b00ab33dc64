/* Assimp's tree as a list: which nodes are joints, and where they rest. */
#include "formats/assimp/read.h"

#include <string.h>

int32_t assimp_find_node(const assimp_reader *reader, const char *name) {
    uint32_t index = table_get(&reader->node_names, hash_text(0, name));
    return index == TABLE_NONE ? -1 : (int32_t)index;
}

/* Assimp lists only the bones of meshes, and a socket need not be one. So go by what is left of the file's own
 * mark: an FBX node that is neither a mesh nor a "Null", and a DAE node with a scoped id, by which skins name
 * joints. */
static bool looks_like_joint(const assimp_reader *reader, const struct aiNode *node, int32_t parent) {
    if (node->mNumMeshes > 0) return false;
    if (!reader->is_from_blender && (parent < 0 || !reader->nodes.items[parent].is_joint)) return false;
    const bool *is_null = assimp_metadata(node->mMetaData, "IsNull", AI_BOOL);
    return is_null ? !*is_null : assimp_metadata(node->mMetaData, "Collada_sid", AI_AISTRING) != NULL;
}

/* Blender's "Add Leaf Bones" ends the bone "socket" with "socket_end", which would be a socket of the type "end".
 */
static bool is_leaf_bone(const assimp_reader *reader, const assimp_node *node) {
    if (reader->format != ASSIMP_FBX || !node->is_joint || node->parent < 0 || node->source->mNumChildren > 0)
        return false;
    const struct aiString *parent = &reader->nodes.items[node->parent].source->mName, *own = &node->source->mName;
    return strncmp(own->data, parent->data, parent->length) == 0 && strcmp(own->data + parent->length, "_end") == 0;
}

/* The names of the meshes' bones; the value is 1 if one moves a vertex. */
static bool list_bones(assimp_reader *reader, table *bones) {
    for (size_t i = 0; i < reader->scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = reader->scene->mMeshes[i];
        for (size_t k = 0; k < mesh->mNumBones; k++) {
            uint64_t key = hash_text(0, mesh->mBones[k]->mName.data);
            if (table_get(bones, key) != 1)
                TRY(table_set(&reader->scratch, bones, key, mesh->mBones[k]->mNumWeights > 0));
        }
    }
    return true;
}

static bool add_node(assimp_reader *reader, const table *bones, assimp_node node, bool *is_added) {
    const char *name = node.source->mName.data;
    uint64_t key = hash_text(0, name);
    node.is_joint = looks_like_joint(reader, node.source, node.parent);
    *is_added = table_get(bones, key) == 1 || !is_leaf_bone(reader, &node);
    if (!*is_added) return true;
    /* Other programs bind to any node. In Blender an object may have the name of a bone. */
    if (!reader->is_from_blender) node.is_joint |= table_get(bones, key) != TABLE_NONE;

    /* The root's transform is the file's units and axes. */
    node.local =
        node.source == reader->scene->mRootNode ? AFFINE_IDENTITY : assimp_affine(&node.source->mTransformation);
    node.world =
        node.parent < 0 ? node.local : affine_multiply(&reader->nodes.items[node.parent].world, &node.local);
    if (!assimp_is_finite(&node.world))
        return assimp_malformed(reader, "node", name, "its transform is not finite");
    if (node.is_joint || assimp_find_node(reader, name) < 0)
        TRY(table_set(&reader->scratch, &reader->node_names, key, (uint32_t)reader->nodes.count));
    const struct aiString *id = assimp_metadata(node.source->mMetaData, "Collada_id", AI_AISTRING);
    TRY(table_set(&reader->scratch, &reader->node_ids, id ? hash_text(0, id->data) : key,
                  (uint32_t)reader->nodes.count));
    return LIST_PUSH(&reader->scratch, reader->nodes, node);
}

static bool list_nodes(assimp_reader *reader) {
    table bones = {0};
    LIST(assimp_node) pending = {0};
    TRY(list_bones(reader, &bones) &&
        LIST_PUSH(&reader->scratch, pending, (assimp_node){.source = reader->scene->mRootNode, .parent = -1}));
    while (pending.count > 0) {
        assimp_node node = pending.items[--pending.count];
        /* The root is Assimp's own. */
        bool is_added = false;
        if (node.source != reader->scene->mRootNode || node.source->mNumMeshes > 0)
            TRY(add_node(reader, &bones, node, &is_added));
        int32_t parent = is_added ? (int32_t)reader->nodes.count - 1 : -1;
        for (size_t i = node.source->mNumChildren; i-- > 0;)
            TRY(LIST_PUSH(&reader->scratch, pending,
                          (assimp_node){.source = node.source->mChildren[i], .parent = parent}));
    }
    return true;
}

static bool check_meshes(assimp_reader *reader) {
    for (size_t i = 0; i < reader->nodes.count; i++) {
        const struct aiNode *node = reader->nodes.items[i].source;
        for (size_t k = 0; k < node->mNumMeshes; k++)
            if (node->mMeshes[k] >= reader->scene->mNumMeshes)
                return assimp_malformed(reader, "node", node->mName.data, "its mesh is out of range");
    }
    return true;
}

/* Where the skins of the node's meshes say that their joints were when they were bound. */
static void find_bind_poses(const assimp_reader *reader, const assimp_node *node, affine *poses, bool *is_bound) {
    for (size_t i = 0; i < node->source->mNumMeshes; i++) {
        const struct aiMesh *mesh = reader->scene->mMeshes[node->source->mMeshes[i]];
        for (size_t k = 0; k < mesh->mNumBones; k++) {
            int32_t joint = assimp_find_node(reader, mesh->mBones[k]->mName.data);
            affine offset = assimp_affine(&mesh->mBones[k]->mOffsetMatrix), inverse;
            if (joint < 0 || is_bound[joint] || !affine_inverse(&offset, &inverse)) continue;
            poses[joint] = affine_multiply(&node->world, &inverse);
            is_bound[joint] = assimp_is_finite(&poses[joint]);
        }
    }
}

/* An FBX file's nodes are in whatever pose the artist left them. */
static bool return_to_bind_pose(assimp_reader *reader) {
    affine *poses;
    bool *is_bound;
    TRY(ALLOCATE(&reader->scratch, poses, reader->nodes.count) &&
        ALLOCATE(&reader->scratch, is_bound, reader->nodes.count));
    for (size_t i = 0; i < reader->nodes.count; i++)
        find_bind_poses(reader, &reader->nodes.items[i], poses, is_bound);
    for (size_t i = 0; i < reader->nodes.count; i++) {
        assimp_node *node = &reader->nodes.items[i];
        affine outer = node->parent < 0 ? AFFINE_IDENTITY : reader->nodes.items[node->parent].world, inverse;
        node->world = affine_multiply(&outer, &node->local);
        if (!is_bound[i] || assimp_are_alike(&node->world, &poses[i]) || !affine_inverse(&outer, &inverse))
            continue;
        node->world = poses[i];
        node->local = affine_multiply(&inverse, &node->world);
    }
    return true;
}

bool assimp_gather_nodes(assimp_reader *reader) {
    return list_nodes(reader) && check_meshes(reader) &&
           (reader->format != ASSIMP_FBX || return_to_bind_pose(reader));
}

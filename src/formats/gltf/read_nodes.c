/* The nodes of the scene, parents first, with their meshes, instances and skins. */
#include "formats/gltf/read.h"

/* One of the file's nodes. Links are -1 for none. */
typedef struct tree_node {
    int32_t parent, first_child, next_sibling, skin;
    bool is_reached, is_in_scene, is_kept, is_joint;
} tree_node;

typedef struct node_tree {
    tree_node *nodes;
    size_t count;
    int32_t *order; /* depth first */
    LIST(model_node) kept;
    table skin_indices;
    LIST(uint32_t) skins; /* the file's, in the model's order */
} node_tree;

static bool link_children(gltf_reader *reader, node_tree *tree, int32_t parent) {
    gltf_item item, children;
    int32_t mesh, child;
    TRY(gltf_list_item(reader, "nodes", (size_t)parent, &item) &&
        gltf_get_array(reader, &item, "children", &children) &&
        gltf_get_index(reader, &item, "mesh", "meshes", &mesh) &&
        gltf_get_index(reader, &item, "skin", "skins", &tree->nodes[parent].skin));
    if (mesh < 0) tree->nodes[parent].skin = -1;
    for (size_t i = json_array_size(children.json); i-- > 0;) {
        TRY(gltf_index_at(reader, &children, i, "nodes", &child));
        tree_node *node = &tree->nodes[child];
        if (node->parent == parent) continue;
        if (node->parent >= 0)
            return gltf_malformed(
                reader, &children, NULL,
                "nodes[%d] is already a child of nodes[%d], and a second parent or a cycle is not "
                "allowed",
                child, node->parent);
        node->parent = parent;
        node->next_sibling = tree->nodes[parent].first_child;
        tree->nodes[parent].first_child = child;
    }
    return true;
}

/* Depth first without recursion, as a file may nest its nodes to any depth. */
static int32_t following(const node_tree *tree, int32_t node) {
    if (tree->nodes[node].first_child >= 0) return tree->nodes[node].first_child;
    while (node >= 0 && tree->nodes[node].next_sibling < 0) node = tree->nodes[node].parent;
    return node < 0 ? -1 : tree->nodes[node].next_sibling;
}

static bool order_nodes(gltf_reader *reader, node_tree *tree) {
    size_t reached = 0;
    for (size_t root = 0; root < tree->count; root++) {
        if (tree->nodes[root].parent >= 0) continue;
        for (int32_t node = (int32_t)root; node >= 0; node = following(tree, node)) {
            tree->nodes[node].is_reached = true;
            tree->order[reached++] = node;
        }
    }
    if (reached == tree->count) return true;

    /* What no root reaches hangs from a cycle, and climbing far enough ends on it. */
    int32_t node = 0;
    while (tree->nodes[node].is_reached) node++;
    for (size_t i = 0; i < tree->count; i++) node = tree->nodes[node].parent;
    gltf_item item;
    return gltf_list_item(reader, "nodes", (size_t)node, &item) &&
           gltf_malformed(reader, &item, NULL, "is its own ancestor: the nodes form a cycle");
}

static bool build_tree(gltf_reader *reader, node_tree *tree) {
    tree->count = gltf_list_size(reader, "nodes");
    TRY(ALLOCATE(&reader->scratch, tree->nodes, tree->count) &&
        ALLOCATE(&reader->scratch, tree->order, tree->count) &&
        ALLOCATE(&reader->scratch, reader->node_facts, tree->count));
    for (size_t i = 0; i < tree->count; i++) {
        tree->nodes[i] = (tree_node){.parent = -1, .first_child = -1, .next_sibling = -1};
        reader->node_facts[i].index = -1;
    }
    for (size_t i = 0; i < tree->count; i++) TRY(link_children(reader, tree, (int32_t)i));
    return order_nodes(reader, tree);
}

/* A scene should list only roots, but some exporters list a child. It is then shown once, where its parents put it.
 */
static bool mark_scene(gltf_reader *reader, node_tree *tree) {
    int32_t chosen, node;
    gltf_item scene, listed = {0};
    bool has_scenes = gltf_list_size(reader, "scenes") > 0;
    TRY(gltf_get_index(reader, &reader->root, "scene", "scenes", &chosen));
    if (has_scenes)
        TRY(gltf_list_item(reader, "scenes", chosen < 0 ? 0 : (size_t)chosen, &scene) &&
            gltf_get_array(reader, &scene, "nodes", &listed));
    for (size_t i = 0; i < json_array_size(listed.json); i++) {
        TRY(gltf_index_at(reader, &listed, i, "nodes", &node));
        tree->nodes[node].is_in_scene = true;
    }
    for (size_t i = 0; i < tree->count; i++) {
        tree_node *next = &tree->nodes[tree->order[i]];
        next->is_in_scene |= !has_scenes || (next->parent >= 0 && tree->nodes[next->parent].is_in_scene);
        next->is_kept = next->is_in_scene;
        if (!next->is_in_scene || next->skin < 0) continue;
        uint32_t skin = (uint32_t)tree->skins.count;
        TRY(table_intern(&reader->scratch, &tree->skin_indices, (uint64_t)next->skin, &skin));
        if (skin == tree->skins.count) TRY(LIST_PUSH(&reader->scratch, tree->skins, (uint32_t)next->skin));
    }
    return true;
}

static bool get_joints(gltf_reader *reader, size_t skin, gltf_item *item, gltf_item *joints) {
    TRY(gltf_list_item(reader, "skins", skin, item) && gltf_get_array(reader, item, "joints", joints));
    return json_array_size(joints->json) > 0 || gltf_malformed(reader, joints, NULL, "must list at least one node");
}

/* A skin that no mesh uses still tells bones from empties. */
static bool mark_joints_and_ancestors(gltf_reader *reader, node_tree *tree) {
    for (size_t skin = 0; skin < gltf_list_size(reader, "skins"); skin++) {
        gltf_item item, joints;
        TRY(get_joints(reader, skin, &item, &joints));
        for (size_t i = 0; i < json_array_size(joints.json); i++) {
            int32_t node;
            TRY(gltf_index_at(reader, &joints, i, "nodes", &node));
            tree->nodes[node].is_joint = true;
            tree->nodes[node].is_kept |= table_get(&tree->skin_indices, skin) != TABLE_NONE;
        }
    }
    for (size_t i = tree->count; i-- > 0;) {
        const tree_node *node = &tree->nodes[tree->order[i]];
        if (node->is_kept && node->parent >= 0) tree->nodes[node->parent].is_kept = true;
    }
    return true;
}

static bool read_transform(gltf_reader *reader, const gltf_item *item, model_node *node) {
    if (gltf_member(item, "matrix")) {
        double columns[16] = {0};
        TRY(gltf_get_numbers(reader, item, "matrix", columns, 16));
        affine transform = {vec3_from_doubles(columns), vec3_from_doubles(columns + 4),
                            vec3_from_doubles(columns + 8), vec3_from_doubles(columns + 12)};
        node->position = transform.origin;
        affine_decompose(&transform, &node->rotation, &node->scale);
        return true;
    }
    double position[3] = {0, 0, 0}, rotation[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    TRY(gltf_get_numbers(reader, item, "translation", position, 3) &&
        gltf_get_numbers(reader, item, "rotation", rotation, 4) &&
        gltf_get_numbers(reader, item, "scale", scale, 3));
    node->position = vec3_from_doubles(position);
    node->rotation = quat_normalize((quat){rotation[0], rotation[1], rotation[2], rotation[3]});
    node->scale = vec3_from_doubles(scale);
    return true;
}

/* `count` is GLTF_ANY_COUNT until one of the attributes has set it. */
static bool read_instance_attribute(gltf_reader *reader, const gltf_item *attributes, const char *name,
                                    const char *type, size_t *count, const float **values) {
    gltf_accessor accessor;
    TRY(gltf_get_accessor(reader, attributes, name, type, *count, &accessor));
    if (accessor.index < 0) return true;
    *count = accessor.count;
    *values = gltf_decode_floats(reader, &accessor, &reader->scratch);
    return *values != NULL;
}

/* Moves the mesh of the node that was added last to one child for each instance. */
static bool add_instances(gltf_reader *reader, node_tree *tree, const gltf_item *item, gltf_node_facts *facts) {
    gltf_item extension, attributes;
    size_t count = GLTF_ANY_COUNT;
    const float *positions = NULL, *rotations = NULL, *scales = NULL;
    TRY(gltf_get_extension(reader, item, "EXT_mesh_gpu_instancing", &extension) &&
        gltf_get_object(reader, &extension, "attributes", &attributes) &&
        read_instance_attribute(reader, &attributes, "TRANSLATION", "VEC3", &count, &positions) &&
        read_instance_attribute(reader, &attributes, "ROTATION", "VEC4", &count, &rotations) &&
        read_instance_attribute(reader, &attributes, "SCALE", "VEC3", &count, &scales));
    if (count == GLTF_ANY_COUNT) return true;

    model_node *holder = &tree->kept.items[facts->index], instance = *holder;
    holder->mesh = holder->skin = -1;
    instance.parent = facts->index;
    instance.is_joint = false;
    facts->instance_count = (uint32_t)count;
    TRY(LIST_RESERVE(reader->arena, tree->kept, tree->kept.count + count));
    for (size_t i = 0; i < count; i++) {
        const float *turn = rotations ? &rotations[4 * i] : (const float[]){0, 0, 0, 1};
        instance.position = positions ? vec3_from_floats(&positions[3 * i]) : (vec3){0, 0, 0};
        instance.rotation = quat_normalize((quat){turn[0], turn[1], turn[2], turn[3]});
        instance.scale = scales ? vec3_from_floats(&scales[3 * i]) : (vec3){1, 1, 1};
        tree->kept.items[tree->kept.count++] = instance;
    }
    return true;
}

static bool bind_skin(gltf_reader *reader, const node_tree *tree, const gltf_item *item, int32_t skin,
                      model_node *node) {
    gltf_item skin_item, joints;
    TRY(get_joints(reader, (size_t)skin, &skin_item, &joints));
    const gltf_mesh_facts *mesh = &reader->mesh_facts.items[node->mesh];
    if (mesh->joints_used > json_array_size(joints.json))
        return gltf_malformed(reader, item, "skin", "joint %u of meshes[%u] is out of range: skins[%d] has %zu",
                              mesh->joints_used - 1, mesh->source, skin, json_array_size(joints.json));
    node->skin = (int32_t)table_get(&tree->skin_indices, (uint64_t)skin);
    return true;
}

static bool add_node(gltf_reader *reader, node_tree *tree, int32_t source) {
    const tree_node *links = &tree->nodes[source];
    model_node node = {.parent = links->parent < 0 ? -1 : reader->node_facts[links->parent].index,
                       .mesh = -1,
                       .skin = -1,
                       .is_joint = links->is_joint};
    gltf_item item;
    TRY(gltf_list_item(reader, "nodes", (size_t)source, &item) && gltf_get_name(reader, &item, &node.name) &&
        read_transform(reader, &item, &node));
    if (links->is_in_scene) TRY(gltf_read_mesh(reader, &item, &node.mesh));
    if (node.mesh >= 0 && links->skin >= 0) TRY(bind_skin(reader, tree, &item, links->skin, &node));
    reader->node_facts[source].index = (int32_t)tree->kept.count;
    TRY(LIST_PUSH(reader->arena, tree->kept, node));
    return node.mesh < 0 || add_instances(reader, tree, &item, &reader->node_facts[source]);
}

static bool read_skin(gltf_reader *reader, size_t source, model_skin *skin) {
    gltf_item item, list;
    gltf_accessor accessor;
    TRY(get_joints(reader, source, &item, &list) &&
        gltf_get_accessor(reader, &item, "inverseBindMatrices", "MAT4", GLTF_ANY_COUNT, &accessor));
    size_t count = json_array_size(list.json);
    const float *matrices = NULL;
    if (accessor.index >= 0) {
        if (accessor.count < count)
            return gltf_malformed(reader, &item, "inverseBindMatrices", "has %zu matrices for %zu joints",
                                  accessor.count, count);
        matrices = gltf_decode_floats(reader, &accessor, &reader->scratch);
        TRY(matrices);
    }
    uint32_t *joints;
    affine *binds;
    TRY(ALLOCATE(reader->arena, joints, count) && ALLOCATE(reader->arena, binds, count));
    for (size_t i = 0; i < count; i++) {
        int32_t node;
        TRY(gltf_index_at(reader, &list, i, "nodes", &node));
        joints[i] = (uint32_t)reader->node_facts[node].index;
        const float *columns = matrices ? &matrices[16 * i] : NULL;
        binds[i] = columns ? (affine){vec3_from_floats(columns), vec3_from_floats(columns + 4),
                                      vec3_from_floats(columns + 8), vec3_from_floats(columns + 12)}
                           : AFFINE_IDENTITY;
    }
    *skin = (model_skin){joints, binds, count};
    return true;
}

bool gltf_read_nodes(gltf_reader *reader, model *model) {
    node_tree tree = {0};
    TRY(build_tree(reader, &tree) && mark_scene(reader, &tree) && mark_joints_and_ancestors(reader, &tree));
    for (size_t i = 0; i < tree.count; i++)
        if (tree.nodes[tree.order[i]].is_kept) TRY(add_node(reader, &tree, tree.order[i]));

    model_skin *skins;
    TRY(ALLOCATE(reader->arena, skins, tree.skins.count));
    for (size_t i = 0; i < tree.skins.count; i++) TRY(read_skin(reader, tree.skins.items[i], &skins[i]));
    model->nodes = tree.kept.items;
    model->node_count = tree.kept.count;
    model->meshes = reader->meshes.items;
    model->mesh_count = reader->meshes.count;
    model->skins = skins;
    model->skin_count = tree.skins.count;
    return true;
}

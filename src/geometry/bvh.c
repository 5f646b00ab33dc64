#include "geometry/bvh.h"

#include <stdlib.h>

typedef struct entry {
    corners triangle;
    uint32_t index;
    float centre[3], key;
} entry;

static int compare_entries(const void *left, const void *right) {
    const entry *a = left, *b = right;
    if (a->key != b->key) return a->key < b->key ? -1 : 1;
    return a->index < b->index ? -1 : a->index > b->index;
}

/* Halves along the longest side, so the depth stays within BVH_MAX_DEPTH. */
static void split(bvh *tree, entry *entries, uint32_t first, uint32_t count) {
    bvh_node *node = &tree->nodes[tree->node_count++];
    *node = (bvh_node){first, count};
    if (count <= BVH_LEAF_SIZE) return;
    box3 box = BOX3_EMPTY;
    for (uint32_t i = first; i < first + count; i++) box = box3_with(box, vec3_from_floats(entries[i].centre));
    vec3 size = box3_size(box);
    int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    for (uint32_t i = first; i < first + count; i++) entries[i].key = entries[i].centre[axis];
    qsort(entries + first, count, sizeof *entries, compare_entries);
    uint32_t half = (count / 2 + BVH_LEAF_SIZE - 1) / BVH_LEAF_SIZE * BVH_LEAF_SIZE;
    split(tree, entries, first, half);
    *node = (bvh_node){(uint32_t)tree->node_count, 0};
    split(tree, entries, first + half, count - half);
}

bool bvh_build(arena *arena, corners *triangles, size_t count, const float4 *points, bvh *tree) {
    *tree = (bvh){.triangles = triangles, .triangle_count = count};
    if (count == 0) return true;
    TRY(ALLOCATE(arena, tree->nodes, 2 * (count / BVH_LEAF_SIZE + 1)));
    struct arena scratch = arena_make(arena->context);
    entry *entries;
    TRY(ALLOCATE(&scratch, entries, count));
    for (uint32_t i = 0; i < count; i++) {
        entries[i] = (entry){.triangle = triangles[i], .index = i};
        vec3_to_floats(box3_centre(box4_to_box3(corners_box(triangles[i], points))), entries[i].centre);
    }
    split(tree, entries, 0, (uint32_t)count);
    for (size_t i = 0; i < count; i++) triangles[i] = entries[i].triangle;
    arena_free(&scratch);
    return true;
}

void bvh_refit(const bvh *tree, const float4 *points, box4 *boxes) {
    const corners *triangles = tree->triangles;
    const bvh_node *nodes = tree->nodes;
    for (size_t n = tree->node_count; n-- > 0;) {
        bvh_node node = nodes[n];
        if (node.count == 0) {
            boxes[n] = box4_join(boxes[n + 1], boxes[node.first]);
            continue;
        }
        box4 box = corners_box(triangles[node.first], points);
        for (uint32_t i = 1; i < node.count; i++)
            box = box4_join(box, corners_box(triangles[node.first + i], points));
        boxes[n] = box;
    }
}

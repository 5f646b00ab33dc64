#include "geometry/solid/box_tree.h"

/* Beyond DEEPEST_BY_PLACE, ranges are halved as they lie, which bounds the depth. */
enum { LEAF_SIZE = 6, DEEPEST_BY_PLACE = 48 };

typedef struct pair_search {
    const box_tree *tree;
    box_pair_function *visit;
    void *user;
} pair_search;

static float4 twice_centre(box4 box) {
    return float4_add(box.low, box.high);
}

/* Parts the range at the middle of the centres' longest extent, and returns the size of the lower part. */
static uint32_t partition(box_tree *tree, uint32_t first, uint32_t count) {
    box4 centres = box4_empty(), *boxes = tree->item_boxes;
    for (uint32_t i = first; i < first + count; i++) centres = box4_with(centres, twice_centre(boxes[i]));
    vec3 size = box3_size(box4_to_box3(centres));
    int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    float4 middle = float4_multiply(twice_centre(centres), float4_all(0.5f));
    uint32_t lower_end = first;
    for (uint32_t i = first; i < first + count; i++) {
        if (!(float4_above(middle, twice_centre(boxes[i])) >> axis & 1)) continue;
        box4 box = boxes[i];
        uint32_t item = tree->items[i];
        boxes[i] = boxes[lower_end], tree->items[i] = tree->items[lower_end];
        boxes[lower_end] = box, tree->items[lower_end++] = item;
    }
    return lower_end - first;
}

static box4 grow(box_tree *tree, uint32_t first, uint32_t count, int depth) {
    uint32_t node = tree->node_count++;
    box4 box = box4_empty();
    if (count <= LEAF_SIZE) {
        tree->nodes[node] = (bvh_node){first, count};
        for (uint32_t i = first; i < first + count; i++) box = box4_join(box, tree->item_boxes[i]);
    } else {
        uint32_t lower = depth < DEEPEST_BY_PLACE ? partition(tree, first, count) : 0;
        if (lower == 0 || lower == count) lower = count / 2;
        box = grow(tree, first, lower, depth + 1);
        tree->nodes[node] = (bvh_node){tree->node_count, 0};
        box = box4_join(box, grow(tree, first + lower, count - lower, depth + 1));
    }
    return tree->node_boxes[node] = box;
}

bool box_tree_build(arena *arena, box4 *boxes, size_t count, box_tree *tree) {
    *tree = (box_tree){.item_boxes = boxes};
    TRY(ALLOCATE_RAW(arena, tree->items, count) && ALLOCATE_RAW(arena, tree->nodes, 2 * count) &&
        ALLOCATE_RAW(arena, tree->node_boxes, 2 * count));
    for (uint32_t i = 0; i < count; i++) tree->items[i] = i;
    if (count > 0) grow(tree, 0, (uint32_t)count, 0);
    return true;
}

static bool pair_leaves(const pair_search *search, uint32_t a, uint32_t b) {
    const box_tree *tree = search->tree;
    bvh_node left = tree->nodes[a], right = tree->nodes[b];
    for (uint32_t i = left.first; i < left.first + left.count; i++) {
        box4 box = tree->item_boxes[i];
        if (!box4_overlaps(box, tree->node_boxes[b])) continue;
        for (uint32_t j = a == b ? i + 1 : right.first; j < right.first + right.count; j++)
            if (box4_overlaps(box, tree->item_boxes[j]))
                TRY(search->visit(search->user, tree->items[i], tree->items[j]));
    }
    return true;
}

static bool pair_nodes(const pair_search *search, uint32_t a, uint32_t b) {
    const box_tree *tree = search->tree;
    if (!box4_overlaps(tree->node_boxes[a], tree->node_boxes[b])) return true;
    bvh_node left = tree->nodes[a], right = tree->nodes[b];
    if (left.count > 0) return right.count > 0 ? pair_leaves(search, a, b) : pair_nodes(search, b, a);
    if (a != b) return pair_nodes(search, b, a + 1) && pair_nodes(search, b, left.first);
    return pair_nodes(search, a + 1, a + 1) && pair_nodes(search, a + 1, left.first) &&
           pair_nodes(search, left.first, left.first);
}

bool box_tree_find_pairs(const box_tree *tree, box_pair_function *visit, void *user) {
    return tree->node_count == 0 || pair_nodes(&(pair_search){tree, visit, user}, 0, 0);
}

static bool find_under(const pair_search *search, uint32_t index, const box4 *box, uint32_t a) {
    const box_tree *tree = search->tree;
    if (!box4_overlaps(*box, tree->node_boxes[index])) return true;
    bvh_node node = tree->nodes[index];
    if (node.count == 0) return find_under(search, index + 1, box, a) && find_under(search, node.first, box, a);
    for (uint32_t i = node.first; i < node.first + node.count; i++)
        if (box4_overlaps(*box, tree->item_boxes[i])) TRY(search->visit(search->user, a, tree->items[i]));
    return true;
}

bool box_tree_find(const box_tree *tree, box4 box, uint32_t a, box_pair_function *visit, void *user) {
    return tree->node_count == 0 || find_under(&(pair_search){tree, visit, user}, 0, &box, a);
}

/* A tree of numbered boxes for one use. geometry/bvh.h sorts at every level to make a tree that lasts, which here
 * would take longer than all that the tree is used for. */
#ifndef GEOMETRY_SOLID_BOX_TREE_H
#define GEOMETRY_SOLID_BOX_TREE_H

#include "geometry/bvh.h"

typedef struct box_tree {
    box4 *item_boxes, *node_boxes;
    uint32_t *items; /* the number of each item box */
    bvh_node *nodes;
    uint32_t node_count;
} box_tree;

/* Numbers the boxes in order, then takes them over and reorders them. */
bool box_tree_build(arena *arena, box4 *boxes, size_t count, box_tree *tree);

/* Returns false to stop the search, which then returns false. */
typedef bool box_pair_function(void *user, uint32_t a, uint32_t b);

/* Visits each pair of boxes that overlap or touch, once. */
bool box_tree_find_pairs(const box_tree *tree, box_pair_function *visit, void *user);

/* Visits the boxes that overlap or touch this one, each as `b` with `a` passed on. */
bool box_tree_find(const box_tree *tree, box4 box, uint32_t a, box_pair_function *visit, void *user);

#endif

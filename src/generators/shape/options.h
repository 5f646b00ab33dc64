/* What a shape recipe may say. */
#ifndef SHAPE_OPTIONS_H
#define SHAPE_OPTIONS_H

#include "recipe/quantity.h"

enum { MOST_NODES = 512, MOST_VALUES = 256, MOST_PROFILE_POINTS = 64 };

typedef enum node_kind {
    NODE_CYLINDER,
    NODE_SPHERE,
    NODE_BOX,
    NODE_CONE,
    NODE_TORUS,
    NODE_MODEL,
    NODE_TAPER,
    NODE_CONTOUR,
    NODE_MOVE,
    NODE_ROTATE,
    NODE_SCALE,
    NODE_BEND,
    NODE_TWIST,
    NODE_MIRROR,
    NODE_RING,
    NODE_ARRAY,
    NODE_UNION,
    NODE_DIFFERENCE,
    NODE_INTERSECTION,
    NODE_GROUP,
    NODE_CHOOSE,
    NODE_SUBDIVIDE,
    NODE_SMOOTH,
    NODE_NOISE,
    NODE_COLOR,
    NODE_COLOUR,
    NODE_SIMPLIFY,
    NODE_KIND_COUNT
} node_kind;

typedef OPTION_ITEMS(const char *) text_items;

/* The options of any kind of node. Its table deals out the slots for quantities, which are then known by name. */
typedef struct step_options {
    const document *source;
    text_items inputs, colours;
    const char *file;
    quantity numbers[6];
    quantity synonym; /* another name for the option before it in the table */
    quantity luck;    /* an index or a pattern, which is drawn only if the node has a use for it */
    quantity3 vectors[3];
    OPTION_ITEMS(quantity) profile;
    int32_t axis, other_axis, finish;
    bool merges, keeps, refines;
} step_options;

typedef struct node_options {
    const document *name, *source;
    step_options steps[NODE_KIND_COUNT]; /* of which one is to be given */
} node_options;

typedef struct named_quantity {
    const document *name;
    quantity value;
} named_quantity;

typedef struct shape_options {
    const document *source;
    const char *generator;
    OPTION_ITEMS(named_quantity) values, stats;
    OPTION_ITEMS(node_options) nodes;
    const char *output, *collider;
    int32_t segments, max_triangles, max_parts;
    double crease;
} shape_options;

extern const option_table shape_option_table;

/* Its options are in the order of node_kind. */
extern const option_table node_option_table;

#endif

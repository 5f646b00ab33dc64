/* What constraints are solved into. The plan stores these, and the heights follow from them with no search. */
#ifndef TERRAIN_CONSTRAINTS_SHAPE_H
#define TERRAIN_CONSTRAINTS_SHAPE_H

#include "generators/edit.h"

typedef enum shape_kind {
    SHAPE_SPOT,  /* one node: a small level place at its height */
    SHAPE_SWELL, /* one node: lifts the ground by its y, and by less and less out to its reach */
    SHAPE_PAD,   /* one node */
    SHAPE_NOTCH, /* a line that the ground is cut down to */
    SHAPE_ROAD,
    SHAPE_PATH,
    SHAPE_TRAIL, /* changes nothing: a walk that was found, so that edits far from it need not look for one */
    SHAPE_KIND_COUNT
} shape_kind;

typedef struct shape_node {
    double x, y, z;
    double reach;    /* metres from the shape's level part to where its banks end */
    double strength; /* 0 to 1: a path fades out where the ground needs no help */
} shape_node;

typedef struct shape {
    shape_kind kind;
    uint32_t rule;               /* the index in the recipe's list of such constraints */
    double radius;               /* from the line, or from the rectangle, to the edge */
    double half_x, half_z, turn; /* of a rectangular pad; the turn is in degrees */
    double bank;                 /* rise over run */
    shape_node *nodes;
    size_t node_count; /* at least 1 */

    /* Set by shape_settle. */
    area bounds;    /* of all within its edge */
    double reach;   /* the most of any node */
    double longest; /* stretch between two nodes */
    double turn_sine, turn_cosine;
} shape;

typedef LIST(shape) shape_list;

void shape_settle(shape *shape);

/* The place on a shape's line, or in its rectangle, that is nearest to some other place. */
typedef struct foot {
    double distance; /* from the shape's edge; negative inside it */
    double y, reach, strength;
} foot;

/* A shape is made of stretches: from each node to the next, or its only node. */
static inline size_t shape_stretches(const shape *shape) {
    return shape->node_count - (shape->node_count > 1);
}

static inline double flat_length(double x, double z) {
    return sqrt(x * x + z * z);
}

static inline foot stretch_foot(const shape *shape, size_t index, double x, double z) {
    const shape_node *a = &shape->nodes[index], *b = a + 1;
    x -= a->x, z -= a->z;
    if (shape->node_count == 1) {
        double u = fabs(x * shape->turn_cosine + z * shape->turn_sine) - shape->half_x;
        double v = fabs(z * shape->turn_cosine - x * shape->turn_sine) - shape->half_z;
        return (foot){flat_length(greater(u, 0), greater(v, 0)) + lesser(greater(u, v), 0) - shape->radius, a->y,
                      a->reach, a->strength};
    }
    double along_x = b->x - a->x, along_z = b->z - a->z;
    double t = clamp((x * along_x + z * along_z) / greater(along_x * along_x + along_z * along_z, 1e-30), 0, 1);
    return (foot){flat_length(x - t * along_x, z - t * along_z) - shape->radius, mix(a->y, b->y, t),
                  mix(a->reach, b->reach, t), mix(a->strength, b->strength, t)};
}

/* Of all within the stretch's edge. */
area stretch_bounds(const shape *shape, size_t index);

/* Its distance is `limit` if the shape is no nearer than that. */
foot shape_foot(const shape *shape, double x, double z, double limit);

#endif

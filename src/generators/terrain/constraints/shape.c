#include "generators/terrain/constraints/shape.h"

area stretch_bounds(const shape *shape, size_t index) {
    const shape_node *a = &shape->nodes[index], *b = a + (shape->node_count > 1);
    double along = fabs(shape->turn_cosine), across = fabs(shape->turn_sine);
    return area_grown(area_join((area){a->x, a->z, a->x, a->z}, (area){b->x, b->z, b->x, b->z}),
                      shape->radius + shape->half_x * along + shape->half_z * across,
                      shape->radius + shape->half_x * across + shape->half_z * along);
}

void shape_settle(shape *shape) {
    sine_cosine(shape->turn * DEGREE, &shape->turn_sine, &shape->turn_cosine);
    shape->bounds = AREA_EMPTY, shape->reach = shape->longest = 0;
    for (size_t i = 0; i < shape_stretches(shape); i++) {
        const shape_node *a = &shape->nodes[i], *b = a + (shape->node_count > 1);
        shape->bounds = area_join(shape->bounds, stretch_bounds(shape, i));
        shape->reach = greater(shape->reach, greater(a->reach, b->reach));
        shape->longest = greater(shape->longest, flat_length(b->x - a->x, b->z - a->z));
    }
}

foot shape_foot(const shape *shape, double x, double z, double limit) {
    foot nearest = {.distance = limit};
    if (!area_holds(area_grown(shape->bounds, greater(limit, 0), greater(limit, 0)), x, z)) return nearest;
    for (size_t i = 0; i < shape_stretches(shape); i++) {
        foot foot = stretch_foot(shape, i, x, z);
        if (foot.distance < nearest.distance) nearest = foot;
        /* The line cannot come back from afar in fewer stretches than this. */
        i += (size_t)lesser((foot.distance - nearest.distance) / greater(shape->longest, 1e-9), 1e6);
    }
    return nearest;
}

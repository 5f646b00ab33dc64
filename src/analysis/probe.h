/* Tests with boxes that are turned any way. */
#ifndef ANALYSIS_PROBE_H
#define ANALYSIS_PROBE_H

#include "analysis/overlap.h"

typedef struct turned_box {
    affine frame; /* rigid */
    box3 box;     /* in that frame */
} turned_box;

/* The upright box round it. */
box3 turned_box_bounds(const turned_box *box);

bool turned_boxes_meet(const turned_box *a, const turned_box *b);

/* The furthest along one of the box's axes that the body's surface gets within the box; -INFINITY if it is not in
 * it. A thing of that outline that is slid down the axis comes to rest there. */
double body_reach(body *body, const turned_box *box, int axis);

/* Whether any of the body's surface is within the box. */
bool body_enters(body *body, const turned_box *box);

/* The shape as it was modelled. */
bool body_at_rest(arena *arena, const shape *shape, body *body);

/* The point in the space of a rigid frame. */
static inline vec3 frame_local(const affine *frame, vec3 point) {
    vec3 offset = vec3_subtract(point, frame->origin);
    return (vec3){vec3_dot(offset, frame->x), vec3_dot(offset, frame->y), vec3_dot(offset, frame->z)};
}

#endif

/* Convex polygons, cut by planes. */
#ifndef CITY_TOWN_CLIP_H
#define CITY_TOWN_CLIP_H

#include "base/maths.h"

enum { MOST_CORNERS = 16 };

typedef struct convex {
    int count;
    vec3 corners[MOST_CORNERS];
} convex;

/* Those points for which `normal` times the point is at most `limit`. */
typedef struct half_space {
    vec3 normal;
    double limit;
} half_space;

/* On the left of the line from a to b, as seen from above. */
static inline half_space left_of(vec3 a, vec3 b) {
    vec3 right = {a.z - b.z, 0, b.x - a.x};
    return (half_space){right, vec3_dot(right, a)};
}

static inline half_space half_space_opposite(half_space space) {
    return (half_space){vec3_scale(space.normal, -1), -space.limit};
}

/* What lies in the half space. It has fewer than three corners if nothing does. */
static inline convex convex_clip(const convex *shape, half_space space) {
    convex kept;
    kept.count = 0;
    for (int i = 0; i < shape->count && kept.count + 2 <= MOST_CORNERS; i++) {
        vec3 a = shape->corners[i], b = shape->corners[i + 1 < shape->count ? i + 1 : 0];
        double here = vec3_dot(space.normal, a) - space.limit, there = vec3_dot(space.normal, b) - space.limit;
        if (here <= 0) kept.corners[kept.count++] = a;
        if ((here < 0 && there > 0) || (here > 0 && there < 0))
            kept.corners[kept.count++] = vec3_mix(a, b, here / (here - there));
    }
    return kept;
}

#endif

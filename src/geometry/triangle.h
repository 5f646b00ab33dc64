/* Tests on single triangles. */
#ifndef GEOMETRY_TRIANGLE_H
#define GEOMETRY_TRIANGLE_H

#include "base/maths.h"

typedef struct triangle {
    vec3 at[3];
} triangle;

/* In metres. Triangles that only touch, as those of a joint do, are apart. */
typedef struct contact_tolerance {
    double depth; /* triangles cross if no shorter move parts them */
    double flat;  /* parallel triangles nearer than this lie on one another */
} contact_tolerance;

typedef enum contact { CONTACT_APART, CONTACT_CROSSING, CONTACT_FLAT } contact;

contact triangle_contact(const triangle *a, const triangle *b, contact_tolerance tolerance);

/* Whether no face or edge of theirs shows a gap wider than `distance` between them. */
bool triangles_are_near(const triangle *a, const triangle *b, double distance);

/* Twice the area long. */
static inline vec3 triangle_normal(const triangle *a) {
    return vec3_cross(vec3_subtract(a->at[1], a->at[0]), vec3_subtract(a->at[2], a->at[0]));
}

static inline vec3 triangle_centre(const triangle *a) {
    return vec3_scale(vec3_add(vec3_add(a->at[0], a->at[1]), a->at[2]), 1.0 / 3);
}

/* How many lengths of `direction` away the ray hits either side; INFINITY if it misses. */
double triangle_ray(const triangle *a, vec3 from, vec3 direction);

vec3 segment_nearest(vec3 from, vec3 to, vec3 point);

#endif

/* A smooth curve through points, which can be followed by the metre. */
#ifndef FORMATION_TRACK_H
#define FORMATION_TRACK_H

#include "base/arena.h"
#include "base/maths.h"

typedef struct track_sample {
    double along; /* metres */
    vec3 position;
    quat rotation; /* takes -Y along the curve, and twists as little as it can */
} track_sample;

typedef struct track {
    track_sample *samples;
    size_t count;
    double length;
} track;

/* Of at least two points. */
bool track_make(arena *arena, const vec3 *points, size_t count, track *track);
track_sample track_at(const track *track, double along);

/* The shortest turn from one unit direction to another. */
quat turn_between(vec3 from, vec3 to);

#endif

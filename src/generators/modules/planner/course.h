/* A circuit's shape as seen from above, and its heights. This model is crude, but so quick that hundreds of shapes
 * can be drawn to find one that closes and keeps clear of itself. */
#ifndef MODULES_COURSE_H
#define MODULES_COURSE_H

#include "base/random.h"
#include "recipe/option.h"

/* One piece. Angles are in radians and to the left; a heading of 0 is along -Z. */
typedef struct leg {
    range turns;
    double rest_turn;
    double length, skew; /* of the chord at that turn, and its angle from the heading */
    double pitch_change; /* the most between its two ends; 0 if it must stand level */
    bool is_straight;    /* it may neither turn nor change pitch */

    double turn;
    vec3 end;
    double pitch; /* at its end */
} leg;

typedef struct near_pair {
    uint32_t first, second;
    double side; /* 1 if the first is above */
} near_pair;

typedef struct course {
    arena *arena;
    random_stream *random;
    leg *legs;
    size_t count;
    vec3 start, end;
    double start_heading, end_heading;
    double width, headroom, steepest;
    LIST(near_pair) crossings;
} course;

/* Draws straights and corners, and adjusts them to close. `daring` is from 0, a plain ring, to 1. */
bool course_draw(course *course, double daring, bool may_cross);

/* Lists where the course comes near itself. False only if memory runs out. */
bool course_find_crossings(course *course);

/* Gives it hills, and bridges at the crossings. False if the slopes do not allow those. */
bool course_raise(course *course, double hilliness);

#endif

/* What a car needs of a level, seen from above: a route to follow, and the edges that it must not touch. */
#ifndef COURSE_H
#define COURSE_H

#include "environments.h"
#include "plane.h"

#define CAR_LENGTH 4.2
#define CAR_WIDTH 1.8

typedef struct station {
    point place;
    double along;
} station;

typedef struct edge {
    point a, b;
    double along;        /* of the station beside it; NAN if it counts from everywhere */
    env_outcome outcome; /* of touching it */
} edge;

typedef struct course {
    const mw_level *level;
    station *stations; /* at least two */
    size_t station_count, station_room;
    edge *edges; /* those of the obstacles come last, four each */
    size_t edge_count, edge_room, first_obstacle_edge;
    double lap; /* the length of a closed route, or else 0 */
    uint64_t random;
    bool is_out_of_memory;
} course;

/* Free the course whatever this returns. */
env_refusal course_make(course *course, const mw_level *level, const car_rules *rules);
void course_free(course *course);

double course_length(const course *course);

/* A closed route goes on into the next lap, and another straight ahead. `forward` may be NULL. */
point course_place(const course *course, double along, point *forward);

/* A track may bridge over itself, so an edge counts only from the stretch of the route that it belongs to. */
bool course_edge_counts(const course *course, const edge *edge, double along);

/* How far a ray from the origin along a unit direction goes before it meets the line; INFINITY if it misses. */
static inline double ray_distance(point direction, point a, point b) {
    double side_a = dot(a, right_of(direction)), side_b = dot(b, right_of(direction));
    if ((side_a > 0) == (side_b > 0)) return INFINITY;
    double distance = (dot(a, direction) * side_b - dot(b, direction) * side_a) / (side_b - side_a);
    return distance >= 0 ? distance : INFINITY;
}

/* ---- For the two kinds of level ---- */

env_refusal course_from_city(course *course, const car_rules *rules);
env_refusal course_from_track(course *course, const car_rules *rules);

void course_add_station(course *course, point place);
void course_add_edge(course *course, edge added);

/* From 0 to just under 1. */
double course_draw(course *course);

#endif

#include "course.h"

#include <stdlib.h>

/* Beyond what the rays see, and short of the way round to a bridge over the same place. */
static const double EDGE_REACH = 55;

static const double CLEAR_START = 40, OBSTACLE_SPACING = 35, LEAST_GAP = CAR_WIDTH + 1.6;

/* NULL if there is no memory for one more. */
static void *with_room(course *course, void *items, size_t count, size_t *room, size_t size) {
    if (count < *room) return items;
    void *larger = realloc(items, (2 * count + 256) * size);
    if (larger) *room = 2 * count + 256;
    course->is_out_of_memory |= !larger;
    return larger;
}

void course_add_station(course *course, point place) {
    double along = 0;
    if (course->station_count > 0) {
        const station *last = &course->stations[course->station_count - 1];
        double step = length_of(minus(place, last->place));
        if (step < 1e-3) return;
        along = last->along + step;
    }
    station *stations =
        with_room(course, course->stations, course->station_count, &course->station_room, sizeof *stations);
    if (!stations) return;
    course->stations = stations;
    stations[course->station_count++] = (station){place, along};
}

void course_add_edge(course *course, edge added) {
    edge *edges = with_room(course, course->edges, course->edge_count, &course->edge_room, sizeof *edges);
    if (!edges) return;
    course->edges = edges;
    edges[course->edge_count++] = added;
}

double course_draw(course *course) {
    /* Several rounds, so that seeds which differ by one part at the first draw. */
    for (int i = 0; i < 3; i++) {
        course->random = course->random * 6364136223846793005u + 1442695040888963407u;
        course->random ^= course->random >> 32;
    }
    return (double)(course->random >> 11) * 0x1p-53;
}

double course_length(const course *course) {
    return course->stations[course->station_count - 1].along;
}

point course_place(const course *course, double along, point *forward) {
    if (course->lap > 0 && along > course->lap) along = fmod(along, course->lap);
    size_t low = 0, high = course->station_count - 1;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(course->stations[middle].along <= along ? &low : &high) = middle;
    }
    const station *from = &course->stations[low];
    point direction = unit(minus(from[1].place, from->place));
    if (forward) *forward = direction;
    return moved(from->place, direction, along - from->along);
}

bool course_edge_counts(const course *course, const edge *edge, double along) {
    if (isnan(edge->along)) return true;
    double apart = fabs(edge->along - along);
    return apart < EDGE_REACH || (course->lap > 0 && course->lap - apart < EDGE_REACH);
}

static double room_towards(const course *course, double along, point from, point direction) {
    double room = INFINITY;
    for (const edge *edge = course->edges; edge < course->edges + course->edge_count; edge++)
        if (course_edge_counts(course, edge, along))
            room = fmin(room, ray_distance(direction, minus(edge->a, from), minus(edge->b, from)));
    return room;
}

/* A stalled car, only on a straight stretch and where there is room to pass it. */
static bool place_obstacle(course *course, double along) {
    point forward, before, after, centre = course_place(course, along, &forward), right = right_of(forward);
    course_place(course, along - 12, &before), course_place(course, along + 12, &after);
    if (dot(before, forward) < 0.95 || dot(after, forward) < 0.95) return false;
    double to_right = room_towards(course, along, centre, right) - CAR_WIDTH / 2;
    double to_left = room_towards(course, along, centre, (point){-right.x, -right.z}) - CAR_WIDTH / 2;
    double offset = clamp(3 * course_draw(course) - 1.5, -to_left, to_right);
    if (!isfinite(to_right + to_left) || fmax(to_right - offset, to_left + offset) < LEAST_GAP) return false;

    point corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = moved(moved(centre, forward, (i < 2 ? 0.5 : -0.5) * CAR_LENGTH), right,
                           offset + (i % 3 == 0 ? 0.5 : -0.5) * CAR_WIDTH);
    for (int i = 0; i < 4; i++)
        course_add_edge(
            course, (edge){corners[i], corners[(i + 1) % 4], course->level->roads ? NAN : along, ENV_COLLISION});
    return true;
}

static void place_obstacles(course *course, double per_kilometre) {
    course->first_obstacle_edge = course->edge_count;
    if (!(per_kilometre > 0)) return;
    double spread = 2 * fmax(1000 / per_kilometre - OBSTACLE_SPACING, 0);
    double along = CLEAR_START + spread * course_draw(course) / 2;
    while (along < course_length(course) - CLEAR_START)
        along += place_obstacle(course, along) ? OBSTACLE_SPACING + spread * course_draw(course) : 5;
}

env_refusal course_make(course *course, const mw_level *level, const car_rules *rules) {
    *course = (struct course){.level = level, .random = level->seed};
    env_refusal refusal = level->roads ? course_from_city(course, rules) : course_from_track(course, rules);
    if (refusal == ENV_ACCEPTED && (course->station_count < 2 || course->edge_count == 0)) refusal = ENV_NO_ROAD;
    if (refusal == ENV_ACCEPTED) place_obstacles(course, rules->obstacles);
    return course->is_out_of_memory ? ENV_NO_MEMORY : refusal;
}

void course_free(course *course) {
    free(course->stations);
    free(course->edges);
}

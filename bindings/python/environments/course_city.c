/* A city's course: its kerbs, and a drive by random legal turns. */
#include "course.h"

static point lane_point(const mw_lane *lane, size_t index) {
    return point_of(lane->points + 3 * index);
}

/* Whichever way a sidewalk runs, the carriageway is on its left. */
static void add_kerb(course *course, const mw_lane *lane) {
    point last = {0, 0};
    for (size_t i = 0; i < lane->point_count; i++) {
        point forward =
            unit(minus(lane_point(lane, i + 1 < lane->point_count ? i + 1 : i), lane_point(lane, i ? i - 1 : 0)));
        point kerb = moved(lane_point(lane, i), right_of(forward), -lane->width / 2);
        if (i > 0) course_add_edge(course, (edge){last, kerb, NAN, ENV_OFF_ROAD});
        last = kerb;
    }
}

/* A U-turn is tighter than the car can steer, and a dead end leads only to one. */
static bool is_drivable(const mw_road_network *roads, int32_t lane, int depth) {
    const mw_lane *from = &roads->lanes[lane];
    if (roads->roads[from->road].type == MW_ROAD_U_TURN) return false;
    for (size_t i = 0; depth > 0 && i < from->next_count; i++)
        if (is_drivable(roads, from->next[i], depth - 1)) return true;
    return depth == 0;
}

/* One that goes on for as long as any does; -1 if none can be driven. */
static int32_t draw_next(course *course, const mw_lane *lane) {
    for (int depth = 12; depth >= 0; depth -= 4) {
        int32_t chosen = -1, count = 0;
        for (size_t i = 0; i < lane->next_count; i++)
            if (is_drivable(course->level->roads, lane->next[i], depth) && course_draw(course) * ++count < 1)
                chosen = lane->next[i];
        if (chosen >= 0) return chosen;
    }
    return -1;
}

/* The first lane of a street, from a random one on, that leads somewhere; or else any. */
static int32_t draw_start(course *course) {
    const mw_road_network *roads = course->level->roads;
    size_t first = (size_t)(course_draw(course) * (double)roads->spawn_count);
    for (size_t i = 0; i < roads->spawn_count; i++) {
        int32_t lane = roads->spawns[(first + i) % roads->spawn_count].lane;
        if (is_drivable(roads, lane, 12)) return lane;
    }
    return roads->spawns[first].lane;
}

/* Returns false once the route is long enough. */
static bool follow(course *course, const mw_lane *lane, double distance) {
    for (size_t i = 0; i < lane->point_count; i++) {
        course_add_station(course, lane_point(lane, i));
        if (course->is_out_of_memory) return false;
        if (course_length(course) < distance) continue;
        course->stations[course->station_count - 1] = (station){course_place(course, distance, NULL), distance};
        return false;
    }
    return true;
}

env_refusal course_from_city(course *course, const car_rules *rules) {
    const mw_road_network *roads = course->level->roads;
    if (roads->spawn_count == 0) return ENV_NO_ROAD;
    for (const mw_lane *lane = roads->lanes; lane < roads->lanes + roads->lane_count; lane++)
        if (lane->type == MW_LANE_SIDEWALK) add_kerb(course, lane);
    int32_t lane = draw_start(course);
    while (lane >= 0 && follow(course, &roads->lanes[lane], rules->distance))
        lane = draw_next(course, &roads->lanes[lane]);
    return ENV_ACCEPTED;
}

/* Sets a prop down on a posed floor or against a wall, and tells whether it is in the way there. */
#ifndef MODULES_SEATING_H
#define MODULES_SEATING_H

#include "generators/modules/dressing/dressing.h"

/* A piece that is being dressed. */
typedef struct host {
    const kit *kit;
    posed posed;
    const survey *survey;
    vec3 *lane; /* in the world */
    bool has_lane;
} host;

bool host_allocate(arena *arena, const kit *kit, host *host);
void host_set(host *host, const placement *placement);

/* The way that things stand on a floor with this normal. */
static inline vec3 standing_up(const kit *kit, vec3 normal) {
    return kit->options->gravity == GRAVITY_DOWN ? (vec3){0, 1, 0} : normal;
}

/* How far a prop's box may be from what holds it, where that is uneven. */
double prop_tolerance(const prop *prop);

/* Each is false if the prop does not fit there. Otherwise no part of the host is in its box. */
bool seat_on_floor(host *host, const prop *prop, vec3 point, vec3 up, vec3 facing, turned_box *seat);
bool seat_on_wall(host *host, const prop *prop, vec3 from, vec3 up, vec3 outward, double reach, turned_box *seat);

/* The first wall along a level ray, and its level normal; false if none is within reach. */
bool host_find_wall(host *host, vec3 from, vec3 up, vec3 outward, double reach, vec3 *point, vec3 *normal);

/* Whether the box is in one of the host's lanes or doorways. */
bool host_is_obstructed(host *host, const turned_box *seat);

/* Whether the box takes the place of one who stands at that point. */
bool seat_covers(const agent *agent, const turned_box *seat, vec3 point);

/* The room that a prop keeps to itself, so that it does not lie flat upon anything. */
turned_box seat_with_margin(const turned_box *seat);

#endif

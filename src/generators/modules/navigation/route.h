/* The main way of a level, and the smooth line that follows the bones along it. */
#ifndef MODULES_ROUTE_H
#define MODULES_ROUTE_H

#include "generators/modules/navigation/footing.h"

/* A piece on the way, and the sockets that it is entered and left by: -1 where the way begins or ends in it. */
typedef struct leg {
    uint32_t placement;
    int32_t entry, exit;
} leg;

typedef struct main_way {
    LIST(leg) legs; /* from the start; none if the goal is cut off */
    bool is_closed;
} main_way;

/* The shortest way from the start to the goal or, in a circuit, back to the start. */
bool main_way_find(arena *arena, const kit *kit, const plan *plan, main_way *way);

typedef struct line_point {
    vec3 position, forward, up;
    uint32_t placement;
} line_point;

typedef struct line {
    line_point *items;
    size_t count, capacity;
} line;

/* Appends close-set points on the floor, in the world, for one leg through a posed piece. */
bool line_add_leg(arena *arena, const kit *kit, const posed *posed, leg leg, line *line);

/* All of the way. A closed one ends where it began. */
bool line_of_way(arena *arena, const kit *kit, const plan *plan, const main_way *way, line *line);

/* Fills in the level's route with evenly spaced waypoints, in `arena`. */
bool route_make(arena *arena, const kit *kit, const line *line, bool is_closed, mw_route *route);

#endif

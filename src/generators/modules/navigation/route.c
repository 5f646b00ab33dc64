#include "generators/modules/navigation/route.h"

#include "base/text.h"

enum { MOST_KNOTS = 128, POINTS_A_SPAN = 6, MOST_WAYPOINTS = 10000000 };

/* For each placement, its socket that leads towards `from`, or -1. The joint at `shut` of `from` is not crossed. */
static int32_t *find_ways_back(arena *arena, const kit *kit, const plan *plan, uint32_t from, int32_t shut) {
    int32_t *back;
    uint32_t *queue;
    if (!ALLOCATE_RAW(arena, back, plan->count) || !ALLOCATE_RAW(arena, queue, plan->count)) return NULL;
    memset(back, 0xff, plan->count * sizeof *back);
    queue[0] = from;
    for (size_t head = 0, tail = 1; head < tail; head++) {
        const placement *at = &plan->placements[queue[head]];
        for (int32_t s = 0; s < (int32_t)kit->pieces[at->piece].sockets.count; s++) {
            joint next = at->joints[s];
            if (next.placement < 0 || next.placement == (int32_t)from || back[next.placement] >= 0) continue;
            if (head == 0 && s == shut) continue;
            back[next.placement] = next.socket;
            queue[tail++] = (uint32_t)next.placement;
        }
    }
    return back;
}

/* Adds legs from `at` on until it reaches `end`, and gives the socket that it arrives by. */
static bool follow(arena *arena, const plan *plan, const int32_t *back, joint *at, uint32_t end, main_way *way) {
    while (at->placement != (int32_t)end) {
        int32_t exit = back[at->placement];
        TRY(LIST_PUSH(arena, way->legs, (leg){(uint32_t)at->placement, at->socket, exit}));
        *at = plan->placements[at->placement].joints[exit];
    }
    return true;
}

static bool find_circuit(arena *arena, const kit *kit, const plan *plan, main_way *way) {
    const placement *start = plan->placements;
    for (int32_t exit = (int32_t)kit->pieces[start->piece].sockets.count; exit-- > 0 && !way->is_closed;) {
        joint at = start->joints[exit];
        if (at.placement < 0) continue;
        const int32_t *back = find_ways_back(arena, kit, plan, 0, exit);
        TRY(back);
        if (back[at.placement] < 0) continue;
        TRY(LIST_PUSH(arena, way->legs, (leg){0, -1, exit}) && follow(arena, plan, back, &at, 0, way));
        way->legs.items[0].entry = at.socket;
        way->is_closed = true;
    }
    return true;
}

bool main_way_find(arena *arena, const kit *kit, const plan *plan, main_way *way) {
    *way = (main_way){0};
    if (kit->options->layout == LAYOUT_CIRCUIT) return find_circuit(arena, kit, plan, way);
    const int32_t *back = find_ways_back(arena, kit, plan, plan->goal, -1);
    joint at = {0, -1};
    TRY(back);
    if (plan->goal != 0 && back[0] < 0) return true;
    return follow(arena, plan, back, &at, plan->goal, way) &&
           LIST_PUSH(arena, way->legs, (leg){plan->goal, at.socket, -1});
}

/* The points that the line passes through, in the piece's space. A zero `forward` is worked out later. */
typedef struct knots {
    line_point at[MOST_KNOTS];
    size_t count;
} knots;

static line_point doorway_knot(const posed *posed, const footing *footing, int32_t socket, double inward) {
    const affine *frame = &posed->pose.sockets[socket];
    return (line_point){vec3_add_scaled(frame->origin, frame->y, footing->doorways[socket].foot),
                        vec3_scale(frame->z, inward), frame->y, 0};
}

static line_point between(const line_point *from, const line_point *to, double along) {
    spine_point point = spine_at(&(affine){.z = from->forward, .origin = from->position},
                                 &(affine){.z = vec3_scale(to->forward, -1), .origin = to->position}, along);
    return (line_point){point.position, point.direction, vec3_mix(from->up, to->up, along), from->placement};
}

static line_point centre_knot(const posed *posed, const footing *footing) {
    if (!posed->piece->is_corridor) return (line_point){.position = footing->centre, .up = {0, 1, 0}};
    line_point from = doorway_knot(posed, footing, 0, 1), to = doorway_knot(posed, footing, 1, -1);
    line_point centre = between(&from, &to, 0.5);
    centre.forward = (vec3){0};
    return centre;
}

/* Leaves out a bone that is next to another knot, or further than `reach` from either end. */
static void add_bone(const posed *posed, const footing *footing, int32_t bone, const line_point *end, double reach,
                     knots *knots) {
    const bone_foot *foot = &footing->bones[bone];
    if (!foot->is_on_way || knots->count + 2 > MOST_KNOTS) return;
    affine frame = pose_bone(&posed->pose, &posed->piece->bones.items[bone]);
    vec3 position = affine_point(&frame, foot->position);
    double least = footing->width / 8, to_end = vec3_distance(position, end->position);
    if (vec3_distance(position, knots->at[knots->count - 1].position) < least || to_end < least ||
        greater(to_end, vec3_distance(position, knots->at[0].position)) > reach)
        return;
    knots->at[knots->count++] =
        (line_point){.position = position, .up = vec3_normalize(affine_direction(&frame, foot->up))};
}

/* Along the tree of bones from one to another. Either may be -1, which is above the root. */
static void add_bones(const posed *posed, const footing *footing, int32_t from, int32_t to, const line_point *end,
                      double reach, knots *knots) {
    const kit_bone *bones = posed->piece->bones.items;
    int32_t descent[MOST_KNOTS];
    size_t count = 0;
    /* A parent comes before its children, so the later of the two is never the bone where they meet. */
    while (from != to) {
        if (from > to) {
            add_bone(posed, footing, from, end, reach, knots);
            from = bones[from].parent;
        } else {
            if (count < MOST_KNOTS) descent[count++] = to;
            to = bones[to].parent;
        }
    }
    if (from >= 0) add_bone(posed, footing, from, end, reach, knots);
    while (count > 0) add_bone(posed, footing, descent[--count], end, reach, knots);
}

/* Between a doorway and the centre: a corridor's bones run on to its other doorway, and a room's to the root. */
static int32_t bone_of(const posed *posed, const footing *footing, int32_t socket, int32_t other) {
    if (socket >= 0) return footing->doorways[socket].bone;
    return posed->piece->is_corridor && other >= 0 ? footing->doorways[1 - other].bone : -1;
}

static void find_knots(const posed *posed, const footing *footing, leg leg, knots *knots) {
    line_point end = leg.exit < 0 ? centre_knot(posed, footing) : doorway_knot(posed, footing, leg.exit, -1);
    knots->at[0] = leg.entry < 0 ? centre_knot(posed, footing) : doorway_knot(posed, footing, leg.entry, 1);
    knots->count = 1;
    double reach = leg.entry < 0 || leg.exit < 0 ? vec3_distance(knots->at[0].position, end.position) : INFINITY;
    add_bones(posed, footing, bone_of(posed, footing, leg.entry, leg.exit),
              bone_of(posed, footing, leg.exit, leg.entry), &end, reach, knots);
    knots->at[knots->count++] = end;
    for (size_t i = 0; i < knots->count; i++) {
        line_point *knot = &knots->at[i];
        if (vec3_dot(knot->forward, knot->forward) > 0) continue;
        vec3 before = vec3_subtract(knot->position, knots->at[i - (i > 0)].position);
        vec3 after = vec3_subtract(knots->at[i + (i + 1 < knots->count)].position, knot->position);
        knot->forward = vec3_normalize(vec3_add(vec3_normalize(before), vec3_normalize(after)));
    }
}

bool line_add_leg(arena *arena, const kit *kit, const posed *posed, leg leg, line *line) {
    const affine *transform = &posed->transform;
    knots knots;
    find_knots(posed, &kit->footings[posed->placement->piece], leg, &knots);
    size_t steps = knots.count == 2 ? 4 * POINTS_A_SPAN : POINTS_A_SPAN, last = (knots.count - 1) * steps;
    TRY(LIST_RESERVE(arena, *line, line->count + last + 1));
    for (size_t i = 0; i <= last; i++) {
        const line_point *from = &knots.at[i / steps];
        line_point point = i % steps ? between(from, from + 1, (double)(i % steps) / (double)steps) : *from;
        line->items[line->count++] =
            (line_point){affine_point(transform, point.position), affine_direction(transform, point.forward),
                         affine_direction(transform, point.up), leg.placement};
    }
    return true;
}

bool line_of_way(arena *arena, const kit *kit, const plan *plan, const main_way *way, line *line) {
    posed posed = {0};
    *line = (struct line){0};
    TRY(pose_allocate(arena, &kit->sizes, &posed.pose));
    for (const leg *leg = way->legs.items; leg < way->legs.items + way->legs.count; leg++) {
        posed_set(&posed, kit, &plan->placements[leg->placement]);
        /* Joined doorways have one foot between them. */
        if (line->count > 0 && kit->options->gap == 0) line->count--;
        TRY(line_add_leg(arena, kit, &posed, *leg, line));
    }
    if (!way->is_closed || line->count == 0) return true;
    line_point first = line->items[0];
    if (kit->options->gap == 0) line->count--;
    return LIST_PUSH(arena, *line, first);
}

static double line_length(const line *line) {
    double length = 0;
    for (size_t i = 1; i < line->count; i++)
        length += vec3_distance(line->items[i - 1].position, line->items[i].position);
    return length;
}

static mw_waypoint waypoint_between(const line_point *from, const line_point *to, double along) {
    mw_waypoint waypoint = {.piece = (int32_t)from->placement};
    vec3 forward = vec3_mix(from->forward, to->forward, along);
    affine frame =
        affine_facing(vec3_mix(from->position, to->position, along),
                      vec3_length(forward) > 1e-9 ? forward : (vec3){0, 0, -1}, vec3_mix(from->up, to->up, along));
    vec3_to_doubles(frame.origin, waypoint.position);
    vec3_to_doubles(frame_out(&frame), waypoint.forward);
    vec3_to_doubles(frame.y, waypoint.up);
    return waypoint;
}

bool route_make(arena *arena, const kit *kit, const line *line, bool is_closed, mw_route *route) {
    double length = line_length(line), wanted = kit->options->waypoint_spacing;
    double steps = greater(floor(length / (wanted > 0 ? wanted : kit->typical_size / 8) + 0.5), is_closed ? 3 : 1);
    if (!(steps <= MOST_WAYPOINTS))
        return fail(arena->context, MW_ERROR_LIMIT,
                    "a way of %s m would need over %d waypoints; raise \"waypoint_spacing\"",
                    number_rounded(length).text, MOST_WAYPOINTS);
    size_t count = line->count < 2 ? 0 : length > 0 ? (size_t)steps + !is_closed : 1;
    mw_waypoint *waypoints;
    TRY(ALLOCATE_RAW(arena, waypoints, count));
    const line_point *from = line->items;
    double passed = 0;
    for (size_t i = 0; i < count; i++) {
        double distance = length * (double)i / steps, span;
        while (span = vec3_distance(from->position, from[1].position),
               passed + span < distance && from + 2 < line->items + line->count)
            passed += span, from++;
        waypoints[i] = waypoint_between(from, from + 1, span > 0 ? clamp((distance - passed) / span, 0, 1) : 0);
    }
    *route = (mw_route){"main", waypoints, count, length, is_closed};
    return true;
}

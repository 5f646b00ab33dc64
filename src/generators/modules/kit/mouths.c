/* Finds the hole that a socket leads into. A thick wall has no open edges to show it, and neither has a corridor
 * without a ceiling, so there it is felt for in the socket's plane. */
#include "generators/modules/kit/draft.h"

#include "generators/modules/kit/pose.h"

static triangle face_at(const draft_surface *surface, size_t index) {
    const uint32_t *at = surface->triangles.items[index].at;
    return (triangle){{surface->rest[at[0]], surface->rest[at[1]], surface->rest[at[2]]}};
}

static double free_distance(const draft_surface *surface, vec3 from, vec3 direction) {
    double nearest = INFINITY;
    for (size_t t = 0; t < surface->triangles.count; t++) {
        triangle face = face_at(surface, t);
        nearest = lesser(nearest, triangle_ray(&face, from, direction));
    }
    return nearest;
}

/* The nearest places on either side of `probe` where an edge crosses the line through it along that axis. */
static void narrow(range *gap, vec3 from, vec3 to, vec3 probe, int axis) {
    double before = vec3_axis(from, 1 - axis) - vec3_axis(probe, 1 - axis);
    double after = vec3_axis(to, 1 - axis) - vec3_axis(probe, 1 - axis);
    if (before * after > 0 || before == after) return;
    double at = mix(vec3_axis(from, axis), vec3_axis(to, axis), before / (before - after));
    if (at < vec3_axis(probe, axis))
        gap->low = greater(gap->low, at);
    else
        gap->high = lesser(gap->high, at);
}

/* Between the edges in the socket's plane that are left of, right of, below and above a point of that plane. Empty
 * unless there are walls on both sides. */
static box3 hole_around(const draft *draft, size_t index, vec3 probe) {
    const draft_surface *surface = draft->surfaces;
    affine to_local = affine_inverse_rigid(&draft->piece->sockets.items[index].rest);
    range gaps[2] = {{-INFINITY, INFINITY}, {-INFINITY, INFINITY}};
    for (size_t i = 0; i < 3 * surface->triangles.count; i++) {
        const uint32_t *at = surface->triangles.items[i / 3].at;
        uint32_t from = at[i % 3], to = at[(i + 1) % 3];
        if (!((surface->vertices[from].planes & surface->vertices[to].planes) >> index & 1)) continue;
        for (int axis = 0; axis < 2; axis++)
            narrow(&gaps[axis], affine_point(&to_local, surface->rest[from]),
                   affine_point(&to_local, surface->rest[to]), probe, axis);
    }
    if (isinf(gaps[0].low) || isinf(gaps[0].high)) return BOX3_EMPTY;
    return (box3){{gaps[0].low, isinf(gaps[1].low) ? probe.y : gaps[1].low, 0},
                  {gaps[0].high, isinf(gaps[1].high) ? probe.y : gaps[1].high, 0}};
}

static bool is_walled_up(const draft *draft, const kit_socket *socket, vec3 probe) {
    vec3 before = affine_point(&socket->rest, (vec3){probe.x, probe.y, -2 * PLANE_TOLERANCE});
    return free_distance(draft->surfaces, before, socket->rest.z) < 4 * PLANE_TOLERANCE;
}

/* A socket may be in the middle of its doorway, on the sill or below a thick floor, so several heights are tried.
 * The kerbs of a road are too low to make a doorway. */
static box3 feel_for_mouth(const draft *draft, size_t index) {
    static const double lifts[] = {0.07, 0.19, 0.37};
    const kit_socket *socket = &draft->piece->sockets.items[index];
    for (size_t i = 0; i < COUNT_OF(lifts) && socket->rim.high.y > 0; i++) {
        vec3 probe = {0, lifts[i] * socket->rim.high.y, 0};
        if (is_walled_up(draft, socket, probe)) continue;
        box3 hole = hole_around(draft, index, probe);
        if (hole.low.x >= hole.high.x || socket->rim.high.y - hole.low.y < box3_size(hole).x / 4) continue;
        return box3_join(hole, hole_around(draft, index, box3_centre(hole)));
    }
    return BOX3_EMPTY;
}

void mouths_find(draft *draft) {
    for (size_t s = 0; s < draft->piece->sockets.count; s++) {
        kit_socket *socket = &draft->piece->sockets.items[s];
        affine to_local = affine_inverse_rigid(&socket->rest);
        socket->is_end = draft->piece->sockets.count == 1;
        socket->mouth = socket->outline.count > 0 ? BOX3_EMPTY : feel_for_mouth(draft, s);
        for (size_t i = 0; i < socket->outline.count; i++) {
            vec3 corner = affine_point(&to_local, draft->surfaces[0].rest[socket->outline.items[i]]);
            socket->mouth = box3_with(socket->mouth, (vec3){corner.x, corner.y, 0});
        }
    }
}

bool mouths_open_into_room(const draft *draft) {
    const kit_socket *first = draft->piece->sockets.items, *last = first + draft->piece->sockets.count - 1;
    if (first->outline.count > 0 || !socket_has_mouth(first) || !socket_has_mouth(last)) return false;
    affine from = first->rest, to = last->rest;
    from.origin = affine_point(&from, box3_centre(first->mouth));
    to.origin = affine_point(&to, box3_centre(last->mouth));
    double depth = vec3_dot(vec3_subtract(box3_centre(draft->piece->bounds), from.origin), from.z);
    depth = lesser(depth, free_distance(draft->surfaces, from.origin, from.z) / 2);
    spine_point middle = first == last ? (spine_point){vec3_add_scaled(from.origin, from.z, depth), from.z}
                                       : spine_at(&from, &to, 0.5);
    vec3 aside = vec3_normalize(vec3_cross(middle.direction, from.y));
    double width = free_distance(draft->surfaces, middle.position, aside) +
                   free_distance(draft->surfaces, middle.position, vec3_scale(aside, -1));
    return width < INFINITY && width > 2 * greater(box3_size(first->mouth).x, box3_size(last->mouth).x);
}

bool socket_covers(const kit_socket *socket, const kit_socket *other, double slack) {
    box3 cover = socket->outline.count > 0 ? socket->mouth : socket->rim, hole = other->mouth;
    if (!socket_has_mouth(other) || cover.low.x > cover.high.x || !(socket->is_end || socket_has_mouth(socket)))
        return true;
    box3 faced = {{-hole.high.x, hole.low.y, 0}, {-hole.low.x, hole.high.y, 0}};
    return box3_contains(box3_grown(cover, slack * greater(box3_size(hole).x, box3_size(hole).y)), faced);
}

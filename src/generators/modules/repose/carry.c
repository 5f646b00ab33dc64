#include "generators/modules/repose/change.h"

#include "base/text.h"

/* How the surface that a ray hits in one pose has moved in the other. */
static vec3 surface_shift(body *before, const body *after, vec3 from, vec3 direction) {
    corners hit;
    double distance = body_ray_corners(before, from, direction, &hit);
    if (distance == INFINITY) return (vec3){0};
    triangle was = corners_triangle(hit, before->points), is = corners_triangle(hit, after->points);
    vec3 point = vec3_subtract(vec3_add_scaled(from, direction, distance), before->origin);
    vec3 normal = triangle_normal(&was), shift = {0};
    for (int k = 0; k < 3; k++) {
        triangle part = was;
        part.at[k] = point;
        double share = vec3_dot(triangle_normal(&part), normal) / vec3_dot(normal, normal);
        shift = vec3_add_scaled(shift, vec3_subtract(is.at[k], was.at[k]), share);
    }
    return shift;
}

static bool seat_again(change *change, const prop *prop, turned_box *seat) {
    bool hangs = prop->options->mounting == ON_WALL;
    affine frame = seat->frame;
    vec3 middle = affine_point(&frame, box3_centre(seat->box)), size = box3_size(seat->box);
    vec3 inward = vec3_scale(hangs ? frame.z : frame.y, -1);
    body *after = posed_visible(&change->after.posed);
    vec3 shift = surface_shift(posed_visible(&change->before), after, middle, inward);
    turned_box room = seat_with_margin(seat);
    if (vec3_length(shift) == 0 && !body_enters(after, &room)) return true;
    middle = vec3_add(middle, shift);
    if (hangs)
        return seat_on_wall(&change->after, prop, middle, frame.y, inward, size.z + 2 * prop_tolerance(prop), seat);
    return seat_on_floor(&change->after, prop, vec3_add_scaled(middle, inward, size.y / 2),
                         standing_up(change->kit, frame.y), frame.z, seat);
}

static bool meets_others(change *change, const turned_box *room) {
    const plan *plan = change->plan;
    box3 bounds = turned_box_bounds(room);
    for (size_t i = 0; i < change->props.count; i++) {
        turned_box other = prop_box(change->kit, &change->props.items[i].to);
        if (turned_boxes_meet(room, &other)) return true;
    }
    for (size_t i = 0; i < plan->prop_count; i++) {
        turned_box other = prop_box(change->kit, &plan->props[i]);
        if (plan->props[i].host != change->index && turned_boxes_meet(room, &other)) return true;
    }
    for (size_t i = 0; i < plan->count; i++) {
        if (i == change->index || !box3_overlaps(bounds, change->bounds[i])) continue;
        posed_set(&change->other, change->kit, &plan->placements[i]);
        if (body_enters(posed_visible(&change->other), room)) return true;
    }
    return false;
}

static bool carry_prop(change *change, size_t index) {
    fixture prop = change->plan->props[index];
    const mw_piece *built = &change->level->model.pieces[change->plan->count + index];
    turned_box seat = prop_box(change->kit, &prop);
    if (!seat_again(change, &change->kit->dressing->props[prop.entry], &seat))
        return refuse_change(change, "%s %s would no longer fit where it is", built->name, built->id);
    turned_box room = seat_with_margin(&seat);
    if (host_is_obstructed(&change->after, &seat) || meets_others(change, &room))
        return refuse_change(change, "%s %s would be in the way", built->name, built->id);
    if (vec3_distance(seat.frame.origin, prop.position) > 0)
        prop.position = seat.frame.origin, prop.rotation = affine_rotation(&seat.frame);
    return LIST_PUSH(change->scratch, change->props, (move){index, prop});
}

static bool carry_marker(change *change, size_t index) {
    fixture marker = change->plan->markers[index];
    vec3 up = affine_rigid(marker.position, marker.rotation).y;
    vec3 above = vec3_add_scaled(marker.position, up, change->kit->dressing->agent.climb);
    marker.position =
        vec3_add(marker.position, surface_shift(posed_walked(&change->before), posed_walked(&change->after.posed),
                                                above, vec3_scale(up, -1)));
    return LIST_PUSH(change->scratch, change->markers, (move){index, marker});
}

static bool keeps_distances(const change *change, const fixture *markers, size_t index) {
    const fixture *marker = &markers[index];
    const marker_options *options = &change->kit->options->markers.items[marker->entry];
    TRY(vec3_distance(marker->position, change->landmarks[LANDMARK_START].position) >= options->min_distance);
    for (size_t i = 0; marker->host == change->index && i < change->plan->marker_count; i++)
        TRY(i == index || markers[i].entry != marker->entry ||
            vec3_distance(markers[i].position, marker->position) >= options->spacing);
    return true;
}

static bool vet_markers(change *change) {
    const plan *plan = change->plan;
    if (plan->marker_count == 0) return true;
    fixture *markers = arena_copy(change->scratch, plan->markers, plan->marker_count, sizeof *markers);
    TRY(markers);
    for (size_t i = 0; i < change->markers.count; i++)
        markers[change->markers.items[i].index] = change->markers.items[i].to;
    for (size_t i = 0; i < plan->marker_count; i++)
        if (!keeps_distances(change, markers, i))
            return refuse_change(change, "a \"%s\" marker would lose its \"min_distance\" or \"spacing\"",
                                 change->kit->options->markers.items[markers[i].entry].type);
    return true;
}

bool change_carry(change *change) {
    const plan *plan = change->plan;
    host host;
    if (!change->kit->dressing) return true;
    for (size_t i = 0; i < plan->prop_count; i++)
        if (plan->props[i].host == change->index) TRY(carry_prop(change, i));
    for (size_t i = 0; i < plan->marker_count; i++)
        if (plan->markers[i].host == change->index) TRY(carry_marker(change, i));
    const int32_t *depths = plan_distances(change->scratch, change->kit, plan, 0);
    return depths && host_allocate(change->scratch, change->kit, &host) &&
           (change->landmarks = landmarks_find(change->scratch, plan, depths, &host)) && vet_markers(change);
}

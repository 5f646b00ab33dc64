#include "generators/modules/dressing/seating.h"

/* Metres between a prop's box and anything else: a little more than what counts as lying flat upon it. */
#define MARGIN 2.5e-3

/* The cosine of the most that a prop tilts with its floor, and the sine of the most that its wall leans. */
#define LEAST_FLOOR_RISE 0.93
#define MOST_WALL_LEAN 0.4

bool host_allocate(arena *arena, const kit *kit, host *host) {
    size_t longest = 0;
    for (size_t p = 0; kit->dressing && p < kit->piece_count; p++)
        if (kit->dressing->surveys[p].lane.count > longest) longest = kit->dressing->surveys[p].lane.count;
    host->kit = kit;
    return posed_allocate(arena, kit, &host->posed) && ALLOCATE_RAW(arena, host->lane, longest);
}

void host_set(host *host, const placement *placement) {
    posed_set(&host->posed, host->kit, placement);
    host->survey = host->kit->dressing ? &host->kit->dressing->surveys[placement->piece] : NULL;
    host->has_lane = false;
}

double prop_tolerance(const prop *prop) {
    double size = vec3_length(box3_size(prop->bounds));
    return 2 * MARGIN + size * (prop->options->mounting == ON_WALL ? 0.06 : 0.03);
}

turned_box seat_with_margin(const turned_box *seat) {
    return (turned_box){seat->frame, box3_grown(seat->box, 0.9 * MARGIN)};
}

/* Slides the seat down its Y or Z axis, from a tolerance above where it is, until it meets the body. */
static bool rest_against(body *body, double tolerance, int axis, turned_box *seat) {
    vec3 along = {0, axis == 1, axis == 2};
    turned_box swept = {seat->frame, box3_grown(seat->box, MARGIN)};
    swept.box.low = vec3_add_scaled(swept.box.low, along, -tolerance);
    swept.box.high = vec3_add_scaled(swept.box.high, along, tolerance);
    double lift = body_reach(body, &swept, axis) + MARGIN - vec3_axis(seat->box.low, axis);
    TRY(fabs(lift) <= tolerance);
    seat->frame.origin = affine_point(&seat->frame, vec3_scale(along, lift));
    return true;
}

/* Behind each corner, so that it neither hangs over a drop nor balances on a rail or a post. */
static bool is_supported(body *body, double tolerance, int axis, const turned_box *seat) {
    vec3 size = box3_size(seat->box), along = {0, axis == 1, axis == 2};
    vec3 across = {size.x, 0, 0}, other = {0, axis == 2 ? size.y : 0, axis == 1 ? size.z : 0};
    for (int corner = 0; corner < 4; corner++) {
        vec3 from =
            vec3_add_scaled(vec3_add_scaled(seat->box.low, across, 0.8 * (corner & 1)), other, 0.8 * (corner >> 1));
        turned_box foot = {
            seat->frame,
            {vec3_add_scaled(from, along, -2 * tolerance), vec3_add_scaled(from, vec3_add(across, other), 0.2)}};
        TRY(body_enters(body, &foot));
    }
    return true;
}

static turned_box seat_at(const prop *prop, vec3 point, vec3 anchor, vec3 up, vec3 facing) {
    vec3 x = vec3_normalize(vec3_cross(up, facing));
    turned_box seat = {{x, up, vec3_cross(x, up), point}, prop->bounds};
    seat.frame.origin = affine_point(&seat.frame, vec3_scale(anchor, -1));
    return seat;
}

bool seat_on_floor(host *host, const prop *prop, vec3 point, vec3 up, vec3 facing, turned_box *seat) {
    body *visible = posed_visible(&host->posed);
    double step = host->kit->dressing->agent.climb, tolerance = prop_tolerance(prop);
    triangle face;
    double drop = body_ray(visible, vec3_add_scaled(point, up, step), vec3_scale(up, -1), &face);
    TRY(drop <= 2 * step);
    vec3 normal = vec3_normalize(triangle_normal(&face)), anchor = box3_centre(prop->bounds);
    if (vec3_dot(normal, up) < 0) normal = vec3_scale(normal, -1);
    TRY(vec3_dot(normal, up) >= LEAST_FLOOR_RISE && vec3_length(vec3_cross(normal, facing)) > 0.1);
    anchor.y = prop->bounds.low.y;
    *seat = seat_at(prop, vec3_add_scaled(point, up, step - drop), anchor, normal, facing);
    return rest_against(visible, tolerance, 1, seat) && is_supported(visible, tolerance, 1, seat);
}

static vec3 levelled(vec3 direction, vec3 up) {
    return vec3_normalize(vec3_add_scaled(direction, up, -vec3_dot(direction, up)));
}

bool host_find_wall(host *host, vec3 from, vec3 up, vec3 outward, double reach, vec3 *point, vec3 *normal) {
    triangle face;
    outward = levelled(outward, up);
    double distance = body_ray(posed_visible(&host->posed), from, outward, &face);
    TRY(distance <= reach);
    *point = vec3_add_scaled(from, outward, distance);
    *normal = vec3_normalize(triangle_normal(&face));
    TRY(fabs(vec3_dot(*normal, up)) <= MOST_WALL_LEAN);
    *normal = levelled(vec3_scale(*normal, vec3_dot(*normal, outward) > 0 ? -1 : 1), up);
    return true;
}

bool seat_on_wall(host *host, const prop *prop, vec3 from, vec3 up, vec3 outward, double reach, turned_box *seat) {
    vec3 point, normal, anchor = box3_centre(prop->bounds);
    TRY(host_find_wall(host, from, up, outward, reach, &point, &normal));
    anchor.z = prop->bounds.low.z;
    *seat = seat_at(prop, point, anchor, up, normal);
    body *visible = posed_visible(&host->posed);
    return rest_against(visible, prop_tolerance(prop), 2, seat) &&
           is_supported(visible, prop_tolerance(prop), 2, seat);
}

static bool is_in_lane(const agent *agent, const turned_box *seat, vec3 lane) {
    vec3 at = frame_local(&seat->frame, lane), low = seat->box.low, high = seat->box.high;
    double x = at.x - clamp(at.x, low.x, high.x), z = at.z - clamp(at.z, low.z, high.z);
    return x * x + z * z < agent->lane * agent->lane && at.y + agent->height + agent->climb / 2 > low.y &&
           at.y - agent->lane < high.y;
}

bool seat_covers(const agent *agent, const turned_box *seat, vec3 point) {
    struct agent slim = *agent;
    slim.lane = agent->radius / 2;
    return is_in_lane(&slim, seat, point);
}

bool host_is_obstructed(host *host, const turned_box *seat) {
    const agent *agent = &host->kit->dressing->agent;
    const survey *survey = host->survey;
    for (size_t i = 0; !host->has_lane && i < survey->lane.count; i++)
        host->lane[i] = spot_position(&survey->spots.items[survey->lane.items[i]], posed_walked(&host->posed));
    host->has_lane = true;
    for (size_t i = 0; i < survey->lane.count; i++)
        if (is_in_lane(agent, seat, host->lane[i])) return true;
    for (size_t s = 0; s < host->posed.piece->sockets.count; s++) {
        const doorway *doorway = &host->kit->footings[host->posed.placement->piece].doorways[s];
        turned_box passage = {posed_socket(&host->posed, s), doorway->opening};
        passage.box = box3_with(passage.box, (vec3){0, doorway->foot, -agent->lane});
        passage.box =
            box3_with(passage.box, (vec3){0, doorway->foot + agent->height, doorway->setback + agent->lane});
        if (turned_boxes_meet(seat, &passage)) return true;
    }
    return false;
}

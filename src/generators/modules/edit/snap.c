#include "generators/modules/edit/snap.h"

enum { TRIES_ANYWHERE = 200 };

bool snapper_open(snapper *snapper, editor *editor) {
    const kit *kit = editor->kit;
    *snapper = (struct snapper){.editor = editor, .kit = kit};
    TRY(host_allocate(editor->arena, kit, &snapper->host) && posed_allocate(editor->arena, kit, &snapper->other));
    if (kit->options->markers.count == 0) return true;
    const int32_t *depths = plan_distances(editor->arena, kit, &editor->plan, 0);
    const fixture *landmarks = depths ? landmarks_find(editor->arena, &editor->plan, depths, &snapper->host) : NULL;
    TRY(landmarks);
    snapper->start = landmarks[LANDMARK_START].position;
    return true;
}

static host *visit(snapper *snapper, uint32_t index) {
    const placement *placement = &snapper->editor->plan.placements[index];
    if (snapper->host.posed.placement != placement) host_set(&snapper->host, placement);
    return &snapper->host;
}

const char *snap_vet_host(const snapper *snapper, fixture_kind kind, const fixture *fixture) {
    const modules_options *options = snapper->kit->options;
    host_names hosts = kind == FIXTURE_PROP ? options->props.items[fixture->entry].hosts
                                            : options->markers.items[fixture->entry].hosts;
    return hosts_include(hosts, editor_piece(snapper->editor, fixture->host))
               ? NULL
               : "would be in a piece that its \"in\" does not allow";
}

const char *snap_vet_distances(const snapper *snapper, const fixture *marker) {
    const marker_options *options = &snapper->kit->options->markers.items[marker->entry];
    const fixture_list *markers = &snapper->lists[FIXTURE_MARKER];
    if (vec3_distance(marker->position, snapper->start) < options->min_distance)
        return "would be nearer to the start than its \"min_distance\"";
    for (size_t i = 0; i < markers->count && options->spacing > 0; i++)
        if (markers->items[i].entry == marker->entry &&
            vec3_distance(markers->items[i].position, marker->position) < options->spacing)
            return "would be nearer to another than its \"spacing\"";
    return NULL;
}

bool snap_meets_piece(snapper *snapper, const fixture *prop, uint32_t index) {
    turned_box seat = prop_box(snapper->kit, prop), room = seat_with_margin(&seat);
    const placement *placement = &snapper->editor->plan.placements[index];
    TRY(index != prop->host && box3_overlaps(turned_box_bounds(&room), snapper->editor->extents[index].box));
    if (snapper->other.placement != placement) posed_set(&snapper->other, snapper->kit, placement);
    return body_enters(posed_visible(&snapper->other), &room);
}

bool snap_obstructs(snapper *snapper, const fixture *prop) {
    turned_box seat = prop_box(snapper->kit, prop);
    return host_is_obstructed(visit(snapper, prop->host), &seat);
}

static bool prop_covers(const kit *kit, const fixture *prop, const fixture *marker) {
    turned_box seat = prop_box(kit, prop);
    return seat_covers(&kit->dressing->agent, &seat, marker->position);
}

static const char *vet_prop(snapper *snapper, const fixture *prop) {
    const fixture_list *props = &snapper->lists[FIXTURE_PROP], *markers = &snapper->lists[FIXTURE_MARKER];
    turned_box seat = prop_box(snapper->kit, prop), room = seat_with_margin(&seat);
    if (snap_obstructs(snapper, prop) || snapper->host.survey->is_blocked) return "would be in the way";
    for (size_t i = 0; i < props->count; i++) {
        turned_box other = prop_box(snapper->kit, &props->items[i]);
        if (turned_boxes_meet(&room, &other)) return "would overlap another prop";
    }
    for (size_t i = 0; i < markers->count; i++)
        if (prop_covers(snapper->kit, prop, &markers->items[i])) return "would stand on a marker";
    for (uint32_t i = 0; i < snapper->editor->plan.count; i++)
        if (snap_meets_piece(snapper, prop, i)) return "would overlap a piece";
    return NULL;
}

/* `at` is the floor there, with the way that things stand on it. */
static bool seat_near_wall(host *host, const prop *prop, posed_spot at, vec3 facing, turned_box *seat) {
    vec3 size = box3_size(prop->bounds), wall, normal;
    double back = 2 * host->survey->pitch + size.z, reach = 2 * back + host->kit->dressing->agent.lane;
    /* A wall may overhang the edge of the floor, so the ray starts well inside. */
    vec3 from = vec3_add_scaled(at.position, at.outward, -back);
    if (prop->options->mounting == ON_WALL) {
        from = vec3_add_scaled(from, at.up, prop->height);
        if (host_find_wall(host, from, at.up, at.outward, reach, &wall, &normal))
            at.outward = vec3_scale(normal, -1);
        from = vec3_add_scaled(vec3_add_scaled(at.position, at.outward, -back), at.up, prop->height);
        return seat_on_wall(host, prop, from, at.up, at.outward, reach, seat);
    }
    if (vec3_length(facing) == 0) {
        from = vec3_add_scaled(at.position, at.up, size.y / 2);
        facing = host_find_wall(host, from, at.up, at.outward, reach, &wall, &normal) ? normal
                                                                                      : vec3_scale(at.outward, -1);
    }
    return seat_on_floor(host, prop, at.position, at.up, facing, seat);
}

static const char *seat_prop(snapper *snapper, fixture *fixture, const spot *spot, vec3 point, vec3 facing) {
    /* Inward and aside, as shares of the prop's size: it gives way a little to a bump or a wall. */
    static const double nudges[][2] = {{0, 0}, {0.1, 0}, {0, 0.1}, {0, -0.1}, {0.25, 0}, {0.1, 0.25}, {0.1, -0.25}};
    const prop *prop = &snapper->kit->dressing->props[fixture->entry];
    posed_spot at = spot_pose(spot, posed_walked(&snapper->host.posed));
    at.up = standing_up(snapper->kit, at.up);
    vec3 foot = vec3_add_scaled(point, at.up, vec3_dot(vec3_subtract(at.position, point), at.up));
    vec3 size = box3_size(prop->bounds), aside = vec3_cross(at.up, at.outward);
    for (size_t i = 0; i < COUNT_OF(nudges); i++) {
        vec3 nudge = vec3_add_scaled(vec3_scale(at.outward, -nudges[i][0]), aside, nudges[i][1]);
        turned_box seat;
        at.position = vec3_add_scaled(foot, nudge, greater(size.x, size.z));
        if (!seat_near_wall(&snapper->host, prop, at, facing, &seat)) continue;
        fixture->position = seat.frame.origin, fixture->rotation = affine_rotation(&seat.frame);
        return vet_prop(snapper, fixture);
    }
    return prop->options->mounting == ON_WALL ? "finds no flat wall there at its \"height\""
                                              : "finds no even floor there that it fits on";
}

static const char *seat_marker(snapper *snapper, fixture *marker, const spot *spot, vec3 point, vec3 facing) {
    const agent *agent = &snapper->kit->dressing->agent;
    const fixture_list *props = &snapper->lists[FIXTURE_PROP];
    body *walked = posed_walked(&snapper->host.posed);
    posed_spot at = spot_pose(spot, walked);
    vec3 up = standing_up(snapper->kit, at.up);
    vec3 above = vec3_add_scaled(point, up, vec3_dot(vec3_subtract(at.position, point), up) + agent->climb);
    double drop = body_ray(walked, above, vec3_scale(up, -1), NULL);
    if (drop > 2 * agent->climb || spot->is_cluttered || spot->clearance < agent->radius)
        return "has no room to stand there";
    marker->position = vec3_add_scaled(above, up, -drop);
    marker->rotation =
        marker_on(&snapper->host, spot, (int32_t)greater(snapper->editor->roles[marker->host].entry, 0)).rotation;
    if (vec3_length(vec3_cross(facing, up)) > 0.1) {
        affine frame = affine_facing(marker->position, vec3_add_scaled(facing, up, -vec3_dot(facing, up)), up);
        marker->rotation = affine_rotation(&frame);
    }
    for (size_t i = 0; i < props->count; i++)
        if (prop_covers(snapper->kit, &props->items[i], marker)) return "would be inside a prop";
    return snap_vet_distances(snapper, marker);
}

static const char *seat(snapper *snapper, fixture_kind kind, fixture *fixture, const spot *spot, vec3 point,
                        vec3 facing) {
    const char *problem = snap_vet_host(snapper, kind, fixture);
    return problem ? problem
                   : (kind == FIXTURE_PROP ? seat_prop : seat_marker)(snapper, fixture, spot, point, facing);
}

typedef struct find {
    const spot *spot; /* NULL if the piece has no floor at the point */
    double distance;
} find;

/* A wall, and so a prop on it, may be well beside the last spot of the floor. */
static find nearest_spot(snapper *snapper, fixture_kind kind, const fixture *fixture, vec3 point, bool has_height) {
    host *host = visit(snapper, fixture->host);
    bool hangs = kind == FIXTURE_PROP && snapper->kit->options->props.items[fixture->entry].mounting == ON_WALL;
    double pitch = host->survey->pitch,
           reach = hangs ? 4 * pitch + snapper->kit->dressing->agent.lane : 1.5 * pitch;
    find best = {NULL, INFINITY};
    for (size_t i = 0; i < host->survey->spots.count; i++) {
        const spot *spot = &host->survey->spots.items[i];
        posed_spot at = spot_pose(spot, posed_walked(&host->posed));
        vec3 up = has_height ? standing_up(snapper->kit, at.up) : (vec3){0, 1, 0},
             offset = vec3_subtract(point, at.position);
        double height = vec3_dot(offset, up), aside = vec3_length(vec3_add_scaled(offset, up, -height));
        double distance = aside + (has_height ? fabs(height) / 4 : 0);
        if (aside <= reach && distance < best.distance) best = (find){spot, distance};
    }
    return best;
}

#define NO_FLOOR "finds no floor there"

const char *snap_to_host(snapper *snapper, fixture_kind kind, fixture *fixture, vec3 point, vec3 facing) {
    const spot *spot = nearest_spot(snapper, kind, fixture, point, true).spot;
    return spot ? seat(snapper, kind, fixture, spot, point, facing) : NO_FLOOR;
}

const char *snap_to_level(snapper *snapper, fixture_kind kind, fixture *fixture, vec3 point, bool has_height,
                          vec3 facing) {
    const editor *editor = snapper->editor;
    find best = {NULL, INFINITY};
    for (struct fixture trial = {.entry = fixture->entry}; trial.host < editor->plan.count; trial.host++) {
        box3 box = box3_grown(editor->extents[trial.host].box, snapper->kit->dressing->agent.height);
        if (!area_holds((area){box.low.x, box.low.z, box.high.x, box.high.z}, point.x, point.z)) continue;
        find found = nearest_spot(snapper, kind, &trial, point, has_height);
        if (found.distance < best.distance) best = found, fixture->host = trial.host;
    }
    if (!best.spot) return NO_FLOOR;
    host *host = visit(snapper, fixture->host);
    if (!has_height) point.y = spot_position(best.spot, posed_walked(&host->posed)).y;
    return seat(snapper, kind, fixture, best.spot, point, facing);
}

const char *snap_anywhere(snapper *snapper, fixture_kind kind, fixture *fixture) {
    const dressing *dressing = snapper->kit->dressing;
    host *host = visit(snapper, fixture->host);
    const spot_list *spots =
        kind == FIXTURE_PROP ? dressing->props[fixture->entry].spots : dressing->marker_spots[fixture->entry];
    spots += host->posed.placement->piece;
    random_stream random = random_make(snapper->editor->seed, "snap", 0);
    const char *problem = snap_vet_host(snapper, kind, fixture);
    if (problem || spots->count == 0) return problem ? problem : "finds no room in that piece";
    for (int try = 0; try == 0 || (try < TRIES_ANYWHERE && problem); try++) {
        const spot *spot = &host->survey->spots.items[spots->items[random_below(&random, (uint32_t)spots->count)]];
        problem = seat(snapper, kind, fixture, spot, spot_position(spot, posed_walked(&host->posed)), (vec3){0});
    }
    return problem;
}

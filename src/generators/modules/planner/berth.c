#include "generators/modules/planner/berth.h"

#include "analysis/probe.h"
#include "generators/modules/navigation/agent.h"
#include "generators/modules/planner/bodies.h"

enum { UNKNOWN_ZONE = -1 };

typedef struct berth {
    double headroom; /* above and below a floor */
    double stride;   /* a wider gap between floors is never taken for floor */
} berth;

/* A solid cap has no doorway either, so a piece with one socket is judged by what joins it. */
static bool is_bare(const kit *kit, const piece *piece) {
    for (size_t s = 0; s < piece->sockets.count; s++) TRY(!socket_has_mouth(&piece->sockets.items[s]));
    const way_list *ways = &kit->kinds.items[piece->sockets.items[0].kind].ways;
    for (size_t i = 0; piece->sockets.count == 1 && i < ways->count; i++)
        TRY(!socket_has_mouth(&kit->pieces[ways->items[i].piece].sockets.items[ways->items[i].socket]));
    return true;
}

static bool is_near_in_height(body *other, vec3 point, double headroom) {
    box3 column = {{point.x, point.y - headroom, point.z}, {point.x, point.y + headroom, point.z}};
    return box3_overlaps(other->bounds, column) &&
           body_ray(other, column.low, (vec3){0, 1, 0}, NULL) < 2 * headroom;
}

static bool floor_at(const body *body, size_t index, triangle *face) {
    *face = corners_triangle(body->shape->tree.triangles[index], body->points);
    return fabs(vec3_normalize(triangle_normal(face)).y) > 0.7;
}

static bool lacks_headroom(const berth *berth, const body *own, body *other) {
    for (size_t t = 0; t < own->shape->tree.triangle_count; t++) {
        triangle face;
        if (floor_at(own, t, &face) &&
            is_near_in_height(other, vec3_add(own->origin, triangle_centre(&face)), berth->headroom))
            return true;
    }
    return false;
}

/* The pieces round a junction touch one another at the corners of their joints, where nobody can pass. */
static bool is_at_joint(const site *site, const berth *berth, vec3 point) {
    const fitting *fitting = &site->fitting;
    for (size_t s = 0; s < site->kit->pieces[fitting->way.piece].sockets.count; s++)
        if (fitting->mates[s] >= 0 && fabs(frame_local(&fitting->frames[s], point).z) < 1.5 * berth->stride)
            return true;
    return false;
}

static bool is_a_stride_from(const berth *berth, body *other, vec3 point) {
    static const vec3 sides[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        if (is_near_in_height(other, vec3_add_scaled(point, sides[i], berth->stride), berth->headroom)) return true;
    return false;
}

static bool adjoins(const site *site, const berth *berth, const body *own, body *other) {
    static const double shares[] = {0.1, 0.5, 0.9};
    for (size_t t = 0; t < own->shape->tree.triangle_count; t++) {
        triangle face;
        if (!floor_at(own, t, &face)) continue;
        for (size_t i = 0; i < 3 * COUNT_OF(shares); i++) {
            vec3 point = vec3_add(own->origin, vec3_mix(face.at[i % 3], face.at[(i + 1) % 3], shares[i / 3]));
            if (!is_at_joint(site, berth, point) && is_a_stride_from(berth, other, point)) return true;
        }
    }
    return false;
}

/* The gates are chosen once the main path is laid. Its caps are older than that, so they ask their piece. */
static int32_t zone_of(const site *site, uint32_t index) {
    const node *node = &site->nodes.items[index];
    for (size_t s = 0; node->is_closer && s < site_piece(site, index)->sockets.count; s++) {
        int32_t mate = site->ports.items[node->first_port + s].state.mate;
        if (mate >= 0 && site->ports.items[mate].node < index) return zone_of(site, site->ports.items[mate].node);
    }
    return site->goal < 0 || node->depth < 0 ? UNKNOWN_ZONE : node->zone;
}

static bool may_be_past_a_gate(const site *site, uint32_t index) {
    int32_t entry = site->fitting.mates[site->fitting.way.socket];
    int32_t zone = entry < 0 ? UNKNOWN_ZONE : zone_of(site, site->ports.items[entry].node);
    return site->options->locks > 0 && (zone == UNKNOWN_ZONE || zone != zone_of(site, index));
}

static bool is_joined_to(const site *site, uint32_t index) {
    const fitting *fitting = &site->fitting;
    for (size_t s = 0; s < site->kit->pieces[fitting->way.piece].sockets.count; s++)
        if (fitting->mates[s] >= 0 && site->ports.items[fitting->mates[s]].node == index) return true;
    return false;
}

block berth_test(site *site) {
    const modules_options *options = site->options;
    body *ours = &site->trial[SURFACE_VISIBLE];
    /* A circuit's course has a headroom of its own, and across a gap it is the game that says what is in reach. */
    if (options->gravity != GRAVITY_DOWN || options->gap > 0 || options->layout == LAYOUT_CIRCUIT ||
        !is_bare(site->kit, &site->kit->pieces[site->fitting.way.piece]))
        return BLOCK_NONE;
    agent agent = agent_of(site->kit);
    berth berth = {agent.height + agent.climb, greater(agent.radius, 2 * agent.cell)};
    vec3 margin = {berth.stride, berth.headroom, berth.stride};
    grid_search(&site->grid, (box3){vec3_subtract(ours->bounds.low, margin), vec3_add(ours->bounds.high, margin)});
    for (size_t i = 0; i < site->grid.found.count; i++) {
        uint32_t index = site->grid.found.items[i];
        const piece *piece = site_piece(site, index);
        if (site->nodes.items[index].is_hidden || is_joined_to(site, index) || !is_bare(site->kit, piece) ||
            piece->visible.hull.shape.point_count == 0)
            continue;
        body *theirs = bodies_of(site, index, SURFACE_VISIBLE);
        if (!theirs) return BLOCK_ERROR;
        if (lacks_headroom(&berth, ours, theirs) || lacks_headroom(&berth, theirs, ours) ||
            (may_be_past_a_gate(site, index) && adjoins(site, &berth, ours, theirs)))
            return BLOCK_OVERLAP;
    }
    return BLOCK_NONE;
}

/* Slices a piece for twisting. A corridor twists gradually along its whole length, and a room only just behind
 * each doorway. */
#include "generators/modules/kit/draft.h"

#include "generators/modules/kit/pose.h"

enum { SLICES = 64 };

/* A separate part that is shorter than this share of a corridor turns as a whole. */
#define SMALL_PART 0.15

static station corridor_station(const piece *piece, vec3 point) {
    station best = {.from = 0, .to = 1};
    double nearest = INFINITY;
    for (int i = 0; i <= SLICES; i++) {
        double along = (double)i / SLICES;
        spine_point spine = spine_at(&piece->sockets.items[0].rest, &piece->sockets.items[1].rest, along);
        double distance = vec3_distance(spine.position, point);
        if (distance < nearest) nearest = distance, best.along = along;
    }
    return best;
}

static station room_station(const piece *piece, vec3 point) {
    station best = {0};
    for (size_t s = 0; s < piece->sockets.count; s++) {
        const kit_socket *socket = &piece->sockets.items[s];
        if (!(socket->rim.low.x <= socket->rim.high.x)) continue;
        affine to_local = affine_inverse_rigid(&socket->rest);
        vec3 local = affine_point(&to_local, point), middle = box3_centre(socket->rim);
        double radius = vec3_length(box3_size(socket->rim)) / 2 + 1e-9;
        double length =
            lesser(2 * radius, vec3_distance(socket->rest.origin, box3_centre(piece->bounds)) / 2) + 1e-9;
        double aside = vec3_length((vec3){local.x - middle.x, local.y - middle.y, 0}) / radius;
        double along = clamp(1 - fabs(local.z) / length, 0, 1) * clamp(3 - 2 * aside, 0, 1);
        if (along > best.along) best = (station){(uint8_t)s, (uint8_t)s, along};
    }
    return best;
}

static station station_at(const piece *piece, vec3 point) {
    return piece->is_corridor ? corridor_station(piece, point) : room_station(piece, point);
}

static bool add_station(draft *draft, table *known, station station, int32_t *index) {
    piece *piece = draft->piece;
    uint32_t slice = (uint32_t)(station.along * SLICES + 0.5), found = (uint32_t)piece->stations.count;
    *index = -1;
    if (!piece->is_corridor && (slice == 0 || !draft->can_roll)) return true;
    TRY(table_intern(draft->scratch, known, (uint64_t)station.to << 32 | slice, &found));
    *index = (int32_t)found;
    station.along = (double)slice / SLICES;
    return found < piece->stations.count || LIST_PUSH(draft->arena, piece->stations, station);
}

static bool assign_surface(draft *draft, draft_surface *surface, table *known) {
    const uint32_t *components = surface->topology.components;
    size_t count = surface->skin.vertex_count;
    station *stations;
    range *spans;
    TRY(ALLOCATE(draft->scratch, stations, count) && ALLOCATE(draft->scratch, spans, count));
    for (size_t i = 0; i < count; i++) {
        uint32_t twin = surface->topology.welded[i];
        stations[i] = twin < i ? stations[twin] : station_at(draft->piece, surface->rest[i]);
        range *span = &spans[components[i]];
        if (components[i] == i) *span = (range){1, 0};
        *span = (range){lesser(span->low, stations[i].along), greater(span->high, stations[i].along)};
        if (surface->vertices[i].socket >= 0) *span = (range){0, 1};
    }
    for (size_t i = 0; i < count; i++) {
        range span = spans[components[i]];
        if (draft->piece->is_corridor && span.high - span.low < SMALL_PART)
            stations[i].along = (span.low + span.high) / 2;
        if (surface->vertices[i].socket < 0)
            TRY(add_station(draft, known, stations[i], &surface->vertices[i].station));
    }
    return true;
}

static bool list_bones(draft *draft, table *known) {
    piece *piece = draft->piece;
    int32_t *bone_above; /* for each node: its own bone, or its nearest ancestor's */
    TRY(ALLOCATE(draft->scratch, bone_above, piece->rig.node_count));
    for (uint32_t i = 0; i < piece->rig.node_count; i++) {
        const rig_node *node = &piece->rig.nodes[i];
        kit_bone bone = {.node = i, .parent = node->parent < 0 ? -1 : bone_above[node->parent]};
        bone_above[i] = node->is_joint ? (int32_t)piece->bones.count : bone.parent;
        if (node->is_joint)
            TRY(add_station(draft, known, station_at(piece, node->rest.origin), &bone.station) &&
                LIST_PUSH(draft->arena, piece->bones, bone));
    }
    return true;
}

/* Whether it spreads far to the sides of the way through it, as a room does. */
static bool is_wide(const draft *draft) {
    const kit_socket *sockets = draft->piece->sockets.items;
    const draft_surface *surface = draft->surfaces;
    bool is_through = draft->piece->sockets.count == 2;
    double furthest = 0, doorway = 0;
    for (size_t s = 0; s < draft->piece->sockets.count; s++)
        doorway = greater(doorway, greater(sockets[s].rim.high.x, -sockets[s].rim.low.x));
    for (size_t i = 0; i < surface->skin.vertex_count; i++) {
        if (surface->topology.welded[i] != i) continue;
        spine_point spine = {sockets[0].rest.origin, sockets[0].rest.z};
        if (is_through)
            spine = spine_at(&sockets[0].rest, &sockets[1].rest,
                             corridor_station(draft->piece, surface->rest[i]).along);
        vec3 aside = vec3_normalize(vec3_cross(spine.direction, sockets[0].rest.y));
        furthest = greater(furthest, fabs(vec3_dot(vec3_subtract(surface->rest[i], spine.position), aside)));
    }
    return furthest > 2 * doorway;
}

static bool find_roll(draft *draft) {
    const piece *piece = draft->piece;
    kit_sizes sizes = {0};
    pose pose;
    double *dials;
    kit_sizes_include(&sizes, piece);
    TRY(pose_allocate(draft->scratch, &sizes, &pose) && ALLOCATE(draft->scratch, dials, sizes.dials + 1));
    draft->can_roll = IS_GIVEN(piece->options, "level") && !piece->options->is_level;
    for (size_t d = 0; d <= sizes.dials; d++) {
        dials[d] = 1;
        pose_dials(&pose, piece, dials);
        dials[d] = 0;
        for (size_t s = 0; s < piece->sockets.count; s++)
            draft->can_roll |= !piece->sockets.items[s].is_vertical && pose.sockets[s].y.y < 1 - 1e-5;
    }
    draft->can_roll &= draft->shaping.gravity == GRAVITY_DOWN;
    return true;
}

bool stations_assign(draft *draft) {
    piece *piece = draft->piece;
    table known = {0};
    piece->is_room = piece->sockets.count > 2 || is_wide(draft) || mouths_open_into_room(draft);
    piece->is_corridor = piece->sockets.count == 2 && !piece->is_room;
    return find_roll(draft) && assign_surface(draft, &draft->surfaces[0], &known) &&
           assign_surface(draft, &draft->surfaces[1], &known) && list_bones(draft, &known);
}

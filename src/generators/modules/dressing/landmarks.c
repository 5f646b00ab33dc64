#include "generators/modules/dressing/landmarks.h"

#include "base/text.h"
#include "generators/modules/navigation/route.h"

const char *lock_name(arena *arena, size_t lock) {
    return text_format(arena, "lock%zu", lock + 1);
}

static vec3 doorway_foot(const host *host, int32_t socket) {
    const doorway *doorway = &host->kit->footings[host->posed.placement->piece].doorways[socket];
    affine frame = posed_socket(&host->posed, (size_t)socket);
    return affine_point(&frame, (vec3){box3_centre(doorway->opening).x, doorway->foot, 0});
}

static fixture upright(const kit *kit, vec3 position, vec3 forward, vec3 normal) {
    vec3 up = standing_up(kit, normal);
    affine frame = affine_facing(position, vec3_add_scaled(forward, up, -vec3_dot(forward, up)), up);
    return (fixture){.position = position, .rotation = affine_rotation(&frame)};
}

fixture marker_on(host *host, const spot *spot, int32_t socket) {
    const affine *transform = &host->posed.transform;
    posed_spot at = {affine_point(transform, host->kit->footings[host->posed.placement->piece].centre),
                     transform->y, transform->x};
    if (spot) at = spot_pose(spot, posed_walked(&host->posed));
    return upright(host->kit, at.position, vec3_subtract(doorway_foot(host, socket), at.position), at.up);
}

int32_t socket_to_start(const kit *kit, const plan *plan, const int32_t *depths, uint32_t placement) {
    const struct placement *at = &plan->placements[placement];
    for (int32_t s = 0; s < (int32_t)kit->pieces[at->piece].sockets.count; s++)
        if (at->joints[s].placement >= 0 && depths[at->joints[s].placement] < depths[placement]) return s;
    return 0;
}

static double room_around(const fixture *earlier, size_t count, uint32_t host, vec3 position) {
    double room = INFINITY;
    for (size_t i = 0; i < count; i++)
        if (earlier[i].host == host) room = lesser(room, vec3_distance(earlier[i].position, position));
    return room;
}

/* At the hub or, if an earlier one is there, as near to it as leaves both their room. */
static void place_landmark(host *host, const plan *plan, uint32_t index, int32_t socket, fixture *landmarks,
                           size_t count) {
    host_set(host, &plan->placements[index]);
    const survey *survey = host->survey;
    const spot *hub = survey->lane.count > 0 ? &survey->spots.items[survey->lane.items[0]] : NULL, *best = hub;
    fixture marker = marker_on(host, hub, socket);
    double wanted = 4 * host->kit->dressing->agent.radius, nearest = INFINITY;
    bool is_taken = room_around(landmarks, count, index, marker.position) < wanted;
    for (size_t i = 0; is_taken && i < survey->stations.count; i++) {
        const spot *spot = &survey->spots.items[survey->stations.items[i]];
        vec3 position = spot_position(spot, posed_walked(&host->posed));
        double distance = vec3_distance(position, marker.position);
        if (distance < nearest && room_around(landmarks, count, index, position) >= wanted)
            nearest = distance, best = spot;
    }
    landmarks[count] = marker_on(host, best, socket);
    landmarks[count].host = index;
}

static fixture gate_at(host *host, const plan *plan, joint joint) {
    host_set(host, &plan->placements[joint.placement]);
    affine frame = posed_socket(&host->posed, (size_t)joint.socket);
    fixture gate = upright(host->kit, doorway_foot(host, joint.socket), frame_out(&frame), frame.y);
    gate.entry = LANDMARK_GATE, gate.host = (uint32_t)joint.placement;
    return gate;
}

fixture *landmarks_find(arena *arena, const plan *plan, const int32_t *depths, host *host) {
    const kit *kit = host->kit;
    fixture *landmarks;
    main_way way;
    if (!ALLOCATE(arena, landmarks, landmark_count(kit, plan))) return NULL;
    if (landmark_count(kit, plan) == 0) return landmarks;
    if (!main_way_find(arena, kit, plan, &way)) return NULL;
    int32_t exit = way.legs.count > 1 ? way.legs.items[0].exit : 0;
    place_landmark(host, plan, 0, exit, landmarks, LANDMARK_START);
    landmarks[LANDMARK_GOAL] = landmarks[LANDMARK_START];
    if (plan->goal != 0)
        place_landmark(host, plan, plan->goal, socket_to_start(kit, plan, depths, plan->goal), landmarks,
                       LANDMARK_GOAL);
    landmarks[LANDMARK_GOAL].entry = LANDMARK_GOAL;
    for (size_t i = 0; i < plan->lock_count; i++) {
        uint32_t key = plan->locks[i].key;
        place_landmark(host, plan, key, socket_to_start(kit, plan, depths, key), landmarks, key_landmark(i));
        landmarks[key_landmark(i)].entry = LANDMARK_KEY;
        landmarks[gate_landmark(i)] = gate_at(host, plan, plan->locks[i].gate);
    }
    return landmarks;
}

#include "generators/modules/plan.h"

#include "base/hash.h"

id_text placement_id(const placement *placement) {
    id_text id = {"m"};
    size_t digits = 1;
    for (uint32_t rest = placement->id; rest >= 10; rest /= 10) digits++;
    for (uint32_t rest = placement->id; digits > 0; rest /= 10) id.text[digits--] = (char)('0' + rest % 10);
    return id;
}

uint64_t placement_fingerprint(const kit *kit, const placement *placement) {
    const piece *piece = &kit->pieces[placement->piece];
    uint64_t hash = hash_text(piece->hash, piece->options->file);
    vec3 at = placement->position;
    quat turn = placement->rotation;
    const double place[] = {at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w};
    for (size_t i = 0; i < COUNT_OF(place); i++) hash = hash_number(hash, place[i]);
    for (size_t d = 0; d < piece->rig.dials.count; d++) hash = hash_number(hash, placement->dials[d]);
    for (size_t s = 0; s < piece->sockets.count; s++) hash = hash_number(hash, placement->twists[s]);
    return hash;
}

/* Points a list at a copy of itself, unless it is missing. */
#define OWN(arena, items, count)                                                                                   \
    (!(items) || ((items) = arena_copy((arena), (items), (count), sizeof *(items))) != NULL)

bool plan_copy(arena *arena, const kit *kit, const plan *plan, struct plan *copy) {
    placement *placements = arena_copy(arena, plan->placements, plan->count, sizeof *placements);
    TRY(placements);
    *copy = *plan;
    copy->placements = placements;
    for (placement *at = placements; at < placements + plan->count; at++) {
        const piece *piece = &kit->pieces[at->piece];
        TRY(OWN(arena, at->dials, piece->rig.dials.count) && OWN(arena, at->twists, piece->sockets.count) &&
            OWN(arena, at->joints, piece->sockets.count));
    }
    return OWN(arena, copy->locks, plan->lock_count) && OWN(arena, copy->props, plan->prop_count) &&
           OWN(arena, copy->markers, plan->marker_count) &&
           OWN(arena, copy->figures.props, kit->options->props.count) &&
           OWN(arena, copy->figures.markers, kit->options->markers.count);
}

next_ids plan_next_ids(const plan *plan) {
    next_ids next = plan->next_ids;
    for (size_t i = 0; i < plan->count; i++)
        if (plan->placements[i].id >= next.pieces) next.pieces = plan->placements[i].id + 1;
    for (size_t i = 0; i < plan->prop_count; i++)
        if (plan->props[i].id >= next.props) next.props = plan->props[i].id + 1;
    for (size_t i = 0; i < plan->marker_count; i++)
        if (plan->markers[i].id >= next.markers) next.markers = plan->markers[i].id + 1;
    return next;
}

int32_t plan_wanted_loops(const kit *kit, const plan *plan) {
    if (plan->figures.has_loops) return plan->figures.loops;
    return kit->options->layout == LAYOUT_CIRCUIT ? 1 : kit->options->loops;
}

int32_t plan_wanted_props(const kit *kit, const plan *plan, size_t entry) {
    return plan->figures.props ? plan->figures.props[entry] : kit->options->props.items[entry].count;
}

int32_t plan_wanted_markers(const kit *kit, const plan *plan, size_t entry) {
    return plan->figures.markers ? plan->figures.markers[entry] : kit->options->markers.items[entry].count;
}

int32_t *plan_distances(arena *arena, const kit *kit, const plan *plan, uint32_t from) {
    int32_t *distances;
    uint32_t *queue;
    if (!ALLOCATE_RAW(arena, distances, plan->count) || !ALLOCATE_RAW(arena, queue, plan->count)) return NULL;
    memset(distances, 0xff, plan->count * sizeof *distances);
    distances[queue[0] = from] = 0;
    for (size_t head = 0, tail = 1; head < tail; head++) {
        const placement *at = &plan->placements[queue[head]];
        for (size_t s = 0; s < kit->pieces[at->piece].sockets.count; s++) {
            int32_t next = at->joints[s].placement;
            if (next < 0 || distances[next] >= 0) continue;
            distances[next] = distances[queue[head]] + 1;
            queue[tail++] = (uint32_t)next;
        }
    }
    return distances;
}

#include "generators/modules/plan.h"

id_text placement_id(const placement *placement) {
    id_text id = {"m"};
    size_t digits = 1;
    for (uint32_t rest = placement->id; rest >= 10; rest /= 10) digits++;
    for (uint32_t rest = placement->id; digits > 0; rest /= 10) id.text[digits--] = (char)('0' + rest % 10);
    return id;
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

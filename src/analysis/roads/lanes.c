#include "analysis/roads/lanes.h"

#include "base/queue.h"

/* Tarjan's search for strongly connected components, without recursion. */
typedef struct visit {
    uint32_t order, lowest; /* from 1 */
    uint32_t followed;      /* of its next lanes */
    uint32_t component;     /* the order of its root; 0 while it is open */
    int32_t parent;
} visit;

typedef struct components {
    const mw_lane *lanes;
    visit *visits;
    int32_t *open;
    uint32_t open_count, visited, largest, largest_size;
} components;

static void enter(components *search, int32_t lane, int32_t parent) {
    search->visited++;
    search->visits[lane] = (visit){search->visited, search->visited, .parent = parent};
    search->open[search->open_count++] = lane;
}

static void close_component(components *search, int32_t root) {
    uint32_t size = 0, name = search->visits[root].order;
    for (; search->visits[root].component == 0; size++)
        search->visits[search->open[--search->open_count]].component = name;
    if (size > search->largest_size) search->largest = name, search->largest_size = size;
}

static void search_from(components *search, int32_t lane) {
    for (enter(search, lane, -1); lane >= 0;) {
        visit *own = &search->visits[lane];
        if (own->followed == search->lanes[lane].next_count) {
            if (own->lowest == own->order) close_component(search, lane);
            lane = own->parent;
            continue;
        }
        int32_t next = search->lanes[lane].next[own->followed];
        const visit *theirs = &search->visits[next];
        if (theirs->order == 0) {
            enter(search, next, lane), lane = next;
            continue;
        }
        if (theirs->component == 0 && theirs->lowest < own->lowest) own->lowest = theirs->lowest;
        own->followed++;
    }
}

bool lanes_find_cut_off(arena *arena, const mw_road_network *network, bool **is_cut_off, size_t *count) {
    components search = {.lanes = network->lanes};
    TRY(ALLOCATE(arena, search.visits, network->lane_count) &&
        ALLOCATE_RAW(arena, search.open, network->lane_count) &&
        ALLOCATE_RAW(arena, *is_cut_off, network->lane_count));
    for (size_t i = 0; i < network->lane_count; i++)
        if (network->lanes[i].type == MW_LANE_DRIVING && search.visits[i].order == 0)
            search_from(&search, (int32_t)i);
    *count = 0;
    for (size_t i = 0; i < network->lane_count; i++) {
        (*is_cut_off)[i] =
            network->lanes[i].type == MW_LANE_DRIVING && search.visits[i].component != search.largest;
        *count += (*is_cut_off)[i];
    }
    return true;
}

mw_lane_place lane_place_at(const mw_road_network *network, int32_t lane, double along) {
    const mw_lane *own = &network->lanes[lane];
    mw_lane_place place = {.along = clamp(along, 0, own->length), .lane = lane};
    road_pose pose = lane_pose(network, own, place.along);
    if (own->type == MW_LANE_SIDEWALK) pose.position.y += network->kerb_height;
    vec3_to_doubles(pose.position, place.position);
    vec3_to_doubles(pose_heading(pose), place.forward);
    return place;
}

typedef struct arrival {
    double distance; /* to the lane's start */
    int32_t from;    /* -1 for the lane that the drive starts on */
    bool is_reached;
} arrival;

/* Dijkstra's search. The first lane is not counted as reached, as the drive may have to come round to it again. */
static bool search_drive(arena *scratch, const mw_lane *lanes, const mw_lane_place *from, int32_t goal,
                         arrival *arrivals) {
    queue queue = {0};
    int32_t lane = from->lane, name = -1;
    for (;;) {
        double end = (name < 0 ? -from->along : arrivals[lane].distance) + lanes[lane].length;
        for (size_t i = 0; i < lanes[lane].next_count; i++) {
            arrival *next = &arrivals[lanes[lane].next[i]];
            if (next->is_reached && next->distance <= end) continue;
            *next = (arrival){end, name, true};
            TRY(queue_push(scratch, &queue, (float)(end + lanes[lanes[lane].next[i]].length),
                           (uint32_t)lanes[lane].next[i]));
        }
        if (queue.count == 0)
            return fail(scratch->context, MW_ERROR_RULES, "no way leads from lane %d to lane %d", from->lane, goal);
        lane = name = (int32_t)queue_pop(&queue);
        if (lane == goal) return true;
    }
}

bool lanes_find_drive(arena *results, arena *scratch, const mw_road_network *network, const mw_lane_place *from,
                      const mw_lane_place *to, mw_drive *drive) {
    arrival *arrivals;
    int32_t *lanes, last = from->lane == to->lane && from->along <= to->along ? -1 : to->lane;
    TRY(ALLOCATE(scratch, arrivals, network->lane_count) &&
        (last < 0 || search_drive(scratch, network->lanes, from, last, arrivals)));
    *drive = (mw_drive){.lane_count = 1, .length = to->along + (last < 0 ? -from->along : arrivals[last].distance)};
    for (int32_t lane = last; lane >= 0; lane = arrivals[lane].from) drive->lane_count++;
    TRY(ALLOCATE_RAW(results, lanes, drive->lane_count));
    lanes[0] = from->lane;
    for (size_t i = drive->lane_count - 1; i > 0; i--, last = arrivals[last].from) lanes[i] = last;
    drive->lanes = lanes;
    return true;
}

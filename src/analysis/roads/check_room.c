/* The far edges of all sidewalks are closed lines round the network, which cross just where two parts of it
 * overlap. */
#include "analysis/roads/check.h"

#include "geometry/grid.h"

#define HALF_A_CAR 0.9
#define MARGIN 0.2 /* by which planning is stricter */

enum { LINKS_OF_A_CURVE = 8 };

typedef struct line_link {
    vec3 from, to;
    int32_t road;
} line_link;

typedef LIST(line_link) link_list;

static bool trace(arena *scratch, const mw_road_network *network, size_t index, double offset, link_list *links) {
    const mw_road *road = &network->roads[index];
    for (const mw_curve *curve = road->curves; curve < road->curves + road->curve_count; curve++) {
        int count = curve_is_straight(curve) ? 1 : LINKS_OF_A_CURVE;
        line_link link = {.to = curve_point_beside(curve, 0, offset), .road = (int32_t)index};
        for (int i = 1; i <= count; i++) {
            link.from = link.to, link.to = curve_point_beside(curve, (double)i / count, offset);
            TRY(LIST_PUSH(scratch, *links, link));
        }
    }
    return true;
}

/* Links that follow one another meet only as nearly as their roads do. */
static bool links_cross(const line_link *a, const line_link *b) {
    return segments_cross(a->from, a->to, b->from, b->to) >= 0 &&
           lesser(lesser(vec3_distance(a->from, b->to), vec3_distance(a->to, b->from)),
                  lesser(vec3_distance(a->from, b->from), vec3_distance(a->to, b->to))) > 0.02;
}

/* Where two roads overlap, or a car on the first runs over the kerb of the second. */
typedef struct clash {
    int32_t roads[2];
    vec3 place;
} clash;

typedef LIST(clash) clash_list;

static bool find_overlaps(arena *scratch, const mw_road_network *network, double margin, clash_list *clashes) {
    link_list links = {0};
    for (const mw_lane *lane = network->lanes; lane < network->lanes + network->lane_count; lane++)
        if (lane->type == MW_LANE_SIDEWALK)
            TRY(trace(scratch, network, (size_t)lane->road,
                      lane->offset + copysign(lane->width / 2 + margin, lane->offset), &links));
    grid boxes = grid_make(scratch, 32);
    for (size_t i = 0; i < links.count; i++) {
        const line_link *link = &links.items[i];
        box3 box = box3_with((box3){link->from, link->from}, link->to);
        if (i % 65536 == 0) TRY(progress(scratch->context, "checking streets", (double)i / (double)links.count));
        grid_search(&boxes, box);
        for (size_t k = 0; k < boxes.found.count; k++) {
            const line_link *other = &links.items[boxes.found.items[k]];
            if (links_cross(link, other))
                TRY(LIST_PUSH(scratch, *clashes, (clash){{other->road, link->road}, link->from}));
        }
        TRY(grid_add(&boxes, box));
    }
    return true;
}

static bool find_hit_kerbs(arena *scratch, const mw_road_network *network, double half_car, clash_list *clashes) {
    link_list kerbs = {0}, wheels = {0};
    for (const mw_junction *junction = network->junctions; junction < network->junctions + network->junction_count;
         junction++) {
        kerbs.count = wheels.count = 0;
        for (size_t i = junction->first_road; i < junction->first_road + junction->road_count; i++) {
            const mw_lane *lane = &network->lanes[network->roads[i].first_lane];
            double reach = lesser(half_car, lane->width / 2 - 0.05);
            TRY(lane->type == MW_LANE_SIDEWALK ? trace(scratch, network, i, 0, &kerbs)
                                               : trace(scratch, network, i, lane->offset - reach, &wheels) &&
                                                     trace(scratch, network, i, lane->offset + reach, &wheels));
        }
        for (const line_link *kerb = kerbs.items; kerb < kerbs.items + kerbs.count; kerb++) {
            vec3 across = right_of(vec3_subtract(kerb->to, kerb->from));
            double own = vec3_dot(across, kerb->from);
            for (const line_link *wheel = wheels.items; wheel < wheels.items + wheels.count; wheel++)
                if ((vec3_dot(across, wheel->from) < own) != (vec3_dot(across, wheel->to) < own) &&
                    segments_cross(wheel->from, wheel->to, kerb->from, kerb->to) >= 0)
                    TRY(LIST_PUSH(scratch, *clashes, (clash){{wheel->road, kerb->road}, wheel->from}));
        }
    }
    return true;
}

bool road_network_check_room(arena *scratch, const mw_road_network *network, report *report) {
    clash_list overlaps = {0}, hits = {0};
    TRY(find_overlaps(scratch, network, 0, &overlaps) && find_hit_kerbs(scratch, network, HALF_A_CAR, &hits));
    TRY(overlaps.count == 0
            ? report_note(report, "overlap", "no two streets or junctions overlap")
            : report_fault(report, "overlap", NULL, overlaps.items->place, "roads %d and %d overlap",
                           overlaps.items->roads[0] + 1, overlaps.items->roads[1] + 1));
    if (hits.count == 0) return report_note(report, "kerbs", "no turn takes a car over one");
    return report_fault(report, "kerbs", NULL, hits.items->place, "a car on road %d runs over the kerb",
                        hits.items->roads[0] + 1);
}

bool road_network_find_cramped(arena *scratch, const mw_road_network *network, bool *is_cramped) {
    clash_list clashes = {0};
    TRY(find_overlaps(scratch, network, MARGIN, &clashes) &&
        find_hit_kerbs(scratch, network, HALF_A_CAR + MARGIN, &clashes));
    for (size_t i = 0; i < network->road_count; i++)
        is_cramped[i] = road_tightest_radius(network, &network->roads[i], 2 * MARGIN) < TIGHTEST_RADIUS + MARGIN;
    for (size_t i = 0; i < clashes.count; i++) is_cramped[clashes.items[i].roads[1]] = true;
    return true;
}

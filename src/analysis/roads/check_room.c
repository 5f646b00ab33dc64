/* The far edges of all sidewalks are closed lines round the network, which cross just where two parts of it
 * overlap. */
#include "analysis/roads/check.h"

#include "geometry/grid.h"

#define HALF_A_CAR 0.9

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

static bool check_outline(arena *scratch, const mw_road_network *network, report *report) {
    link_list links = {0};
    for (const mw_lane *lane = network->lanes; lane < network->lanes + network->lane_count; lane++)
        if (lane->type == MW_LANE_SIDEWALK)
            TRY(trace(scratch, network, (size_t)lane->road,
                      lane->offset + (lane->offset > 0 ? 0.5 : -0.5) * lane->width, &links));
    grid boxes = grid_make(scratch, 32);
    for (size_t i = 0; i < links.count; i++) {
        const line_link *link = &links.items[i];
        box3 box = box3_with((box3){link->from, link->from}, link->to);
        if (i % 65536 == 0) TRY(progress(scratch->context, "checking streets", (double)i / (double)links.count));
        grid_search(&boxes, box);
        for (size_t k = 0; k < boxes.found.count; k++)
            if (links_cross(link, &links.items[boxes.found.items[k]]))
                return report_fault(report, "overlap", NULL, link->from, "roads %d and %d overlap",
                                    links.items[boxes.found.items[k]].road + 1, link->road + 1);
        TRY(grid_add(&boxes, box));
    }
    return report_note(report, "overlap", "no two streets or junctions overlap");
}

static bool check_kerbs(arena *scratch, const mw_road_network *network, report *report) {
    link_list kerbs = {0}, wheels = {0};
    for (const mw_junction *junction = network->junctions; junction < network->junctions + network->junction_count;
         junction++) {
        kerbs.count = wheels.count = 0;
        for (size_t i = junction->first_road; i < junction->first_road + junction->road_count; i++) {
            const mw_lane *lane = &network->lanes[network->roads[i].first_lane];
            TRY(lane->type == MW_LANE_SIDEWALK
                    ? trace(scratch, network, i, 0, &kerbs)
                    : trace(scratch, network, i, lane->offset - HALF_A_CAR, &wheels) &&
                          trace(scratch, network, i, lane->offset + HALF_A_CAR, &wheels));
        }
        for (const line_link *wheel = wheels.items; wheel < wheels.items + wheels.count; wheel++)
            for (const line_link *kerb = kerbs.items; kerb < kerbs.items + kerbs.count; kerb++)
                if (segments_cross(wheel->from, wheel->to, kerb->from, kerb->to) >= 0)
                    return report_fault(report, "kerbs", NULL, wheel->from, "a car on road %d runs over the kerb",
                                        wheel->road + 1);
    }
    return report_note(report, "kerbs", "no turn takes a car over one");
}

bool road_network_check_room(arena *scratch, const mw_road_network *network, report *report) {
    return check_outline(scratch, network, report) && check_kerbs(scratch, network, report);
}

/* Paint on a street: lines between the lanes, crossings, stop lines and arrows. */
#include "generators/city/town/works.h"

#define LIFT 0.015 /* over the carriageway */
#define LINE 0.14
#define DASH 3.0
#define DASH_PERIOD 8.0

typedef struct painter {
    sketch *sketch;
    const mw_road_network *roads;
    const paved_street *street;
    const mw_road *road;
    double from, to; /* what the crossings leave */
} painter;

static vec3 point_at(const painter *painter, double along, double offset) {
    station station = street_at(painter->street, along);
    return lifted(station_point(&station, offset), LIFT);
}

/* Broken at each station, so that it follows the surface. */
static void paint_strip(const painter *painter, town_paint paint, double from, double to, double offset,
                        double width) {
    const paved_street *street = painter->street;
    double left = offset - width / 2, right = offset + width / 2;
    for (uint32_t i = 1; i < street->count && street->stations[i - 1].along < to; i++) {
        double near = greater(from, street->stations[i - 1].along), far = lesser(to, street->stations[i].along);
        if (near < far)
            sketch_quad(painter->sketch, paint, point_at(painter, near, left), point_at(painter, near, right),
                        point_at(painter, far, right), point_at(painter, far, left));
    }
}

static void paint_dashes(const painter *painter, town_paint paint, double offset) {
    double room = painter->to - painter->from - DASH;
    int gaps = (int)round(room / DASH_PERIOD);
    for (int i = 0; i <= gaps && room >= 0; i++) {
        double start = painter->from + (gaps > 0 ? room * i / gaps : room / 2);
        paint_strip(painter, paint, start, start + DASH, offset, LINE);
    }
}

static void paint_crossing(const painter *painter, double from) {
    const double *kerbs = painter->street->kerbs;
    int bars = (int)(kerbs[1] - kerbs[0]);
    for (int i = 0; i < bars; i++)
        paint_strip(painter, PAINT_MARKING, from, from + CROSSING, mix(kerbs[0], kerbs[1], (i + 0.5) / bars), 0.5);
}

/* `way` is 1 along the street and -1 against it. */
static void paint_arrow(const painter *painter, double tip, double offset, double way) {
    double neck = tip - 1.6 * way, tail = tip - 4.5 * way;
    paint_strip(painter, PAINT_MARKING, lesser(neck, tail), greater(neck, tail), offset, 0.22);
    sketch_triangle(painter->sketch, PAINT_MARKING, point_at(painter, neck, offset - 0.5 * way),
                    point_at(painter, neck, offset + 0.5 * way), point_at(painter, tip, offset));
}

bool street_has_crossing(const works *works, size_t street, int end) {
    const mw_road_network *roads = works->site->roads;
    const paved_street *paved = &works->paving.streets[street];
    return roads->junctions[roads->roads[street].ends[end]].arm_count >= 3 && !paved->is_ring &&
           paved->length > 6 * CROSSING;
}

/* Returns how far from the end of the street its lines may begin. */
static double paint_end(const painter *painter, int end, bool has_crossing) {
    const mw_junction *junction = &painter->roads->junctions[painter->road->ends[end]];
    double length = painter->street->length, stop = CROSSING_START;
    if (junction->arm_count < 3 || painter->street->is_ring || length < 3) return 0.5;
    if (has_crossing) {
        paint_crossing(painter, end ? length - stop - CROSSING : stop);
        stop += CROSSING + 1;
    }
    const mw_lane *lanes = painter->roads->lanes + painter->road->first_lane;
    for (const mw_lane *lane = lanes; lane < lanes + painter->road->lane_count; lane++) {
        double from = end ? length - stop - 0.4 : stop;
        if (lane->type == MW_LANE_DRIVING && (lane->number < 0) == (end == 1))
            paint_strip(painter, PAINT_MARKING, from, from + 0.4, lane->offset, lane->width);
    }
    return stop + 0.45;
}

static void paint_divider(const painter *painter, const mw_lane *left, const mw_lane *right, int driving_count) {
    double offset = right->offset - right->width / 2;
    if ((left->number < 0) == (right->number < 0) || driving_count == 2) {
        paint_dashes(painter, (left->number < 0) == (right->number < 0) ? PAINT_MARKING : PAINT_CENTRE_LINE,
                     offset);
        return;
    }
    for (int side = -1; side <= 1; side += 2)
        paint_strip(painter, PAINT_CENTRE_LINE, painter->from, painter->to, offset + side * LINE, LINE);
}

void markings_draw(works *works, size_t street) {
    const mw_road_network *roads = works->site->roads;
    painter painter = {&works->sketch, roads, &works->paving.streets[street], &roads->roads[street], 0, 0};
    const mw_lane *lanes = roads->lanes + painter.road->first_lane, *end = lanes + painter.road->lane_count;
    int ways[2] = {0, 0};
    for (const mw_lane *lane = lanes; lane < end; lane++) ways[lane->number < 0] += lane->type == MW_LANE_DRIVING;

    painter.from = paint_end(&painter, 0, street_has_crossing(works, street, 0));
    painter.to = painter.street->length - paint_end(&painter, 1, street_has_crossing(works, street, 1));
    for (const mw_lane *lane = lanes; lane < end; lane++) {
        if (lane->type != MW_LANE_DRIVING) continue;
        if (lane > lanes && lane[-1].type == MW_LANE_DRIVING)
            paint_divider(&painter, lane - 1, lane, ways[0] + ways[1]);
        double room = painter.to - painter.from, way = lane->number < 0 ? 1 : -1;
        int arrows = (ways[0] == 0 || ways[1] == 0) && room > 7 ? (int)ceil(room / 40) : 0;
        for (int i = 0; i < arrows; i++)
            paint_arrow(&painter, painter.from + room * (i + 0.5) / arrows + 2.25 * way, lane->offset, way);
    }
}

/* Roads in layers, as on a printed map: all casings, and then all fills, so that junctions are open. */
#include "formats/picture/street_map.h"

#include "level/roads.h"

enum { CASING = 0xb0a797, AVENUE_CASING = 0xc99a45, SIDEWALK = 0xe6e1d7, ARROW = 0x8792a3, SIGNAL = 0xd9483b };

typedef enum road_layer { TUNNELS, CASINGS, SIDEWALKS, STREETS, AVENUES, LAYER_COUNT } road_layer;

/* A road in one layer. Widths are in pixels. */
typedef struct tracing {
    const street_map *map;
    road_layer layer;
    bool is_avenue;
    double carriageway, whole;
} tracing;

static double hairline(const street_map *map) {
    return clamp(0.8 * map->scale, 0.25, 1.5);
}

static void trace(const tracing *tracing, mw_structure structure, vec3 start, vec3 end) {
    const canvas *canvas = &tracing->map->canvas;
    vec2 from = street_map_place(tracing->map, start), to = street_map_place(tracing->map, end);
    double line = hairline(tracing->map);
    /* Sidewalks show only where they are wide enough not to blur the casing. */
    bool has_sidewalks = tracing->whole - tracing->carriageway > 5;
    double inner = has_sidewalks ? tracing->carriageway : mix(tracing->carriageway, tracing->whole, 0.6);
    double outer = has_sidewalks ? tracing->whole : inner;
    if (structure == MW_TUNNEL) return;
    if (tracing->layer == CASINGS && structure == MW_BRIDGE) {
        double length = greater(sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y)), 1e-9);
        canvas_tablet(canvas, MAP_BRIDGE,
                      &(tablet){{(from.x + to.x) / 2, (from.y + to.y) / 2},
                                {(to.x - from.x) / length, (to.y - from.y) / length},
                                {length / 2 + 0.5, outer / 2 + 2.4 * line}});
    } else if (tracing->layer == CASINGS) {
        canvas_line(canvas, tracing->is_avenue ? AVENUE_CASING : CASING, from, to, outer + 2 * line);
    } else if (tracing->layer == SIDEWALKS && has_sidewalks) {
        canvas_line(canvas, SIDEWALK, from, to, outer);
    } else if (tracing->layer == (tracing->is_avenue ? AVENUES : STREETS)) {
        canvas_line(canvas, tracing->is_avenue ? MAP_AVENUE : MAP_STREET, from, to, inner);
    }
}

static void dash_tunnel(const tracing *tracing, const mw_curve *curve) {
    const street_map *map = tracing->map;
    int dashes = (int)clamp(round(curve->length * map->scale / (9 * hairline(map))), 1, 1000);
    for (int i = 0; i < 2 * dashes; i++) {
        int dash = i / 2;
        double offset = (i % 2 - 0.5) * tracing->whole / map->scale * 0.85;
        road_pose from = curve_pose(curve, curve->length * (dash + 0.25) / dashes),
                  to = curve_pose(curve, curve->length * (dash + 0.75) / dashes);
        canvas_line(&map->canvas, MAP_TUNNEL, street_map_place(map, pose_shifted(from, offset).position),
                    street_map_place(map, pose_shifted(to, offset).position), 1.6 * hairline(map));
    }
}

static void trace_road(const tracing *tracing, const mw_road *road, double offset) {
    for (const mw_curve *curve = road->curves; curve < road->curves + road->curve_count; curve++) {
        if (tracing->layer == TUNNELS && curve->structure == MW_TUNNEL) dash_tunnel(tracing, curve);
        if (tracing->layer == TUNNELS) continue;
        int steps = curve_is_straight(curve) ? 1 : (int)clamp(curve->length * tracing->map->scale / 4, 1, 64);
        vec3 from = pose_shifted(curve_end(curve, 0), offset).position;
        for (int i = 1; i <= steps; i++) {
            vec3 to = pose_shifted(curve_pose(curve, curve->length * i / steps), offset).position;
            trace(tracing, curve->structure, from, to);
            from = to;
        }
    }
}

static tracing tracing_of(const street_map *map, road_layer layer, const mw_road *street) {
    const mw_road_network *roads = map->level->roads;
    double half = street_half_width(roads, street), sidewalk = roads->lanes[street->first_lane].width;
    return (tracing){map, layer, street->type == MW_ROAD_AVENUE, 2 * half * map->scale,
                     2 * (half + sidewalk) * map->scale};
}

static void mark_one_way(const street_map *map, const mw_road *street) {
    const mw_lane *lanes = map->level->roads->lanes + street->first_lane;
    if (lanes[1].number > 0 || street->type == MW_ROAD_RING || map->scale < 0.5) return;
    road_pose middle = road_pose_at(street, street->length / 2);
    vec2 tip = street_map_place(map, vec3_add_scaled(middle.position, middle.forward, 4));
    for (int side = -1; side <= 1; side++) {
        vec3 end = vec3_add_scaled(pose_shifted(middle, 1.6 * side).position, middle.forward, side ? 1.2 : -4);
        canvas_line(&map->canvas, ARROW, street_map_place(map, end), tip, 1.1 * hairline(map));
    }
}

static void trace_junction(const street_map *map, road_layer layer, const mw_junction *junction) {
    const mw_road_network *roads = map->level->roads;
    const mw_road *ways = roads->roads + junction->first_road;
    vec3 centre = vec3_from_doubles(junction->position);
    for (const mw_arm *arm = junction->arms; arm < junction->arms + junction->arm_count; arm++) {
        tracing tracing = tracing_of(map, layer, &roads->roads[arm->road]);
        if (roads->roads[arm->road].type == MW_ROAD_RING) {
            for (const mw_road *way = ways; way < ways + junction->road_count && arm->end == 0; way++)
                if (way->type == MW_ROAD_AHEAD) trace_road(&tracing, way, roads->lanes[way->first_lane].offset);
            continue;
        }
        trace(&tracing, ways->curves->structure, arm_pose(roads, *arm).position, centre);
        if (junction->type != MW_JUNCTION_DEAD_END) continue;
        double growth = 2 * vec3_distance(road_pose_at(ways, ways->length / 2).position, centre) * map->scale -
                        tracing.carriageway;
        tracing.carriageway += growth, tracing.whole += growth;
        trace(&tracing, ways->curves->structure, centre, centre);
    }
}

void street_map_draw_roads(const street_map *map) {
    const mw_road_network *roads = map->level->roads;
    for (road_layer layer = 0; layer < LAYER_COUNT; layer++) {
        for (const mw_road *street = roads->roads; street < roads->roads + roads->street_count; street++) {
            tracing tracing = tracing_of(map, layer, street);
            trace_road(&tracing, street, 0);
        }
        for (size_t i = 0; i < roads->junction_count; i++) trace_junction(map, layer, &roads->junctions[i]);
    }
    for (size_t i = 0; i < roads->street_count; i++) mark_one_way(map, &roads->roads[i]);
    for (size_t i = 0; i < roads->signal_count && map->scale >= 0.5; i++) {
        vec2 centre =
            street_map_place(map, vec3_from_doubles(roads->junctions[roads->signals[i].junction].position));
        canvas_line(&map->canvas, SIGNAL, centre, centre, 3.2 * map->scale);
    }
}

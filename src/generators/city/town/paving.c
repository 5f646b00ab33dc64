#include "generators/city/town/paving.h"

#include "level/roads.h"

#include <string.h>

#define SAG 0.03          /* the most that a straight edge strays from its curve */
#define VERTICAL_SAG 0.01 /* likewise in height */
#define SHARPEST_STEP 0.2 /* radians */

enum { MOST_STEPS = 256 };

typedef struct outliner {
    arena *arena;
    paving *paving;
    LIST(station) stations;
    LIST(margin) margins;
    LIST(vec3) outline;
} outliner;

static int steps_of(const mw_curve *curve) {
    double turn = 0, cubic[4];
    vec3 before = {0, 0, 0};
    for (int i = 0; i < 3 && !curve_is_straight(curve); i++) {
        vec3 leg = {curve->points[i + 1][0] - curve->points[i][0], 0,
                    curve->points[i + 1][1] - curve->points[i][1]};
        if (i > 0) turn += fabs(turn_between(before, leg));
        before = leg;
    }
    curve_height_cubic(curve, cubic);
    double bend = greater(fabs(2 * cubic[2]), fabs(2 * cubic[2] + 6 * cubic[3] * curve->length));
    double steps = greater(turn / SHARPEST_STEP, sqrt(turn * curve->length / (8 * SAG)));
    /* A climbing bend twists each step, the more the sharper that is. */
    double climb = greater(fabs(curve->grades[0]), fabs(curve->grades[1]));
    steps = greater(greater(steps, 120 * turn * climb), curve->length * sqrt(bend / (8 * VERTICAL_SAG)));
    return (int)clamp(ceil(steps), 1, MOST_STEPS);
}

/* Replaces the outliner's stations with those of a road. */
static bool find_stations(outliner *outliner, const mw_road *road) {
    double along = 0;
    outliner->stations.count = 0;
    for (const mw_curve *curve = road->curves; curve < road->curves + road->curve_count; curve++) {
        int steps = steps_of(curve), last = steps - (curve + 1 < road->curves + road->curve_count);
        for (int i = 0; i <= last; i++) {
            double distance = curve->length * i / steps;
            road_pose pose = i == 0 || i == steps ? curve_end(curve, i > 0) : curve_pose(curve, distance);
            TRY(LIST_PUSH(outliner->arena, outliner->stations,
                          (station){pose.position, right_of(pose.forward), along + distance, curve->structure}));
        }
        along += curve->length;
    }
    return true;
}

/* The streets of one roundabout follow each other. */
static bool add_island(outliner *outliner, const paved_street *street) {
    const station *first = street->stations, *next = first + 1;
    double radius = vec3_distance(first->at, next->at) / greater(vec3_distance(first->right, next->right), 1e-3);
    island island = {station_point(first, -radius), greater(radius + street->edges[0], 0.5), first->structure};
    paving *paving = outliner->paving;
    if (paving->islands.count > 0 &&
        vec3_distance(paving->islands.items[paving->islands.count - 1].centre, island.centre) < radius)
        return true;
    return LIST_PUSH(outliner->arena, paving->islands, island);
}

static bool outline_street(outliner *outliner, const mw_road *road, paved_street *street) {
    paving *paving = outliner->paving;
    const mw_lane *left = &paving->roads->lanes[road->first_lane], *right = left + road->lane_count - 1;
    TRY(find_stations(outliner, road));
    *street = (paved_street){
        arena_copy(outliner->arena, outliner->stations.items, outliner->stations.count, sizeof(station)),
        (uint32_t)outliner->stations.count,
        {left->offset + left->width / 2, right->offset - right->width / 2},
        {left->offset - left->width / 2, right->offset + right->width / 2},
        road->length,
        road->type == MW_ROAD_RING};
    TRY(street->stations);
    for (uint32_t i = 0; i < 2 * street->count; i++)
        paving->bounds = box3_with(paving->bounds, station_point(&street->stations[i / 2], street->edges[i % 2]));
    return !street->is_ring || add_island(outliner, street);
}

/* Twice the area, and positive if it is counter-clockwise from above. */
static double winding(vec3 a, vec3 b, vec3 c) {
    return vec3_cross(vec3_subtract(b, a), vec3_subtract(c, a)).y;
}

static bool is_ear(const vec3 *points, size_t count, size_t tip) {
    vec3 a = points[(tip + count - 1) % count], b = points[tip], c = points[(tip + 1) % count];
    if (winding(a, b, c) <= 0) return false;
    for (size_t i = 2; i + 1 < count; i++) {
        vec3 point = points[(tip + i) % count];
        if (winding(a, b, point) >= 0 && winding(b, c, point) >= 0 && winding(c, a, point) >= 0) return false;
    }
    return true;
}

/* A fan, or else ears if a part of the kerb is hidden from the centre, as round an island. */
static bool triangulate(outliner *outliner, paved_junction *junction) {
    size_t count = junction->count;
    bool is_star = true;
    vec3(*triangles)[3];
    TRY(ALLOCATE_RAW(outliner->arena, triangles, count) && LIST_RESERVE(outliner->arena, outliner->outline, count));
    vec3 *points = outliner->outline.items;
    for (size_t i = 0; i < count; i++) {
        triangles[i][0] = junction->centre, triangles[i][1] = points[i] = junction->margins[i].kerb;
        triangles[i][2] = junction->margins[(i + 1) % count].kerb;
        is_star = is_star && winding(triangles[i][0], triangles[i][1], triangles[i][2]) >= 0;
    }
    junction->triangles = triangles[0], junction->triangle_count = is_star ? (uint32_t)count : 0;
    for (size_t tip = 0; !is_star && count >= 3; count--, tip %= count) {
        for (size_t tries = 0; tries < count && !is_ear(points, count, tip); tries++) tip = (tip + 1) % count;
        for (size_t i = 0; i < 3; i++)
            triangles[junction->triangle_count][i] = points[(tip + count + i - 1) % count];
        junction->triangle_count++;
        memmove(points + tip, points + tip + 1, (count - tip - 1) * sizeof *points);
    }
    return true;
}

static bool outline_junction(outliner *outliner, const mw_junction *source, paved_junction *junction) {
    const mw_road_network *roads = outliner->paving->roads;
    const mw_road *corners = roads->roads + source->first_road;
    outliner->margins.count = 0;
    for (const mw_road *corner = corners; corner < corners + source->arm_count; corner++) {
        TRY(find_stations(outliner, corner));
        for (size_t i = 0; i < outliner->stations.count; i++) {
            const station *station = &outliner->stations.items[i];
            margin margin = {station->at, station_point(station, roads->lanes[corner->first_lane].width),
                             i + 1 == outliner->stations.count};
            outliner->paving->bounds = box3_with(outliner->paving->bounds, margin.edge);
            TRY(LIST_PUSH(outliner->arena, outliner->margins, margin));
        }
    }
    *junction = (paved_junction){
        .centre = vec3_from_doubles(source->position),
        .margins = arena_copy(outliner->arena, outliner->margins.items, outliner->margins.count, sizeof(margin)),
        .count = (uint32_t)outliner->margins.count,
        .structure = corners->curves->structure};
    return junction->margins && triangulate(outliner, junction);
}

bool paving_make(arena *arena, const mw_road_network *roads, paving *paving) {
    outliner outliner = {.arena = arena, .paving = paving};
    *paving = (struct paving){.roads = roads, .bounds = BOX3_EMPTY};
    TRY(ALLOCATE_RAW(arena, paving->streets, roads->street_count) &&
        ALLOCATE_RAW(arena, paving->junctions, roads->junction_count));
    for (size_t i = 0; i < roads->street_count; i++)
        TRY(outline_street(&outliner, &roads->roads[i], &paving->streets[i]));
    for (size_t i = 0; i < roads->junction_count; i++)
        TRY(outline_junction(&outliner, &roads->junctions[i], &paving->junctions[i]));
    return true;
}

station street_at(const paved_street *street, double along) {
    uint32_t low = 0, high = street->count - 1;
    if (along <= 0 || along >= street->length) {
        station end = street->stations[along <= 0 ? low : high];
        end.at = vec3_add_scaled(end.at, station_forward(&end), along - end.along), end.along = along;
        return end;
    }
    while (high - low > 1) *(street->stations[(low + high) / 2].along <= along ? &low : &high) = (low + high) / 2;
    const station *a = &street->stations[low], *b = a + 1;
    double share = (along - a->along) / greater(b->along - a->along, 1e-9);
    return (station){vec3_mix(a->at, b->at, share), vec3_normalize(vec3_mix(a->right, b->right, share)), along,
                     a->structure};
}

static bool visit_streets(const paving *paving, patch_function *function, void *user) {
    for (size_t i = 0; i < paving->roads->street_count; i++) {
        const paved_street *street = &paving->streets[i];
        for (const station *a = street->stations, *b = a + 1; b < street->stations + street->count; a++, b++) {
            footprint span = {{station_point(a, street->edges[0]), station_point(a, street->edges[1]),
                               station_point(b, street->edges[1]), station_point(b, street->edges[0])}};
            TRY(function(user, &span, a->structure));
        }
    }
    for (size_t i = 0; i < paving->islands.count; i++) {
        const island *island = &paving->islands.items[i];
        footprint square =
            footprint_of_box(&AFFINE_IDENTITY, box3_grown((box3){island->centre, island->centre}, island->radius));
        for (int c = 0; c < 4; c++) square.corners[c].y = island->centre.y;
        TRY(function(user, &square, island->structure));
    }
    return true;
}

bool paving_visit(const paving *paving, patch_function *function, void *user) {
    for (size_t j = 0; j < paving->roads->junction_count; j++) {
        const paved_junction *junction = &paving->junctions[j];
        for (const margin *a = junction->margins, *b = a + 1; b < junction->margins + junction->count; a++, b++)
            if (!a->ends_corner)
                TRY(function(user, &(footprint){{a->kerb, a->edge, b->edge, b->kerb}}, junction->structure));
        for (size_t i = 0; i < junction->triangle_count; i++) {
            const vec3 *at = junction->triangles + 3 * i;
            TRY(function(user, &(footprint){{at[0], at[1], at[2], at[2]}}, junction->structure));
        }
    }
    return visit_streets(paving, function, user);
}

static bool occupy(void *set, const footprint *patch, mw_structure structure) {
    (void)structure;
    return footprint_set_add(set, patch);
}

/* A junction is a fan of kites out to its edge, which takes a quarter of the memory of its patches. One that is not
 * convex only claims a little more than it covers. */
bool paving_occupy(const paving *paving, footprint_set *set) {
    for (size_t j = 0; j < paving->roads->junction_count; j++) {
        const paved_junction *junction = &paving->junctions[j];
        for (uint32_t i = 0; i < junction->count; i += 2) {
            footprint kite = {{junction->centre}};
            for (uint32_t c = 0; c < 3; c++)
                kite.corners[c + 1] = junction->margins[(i + c) % junction->count].edge;
            TRY(footprint_set_add(set, &kite));
        }
    }
    return visit_streets(paving, occupy, set);
}

/* A piece for each street and each junction: carriageway, kerbs, sidewalks, and any bridge or tunnel. */
#include "generators/city/town/works.h"

#include "base/text.h"

#define SKIRT 1.6 /* how far a sidewalk's outer face goes down into sloping ground */
#define DECK 1.1  /* a bridge's thickness */
#define PARAPET_HEIGHT 1.05
#define PARAPET_WIDTH 0.3
#define PIER_SPACING 24.0
#define DROPPED_KERB 0.02 /* its height at a crossing */
#define KERB_FLARE 0.8    /* the length over which it comes down to that */

/* A point of a cross-section: how far it is outside the edge, and how high over the carriageway. */
typedef struct contour {
    double out, up;
} contour;

static vec3 outward(const margin *margin) {
    return vec3_normalize((vec3){margin->edge.x - margin->kerb.x, 0, margin->edge.z - margin->kerb.z});
}

static vec3 contour_point(const margin *margin, contour point) {
    return lifted(vec3_add_scaled(margin->edge, outward(margin), point.out), point.up);
}

/* Faces up where the contour runs outwards. */
static void sweep(sketch *sketch, const margin *a, const margin *b, const contour *points, size_t count) {
    for (size_t i = 1; i < count; i++)
        sketch_quad(sketch, PAINT_CONCRETE, contour_point(a, points[i - 1]), contour_point(a, points[i]),
                    contour_point(b, points[i]), contour_point(b, points[i - 1]));
}

/* The kerb and the pavement between two margins. At each, the kerb is dropped by a share from 0 to 1, and a ramp
 * then leads down to it from the middle of the sidewalk. */
static void draw_footway(works *works, const margin ends[2], const double drops[2]) {
    sketch *sketch = &works->sketch;
    double height = works->site->roads->kerb_height;
    vec3 kerb[2], inner[2], middle[2], edge[2];
    for (int i = 0; i < 2; i++) {
        double share = lesser(KERB_WIDTH / greater(vec3_distance(ends[i].kerb, ends[i].edge), 1e-9), 1);
        edge[i] = lifted(ends[i].edge, height), kerb[i] = lifted(ends[i].kerb, height);
        inner[i] = vec3_mix(kerb[i], edge[i], share), middle[i] = vec3_mix(kerb[i], edge[i], greater(share, 0.5));
        double drop = drops[i] * (height - DROPPED_KERB);
        kerb[i].y -= drop, inner[i].y -= drop;
    }
    sketch_quad(sketch, PAINT_KERB, ends[0].kerb, kerb[0], kerb[1], ends[1].kerb);
    sketch_quad(sketch, PAINT_KERB, kerb[0], inner[0], inner[1], kerb[1]);
    const vec3 *flat = drops[0] + drops[1] > 0 ? middle : inner;
    if (flat == middle) sketch_quad(sketch, PAINT_SIDEWALK, inner[0], middle[0], middle[1], inner[1]);
    sketch_quad(sketch, PAINT_SIDEWALK, flat[0], edge[0], edge[1], flat[1]);
}

/* What stands at a sidewalk's outer edge. */
static void draw_verge(works *works, const margin *a, const margin *b, mw_structure structure) {
    sketch *sketch = &works->sketch;
    double height = works->site->roads->kerb_height;
    if (structure == MW_BRIDGE) {
        const contour parapet[] = {{-PARAPET_WIDTH, height},
                                   {-PARAPET_WIDTH, height + PARAPET_HEIGHT},
                                   {0, height + PARAPET_HEIGHT},
                                   {0, -DECK}};
        sweep(sketch, a, b, parapet, COUNT_OF(parapet));
    } else if (structure == MW_TUNNEL) {
        const contour inside[] = {{0, TUNNEL_HEIGHT}, {0, height}};
        const contour outside[] = {
            {0, TUNNEL_HEIGHT + TUNNEL_WALL}, {TUNNEL_WALL, TUNNEL_HEIGHT + TUNNEL_WALL}, {TUNNEL_WALL, -SKIRT}};
        sweep(sketch, b, a, inside, COUNT_OF(inside));
        sweep(sketch, a, b, outside, COUNT_OF(outside));
    } else {
        sweep(sketch, a, b, (const contour[]){{0, height}, {0, works->field ? -SKIRT : -2 * GROUND_GAP}}, 2);
    }
}

/* Under a bridge, or over a tunnel. The corners are those of the whole width, counter-clockwise from above. */
static void draw_slab(sketch *sketch, const vec3 *corners, size_t count, mw_structure structure) {
    vec3 moved[4] = {0};
    if (structure == MW_ON_GROUND) return;
    for (size_t i = 0; i < count; i++)
        moved[i] = lifted(corners[count - 1 - i], structure == MW_BRIDGE ? -DECK : TUNNEL_HEIGHT);
    sketch_polygon(sketch, PAINT_CONCRETE, moved, count);
    if (structure == MW_BRIDGE) return;
    for (size_t i = 0; i < count; i++) moved[i] = lifted(corners[i], TUNNEL_HEIGHT + TUNNEL_WALL);
    sketch_polygon(sketch, PAINT_CONCRETE, moved, count);
}

/* A box across the street, whose x is an offset to the right. */
static void draw_across(sketch *sketch, town_paint paint, const station *station, vec3 low, vec3 high) {
    affine outer = sketch->frame, local = frame_facing(station->at, vec3_scale(station_forward(station), -1));
    sketch->frame = affine_multiply(&outer, &local);
    sketch_box(sketch, paint, low, high);
    sketch->frame = outer;
}

/* Where a bridge or a tunnel begins or ends. */
static void draw_threshold(sketch *sketch, const paved_street *street, const station *station,
                           mw_structure structure) {
    double left = street->edges[0], right = street->edges[1];
    for (int side = 0; side < 2 && structure == MW_BRIDGE; side++) {
        double x = side ? right - 0.1 : left + 0.1;
        draw_across(sketch, PAINT_KERB, station, (vec3){x - 0.3, -DECK - 2, -0.4}, (vec3){x + 0.3, 1.6, 0.4});
    }
    if (structure != MW_TUNNEL) return;
    double lintel = TUNNEL_HEIGHT - 0.2;
    draw_across(sketch, PAINT_KERB, station, (vec3){left - 1.1, -SKIRT, -0.6}, (vec3){left + 0.1, lintel, 0.6});
    draw_across(sketch, PAINT_KERB, station, (vec3){right - 0.1, -SKIRT, -0.6}, (vec3){right + 1.1, lintel, 0.6});
    draw_across(sketch, PAINT_KERB, station, (vec3){left - 1.1, lintel, -0.7},
                (vec3){right + 1.1, lintel + 1.9, 0.7});
}

static void draw_pier(works *works, const station *station, double left, double right) {
    double foot = works_ground_height(works, station->at.x, station->at.z) - station->at.y;
    if (foot > -DECK - 0.3) return;
    draw_across(&works->sketch, PAINT_CONCRETE, station, (vec3){left + 0.4, -DECK - 0.7, -0.9},
                (vec3){right - 0.4, -DECK + 0.3, 0.9});
    draw_across(&works->sketch, PAINT_CONCRETE, station, (vec3){mix(left, right, 0.22), foot - 4, -0.7},
                (vec3){mix(left, right, 0.78), -DECK - 0.5, 0.7});
}

/* Whether a road runs under the place. */
static bool is_over_road(footprint_set *below, const station *station, const paved_street *street) {
    vec3 left = station_point(station, street->edges[0]), right = station_point(station, street->edges[1]);
    return footprint_set_find(below, &(footprint){{left, right, right, left}}) >= 0;
}

static margin margin_at(const paved_street *street, const station *station, int side) {
    return (margin){station_point(station, street->kerbs[side]), station_point(station, street->edges[side]),
                    false};
}

/* Where along a street the kerb begins to drop, is down, begins to rise and is up again, for each crossing. */
typedef struct kerb_knots {
    double at[8];
    size_t count;
} kerb_knots;

static kerb_knots kerb_knots_of(const works *works, size_t street) {
    const double whole = 2 * CROSSING_START + CROSSING, offsets[] = {0, KERB_FLARE, whole - KERB_FLARE, whole};
    kerb_knots knots = {.count = 0};
    for (int end = 0; end < 2; end++)
        for (size_t i = 0; i < COUNT_OF(offsets) && street_has_crossing(works, street, end); i++)
            knots.at[knots.count++] = end * (works->paving.streets[street].length - whole) + offsets[i];
    return knots;
}

static double kerb_drop(const kerb_knots *knots, double along) {
    double inside = 0;
    for (size_t i = 0; i < knots->count; i += 4)
        inside = greater(inside, lesser(along - knots->at[i], knots->at[i + 3] - along));
    return inside < 1e-6 ? 0 : lesser(inside / KERB_FLARE, 1);
}

static margin margin_between(const margin ends[2], double share) {
    return (margin){vec3_mix(ends[0].kerb, ends[1].kerb, share), vec3_mix(ends[0].edge, ends[1].edge, share),
                    false};
}

/* From station `a` to the next, broken at the knots. */
static void draw_footways(works *works, const station *a, const margin left[2], const margin right[2],
                          const kerb_knots *knots) {
    double from = a->along, length = greater(a[1].along - a->along, 1e-9);
    for (size_t i = 0; i <= knots->count; i++) {
        double to = i < knots->count ? knots->at[i] : a[1].along;
        if (i < knots->count && (to < from + 1e-3 || to > a[1].along - 1e-3)) continue;
        double near = (from - a->along) / length, far = (to - a->along) / length;
        double drops[] = {kerb_drop(knots, from), kerb_drop(knots, to)};
        draw_footway(works, (const margin[]){margin_between(right, near), margin_between(right, far)}, drops);
        draw_footway(works, (const margin[]){margin_between(left, far), margin_between(left, near)},
                     (const double[]){drops[1], drops[0]});
        from = to;
    }
}

static void draw_street(works *works, size_t index, footprint_set *grounded) {
    const paved_street *street = &works->paving.streets[index];
    kerb_knots knots = kerb_knots_of(works, index);
    sketch *sketch = &works->sketch;
    double start = 0; /* of the bridge */
    for (const station *a = street->stations, *b = a + 1; b < street->stations + street->count; a++, b++) {
        margin left[] = {margin_at(street, a, 0), margin_at(street, b, 0)},
               right[] = {margin_at(street, a, 1), margin_at(street, b, 1)};
        sketch_quad(sketch, PAINT_ASPHALT, left[0].kerb, right[0].kerb, right[1].kerb, left[1].kerb);
        draw_footways(works, a, left, right, &knots);
        draw_verge(works, &right[0], &right[1], a->structure);
        draw_verge(works, &left[1], &left[0], a->structure);
        draw_slab(sketch, (const vec3[]){left[0].edge, right[0].edge, right[1].edge, left[1].edge}, 4,
                  a->structure);
        if (a == street->stations || a[-1].structure != a->structure) {
            draw_threshold(sketch, street, a, a->structure);
            start = a->along;
        }
        if (b + 1 < street->stations + street->count && b->structure == a->structure) continue;
        draw_threshold(sketch, street, b, a->structure);
        int spans = a->structure == MW_BRIDGE ? (int)ceil((b->along - start) / PIER_SPACING) : 0;
        for (int i = 1; i < spans; i++) {
            station pier = street_at(street, mix(start, b->along, (double)i / spans));
            if (!is_over_road(grounded, &pier, street)) draw_pier(works, &pier, street->edges[0], street->edges[1]);
        }
    }
}

static void draw_junction(works *works, const paved_junction *junction) {
    for (size_t i = 0; i < junction->triangle_count; i++) {
        sketch_polygon(&works->sketch, PAINT_ASPHALT, junction->triangles + 3 * i, 3);
        draw_slab(&works->sketch, junction->triangles + 3 * i, 3, junction->structure);
    }
    for (const margin *a = junction->margins, *b = a + 1; b < junction->margins + junction->count; a++, b++) {
        if (a->ends_corner) continue;
        draw_footway(works, a, (const double[]){0, 0});
        draw_verge(works, a, b, junction->structure);
        draw_slab(&works->sketch, (const vec3[]){a->kerb, a->edge, b->edge, b->kerb}, 4, junction->structure);
    }
    if (junction->structure == MW_BRIDGE)
        draw_pier(works, &(station){.at = junction->centre, .right = {1, 0, 0}}, -4, 4);
}

static bool add_grounded(void *set, const footprint *patch, mw_structure structure) {
    return structure != MW_ON_GROUND || footprint_set_add(set, patch);
}

static bool add_street(works *works, size_t index, footprint_set *grounded) {
    const paved_street *street = &works->paving.streets[index];
    affine placement = works_start_at(works, street->stations[0].at);
    mw_piece *piece =
        works_add_piece(works, text_format(works->arena, "road%zu", works_number(works, NUMBERED_STREET, index)),
                        "road", &placement);
    double lengths[3] = {0};
    for (uint32_t i = 1; i < street->count; i++)
        lengths[street->stations[i - 1].structure] += street->stations[i].along - street->stations[i - 1].along;
    const mw_value properties[] = {{"type", 0, "street"},
                                   {"road", (double)index, NULL},
                                   {"bridge", lengths[MW_BRIDGE], NULL},
                                   {"tunnel", lengths[MW_TUNNEL], NULL}};
    TRY(piece &&
        works_set_properties(works, piece, properties, lengths[MW_BRIDGE] + lengths[MW_TUNNEL] > 0 ? 4 : 2));
    if (!wants_meshes(works)) return true;
    draw_street(works, index, grounded);
    markings_draw(works, index);
    return works_finish_piece(works, piece, NULL);
}

static bool add_junction(works *works, size_t index) {
    const paved_junction *junction = &works->paving.junctions[index];
    affine placement = works_start_at(works, junction->centre);
    mw_piece *piece = works_add_piece(
        works, text_format(works->arena, "junction%zu", works_number(works, NUMBERED_JUNCTION, index)), "road",
        &placement);
    const mw_value properties[] = {{"type", 0, "junction"}, {"junction", (double)index, NULL}, {"tunnel", 1, NULL}};
    TRY(piece && works_set_properties(works, piece, properties, junction->structure == MW_TUNNEL ? 3 : 2));
    if (!wants_meshes(works)) return true;
    draw_junction(works, junction);
    return works_finish_piece(works, piece, NULL);
}

/* A raised lawn, which laps over the sidewalk round it. */
static bool add_island(works *works, size_t index) {
    const island *island = &works->paving.islands.items[index];
    affine placement = works_start_at(works, island->centre);
    mw_piece *piece =
        works_add_piece(works, text_format(works->arena, "island%zu", works_number(works, NUMBERED_ISLAND, index)),
                        "terrain", &placement);
    double radius = island->radius + 0.4;
    const double rim[][2] = {
        {0, -DECK}, {radius, -DECK}, {radius, ISLAND_HEIGHT}, {radius - KERB_WIDTH, ISLAND_HEIGHT}};
    TRY(piece && works_set_properties(works, piece, &(mw_value){"type", 0, "island"}, 1));
    if (!wants_meshes(works)) return true;
    sketch_lathe(&works->sketch, PAINT_KERB, island->centre, rim, COUNT_OF(rim), 32);
    sketch_disc(&works->sketch, PAINT_LAWN, lifted(island->centre, ISLAND_HEIGHT), radius - KERB_WIDTH, 32);
    return works_finish_piece(works, piece, NULL);
}

bool roadways_build(works *works) {
    const mw_road_network *roads = works->site->roads;
    footprint_set grounded = footprint_set_make(works->scratch);
    if (works->field) TRY(paving_visit(&works->paving, add_grounded, &grounded));
    works->first_street = works->pieces.count;
    for (size_t i = 0; i < roads->street_count; i++) {
        if (i % 256 == 0) TRY(progress(works->arena->context, "paving", (double)i / (double)roads->street_count));
        TRY(add_street(works, i, &grounded));
    }
    for (size_t i = 0; i < roads->junction_count; i++) TRY(add_junction(works, i));
    for (size_t i = 0; i < works->paving.islands.count; i++) TRY(add_island(works, i));
    works->sketch.frame = AFFINE_IDENTITY;
    return true;
}

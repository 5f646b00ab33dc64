/* A piece for each street and each junction: carriageway, kerbs, sidewalks, and any bridge or tunnel. */
#include "generators/city/town/works.h"

#include "base/text.h"

#define SKIRT 1.6 /* how far a sidewalk's outer face goes down into sloping ground */
#define DECK 1.1  /* a bridge's thickness */
#define PARAPET_HEIGHT 1.05
#define PARAPET_WIDTH 0.3
#define PIER_SPACING 24.0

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

static void draw_sidewalk(works *works, const margin *a, const margin *b, mw_structure structure) {
    sketch *sketch = &works->sketch;
    double height = works->site->roads->kerb_height;
    vec3 top[2][3];
    for (int i = 0; i < 2; i++) {
        const margin *margin = i ? b : a;
        double share = lesser(KERB_WIDTH / greater(vec3_distance(margin->kerb, margin->edge), 1e-9), 1);
        top[i][0] = lifted(margin->kerb, height), top[i][2] = lifted(margin->edge, height);
        top[i][1] = vec3_mix(top[i][0], top[i][2], share);
    }
    sketch_quad(sketch, PAINT_KERB, a->kerb, top[0][0], top[1][0], b->kerb);
    sketch_quad(sketch, PAINT_KERB, top[0][0], top[0][1], top[1][1], top[1][0]);
    sketch_quad(sketch, PAINT_SIDEWALK, top[0][1], top[0][2], top[1][2], top[1][1]);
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
    vec3 moved[4];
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

static void draw_street(works *works, const paved_street *street, footprint_set *grounded) {
    sketch *sketch = &works->sketch;
    double start = 0; /* of the bridge */
    for (const station *a = street->stations, *b = a + 1; b < street->stations + street->count; a++, b++) {
        margin left[] = {margin_at(street, a, 0), margin_at(street, b, 0)},
               right[] = {margin_at(street, a, 1), margin_at(street, b, 1)};
        sketch_quad(sketch, PAINT_ASPHALT, left[0].kerb, right[0].kerb, right[1].kerb, left[1].kerb);
        draw_sidewalk(works, &right[0], &right[1], a->structure);
        draw_sidewalk(works, &left[1], &left[0], a->structure);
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
        draw_sidewalk(works, a, b, junction->structure);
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
    mw_piece *piece = works_add_piece(works, text_format(works->arena, "road%zu", index), "road", &placement);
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
    draw_street(works, street, grounded);
    markings_draw(works, index);
    return works_finish_piece(works, piece, NULL);
}

static bool add_junction(works *works, size_t index) {
    const paved_junction *junction = &works->paving.junctions[index];
    affine placement = works_start_at(works, junction->centre);
    mw_piece *piece = works_add_piece(works, text_format(works->arena, "junction%zu", index), "road", &placement);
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
    mw_piece *piece = works_add_piece(works, text_format(works->arena, "island%zu", index), "terrain", &placement);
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

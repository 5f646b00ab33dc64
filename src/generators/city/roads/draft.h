/* Planning the streets. A method drafts more than may fit, and the later stages pick from the draft and furnish it.
 */
#ifndef CITY_ROADS_DRAFT_H
#define CITY_ROADS_DRAFT_H

#include "generators/city/city.h"
#include "geometry/grid.h"

/* A part of an earlier graph that is to be drawn again. */
typedef struct district {
    const road_graph *earlier;
    area area;
    const area *pinned;
    size_t pinned_count;
} district;

typedef struct drafter {
    arena *scratch;
    const city *city;
    const mw_height_field *ground; /* NULL on a plain */
    uint64_t seed, level_seed;     /* these differ in a reroll */
    const district *district;      /* NULL for a whole town */
    road_graph graph;              /* of two edges that conflict, the earlier is built */

    table banned; /* pairs of nodes that must not be joined; a node with itself must not be a roundabout */

    /* From fit_edges on. */
    road_layout layout; /* of the edges that are built */
    grid boxes;         /* round each edge that has been built, and which edge that is */
    LIST(uint32_t) boxed;
    double earthwork; /* the deepest cut or fill at a junction */
    bool is_spoilt;   /* something that had to be kept could not be */
} drafter;

/* Runs the city's method. The drafter comes with its first six fields. */
bool draft_sketch(drafter *drafter);

/* Runs the stages after that. `graph` is in the scratch arena. */
bool draft_settle(drafter *drafter, road_graph *graph);

/* The methods. Each fills the empty graph, with straight edges at height 0. */
bool patterns_draft(drafter *drafter);
bool tiles_draft(drafter *drafter);
bool lsystem_draft(drafter *drafter);
bool tiles_prepare(arena *arena, city *city);
bool lsystem_prepare(arena *arena, city *city);

/* Adds the nodes of the full grid, row after row. */
bool draft_grid_nodes(drafter *drafter);

/* A step of the turtle. */
typedef struct stroke {
    vec3 from, to;
    uint8_t lanes;
    bool ends_in_ring;
} stroke;

/* Adds strokes to the graph, with a node wherever they cross or nearly meet. */
bool strokes_join(drafter *drafter, const stroke *strokes, size_t count, double snap);

/* Jitter and warp. */
void distort_graph(drafter *drafter);

/* Replaces the draft by the earlier graph, but for the district. */
bool district_splice(drafter *drafter);

/* Builds the edges that have room, and then drops all that are cut off from the most. */
bool fit_edges(drafter *drafter);

/* Makes the node a roundabout, if there is room for one. */
bool fit_roundabout(drafter *drafter, uint32_t node);

/* fit_edges on a terrain: it also adds bridges and tunnels, and gives the nodes their heights. */
bool land_fit_edges(drafter *drafter);

/* Whether a junction fits at the place, within the drafter's earthwork. */
bool land_is_buildable(const drafter *drafter, vec3 place);

/* Whether a drafted street is all but sure to be built, as it needs next to no earthwork. */
bool land_is_easy(const drafter *drafter, uint32_t edge);

/* For steep land: adds spare edges across the corners of blocks, some of which run along the slope, and moves each
 * node a little, to where the most of its edges can climb. */
bool hillside_bend_draft(drafter *drafter);

/* The ends of the drafted edges at each node, as linked lists. */
typedef struct neighbours {
    uint32_t *first, *next;
} neighbours;

bool neighbours_find(const drafter *drafter, neighbours *neighbours);

/* Whether the ground lets the edge be built, as far as that can be told before heights are settled. */
bool land_admits(const drafter *drafter, uint32_t edge);

/* Whether the edge can climb between the heights that its nodes have. */
bool land_is_gentle(const drafter *drafter, uint32_t edge);

/* Dead ends, roundabouts, one-way streets and signals. */
bool traffic_arrange(drafter *drafter);
bool traffic_add_signals(drafter *drafter);

/* Gives up one-way streets and widens turns until every lane leads to every other. */
bool reach_repair(drafter *drafter, road_graph *graph);

/* Paves the graph, and bans an edge or a roundabout wherever a turn proves too tight. `origins` are its nodes'
 * indices in the draft. */
bool trial_pave(drafter *drafter, const road_graph *graph, const uint32_t *origins);

static inline uint64_t pair_key(uint32_t a, uint32_t b) {
    return a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
}

/* Where on a segment is nearest to the point, from 0 to 1. */
static inline double segment_share(vec3 start, vec3 end, vec3 point) {
    vec3 along = vec3_subtract(end, start);
    return clamp(vec3_dot(vec3_subtract(point, start), along) / greater(vec3_dot(along, along), 1e-12), 0, 1);
}

static inline double segment_distance(vec3 start, vec3 end, vec3 point) {
    return vec3_distance(vec3_mix(start, end, segment_share(start, end, point)), point);
}

static inline uint32_t node_of(const road_graph *graph, uint32_t end) {
    return graph->edges.items[end / 2].nodes[end % 2];
}

static inline vec3 heading_of(const road_graph *graph, uint32_t end) {
    return vec3_scale(vec3_normalize(edge_chord(graph, &graph->edges.items[end / 2])), end % 2 ? -1 : 1);
}

static inline vec3 node_place(const road_graph *graph, uint32_t node) {
    return levelled(graph->nodes.items[node].position);
}

#endif

/* The streets as a planar graph, and the room that its junctions take. */
#ifndef CITY_ROADS_GRAPH_H
#define CITY_ROADS_GRAPH_H

#include "base/arena.h"
#include "geometry/topology.h"
#include "level/roads.h"

enum { MOST_ARMS = 6 };

#define NO_INDEX UINT32_MAX

typedef enum node_mark {
    NODE_ROUNDABOUT = 1,
    NODE_SIGNALS = 2,
    NODE_OPEN = 4, /* every lane may take every turn */
    /* The rest serve planning, and are not saved. */
    NODE_KEPT = 8,         /* from before an edit, which must not change it */
    NODE_HEIGHT_KEPT = 16, /* only its place and height are */
    NODE_UNBUILDABLE = 32, /* in water, or too far above or below its neighbours */
    NODE_WANTS_RING = 64   /* the recipe draws a roundabout here */
} node_mark;

#define SAVED_MARKS (NODE_ROUNDABOUT | NODE_SIGNALS | NODE_OPEN)

typedef struct road_node {
    vec3 position;
    uint32_t marks;
} road_node;

typedef struct road_edge {
    uint32_t nodes[2];
    double bends[2];  /* at each end, how far it heads to the right of its chord for each metre along that */
    uint8_t lanes[2]; /* that lead away from each end */
    /* The rest serve planning, and are not saved. */
    bool is_spare; /* built only if it joins what is otherwise apart */
    bool is_kept;  /* from before an edit, which must not change it */
} road_edge;

typedef struct road_graph {
    LIST(road_node) nodes;
    LIST(road_edge) edges;
} road_graph;

/* In metres. */
typedef struct road_sizes {
    double lane, sidewalk;
    double kerb_radius;
    double turning_radius; /* of the inner edge of the lane round a dead end */
    double turning_reach;  /* from the middle of that circle to the end of its street */
} road_sizes;

#define SHORTEST_STREET 4.0

road_sizes road_sizes_make(double lane, double sidewalk);

/* An end of an edge is twice the edge's index, plus 0 or 1. `end ^ 1` is its other end. */
typedef struct node_arms {
    uint32_t count;
    uint32_t ends[MOST_ARMS];
} node_arms;

/* What follows from a graph. */
typedef struct road_layout {
    road_graph *graph;
    const road_sizes *sizes;
    mw_curve *curves; /* of each edge */
    vec3 *directions; /* in which each end leaves its node */
    node_arms *arms;  /* of each node, counter-clockwise */
} road_layout;

/* With no edge attached to its nodes yet. */
bool layout_survey_loose(arena *arena, road_graph *graph, const road_sizes *sizes, road_layout *layout);
bool layout_survey(arena *arena, road_graph *graph, const road_sizes *sizes, road_layout *layout);

/* Both of its nodes must have room for another arm. */
void layout_attach(road_layout *layout, uint32_t edge);
void layout_detach(road_layout *layout, uint32_t edge);

bool layout_has(const road_layout *layout, uint32_t edge);

static inline road_edge *end_edge(const road_layout *layout, uint32_t end) {
    return &layout->graph->edges.items[end / 2];
}

static inline uint32_t end_node(const road_layout *layout, uint32_t end) {
    return end_edge(layout, end)->nodes[end % 2];
}

static inline bool node_is(const road_layout *layout, uint32_t node, node_mark mark) {
    return (layout->graph->nodes.items[node].marks & mark) != 0;
}

static inline vec3 edge_chord(const road_graph *graph, const road_edge *edge) {
    return levelled(
        vec3_subtract(graph->nodes.items[edge->nodes[1]].position, graph->nodes.items[edge->nodes[0]].position));
}

static inline bool edge_is_one_way(const road_edge *edge) {
    return edge->lanes[0] == 0 || edge->lanes[1] == 0;
}

static inline bool edge_is_avenue(const road_edge *edge) {
    return edge->lanes[0] > 1;
}

/* From the middle to the kerb. A one-way street is given the room of a two-way one, so that it can become one. */
static inline double edge_room(const road_sizes *sizes, const road_edge *edge) {
    return (edge_is_avenue(edge) ? edge->lanes[0] : 1) * sizes->lane;
}

/* Whether a street just passes through: it has two arms with the same lanes. */
bool node_is_bend(const road_layout *layout, uint32_t node);

/* The end by which a street leaves a node of two arms, if it arrives by `end`. */
uint32_t end_beyond(const road_layout *layout, uint32_t end);

/* Of the middle of a roundabout's lane. */
double ring_radius(const road_layout *layout, uint32_t node);

/* The length of ring that a junction on it takes on each side of an arm. */
double ring_trim(const road_layout *layout, uint32_t end);

/* How much of the edge the junction at this end takes. */
double end_trim(const road_layout *layout, uint32_t end);

/* The most that it would take if any other edges were removed. */
double end_reserve(const road_layout *layout, uint32_t end);

/* What is left of the edge between its two reserves. */
double edge_slack(const road_layout *layout, uint32_t edge);

bool graph_copy(arena *arena, const road_graph *from, road_graph *to);
box3 graph_bounds(const road_graph *graph); /* of its nodes */
uint64_t graph_hash(uint64_t hash, const road_graph *graph);

/* For sets_find and sets_join: each index starts as a set of its own. */
uint32_t *sets_singly(arena *arena, size_t count);

/* Joins their sets, and is false if those were one already. */
static inline bool sets_unite(uint32_t *sets, uint32_t a, uint32_t b) {
    bool were_apart = sets_find(sets, a) != sets_find(sets, b);
    sets_join(sets, a, b);
    return were_apart;
}

#endif

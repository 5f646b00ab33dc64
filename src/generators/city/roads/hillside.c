/* Bends a draft to steep land, on which a plain grid has few streets that keep to the grade. */
#include "generators/city/roads/draft.h"
#include "generators/terrain/build.h"

/* In blocks. A node goes up to two of these along each axis, which is near enough for a reroll to snap to it. */
#define SLIDE 0.1
#define LEVEL_SHARE 0.5 /* of a street, about what its junctions and their approaches leave to climb on */

enum { PASSES = 4 };

/* The streets that the node would lose at this place, with a fraction for those that it nearly would. */
static double loss_at(const drafter *drafter, const neighbours *neighbours, uint32_t node, vec3 place) {
    const road_graph *graph = &drafter->graph;
    if (!land_is_buildable(drafter, place)) return MOST_ARMS;
    double height = field_height(drafter->ground, place.x, place.z), loss = 0;
    for (uint32_t end = neighbours->first[node]; end != NO_INDEX; end = neighbours->next[end]) {
        vec3 other = node_place(graph, node_of(graph, end ^ 1));
        double other_height = field_height(drafter->ground, other.x, other.z);
        if (other_height < drafter->ground->sea_level) continue;
        double allowed = LEVEL_SHARE * drafter->city->options->grade / 100 * vec3_distance(place, other);
        loss += clamp((fabs(other_height - height) - allowed) / (2 * drafter->earthwork), 0, 1);
    }
    return loss;
}

static void slide(drafter *drafter, const neighbours *neighbours, uint32_t node, vec3 home) {
    double step = SLIDE * drafter->city->options->block, least = INFINITY;
    for (int x = -2; x <= 2; x++) {
        for (int z = -2; z <= 2; z++) {
            vec3 place = vec3_add_scaled(home, (vec3){x, 0, z}, step);
            double loss = loss_at(drafter, neighbours, node, place) + 0.02 * (x * x + z * z);
            if (loss < least) least = loss, drafter->graph.nodes.items[node].position = place;
        }
    }
}

static bool slide_nodes(drafter *drafter, const neighbours *neighbours) {
    const road_graph *graph = &drafter->graph;
    const road_node *homes = arena_copy(drafter->scratch, graph->nodes.items, graph->nodes.count, sizeof *homes);
    TRY(homes);
    for (int pass = 0; pass < PASSES; pass++) {
        for (uint32_t node = 0; node < graph->nodes.count; node++) {
            if (node % 1024 == 0)
                TRY(progress(drafter->scratch->context, "fitting streets", (double)pass / PASSES));
            slide(drafter, neighbours, node, homes[node].position);
        }
    }
    return true;
}

static bool add_diagonals(drafter *drafter, const neighbours *neighbours) {
    road_graph *graph = &drafter->graph;
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        for (uint32_t a = neighbours->first[node]; a != NO_INDEX; a = neighbours->next[a]) {
            for (uint32_t b = neighbours->next[a]; b != NO_INDEX; b = neighbours->next[b]) {
                road_edge edge = {
                    {node_of(graph, a ^ 1), node_of(graph, b ^ 1)}, .lanes = {1, 1}, .is_spare = true};
                if (fabs(vec3_dot(heading_of(graph, a), heading_of(graph, b))) < 0.6)
                    TRY(LIST_PUSH(drafter->scratch, graph->edges, edge));
            }
        }
    }
    return true;
}

bool hillside_bend_draft(drafter *drafter) {
    neighbours neighbours;
    return neighbours_find(drafter, &neighbours) && add_diagonals(drafter, &neighbours) &&
           slide_nodes(drafter, &neighbours);
}

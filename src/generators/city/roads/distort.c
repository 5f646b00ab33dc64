/* Jitter and warp. Both are functions of the place alone, so that a district that is drawn again still meets the
 * rest, and a street runs smoothly through a junction. */
#include "generators/city/roads/draft.h"
#include "geometry/noise.h"

#define MOST_BEND 0.3
#define WARP_WAVELENGTH 5.0 /* in blocks, as are the next two */
#define WARP_REACH 2.0
#define JITTER_REACH 0.25

static vec3 displaced(const drafter *drafter, vec3 place) {
    const city_options *options = drafter->city->options;
    uint64_t cell = hash_number(hash_number(0, floor(place.x + 0.123) + 0.0), floor(place.z + 0.123) + 0.0);
    random_stream random = random_make(drafter->level_seed, "jitter", cell);
    double shift[2];
    for (int axis = 0; axis < 2; axis++) {
        noise noise = {NOISE_GRADIENT,
                       hash_integer(drafter->level_seed, (uint64_t)axis + 1),
                       WARP_WAVELENGTH * options->block,
                       .octaves = 1,
                       .gain = 0.5,
                       .lacunarity = 2};
        shift[axis] = options->jitter * JITTER_REACH * random_between(&random, -1, 1);
        if (options->warp > 0) shift[axis] += options->warp * WARP_REACH / 2 * noise_at(&noise, place.x, place.z);
    }
    return (vec3){place.x + shift[0] * options->block, 0, place.z + shift[1] * options->block};
}

/* A Catmull-Rom spline through the junctions of a line of the grid has this tangent. */
static double bend_at(const drafter *drafter, vec3 place, vec3 step, vec3 chord) {
    vec3 tangent =
        vec3_subtract(displaced(drafter, vec3_add(place, step)), displaced(drafter, vec3_subtract(place, step)));
    double ahead = vec3_dot(tangent, chord);
    return ahead > 0 ? clamp(vec3_dot(tangent, right_of(chord)) / ahead, -MOST_BEND, MOST_BEND) + 0.0 : 0;
}

void distort_graph(drafter *drafter) {
    const city_options *options = drafter->city->options;
    road_graph *graph = &drafter->graph;
    if (options->jitter == 0 && options->warp == 0) return;
    for (road_edge *edge = graph->edges.items; edge < graph->edges.items + graph->edges.count; edge++) {
        vec3 ends[] = {node_place(graph, edge->nodes[0]), node_place(graph, edge->nodes[1])};
        vec3 step = vec3_scale(vec3_normalize(edge_chord(graph, edge)), options->block);
        vec3 chord = vec3_subtract(displaced(drafter, ends[1]), displaced(drafter, ends[0]));
        for (int end = 0; end < 2; end++) edge->bends[end] = bend_at(drafter, ends[end], step, chord);
    }
    for (size_t i = 0; i < graph->nodes.count; i++)
        graph->nodes.items[i].position = displaced(drafter, graph->nodes.items[i].position);
}

#include "support/shapes.h"

#include "level/level.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

scratch_path shape_recipe(const char *name, const char *format, ...) {
    char text[4096] = "generator: shape\n";
    size_t length = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text + length, sizeof text - length, format, arguments);
    va_end(arguments);
    return scratch_write(name, text);
}

mw_level *shape_of(const char *nodes) {
    return given_level_from(shape_recipe("shape.yaml", "nodes: {%s}", nodes).text, NULL, 1);
}

typedef struct edge {
    float ends[6];
} edge;

static int compare_edges(const void *a, const void *b) {
    const float *first = ((const edge *)a)->ends, *second = ((const edge *)b)->ends;
    for (int i = 0; i < 6; i++)
        if (first[i] != second[i]) return first[i] < second[i] ? -1 : 1;
    return 0;
}

static edge edge_between(const float *from, const float *to) {
    return (edge){{from[0], from[1], from[2], to[0], to[1], to[2]}};
}

double closed_volume(const mw_mesh *mesh) {
    size_t total = 0, count = 0;
    double volume = 0;
    for (size_t p = 0; p < mesh->primitive_count; p++) total += mesh->primitives[p].index_count;
    edge *edges = calloc(total + 1, sizeof *edges);
    for (const mw_primitive *part = mesh->primitives; part < mesh->primitives + mesh->primitive_count; part++) {
        for (size_t i = 0; i < part->index_count; i += 3) {
            const float *at[3];
            for (size_t k = 0; k < 3; k++) at[k] = part->positions + 3 * (size_t)part->indices[i + k];
            for (size_t k = 0; k < 3; k++) edges[count++] = edge_between(at[k], at[(k + 1) % 3]);
            volume +=
                vec3_dot(vec3_from_floats(at[0]), vec3_cross(vec3_from_floats(at[1]), vec3_from_floats(at[2]))) / 6;
        }
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    for (size_t i = 0; i < count; i++) {
        edge back = edge_between(edges[i].ends + 3, edges[i].ends);
        if (i > 0 && compare_edges(&edges[i - 1], &edges[i]) == 0) fail_msg("an edge has more than two faces");
        if (!bsearch(&back, edges, count, sizeof *edges, compare_edges)) fail_msg("an edge has only one face");
    }
    free(edges);
    return volume;
}

box3 bounds_of(const mw_level *level) {
    return mesh_bounds(level->meshes, &AFFINE_IDENTITY);
}

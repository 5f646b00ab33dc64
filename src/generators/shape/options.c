#include "generators/shape/options.h"

#include <stddef.h>

/* clang-format off */
#define FIELD(name) offsetof(shape_options, name)
#define QUANTITIES LIST_OF(named_quantity, .type = OPTION_QUANTITY, .offset = offsetof(named_quantity, value), \
                           .low = -1e9, .high = 1e9)
static const option shape_list[] = {
    {"generator", OPTION_TEXT, FIELD(generator), "shape", .is_required = true},
    {"values", OPTION_MAP, FIELD(values), "Named numbers, drawn once, that any expression may use.",
     .high = MOST_VALUES, QUANTITIES},
    {"nodes", OPTION_MAP, FIELD(nodes), "The graph, in any order. Each node has one of the keys below.",
     .is_required = true, .low = 1, .high = MOST_NODES,
     LIST_OF(node_options, .type = OPTION_GROUP, .offset = offsetof(node_options, source), .table = &node_option_table)},
    {"output", OPTION_TEXT, FIELD(output), .help = "The node that is the shape. Default: the last."},
    {"collider", OPTION_TEXT, FIELD(collider), .help = "The node that is its collider, which may be the output. Default: none."},
    {"stats", OPTION_MAP, FIELD(stats), "Numbers for the game, from the values, the metrics, earlier stats and measures "
     "such as barrel.volume.", .high = MOST_VALUES, QUANTITIES},
    {"segments", OPTION_INTEGER, FIELD(segments), "Edges in a full circle of a primitive.", "48", .low = 3, .high = 512},
    {"crease", OPTION_NUMBER, FIELD(crease), "Faces that meet at more than this keep a sharp edge; 0 shows every facet.",
     "40", .unit = "degrees", .high = 180},
    {"max_triangles", OPTION_INTEGER, FIELD(max_triangles), "The most that a node may make. All together may make 20 "
     "times that.", "1000000", .low = 1, .high = 5e7},
    {"max_parts", OPTION_INTEGER, FIELD(max_parts), "check fails a shape of more separate surfaces. Default: any.",
     .low = 1, .high = 1e6},
};
const option_table shape_option_table = TABLE("a shape", shape_list, false);
/* clang-format on */

#include "generators/terrain/constraints/options.h"

#include <stddef.h>

enum { MOST_RULES = 256, MOST_WALK_POINTS = 64 };

/* clang-format off */
#define PLACE .low = 2, .high = 2, LIST_OF(double, .type = OPTION_NUMBER, .unit = "metres", .low = -1e9, .high = 1e9)
#define LENGTH .unit = "metres", .low = 1e-3, .high = 1e6
#define BANK {"bank", OPTION_NUMBER, FIELD(bank), "The slope of the ground that is cut or filled beside it.", "32", \
              .unit = "degrees", .low = 5, .high = 80}

#define FIELD(name) offsetof(spot_options, name)
static const option spot_list[] = {
    {"at", OPTION_LIST, FIELD(at), "Where: X, Z.", .is_required = true, PLACE},
    {"height", OPTION_NUMBER, FIELD(height), "The height of the ground there.", .is_required = true, .unit = "metres",
     .high = 1e6},
    {"radius", OPTION_NUMBER, FIELD(radius), "How far the land around rises or sinks with it. Default: a step, or four "
     "times the change if that is more.", LENGTH},
};
#undef FIELD

#define FIELD(name) offsetof(pad_options, name)
static const option pad_list[] = {
    {"at", OPTION_LIST, FIELD(at), "Its middle: X, Z.", .is_required = true, PLACE},
    {"radius", OPTION_NUMBER, FIELD(radius), "Of a round pad.", LENGTH},
    {"size", OPTION_LIST, FIELD(size), "Of a rectangular pad: along x and z, or one number for a square.", .low = 1,
     .high = 2, LIST_OF(double, .type = OPTION_NUMBER, LENGTH)},
    {"turn", OPTION_NUMBER, FIELD(turn), "Turns the rectangle from +X towards +Z.", "0", .unit = "degrees", .low = -360,
     .high = 360},
    {"height", OPTION_NUMBER, FIELD(height), "Default: the mean of the ground under it, but above the sea.",
     .unit = "metres", .high = 1e6},
    BANK,
};
#undef FIELD

#define FIELD(name) offsetof(sight_options, name)
static const option sight_list[] = {
    {"from", OPTION_LIST, FIELD(from), "One end: X, Z.", .is_required = true, PLACE},
    {"to", OPTION_LIST, FIELD(to), "The other end.", .is_required = true, PLACE},
    {"eyes", OPTION_LIST, FIELD(eyes), "Heights above the ground or the sea: at each end, or one for both.", "1.7",
     .low = 1, .high = 2, LIST_OF(double, .type = OPTION_NUMBER, .unit = "metres", .low = 0.1, .high = 1e6)},
};
#undef FIELD

#define FIELD(name) offsetof(road_options, name)
static const option road_list[] = {
    {"from", OPTION_LIST, FIELD(from), "Where it starts: X, Z.", .is_required = true, PLACE},
    {"to", OPTION_LIST, FIELD(to), "Where it ends.", .is_required = true, PLACE},
    {"name", OPTION_TEXT, FIELD(name), .help = "Of its route in the level. Default: road0, road1 and so on."},
    {"grade", OPTION_NUMBER, FIELD(grade), "The most that it climbs in 100 m.", "12", .unit = "percent", .low = 0.5,
     .high = 100},
    {"width", OPTION_NUMBER, FIELD(width), "From edge to edge.", "6", .unit = "metres", .low = 1e-3, .high = 1000},
    {"earthworks", OPTION_NUMBER, FIELD(earthworks), "The deepest cut and the highest fill along its middle.", "12",
     LENGTH},
    BANK,
};
#undef FIELD

#define FIELD(name) offsetof(walk_options, name)
static const option walk_list[] = {
    {"points", OPTION_LIST, FIELD(points), "Places, each X, Z.", .is_required = true, .low = 2, .high = MOST_WALK_POINTS,
     LIST_OF(number_pair, .type = OPTION_LIST, PLACE)},
    {"width", OPTION_NUMBER, FIELD(width), "Of a path, if one has to be cut.", "2", .unit = "metres", .low = 1e-3,
     .high = 1000},
    {"earthworks", OPTION_NUMBER, FIELD(earthworks), "The deepest cut and the highest fill of such a path.", "12",
     LENGTH},
};
#undef FIELD

static const option_table spot_table = TABLE("a height", spot_list, false), pad_table = TABLE("a pad", pad_list, false),
                          sight_table = TABLE("a line of sight", sight_list, false),
                          road_table = TABLE("a road", road_list, false),
                          walk_table = TABLE("a set of reachable points", walk_list, false);

#define FIELD(name) offsetof(constraint_options, name)
#define RULES(item, of) .high = MOST_RULES, LIST_OF(item, .type = OPTION_GROUP, .table = &(of))
static const option constraint_list[RULE_KIND_COUNT] = {
    {"heights", OPTION_LIST, FIELD(spots), "Places that have a given height.", RULES(spot_options, spot_table)},
    {"pads", OPTION_LIST, FIELD(pads), "Flat ground to build on.", RULES(pad_options, pad_table)},
    {"sights", OPTION_LIST, FIELD(sights), "Pairs of places that see each other.", RULES(sight_options, sight_table)},
    {"roads", OPTION_LIST, FIELD(roads), "Roads of limited grade.", RULES(road_options, road_table)},
    {"reachable", OPTION_LIST, FIELD(walks), "Sets of places that can be walked between, on dry ground no steeper than "
     "\"walkable_slope\".", RULES(walk_options, walk_table)},
};
const option_table constraint_option_table = TABLE("the constraints", constraint_list, false);
/* clang-format on */

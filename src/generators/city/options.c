#include "generators/city/options.h"

#include <stddef.h>

#define WEIGHT                                                                                                     \
    {                                                                                                              \
        "weight", OPTION_NUMBER, FIELD(weight), "How often it is drawn, against the others.", "1", .low = 1e-6,    \
                                                                                                   .high = 1e6     \
    }

/* clang-format off */
#define FIELD(name) offsetof(road_tile_options, name)
static const option tile_list[] = {
    {"drawing", OPTION_TEXT, FIELD(drawing), "Lines of text: + and o for junctions and roundabouts, and between them "
     "- | / \\ for streets, = H for avenues and < > ^ v for one-way streets.", .is_required = true},
    WEIGHT,
    {"turn", OPTION_BOOL, FIELD(is_turned), "It may be turned and mirrored.", .fallback = "true"},
};
static const option_table tile_table = TABLE("a tile", tile_list, true);
#undef FIELD

#define FIELD(name) offsetof(successor_options, name)
static const option successor_list[] = {
    {"to", OPTION_TEXT, FIELD(symbols), "The symbols that take its place.", .is_required = true},
    WEIGHT,
};
static const option_table successor_table = TABLE("a rule", successor_list, true);
#undef FIELD

#define FIELD(name) offsetof(lsystem_options, name)
static const option lsystem_list[] = {
    {"axiom", OPTION_TEXT, FIELD(axiom), "The symbols to start from.", .is_required = true},
    {"rules", OPTION_MAP, FIELD(rules), "For a symbol, what it becomes; from a list, one is drawn each time.",
     LIST_OF(production_options, .type = OPTION_LIST, .offset = offsetof(production_options, successors), .low = 1,
             .high = 64, LIST_OF(successor_options, .type = OPTION_GROUP, .table = &successor_table))},
    {"iterations", OPTION_INTEGER, FIELD(iterations), "How many times the rules are applied.", "6", .high = 1000},
    {"draw", OPTION_MAP, FIELD(draw), "For a symbol of your own, the turtle's commands that it stands for.",
     LIST_OF(symbol_options, .type = OPTION_TEXT, .offset = offsetof(symbol_options, commands))},
    {"angle", OPTION_RANGE, FIELD(angle), "Of each turn.", "90", .unit = "degrees", .high = 180},
    {"snap", OPTION_NUMBER, FIELD(snap), "A street that ends this near to another joins it. Default: 0.45 blocks.",
     .unit = "metres", .low = 1, .high = 1000},
    {"limit", OPTION_INTEGER, FIELD(limit), "The most symbols that it may grow to.", "1000000", .low = 1, .high = 2e7},
};
static const option_table lsystem_table = TABLE("an L-system", lsystem_list, false);
#undef FIELD

#define FIELD(name) offsetof(city_options, name)
static const option city_list[] = {
    {"generator", OPTION_TEXT, FIELD(generator), "Which generator makes the level: city.", .is_required = true},
    {"roads", OPTION_CHOICE, FIELD(method), "How the streets are laid out. Default: tiles or lsystem if that option is "
     "given, or else patterns.", .choices = (const char *const[]){"patterns", "tiles", "lsystem", NULL}},
    {"size", OPTION_LIST, FIELD(size), "Junctions of the full grid along each side, or along x and z. Default: 12; all of "
     "a terrain; or as far as an L-system goes.", .low = 1, .high = 2,
     LIST_OF(int32_t, .type = OPTION_INTEGER, .low = 2, .high = MOST_SIDE)},
    {"block", OPTION_NUMBER, FIELD(block), "From one junction of the grid to the next, or one step of the turtle.", "80",
     .unit = "metres", .low = 30, .high = 1000},
    {"pattern", OPTION_INTEGER, FIELD(pattern), "Junctions along the side of a pattern, and of a district.", "4",
     .low = 2, .high = MOST_SIDE},
    {"remove", OPTION_NUMBER, FIELD(remove), "The share of the grid's streets that is removed, as far as the rest stay "
     "connected. With tiles: of the streets between them.", "0.25", .high = 1},
    {"dead_ends", OPTION_NUMBER, FIELD(dead_ends), "How readily a removal leaves a dead end; at 0, only if \"remove\" "
     "cannot be met otherwise.", "0.25", .high = 1},
    {"tiles", OPTION_LIST, FIELD(tiles), "Your own patterns.", .low = 1, .high = 1000,
     LIST_OF(road_tile_options, .type = OPTION_GROUP, .table = &tile_table)},
    {"lsystem", OPTION_GROUP, FIELD(lsystem), "Rules whose result a turtle walks.", .table = &lsystem_table},
    {"jitter", OPTION_NUMBER, FIELD(jitter), "How far each junction strays; 1 is a quarter of a block.", "0", .high = 1},
    {"warp", OPTION_NUMBER, FIELD(warp), "How much whole streets wind.", "0", .high = 1},
    {"avenues", OPTION_INTEGER, FIELD(avenues), "With patterns, one line of the grid in this many is an avenue, and is "
     "never removed; 0 for none.", "0", .high = MOST_SIDE},
    {"avenue_lanes", OPTION_INTEGER, FIELD(avenue_lanes), "An avenue's lanes each way.", "2", .low = 2, .high = MOST_LANES},
    {"one_way", OPTION_NUMBER, FIELD(one_way), "The share of streets that are one-way, as far as every lane can still be "
     "reached.", "0", .high = 1},
    {"roundabouts", OPTION_NUMBER, FIELD(roundabouts), "The share of junctions that are roundabouts, where there is room.",
     "0", .high = 1},
    {"signals", OPTION_NUMBER, FIELD(signals), "The share of junctions that have traffic lights. The busiest come "
     "first.", "0.25", .high = 1},
    {"lane_width", OPTION_NUMBER, FIELD(lane_width), "Of a driving lane.", "3.5", .unit = "metres", .low = 2, .high = 6},
    {"sidewalk_width", OPTION_NUMBER, FIELD(sidewalk_width), "On each side of every street.", "2.5", .unit = "metres",
     .low = 0.5, .high = 8},
    {"speed_limit", OPTION_NUMBER, FIELD(speed_limit), "On streets. On avenues it is a fifth more.", "50", .unit = "km/h",
     .low = 5, .high = 200},
    {"terrain", OPTION_FILE, FIELD(terrain), .help = "A terrain recipe, in the middle of whose land the town is built."},
    {"grade", OPTION_NUMBER, FIELD(grade), "The most that a street climbs in 100 m.", "12", .unit = "percent", .low = 0.5,
     .high = 50},
    {"longest_span", OPTION_NUMBER, FIELD(longest_span), "The longest street that leads over water or through a hill; 0 for "
     "none.", "400", .unit = "metres", .high = 5000},

    TOWN_OPTIONS(FIELD(town)),
};
const option_table city_option_table = TABLE("a city recipe", city_list, false);
/* clang-format on */

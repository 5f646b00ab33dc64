#include "generators/cavern/options.h"

#include "analysis/platformer/platformer.h"

#include <stddef.h>

#define PAIR(least, most)                                                                                          \
    .low = 2, .high = 2, LIST_OF(int32_t, .type = OPTION_INTEGER, .low = (least), .high = (most))
#define SIZE(least, most)                                                                                          \
    .low = 1, .high = 2, LIST_OF(int32_t, .type = OPTION_INTEGER, .low = (least), .high = (most))

enum { LONGEST_MAP = MOST_ROOMS_A_SIDE * MOST_ROOM_SIDE, MOST_ROOMS = MOST_ROOMS_A_SIDE * MOST_ROOMS_A_SIDE };

const char *const tile_names[] = {"open", "solid", "lava", "spikes", NULL};

/* clang-format off */
#define FIELD(name) offsetof(template_options, name)
static const option template_list[] = {
    {"file", OPTION_FILE, FIELD(file), .help = "A text with a line a row: # solid, . open, ~ lava, ^ or v spikes, ? any."},
    {"rows", OPTION_LIST, FIELD(rows), "The same, in the recipe.", .high = MOST_ROOM_SIDE,
     LIST_OF(const char *, .type = OPTION_TEXT)},
    {"room", OPTION_LIST, FIELD(room), "The column and row of the room that it is for. Default: any.",
     PAIR(0, MOST_ROOMS_A_SIDE - 1)},
    {"count", OPTION_INTEGER, FIELD(count), "How many rooms use it.", "1", .high = MOST_ROOMS},
};
static const option_table template_table = TABLE("a template", template_list, true);
#undef FIELD

#define FIELD(name) offsetof(tile_pin_options, name)
static const option pin_list[] = {
    {"at", OPTION_LIST, FIELD(at), "The x and y of a tile, from 0 at the top left.", .is_required = true,
     PAIR(0, LONGEST_MAP - 1)},
    {"tile", OPTION_CHOICE, FIELD(tile), "What is there.", .is_required = true, .choices = tile_names},
    {"size", OPTION_LIST, FIELD(size), "The width and height of a rectangle of them.", "1", SIZE(1, LONGEST_MAP)},
};
static const option_table pin_table = TABLE("a pin", pin_list, false);
#undef FIELD

#define FIELD(name) offsetof(cavern_options, name)
static const option cavern_list[] = {
    {"generator", OPTION_TEXT, FIELD(generator), "Which generator makes the level: cavern.", .is_required = true},
    {"movement", OPTION_CHOICE, FIELD(movement), "Whether the player flips gravity or jumps.", "flip",
     .choices = (const char *const[]){"flip", "jump", NULL}},
    {"jump_height", OPTION_INTEGER, FIELD(jump_height), "The highest ledge that a jump reaches.", "3", .unit = "tiles",
     .low = 2, .high = MOST_JUMP_HEIGHT},
    {"jump_distance", OPTION_INTEGER, FIELD(jump_distance), "How far a full jump goes on level ground.", "5",
     .unit = "tiles", .low = 2, .high = MOST_JUMP_DISTANCE},
    {"rooms", OPTION_LIST, FIELD(rooms), "Rooms across and down.", "[4, 4]", SIZE(1, MOST_ROOMS_A_SIDE)},
    {"room_size", OPTION_LIST, FIELD(room_size), "The tiles across and down a room, with its walls.", "[12, 10]",
     SIZE(LEAST_ROOM_SIDE, MOST_ROOM_SIDE)},
    {"start", OPTION_LIST, FIELD(start), "The column and row of the start's room. Default: any.",
     PAIR(0, MOST_ROOMS_A_SIDE - 1)},
    {"goal", OPTION_LIST, FIELD(goal), "Those of the goal's. Default: the furthest from the start.",
     PAIR(0, MOST_ROOMS_A_SIDE - 1)},
    {"hazards", OPTION_LIST, FIELD(hazards), "The kinds that appear; none or [] for neither.", "[\"lava\", \"spikes\"]", .high = 2,
     LIST_OF(int32_t, .type = OPTION_CHOICE, .choices = (const char *const[]){"lava", "spikes", "none", NULL})},
    {"obstacles", OPTION_NUMBER, FIELD(obstacles), "The share of the rooms that could be obstacles which are.", "0.8",
     .high = 1},
    {"keys", OPTION_INTEGER, FIELD(keys), "Keys, each with a gate on the way to the goal.", "0", .high = MOST_KEYS},
    {"collectibles", OPTION_INTEGER, FIELD(collectibles), "Things to pick up, in dead ends first. Default: one for "
     "every four rooms.", .high = MOST_COLLECTIBLES_A_ROOM * MOST_ROOMS},
    {"loops", OPTION_INTEGER, FIELD(loops), "The most extra doors, which make circuits. Default: one for every eight "
     "rooms.", .high = MOST_ROOMS},
    {"drops", OPTION_INTEGER, FIELD(drops), "The most extra doors that are drops, with no sure way back through them.",
     "0", .high = MOST_ROOMS},
    {"open", OPTION_RANGE, FIELD(open), "The share of a room's tiles that the solver aims to open.", "[0.46, 0.62]",
     .low = 0.1, .high = 0.9},
    {"templates", OPTION_LIST, FIELD(templates), "Rooms, or parts of rooms, drawn by hand.", .high = 1000,
     LIST_OF(template_options, .type = OPTION_GROUP, .table = &template_table)},
    {"pins", OPTION_LIST, FIELD(pins), "Tiles that every level has.", .high = 10000,
     LIST_OF(tile_pin_options, .type = OPTION_GROUP, .table = &pin_table)},
    {"solver", OPTION_CHOICE, FIELD(solver), "What finds the graph and the rooms.", "native",
     .choices = (const char *const[]){"native", "clingo", NULL}},
    {"rules", OPTION_FILE, FIELD(rules), .help = "An .lp file of your own constraints, for clingo."},
    {"time_limit", OPTION_NUMBER, FIELD(time_limit), "The longest that clingo may take over a level.", "120",
     .unit = "seconds", .low = 0.001, .high = 1e6},
    {"depth", OPTION_NUMBER, FIELD(depth), "How far a model of the map is extruded. A tile is a metre wide.", "3",
     .unit = "metres", .low = 0.1, .high = 100},
};
const option_table cavern_option_table = TABLE("a cavern recipe", cavern_list, false);
/* clang-format on */

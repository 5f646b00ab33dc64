#include "generators/modules/dressing/options.h"

#include "generators/models.h"

#include <stddef.h>

#define HOSTS                                                                                                      \
    .help = "The pieces that may hold them, by the stem of their file. Default: any.",                             \
    .element = &(const option){.type = OPTION_TEXT}, .item_size = sizeof(const char *)

/* clang-format off */
#define FIELD(name) offsetof(prop_options, name)
static const option prop_list[] = {
    {"file", OPTION_FILE, FIELD(file), "The model or shape recipe, with +Y up and its front towards +Z.",
     .is_required = true},
    MODELS_VARIANTS_OPTION(FIELD(variants)),
    {"count", OPTION_INTEGER, FIELD(count), "Exactly how many.", "1", .high = 1e6},
    {"scale", OPTION_NUMBER, FIELD(scale), "Resizes the model.", "1", .low = 1e-4, .high = 1e4},
    {"place", OPTION_CHOICE, FIELD(mounting), "floor is anywhere off the way; edge stands with its back to a wall; wall "
     "hangs.", "floor", .choices = (const char *const[]){"floor", "edge", "wall", NULL}},
    {"height", OPTION_NUMBER, FIELD(height), "From the floor to the middle of a prop on a wall. Default: 1.6.",
     .unit = "metres", .high = 1e4},
    {"in", OPTION_LIST, FIELD(hosts), HOSTS},
};
const option_table prop_option_table = {"a prop", prop_list, COUNT_OF(prop_list), true};
#undef FIELD

#define FIELD(name) offsetof(marker_options, name)
static const option marker_list[] = {
    {"type", OPTION_TEXT, FIELD(type), "What the game is to put there, such as enemy.", .is_required = true},
    {"count", OPTION_INTEGER, FIELD(count), "Exactly how many.", "1", .high = 1e6},
    {"min_distance", OPTION_NUMBER, FIELD(min_distance), "The least distance from the start, in a straight line.", "0",
     .unit = "metres", .high = 1e7},
    {"spacing", OPTION_NUMBER, FIELD(spacing), "The least distance between two of these. No two markers are ever "
     "nearer than the agent is wide.", "0", .unit = "metres", .high = 1e7},
    {"in", OPTION_LIST, FIELD(hosts), HOSTS},
};
const option_table marker_option_table = {"a marker", marker_list, COUNT_OF(marker_list), true};
/* clang-format on */

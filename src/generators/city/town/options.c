#include "generators/city/town/options.h"

#include "generators/models.h"

/* clang-format off */
#define FIELD(name) offsetof(building_options, name)
static const option building_list[] = {
    {"file", OPTION_FILE, FIELD(file), "A model or a shape recipe, with +Y up. Its origin may be anywhere.",
     .is_required = true},
    {"scale", OPTION_NUMBER, FIELD(scale), "Resizes it.", "1", .low = 1e-4, .high = 1e4},
    {"turn", OPTION_NUMBER, FIELD(turn), "Turns it about +Y, so that its front is to +Z, the street's side.", "0",
     .unit = "degrees", .low = -360, .high = 360},
    {"weight", OPTION_INTEGER, FIELD(weight), "How many cards it has in the deck.", "1", .high = 100},
    {"zone", OPTION_RANGE, FIELD(zone), "Where it stands, from 0 at the centre to 1 at the edge. Default: the taller, "
     "the more central.", .high = 1},
    MODELS_VARIANTS_OPTION(FIELD(variants)),
};
const option_table building_option_table = TABLE("a building", building_list, true);
#undef FIELD

#define FIELD(name) offsetof(furniture_options, name)
static const option furniture_list[] = {
    {"file", OPTION_FILE, FIELD(file), "A model or a shape recipe, with +Y up and its foot at the origin.",
     .is_required = true},
    {"scale", OPTION_NUMBER, FIELD(scale), "Resizes it.", "1", .low = 1e-4, .high = 1e4},
    {"turn", OPTION_NUMBER, FIELD(turn), "Turns it about +Y, so that its front is to +Z, the road's side.", "0",
     .unit = "degrees", .low = -360, .high = 360},
    {"spacing", OPTION_NUMBER, FIELD(spacing), "About how far apart two of these are on one side of a street.", "30",
     .unit = "metres", .low = 3, .high = 1e5},
    MODELS_VARIANTS_OPTION(FIELD(variants)),
};
const option_table furniture_option_table = TABLE("street furniture", furniture_list, true);
/* clang-format on */

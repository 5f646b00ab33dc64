#include "generators/terrain/scatter/options.h"

#include "generators/models.h"

#include <stddef.h>

/* clang-format off */
#define FIELD(name) offsetof(clump_options, name)
static const option clump_list[] = {
    {"wavelength", OPTION_NUMBER, FIELD(wavelength), "About how wide a clump and a clearing are.", "100",
     .unit = "metres", .low = 0.1, .high = 1e6},
    {"cover", OPTION_NUMBER, FIELD(cover), "About what share of the ground the clumps take.", "0.5", .high = 1},
};
static const option_table clump_table = TABLE("clumps", clump_list, true);
#undef FIELD

#define FIELD(name) offsetof(stroke_options, name)
static const option stroke_list[] = {
    {"points", OPTION_LIST, FIELD(points), "The places that the brush goes through, each X, Z.", .is_required = true,
     .low = 1, .high = 1000, LIST_OF(number_pair, .type = OPTION_LIST, .low = 2, .high = 2,
                                     LIST_OF(double, .type = OPTION_NUMBER, .unit = "metres", .low = -1e9, .high = 1e9))},
    {"radius", OPTION_NUMBER, FIELD(radius), "Of the brush. Its outer quarter fades out.", "20", .unit = "metres",
     .low = 1e-3, .high = 1e6},
    {"weight", OPTION_NUMBER, FIELD(weight), "The share of the places under it that are taken. 0 clears them.", "1",
     .high = 1},
};
static const option_table stroke_table = TABLE("a stroke", stroke_list, false);
#undef FIELD

#define FIELD(name) offsetof(scatter_options, name)
static const option scatter_list[] = {
    {"file", OPTION_FILE, FIELD(file), "The model or shape recipe, with +Y up and its foot at the origin.",
     .is_required = true},
    MODELS_VARIANTS_OPTION(FIELD(variants)),
    {"spacing", OPTION_NUMBER, FIELD(spacing), "The least distance between two of these, seen from above.", "10",
     .unit = "metres", .low = 0.05, .high = 1e5},
    {"scale", OPTION_RANGE, FIELD(scale), "Each is resized by a factor from this range.", "1", .low = 1e-4, .high = 1e4},
    {"turn", OPTION_RANGE, FIELD(turn), "Each is turned about +Y by an angle from this range.", "[0, 360]",
     .unit = "degrees", .low = -360, .high = 360},
    {"tilt", OPTION_NUMBER, FIELD(tilt), "0 stands upright, and 1 square to the slope.", "0", .high = 1},
    {"sink", OPTION_NUMBER, FIELD(sink), "How far its foot is under the ground.", "0", .unit = "metres", .low = -1e3,
     .high = 1e3},
    {"slope", OPTION_RANGE, FIELD(slope), "Only on ground this steep.", "[0, 90]", .unit = "degrees", .high = 90},
    {"height", OPTION_RANGE, FIELD(height), "Only on ground this high. Default: any.", .unit = "metres", .high = 1e6},
    {"layer", OPTION_LIST, FIELD(layers), "Only on ground that is mostly of these layers. Default: any.",
     LIST_OF(const char *, .type = OPTION_TEXT)},
    {"under_sea", OPTION_BOOL, FIELD(may_be_under_sea), "Also below the sea level.", .fallback = "false"},
    {"density", OPTION_NUMBER, FIELD(density), "The share of the places that are taken. With 0, things are only painted "
     "or added by hand.", "1", .high = 1},
    {"image", OPTION_FILE, FIELD(image), .help = "A grey .png or .r16 that spans the size and multiplies the density."},
    {"clumps", OPTION_GROUP, FIELD(clumps), "Noise that gathers them into woods and clearings.", .table = &clump_table},
    {"strokes", OPTION_LIST, FIELD(strokes), "Weights painted over density, image and clumps, and over each other.",
     .high = 1000, LIST_OF(stroke_options, .type = OPTION_GROUP, .table = &stroke_table)},
    {"radius", OPTION_NUMBER, FIELD(radius), "The circle that it shares with no thing of another entry, before scaling. "
     "Default: the model's.", .unit = "metres", .high = 1e4},
    {"apart", OPTION_NUMBER, FIELD(apart), "The least distance from the things of earlier entries.", "0",
     .unit = "metres", .high = 1e4},
    {"off_roads", OPTION_NUMBER, FIELD(off_roads), "The least distance from the edge of a road or a pad. Default: its "
     "radius.", .unit = "metres", .low = -1e4, .high = 1e4},
    {"near_roads", OPTION_NUMBER, FIELD(near_roads), "The greatest distance from the edge of a road. Default: any.",
     .unit = "metres", .high = 1e4},
};
const option_table scatter_option_table = TABLE("a scatter entry", scatter_list, true);
/* clang-format on */

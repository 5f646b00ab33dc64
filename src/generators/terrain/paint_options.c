#include "generators/terrain/options.h"

#include <stddef.h>

#define LENGTH .unit = "metres", .low = 1e-3, .high = 1e6

/* clang-format off */
#define FIELD(name) offsetof(patches_options, name)
static const option patches_list[] = {
    {"cover", OPTION_NUMBER, FIELD(cover), "About what share of the ground they cover.", "0.5", .high = 1},
    {"wavelength", OPTION_NUMBER, FIELD(wavelength), "The distance between them. Default: two steps.", LENGTH},
};
static const option_table patches_table = TABLE("a layer's noise", patches_list, true);
#undef FIELD

#define FIELD(name) offsetof(layer_options, name)
static const option layer_list[] = {
    {"name", OPTION_TEXT, FIELD(name), "Entries of one name paint the same layer.", .is_required = true},
    {"color", OPTION_LIST, FIELD(colours), "sRGB as \"#rrggbb\"; two are mottled together. Default: that of the "
     "earlier entry of this name, white under a texture, or what suits grass, sand, rock, snow, dirt or road.",
     .low = 1, .high = 2, LIST_OF(const char *, .type = OPTION_TEXT)},
    {"texture", OPTION_FILE, FIELD(texture), .help = "A .png that repeats over the layer, times its colour."},
    {"texture_size", OPTION_NUMBER, FIELD(texture_size), "The width of one repeat.", "16", LENGTH},
    {"height", OPTION_RANGE, FIELD(height), "Only between these heights.", .unit = "metres", .high = 1e6},
    {"slope", OPTION_RANGE, FIELD(slope), "Only between these slopes.", .unit = "degrees", .high = 90},
    {"curvature", OPTION_RANGE, FIELD(curvature), "Only between these: above 0 on crests, below in hollows.",
     .unit = "1 / metres", .low = -1e6, .high = 1e6},
    {"noise", OPTION_GROUP, FIELD(noise), "Only in patches.", .table = &patches_table},
    {"image", OPTION_FILE, FIELD(image), .help = "Only where this grey .png, which spans the size, is bright."},
    {"near", OPTION_CHOICE, FIELD(near), "Only on the constraints' roads and paths, or on their pads.",
     .choices = (const char *const[]){"road", "pad", NULL}},
    {"within", OPTION_NUMBER, FIELD(within), "And this far round them.", "0", .unit = "metres", .high = 1e4},
    {"opacity", OPTION_NUMBER, FIELD(opacity), "How much it hides of the entries before it.", "1", .high = 1},
    {"blend", OPTION_NUMBER, FIELD(blend), "How soft its edges are: 1 is 4 degrees, 2% of the volume's height or 1 m from a road.",
     "1", .high = 100},
    {"ragged", OPTION_NUMBER, FIELD(ragged), "How far noise moves its edges, in the same measure.", "0.5", .high = 100},
};
const option_table layer_option_table = TABLE("a layer", layer_list, true);
#undef FIELD

#define FIELD(name) offsetof(mesh_options, name)
static const option mesh_list[] = {
    {"resolution", OPTION_INTEGER, FIELD(resolution), "The most vertices along a side of the land; samples are "
     "skipped evenly to keep to it.", "1025", .low = 2, .high = MOST_RESOLUTION},
    {"chunk", OPTION_INTEGER, FIELD(chunk), "Cells along a side of one chunk.", "128", .low = 4, .high = 1024},
    {"lods", OPTION_INTEGER, FIELD(lods), "Simplified levels of detail, each with cells twice as wide.", "0",
     .high = MOST_LODS},
    {"texture", OPTION_INTEGER, FIELD(texture), "Pixels along a side of a chunk's texture. Default: one a sample, up "
     "to four a cell; four a cell if a layer has a texture.", .low = 2, .high = LARGEST_CHUNK_TEXTURE},
};
const option_table mesh_option_table = TABLE("a terrain's mesh", mesh_list, false);
/* clang-format on */

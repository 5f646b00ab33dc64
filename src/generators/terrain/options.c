#include "generators/terrain/options.h"

#include <stddef.h>

#define METRES .unit = "metres", .low = -1e7, .high = 1e7
#define LENGTH .unit = "metres", .low = 1e-3, .high = 1e6
#define TYPES "island", "levelled", "rising", "mountains", "valley", "crater", "noise"

const char *const stage_names[] = {"lattice", "surface", "displace", "constraints", "paint", "scatter", NULL};

/* clang-format off */
#define RELIEF_OPTIONS \
    {"heights", OPTION_RANGE, FIELD(relief.heights), "The lowest and the highest that the type goes. Default: what " \
     "suits it.", .unit = "metres", .high = 1e6}, \
    {"direction", OPTION_NUMBER, FIELD(relief.direction), "Which way it rises, or the valley runs: 0 is +X and 90 " \
     "is +Z.", "0", .unit = "degrees", .low = -360, .high = 360}, \
    {"wavelength", OPTION_NUMBER, FIELD(relief.wavelength), "The distance between its hills. Default: five steps.", \
     LENGTH}

#define FIELD(name) offsetof(region_options, name)
static const option region_list[] = {
    {"type", OPTION_CHOICE, FIELD(relief.type), "The type of the land there.", .is_required = true,
     .choices = (const char *const[]){TYPES, NULL}},
    {"area", OPTION_LIST, FIELD(area), "Its rectangle: X0, Z0, X1, Z1.", .is_required = true, .low = 4, .high = 4,
     LIST_OF(double, .type = OPTION_NUMBER, METRES)},
    {"blend", OPTION_NUMBER, FIELD(blend), "How wide its border is. Default: two steps.", .unit = "metres", .high = 1e6},
    RELIEF_OPTIONS,
};
static const option_table region_table = TABLE("a region", region_list, false);
#undef FIELD

#define FIELD(name) offsetof(terrain_options, name)
static const option terrain_list[] = {
    {"generator", OPTION_TEXT, FIELD(generator), "Which generator makes the level: terrain.", .is_required = true},
    {"type", OPTION_CHOICE, FIELD(relief.type), "The lie of the land. Default: island; noise if it is unbounded; "
     "heightmap if there is one.", .choices = (const char *const[]){TYPES, "heightmap", NULL}},
    {"size", OPTION_VECTOR, FIELD(size), "Width, height and length.", "[1024, 160, 1024]", LENGTH},
    {"step", OPTION_LIST, FIELD(step), "One cuboid of the lattice along x, y and z: each a number, or a list that "
     "repeats. Default: a sixteenth of the size.", .low = 1, .high = 3,
     LIST_OF(number_list, .type = OPTION_LIST, .low = 1, .high = MOST_CUBOIDS,
             LIST_OF(double, .type = OPTION_NUMBER, LENGTH))},
    {"resolution", OPTION_LIST, FIELD(resolution), "Samples along each side, or along x and z. Default: 513, or those "
     "of the heightmap.", .low = 1, .high = 2, LIST_OF(int32_t, .type = OPTION_INTEGER, .low = 2, .high = MOST_RESOLUTION)},
    {"dispersion", OPTION_NUMBER, FIELD(dispersion), "How far a point strays from the middle of its cuboid.", "0.6",
     .high = 1},
    RELIEF_OPTIONS,
    {"regions", OPTION_LIST, FIELD(regions), "Rectangles of other types; later ones lie over earlier ones.",
     .high = 1000, LIST_OF(region_options, .type = OPTION_GROUP, .table = &region_table)},
    {"heightmap", OPTION_FILE, FIELD(heightmap), .help = "An 8- or 16-bit .png, or an .r16, that spans the size."},
    {"lattice", OPTION_FILE, FIELD(lattice), .help = "A text table of points, each of which takes the place of the nearest."},
    {"points", OPTION_LIST, FIELD(points), "The same, in the recipe. These are pinned.",
     LIST_OF(vec3, .type = OPTION_VECTOR, METRES)},
    {"unbounded", OPTION_BOOL, FIELD(is_unbounded), "The land goes on for ever, and the size is that of one chunk.",
     .fallback = "false"},
    {"subdivide", OPTION_BOOL, FIELD(is_subdivided), "Round the faces between the points off.", .fallback = "true"},
    {"smoothing", OPTION_INTEGER, FIELD(smoothing), "Passes that soften the subdivided surface; each reaches an eighth "
     "of a step.", "2", .high = 64},
    {"displace", OPTION_LIST, FIELD(displace), "Maps that add detail; [] for none. Default: one of gradient noise, or "
     "none over a heightmap.", .high = MOST_DISPLACE_MAPS,
     LIST_OF(displace_options, .type = OPTION_GROUP, .table = &displace_option_table)},
    {"erosion", OPTION_GROUP, FIELD(erosion), "Gullies, fans and scree.", .table = &erosion_option_table},
    {"sea_level", OPTION_NUMBER, FIELD(sea_level), "0 for no sea. Default: a tenth of the height for an island, or else 0.",
     .unit = "metres", .high = 1e6},
    {"constraints", OPTION_GROUP, FIELD(constraints), "What the land is made to have: pads, roads and the like.",
     .table = &constraint_option_table},
    {"layers", OPTION_LIST, FIELD(layers), "Kinds of ground, each painted over those before it. Default: grass, sand, "
     "rock and snow.", .high = 256, LIST_OF(layer_options, .type = OPTION_GROUP, .table = &layer_option_table)},
    {"mesh", OPTION_GROUP, FIELD(mesh), "The chunks of a .glb, .gltf or .obj; false for none.", "true",
     .table = &mesh_option_table},
    {"walkable_slope", OPTION_NUMBER, FIELD(walkable_slope), "The steepest ground that can be walked.", "35",
     .unit = "degrees", .low = 1, .high = 89},
    {"scatter", OPTION_LIST, FIELD(scatter), "Things that stand on the ground. Later entries make way for earlier ones.",
     .high = MOST_SCATTER_ENTRIES, LIST_OF(scatter_options, .type = OPTION_GROUP, .table = &scatter_option_table)},
    {"until", OPTION_CHOICE, FIELD(until), "The last stage to run.", "scatter",
     .choices = stage_names},
};
const option_table terrain_option_table = TABLE("a terrain recipe", terrain_list, false);
/* clang-format on */

#include "generators/terrain/displace_options.h"

#include "geometry/noise.h"

#define LENGTH .unit = "metres", .low = 1e-3, .high = 1e6

/* clang-format off */
#define FIELD(name) offsetof(detail_mask_options, name)
static const option mask_list[] = {
    {"height", OPTION_RANGE, FIELD(height), "Where the smooth surface is this high.", .unit = "metres", .high = 1e6},
    {"slope", OPTION_RANGE, FIELD(slope), "Where the smooth surface is this steep.", .unit = "degrees", .high = 90},
    {"noise", OPTION_NUMBER, FIELD(noise), "In random patches of about this size.", LENGTH},
    {"cover", OPTION_NUMBER, FIELD(cover), "About how much of the land those patches cover.", "0.5", .high = 1},
    {"image", OPTION_FILE, FIELD(image), .help = "Where this .png or .r16, which spans the size, is white."},
    {"softness", OPTION_NUMBER, FIELD(softness), "How gradually it fades out: a share of the volume's height, of 90 "
     "degrees or of the noise's range.", "0.1", .high = 1},
    {"invert", OPTION_BOOL, FIELD(is_inverted), "Everywhere else instead.", .fallback = "false"},
};
static const option_table mask_table = TABLE("a mask", mask_list, false);
#undef FIELD

#define FIELD(name) offsetof(displace_options, name)
static const option displace_list[] = {
    {"type", OPTION_CHOICE, FIELD(type), "The noise: rolling, with sharp crests, or in bowls.", "gradient",
     .choices = (const char *const[]){"gradient", "ridged", "cellular", NULL}},
    {"image", OPTION_FILE, FIELD(image), .help = "A .png or .r16 in place of noise. Mid-grey moves nothing."},
    {"amplitude", OPTION_NUMBER, FIELD(amplitude), "How far the ground moves up and down; below 0, the map is upside "
     "down. Default: 4% of the wavelength or of the height, whichever is less.", .unit = "metres", .low = -1e6, .high = 1e6},
    {"wavelength", OPTION_NUMBER, FIELD(wavelength), "The size of the largest bumps, or of one copy of the image. "
     "Default: two steps, or the whole land for an image.", LENGTH},
    {"octaves", OPTION_INTEGER, FIELD(octaves), "Layers of ever finer noise.", "6", .low = 1, .high = NOISE_MOST_OCTAVES},
    {"gain", OPTION_NUMBER, FIELD(gain), "An octave's amplitude over that of the one before.", "0.45", .high = 1},
    {"lacunarity", OPTION_NUMBER, FIELD(lacunarity), "How many times finer each octave is.", "2", .low = 1, .high = 4},
    {"warp", OPTION_NUMBER, FIELD(warp), "How far other noise pushes this one sideways, which bends its shapes.", "0",
     .unit = "metres", .high = 1e6},
    {"mask", OPTION_GROUP, FIELD(mask), "Where it applies. Default: everywhere.", .table = &mask_table},
};
const option_table displace_option_table = TABLE("a displacement", displace_list, false);
#undef FIELD

#define FIELD(name) offsetof(erosion_options, name)
static const option erosion_list[] = {
    {"hydraulic", OPTION_NUMBER, FIELD(hydraulic), "How deep water cuts gullies.", "0.5", .high = 1},
    {"gully_spacing", OPTION_NUMBER, FIELD(gully_spacing), "The distance between the largest gullies. Default: a step.",
     LENGTH},
    {"deposit", OPTION_NUMBER, FIELD(deposit), "How much sediment water leaves in fans and on valley floors.", "0.5",
     .high = 1},
    {"thermal", OPTION_NUMBER, FIELD(thermal), "How readily steep ground slides down as scree.", "0.5", .high = 1},
    {"talus", OPTION_NUMBER, FIELD(talus), "The steepest ground that does not slide.", "38", .unit = "degrees",
     .low = 1, .high = 89},
    {"reach", OPTION_NUMBER, FIELD(reach), "How far ground bears on other ground, and so how much further an edit "
     "spreads.", "0.75", .unit = "steps", .low = 0.25, .high = 16},
    {"cells", OPTION_INTEGER, FIELD(cells), "Cells of erosion's own grid within the reach. More give finer gullies, "
     "and take longer.", "24", .low = 12, .high = 64},
    {"mask", OPTION_GROUP, FIELD(mask), "Where it applies. Default: everywhere.", .table = &mask_table},
};
const option_table erosion_option_table = TABLE("erosion", erosion_list, false);
/* clang-format on */

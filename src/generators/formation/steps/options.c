#include "generators/formation/steps/options.h"

#include <stddef.h>

static const char *const model_endings[] = {".glb",  ".gltf", ".fbx",  ".obj", ".dae",
                                            ".yaml", ".yml",  ".json", NULL};
const option model_option = {.type = OPTION_FILE, .endings = model_endings};
const option argument_option = {.type = OPTION_ANY, .offset = offsetof(argument, value), .endings = model_endings};

static const char *const event_names[] = {"beats", "onsets", "sections", NULL};

#define METRES .unit = "metres", .low = -1e7, .high = 1e7
#define RADIUS .unit = "metres", .high = 1e6
#define LENGTH .unit = "metres", .low = 1e-3, .high = 1e7
#define DEGREES .unit = "degrees"
#define HOW_MANY .is_whole = true, .high = 1e12
#define MODELS .element = &model_option, .item_size = sizeof(const char *), .low = 1, .high = 256
#define TAGS LIST_OF(const char *, .type = OPTION_TEXT), .low = 1, .high = 32
#define GROUP_OF(noun, list, has_short_form) .table = &(const option_table)TABLE(noun, list, has_short_form)

/* clang-format off */
#define FIELD(name) offsetof(sequencer_options, name)
#define MODEL {"model", OPTION_LIST, FIELD(models), "A primitive, a name from \"models\" or a file; of several, each " \
               "object draws one. Default: cube.", MODELS}
#define EXTENT \
    {"from", OPTION_QUANTITY, FIELD(from), "Where it begins, from the start of its section. Default: there.", METRES}, \
    {"to", OPTION_QUANTITY, FIELD(to), "Where it ends, likewise. Default: at the section's end.", METRES}
#define LAYERS(delta) \
    {"layer_delta", OPTION_QUANTITY, FIELD(layer_delta), "From one layer to the next.", delta, LENGTH}, \
    {"layers_at", OPTION_CHOICE, FIELD(layers_at), "Put a layer at each of these in the music instead.", \
     .choices = event_names}, \
    EXTENT
#define ROUND(count, size) \
    {"blocks", OPTION_QUANTITY, FIELD(blocks), "Objects in a layer.", count, HOW_MANY}, \
    {"radius", OPTION_QUANTITY, FIELD(radius), "How far they are from its middle.", size, RADIUS}
#define COUNT {"count", OPTION_QUANTITY, FIELD(count), "The same as \"blocks\".", HOW_MANY}
#define ARC {"arc", OPTION_QUANTITY, FIELD(arc), "How much of a circle they are spread over.", "360", DEGREES}
#define TWIST(rate) {"twist", OPTION_QUANTITY, FIELD(twist), "How fast the layers turn.", rate, .unit = "degrees a metre"}

static const option column_list[] = {LAYERS("4"), MODEL};
static const option ring_list[] = {
    ROUND("12", "10"), COUNT, ARC,
    {"at", OPTION_QUANTITY, FIELD(from), "How far it is from the start of its section.", "0", METRES}, MODEL};
static const option cylinder_list[] = {LAYERS("4"), ROUND("8", "10"), COUNT, ARC, TWIST("0"), MODEL};
static const option sphere_list[] = {
    {"blocks", OPTION_QUANTITY, FIELD(blocks), "Objects on it.", "200", HOW_MANY}, COUNT,
    {"radius", OPTION_QUANTITY, FIELD(radius), "Its radius.", "10", RADIUS},
    {"at", OPTION_QUANTITY, FIELD(from), "How far its middle is from the start of its section. Default: half way.", METRES},
    MODEL};
static const option grid_list[] = {
    LAYERS("20"),
    {"columns", OPTION_QUANTITY, FIELD(blocks), "Objects along x.", "5", HOW_MANY},
    {"rows", OPTION_QUANTITY, FIELD(rows), "Objects along z. Default: as many.", HOW_MANY},
    {"spacing", OPTION_QUANTITY, FIELD(spacing), "From one to the next.", "5", RADIUS}, TWIST("0"), MODEL};
static const option helix_list[] = {
    LAYERS("1"), ROUND("1", "10"),
    {"pitch", OPTION_QUANTITY, FIELD(spacing), "The length of one turn; below 0 it turns the other way.", "60", METRES},
    MODEL};
static const option sinusoid_list[] = {
    {"amplitude", OPTION_QUANTITY3, FIELD(amplitude), "How far the path swings along each axis.", "[10, 0, 10]", METRES},
    {"frequency", OPTION_QUANTITY3, FIELD(frequency), "How fast: 0.1 repeats every 63 metres.", "[0.05, 0, 0.03]",
     .unit = "radians a metre"},
    {"phase", OPTION_QUANTITY3, FIELD(phase), "Where in its swing it starts.", "0", DEGREES},
    LAYERS("2"), ROUND("1", "0"), TWIST("0"), MODEL};
static const option scatter_list[] = {
    {"count", OPTION_QUANTITY, FIELD(blocks), "How many in all. Default: one a metre.", HOW_MANY},
    {"radius", OPTION_QUANTITY, FIELD(radius), "The furthest from the axis.", "20", RADIUS},
    {"inner_radius", OPTION_QUANTITY, FIELD(inner_radius), "The nearest.", "0", RADIUS}, EXTENT, MODEL};
static const option curve_list[] = {
    {"points", OPTION_LIST, FIELD(points), "What it passes through, as seen from the start of its section.",
     .is_required = true, .low = 2, .high = 1000, LIST_OF(quantity3, .type = OPTION_QUANTITY3, METRES)},
    {"layer_delta", OPTION_QUANTITY, FIELD(layer_delta), "From one layer to the next, along the curve.", "2", LENGTH},
    ROUND("1", "0"), TWIST("0"), MODEL};
static const option rings_list[] = {
    {"models", OPTION_LIST, FIELD(models), "Each ring draws one of these.", "[\"cube\", \"sphere\", \"cone\", \"octahedron\"]", MODELS},
    LAYERS("20"), ROUND("12", "10"), COUNT, ARC, TWIST("0")};
#undef FIELD

static const option every_list[] = {
    {"nth", OPTION_QUANTITY, offsetof(every_options, nth), "One in this many.", .is_required = true, .low = 1, HOW_MANY},
    {"offset", OPTION_QUANTITY, offsetof(every_options, offset), "The first that is chosen.", "0", .is_whole = true},
    {"of", OPTION_CHOICE, offsetof(every_options, of), "What is counted: objects, layers, or places in a layer.", "objects",
     .choices = (const char *const[]){"objects", "layers", "slots", NULL}}};

#define FIELD(name) offsetof(volume_options, name)
static const option plane_list[] = {
    {"normal", OPTION_QUANTITY3, FIELD(first), "Points to the side that is chosen.", .is_required = true},
    {"point", OPTION_QUANTITY3, FIELD(second), "A point of the plane.", "[0, 0, 0]", METRES}};
static const option box_list[] = {
    {"low", OPTION_QUANTITY3, FIELD(first), "One corner.", .is_required = true, METRES},
    {"high", OPTION_QUANTITY3, FIELD(second), "The opposite one.", .is_required = true, METRES}};
static const option ball_list[] = {
    {"radius", OPTION_QUANTITY, FIELD(radius), "Its radius.", .is_required = true, RADIUS},
    {"center", OPTION_QUANTITY3, FIELD(first), "Its middle.", "[0, 0, 0]", METRES}};
#undef FIELD

static const option interval_list[] = {
    {"between", OPTION_LIST, offsetof(interval_options, between), "Both ends.", .low = 2, .high = 2,
     LIST_OF(quantity, .type = OPTION_QUANTITY)},
    {"from", OPTION_QUANTITY, offsetof(interval_options, from), .help = "The least."},
    {"to", OPTION_QUANTITY, offsetof(interval_options, to), .help = "The most."}};
static const option_table interval_table = TABLE("an interval", interval_list, true);
static const option noise_list[] = {
    {"wavelength", OPTION_QUANTITY, offsetof(patch_options, wavelength), "The size of a patch.", "20", LENGTH},
    {"above", OPTION_QUANTITY, offsetof(patch_options, above), "Chooses where noise from 0 to 1 is above this.", .fallback = "0.5"}};

#define FIELD(name) offsetof(beat_options, name)
static const option beat_list[] = {
    {"every", OPTION_QUANTITY, FIELD(every), "One beat in this many.", "1", .low = 1, HOW_MANY},
    {"offset", OPTION_QUANTITY, FIELD(offset), "The first beat that counts.", "0", .is_whole = true},
    {"within", OPTION_QUANTITY, FIELD(within), "How near to it an object must be.", "2", RADIUS},
    {"of", OPTION_CHOICE, FIELD(of), "What counts as a beat.", "beats", .choices = event_names}};
#undef FIELD

#define FIELD(name) offsetof(selector_options, name)
static const option_table selector_table;
#define SELECTORS .low = 1, .high = 64, LIST_OF(selector_options, .type = OPTION_GROUP, .table = &selector_table, .same_as = "selector")
static const option selector_list_of_options[] = {
    {"every", OPTION_GROUP, FIELD(every), "Every Nth.", GROUP_OF("every", every_list, true)},
    {"plane", OPTION_GROUP, FIELD(plane), "One side of a plane.", GROUP_OF("a plane", plane_list, true)},
    {"box", OPTION_GROUP, FIELD(box), "Those whose origin is in a box.", GROUP_OF("a box", box_list, false)},
    {"sphere", OPTION_GROUP, FIELD(sphere), "Likewise in a sphere.", GROUP_OF("a sphere", ball_list, true)},
    {"sector", OPTION_GROUP, FIELD(sector), "By degrees round the axis: 0 is +X and 90 is +Z.", .table = &interval_table},
    {"distance", OPTION_GROUP, FIELD(distance), "By metres from the top.", .table = &interval_table},
    {"size", OPTION_GROUP, FIELD(size), "By the longest side, in metres.", .table = &interval_table},
    {"tag", OPTION_LIST, FIELD(tags), "Those with any of these tags.", TAGS},
    {"model", OPTION_LIST, FIELD(models), "Those with any of these models.", MODELS},
    {"chance", OPTION_QUANTITY, FIELD(chance), .help = "Each with this probability, from 0 to 1."},
    {"noise", OPTION_GROUP, FIELD(noise), "In smooth patches.", GROUP_OF("noise", noise_list, true)},
    {"beat", OPTION_GROUP, FIELD(beat), "Those that are passed on a beat.", GROUP_OF("a beat", beat_list, true)},
    {"where", OPTION_QUANTITY, FIELD(where), .help = "Those for which an expression is true."},
    {"and", OPTION_LIST, FIELD(all), "Those that all of these selectors choose.", SELECTORS},
    {"or", OPTION_LIST, FIELD(any), "Those that any of them chooses.", SELECTORS},
    {"not", OPTION_LIST, FIELD(none), "Those that none of them chooses.", SELECTORS}};
static const option_table selector_table = TABLE("a selector", selector_list_of_options, false);
#undef FIELD

#define FIELD(name) offsetof(duplicate_options, name)
static const option duplicate_list[] = {
    {"copies", OPTION_QUANTITY, FIELD(copies), "How many of each; the same for all.", "1", .is_whole = true, .high = 1e6},
    {"move", OPTION_QUANTITY3, FIELD(move), "From one copy to the next.", "0", METRES},
    {"orbit", OPTION_QUANTITY, FIELD(orbit), "Likewise, round the axis.", "0", DEGREES},
    {"rotate", OPTION_QUANTITY3, FIELD(rotate), "Likewise, about its own axes.", "0", DEGREES},
    {"scale", OPTION_QUANTITY3, FIELD(scale), "Likewise, as a factor.", "1", .high = 1e6}};
#undef FIELD

static const option facing_list[] = {
    {"away", OPTION_BOOL, offsetof(facing_options, is_away), "Face outward instead.", .fallback = "false"}};

#define FIELD(name) offsetof(cycle_options, name)
static const option cycle_list[] = {
    {"frequency", OPTION_QUANTITY, FIELD(frequency), "How fast: 0.1 repeats every 63 metres.", "0.1", .unit = "radians a metre"},
    {"wavelength", OPTION_QUANTITY, FIELD(wavelength), "The length of a cycle, in the place of a frequency.", LENGTH},
    {"phase", OPTION_QUANTITY, FIELD(phase), "Where in its swing it starts.", "0", DEGREES},
    {"low", OPTION_QUANTITY3, FIELD(low), "The rotation at one end of the swing.", "[-45, 0, 0]", DEGREES},
    {"high", OPTION_QUANTITY3, FIELD(high), "That at the other.", "[45, 0, 0]", DEGREES}};
#undef FIELD

#define FIELD(name) offsetof(jitter_options, name)
static const option jitter_list[] = {
    {"position", OPTION_QUANTITY3, FIELD(position), "The furthest move each way.", "0", METRES},
    {"rotation", OPTION_QUANTITY3, FIELD(rotation), "The furthest turn.", "0", DEGREES},
    {"scale", OPTION_QUANTITY, FIELD(scale), "The share by which it may grow or shrink.", "0", .high = 1},
    {"hue", OPTION_QUANTITY, FIELD(hue), "The furthest change of hue.", "0", DEGREES}};
#undef FIELD

static const option wheel_list[] = {
    {"offset", OPTION_QUANTITY, offsetof(wheel_options, offset), "The hue at +X.", "0", DEGREES},
    {"turns", OPTION_QUANTITY, offsetof(wheel_options, turns), "Turns of the colour wheel in one round the axis.", .fallback = "1"}};

#define FIELD(name) offsetof(step_options, name)
#define SEQUENCER(name, kind, list, help) \
    {name, OPTION_GROUP, FIELD(sequencers[kind]), "Sequencer: " help, GROUP_OF("the sequencer " name, list, false)}
static const option step_list_of_options[] = {
    {"use", OPTION_TEXT, FIELD(group), .help = "Runs the group of this name."},
    {"with", OPTION_MAP, FIELD(arguments), "Its arguments.", .element = &argument_option, .item_size = sizeof(argument)},
    SEQUENCER("column", SEQUENCER_COLUMN, column_list, "objects down the axis."),
    SEQUENCER("ring", SEQUENCER_RING, ring_list, "one circle round the axis."),
    SEQUENCER("cylinder", SEQUENCER_CYLINDER, cylinder_list, "a circle in each layer."),
    SEQUENCER("sphere", SEQUENCER_SPHERE, sphere_list, "objects spread evenly over a sphere."),
    SEQUENCER("grid", SEQUENCER_GRID, grid_list, "rows and columns in each layer."),
    SEQUENCER("helix", SEQUENCER_HELIX, helix_list, "strands that wind round the axis."),
    SEQUENCER("sinusoid", SEQUENCER_SINUSOID, sinusoid_list, "objects along a swinging path, or circles round it."),
    SEQUENCER("scatter", SEQUENCER_SCATTER, scatter_list, "objects at random places."),
    SEQUENCER("curve", SEQUENCER_CURVE, curve_list, "objects along a smooth curve, or circles round it."),
    SEQUENCER("rings", SEQUENCER_RINGS, rings_list, "circles, each of one randomly picked model."),
    {"select", OPTION_GROUP, FIELD(select), "Which objects this step changes: those that pass every test given.",
     .table = &selector_table, .anchor = "selector"},
    {"duplicate", OPTION_GROUP, FIELD(duplicate), "Mutator: copies them. The step's other mutators change the copies.",
     GROUP_OF("duplicate", duplicate_list, true)},
    {"swap", OPTION_LIST, FIELD(swap), "Mutator: gives them this model; of several, each draws one.", MODELS},
    {"move", OPTION_QUANTITY3, FIELD(move), "Mutator: moves them along the world's axes.", METRES},
    {"push", OPTION_QUANTITY, FIELD(push), "Mutator: moves them away from the axis.", METRES},
    {"orbit", OPTION_QUANTITY, FIELD(orbit), "Mutator: carries them round the axis, from +X toward +Z.", DEGREES},
    {"scale", OPTION_QUANTITY3, FIELD(scale), "Mutator: stretches them along their own axes.", .high = 1e6},
    {"face_axis", OPTION_GROUP, FIELD(face_axis), "Mutator: stands them upright with their +Z toward the axis.",
     GROUP_OF("face_axis", facing_list, false)},
    {"rotate", OPTION_QUANTITY3, FIELD(rotate), "Mutator: turns them about their own x, y and z, in that order.", DEGREES},
    {"cyclic_rotate", OPTION_GROUP, FIELD(cyclic_rotate), "Mutator: the same, swinging to and fro along the way.",
     GROUP_OF("cyclic_rotate", cycle_list, true)},
    {"color", OPTION_QUANTITY3, FIELD(color), "Mutator: paints them: sRGB, \"#ff2000\" or a name.", .high = 255},
    {"colour", OPTION_QUANTITY3, FIELD(colour), "The same.", .high = 255},
    {"hue", OPTION_QUANTITY, FIELD(hue), "Mutator: sets their hue: 0 is red, 120 green and 240 blue.", DEGREES},
    {"hue_by_angle", OPTION_GROUP, FIELD(hue_by_angle), "Mutator: sets it by their place round the axis.",
     GROUP_OF("hue_by_angle", wheel_list, true)},
    {"saturate", OPTION_QUANTITY, FIELD(saturate), .help = "Mutator: multiplies their saturation; 0 makes them grey."},
    {"lighten", OPTION_QUANTITY, FIELD(lighten), .help = "Mutator: multiplies their brightness; 0 makes them black."},
    {"glow", OPTION_QUANTITY, FIELD(glow), .help = "Mutator: makes them shine in their colour, from 0 to 1."},
    {"jitter", OPTION_GROUP, FIELD(jitter), "Mutator: disturbs each at random.", GROUP_OF("jitter", jitter_list, true)},
    {"tag", OPTION_LIST, FIELD(tag), "Mutator: tags them, for selectors and for the game.", TAGS},
    {"untag", OPTION_LIST, FIELD(untag), "Mutator: takes tags off.", TAGS},
    {"remove", OPTION_GROUP, FIELD(remove), "Mutator: takes them away.",
     .table = &(const option_table){"remove, which has none", facing_list, 0, false}},
};
const option_table step_option_table = TABLE("a step", step_list_of_options, true);
/* clang-format on */

/* Each kind of node, as a recipe writes it. */
#include "generators/shape/options.h"
#include "generators/shape/surface.h"

#include <stddef.h>

static const char *const axes[] = {"x", "y", "z", NULL};

/* clang-format off */
#define FIELD(name) offsetof(step_options, name)
#define NUMBER(slot) OPTION_QUANTITY, FIELD(numbers[slot])
#define VECTOR(slot) OPTION_QUANTITY3, FIELD(vectors[slot])
#define TEXTS LIST_OF(const char *, .type = OPTION_TEXT)
#define LENGTH .unit = "metres", .low = 1e-4, .high = 1e5
#define EXTENT .unit = "metres", .high = 1e5
#define OFFSET .unit = "metres", .low = -1e6, .high = 1e6
#define ANGLE .unit = "degrees", .low = -36000, .high = 36000

#define SAME_AS(name) OPTION_QUANTITY, FIELD(synonym), "The same as \"" name "\"."
#define INPUTS(help) {"of", OPTION_LIST, FIELD(inputs), help, .is_required = true, .low = 1, .high = MOST_NODES, TEXTS}
#define OF INPUTS("The node to start from; several are united first.")
#define AXIS(fallback, help) {"axis", OPTION_CHOICE, FIELD(axis), help, fallback, .choices = axes}
#define STEPS(help) {"steps", NUMBER(1), "The slabs that it is cut into first. Default: " help, .is_whole = true, \
                     .low = 1, .high = 4096}
#define LUCK(name, help) {name, OPTION_QUANTITY, FIELD(luck), help, "[0, 1000000]", .is_whole = true, .high = 1e9}
#define PATTERN LUCK("pattern", "Which of the random patterns.")
#define PICK(items) LUCK("pick", "Which of the " items ", from 0; it wraps round.")
#define FINISH {"finish", OPTION_CHOICE, FIELD(finish), "How the colour shines.", "matte", .choices = finish_names}
#define MERGE {"merge", OPTION_BOOL, FIELD(merges), "Unites copies that meet.", .fallback = "true"}
#define SEGMENTS {"segments", NUMBER(4), "Edges in a full circle. Default: the shape's.", .is_whole = true, .low = 3, \
                  .high = 512}
#define ROUND {"round", NUMBER(2), "The radius of its edges.", "0", EXTENT}
#define PLACED \
    {"turn", VECTOR(1), "Rotates it about x, then y, then z.", ANGLE}, \
    {"at", VECTOR(2), "Then moves it by this.", OFFSET}, \
    {"color", OPTION_LIST, FIELD(colours), "As the color node's \"to\".", .low = 1, .high = 256, TEXTS}, FINISH, \
    PICK("colours")
#define COPIES \
    {"count", NUMBER(0), "How many copies.", .is_required = true, .is_whole = true, .low = 1, .high = 1e5}, \
    {"grow", NUMBER(1), "The size of the last copy; the first has 1.", "1", .low = 1e-3, .high = 1e3}, \
    {"vary", NUMBER(2), "The share by which each copy's size and place stray.", .high = 0.9}, PATTERN, MERGE
#define PROFILE(steps) OF, \
    {"profile", OPTION_LIST, FIELD(profile), "Factors for its thickness, evenly from the low end to the high one; or " \
     "[position, factor] with positions from 0 to 1.", \
     .is_required = true, .low = 1, .high = MOST_PROFILE_POINTS, LIST_OF(quantity, .type = OPTION_QUANTITY, .high = 1e3)}, \
    AXIS("y", "Along which the profile runs."), \
    {"across", OPTION_CHOICE, FIELD(other_axis), "Changes only this direction. Default: both others.", .choices = axes}, \
    STEPS(steps)

static const option cylinder_list[] = {
    {"radius", NUMBER(0), "Of its ends.", "0.5", LENGTH},
    {"length", NUMBER(1), "Along y.", "1", LENGTH},
    {"height", SAME_AS("length"), LENGTH},
    ROUND, SEGMENTS, PLACED,
};
static const option sphere_list[] = {
    {"radius", NUMBER(0), "From its middle.", "0.5", LENGTH},
    SEGMENTS, PLACED,
};
static const option box_list[] = {
    {"size", VECTOR(0), "Its whole width, height and depth.", "1", LENGTH},
    {"width", NUMBER(0), "Along x, in place of its size.", LENGTH},
    {"height", NUMBER(1), "Along y, likewise.", LENGTH},
    {"depth", NUMBER(3), "Along z, likewise.", LENGTH},
    ROUND, SEGMENTS, PLACED,
};
static const option cone_list[] = {
    {"radius", NUMBER(0), "Of its base.", "0.5", LENGTH},
    {"length", NUMBER(1), "Along y, from the base up.", "1", LENGTH},
    {"height", SAME_AS("length"), LENGTH},
    {"top", NUMBER(2), "The radius of its tip.", "0", EXTENT},
    SEGMENTS, PLACED,
};
static const option torus_list[] = {
    {"radius", NUMBER(0), "From the y axis to the middle of the tube.", "1", LENGTH},
    {"tube", NUMBER(1), "The radius of the tube.", "0.25", LENGTH},
    SEGMENTS, PLACED,
};
static const option model_list[] = {
    {"file", OPTION_FILE, FIELD(file), "A model, or another shape recipe.", .is_required = true},
    {"variant", NUMBER(0), "The seed of a shape recipe.", "[1, 1000000]", .is_whole = true, .high = 1e9},
    PLACED,
};
static const option taper_list[] = {PROFILE("8 or more, with a cut at each factor.")};
static const option contour_list[] = {PROFILE("16 or more, with a cut at each factor.")};
static const option move_list[] = {OF, {"by", VECTOR(0), "How far.", .is_required = true, OFFSET}};
static const option rotate_list[] = {
    OF, {"by", VECTOR(0), "About x, then y, then z, through the origin.", .is_required = true, ANGLE},
};
static const option scale_list[] = {
    OF, {"by", VECTOR(0), "From the origin; a negative factor mirrors.", .is_required = true, .low = -1e4, .high = 1e4},
};
static const option bend_list[] = {
    OF, {"angle", NUMBER(0), "Between its ends. The low one stays.", "90", ANGLE},
    {"by", SAME_AS("angle"), ANGLE},
    AXIS("y", "Along which it runs."),
    {"towards", OPTION_CHOICE, FIELD(other_axis), "Default: x, or y if it runs along x.", .choices = axes},
    STEPS("one for each 5 degrees, and 4 or more."),
};
static const option twist_list[] = {
    OF, {"angle", NUMBER(0), "Between its ends. The low one stays.", "90", ANGLE},
    {"by", SAME_AS("angle"), ANGLE},
    AXIS("y", "About which it turns."), STEPS("one for each 5 degrees, and 4 or more."),
};
static const option mirror_list[] = {
    OF, AXIS("x", "That is reversed, about the origin."),
    {"keep", OPTION_BOOL, FIELD(keeps), "Keeps the original beside its image.", .fallback = "true"}, MERGE,
};
static const option ring_list[] = {
    OF, COPIES,
    {"radius", NUMBER(3), "Each is first moved this far along -x, or along -z round the x axis.", "0", OFFSET},
    AXIS("y", "About which they are turned."),
    {"arc", NUMBER(4), "The angle that they share out.", "360", ANGLE},
    {"rise", NUMBER(5), "How much further along the axis the last one is.", "0", OFFSET},
};
static const option array_list[] = {
    OF, COPIES,
    {"by", VECTOR(0), "From each copy to the next.", .is_required = true, OFFSET},
    {"turn", VECTOR(1), "How much further each is rotated, about its own origin.", ANGLE},
};
static const option union_list[] = {INPUTS("Closed nodes.")};
static const option difference_list[] = {INPUTS("A closed node, then those to cut out of it.")};
static const option group_list[] = {INPUTS("Any nodes.")};
static const option choose_list[] = {INPUTS("Any nodes."), PICK("nodes")};
static const option subdivide_list[] = {
    OF, {"levels", NUMBER(0), "Each makes four triangles of one.", "1", .is_whole = true, .high = 32},
};
static const option smooth_list[] = {
    OF, {"passes", NUMBER(0), "More reach further.", "4", .is_whole = true, .high = 200},
    {"iterations", SAME_AS("passes"), .is_whole = true, .high = 200},
    {"strength", NUMBER(1), "Of each pass.", "0.5", .high = 1},
};
static const option noise_list[] = {
    OF, {"amount", NUMBER(0), "The most that the surface moves in or out.", "0.1", EXTENT},
    {"amplitude", SAME_AS("amount"), EXTENT},
    {"wavelength", NUMBER(1), "The width of the largest bumps.", "1", LENGTH},
    {"octaves", NUMBER(2), "Each adds bumps of half the size.", "2", .is_whole = true, .low = 1, .high = 8},
    {"refine", OPTION_BOOL, FIELD(refines), "First splits edges that are too long to show the bumps.", .fallback = "true"},
    PATTERN,
};
static const option color_list[] = {
    OF, {"to", OPTION_LIST, FIELD(colours), "sRGB as \"#rrggbb\" or a name, or several of those to pick from; or [r, g, b] to 255.",
         .is_required = true, .low = 1, .high = 256, TEXTS},
    FINISH, PICK("colours"),
    {"slope", NUMBER(0), "Only faces that are no steeper; 0 faces up, and 180 down.", "180", .unit = "degrees", .high = 180},
};
static const option simplify_list[] = {
    OF, {"triangles", NUMBER(0), "About how many are left. Default: by \"share\".", .is_whole = true, .low = 4, .high = 5e7},
    {"share", NUMBER(1), "The share of them that is left.", "0.5", .high = 1},
    {"ratio", SAME_AS("share"), .high = 1},
};

#define KIND(kind, name, list, help) [kind] = {name, OPTION_GROUP, \
    offsetof(node_options, steps[kind]) - offsetof(node_options, source), help, \
    .table = &(const option_table)TABLE("the " name, list, true)}
static const option node_list[] = {
    KIND(NODE_CYLINDER, "cylinder", cylinder_list, "A cylinder along y, with its middle at the origin."),
    KIND(NODE_SPHERE, "sphere", sphere_list, "A sphere round the origin."),
    KIND(NODE_BOX, "box", box_list, "A box with its middle at the origin."),
    KIND(NODE_CONE, "cone", cone_list, "A cone that points along y, with the origin half way up."),
    KIND(NODE_TORUS, "torus", torus_list, "A ring that lies flat round the origin."),
    KIND(NODE_MODEL, "model", model_list, "What a file holds, at rest."),
    KIND(NODE_TAPER, "taper", taper_list, "Changes its thickness in straight lines between factors."),
    KIND(NODE_CONTOUR, "contour", contour_list, "Changes its thickness along a smooth curve through factors."),
    KIND(NODE_MOVE, "move", move_list, "Moves it."),
    KIND(NODE_ROTATE, "rotate", rotate_list, "Rotates it."),
    KIND(NODE_SCALE, "scale", scale_list, "Resizes it."),
    KIND(NODE_BEND, "bend", bend_list, "Bends it into an arc."),
    KIND(NODE_TWIST, "twist", twist_list, "Twists it about its middle line."),
    KIND(NODE_MIRROR, "mirror", mirror_list, "Adds its mirror image."),
    KIND(NODE_RING, "ring", ring_list, "Copies round an axis through the origin."),
    KIND(NODE_ARRAY, "array", array_list, "Copies in a row."),
    KIND(NODE_UNION, "union", union_list, "What is in any of them."),
    KIND(NODE_DIFFERENCE, "difference", difference_list, "What is in the first and in no other."),
    KIND(NODE_INTERSECTION, "intersection", union_list, "What is in all of them."),
    KIND(NODE_GROUP, "group", group_list, "All of them as they are, with what is hidden inside."),
    KIND(NODE_CHOOSE, "choose", choose_list, "One of them."),
    KIND(NODE_SUBDIVIDE, "subdivide", subdivide_list, "Rounds it off with more triangles."),
    KIND(NODE_SMOOTH, "smooth", smooth_list, "Evens out bumps and seams."),
    KIND(NODE_NOISE, "noise", noise_list, "Makes it lumpy."),
    KIND(NODE_COLOR, "color", color_list, "Paints it."),
    KIND(NODE_COLOUR, "colour", color_list, "The same as color."),
    KIND(NODE_SIMPLIFY, "simplify", simplify_list, "Leaves fewer triangles."),
};
const option_table node_option_table = TABLE("a node", node_list, false);
/* clang-format on */

#include "generators/modules/options.h"

#include <stddef.h>

#define METRES .unit = "metres", .low = -1e7, .high = 1e7
#define DIRECTION .low = -1e7, .high = 1e7

/* clang-format off */
#define FIELD(name) offsetof(box_options, name)
static const option box_list[] = {
    {"min", OPTION_VECTOR, FIELD(min), "The corner with the lowest x, y and z.", .is_required = true, METRES},
    {"max", OPTION_VECTOR, FIELD(max), "The opposite corner.", .is_required = true, METRES},
};
static const option_table box_table = TABLE("a box", box_list, false);
#undef FIELD

#define FIELD(name) offsetof(socket_options, name)
static const option socket_list[] = {
    {"node", OPTION_TEXT, FIELD(node), .help = "A bone or an empty of the model that serves as the socket."},
    {"side", OPTION_CHOICE, FIELD(side), "Instead: the middle of this side of the model's bounding box.",
     .choices = (const char *const[]){"+x", "-x", "+y", "-y", "+z", "-z", NULL}},
    {"at", OPTION_VECTOR, FIELD(at), "Instead: a position in the model's own space.", METRES},
    {"out", OPTION_VECTOR, FIELD(out), "The direction out of the piece; needed with \"at\".", DIRECTION},
    {"up", OPTION_VECTOR, FIELD(up), "The socket's up, if that is not +Y.", DIRECTION},
    {"type", OPTION_TEXT, FIELD(type), .help = "The socket's type, as in a node named socket_TYPE."},
};
static const option_table socket_table = TABLE("a socket", socket_list, true);
#undef FIELD

#define FIELD(name) offsetof(rig_options, name)
static const option rig_list[] = {
    {"along", OPTION_CHOICE, FIELD(along), "The axis that the model runs along. Default: its longest level side.",
     .choices = (const char *const[]){"x", "z", NULL}},
    {"turn", OPTION_NUMBER, FIELD(turn), "How far Left and Right turn the exit. Default: 30, or less if it is wide.",
     .unit = "degrees", .high = 170},
    {"slope", OPTION_NUMBER, FIELD(slope), "How far Up and Down tip the exit. Default: 8, or less if it is tall.",
     .unit = "degrees", .high = 90},
    {"stretch", OPTION_NUMBER, FIELD(stretch), "The share of its length that Long adds.", "0.25", .high = 10},
    {"twist", OPTION_NUMBER, FIELD(twist), "How far TwistLeft and TwistRight roll the exit.", "0",
     .unit = "degrees", .high = 170},
    {"bones", OPTION_INTEGER, FIELD(bones), "The fewest bones in the chain. Default: one for 5 degrees of bend.",
     .low = 3, .high = 128},
    {"type", OPTION_TEXT, FIELD(type), .help = "The type of both sockets."},
};
const option_table rig_option_table = TABLE("a rig", rig_list, false);
#undef FIELD

#define FIELD(name) offsetof(piece_options, name)
static const option piece_list[] = {
    {"file", OPTION_FILE, FIELD(file), "The model.", .is_required = true},
    {"weight", OPTION_NUMBER, FIELD(weight), "How often it is drawn, against the others. Default: 1, or 0 for a goal.",
     .high = 1e9},
    {"start", OPTION_BOOL, FIELD(is_start), "The level grows from it. Default: the first piece that is no cap.",
     .fallback = "false"},
    {"goal", OPTION_BOOL, FIELD(is_goal), "The main path ends in it. Default: a tree's largest room.", .fallback = "false"},
    {"cap", OPTION_BOOL, FIELD(is_cap), "It closes the sockets that are left open.", .fallback = "false"},
    {"min", OPTION_INTEGER, FIELD(min), "The level has at least this many.", "0", .high = 1e7},
    {"max", OPTION_INTEGER, FIELD(max), "The level has at most this many.", .high = 1e7},
    {"along", OPTION_RANGE, FIELD(along), "The part of the way where it may be, from the start (0) to the goal (1).",
     "[0, 1]", .high = 1},
    {"scale", OPTION_NUMBER, FIELD(scale), "Resizes the model.", "1", .low = 1e-4, .high = 1e4},
    {"level", OPTION_BOOL, FIELD(is_level),
     .help = "It never tilts. Default: true, but for corridors that can pitch and for narrow caps."},
    {"dials", OPTION_MAP, FIELD(dials), "The range of a dial, by its name. Default: all of it.",
     LIST_OF(dial_options, .type = OPTION_RANGE, .offset = offsetof(dial_options, range), .high = 1)},
    {"sockets", OPTION_LIST, FIELD(sockets), "Sockets besides those that are named as such in the model.",
     LIST_OF(socket_options, .type = OPTION_GROUP, .table = &socket_table)},
    {"rig", OPTION_GROUP, FIELD(rig), "Gives a static, straight model bones, sockets, dials and a collider.",
     .table = &rig_option_table},
};
const option_table piece_option_table = TABLE("a piece", piece_list, true);
#undef FIELD

#define FIELD(name) offsetof(fixed_options, name)
static const option fixed_list[] = {
    {"piece", OPTION_TEXT, FIELD(piece), "One of the pieces, by its file's name without the extension.",
     .is_required = true},
    {"at", OPTION_VECTOR, FIELD(at), "Where its origin is.", .is_required = true, METRES},
    {"yaw", OPTION_NUMBER, FIELD(yaw), "Its turn about +Y.", "0", .unit = "degrees", .low = -360, .high = 360},
    {"start", OPTION_BOOL, FIELD(is_start), "It is the start.", .fallback = "false"},
    {"goal", OPTION_BOOL, FIELD(is_goal), "It is the goal.", .fallback = "false"},
    {"dials", OPTION_MAP, FIELD(dials), "The value of a dial, by its name. Default: the lowest in its range.",
     LIST_OF(setting_options, .type = OPTION_NUMBER, .offset = offsetof(setting_options, value), .high = 1)},
};
static const option_table fixed_table = TABLE("a fixed piece", fixed_list, false);
#undef FIELD

#define FIELD(name) offsetof(modules_options, name)
static const option modules_list[] = {
    {"generator", OPTION_TEXT, FIELD(generator), "Which generator makes the level: modules.", .is_required = true},
    {"pieces", OPTION_LIST, FIELD(pieces), "The kit.", .is_required = true, .low = 1, .high = 1000,
     LIST_OF(piece_options, .type = OPTION_GROUP, .table = &piece_option_table)},
    {"layout", OPTION_CHOICE, FIELD(layout), "tree branches out; path runs from start to goal; circuit is one closed "
     "track.", "tree", .choices = (const char *const[]){"tree", "path", "circuit", NULL}},
    {"count", OPTION_INTEGER, FIELD(count), "The exact number of pieces, caps included. Default: 50, or no limit "
     "with \"depth\".", .low = 1, .high = 1e7},
    {"depth", OPTION_INTEGER, FIELD(depth), "Stop after this many rounds of growth. \"count\" is then only a limit.",
     .high = 1e7},
    {"main_path", OPTION_INTEGER, FIELD(main_path), "Pieces on the shortest way from start to goal, both included.",
     .low = 2, .high = 1e6},
    {"branch_depth", OPTION_INTEGER, FIELD(branch_depth), "The most pieces that a branch leads away from the main "
     "path, not counting its cap.", .high = 1e7},
    {"loops", OPTION_INTEGER, FIELD(loops), "Chains of pieces that are bent to join two open sockets.", "0",
     .high = 1e4},
    {"locks", OPTION_INTEGER, FIELD(locks), "Gates on the main path, each with a key that is found before it.", "0",
     .high = 1000},
    {"fixed", OPTION_LIST, FIELD(fixed), "Pieces that are placed by hand, and that the level must connect.",
     .high = 1000, LIST_OF(fixed_options, .type = OPTION_GROUP, .table = &fixed_table)},
    {"banking", OPTION_NUMBER, FIELD(banking), "How far a circuit leans into its sharpest turns.", "0",
     .unit = "degrees", .high = 30},
    {"corkscrews", OPTION_INTEGER, FIELD(corkscrews), "Full rolls in a circuit with surface gravity. Default: one for "
     "each 40 pieces.", .high = 1000},
    {"placement", OPTION_CHOICE, FIELD(placing), "random takes the first try that fits; evolve breeds poses that "
     "leave room to grow.", "random", .choices = (const char *const[]){"random", "evolve", NULL}},
    {"target", OPTION_VECTOR, FIELD(target), "With evolve: a point that the level grows towards.", METRES},
    {"tries", OPTION_INTEGER, FIELD(tries), "Pieces and poses tried at a socket before it keeps its cap.", "12",
     .low = 1, .high = 1000},
    {"branching", OPTION_NUMBER, FIELD(branching), "From few forks (0), over the pieces' own weights, to many (1).",
     "0.5", .high = 1},
    {"winding", OPTION_NUMBER, FIELD(winding), "From straight (0), over all turns alike, to only the sharpest (1).",
     "0.5", .high = 1},
    {"gravity", OPTION_CHOICE, FIELD(gravity), "down keeps joints upright and rooms level; surface lets the way twist.",
     "down", .choices = (const char *const[]){"down", "surface", NULL}},
    {"max_slope", OPTION_NUMBER, FIELD(max_slope), "The steepest floor, with gravity down.", "30", .unit = "degrees",
     .high = 89},
    {"gap", OPTION_NUMBER, FIELD(gap), "The space between joined sockets, as for floating islands.", "0",
     .unit = "metres", .high = 1e4},
    {"bounds", OPTION_GROUP, FIELD(bounds), "The box that the level stays in.", .table = &box_table},
    {"keep_out", OPTION_LIST, FIELD(keep_out), "Boxes that no piece reaches into.",
     LIST_OF(box_options, .type = OPTION_GROUP, .table = &box_table)},
    {"joins", OPTION_LIST, FIELD(joins), "Pairs of socket types that may join. A type in no pair joins itself.",
     LIST_OF(name_list, .type = OPTION_LIST, .low = 2, .high = 2, LIST_OF(const char *, .type = OPTION_TEXT))},
    {"loose_rims", OPTION_BOOL, FIELD(has_loose_rims), "Join doorways whose rims differ, though that leaves seams.",
     .fallback = "false"},
    {"open_ends", OPTION_BOOL, FIELD(has_open_ends), "Leave a socket open if the kit has nothing that closes it.",
     .fallback = "false"},
    {"props", OPTION_LIST, FIELD(props), "Models that stand on the floor or hang on walls, out of the way.",
     .high = 1000, LIST_OF(prop_options, .type = OPTION_GROUP, .table = &prop_option_table)},
    {"markers", OPTION_LIST, FIELD(markers), "Places on the way for the game to put things, such as enemies.",
     .high = 1000, LIST_OF(marker_options, .type = OPTION_GROUP, .table = &marker_option_table)},
    {"navmesh", OPTION_GROUP, FIELD(navmesh), "Build a navigation mesh for this agent.",
     .table = &navmesh_option_table},
    {"waypoint_spacing", OPTION_NUMBER, FIELD(waypoint_spacing), "Between waypoints on the main way. Default: an "
     "eighth of a typical piece's size.", .unit = "metres", .low = 1e-3, .high = 1e4},
};
const option_table modules_option_table = TABLE("a modules recipe", modules_list, false);
/* clang-format on */

static bool validate_box(context *context, const box_options *box) {
    vec3 size = box3_size(box_options_box(box));
    return !box->source || (size.x > 0 && size.y > 0 && size.z > 0) ||
           fail_at(context, box->source, "each number of \"min\" must be below that of \"max\"");
}

static bool validate_socket(context *context, const socket_options *socket) {
    if ((socket->node != NULL) + IS_GIVEN(socket, "side") + IS_GIVEN(socket, "at") != 1)
        return fail_at(context, socket->source, "a socket needs exactly one of \"node\", \"side\" and \"at\"");
    if (IS_GIVEN(socket, "at") && !IS_GIVEN(socket, "out"))
        return fail_at(context, socket->source,
                       "a socket with \"at\" needs \"out\", its direction out of the piece");
    if (IS_GIVEN(socket, "out") && vec3_length(socket->out) < 1e-9)
        return fail_at(context, option_place(socket->source, "out"), "\"out\" is a direction, and cannot be zero");
    return true;
}

static bool validate_piece(context *context, const piece_options *piece) {
    if (IS_GIVEN(piece, "max") && piece->max < piece->min)
        return fail_at(context, option_place(piece->source, "max"), "\"max\" (%d) is below \"min\" (%d)",
                       piece->max, piece->min);
    if (IS_GIVEN(piece, "max") && piece->max == 0 && piece->is_start)
        return fail_at(context, option_place(piece->source, "max"),
                       "the start piece needs a \"max\" of at least 1");
    for (size_t i = 0; i < piece->sockets.count; i++) TRY(validate_socket(context, &piece->sockets.items[i]));
    return true;
}

static bool need(context *context, const modules_options *options, const char *name, bool is_used, bool is_met,
                 const char *what) {
    return !is_used || is_met ||
           fail_at(context, option_place(options->source, name), "\"%s\" needs %s", name, what);
}

static bool validate_structure(context *context, const modules_options *options) {
    bool is_tree = options->layout == LAYOUT_TREE, is_circuit = options->layout == LAYOUT_CIRCUIT;
    const char *tree = "\"layout: tree\"", *goal = "a goal, and a circuit has none";
    size_t starts = 0, goals = 0;
    for (const fixed_options *fixed = options->fixed.items; fixed < options->fixed.items + options->fixed.count;
         fixed++) {
        starts += fixed->is_start, goals += fixed->is_goal;
        if (starts > 1 || goals > 1 || (fixed->is_start && fixed->is_goal))
            return fail_at(context, fixed->source, "one fixed piece may be the start, and one other the goal");
    }
    return need(context, options, "loops", options->loops > 0, is_tree, tree) &&
           need(context, options, "depth", IS_GIVEN(options, "depth"), is_tree, tree) &&
           need(context, options, "main_path", options->main_path > 0, !is_circuit, goal) &&
           need(context, options, "locks", options->locks > 0, !is_circuit, goal) &&
           need(context, options, "fixed", options->fixed.count > starts, !is_circuit,
                "another layout: in a circuit only the start can be fixed") &&
           need(context, options, "banking", options->banking > 0, is_circuit, "\"layout: circuit\"") &&
           need(context, options, "corkscrews", options->corkscrews > 0,
                is_circuit && options->gravity == GRAVITY_SURFACE,
                "\"layout: circuit\" and \"gravity: surface\"") &&
           need(context, options, "target", IS_GIVEN(options, "target"), options->placing == PLACING_EVOLVE,
                "\"placement: evolve\"");
}

bool modules_options_validate(context *context, const modules_options *options) {
    TRY(validate_structure(context, options));
    TRY(validate_box(context, &options->bounds));
    for (size_t i = 0; i < options->keep_out.count; i++) TRY(validate_box(context, &options->keep_out.items[i]));
    for (size_t i = 0; i < options->pieces.count; i++) TRY(validate_piece(context, &options->pieces.items[i]));
    return true;
}

#include "generators/formation/options.h"

#include "generators/models.h"

#include <stddef.h>

#define ARGUMENTS .element = &argument_option, .item_size = sizeof(argument)
#define STEPS(...)                                                                                                 \
    .high = 1000, LIST_OF(step_options, .type = OPTION_GROUP, .table = &step_option_table, __VA_ARGS__)

/* clang-format off */
#define FIELD(name) offsetof(named_model_options, name)
static const option model_list[] = {
    {"file", OPTION_FILE, FIELD(file), "A model file or a shape recipe.", .is_required = true},
    {"scale", OPTION_NUMBER, FIELD(scale), "A factor for its size.", "1", .low = 1e-6, .high = 1e6},
    MODELS_VARIANTS_OPTION(FIELD(variants)),
};
static const option_table model_table = TABLE("a model", model_list, true);
#undef FIELD

#define FIELD(name) offsetof(gene_options, name)
static const option gene_list[] = {
    {"range", OPTION_RANGE, FIELD(range), "What it may be; the seed draws it unless it has a value. One number is "
     "a value with no bounds.", .is_required = true, .low = -1e9, .high = 1e9},
    {"value", OPTION_NUMBER, FIELD(value), "What it is, to six decimals.", .low = -1e9, .high = 1e9},
    {"step", OPTION_NUMBER, FIELD(step), "What is drawn is a whole number of these above the low end.", .low = 1e-6,
     .high = 1e9},
    {"help", OPTION_TEXT, FIELD(help), .help = "A line for the player."},
};
static const option_table gene_table = TABLE("a value of the dna", gene_list, true);
#undef FIELD

#define FIELD(name) offsetof(group_options, name)
static const option group_list[] = {
    {"steps", OPTION_LIST, FIELD(steps), "Its steps, written as those of the recipe are.", .is_required = true,
     STEPS(.same_as = "step")},
    {"args", OPTION_MAP, FIELD(arguments), "Its arguments and their defaults; null makes one required.", ARGUMENTS},
};
static const option_table group_table = TABLE("a group", group_list, true);
#undef FIELD

#define FIELD(name) offsetof(section_options, name)
static const option section_list[] = {
    {"use", OPTION_TEXT, FIELD(group), .help = "The group that fills it."},
    {"with", OPTION_MAP, FIELD(arguments), "That group's arguments.", ARGUMENTS},
    {"steps", OPTION_LIST, FIELD(steps), "Steps of its own, after those of any group.", STEPS(.same_as = "step")},
    {"length", OPTION_QUANTITY, FIELD(length), "Default: an equal share of what the others leave.", .unit = "metres",
     .high = 1e7},
};
static const option_table section_table = TABLE("a section", section_list, true);
#undef FIELD

static const option budget_list[] = {
    {"triangles", OPTION_INTEGER, offsetof(budget_options, triangles), "The most in any stretch.", .is_required = true,
     .low = 1, .high = 2e9},
    {"stretch", OPTION_NUMBER, offsetof(budget_options, stretch), "The length of a stretch.", "100", .unit = "metres",
     .low = 0.01, .high = 1e7},
};
static const option_table budget_table = TABLE("a budget", budget_list, true);

#define FIELD(name) offsetof(formation_options, name)
static const option formation_list[] = {
    {"generator", OPTION_TEXT, FIELD(generator), "Which generator makes the level: formation.", .is_required = true},
    {"length", OPTION_NUMBER, FIELD(length), "How far it runs down -Y. Default: as far as the music lasts, or the "
     "sections' lengths, or 400.", .unit = "metres", .low = 0.01, .high = 1e7},
    {"speed", OPTION_NUMBER, FIELD(speed), "How fast the player falls, which turns time into distance.", "30",
     .unit = "metres a second", .low = 0.01, .high = 1e4},
    {"music", OPTION_FILE, FIELD(music), .help = "A WAV, FLAC, Ogg or MP3 file, whose features steps can use."},
    {"tempo", OPTION_NUMBER, FIELD(tempo), "The music's, if you know it. Default: what is heard.",
     .unit = "beats a minute", .low = 30, .high = 300},
    {"media", OPTION_FILE, FIELD(media), .help = "Any file, whose bytes give the same features over the length."},
    {"models", OPTION_MAP, FIELD(models), "Files, by the names that steps use for them.",
     LIST_OF(named_model_options, .type = OPTION_GROUP, .table = &model_table)},
    {"dna", OPTION_MAP, FIELD(dna), "Up to 16 values that a player may tweak. Each is a variable of its name.",
     LIST_OF(gene_options, .type = OPTION_GROUP, .table = &gene_table)},
    {"code", OPTION_TEXT, FIELD(code), .help = "A share code, which gives the seed and the dna's values."},
    {"groups", OPTION_MAP, FIELD(groups), "Lists of steps, by name.",
     LIST_OF(group_options, .type = OPTION_GROUP, .table = &group_table)},
    {"sections", OPTION_LIST, FIELD(sections), "What fills each part of the way, from the top.", .high = 256,
     LIST_OF(section_options, .type = OPTION_GROUP, .table = &section_table)},
    {"borders", OPTION_CHOICE, FIELD(borders), "Where sections with no length end: evenly spaced, or where the music "
     "changes, taking turns. Auto follows music that has enough changes for all.", "auto",
     .choices = (const char *const[]){"auto", "even", "music", NULL}},
    {"blend", OPTION_NUMBER, FIELD(blend), "Over how long a stretch one section gives way to the next. Default: two "
     "seconds' worth.", .unit = "metres", .high = 1e7},
    {"steps", OPTION_LIST, FIELD(steps), "What makes and changes the objects, in order, after any sections.",
     STEPS(.anchor = "step")},
    {"clearance", OPTION_NUMBER, FIELD(clearance), "Guard: the radius of a way that stays open from top to bottom; 0 "
     "for none.", "0", .unit = "metres", .high = 1e4},
    {"steering", OPTION_NUMBER, FIELD(steering), "How fast the player can move sideways to follow that way.", "10",
     .unit = "metres a second", .high = 1e4},
    {"budget", OPTION_GROUP, FIELD(budget), "Guard: thins out any stretch that has more triangles.", .table = &budget_table},
    {"no_intersections", OPTION_BOOL, FIELD(no_intersections), "Guard: of two objects that intersect, the later goes.",
     .fallback = "false"},
    {"solid", OPTION_BOOL, FIELD(is_solid), .help = "Gives every object a collider: its own mesh, unless its model has "
     "a TrueCollider. Off if left out."},
    {"max_objects", OPTION_INTEGER, FIELD(max_objects), "A step that would make more is an error.", "1000000", .low = 1,
     .high = MOST_LAYERS},
    {"max_triangles", OPTION_INTEGER, FIELD(max_triangles), "Likewise; with a budget, what it leaves counts.", "50000000",
     .low = 1, .high = 2e9},
    {"max_colors", OPTION_INTEGER, FIELD(max_colors), "Colours are rounded until there are no more, as each is a "
     "material.", "512", .low = 8, .high = 65536},
};
const option_table formation_option_table = TABLE("a formation recipe", formation_list, false);
/* clang-format on */

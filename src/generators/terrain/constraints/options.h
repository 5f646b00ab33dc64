/* What a recipe may say under "constraints". */
#ifndef TERRAIN_CONSTRAINTS_OPTIONS_H
#define TERRAIN_CONSTRAINTS_OPTIONS_H

#include "recipe/option.h"

typedef OPTION_ITEMS(double) number_pair;

typedef struct spot_options {
    const document *source;
    number_pair at;
    double height, radius;
} spot_options;

typedef struct pad_options {
    const document *source;
    number_pair at, size;
    double radius, turn, height, bank;
} pad_options;

typedef struct sight_options {
    const document *source;
    number_pair from, to, eyes;
} sight_options;

typedef struct road_options {
    const document *source;
    number_pair from, to;
    const char *name;
    double grade, width, earthworks, bank;
} road_options;

typedef struct walk_options {
    const document *source;
    OPTION_ITEMS(number_pair) points;
    double width, earthworks;
} walk_options;

typedef struct constraint_options {
    const document *source;
    OPTION_ITEMS(spot_options) spots;
    OPTION_ITEMS(pad_options) pads;
    OPTION_ITEMS(sight_options) sights;
    OPTION_ITEMS(road_options) roads;
    OPTION_ITEMS(walk_options) walks;
} constraint_options;

/* In the order in which they are solved, which is also that of the table's options. */
typedef enum rule_kind { RULE_SPOT, RULE_PAD, RULE_SIGHT, RULE_ROAD, RULE_WALK, RULE_KIND_COUNT } rule_kind;

extern const option_table constraint_option_table;

#endif

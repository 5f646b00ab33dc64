/* A rule is one of the recipe's constraints. Planning and `check` judge it in the same way: from the heights. */
#ifndef TERRAIN_CONSTRAINTS_RULES_H
#define TERRAIN_CONSTRAINTS_RULES_H

#include "generators/terrain/constraints/survey.h"

typedef struct rule {
    rule_kind kind;
    uint32_t index;
} rule;

size_t rule_count(const terrain_options *options, rule_kind kind);

/* Steps through all rules in order: for (rule rule = {0}; rule_next(options, &rule); rule.index++) */
bool rule_next(const terrain_options *options, rule *rule);

/* Its spot_options, pad_options or the like. */
const void *rule_options(const terrain_options *options, rule rule);

/* As a setting names it: "constraints.roads.0". */
typedef struct rule_name {
    char text[48];
} rule_name;

rule_name rule_name_of(rule rule);

rule rule_of_shape(const shape *shape);

/* The rule's first shape of that kind, or NULL. */
shape *rule_shape(const shape_list *shapes, shape_kind kind, uint32_t index);

/* Round the places that the recipe gives it. */
area rule_places(const terrain_options *options, rule rule);

/* Whether a change of the heights in the area could break it. */
bool rule_is_near(const land *land, rule rule, area area);

/* The pad as the recipe has it, with `node` as its node. */
shape pad_outline(const pad_options *pad, shape_node *node);

static inline vec3 place_of(number_pair pair) {
    return (vec3){pair.items[0], 0, pair.items[1]};
}

static inline double flat_distance(vec3 a, vec3 b) {
    return flat_length(a.x - b.x, a.z - b.z);
}

static inline vec3 node_place(const shape_node *node) {
    return (vec3){node->x, node->y, node->z};
}

static inline double rise_of(double degrees) {
    return sine(degrees * DEGREE) / cosine(degrees * DEGREE);
}

typedef struct place_string {
    char text[72];
} place_string;

place_string place_text(vec3 place);

typedef struct verdict {
    bool holds;
    char text[320]; /* what was measured */
    vec3 place;     /* of a fault */
    size_t part;    /* likewise: a road's node, or the index of the point that cannot be reached */
} verdict;

/* Means nothing if the survey has failed. */
verdict rule_judge(survey *survey, rule rule);

/* The line between the eyes, and the least room that it must have above the ground. */
typedef struct sight_line {
    vec3 from, to;
    double room;
    size_t steps; /* enough to miss no bump */
} sight_line;

sight_line sight_line_of(survey *survey, const sight_options *sight);

#endif

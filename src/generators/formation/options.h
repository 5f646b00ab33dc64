#ifndef FORMATION_OPTIONS_H
#define FORMATION_OPTIONS_H

#include "generators/formation/steps/options.h"

enum { MOST_GENES = 16 };

typedef struct named_model_options {
    const document *source;
    const char *file;
    double scale;
    int32_t variants;
} named_model_options;

typedef struct group_options {
    const document *source;
    argument_list arguments;
    step_list steps;
} group_options;

typedef struct section_options {
    const document *source;
    const char *group;
    argument_list arguments;
    step_list steps;
    quantity length;
} section_options;

typedef struct gene_options {
    const document *source;
    range range;
    double value, step;
    const char *help;
} gene_options;

typedef struct budget_options {
    const document *source;
    int32_t triangles;
    double stretch;
} budget_options;

typedef enum section_borders { BORDERS_AUTO, BORDERS_EVEN, BORDERS_MUSIC } section_borders;

typedef struct formation_options {
    const document *source;
    const char *generator;
    double length, speed, tempo;
    const char *music, *media;
    OPTION_ITEMS(named_model_options) models;
    OPTION_ITEMS(gene_options) dna;
    const char *code;
    OPTION_ITEMS(group_options) groups;
    OPTION_ITEMS(section_options) sections;
    int32_t borders;
    double blend;
    step_list steps;
    double clearance, steering;
    budget_options budget;
    bool no_intersections, is_solid;
    int32_t max_objects, max_triangles, max_colors;
} formation_options;

extern const option_table formation_option_table;

#endif

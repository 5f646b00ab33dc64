/* Compiled steps. Each use of a group is a copy of its steps, with that use's arguments bound. */
#ifndef FORMATION_PROGRAM_H
#define FORMATION_PROGRAM_H

#include "generators/formation/steps/steps.h"

/* What expressions can name, by the index of its value. */
typedef enum variable {
    VARIABLE_INDEX,
    VARIABLE_COUNT,
    VARIABLE_LAYER,
    VARIABLE_SLOT,
    VARIABLE_X,
    VARIABLE_Y,
    VARIABLE_Z,
    VARIABLE_DISTANCE,
    VARIABLE_PROGRESS,
    VARIABLE_TIME,
    VARIABLE_ANGLE,
    VARIABLE_RADIUS,
    VARIABLE_SIZE,
    VARIABLE_LENGTH,
    VARIABLE_SPEED,
    VARIABLE_SEED,
    VARIABLE_FEATURES, /* one for each music_feature; these and the next four need music */
    VARIABLE_BEAT = VARIABLE_FEATURES + MUSIC_FEATURE_COUNT,
    VARIABLE_BEATS,
    VARIABLE_TEMPO,
    VARIABLE_SECTION,
    VARIABLE_ARGUMENTS, /* those of the groups that are being run, outermost first */
    VARIABLE_GENES = 64,
    VARIABLE_END = VARIABLE_GENES + MOST_GENES
} variable;

enum { MOST_ARGUMENTS = VARIABLE_GENES - VARIABLE_ARGUMENTS, DEEPEST_GROUP = 15 };

extern const char *const variable_names[VARIABLE_ARGUMENTS];

/* An argument that is a number, which is worked out for each object. */
typedef struct parameter {
    quantity value;
    uint64_t key;  /* of its random stream */
    uint64_t uses; /* as for an action */
} parameter;

typedef struct run run;
typedef struct action action;

/* Changes the object, for which the run is focused. */
typedef bool mutator(run *run, const action *action, object *object);

/* One sequencer, selector or mutator of a step. */
struct action {
    const document *source;
    const void *options; /* NULL if the step has none such */
    uint64_t key;        /* of its random streams */
    uint64_t uses;       /* a bit for each variable below the genes that it needs, itself or through an argument */
    const parameter *const *parameters; /* MOST_ARGUMENTS of them */
    mutator *mutate;
    model_choice choice;
    uint32_t tag_bits;
};

typedef LIST(struct step) step_sequence;

typedef struct step {
    sequencer_kind kind;
    action sequencer, selector, duplicate;
    LIST(action) mutators;
    bool removes;
    bool is_use, makes; /* it runs a group; it, or that group, has a sequencer */
    step_sequence group;
} step;

typedef struct section {
    action length;
    step_sequence steps;
} section;

typedef struct program {
    section *sections; /* as many as the options have */
    step_sequence steps;
    const expression *noise; /* of x, y, z and a seed */
} program;

/* The function for the option at that offset in step_options. */
mutator *mutator_at(size_t offset);

#endif

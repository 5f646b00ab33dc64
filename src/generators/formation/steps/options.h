/* What may be written in a step. Fields that are no option are filled in when the step is compiled. */
#ifndef FORMATION_STEPS_OPTIONS_H
#define FORMATION_STEPS_OPTIONS_H

#include "generators/formation/stock.h"
#include "recipe/quantity.h"

enum { MOST_LAYERS = 1 << 24 };

typedef OPTION_ITEMS(const char *) name_list;

/* In the order of the step's options. */
typedef enum sequencer_kind {
    SEQUENCER_COLUMN,
    SEQUENCER_RING,
    SEQUENCER_CYLINDER,
    SEQUENCER_SPHERE,
    SEQUENCER_GRID,
    SEQUENCER_HELIX,
    SEQUENCER_SINUSOID,
    SEQUENCER_SCATTER,
    SEQUENCER_CURVE,
    SEQUENCER_RINGS,
    SEQUENCER_COUNT
} sequencer_kind;

typedef enum music_events { EVENTS_BEATS, EVENTS_ONSETS, EVENTS_SECTIONS } music_events;

/* Each kind has some of these. */
typedef struct sequencer_options {
    const document *source;
    name_list models;
    quantity from, to, layer_delta;
    int32_t layers_at; /* music_events */
    quantity blocks, count, rows, radius, inner_radius, twist, arc, spacing;
    quantity3 amplitude, frequency, phase;
    OPTION_ITEMS(quantity3) points;
} sequencer_options;

typedef enum counted { COUNTED_OBJECTS, COUNTED_LAYERS, COUNTED_SLOTS } counted;

typedef struct every_options {
    const document *source;
    quantity nth, offset;
    int32_t of;
} every_options;

/* A plane, a box or a sphere. */
typedef struct volume_options {
    const document *source;
    quantity3 first, second;
    quantity radius;
} volume_options;

typedef struct interval_options {
    const document *source;
    OPTION_ITEMS(quantity) between;
    quantity from, to;
} interval_options;

typedef struct patch_options {
    const document *source;
    quantity wavelength, above;
} patch_options;

typedef struct beat_options {
    const document *source;
    quantity every, offset, within;
    int32_t of; /* music_events */
} beat_options;

typedef OPTION_ITEMS(struct selector_options) selector_list;

typedef struct selector_options {
    const document *source;
    every_options every;
    volume_options plane, box, sphere;
    interval_options sector, distance, size;
    name_list tags, models;
    quantity chance, where;
    patch_options noise;
    beat_options beat;
    selector_list all, any, none;
    uint32_t tag_bits;
    model_choice choice;
} selector_options;

typedef struct duplicate_options {
    const document *source;
    quantity copies, orbit;
    quantity3 move, rotate, scale;
} duplicate_options;

typedef struct facing_options {
    const document *source;
    bool is_away;
} facing_options;

typedef struct cycle_options {
    const document *source;
    quantity frequency, wavelength, phase;
    quantity3 low, high;
} cycle_options;

typedef struct jitter_options {
    const document *source;
    quantity3 position, rotation;
    quantity scale, hue;
} jitter_options;

typedef struct wheel_options {
    const document *source;
    quantity offset, turns;
} wheel_options;

typedef struct argument {
    const document *source; /* its key is the name */
    any_value value;
} argument;

typedef OPTION_ITEMS(argument) argument_list;

typedef struct step_options {
    const document *source;
    const char *group;
    argument_list arguments;
    sequencer_options sequencers[SEQUENCER_COUNT];
    selector_options select;
    duplicate_options duplicate;
    name_list swap;
    quantity3 move;
    quantity push, orbit;
    quantity3 scale;
    facing_options face_axis;
    quantity3 rotate;
    cycle_options cyclic_rotate;
    quantity3 color, colour;
    quantity hue;
    wheel_options hue_by_angle;
    quantity saturate, lighten, glow;
    jitter_options jitter;
    name_list tag, untag;
    struct {
        const document *source;
    } remove;
} step_options;

typedef OPTION_ITEMS(step_options) step_list;

/* The step's options are: these two, the sequencers, these two, and then the mutators in the order they apply. */
enum {
    OPTION_OF_SEQUENCERS = 2,
    OPTION_OF_SELECT = OPTION_OF_SEQUENCERS + SEQUENCER_COUNT,
    OPTION_OF_DUPLICATE,
    OPTION_OF_MUTATORS
};

extern const option_table step_option_table;
extern const option model_option, argument_option;

#endif

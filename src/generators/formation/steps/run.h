/* The state of the steps as they run. */
#ifndef FORMATION_RUN_H
#define FORMATION_RUN_H

#include "generators/formation/steps/program.h"

/* The part of the way that steps fill: a section, or all of it. */
typedef struct span {
    double start, end;
    double before, after; /* how far it reaches into its neighbours */
    uint64_t key;         /* for random streams, as one section may fill several spans */
} span;

struct run {
    arena *arena;
    context *context;
    const formation *formation;
    const draws *draws;
    object_list objects;
    double triangles;
    uint32_t batches;
    span span;
    size_t work; /* objects handled so far */

    /* Of the action and the object in focus. */
    double values[VARIABLE_END];
    size_t index, count; /* of that object, among those that the step sees */
    uint64_t action_key; /* the same for all objects of one draw */
    random_stream random;
};

/* The objects that steps see: from `first` on, those that have the marks. */
typedef struct scope {
    size_t first;
    uint32_t first_batch; /* none of them is of an earlier one */
    uint16_t marks;
    uint16_t depth; /* of the group; 0 outside any */
    bool is_own;    /* it holds nothing but what these steps have made */
} scope;

bool run_steps(run *run, const step_sequence *steps, scope *scope);
bool run_sections(run *run);

/* Adds a batch. */
bool run_sequencer(run *run, sequencer_kind kind, const action *action);

bool run_selector(run *run, const action *action, const object *object, bool *is_chosen);

/* Turns a copy of an object into its `copy`th duplicate, from 1. The run is focused for the original. */
bool mutate_duplicate(run *run, const duplicate_options *options, uint32_t copy, object *object);

/* Makes room for that many more, unless they would be over the limits. */
bool run_admit(run *run, const document *place, double objects, double triangles);

/* Call for each object handled. */
static inline bool run_tick(run *run) {
    return ++run->work % 16384 != 0 ||
           progress(run->context, "forming", (double)run->index / (double)(run->count + 1));
}

/* Sets the variables that the action uses, and its random stream, for the object. */
bool run_focus(run *run, const action *action, const object *object);

/* The draw of a new object. */
uint32_t run_draw_at(const run *run, double distance, const object_id *id);

static inline bool run_number(run *run, const quantity *quantity, double *value) {
    return quantity_evaluate(run->context, quantity, run->values, &run->random, value);
}

static inline bool run_vector(run *run, const quantity3 *quantity, vec3 *value) {
    return quantity3_evaluate(run->context, quantity, run->values, &run->random, value);
}

/* The same for a number that shapes a whole structure, so that a range is drawn once for all its objects. */
bool run_shared_number(run *run, const quantity *quantity, double *value);
bool run_shared_vector(run *run, const quantity3 *quantity, vec3 *value);

/* One of the models, and one of its variants, from the random stream. */
uint16_t run_pick_form(const run *run, model_choice choice, random_stream *random);

/* Degrees round the axis, from 0 up to 360. */
double angle_of(vec3 position);

/* How many of the times are at or before this one. */
size_t times_until(music_times times, double time);
music_times music_events_of(const music *music, music_events events);

/* The turn about the axis that takes +X toward +Z. */
static inline quat turn_round_axis(double degrees) {
    return quat_from_vector((vec3){0, -degrees * DEGREE, 0});
}

#endif

/* Floating structures to fall or fly through, made by a list of small steps. */
#ifndef FORMATION_FORMATION_H
#define FORMATION_FORMATION_H

#include "analysis/music.h"
#include "generators/formation/guards/way.h"
#include "generators/formation/object.h"
#include "generators/formation/options.h"

extern const generator formation_generator;

/* What a share code holds. */
typedef struct genome {
    uint64_t seed;
    bool is_given[MOST_GENES]; /* or else the seed draws it */
    double values[MOST_GENES];
} genome;

/* What a recipe has prepared. */
typedef struct formation {
    const formation_options *options;
    double length;
    const music *music;     /* NULL if there is neither music nor media */
    const char *music_json; /* as a plan stores it */
    uint64_t music_hash;    /* of its file */
    bool needs_beats;       /* a step does */
    genome genome;          /* its seed counts only if the recipe has a code */
    stock stock;
    LIST(const char *) tags;
    const struct program *program;
} formation;

typedef enum removal_cause {
    REMOVED_FOR_CLEARANCE,
    REMOVED_FOR_INTERSECTION,
    REMOVED_FOR_BUDGET,
    REMOVED_BY_EDIT,
    REMOVAL_CAUSE_COUNT
} removal_cause;

typedef struct removal {
    object_id id;
    removal_cause cause;
} removal;

/* Metres from the top, ends included. */
typedef struct stretch {
    double from, to;
    uint32_t draw; /* of a reroll */
} stretch;

typedef LIST(stretch) stretch_list;

typedef struct formation_plan {
    object_list objects;
    way way; /* no points unless the recipe has a clearance */
    LIST(removal) removed;
    stretch_list rerolled, pinned; /* later rerolls lie over earlier ones */
    uint32_t added;                /* how many objects edits ever have */
    bool is_edited;                /* so that it no longer follows from the recipe and the seed */
} formation_plan;

static inline const form *object_form(const formation *formation, const object *object) {
    return &formation->stock.forms.items[object->form];
}

/* Its longest side, in metres. */
static inline double object_size(const formation *formation, const object *object) {
    vec3 size = box3_size(object_form(formation, object)->hull.box);
    return greater(size.x * object->scale[0], greater(size.y * object->scale[1], size.z * object->scale[2]));
}

bool formation_prepare(mw_recipe *recipe);
bool formation_plan_level(level *level);
bool formation_read_plan(level *level, const document *source);
void formation_write_plan(const level *level, json_writer *writer);
bool formation_build(level *level);
bool formation_check(const level *level, report *report);
bool formation_edit(level *edited, const level *old, const struct edit *edit);
void formation_propose_reroll(const level *level, double share, random_stream *random, char *place, size_t size);

/* Applies the guards to a plan whose objects are settled, and refuses one that is over the recipe's limits. */
bool formation_finish(level *level, formation_plan *plan);

/* Names the metrics, which formation_measure gives in the same order. */
bool formation_name_metrics(mw_recipe *recipe, const formation *formation);
bool formation_measure(level *level);

/* The longest time, in seconds, for which the structure stays alike. */
bool formation_monotony(context *context, const formation *formation, const object_list *objects, double *seconds);

#endif

/* The arguments of groups. One that is a number becomes a variable; any other takes the place of its name. */
#ifndef FORMATION_BINDING_H
#define FORMATION_BINDING_H

#include "generators/formation/steps/program.h"

typedef struct bindings {
    const char *names[VARIABLE_END];             /* "" where there is none, or a later one hides it */
    const document *values[MOST_ARGUMENTS];      /* as written */
    const parameter *parameters[MOST_ARGUMENTS]; /* NULL for one that is no number */
    size_t count;
} bindings;

/* Those of the top level: the variables and the dna. NULL on failure, as for the next. */
const bindings *bindings_make(arena *arena, const formation_options *options);

/* Those within a group. `given` is the use's "with", from a substituted step, and may be NULL. */
const bindings *bindings_enter(arena *arena, const bindings *outer, const group_options *group, const document *use,
                               const document *given, uint64_t key);

/* A copy of the value, at the same place, with arguments put in for their names and colours spelt as numbers. */
document *bindings_substitute(arena *arena, const bindings *bindings, const document *value);

quantity_scope bindings_scope(const bindings *bindings);

/* What the compiled value of an option needs, as for an action. Fails if that is an argument that is no number. */
bool bindings_uses(arena *arena, const bindings *bindings, const option *option, const void *slot, uint64_t *uses);

#endif

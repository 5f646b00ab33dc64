/* Turns a source into its recipe or its level, doing only what the caches do not hold. Release what is given. */
#ifndef SERVER_MAKING_H
#define SERVER_MAKING_H

#include "job.h"
#include "source.h"

/* Parses the job's body as a source that may have `members`, and joins its channel. */
bool making_begin(job *job, const char *members, source *source);

/* A recipe that cannot be loaded gives an entry with its trouble, which is not yet recorded. Any other failure
 * gives NULL. */
entry *making_recipe(job *job, const source *source);

/* The parts of a level that the page looks at. They give the same glTF as the parts that it can hold. */
uint32_t making_shown_parts(void);

/* With just these parts; 0 takes a level with any. NULL on failure. */
entry *making_level(job *job, const source *source, uint32_t parts);

#endif

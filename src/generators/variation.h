/* A recipe's "vary": the options that a search may change, and the values that each may take. */
#ifndef GENERATORS_VARIATION_H
#define GENERATORS_VARIATION_H

#include "generators/generator.h"

enum { MOST_VARIED = 64 };

/* Its value is a number from `low` to `high`, or an index into `choices` if it has any. */
typedef struct varied_option {
    const char *name; /* as the recipe gives it */
    const char *path; /* for a setting of the options as a saved level spells them out */
    double low, high;
    bool is_whole;
    LIST(const char *) choices; /* as YAML */
} varied_option;

typedef LIST(varied_option) varied_list;

/* `source` may be NULL. */
bool variation_read(mw_recipe *recipe, const document *source, varied_list *list);

#endif

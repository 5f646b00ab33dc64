/* Says why a recipe's rules cannot be met, and what to loosen. */
#ifndef MODULES_REFUSAL_H
#define MODULES_REFUSAL_H

#include "generators/modules/planner/site.h"

/* Fails if it is plain, before any try, that no level can meet the rules. */
bool rules_are_possible(const site *site);

/* Fails with what was achieved, such as "placed 41 of 300 pieces", and what blocked most tries. `remedy`
 * may be NULL; it stands in where the cause has only a vague one. */
bool refuse_blocked(const site *site, const char *achieved, const char *remedy);

#endif

/* Refusing a level that cannot fit in the call's memory, before the work of making it. */
#ifndef GENERATORS_MEMORY_LIMIT_H
#define GENERATORS_MEMORY_LIMIT_H

#include "base/context.h"

/* Fails with MW_ERROR_LIMIT if the call may not hold that much. `bytes` must err on the low side. `what` is the
 * subject of the message, and `remedy` a command, such as: lower "count". */
bool memory_afford(context *context, double bytes, const char *what, const char *remedy);

#endif

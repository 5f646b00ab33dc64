/* A loop whose turns may run on several threads. */
#ifndef BASE_TASKS_H
#define BASE_TASKS_H

#include "base/context.h"

/* `task` is a context of the worker's own. `worker` is below tasks_worker_count, for indexing scratch memory. */
typedef bool task_function(context *task, void *user, size_t index, uint32_t worker);

uint32_t tasks_worker_count(const context *context, size_t count);

/* Calls `function` for each index below `count`, reporting progress as `stage` unless that is NULL. A long
 * turn should call `progress` on its task, to learn of cancelling. If several turns fail, the error is that of the
 * lowest index, as it would be on one thread. */
bool tasks_run(context *context, const char *stage, size_t count, task_function *function, void *user);

#endif

#include "base/tasks.h"

#include "base/arena.h"
#include "base/os.h"

typedef struct worker_state {
    context context;
    size_t failed_index;
} worker_state;

typedef struct loop {
    context *context;
    const char *stage;
    size_t count;
    task_function *function;
    void *user;
    worker_state *workers;
    _Atomic size_t next;
    _Atomic bool has_failed;
} loop;

uint32_t tasks_worker_count(const context *context, size_t count) {
    return count < context->call.threads ? (uint32_t)(count ? count : 1) : context->call.threads;
}

static void work(void *user, uint32_t worker) {
    loop *loop = user;
    worker_state *state = &loop->workers[worker];
    size_t report_every = loop->count / 64 + 1, next_report = 0;
    while (!loop->has_failed) {
        size_t index = atomic_fetch_add(&loop->next, 1);
        if (index >= loop->count) return;
        if (worker == 0 && loop->stage && index >= next_report) {
            next_report = index + report_every;
            if (!progress(loop->context, loop->stage, (double)index / (double)loop->count)) break;
        }
        if (!loop->function(&state->context, loop->user, index, worker)) {
            state->failed_index = index;
            break;
        }
    }
    loop->has_failed = true;
}

bool tasks_run(context *context, const char *stage, size_t count, task_function *function, void *user) {
    uint32_t worker_count = tasks_worker_count(context, count);
    loop loop = {.context = context, .stage = stage, .count = count, .function = function, .user = user};
    loop.workers = context_allocate(context, worker_count * sizeof *loop.workers);
    TRY(loop.workers);
    for (uint32_t i = 0; i < worker_count; i++) {
        context_init_task(&loop.workers[i].context, context);
        loop.workers[i].failed_index = SIZE_MAX;
    }
    os_run_threads(worker_count, work, &loop);

    const worker_state *first = &loop.workers[0];
    for (uint32_t i = 1; i < worker_count; i++)
        if (loop.workers[i].failed_index < first->failed_index) first = &loop.workers[i];
    if (first->failed_index != SIZE_MAX)
        context_record(context, first->context.error.status, "%s", first->context.error.message);
    context_release(context, loop.workers, worker_count * sizeof *loop.workers);
    return !loop.has_failed;
}

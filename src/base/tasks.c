#include "base/tasks.h"

#include "base/arena.h"
#include "base/os.h"

#define PATIENCE 0.05 /* seconds that a caller who wants to cancel is kept waiting */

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
    _Atomic uint32_t busy; /* workers */

    /* Only the first worker, which is the calling thread, uses these. */
    size_t own_index;
    double reported_at;
} loop;

uint32_t tasks_worker_count(const context *context, size_t count) {
    return count < context->call.threads ? (uint32_t)(count ? count : 1) : context->call.threads;
}

static bool report(loop *loop) {
    loop->reported_at = os_seconds();
    return progress(loop->context, loop->stage, (double)loop->own_index / (double)loop->count);
}

static bool is_overdue(const loop *loop) {
    return os_seconds() - loop->reported_at > PATIENCE;
}

/* Stands for the caller's function within a turn, whose own stages mean nothing to the caller. */
static bool relay(void *user, const char *stage, double done) {
    (void)stage, (void)done;
    return !is_overdue(user) || report(user);
}

static bool take_turns(loop *loop, uint32_t worker) {
    worker_state *state = &loop->workers[worker];
    size_t report_every = loop->count / 64 + 1, next_report = 0;
    for (size_t index; !loop->has_failed && (index = atomic_fetch_add(&loop->next, 1)) < loop->count;) {
        if (worker == 0 && loop->stage) {
            loop->own_index = index;
            if (index >= next_report || is_overdue(loop)) {
                next_report = index + report_every;
                TRY(report(loop));
            }
        }
        if (!loop->function(&state->context, loop->user, index, worker)) {
            state->failed_index = index;
            return false;
        }
    }
    return true;
}

/* Where turns are slow, the caller must be heard while the other workers finish theirs. */
static bool watch_the_others(loop *loop, double start) {
    if (os_seconds() - start < PATIENCE * (double)loop->count / 4) return true;
    for (; loop->busy > 0; os_sleep(0.001)) TRY(relay(loop, NULL, 0));
    return true;
}

static void work(void *user, uint32_t worker) {
    loop *loop = user;
    double start = os_seconds();
    loop->busy++;
    if (!take_turns(loop, worker)) loop->has_failed = true;
    loop->busy--;
    if (worker == 0 && loop->stage && !loop->has_failed && !watch_the_others(loop, start)) loop->has_failed = true;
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
    if (stage) loop.workers[0].context.call.progress = relay, loop.workers[0].context.call.user = &loop;
    os_run_threads(worker_count, work, &loop);

    const worker_state *first = &loop.workers[0];
    for (uint32_t i = 1; i < worker_count; i++)
        if (loop.workers[i].failed_index < first->failed_index) first = &loop.workers[i];
    if (first->failed_index != SIZE_MAX)
        context_record(context, first->context.error.status, "%s", first->context.error.message);
    context_release(context, loop.workers, worker_count * sizeof *loop.workers);
    return !loop.has_failed;
}

/* Each thread takes the next row as soon as it is free, and leaves the outcome in a ring. The calling thread works
 * too, and empties the ring between its own rows. A thread waits only if it is a whole ring ahead of the oldest
 * unfinished row, or if the levels in the ring fill too much memory. */
#include "search/batch/work.h"

#include "base/os.h"

enum { SLOTS_A_THREAD = 128, BYTES_A_THREAD = 64 << 20 };

typedef struct outcome {
    _Atomic bool is_ready;
    level *level; /* NULL if nothing needs it any more */
    batch_row row;
    double *metrics;
    mw_error error;
} outcome;

typedef struct crew {
    context *context;
    const batch_work *work;
    uint32_t threads;
    outcome *ring;
    size_t ring_size;
    uint64_t most_held;
    _Atomic uint64_t claimed, delivered; /* rows, from the start of the batch */
    _Atomic bool has_stopped;
} crew;

static double milliseconds_of(double seconds) {
    return floor(seconds * 1e6 + 0.5) / 1000;
}

static bool is_a_row(mw_status status) {
    return status == MW_OK || status == MW_ERROR_RULES || status == MW_ERROR_CHECK;
}

static bool report_progress(const crew *crew) {
    return progress(crew->context, "generating", (double)crew->delivered / (double)crew->work->row_count);
}

/* Lets the caller cancel in the middle of a large level. */
static bool relay_progress(void *crew, const char *stage, double done) {
    (void)stage, (void)done;
    return report_progress(crew);
}

/* ---- One row ---- */

static void check(context *task, outcome *outcome) {
    double start = os_seconds();
    report *report = report_make(task);
    if (report && level_check(outcome->level, report)) report_verdict(report, task);
    report_free(report);
    outcome->row.milliseconds[TIME_CHECK] = milliseconds_of(os_seconds() - start);
}

static void measure(outcome *outcome, const batch_variant *variant) {
    const mw_level *model = &outcome->level->model;
    outcome->row.has_level = true;
    outcome->row.hash = model->hash;
    outcome->row.milliseconds[TIME_PLAN] = milliseconds_of(model->plan_seconds);
    outcome->row.milliseconds[TIME_BUILD] = milliseconds_of(model->build_seconds);
    for (size_t i = 0; i < model->metric_count; i++)
        outcome->metrics[variant->columns[i]] = model->metrics[i].number;
}

/* A level that fails its check is written too, so that it can be looked at. A failure to write ends the batch. */
static void write_files(context *task, const batch_work *work, outcome *outcome) {
    if (!outcome->level || !is_a_row(outcome->error.status)) return;
    if (!patterns_write(task, work->patterns, &outcome->row, outcome->level)) context_finish(task, &outcome->error);
    context_clear(task);
}

static void make_row(context *task, crew *crew, uint64_t index) {
    const batch_work *work = crew->work;
    const batch_layout *layout = work->layout;
    outcome *outcome = &crew->ring[index % crew->ring_size];
    outcome->row = (batch_row){.seed = work->first_seed + work->seed_step * (index / layout->variant_count),
                               .variant = (uint32_t)(index % layout->variant_count),
                               .metrics = outcome->metrics,
                               .message = outcome->error.message};
    for (size_t i = 0; i < layout->metrics.count; i++) outcome->metrics[i] = NAN;
    const batch_variant *variant = &layout->variants[outcome->row.variant];

    double start = os_seconds();
    outcome->level = level_generate(task, variant->recipe, outcome->row.seed);
    outcome->row.milliseconds[TIME_PLAN] = milliseconds_of(os_seconds() - start);
    if (outcome->level) measure(outcome, variant);
    if (outcome->level && work->batch->check) check(task, outcome);
    outcome->row.status = context_finish(task, &outcome->error);
    context_clear(task);

    /* The caller's functions run on the calling thread, so the level waits for them. */
    if (!work->patterns->output.write) write_files(task, work, outcome);
    if (!work->patterns->output.write && !work->batch->row) {
        level_free(outcome->level);
        outcome->level = NULL;
    }
    if (outcome->level) outcome->level->arena.context = crew->context; /* the task's context ends first */
    outcome->is_ready = true;
}

/* ---- The ring ---- */

static bool deliver_row(context *task, crew *crew, outcome *outcome) {
    const batch_work *work = crew->work;
    if (work->patterns->output.write) write_files(task, work, outcome);
    if (!is_a_row(outcome->error.status))
        return fail(crew->context, outcome->error.status, "%s", outcome->error.message);
    TRY(work->take(work->user, &outcome->row));
    layout_announce_row(work->layout, work->batch, &outcome->row, outcome->level, false);
    return true;
}

/* In order, so that of several errors the first row's is reported, as on one thread. */
static bool deliver_rows(context *task, crew *crew) {
    for (outcome *next; (next = &crew->ring[crew->delivered % crew->ring_size])->is_ready; crew->delivered++) {
        TRY(deliver_row(task, crew, next));
        level_free(next->level);
        next->level = NULL;
        next->is_ready = false;
    }
    return crew->delivered == crew->work->row_count || report_progress(crew);
}

static bool claim_row(crew *crew, uint64_t *index) {
    for (;;) {
        uint64_t delivered = crew->delivered;
        *index = crew->claimed;
        uint64_t ahead = *index - delivered;
        TRY(*index < crew->work->row_count && ahead < crew->ring_size);
        TRY(ahead < crew->threads || crew->context->root->held < crew->most_held);
        if (atomic_compare_exchange_weak(&crew->claimed, index, *index + 1)) return true;
    }
}

static void run_thread(void *user, uint32_t worker) {
    const double shortest_pause = 50e-6, longest_pause = 5e-3;
    crew *crew = user;
    context task;
    context_init_task(&task, crew->context);
    if (worker == 0) task.call.progress = relay_progress, task.call.user = crew;
    double pause = shortest_pause;
    while (!crew->has_stopped && (worker == 0 ? crew->delivered : crew->claimed) < crew->work->row_count) {
        uint64_t index;
        if (worker == 0 && !deliver_rows(&task, crew)) {
            crew->has_stopped = true;
        } else if (claim_row(crew, &index)) {
            make_row(&task, crew, index);
            pause = shortest_pause;
        } else if (crew->delivered < crew->work->row_count) {
            os_sleep(pause);
            pause = lesser(2 * pause, longest_pause);
        }
    }
}

static bool make_ring(arena *arena, crew *crew) {
    uint64_t left = crew->work->row_count - crew->work->first_row;
    crew->threads = left < crew->context->call.threads ? (uint32_t)left : crew->context->call.threads;
    crew->ring_size = crew->threads == 1 ? 1 : (size_t)crew->threads * SLOTS_A_THREAD;
    if (left < crew->ring_size) crew->ring_size = (size_t)left;
    TRY(ALLOCATE(arena, crew->ring, crew->ring_size));
    for (size_t i = 0; i < crew->ring_size; i++)
        TRY(ALLOCATE(arena, crew->ring[i].metrics, crew->work->layout->metrics.count));
    uint64_t held = crew->context->root->held, room = (crew->context->call.max_memory - held) / 4;
    uint64_t wanted = (uint64_t)crew->threads * BYTES_A_THREAD;
    crew->most_held = held + (wanted < room ? wanted : room);
    return true;
}

bool work_run(context *context, const batch_work *work) {
    if (work->first_row >= work->row_count) return true;
    crew crew = {.context = context, .work = work, .claimed = work->first_row, .delivered = work->first_row};
    arena arena = arena_make(context);
    if (make_ring(&arena, &crew)) {
        os_run_threads(crew.threads, run_thread, &crew);
        for (size_t i = 0; i < crew.ring_size; i++) level_free(crew.ring[i].level);
    }
    arena_free(&arena);
    return context->error.status == MW_OK;
}

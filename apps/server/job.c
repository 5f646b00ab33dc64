#include "job.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LONG_JOB_FACTOR = 10, NANOSECONDS = 1000000000 };
static const double SECONDS_BETWEEN_LOOKS = 0.05; /* at whether the client is still there */

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / NANOSECONDS;
}

/* ---- What the library calls ---- */

static bool open_file(void *user, const char *path, const void **data, size_t *size) {
    job *job = user;
    const folder *folder = &job->service->folder;
    const buffer *unsaved = job->find_unsaved ? job->find_unsaved(job->user, path) : NULL;
    /* Before the reading, so that a change meanwhile makes the result stale. */
    version version = folder_version(folder, path);
    buffer contents = {0};
    int failure = !unsaved ? folder_read(folder, path, job->call.max_file_size, &contents)
                  : buffer_add(&contents, unsaved->data, unsaved->size) ? 0
                                                                        : ENOMEM;
    pthread_mutex_lock(&job->reading);
    if (job->record && !json_object_get(job->record->files, path) &&
        json_object_set_new_nocheck(job->record->files, path, json_string(version.text)) != 0)
        failure = ENOMEM;
    if (failure) {
        job->read_failure = failure;
        buffer_free(&contents);
    }
    pthread_mutex_unlock(&job->reading);
    *data = contents.data, *size = contents.size;
    return !failure;
}

static void close_file(void *user, const void *data, size_t size) {
    (void)user, (void)size;
    free((void *)data);
}

static bool note_progress(void *user, const char *stage, double done) {
    (void)stage, (void)done;
    return job_may_continue(user);
}

static void note_warning(void *user, const char *message) {
    enum { MOST_WARNINGS = 100 };
    const job *job = user;
    if (job->record && json_array_size(job->record->warnings) < MOST_WARNINGS)
        json_array_append_new(job->record->warnings, value_text(message));
}

/* ---- Turns ---- */

void job_begin(job *job, service *service, exchange *exchange) {
    *job = (struct job){.service = service, .exchange = exchange, .start = seconds_now()};
    job->next_look = job->start + SECONDS_BETWEEN_LOOKS;
    job->call = service->options.call;
    job->call.reader = (mw_reader){open_file, close_file, job};
    job->call.progress = note_progress, job->call.warning = note_warning, job->call.user = job;
    pthread_mutex_init(&job->reading, NULL);

    pthread_mutex_lock(&service->lock);
    struct job **end = &service->jobs;
    while (*end) end = &(*end)->next;
    *end = job;
    pthread_mutex_unlock(&service->lock);
}

void job_end(job *job) {
    service *service = job->service;
    pthread_mutex_lock(&service->lock);
    struct job **link = &service->jobs;
    while (*link != job) link = &(*link)->next;
    *link = job->next;
    if (job->state != JOB_IDLE) pthread_cond_broadcast(&service->has_changed);
    pthread_mutex_unlock(&service->lock);
    pthread_mutex_destroy(&job->reading);
    json_decref(job->body);
}

void job_join_channel(job *job, const char *channel) {
    service *service = job->service;
    pthread_mutex_lock(&service->lock);
    job->channel = channel;
    struct job *latest = NULL;
    for (struct job *other = service->jobs; other; other = other->next) {
        if (!other->channel || strcmp(other->channel, channel) != 0) continue;
        if (latest) latest->is_superseded = true;
        latest = other;
    }
    pthread_cond_broadcast(&service->has_changed);
    pthread_mutex_unlock(&service->lock);
}

typedef struct crowd {
    uint32_t working, waiting_ahead; /* of the job's own kind */
    uint32_t leaving; /* those of the working that are superseded, and whose place may be waited for */
    uint32_t waiting; /* of either kind */
    bool is_alone;
} crowd;

static crowd crowd_around(const job *job) {
    crowd crowd = {.is_alone = true};
    bool is_ahead = true;
    for (const struct job *other = job->service->jobs; other; other = other->next) {
        is_ahead = is_ahead && other != job;
        if (other == job || other->state == JOB_IDLE) continue;
        bool is_rival = other->is_long == job->is_long;
        bool is_waiting = other->state == JOB_WAITING && !other->is_superseded;
        crowd.working += is_rival && other->state == JOB_WORKING;
        crowd.leaving += is_rival && other->state == JOB_WORKING && other->is_superseded;
        crowd.waiting_ahead += is_rival && is_waiting && is_ahead;
        crowd.waiting += is_waiting;
        crowd.is_alone = false;
    }
    return crowd;
}

static bool has_room(const job *job, crowd crowd) {
    return crowd.working + crowd.waiting_ahead < (job->is_long ? 1 : job->service->options.workers);
}

static void wait_for_change(service *service) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += (long)(SECONDS_BETWEEN_LOOKS * NANOSECONDS);
    until.tv_sec += until.tv_nsec / NANOSECONDS, until.tv_nsec %= NANOSECONDS;
    pthread_cond_timedwait(&service->has_changed, &service->lock, &until);
}

bool job_take_turn(job *job) {
    service *service = job->service;
    if (job->state == JOB_WORKING) return job_may_continue(job);
    pthread_mutex_lock(&service->lock);
    crowd crowd = crowd_around(job);
    bool goes_on = has_room(job, crowd) || crowd.waiting < service->options.queue + crowd.leaving ||
                   refuse(job->exchange, PROBLEM_BUSY, "the server's queue of %u is full; try again shortly",
                          service->options.queue);
    job->state = JOB_WAITING;
    while ((goes_on = goes_on && job_may_continue(job)) && !has_room(job, crowd)) {
        wait_for_change(service);
        crowd = crowd_around(job);
    }
    job->state = goes_on ? JOB_WORKING : JOB_IDLE;
    pthread_mutex_unlock(&service->lock);
    if (!crowd.is_alone && !job->is_long) job->call.threads = 1;
    return goes_on;
}

static double seconds_allowed(const job *job) {
    return job->service->options.max_seconds * (job->is_long ? LONG_JOB_FACTOR : 1);
}

bool job_has_used(const job *job, double share) {
    return seconds_now() - job->start > share * seconds_allowed(job);
}

bool job_may_continue(job *job) {
    exchange *exchange = job->exchange;
    if (job->is_superseded && !job->winds_down)
        return refuse(exchange, PROBLEM_SUPERSEDED, "a later request has taken its channel");
    if (job->service->is_stopping) return refuse(exchange, PROBLEM_BUSY, "the server is stopping");
    double now = seconds_now();
    if (now < job->next_look) return true;
    job->next_look = now + SECONDS_BETWEEN_LOOKS;
    if (job_has_used(job, 1))
        return refuse(exchange, PROBLEM_TIME,
                      "this was stopped after %g s; ask for less, or serve with a larger --max-seconds",
                      seconds_allowed(job));
    return !exchange->transport.is_gone || !exchange->transport.is_gone(exchange->transport.user) ||
           refuse(exchange, PROBLEM_GONE, "the client has closed its side of the connection");
}

/* ---- Failures ---- */

static problem problem_of_file(int failure) {
    switch (failure) {
    case FOLDER_OUTSIDE:
    case ELOOP:
    case EACCES:
    case EROFS:
        return PROBLEM_FORBIDDEN;
    case ENOENT:
    case ENOTDIR:
    case EISDIR:
    case ENAMETOOLONG:
        return PROBLEM_NOT_FOUND;
    case FOLDER_CHANGED:
        return PROBLEM_CHANGED;
    case EFBIG:
        return PROBLEM_LIMIT;
    default:
        return PROBLEM_FAILED;
    }
}

bool job_accept_file(job *job, const char *path, int failure) {
    return !failure || refuse(job->exchange, problem_of_file(failure), "%.500s: %s", path, folder_reason(failure));
}

static problem problem_of_status(mw_status status) {
    switch (status) {
    case MW_ERROR_RULES:
    case MW_ERROR_CHECK:
        return PROBLEM_RULES;
    case MW_ERROR_INPUT:
    case MW_ERROR_USAGE:
        return PROBLEM_INPUT;
    case MW_ERROR_LIMIT:
        return PROBLEM_LIMIT;
    default:
        return PROBLEM_FAILED;
    }
}

bool job_accept(job *job, mw_status status) {
    if (status == MW_OK) return true;
    const char *message = job->error.message;
    /* A reader cannot tell the library why it has no file, so the reason is put in here. */
    static const char unread[] = "the reader has no such file; check the path";
    const char *gap = job->read_failure ? strstr(message, unread) : NULL;
    if (!gap) return refuse(job->exchange, problem_of_status(status), "%s", message);
    return refuse(job->exchange, problem_of_file(job->read_failure), "%.*s%s%s", (int)(gap - message), message,
                  folder_reason(job->read_failure), gap + strlen(unread));
}

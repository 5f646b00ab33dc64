/* The work for one request: its turn among the others, its cancelling, and its calls into the library. */
#ifndef SERVER_JOB_H
#define SERVER_JOB_H

#include "service.h"

typedef enum job_state { JOB_IDLE, JOB_WAITING, JOB_WORKING } job_state;

typedef struct job {
    service *service;
    exchange *exchange;
    const char *path; /* what follows the route's own, decoded */
    json_t *body;     /* of a POST */

    bool is_long;    /* a search or learning: these take turns of their own, and have more time */
    bool winds_down; /* when superseded it is not cancelled, but has to end by itself */
    double start, next_look;
    mw_call call; /* reads from the folder only */
    mw_error error;

    entry *record; /* is told of the files that are read and of warnings; may be NULL */
    /* Optional: gives the files that are not on the disk, or NULL. */
    const buffer *(*find_unsaved)(void *user, const char *path);
    void *user;

    pthread_mutex_t reading; /* the library may read on any thread */
    int read_failure;

    /* Under the service's lock. */
    struct job *next;
    job_state state;
    const char *channel;
    atomic_bool is_superseded;
} job;

void job_begin(job *job, service *service, exchange *exchange);
void job_end(job *job);

/* Cancels the earlier jobs of this channel. */
void job_join_channel(job *job, const char *channel);

/* Waits until a worker is free, unless the job already has one. Call it before anything slow. */
bool job_take_turn(job *job);

/* Fails if the job is superseded, out of time or without a client. */
bool job_may_continue(job *job);

/* Whether so large a share of its time is used. */
bool job_has_used(const job *job, double share);

/* Takes the status of a call that was given `call` and `error`, and records any failure. */
bool job_accept(job *job, mw_status status);

/* The same for a failure of the folder. */
bool job_accept_file(job *job, const char *path, int failure);

#endif

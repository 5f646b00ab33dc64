/* The service without its sockets: an exchange goes in, and comes out answered. */
#ifndef SERVER_SERVICE_H
#define SERVER_SERVICE_H

#include "cache.h"
#include "server.h"

typedef struct service {
    server_options options;
    folder folder, page; /* the page's descriptor is -1 if it has not been built */
    cache recipes, levels;

    pthread_mutex_t lock; /* of the jobs */
    pthread_cond_t has_changed;
    struct job *jobs; /* in the order of their coming */
    atomic_bool is_stopping;
} service;

bool service_open(service *service, const server_options *options, mw_error *error);
void service_close(service *service);

/* Any number of threads may call it. The caller sends the reply and frees it. */
void service_answer(service *service, exchange *exchange);

#endif

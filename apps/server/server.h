/* The level service and the workbench's page, over HTTP. docs/service.md describes them. */
#ifndef SERVER_SERVER_H
#define SERVER_SERVER_H

#include <mapwright/mapwright.h>

typedef struct server_options {
    const char *folder;
    const char *program;      /* as it was typed; the page is looked for near it */
    const char *address;      /* numeric */
    uint16_t port;            /* 0 takes a free one */
    const char *token;        /* NULL for none, which only loopback allows */
    const char *const *hosts; /* names that the Host header may give, besides localhost and numbers */
    size_t host_count;

    uint32_t workers; /* requests worked on at once; 0 means one a processor */
    uint32_t queue;   /* requests that may wait for a worker */
    uint64_t max_body;
    double max_seconds; /* for a request, with its wait */
    mw_call call;       /* the threads and limits of each call into the library */
} server_options;

typedef struct server server;

/* Answers on threads of its own until server_stop. The options' texts must last as long. NULL on failure. */
server *server_start(const server_options *options, mw_error *error);

uint16_t server_port(const server *server);

/* Cancels the requests in progress, and waits for them. */
void server_stop(server *server);

#endif

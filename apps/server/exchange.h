/* One request and its reply, apart from how they travel. */
#ifndef SERVER_EXCHANGE_H
#define SERVER_EXCHANGE_H

#include "values.h"

/* Passes a failure on from a function that returns bool. */
#define TRY(succeeded)                                                                                             \
    do {                                                                                                           \
        if (!(succeeded)) return false;                                                                            \
    } while (0)

/* What can go wrong. exchange.c gives each its status and its code. */
typedef enum problem {
    PROBLEM_NONE,
    PROBLEM_REQUEST,
    PROBLEM_INPUT,
    PROBLEM_TOKEN,
    PROBLEM_FORBIDDEN,
    PROBLEM_NOT_FOUND,
    PROBLEM_METHOD,
    PROBLEM_SUPERSEDED,
    PROBLEM_CHANGED,
    PROBLEM_TOO_LARGE,
    PROBLEM_RULES,
    PROBLEM_LIMIT,
    PROBLEM_CONDITION,
    PROBLEM_GONE,
    PROBLEM_FAILED,
    PROBLEM_BUSY,
    PROBLEM_TIME
} problem;

typedef struct trouble {
    problem problem;
    char message[1200];
} trouble;

/* How an exchange reaches its client. All are optional. */
typedef struct transport {
    const char *(*header)(void *user, const char *name); /* NULL if there is none */
    /* Gives how many bytes of the body it has put in `data`: 0 at the end, and less if the body is broken. */
    int (*read)(void *user, char *data, size_t size);
    /* Sends a part of a reply whose end is not yet known, after the head if it is the first. */
    bool (*send)(void *user, const buffer *part);
    bool (*is_gone)(void *user);
    void *user;
} transport;

typedef struct exchange {
    const char *method;
    const char *target, *query; /* as they were sent, without the "?"; `query` may be NULL */
    transport transport;

    trouble trouble;
    int status;
    const char *type;
    const char *allow; /* the methods of the route, after a wrong one */
    etag etag;
    buffer reply;
    bool is_streamed; /* some has been sent, and `reply` is the rest */
    bool has_read_body;
} exchange;

/* "" if there is none. */
const char *exchange_header(const exchange *exchange, const char *name);

bool exchange_read_body(exchange *exchange, uint64_t most, buffer *body);

/* Only the first problem is kept. */
void exchange_record(exchange *exchange, problem problem, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Records a problem and is false. A macro, so that analysers see that it is. */
#define refuse(...) (exchange_record(__VA_ARGS__), false)
#define refuse_for_memory(exchange) refuse(exchange, PROBLEM_FAILED, "the server is out of memory")

/* Both take over `value`. The first makes it the reply, and the second sends it as a line at once. */
bool exchange_reply(exchange *exchange, json_t *value);
bool exchange_stream(exchange *exchange, json_t *value);

/* Sets the status, and makes any problem the reply. */
void exchange_conclude(exchange *exchange);

#endif

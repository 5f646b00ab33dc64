/* One run of the command: what its arguments ask for, and how it ended. */
#ifndef CLI_REQUEST_H
#define CLI_REQUEST_H

#include <mapwright/mapwright.h>

#ifdef __GNUC__
#define PRINTF_LIKE(format_index, first_index) __attribute__((format(printf, format_index, first_index)))
#else
#define PRINTF_LIKE(format_index, first_index)
#endif

/* Passes a failure on from a function that returns bool. */
#define TRY(succeeded)                                                                                             \
    do {                                                                                                           \
        if (!(succeeded)) return false;                                                                            \
    } while (0)

/* Has room for every argument of the program. */
typedef struct word_list {
    const char **items;
    size_t count;
} word_list;

typedef struct seed_range {
    uint64_t first, last; /* inclusive */
} seed_range;

typedef struct serving {
    const char *address, *token;
    word_list hosts;
    uint64_t port, workers, queue, max_body, max_seconds;
} serving;

typedef struct request {
    const char *program; /* as it was typed */
    const struct command *command;
    word_list operands, outputs, settings, edits;
    word_list sweeps;
    const char *shard, *compare;
    bool resume, allow_gaps;
    word_list good, bad;
    bool use_metrics;
    bool man;
    serving serving;
    word_list phrases; /* the words that the request owns */
    int32_t chunk[2];
    uint64_t seed, threads, view, engine, overlays, picture_size;
    seed_range seeds;
    const char *maximize, *minimize, *diverse, *from;
    uint64_t budget;                  /* UINT64_MAX until it is given */
    uint64_t population, cells, pick; /* 0 until they are given */
    bool help, quiet, json, markdown, check, no_colliders, instancing, accept_changed_assets;

    mw_call call; /* for every call into the library */
    mw_error error;
    bool has_written; /* some files are in place although the command has failed */
} request;

/* Fills in the defaults. Whatever this returns, end with request_free. */
bool request_init(request *request, int argument_count, const char *program);
void request_free(request *request);

/* Hands the values of the flags on to `call`, once they are parsed. */
void request_prepare_call(request *request);

void request_record(request *request, mw_status status, const char *format, ...) PRINTF_LIKE(3, 4);

/* Records an error and is false. A macro, so that analysers see that it is. */
#define fail(...) (request_record(__VA_ARGS__), false)

/* Adds to the end of the recorded message. */
void request_explain(request *request, const char *format, ...) PRINTF_LIKE(2, 3);

/* Fails if the user has asked to stop. */
bool request_may_continue(request *request);

/* Finds before the work what would stop the outputs from being written, or lose `recipe`, which may be NULL. */
bool request_check_outputs(request *request, const char *recipe);
bool request_check_output(request *request, const char *path, const char *recipe);

/* How the flags want files written. */
mw_output request_output(const request *request);

/* A line for each output, once it is written. */
void request_print_outputs(const request *request);

#endif

/* The state of one call into the library. Functions that can fail take it and return false (or NULL) after
 * recording why, so a caller only has to pass the failure on. */
#ifndef BASE_CONTEXT_H
#define BASE_CONTEXT_H

#include <mapwright/call.h>

#include <stdatomic.h>

#if defined(__MINGW32__) && !defined(__clang__) /* there, plain "printf" means Microsoft's */
#define PRINTF_LIKE(format_index, first_index) __attribute__((format(gnu_printf, format_index, first_index)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_index, first_index) __attribute__((format(printf, format_index, first_index)))
#else
#define PRINTF_LIKE(format_index, first_index)
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Passes a failure on from a function that returns bool. */
#define TRY(succeeded)                                                                                             \
    do {                                                                                                           \
        if (!(succeeded)) return false;                                                                            \
    } while (0)

typedef struct context {
    mw_call call;
    mw_error error;
    struct context *root;      /* the calling thread's context, which counts memory for all of its tasks */
    _Atomic uint64_t held;     /* bytes; used in the root only */
    _Atomic bool is_cancelled; /* used in the root only */
} context;

/* `call` may be NULL. Fails, with the context still fit for context_finish, if `call` is not usable. */
bool context_init(context *context, const mw_call *call);

/* A context for a task of `parent`: its own error, no callbacks and one thread. */
void context_init_task(context *task, context *parent);

/* Hands the outcome to the caller of the library. `error` may be NULL. */
mw_status context_finish(const context *context, mw_error *error);

/* Copies a caller's struct that starts with its size over `defaults`, as far as both sides know its fields. */
bool context_take_sized(context *context, void *defaults, size_t size, const void *given, const char *type);

void context_record(context *context, mw_status status, const char *format, ...) PRINTF_LIKE(3, 4);

/* Records an error, unless one is already recorded, and is false. A macro, so that analysers see that it is. */
#define fail(...) (context_record(__VA_ARGS__), false)

/* Puts text in front of the recorded error: the place that led to it. */
void context_prefix(context *context, const char *format, ...) PRINTF_LIKE(2, 3);

/* Forgets the recorded error, once it has been dealt with. */
void context_clear(context *context);

void warn(context *context, const char *format, ...) PRINTF_LIKE(2, 3);

/* Reports progress, and fails if the call is cancelled. */
bool progress(context *context, const char *stage, double done);

/* Memory from the call's allocator, within its limit. Most code uses an arena instead. */
void *context_allocate(context *context, size_t size);
void context_release(context *context, void *memory, size_t size);

#endif

/* What every call into Mapwright takes and reports: its settings and its error. */
#ifndef MAPWRIGHT_CALL_H
#define MAPWRIGHT_CALL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(MW_BUILDING_SHARED)
#define MW_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define MW_API __attribute__((visibility("default")))
#else
#define MW_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Later releases may add values; treat any that you do not know as a failure. */
typedef enum mw_status {
    MW_OK = 0,
    MW_ERROR_RULES = 1,    /* the input is valid, but its rules cannot be met */
    MW_ERROR_CHECK = 2,    /* a check found a fault */
    MW_ERROR_INPUT = 3,    /* a malformed or unsupported file, or a bad value */
    MW_ERROR_IO = 4,       /* a file could not be read or written */
    MW_ERROR_USAGE = 5,    /* a bad argument */
    MW_ERROR_MEMORY = 6,   /* the allocator returned NULL */
    MW_ERROR_LIMIT = 7,    /* a limit of the call was reached */
    MW_ERROR_CANCELLED = 8 /* the progress function returned false */
} mw_status;

typedef struct mw_error {
    mw_status status;
    char message[1020]; /* UTF-8: place, cause and remedy */
} mw_error;

/* Both functions or neither. They are called from several threads at once if `threads` is above 1, and must stay
 * usable until the result of the call is freed. */
typedef struct mw_allocator {
    void *(*allocate)(void *user, size_t size); /* aligned as by malloc; NULL if there is none */
    void (*release)(void *user, void *memory, size_t size);
    void *user;
} mw_allocator;

/* Stands in for the file system. Paths are UTF-8 with forward slashes, and "a/../" is already folded away. */
typedef struct mw_reader {
    bool (*open)(void *user, const char *path, const void **data,
                 size_t *size);                               /* false if there is no such file */
    void (*close)(void *user, const void *data, size_t size); /* optional; called before the call returns */
    void *user;
} mw_reader;

/* The parts of a level that cost time or memory. Modules, sockets, routes and metrics are always there. */
#define MW_PART_MESHES 0x1u
#define MW_PART_COLLIDERS 0x2u
#define MW_PART_BONES 0x4u
#define MW_PART_NAVMESH 0x8u
#define MW_PART_HEIGHTS 0x10u /* the arrays of a height field */
#define MW_PART_NORMALS 0x20u
#define MW_PART_LAYERS 0x40u
#define MW_PART_SCATTER 0x80u /* the pieces that are scattered over it */
#define MW_PART_COLORS 0x100u /* one more of its arrays */
#define MW_PART_CHUNKS 0x200u /* the pieces that show it and its sea */
#define MW_PART_LANES 0x400u  /* the centre lines of a city's lanes */
/* Asked for alone or with MW_PART_LANES, this stops a city at its roads, without the `buildings` metric. */
#define MW_PART_ROADS 0x800u
#define MW_PART_FAILURES 0x1000u /* where planning failed to place something */
#define MW_PART_ALL 0xffffffffu

/* Settings for one call. Pass NULL for the defaults, or fill it with mw_call_init and change what you need. Later
 * releases add fields at the end; `size` tells the library which ones your program knows. */
typedef struct mw_call {
    size_t size;
    mw_allocator allocator; /* default: malloc and free */
    mw_reader reader;       /* default: the file system */

    /* Both are optional, and are called on the calling thread only. `done` runs from 0 to 1 within each stage.
     * Return false from `progress` to cancel. */
    bool (*progress)(void *user, const char *stage, double done);
    void (*warning)(void *user, const char *message);
    void *user;

    /* "KEY=VALUE" overrides for a recipe that this call loads, such as "count=50" or "pieces.1.weight=3". */
    const char *const *settings;
    size_t setting_count;

    uint32_t threads; /* default 1, which starts none; 0 means one a processor. Results do not depend on it. */
    uint32_t parts;   /* MW_PART_ flags for a level that this call makes; default MW_PART_ALL */

    uint64_t max_memory;    /* bytes held at once through the allocator; default 8 GiB */
    uint64_t max_file_size; /* bytes in one file that is read; default 1 GiB */
    uint64_t max_pieces;    /* pieces in a level; default 1,000,000 */

    /* Open a saved level although its assets have changed since. Its promises may then no longer hold. */
    uint64_t accept_changed_assets;
} mw_call;

#define mw_call_init(call) mw_call_init_sized((call), sizeof(mw_call))
MW_API void mw_call_init_sized(mw_call *call, size_t size);

#ifdef __cplusplus
}
#endif

#endif

/* The files that the library writes, kept in memory. */
#ifndef SERVER_BUNDLE_H
#define SERVER_BUNDLE_H

#include "job.h"

typedef struct bundled_file {
    buffer path, contents;
} bundled_file;

/* Zeroed, it is empty. */
typedef struct bundle {
    bundled_file *files;
    size_t count;
    uint64_t size;
    job *job;
} bundle;

/* Makes `options` write into the bundle. */
void bundle_attach(bundle *bundle, job *job, mw_output *options);

/* Writes a level to `path`, and to any files beside it. `options` may be NULL. */
bool bundle_write_level(bundle *bundle, job *job, const mw_level *level, const char *path,
                        const mw_output *options);

/* NULL if nothing was written to that path. */
buffer *bundle_find(const bundle *bundle, const char *path);

/* As a ZIP archive, without compression. */
bool bundle_zip(const bundle *bundle, buffer *archive);

void bundle_free(bundle *bundle);

#endif

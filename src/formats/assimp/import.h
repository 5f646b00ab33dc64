/* Assimp's importer behind a C interface. Its own keeps the last error in a global, which threads would share.
 * Its memory does not come from the call's allocator. */
#ifndef FORMATS_ASSIMP_IMPORT_H
#define FORMATS_ASSIMP_IMPORT_H

#include <assimp/scene.h>

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct assimp_import {
    /* Gives a file's bytes, which must last until assimp_import_run returns. False if there is no such file. */
    bool (*open)(void *user, const char *name, const uint8_t **data, size_t *size);
    void *user;
    bool names_by_id; /* DAE nodes are called by their ids and not by their names */

    const struct aiScene *scene; /* its faces have at most three corners */
    char reason[300];            /* why there is no scene */
    void *importer;
} assimp_import;

/* Whatever this returns, end with assimp_import_free. */
bool assimp_import_run(assimp_import *job, const char *name);
void assimp_import_free(assimp_import *job);

#ifdef __cplusplus
}
#endif

#endif

/* Reading models in tests, and the promises of level/model.h as one check. */
#ifndef TESTS_MODELS_H
#define TESTS_MODELS_H

#include "formats/formats.h"
#include "support/support.h"

/* A call's worth of state. It must not move once opened. */
typedef struct model_shelf {
    context context;
    arena arena;
    material_library materials;
    asset_list assets;
} model_shelf;

/* `call` may be NULL. */
void shelf_open(model_shelf *shelf, const mw_call *call);
void shelf_close(model_shelf *shelf);

/* A model that is read is also checked. After a failure the error stays in the context until the next read. */
bool shelf_try(model_shelf *shelf, const char *path, model *model);

/* Fails the test if the model cannot be read. */
model shelf_read(model_shelf *shelf, const char *path);

/* Reads and checks a file that a caller's reader serves as the only one, and forgets it. */
mw_status model_try_bytes(const char *path, bytes contents, mw_error *error);

/* Fails each allocation of reading the file in turn, and checks the error and that nothing leaks. */
void model_fail_each_allocation(const char *path);

/* The node of that name; fails the test if there is none. */
const model_node *model_node_named(const model *model, const char *name);

#endif

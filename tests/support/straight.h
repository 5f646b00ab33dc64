/* A static straight for tests of rigging: a square tunnel along z, open at both ends, with sleepers on its floor.
 */
#ifndef TESTS_STRAIGHT_H
#define TESTS_STRAIGHT_H

#include "generators/modules/autorig/autorig.h"
#include "support/models.h"

/* The tunnel is from x = -2 to 2, y = 1 to 4 and z = 0 to 10. Its TEXCOORD_0 is (x + y, z / 10). */
enum { STRAIGHT_WIDTH = 4, STRAIGHT_FLOOR = 1, STRAIGHT_HEIGHT = 3, STRAIGHT_LENGTH = 10 };

/* Primitive 0 is the tunnel, and each further one a sleeper. Its only node may be changed. */
model straight_make(model_shelf *shelf, size_t sleepers);

/* `options` is a YAML map. The error, if it fails, is in the shelf's context. */
bool straight_try_rig(model_shelf *shelf, const model *source, const char *options, rigged_model *result);

/* Everything in the result may be changed. */
model straight_rig(model_shelf *shelf, const model *source, const char *options);

/* As a .glb among the scratch files. */
scratch_path straight_write(model_shelf *shelf, const model *model, const char *name);

#endif

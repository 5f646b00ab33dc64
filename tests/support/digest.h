/* One number for every bit of a level's geometry. */
#ifndef TESTS_DIGEST_H
#define TESTS_DIGEST_H

#include <mapwright/mapwright.h>

uint64_t mesh_digest(const mw_mesh *mesh);

/* Of the pieces, with their sockets, bones, meshes and colliders, and of the metrics. */
uint64_t level_digest(const mw_level *level);

#endif

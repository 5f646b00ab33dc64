/* Which pieces of a world lead to which, going only by the vertices that they share. */
#ifndef TESTS_ATLAS_H
#define TESTS_ATLAS_H

#include "support/world.h"

enum { ATLAS_PIECES = 320, UNREACHABLE = 1 << 20 };

typedef struct atlas {
    size_t count;
    char ids[ATLAS_PIECES][32];
    bool is_joined[ATLAS_PIECES][ATLAS_PIECES];
} atlas;

/* Of the level as it is exported to .glb; to be freed. */
atlas *atlas_of(const mw_level *level);

size_t atlas_find(const atlas *atlas, const char *id);
void atlas_join(atlas *atlas, size_t a, size_t b, bool is_joined);

/* The joints on the shortest way, or UNREACHABLE. */
size_t atlas_distance(const atlas *atlas, size_t from, size_t to);

/* How many joints could be cut with everything still connected. Fails the test if it is not connected now. */
size_t atlas_loops(const atlas *atlas);

/* The pieces in the shortest loop, or UNREACHABLE. */
size_t atlas_shortest_loop(atlas *atlas);

#endif

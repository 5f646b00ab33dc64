/* Terrains with things on them, and comparisons of those things. */
#ifndef TESTS_THINGS_H
#define TESTS_THINGS_H

#include "generators/edit.h"
#include "support/terrains.h"

/* For settings such as "scatter=[{" PINE ", spacing: 5}]". */
#define PINE "file: '" SOURCE_FOLDER "/examples/kits/nature/pine.glb'"
#define ROCK "file: '" SOURCE_FOLDER "/examples/kits/nature/rock.glb'"
#define WOODS                                                                                                      \
    "scatter=[{" PINE ", spacing: 12, scale: [2, 3], slope: [0, 25]}, {" ROCK                                      \
    ", spacing: 20, scale: [1, 4], tilt: 1}]"

#define EVERYWHERE ((area){-INFINITY, -INFINITY, INFINITY, INFINITY})

/* Of the bare recipe, with heights and things. */
mw_level *wood_of(uint64_t seed, const char *const *settings);
mw_level *wood_chunk_of(uint64_t seed, int32_t x, int32_t z, const char *const *settings);

/* Fails the test unless the edits, which end in NULL, are made, keeping those parts. */
void edit_wood(mw_level **level, const char *const *edits);

bool is_thing(const mw_piece *piece);
size_t count_things(const mw_level *level, area area);

/* How many of the level's things in the area are in the other too, with the same id and bits. */
size_t count_shared_things(const mw_level *level, const mw_level *other, area area);

/* Seen from above. */
double distance_between(const mw_piece *a, const mw_piece *b);

/* From a thing of one level with the first name to another thing, of the other level, with the second. */
double least_distance(const mw_level *level, const char *name, const mw_level *other, const char *other_name);

const mw_piece *thing_nearest(const mw_level *level, const char *name, double x, double z);

/* The level passes its check, and one that is built afresh from its saved plan has the same things. */
void assert_wood_is_sound(const mw_level *level);

#endif

/* Looking at a level's props, markers and navmesh in tests, through the public API alone. */
#ifndef TESTS_FIXTURES_H
#define TESTS_FIXTURES_H

#include "support/levels.h"

#define EXAMPLE_PROPS SOURCE_FOLDER "/examples/kits/props"
#define SHARED_DUNGEON SHARED_FOLDER "/recipes/dungeon.yaml"

/* A setting for a navmesh, if this build can make one. */
#ifdef MAPWRIGHT_HAS_RECAST
#define NAVMESH "navmesh=true"
#else
#define NAVMESH "navmesh=false"
#endif

/* Each fails the test if there is none. */
size_t first_named(const mw_level *level, const char *name);
const char *text_of(const mw_piece *piece, const char *property);

size_t count_markers(const mw_level *level, const char *type);

static inline vec3 position_of(const mw_piece *piece) {
    return vec3_from_doubles(piece->transform.position);
}

/* A piece's visible triangles in the world, three points each. Free the points. */
typedef struct soup {
    vec3 *points;
    size_t count;
    box3 box;
} soup;

soup soup_of(const mw_level *level, const mw_piece *piece);

/* The distance to the nearest triangle along a ray, or INFINITY. */
double soup_ray(const soup *soup, vec3 from, vec3 direction);

/* Fails the test unless the level's check passes, or else unless it finds a fault of that rule with those words. */
void assert_passes(const mw_level *level);
void assert_fault(const mw_level *level, const char *rule, const char *words);

/* The same for a level.json, which is freed. */
void assert_saved_fault(json_t *saved, const char *rule, const char *words);

#endif

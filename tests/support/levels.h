/* Generating levels in tests, through the public API, and editing saved ones. */
#ifndef TESTS_LEVELS_H
#define TESTS_LEVELS_H

#include "base/context.h"
#include "base/maths.h"
#include "support/support.h"

#include <jansson.h>

#define SHARED_MINE SHARED_FOLDER "/recipes/mine.yaml"
#define EXAMPLE(name) SOURCE_FOLDER "/examples/" name ".yaml"
#define EXAMPLE_MINE EXAMPLE("mine")
#define EXAMPLE_DUNGEON EXAMPLE("dungeon")
#define EXAMPLE_RACE EXAMPLE("race")
#define EXAMPLE_RIBBON EXAMPLE("ribbon")
#define UNTIDY SOURCE_FOLDER "/tests/data/untidy/untidy.yaml"

/* A list of texts that ends in NULL: the "KEY=VALUE" settings of the functions below, which also take NULL. */
#define SETTINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Each fails the test if the call does. */
mw_recipe *given_recipe(const char *path, const char *const *settings);
mw_level *given_level(const mw_recipe *recipe, uint64_t seed);
mw_level *given_level_from(const char *path, const char *const *settings, uint64_t seed);

/* The error of loading the recipe or else of generating from it. Fails the test unless it has that status and
 * comes within some 100,000 tries. */
mw_error refusal_of(const char *path, const char *const *settings, mw_status status);

/* Each fails the test if there is no value of that name. */
double metric_of(const mw_level *level, const char *name);
double dial_of(const mw_piece *piece, const char *name);
double property_of(const mw_piece *piece, const char *name);

/* If there is none, the first gives NULL and the second fails the test. */
const mw_piece *piece_with_id(const mw_level *level, const char *id);
const mw_piece *given_piece(const mw_level *level, const char *id);

bool is_kind(const mw_piece *piece, const char *kind);
size_t count_kind(const mw_level *level, const char *kind);
bool is_named(const mw_piece *piece, const char *name);
size_t count_named(const mw_level *level, const char *name);

/* A socket's or a bone's frame in the world; the piece's own if `local` is NULL. */
affine frame_in_world(const mw_piece *piece, const mw_transform *local);

/* Writes the level to a scratch file of that name. */
scratch_path level_saved_as(const mw_level *level, const char *name);

/* The level's level.json, to be edited and given to level_from_json, which frees it. */
json_t *level_as_json(const mw_level *level);
mw_level *level_from_json(json_t *saved);

/* Replaces the value at a place such as "plan/pieces/3/position/1" with printf-formatted JSON, in which single
 * quotes may stand for double ones. */
void json_edit(json_t *root, const char *place, const char *format, ...) PRINTF_LIKE(3, 4);
json_t *json_at(json_t *root, const char *place);

#endif

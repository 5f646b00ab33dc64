/* What the writers of models and pictures agree on: names, what is drawn, and the files that go beside the one
 * named. */
#ifndef FORMATS_EXPORT_H
#define FORMATS_EXPORT_H

#include "base/output.h"

/* NAME_ID, or KIND_ID for a piece that came from no file. */
char *export_piece_name(arena *arena, const mw_piece *piece);

/* Replaces with '_' all ASCII but letters, digits and hyphens: engines and file systems each refuse some of the
 * rest. Returns `name`, which may be NULL. */
char *export_plain_name(char *name);

/* False for a marker, navmesh or collider: any mesh that it has is for the game's logic. */
bool export_piece_is_visible(const mw_piece *piece);

/* How many simplified meshes follow the piece's own among the level's. */
int32_t export_piece_lods(const mw_piece *piece);

/* `path` with another extension, such as ".bin". */
const char *export_companion_path(arena *arena, const char *path, const char *extension);

/* Writes the image into the folder of `path`, unless the set already has it there. Returns its file name, which
 * needs no quoting in any format. */
const char *export_image(output_set *set, const mw_image *image, const char *path);

/* Reports progress every so many turns of a loop, and fails if the call is cancelled or a write has failed. */
bool export_progress(context *context, const char *stage, size_t turn, size_t count);

#endif

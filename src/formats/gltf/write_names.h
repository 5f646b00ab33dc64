/* The names of a glTF file's nodes and meshes, by which some engines tell a collider or a navmesh from what is
 * drawn. docs/engines.md gives the rules. Each function fails only for want of memory. */
#ifndef FORMATS_GLTF_WRITE_NAMES_H
#define FORMATS_GLTF_WRITE_NAMES_H

#include "formats/gltf/write_layout.h"

/* A stage of layout_make, once the meshes are known. */
bool names_give_to_meshes(gltf_layout *layout);

const char *names_of_piece(const gltf_layout *layout, const mw_piece *piece);

/* `node` is the index of the collider's own. */
const char *names_of_collider(const gltf_layout *layout, const mw_piece *piece, size_t node);

#endif

/* Ways over a navmesh. Detour's own search cannot tell one gate from another, and gives up after 65,535 steps. */
#ifndef NAVMESH_SEARCH_H
#define NAVMESH_SEARCH_H

#include "analysis/navmesh/navmesh.h"

typedef struct navmesh_path {
    vec3 *items;
    size_t count, capacity; /* no points if there is no way */
} navmesh_path;

/* `is_shut` has an entry for each gate. */
bool navmesh_find_path(arena *scratch, const navmesh *navmesh, navmesh_place from, navmesh_place to,
                       const bool *is_shut, navmesh_path *path);

/* For each polygon that can be reached at all, how many of the gates must be open, if they open in their order. */
bool navmesh_find_stages(arena *arena, const navmesh *navmesh, navmesh_place from, table *stages);

#endif

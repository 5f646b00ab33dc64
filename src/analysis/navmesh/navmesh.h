/* A tiled navigation mesh over solid triangles, which can be built again in part when some of them move. */
#ifndef NAVMESH_NAVMESH_H
#define NAVMESH_NAVMESH_H

#include "analysis/navmesh/recast.h"
#include "analysis/probe.h"
#include "base/hash.h"

#include <mapwright/level.h>

#ifdef MAPWRIGHT_HAS_RECAST
#define NAVMESH_IS_AVAILABLE true
#else
#define NAVMESH_IS_AVAILABLE false
#endif

typedef struct navmesh_settings {
    double radius, height, climb, cell; /* metres */
    double slope;                       /* degrees */
    int32_t tile;                       /* cells along its side */
} navmesh_settings;

/* Triangles that face up can be walked on. */
typedef struct navmesh_solid {
    const corners *triangles;
    size_t triangle_count;
    float4 *points; /* measured from `origin` */
    vec3 origin;
    box3 bounds;
} navmesh_solid;

typedef struct navmesh_gate {
    const char *name;
    turned_box doorway; /* flat, from the floor up; the way leads along Z */
} navmesh_gate;

/* A gap that can be crossed either way. */
typedef struct navmesh_jump {
    vec3 ends[2];
    double reach; /* how far from the mesh an end may be */
    int32_t gate; /* that shuts it, or -1 */
} navmesh_jump;

typedef struct navmesh_scene {
    navmesh_settings settings;
    navmesh_solid *solids;
    turned_box *obstacles;
    navmesh_gate *gates;
    navmesh_jump *jumps;
    size_t solid_count, obstacle_count, gate_count, jump_count;
} navmesh_scene;

/* A point on the mesh. */
typedef struct navmesh_place {
    recast_polygon polygon; /* 0 for none */
    vec3 position;
} navmesh_place;

typedef struct navmesh {
    mw_navmesh model; /* first, so that the caller's pointer is the navmesh's */
    navmesh_scene scene;
    recast_mesh *linked;
    LIST(mw_navmesh_tile) tiles;
    LIST(size_t) capacities; /* of each tile's data */
    table tile_at;
    navmesh_place *landings; /* two for each jump */
    LIST(float) positions;
    LIST(uint32_t) indices;
    mw_primitive surface; /* all of it as triangles; it may be empty */
} navmesh;

/* Lives in the arena, as what the scene points to must. End with navmesh_release. NULL on failure. */
navmesh *navmesh_build(arena *arena, const navmesh_scene *scene);

/* Frees what is not in the arena. Accepts NULL. */
void navmesh_release(const mw_navmesh *navmesh);

/* Builds the tiles that these boxes affect again, after the scene has changed within them. On failure the mesh is
 * as it was. */
bool navmesh_update(arena *arena, navmesh *navmesh, const box3 *changes, size_t change_count);

/* The nearest place within reach. */
navmesh_place navmesh_nearest(const navmesh *navmesh, vec3 point, double reach);

#endif

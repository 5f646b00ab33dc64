/* Questions to a level's navmesh, and changing a piece's pose while the game runs. */
#ifndef MAPWRIGHT_NAVIGATION_H
#define MAPWRIGHT_NAVIGATION_H

#include "level.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The point of the navmesh that is nearest to `point`. MW_ERROR_RULES if there is none within `reach` metres, which
 * may be up to 1000. */
MW_API mw_status mw_navmesh_nearest(const mw_navmesh *navmesh, const double point[3], double reach,
                                    double nearest[3], mw_error *error);

/* Start from mw_path_query_init. */
typedef struct mw_path_query {
    size_t size;
    double from[3], to[3];
    double reach; /* how far each may be from the navmesh, up to 1000 metres; default 2 */

    /* The "name" of each gate that cannot be passed; default none. A path may begin or end in one. */
    const char *const *shut_gates;
    size_t shut_gate_count;
} mw_path_query;

#define mw_path_query_init(query) mw_path_query_init_sized((query), sizeof(mw_path_query))
MW_API void mw_path_query_init_sized(mw_path_query *query, size_t size);

/* Later releases add fields only at the end. */
typedef struct mw_path {
    const double *points; /* xyz, on the navmesh; the agent walks straight from each to the next */
    size_t point_count;
    double length;
} mw_path;

/* A short way between two points. MW_ERROR_RULES if there is none, or a point is off the navmesh. */
MW_API mw_status mw_navmesh_path(const mw_navmesh *navmesh, const mw_path_query *query, const mw_call *call,
                                 mw_path **path, mw_error *error);

MW_API void mw_path_free(mw_path *path);

/* Sets the named dials of `level->pieces[piece]`, and brings the level up to date: the piece's meshes and bones,
 * the props and markers in it, routes, metrics, the hash, and the navmesh tiles that it touches.
 *
 * MW_ERROR_RULES if the pose would move a socket, fold the piece, overlap anything or break a rule of the recipe.
 * On any failure the level is as it was. No other thread may use the level during the call, and pointers into it
 * must be read again afterwards. Memory comes from the level's allocator, not the call's. */
MW_API mw_status mw_level_pose(mw_level *level, size_t piece, const mw_value *dials, size_t dial_count,
                               const mw_call *call, mw_error *error);

#ifdef __cplusplus
}
#endif

#endif

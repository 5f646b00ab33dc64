/* A map of the floor that the agent can reach in a piece, and of the lanes that join its doorways. It is made once,
 * at rest. Each spot is pinned to a triangle of the walked hull, and so follows any pose. */
#ifndef MODULES_SURVEY_H
#define MODULES_SURVEY_H

#include "generators/modules/navigation/agent.h"
#include "generators/modules/navigation/footing.h"

/* So much of a triangle's edges from its first corner. */
typedef struct shares {
    float second, third;
} shares;

typedef struct spot {
    corners triangle;
    shares at, outward; /* the place, and a step towards the nearest wall or drop */
    float clearance;    /* metres to that */
    float off_lane;     /* metres to the nearest lane */
    bool is_roofed;
    bool is_cluttered; /* by something that is drawn and has no collider */
} spot;

typedef struct survey {
    double pitch; /* metres between spots */
    LIST(spot) spots;
    LIST(uint32_t) lane;     /* spots that lead from each doorway to the hub, which is the first */
    LIST(uint32_t) stations; /* those of the lane where the agent has room to stand */
    bool is_blocked;         /* the agent cannot get from one doorway to another */
} survey;

bool survey_piece(arena *arena, const kit *kit, const agent *agent, uint32_t piece, survey *survey);

/* A spot of a posed piece, in the world. */
typedef struct posed_spot {
    vec3 position;
    vec3 up;      /* the floor's normal */
    vec3 outward; /* unit */
} posed_spot;

vec3 spot_position(const spot *spot, const body *walked);
posed_spot spot_pose(const spot *spot, const body *walked);

#endif

/* The road network of a city, and routes through it. Traffic keeps to the right. An index of -1 means "none".
 *
 * Later releases add fields only at the end of mw_road_network. The other structs keep their size. */
#ifndef MAPWRIGHT_ROADS_H
#define MAPWRIGHT_ROADS_H

#include "call.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum mw_structure { MW_ON_GROUND = 0, MW_BRIDGE = 1, MW_TUNNEL = 2 } mw_structure;

/* A stretch of a road's reference line. Seen from above it is a cubic Bezier curve. Its height is the cubic, in the
 * distance along it, that has the heights and grades of its two ends. */
typedef struct mw_curve {
    double points[4][2]; /* x, z */
    double heights[2], grades[2];
    double length; /* seen from above */
    mw_structure structure;
} mw_curve;

typedef enum mw_lane_type { MW_LANE_DRIVING = 0, MW_LANE_SIDEWALK = 1 } mw_lane_type;

typedef struct mw_lane {
    int32_t road;
    int32_t number; /* as in OpenDRIVE: -1, -2 to the right of the reference line, along it; 1, 2 against it */
    mw_lane_type type;
    int32_t signal;       /* that guards its end */
    int32_t joins[2];     /* within a junction: the streets' lanes that it comes from and leads to */
    double width, offset; /* of its centre from the reference line, to the right */
    double length;
    const int32_t *next; /* the lanes that may be driven into from its end */
    size_t next_count;
    const double *points; /* xyz along its centre, in the direction of travel; needs MW_PART_LANES */
    size_t point_count;
} mw_lane;

typedef enum mw_road_type {
    /* Streets. The reference line is the middle of the carriageway, and the outermost lanes are sidewalks. */
    MW_ROAD_STREET = 0,
    MW_ROAD_AVENUE = 1, /* more than one lane each way */
    MW_ROAD_RING = 2,   /* part of a roundabout, with the island on its left */
    /* Within a junction. Each has one lane, whose left edge is the reference line. */
    MW_ROAD_CORNER = 3, /* the sidewalk from one arm to the next, so its reference line is the kerb */
    MW_ROAD_AHEAD = 4,
    MW_ROAD_LEFT_TURN = 5,
    MW_ROAD_RIGHT_TURN = 6,
    MW_ROAD_U_TURN = 7
} mw_road_type;

/* A street between two different junctions, or one way through a junction. */
typedef struct mw_road {
    const mw_curve *curves;
    uint32_t curve_count;
    mw_road_type type;
    int32_t junction; /* that it lies within; -1 for a street */
    int32_t ends[2];  /* a street's junctions, or else the streets that it joins: at its start and end */
    uint32_t first_lane, lane_count; /* from left to right */
    double length;
    double speed_limit; /* metres a second */
} mw_road;

/* The end of a street at a junction. */
typedef struct mw_arm {
    int32_t road;
    int32_t end; /* 0 for its start */
} mw_arm;

typedef enum mw_junction_type {
    MW_JUNCTION_PLAIN = 0,
    MW_JUNCTION_DEAD_END = 1,  /* a place to turn */
    MW_JUNCTION_ROUNDABOUT = 2 /* one of those round a roundabout */
} mw_junction_type;

/* A junction is level. Its first `arm_count` roads are the corners, each from that arm to the next: together with
 * the ends of the streets they are its outline. The others are for driving. */
typedef struct mw_junction {
    double position[3];
    mw_junction_type type;
    uint32_t arm_count;
    const mw_arm *arms; /* counter-clockwise, seen from above */
    uint32_t first_road, road_count;
} mw_junction;

/* Green from `green[0]` to `green[1]` seconds into each cycle. */
typedef struct mw_signal {
    double position[3]; /* of its foot, on the sidewalk to the right of the stop line */
    double cycle, green[2];
    int32_t junction;
    mw_arm arm;
} mw_signal;

/* A place on the centre of a lane. */
typedef struct mw_lane_place {
    double position[3], forward[3]; /* `forward` is the unit direction of travel */
    double along;                   /* from the lane's start */
    int32_t lane;
} mw_lane_place;

typedef struct mw_road_network {
    const mw_road *roads; /* the streets come first */
    size_t road_count, street_count;
    const mw_lane *lanes;
    size_t lane_count;
    const mw_junction *junctions;
    size_t junction_count;
    const mw_signal *signals;
    size_t signal_count;
    const mw_lane_place *spawns; /* places to start a car; needs MW_PART_LANES */
    size_t spawn_count;
    double kerb_height;
    const struct mw_road_index *index; /* private; makes mw_roads_nearest fast; needs MW_PART_LANES */
} mw_road_network;

/* Later releases add fields only at the end. */
typedef struct mw_drive {
    const int32_t *lanes; /* in order, from the lane of the start to that of the goal */
    size_t lane_count;
    double length;
} mw_drive;

/* The place this far along a lane; `along` is clamped to its length. */
MW_API mw_status mw_roads_place(const mw_road_network *roads, int32_t lane, double along, mw_lane_place *place,
                                mw_error *error);

/* The nearest place on a driving lane. Unless `forward` is NULL, the lane must run within 45 degrees of it, which
 * tells the lanes in a junction apart; MW_ERROR_RULES if none does. */
MW_API mw_status mw_roads_nearest(const mw_road_network *roads, const double point[3], const double forward[3],
                                  mw_lane_place *place, mw_error *error);

/* The shortest drive by legal turns, with no change of lane between junctions. Only the `lane` and `along` of the
 * places are read. There is always one between driving lanes, and otherwise the status is MW_ERROR_RULES. */
MW_API mw_status mw_roads_route(const mw_road_network *roads, const mw_lane_place *from, const mw_lane_place *to,
                                const mw_call *call, mw_drive **drive, mw_error *error);

MW_API void mw_drive_free(mw_drive *drive);

#ifdef __cplusplus
}
#endif

#endif

/* Poses a piece: from dial values to socket frames, and on to the matrices that skin it. */
#ifndef MODULES_POSE_H
#define MODULES_POSE_H

#include "generators/modules/kit/kit.h"

/* Scratch memory for posing any piece within the sizes, so that a pose allocates nothing. */
typedef struct pose {
    const piece *piece;
    affine *nodes, *slots;
    affine *sockets; /* in the piece's space */
    double *morph_weights;
    double *half_twists; /* the tangent of half of each socket's twist */
    matrix4 *palette;
    skin_pose skin;
} pose;

void kit_sizes_include(kit_sizes *sizes, const piece *piece);
bool pose_allocate(arena *arena, const kit_sizes *sizes, pose *pose);

/* Step 1: the nodes and the untwisted sockets. */
void pose_dials(pose *pose, const piece *piece, const double *dials);

/* Step 2: turns each socket about its way out. In degrees; NULL for none. */
void pose_twist(pose *pose, const double *twists);

/* Step 3: fills in `skin`, which then gives vertices in the piece's space as turned by `rotation`. */
void pose_palette(pose *pose, const affine *rotation);

/* After step 3. The body is put at `origin`. */
void pose_body(const pose *pose, const hull *hull, vec3 origin, body *body);

/* After step 2: in the piece's space. */
affine pose_bone(const pose *pose, const kit_bone *bone);

typedef struct spine_point {
    vec3 position, direction;
} spine_point;

/* On the smooth curve that comes in at one socket and leaves by another. `along` is from 0 to 1. */
spine_point spine_at(const affine *from, const affine *to, double along);

/* Sets the dials of an axis, or reads them. */
void axis_set(const axis *axis, double value, double *dials);
double axis_get(const axis *axis, const double *dials);

/* The dials at the low end of their ranges. */
void dials_reset(const piece *piece, double *dials);

#endif

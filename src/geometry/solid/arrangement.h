/* The stages of one boolean operation, and the data that they hand on. combine.c describes the method. */
#ifndef GEOMETRY_SOLID_ARRANGEMENT_H
#define GEOMETRY_SOLID_ARRANGEMENT_H

#include "base/random.h"
#include "geometry/solid/box_tree.h"
#include "geometry/solid/tidy.h"

/* Grid coordinates are whole numbers within this of zero, so doubles hold their differences exactly. */
#define GRID_REACH 0x1p50

typedef enum point_kind {
    POINT_WHOLE,    /* a point of the grid */
    POINT_PIERCING, /* where the line through two whole points meets a face: from, to, face */
    POINT_MEETING   /* where three faces meet */
} point_kind;

/* A point is known exactly by what it is made of. */
typedef struct point_source {
    point_kind kind;
    uint32_t of[3];
} point_source;

/* Where another face passes through a face. What lies to the left is behind the cutter. */
typedef struct face_cut {
    uint32_t from, to, cutter;
    uint32_t next; /* of the same face */
} face_cut;

/* A triangle that lies in one face, and that no cut crosses. */
typedef struct face_piece {
    uint32_t face;
    uint32_t tags[3];   /* of each side: a cut_tag, or 0 */
    uint32_t across[3]; /* for a side along a cut, the piece of the same face beyond it */
} face_piece;

static inline uint32_t cut_tag(uint32_t cutter, bool is_behind) {
    return 2 * (cutter + 1) + is_behind;
}

static inline uint32_t tag_cutter(uint32_t tag) {
    return tag / 2 - 1;
}

typedef enum setback {
    SETBACK_NONE,
    SETBACK_TIE,    /* a predicate came out as zero; other random numbers will avoid it */
    SETBACK_CROWDED /* there are more crossings than allowed */
} setback;

typedef struct arrangement {
    arena *arena;
    random_stream random;
    setback setback; /* why a stage returned false, if it recorded no error */

    solid_operation operation;
    solid input;           /* both operands. Its triangles are called faces. */
    uint32_t second_start; /* the second operand's first face */
    const uint32_t *twins, *parts;
    size_t part_count, most_crossings;
    double tolerance; /* metres */

    vec3 grid_origin;
    double grid_scale;
    LIST(vec3) points; /* on the grid, to within one step. The input's vertices come first. */
    LIST(point_source) sources;
    table piercings, meetings;
    box_tree tree;

    LIST(face_cut) cuts;
    uint32_t *first_cuts;

    LIST(face_piece) pieces;
    index_list piece_corners;
    uint32_t *first_pieces; /* of each face, and one more */
} arrangement;

static inline bool set_back(arrangement *work, setback reason) {
    work->setback = reason;
    return false;
}

static inline const uint32_t *face_corners(const arrangement *work, uint32_t face) {
    return &work->input.indices[3 * (size_t)face];
}

/* Of the face with its corners at these positions, twice its area long. */
static inline vec3 face_normal(const arrangement *work, const vec3 *positions, uint32_t face) {
    const uint32_t *at = face_corners(work, face);
    return vec3_cross(vec3_subtract(positions[at[1]], positions[at[0]]),
                      vec3_subtract(positions[at[2]], positions[at[0]]));
}

/* predicates.c. Signs are exact. */

/* The new point is the last. */
bool point_add_whole(arrangement *work, vec3 position);
bool point_add(arrangement *work, point_source source);

/* The plane through three whole points, made ready for many tests. */
typedef struct whole_plane {
    uint32_t through[3];
    vec3 origin, normal, doubt;
} whole_plane;

whole_plane whole_plane_make(const arrangement *work, uint32_t a, uint32_t b, uint32_t c);

/* 1 if the point is in front, from where the plane's points run counter-clockwise; -1 if it is behind. */
int point_side(const arrangement *work, const whole_plane *plane, uint32_t point);

/* 1 if the points run counter-clockwise when seen from the positive end of the axis. */
int points_turn(const arrangement *work, int axis, uint32_t a, uint32_t b, uint32_t c);

/* The axis that the face is most nearly square to. */
int face_axis(const arrangement *work, uint32_t face);

/* The stages, in order. */
bool arrangement_swell(arrangement *work);
bool arrangement_find_cuts(arrangement *work);
bool arrangement_cut_faces(arrangement *work);

/* For each piece: 1 to keep it, -1 to keep it turned over, or 0. */
bool arrangement_choose(arrangement *work, int8_t *choices);

/* Where the point lies on the input as it was before swelling. */
vec3 arrangement_restore(const arrangement *work, uint32_t point, vertex_rank *rank);

#endif

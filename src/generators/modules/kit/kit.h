/* A recipe's models, prepared once so that posing and joining them is quick. Read-only after kit_load. */
#ifndef MODULES_KIT_H
#define MODULES_KIT_H

#include "analysis/overlap.h"
#include "generators/generator.h"
#include "generators/modules/kit/rig.h"
#include "generators/modules/options.h"
#include "geometry/skin.h"

enum { MAX_SOCKETS = 64, NEVER = INT32_MAX };

typedef enum surface_kind { SURFACE_VISIBLE, SURFACE_COLLIDER } surface_kind;

/* A surface's triangles with their vertices welded, for tests. A point's marks are the sockets whose plane it is
 * in. */
typedef struct hull {
    skin skin;
    shape shape;
    const uint32_t *sources; /* for each point, a vertex of the surface */
    LIST(corners) floors;
} hull;

/* What is drawn, or the collider. Its primitives' vertices follow one another in the skin. */
typedef struct surface {
    skin skin;
    const mw_primitive *primitives;
    size_t primitive_count; /* 0 for a collider that is missing */
    hull hull;
} surface;

/* One slot's share in a socket's posed frame, which is the best fit to its rim and so linear in the slots. */
typedef struct frame_term {
    uint32_t slot;
    int32_t morph;     /* whose weight scales the term, or -1 */
    vec3 points[3];    /* for the frame's origin, x and y: a sum of positions, */
    double weights[3]; /* and of their weights */
} frame_term;

typedef struct kit_socket {
    const char *name, *type;
    affine rest; /* rigid; out along -Z, with +Y up */
    LIST(frame_term) terms;
    box3 rim;               /* in the socket's space; empty if nothing lies in its plane */
    box3 mouth;             /* the hole in the rim, likewise; empty for a floor or a blind wall */
    LIST(uint32_t) outline; /* pairs of vertices: the edges of its doorway, if the mesh is open there */
    uint32_t plane_points;  /* of the visible hull */
    double slid;            /* how far the model's own socket was from the doorway */
    double stray_weight;    /* the largest share that a rim vertex gave to other bones than the rim's */
    int32_t profile;        /* equal for doorways of one shape; -1 without one */
    bool is_mirrored, is_symmetric, is_vertical, is_inward;
    bool is_end;   /* its piece has no other */
    uint32_t kind; /* among the kit's socket_kinds */
} kit_socket;

/* What is drawn at random: a dial, or two opposed ones as the signs of one number. */
typedef struct axis {
    int32_t positive, negative; /* dials; the negative one may be -1 */
    range range;
    double yaw, pitch; /* the most that a socket turns against the first one, in radians for a value of 1 */
    bool moves_sockets;
    uint64_t tipped; /* the sockets that it tips up or down in the piece's space */
} axis;

/* A slice of a piece that is twisted as one to take the roll out of its sockets: part of the way along a corridor,
 * or (if `from` is `to`) part of the way to a room's doorway. */
typedef struct station {
    uint8_t from, to;
    double along;
} station;

typedef struct kit_bone {
    uint32_t node;
    int32_t parent, station;
} kit_bone;

/* Its palette is the rig's slots, then one for each socket (which holds the rim), then one for each station. */
typedef struct piece {
    const piece_options *options;
    const char *name, *collider_name;
    uint64_t hash; /* of what the recipe does to its geometry */
    rig rig;
    surface visible, collider;
    LIST(kit_socket) sockets;
    LIST(station) stations;
    LIST(kit_bone) bones;
    range *dial_ranges;
    LIST(axis) axes;
    int32_t pitch_axis;        /* the one that best raises a corridor's exit, or -1 */
    int32_t yaw_axis;          /* the one that best turns it, or -1 */
    double sharpest;           /* the most that the way through it can turn, in radians */
    range lengths;             /* from its first socket to the furthest other, over the poses that do not turn */
    double weight;             /* of being drawn anywhere */
    box3 bounds;               /* at rest */
    bool is_room, is_corridor; /* a narrow dead end is neither */
    bool is_cap, can_start, can_end, stands_level;
    double safe_twist; /* degrees within which no sampled pose folds it; negative if some do without any twist */
    uint64_t steps;    /* bit N is set if placing it can add N pieces to the level */
    int32_t least_step;
    int32_t max;     /* NEVER for no limit */
    uint32_t metric; /* which of the recipe's metrics counts it */
} piece;

/* A piece, and the socket that it is entered by. */
typedef struct way {
    uint32_t piece, socket;
    double share;  /* of the piece's weight */
    int32_t added; /* pieces that the level gains, once the other sockets are closed; NEVER if they cannot be */
} way;

typedef LIST(way) way_list;

/* Sockets of one type and rim. */
typedef struct socket_kind {
    const kit_socket *example;
    const piece *owner;   /* of the example */
    way_list ways;        /* all that join it */
    way_list closers;     /* those that close it with the fewest pieces */
    int32_t closing_cost; /* that number; 0 if it stays open, and NEVER if it may not */
    bool needs_level;     /* no closer can tilt */
} socket_kind;

/* The largest of each among the pieces, for sizing scratch memory. */
typedef struct kit_sizes {
    size_t nodes, slots, morphs, dials, sockets, palette, groups, vertices;
    size_t points[2], boxes[2]; /* of the hulls, by surface_kind */
} kit_sizes;

/* A piece that the recipe places by hand. */
typedef struct fixed_piece {
    const fixed_options *options;
    uint32_t piece;
    const double *dials;
    quat rotation;
} fixed_piece;

typedef struct kit {
    const modules_options *options;
    piece *pieces;
    size_t piece_count;
    LIST(socket_kind) kinds;
    int32_t most_pieces; /* the count; NEVER for no limit */
    bool is_count_exact;
    int32_t most_closing; /* the highest closing cost that can be met */
    int32_t main_path;    /* its length, whether given or chosen; 0 if the count decides it, or there is none */
    bool has_main_path;
    fixed_piece *fixed;              /* as many as in the options */
    int32_t fixed_start, fixed_goal; /* among those, or -1 */
    kit_sizes sizes;
    double typical_size; /* of a piece, in metres */
    double complexity;   /* the mean number of sockets that a placement opens */
    bool can_bend;       /* it has a corridor that a dial turns */
    bool has_corridor;   /* or any piece with two sockets */
    bool can_pitch;      /* it has a corridor that can level off */

    const struct stock *stock;       /* what its pieces are made from */
    const struct kit *lender;        /* the kit that first made that, or NULL if this one did */
    const struct footing *footings;  /* one for each piece */
    const struct dressing *dressing; /* NULL if the level has no props or markers */
} kit;

bool kit_load(mw_recipe *recipe, kit *kit);

/* The dial that the key of `given` names. Fails there if there is none. */
bool piece_find_dial(context *context, const piece *piece, const document *given, size_t *dial);

/* Whether the recipe's types and the rims let them join. */
bool kit_sockets_fit(const kit *kit, const kit_socket *a, const kit_socket *b);
bool kit_types_join(const modules_options *options, const char *a, const char *b);

static inline bool socket_has_mouth(const kit_socket *socket) {
    return socket->mouth.low.x < socket->mouth.high.x;
}

/* Pieces that meet doorway to doorway without crossing are outside each other, however deep a porch one is in. */
static inline bool joint_is_outside(const kit_socket *a, const kit_socket *b) {
    return (socket_has_mouth(a) || socket_has_mouth(b)) && !a->is_inward && !b->is_inward;
}

/* Whether its rim reaches round the other's mouth, but for that share of the mouth's size. A mere floor, such as a
 * bridge, need not. */
bool socket_covers(const kit_socket *socket, const kit_socket *other, double slack);

/* The first of the hull's floors that is steeper than that many degrees, or NULL. */
const corners *hull_steep_floor(const hull *hull, const float4 *points, double slope);

/* Turned by that many degrees about its way out. */
affine frame_twisted(const affine *frame, double twist);

static inline const hull *piece_hull(const piece *piece, surface_kind which) {
    return which == SURFACE_COLLIDER ? &piece->collider.hull : &piece->visible.hull;
}

static inline vec3 frame_out(const affine *frame) {
    return vec3_scale(frame->z, -1);
}

/* Above the horizontal, in radians. */
static inline double frame_pitch(const affine *frame) {
    return arc_sine(-frame->z.y);
}

/* The frame that a socket must have to join this one. */
static inline affine frame_mate(const affine *frame, double gap) {
    return (affine){vec3_scale(frame->x, -1), frame->y, frame_out(frame),
                    vec3_add_scaled(frame->origin, frame->z, -gap)};
}

#endif

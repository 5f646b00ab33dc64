/* The level while it is being planned. Every change can be undone, latest first.
 *
 * A socket is closed as soon as its piece is placed, and its cap gives way when the level grows there. So the level
 * is whole at every step, and there is always room for the caps. */
#ifndef MODULES_SITE_H
#define MODULES_SITE_H

#include "base/random.h"
#include "generators/modules/kit/pose.h"
#include "generators/modules/plan.h"
#include "geometry/grid.h"

/* Why a try failed. */
typedef enum block {
    BLOCK_NONE,
    BLOCK_OVERLAP,
    BLOCK_BOUNDS,
    BLOCK_KEEP_OUT,
    BLOCK_SLOPE,
    BLOCK_LEAN,
    BLOCK_TWIST,
    BLOCK_FOLD,
    BLOCK_NO_PIECE,
    BLOCK_BRANCH_DEPTH,
    BLOCK_REACH,
    BLOCK_ERROR, /* recorded in the context: planning must stop */
    BLOCK_COUNT
} block;

/* Passes on anything but success. */
#define TRY_BLOCK(call)                                                                                            \
    do {                                                                                                           \
        block blocked_ = (call);                                                                                   \
        if (blocked_ != BLOCK_NONE) return blocked_;                                                               \
    } while (0)

typedef struct node {
    uint32_t piece;
    uint32_t first_value; /* its dials, then its twists */
    uint32_t first_port;
    int32_t depth;   /* joints from the start as it grew; -1 for a fixed piece that is not connected yet */
    int32_t branch;  /* joints from the main path */
    int32_t zone;    /* gates before it */
    double along;    /* where its branch leaves the main path, from 0 to 1 */
    bool is_closer;  /* a cap, or a part of one */
    bool is_hidden;  /* a cap that has given way */
    uint32_t origin; /* in an edit: the placement that it continues, plus 1; 0 if it is new */
    vec3 position;
    quat rotation;
} node;

/* The part of a port that changes. */
typedef struct port_state {
    int32_t mate;                  /* a port, or -1 */
    uint32_t first_cap, cap_count; /* the nodes that close it for now */
    bool is_open;                  /* the level may grow here */
} port_state;

/* A socket of a placed piece. */
typedef struct port {
    affine frame; /* in the world */
    uint32_t node, socket;
    port_state state;
    int32_t intent;  /* the way that was drawn for it ahead of time, or -1 */
    bool has_failed; /* growth has been blocked here */
    bool is_clean;   /* all of the piece is behind its plane */
} port;

typedef struct port_change {
    uint32_t port;
    port_state was;
} port_change;

/* A piece that is being tried. */
typedef struct fitting {
    way way;
    double *dials;
    double twists[MAX_SOCKETS];
    int32_t mates[MAX_SOCKETS]; /* ports, or -1 */
    vec3 position;
    quat rotation;
    affine frames[MAX_SOCKETS]; /* in the world */
    bool is_clean[MAX_SOCKETS];
    int32_t intent; /* for its other socket, if it is a corridor */
} fitting;

typedef struct kept_body {
    uint32_t number; /* its node plus 1, or 0 for none */
    body body;
} kept_body;

typedef enum demand { DEMAND_ANY, DEMAND_ONWARD, DEMAND_GOAL } demand;

/* What the running stage wants of the next piece. */
typedef struct brief {
    demand now, next;
    double along;
    int32_t reserved; /* of the count, for later stages */
    bool wants_fork;
    const vec3 *aim; /* a point to head for, or NULL */
} brief;

typedef struct site {
    arena *arena;
    context *context;
    const kit *kit;
    const modules_options *options;
    uint64_t seed, streams;
    random_stream random;

    LIST(node) nodes;
    LIST(port) ports;
    LIST(double) values;
    LIST(port_change) changes;
    grid grid;       /* of the nodes */
    int32_t *counts; /* of each piece that is not hidden */
    int32_t count, open_count;
    int32_t target; /* the exact count; NEVER if depth ends the growth */
    int32_t limit;  /* the most */

    bool is_retrying; /* an earlier beginning failed */
    brief brief;
    int32_t owed_goal;    /* the piece that the main path must still end in, or -1 */
    int32_t goal;         /* node, or -1 */
    LIST(uint32_t) gates; /* ports */
    struct chain *chain;  /* scratch, made when first needed */
    struct population *population;
    LIST(uint32_t) waiting; /* ports */

    fitting fitting;
    pose pose, other_pose;
    body trial[2]; /* by surface_kind */
    kept_body visibles[64], colliders[512];
    double *weights; /* scratch: one for each way of a kind */

    int32_t most_placed;
    uint64_t reported_at; /* attempts */
    uint64_t attempts, blocks[BLOCK_COUNT];
    LIST(mw_failure) failures; /* since the latest beginning */
} site;

typedef struct site_mark {
    size_t nodes, changes;
} site_mark;

bool site_init(site *site, arena *arena, const kit *kit, uint64_t seed);

/* Starts the next random stream. */
void site_reseed(site *site, const char *stage);

site_mark site_here(const site *site);
void site_rewind(site *site, site_mark mark);

/* Adds the fitting, which fills `box`, and joins it to its mates. Its other sockets are left bare. */
bool site_add(site *site, box3 box);

/* Hides or shows the caps that the old and the new state name. */
bool site_change_port(site *site, uint32_t port, port_state state);

/* Takes away the port's caps, and takes it off the list of open ones. */
bool site_uncap(site *site, uint32_t port);

/* Gives a node the place in the level that follows from being joined to `parent`. */
void site_label(site *site, uint32_t node, uint32_t parent);

/* The node that the socket is joined to, unless that is a cap that may yet give way; otherwise -1. */
int32_t site_neighbour(const site *site, uint32_t node, uint32_t socket);

/* Notes how far planning has come, and now and then tells the caller. */
bool site_report(site *site);

/* Counts a try and how it ended, which it returns. */
block site_tally(site *site, block outcome);

static inline const piece *site_piece(const site *site, uint32_t node) {
    return &site->kit->pieces[site->nodes.items[node].piece];
}

static inline const socket_kind *site_kind(const site *site, uint32_t port) {
    const struct port *at = &site->ports.items[port];
    return &site->kit->kinds.items[site_piece(site, at->node)->sockets.items[at->socket].kind];
}

#endif

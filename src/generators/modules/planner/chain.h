/* A run of pieces from one socket to another, whose dials are solved so that its last rim meets its target. */
#ifndef MODULES_CHAIN_H
#define MODULES_CHAIN_H

#include "generators/modules/planner/site.h"

typedef struct link {
    way way;
    uint32_t exit; /* socket */
    double *dials;
    double twist;  /* of its exit, in degrees; solved if the chain is not upright */
    double roll;   /* of the joint after it, in degrees, laid over an upright chain */
    bool is_rigid; /* the solver leaves it be */
    affine step;   /* from the frame of the socket before it to that of its own exit */
    affine frame;  /* of its exit, in the world and without `roll` */
} link;

typedef struct chain {
    uint32_t from, to;           /* ports */
    affine start, end;           /* the frames of `from`, and of a socket that joins `to` */
    double start_roll, end_roll; /* in degrees, where it is let into a banked track; `start` is without it */
    bool is_upright;             /* each exit is twisted to have no roll */
    link *links;
    size_t count, capacity;
    struct solver *solver;
} chain;

/* The site's chain, emptied and with room for that many links. NULL on failure. */
chain *chain_begin(site *site, uint32_t from, uint32_t to, size_t capacity);

/* The kind of socket that the next link must join. */
const socket_kind *chain_next_kind(const site *site, const chain *chain);

/* Appends a link. Dials that move sockets are at rest, or halfway if they only stretch; the others are drawn. */
link *chain_push(site *site, chain *chain, way way);

/* Draws links that use up exactly `count` pieces, caps of forks included, and that end in a socket that fits. */
bool chain_draw(site *site, chain *chain, int32_t count, bool must_bend);

/* Works out a link's `step` from its dials, and each `frame` from the steps. */
void link_pose(site *site, link *link);
affine chain_advance(const chain *chain, const affine *frame, const affine *step, double twist);
void chain_trace(chain *chain);

/* How far the link turns to the left, in radians. */
double link_turn(const link *link);

/* The least and the most that it can. */
range link_turns(site *site, link *link);

/* Sets its yaw dial for about that turn. */
void link_set_turn(site *site, link *link, double turn);

/* Damped least squares over the dials, within their ranges. */
block chain_solve(site *site, chain *chain);

/* Puts the links in the place of both ports' caps. If it is blocked, the site is as it was. */
block chain_place(site *site, const chain *chain);

/* Whether the frames are as one, to well within the tolerance of a seam. */
bool frames_meet(const affine *a, const affine *b);

static inline const piece *link_piece(const site *site, const link *link) {
    return &site->kit->pieces[link->way.piece];
}

#endif

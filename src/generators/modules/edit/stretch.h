/* A run of a plan's pieces that is solved again as a chain, so that what lies at both its ends stays put. */
#ifndef MODULES_STRETCH_H
#define MODULES_STRETCH_H

#include "generators/modules/edit/editor.h"

enum { LONGEST_STRETCH = 8 };

typedef struct stretch {
    leg legs[LONGEST_STRETCH];
    size_t count;
} stretch;

/* Lays it between two ports, as the next nodes of the site. With no `novelty` the solver starts from the pieces as
 * they were; otherwise corridors are drawn again, and dials are off by up to that share of their range. If it is
 * blocked, the site is as it was. */
block stretch_lay(editor *editor, const stretch *stretch, uint32_t from, uint32_t to, double novelty);

/* Gives each dial of `piece` the value that the one of its name has in the placement, as far as its range goes. */
void dials_inherit(const kit *kit, const placement *old, const piece *piece, double *dials);

#endif

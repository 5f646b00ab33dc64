/* One try: a pose is drawn for a piece, seated on a socket, set upright and tested. All act on `site->fitting`. */
#ifndef MODULES_FITTING_H
#define MODULES_FITTING_H

#include "generators/modules/planner/site.h"

/* Starts a try of that piece, at rest and joined to nothing. */
void fitting_begin(site *site, way way);

void fitting_draw_dials(site *site);

/* Turns a corridor's pitch dial until its exit has that pitch, or as near as the dial goes. `entry` is the frame
 * that its own socket must have. */
void fitting_aim_pitch(site *site, const affine *entry, double pitch);

/* Poses the piece and puts its socket at `entry`. With gravity down, it twists the roll out of the others. */
block fitting_seat(site *site, const affine *entry);

/* The same, with the twists that the fitting has. */
void fitting_seat_twisted(site *site, const affine *entry);

/* Poses the piece and puts it at that place. */
block fitting_stand(site *site, vec3 position, quat rotation);

/* Skins the seated piece, tests it against the rules and all that stands, and adds it if it passes. */
block fitting_place(site *site);

/* Poses the piece as a plan has it. */
void fitting_restore(site *site, const placement *placement, const double *dials);

/* Skins the seated piece, and finds its box and its clean sockets without testing it. */
bool fitting_measure(site *site, box3 *box);

/* The twist in degrees that takes the roll out of a frame. */
double frame_roll(const affine *frame);

/* The most that a piece which stands level may lean, in radians. */
double allowed_lean(const kit *kit);

/* The steepest that planning aims a corridor's exit, in radians. The inside of a turn is steeper than its middle.
 */
double steepest_exit(const modules_options *options);

#endif

/* Stage 3: detail on the smooth surface, by displacement and then by erosion. */
#ifndef TERRAIN_DISPLACE_H
#define TERRAIN_DISPLACE_H

#include "generators/terrain/field.h"

/* Each settles its defaults, reads its images and adds to the terrain's reach. Displacement comes first. */
bool displace_prepare(mw_recipe *recipe, terrain *terrain);
bool erosion_prepare(mw_recipe *recipe, terrain *terrain);

/* `heights` holds the smooth surface over the window, and is displaced. Octaves of a wavelength below `finest`
 * metres are left out. */
bool displace_apply(const land *land, const window *window, double finest, workspace *workspace, float *heights);

/* Adds what erosion takes from the displaced surface, and brings to it. */
bool erosion_apply(const land *land, const window *window, workspace *workspace, float *heights);

#endif

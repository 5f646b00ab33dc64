/* Erosion as a function of position: the displaced surface is eroded on a grid of its own, with a border as wide
 * as the steps can look, and the change is spread over the samples. */
#include "generators/terrain/displace.h"

#include "base/text.h"
#include "generators/terrain/displace_grid.h"
#include "generators/terrain/displace_mask.h"
#include "generators/terrain/erosion_patch.h"

#include <string.h>

typedef struct erosion {
    double cell, gully_spacing; /* metres */
    int32_t border;             /* cells */
    erosion_forces forces;
    detail_mask mask;
} erosion;

bool erosion_prepare(mw_recipe *recipe, terrain *terrain) {
    const erosion_options *options = &terrain->options->erosion;
    if (!options->source || (options->hydraulic == 0 && options->thermal == 0)) return true;
    TRY(detail_grid_fits(recipe->arena.context, terrain, options->source));
    erosion *erosion;
    TRY(ALLOCATE(&recipe->arena, erosion, 1) &&
        detail_mask_prepare(recipe, terrain, &options->mask, &erosion->mask));
    terrain->erosion = erosion;
    double step = detail_grid_step(terrain), reach = options->reach * step, talus = options->talus * DEGREE;
    erosion->cell = reach / options->cells;
    erosion->border = options->cells - DETAIL_SPREAD_CELLS;
    erosion->forces = (erosion_forces){(float)options->hydraulic, (float)options->deposit, (float)options->thermal,
                                       (float)(sine(talus) / cosine(talus))};
    double finest = EROSION_SHORTEST_WAVE_CELLS * erosion->cell;
    erosion->gully_spacing = options->gully_spacing > 0 ? options->gully_spacing : greater(step, finest);
    if (erosion->gully_spacing < finest)
        return fail_at(
            recipe->arena.context, option_place(options->source, "gully_spacing"),
            "erosion's grid shows no gullies closer than %s m; raise this or \"cells\", or lower \"reach\"",
            number_rounded(finest).text);
    terrain->reach +=
        detail_grid_reach(terrain, greater(reach, erosion->mask.reach + DETAIL_SPREAD_CELLS * erosion->cell));
    return true;
}

/* Copies the nodes out of a plane that has a border around them. */
static void copy_inside(const float *plane, const window *nodes, size_t border, float *inside) {
    size_t width = nodes->count_x + 2 * border;
    for (size_t j = 0; j < nodes->count_z; j++)
        memcpy(inside + j * nodes->count_x, plane + (j + border) * width + border, nodes->count_x * sizeof *inside);
}

static bool fill_change(const land *land, const window *nodes, workspace *workspace, float *change) {
    const erosion *erosion = land->terrain->erosion;
    size_t border = (size_t)erosion->border, count = nodes->count_x * nodes->count_z;
    window around = window_grown(*nodes, border);
    erosion_patch patch = {.first_x = around.first_x,
                           .first_z = around.first_z,
                           .width = (ptrdiff_t)around.count_x,
                           .length = (ptrdiff_t)around.count_z,
                           .cell = (float)erosion->cell};
    float *surface, *before;
    TRY(TAKE(workspace, surface, count) && TAKE(workspace, before, count) &&
        TAKE(workspace, patch.heights, around.count_x * around.count_z) &&
        surface_fill(land, &around, land->options->is_subdivided, workspace, patch.heights));
    copy_inside(patch.heights, nodes, border, surface);
    /* Octaves that are too fine for the grid would leave its weave in the result. */
    TRY(displace_apply(land, &around, EROSION_SHORTEST_WAVE_CELLS * erosion->cell, workspace, patch.heights));
    copy_inside(patch.heights, nodes, border, before);

    for (int i = 0; i < EROSION_SPARE_PLANES; i++)
        TRY(TAKE(workspace, patch.spare[i], around.count_x * around.count_z));
    uint64_t seed = hash_text(hash_integer(0, land->seed), "erosion");
    if (erosion->forces.cut > 0) erosion_cut_gullies(&patch, seed, erosion->gully_spacing, erosion->forces.cut);
    erosion_transport(&patch, erosion->border - (int32_t)patch.spoilt, &erosion->forces);

    copy_inside(patch.heights, nodes, border, change);
    for (size_t i = 0; i < count; i++) change[i] -= before[i];
    return detail_mask_apply(land, &erosion->mask, seed, nodes, surface, workspace, change);
}

bool erosion_apply(const land *land, const window *window, workspace *workspace, float *heights) {
    const erosion *erosion = land->terrain->erosion;
    return !erosion || detail_grid_add(land, window, erosion->cell, fill_change, workspace, heights);
}

#include "generators/terrain/field.h"

#include "generators/terrain/constraints/constraints.h"
#include "generators/terrain/displace.h"

/* A block that is outgrown stays in the arena, as it may still be in use. Its part of the new one is left empty, so
 * that `used` can be set back to any earlier value. */
void *workspace_take(workspace *workspace, size_t count, size_t size) {
    size_t start = workspace->used, end = start + (count * size + 63) / 64 * 64;
    if (end > workspace->capacity || !workspace->memory) {
        char *memory = arena_allocate_raw(&workspace->arena, end + end / 2, 1);
        if (!memory) return NULL;
        workspace->memory = memory, workspace->capacity = end + end / 2;
    }
    workspace->used = end;
    return workspace->memory + start;
}

window field_window(const land *land) {
    const terrain *terrain = land->terrain;
    return (window){(int64_t)land->plan->chunk[0] * (terrain->columns - 1),
                    (int64_t)land->plan->chunk[1] * (terrain->rows - 1),
                    terrain->columns,
                    terrain->rows,
                    terrain->spacing_x,
                    terrain->spacing_z};
}

static void keep_in_volume(const land *land, size_t count, float *heights) {
    float top = (float)land->options->size.y;
    for (size_t i = 0; i < count; i++) {
        float above = heights[i] > 0 ? heights[i] : 0;
        heights[i] = above < top ? above : top;
    }
}

static bool run_stages(const land *land, const window *window, stage until, workspace *workspace, float *heights) {
    TRY(surface_fill(land, window, until >= STAGE_SURFACE && land->options->is_subdivided, workspace, heights));
    if (until >= STAGE_DISPLACE)
        TRY(displace_apply(land, window, 0, workspace, heights) && erosion_apply(land, window, workspace, heights));
    keep_in_volume(land, window->count_x * window->count_z, heights);
    return until < STAGE_CONSTRAINTS ||
           constraints_apply(land->terrain, &land->plan->shapes, window, workspace, heights);
}

bool field_fill(const land *land, const window *window, stage until, workspace *workspace, float *heights) {
    size_t used = workspace->used;
    bool is_filled =
        run_stages(land, window, (int32_t)until < land->options->until ? until : (stage)land->options->until,
                   workspace, heights);
    workspace->used = used;
    return is_filled;
}

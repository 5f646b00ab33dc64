#include "generators/terrain/terrain.h"

#include "generators/terrain/constraints/constraints.h"
#include "generators/terrain/lattice.h"

/* Further out, neighbouring samples would come to have the same coordinates. */
#define FURTHEST_CHUNK 1e9

terrain_plan *terrain_plan_make(level *level, const int32_t chunk[2]) {
    const terrain *terrain = level->recipe->prepared;
    context *context = level->arena.context;
    vec3 size = terrain->options->size;
    terrain_plan *plan;
    if ((chunk[0] != 0 || chunk[1] != 0) && !terrain->options->is_unbounded) {
        context_record(context, MW_ERROR_USAGE, "%s: only a terrain with \"unbounded: true\" has chunks",
                       level->recipe->path);
        return NULL;
    }
    if (greater(fabs(chunk[0] * size.x), fabs(chunk[1] * size.z)) > FURTHEST_CHUNK) {
        context_record(context, MW_ERROR_USAGE, "%s: chunk %d,%d is more than a million kilometres out",
                       level->recipe->path, chunk[0], chunk[1]);
        return NULL;
    }
    if (!ALLOCATE(&level->arena, plan, 1) || !ALLOCATE(&level->arena, plan->points, lattice_size(terrain)) ||
        !ALLOCATE(&level->arena, plan->is_pinned, lattice_size(terrain)))
        return NULL;
    level->chunk[0] = plan->chunk[0] = chunk[0], level->chunk[1] = plan->chunk[1] = chunk[1];
    level->plan = plan;
    return plan;
}

bool terrain_plan_level(level *level) {
    terrain_plan *plan = terrain_plan_make(level, level->chunk);
    TRY(plan && progress(level->arena.context, "planning", 0));
    land land = land_of(level);
    lattice_draw_all(&land, plan);
    return constraints_solve(level, plan);
}

const generator terrain_generator = {
    .name = "terrain",
    .help = "Land that is shaped by a lattice of points, and can be adjusted a part at a time.",
    .options = &terrain_option_table,
    .options_size = sizeof(terrain_options),
    .prepare = terrain_prepare,
    .plan = terrain_plan_level,
    .read_plan = terrain_read_plan,
    .write_plan = terrain_write_plan,
    .build = terrain_build,
    .check = terrain_check,
    .check_parts = MW_PART_HEIGHTS | MW_PART_SCATTER,
    .edit = terrain_edit,
    .release = terrain_release,
    .has_chunks = true,
};

#include "generators/formation/formation.h"

#include "generators/formation/dna.h"
#include "generators/formation/guards/guards.h"
#include "generators/formation/steps/steps.h"

bool formation_finish(level *level, formation_plan *plan) {
    const formation *formation = level->recipe->prepared;
    TRY(guards_apply(level, plan));
    double triangles = 0;
    for (size_t i = 0; i < plan->objects.count; i++)
        triangles += (double)object_form(formation, &plan->objects.items[i])->triangle_count;
    return limits_admit(level->arena.context, formation, formation->options->source, (double)plan->objects.count,
                        triangles);
}

bool formation_plan_level(level *level) {
    const formation *formation = level->recipe->prepared;
    formation_plan *plan;
    TRY(ALLOCATE(&level->arena, plan, 1));
    level->plan = plan;
    if (formation->options->code) level->model.seed = formation->genome.seed;
    return steps_run(&level->arena, formation, &(draws){.seed = level->model.seed}, &plan->objects) &&
           formation_finish(level, plan);
}

const generator formation_generator = {
    .name = "formation",
    .help = "Floating structures to fall or fly through, made by small steps that music can drive.",
    .options = &formation_option_table,
    .options_size = sizeof(formation_options),
    .prepare = formation_prepare,
    .plan = formation_plan_level,
    .read_plan = formation_read_plan,
    .write_plan = formation_write_plan,
    .build = formation_build,
    .check = formation_check,
    .check_parts = MW_PART_MESHES,
    .edit = formation_edit,
    .propose_reroll = formation_propose_reroll,
    .set = dna_set,
};

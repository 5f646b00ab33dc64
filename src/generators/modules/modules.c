#include "generators/modules/modules.h"

#include "generators/modules/dressing/dressing.h"
#include "generators/modules/metrics.h"
#include "generators/modules/navigation/walkable.h"

/* A circuit ends in itself, and so does a path in a start and a goal of one socket each, unless a piece forks. */
static bool needs_caps(const kit *kit) {
    bool is_path = kit->options->layout == LAYOUT_PATH, has_goal = false;
    for (const piece *piece = kit->pieces; piece < kit->pieces + kit->piece_count; piece++) {
        bool is_end = is_path && (piece->can_start || piece->can_end);
        if (piece->sockets.count > (is_end ? 1U : 2U)) return true;
        has_goal |= piece->can_end;
    }
    return is_path ? !has_goal : kit->options->layout == LAYOUT_TREE;
}

static bool is_idle_cap(const kit *kit, const piece *cap) {
    TRY(cap->is_cap && cap->max > 0 && kit->piece_count > 1);
    for (const piece *piece = kit->pieces; piece < kit->pieces + kit->piece_count; piece++)
        for (size_t s = 0; !piece->is_cap && s < piece->sockets.count; s++)
            TRY(!kit_sockets_fit(kit, cap->sockets.items, &piece->sockets.items[s]));
    return true;
}

static void warn_of_piece(context *context, const kit *kit, const piece *piece) {
    const char *file = piece->options->file;
    if (is_idle_cap(kit, piece)) {
        warn(context,
             "%s: this cap closes no socket of the kit, as its type or rim differs from theirs; run \"mapwright "
             "check\" on the recipe",
             file);
        return;
    }
    for (const kit_socket *socket = piece->sockets.items; socket < piece->sockets.items + piece->sockets.count;
         socket++) {
        int32_t cost = kit->kinds.items[socket->kind].closing_cost;
        if (socket->is_inward)
            warn(context, "%s: socket \"%s\" points into the piece; turn it round", file, socket->name);
        if (cost == NEVER && !piece->can_start) {
            warn(context,
                 "%s: nothing in the kit closes socket \"%s\", as no cap has its type and rim; the piece will not "
                 "be used",
                 file, socket->name);
            return;
        }
        if (cost == 0 && socket->outline.count > 0 && !kit->options->has_open_ends && piece->can_start &&
            kit->most_pieces > 1 && needs_caps(kit)) {
            warn(context,
                 "%s: the kit has no cap, so doorways will be left open; add one, or set \"open_ends: true\"",
                 file);
            return;
        }
    }
}

static bool prepare(mw_recipe *recipe) {
    context *context = recipe->arena.context;
    kit *kit;
    TRY(modules_options_validate(context, recipe->options) && ALLOCATE(&recipe->arena, kit, 1));
    recipe->prepared = kit;
    TRY(kit_load(recipe, kit) && metrics_declare(recipe, kit));
    for (size_t i = 0; i < kit->piece_count; i++) warn_of_piece(context, kit, &kit->pieces[i]);
    return footings_find(&recipe->arena, kit) && walkable_validate(context, kit) && dressing_prepare(recipe, kit);
}

static bool plan_and_dress(level *level) {
    return modules_plan(level) && dressing_plan(level);
}

const generator modules_generator = {
    .name = "modules",
    .help = "Rigged pieces, posed afresh at each placement and joined without seams or overlaps.",
    .options = &modules_option_table,
    .options_size = sizeof(modules_options),
    .prepare = prepare,
    .plan = plan_and_dress,
    .read_plan = modules_read_plan,
    .write_plan = modules_write_plan,
    .build = modules_build,
    .check = modules_check,
    .check_parts = MW_PART_MESHES | MW_PART_COLLIDERS | MW_PART_BONES | MW_PART_NAVMESH,
    .edit = modules_edit,
    .pose = modules_pose,
};

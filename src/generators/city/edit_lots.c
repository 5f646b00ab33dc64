#include "generators/city/edit_lots.h"

#include "generators/city/roads/network.h"
#include "generators/city/roads/roads.h"

/* Each try keeps new streets this much further from the district's border, and so from the lots beyond it. */
#define RETREAT 6.0

enum { FREE_TRIES = 4, TRIES = 12 };

/* An edited level is not built yet, so this paves its streets in `scratch`. */
static bool find_site(const level *edited, arena *scratch, town_site *site) {
    const city_plan *plan = edited->plan;
    paver paver = {scratch, scratch, edited->recipe->prepared, .ground = city_natural_ground(plan)};
    TRY(network_pave(&paver, &plan->graph));
    *site = city_site(edited, paver.network);
    site->pinned_areas = plan->pinned_areas.items, site->pinned_count = plan->pinned_areas.count;
    return true;
}

bool lots_copy(level *edited, const town_plan *before, city_plan *plan) {
    if (before->is_laid) return town_copy(edited, before, &plan->town);
    arena scratch = arena_make(edited->arena.context);
    town_site site;
    bool is_laid = find_site(edited, &scratch, &site);
    site.pinned_count = 0;
    is_laid = is_laid && town_lay(edited, &site, &plan->town);
    arena_free(&scratch);
    return is_laid;
}

bool lots_edit(level *edited, const edit *edit, city_plan *plan) {
    arena scratch = arena_make(edited->arena.context);
    town_site site;
    bool is_done = find_site(edited, &scratch, &site) && town_edit(edited, &site, edit, &plan->town);
    arena_free(&scratch);
    return is_done;
}

static bool relay(level *edited, area district, uint64_t seed, city_plan *plan) {
    arena scratch = arena_make(edited->arena.context);
    town_site site;
    bool is_done = find_site(edited, &scratch, &site) && town_relay(edited, &site, district, seed, &plan->town);
    arena_free(&scratch);
    return is_done;
}

/* If no new streets spare the lots that must stay, the old streets do. */
bool lots_reroll(level *edited, const road_graph *before, area district, uint64_t seed, city_plan *plan) {
    context *context = edited->arena.context;
    for (int attempt = 0; attempt < TRIES; attempt++) {
        double inset = RETREAT * greater(attempt + 1 - FREE_TRIES, 0);
        TRY(roads_reroll(edited, plan, before, area_grown(district, -inset, -inset), seed + (uint64_t)attempt));
        if (relay(edited, district, seed, plan)) return true;
        TRY(context->error.status == MW_ERROR_RULES);
        context_clear(context);
    }
    warn(context,
         "new streets would run through buildings that are pinned or outside the district, so its streets stay");
    return graph_copy(&edited->arena, before, &plan->graph) && relay(edited, district, seed, plan);
}

bool lots_may_all_go(context *context, const town_plan *plan) {
    for (size_t i = 0; i < plan->lots.count; i++)
        if (plan->lots.items[i].is_pinned)
            return fail(context, MW_ERROR_RULES,
                        "that lays all lots out afresh, and some are pinned; unpin them first");
    return true;
}

bool lots_follow_settings(level *edited, const level *old, city_plan *plan) {
    if (edit_changes(edited, old, (const char *const[]){"buildings", NULL})) {
        TRY(lots_may_all_go(edited->arena.context, &plan->town));
        plan->town = (town_plan){0};
        return true;
    }
    return !edit_changes(edited, old, (const char *const[]){"density", "parks", NULL}) ||
           relay(edited, (area){-INFINITY, -INFINITY, INFINITY, INFINITY}, edited->model.seed, plan);
}

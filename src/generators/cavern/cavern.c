#include "generators/cavern/cavern.h"

#include "analysis/platformer/platformer.h"

#include <string.h>

const char *const thing_names[] = {"start", "goal", "key", "collectible", NULL};

number_string thing_id(const thing *thing) {
    number_string id = {""};
    text_append(id.text, sizeof id.text, "%s", thing_names[thing->type]);
    if (thing->type > THING_GOAL) text_append(id.text, sizeof id.text, "%d", thing->number);
    return id;
}

cavern_plan *cavern_plan_make(level *level) {
    const cavern *cavern = cavern_of(level);
    cavern_plan *plan;
    if (!ALLOCATE(&level->arena, plan, 1) ||
        !ALLOCATE(&level->arena, plan->tiles, (size_t)cavern->map_width * cavern->map_height) ||
        !ALLOCATE(&level->arena, plan->rooms, cavern->room_count) ||
        !ALLOCATE(&level->arena, plan->doors, cavern->room_count))
        return NULL;
    level->plan = plan;
    return plan;
}

void cavern_plan_restore(const cavern *cavern, cavern_plan *plan, const cavern_plan *from) {
    memcpy(plan->tiles, from->tiles, (size_t)cavern->map_width * cavern->map_height);
    memcpy(plan->rooms, from->rooms, (size_t)cavern->room_count * sizeof *plan->rooms);
    memcpy(plan->doors, from->doors, (size_t)cavern->room_count * sizeof *plan->doors);
    for (size_t i = 0; i < plan->things.count; i++) plan->things.items[i] = from->things.items[i];
}

cavern_plan *cavern_plan_copy(level *level, const cavern_plan *from) {
    cavern_plan *plan = cavern_plan_make(level);
    bool is_copied = plan != NULL;
    for (size_t i = 0; is_copied && i < from->things.count; i++)
        is_copied = LIST_PUSH(&level->arena, plan->things, from->things.items[i]);
    for (size_t i = 0; is_copied && i < from->stamps.count; i++)
        is_copied = LIST_PUSH(&level->arena, plan->stamps, from->stamps.items[i]);
    for (size_t i = 0; is_copied && i < from->pins.count; i++)
        is_copied = LIST_PUSH(&level->arena, plan->pins, from->pins.items[i]);
    if (!is_copied) return NULL;
    cavern_plan_restore(cavern_of(level), plan, from);
    plan->solved = from->solved, plan->refused = from->refused;
    return plan;
}

bool cavern_check(const level *level, report *report) {
    const mw_tile_map *map = level->model.tile_map;
    TRY(platformer_check(map, report, NULL));
    for (int tile = MW_TILE_LAVA; tile <= MW_TILE_SPIKES; tile++) {
        bool is_wanted = cavern_of(level)->terms.hazards >> (tile - MW_TILE_LAVA) & 1;
        if (is_wanted && !memchr(map->tiles, tile, (size_t)map->columns * map->rows))
            TRY(report_fault(report, "hazard", NULL, (vec3){0}, "\"hazards\" lists %s, but the map has none",
                             tile_names[tile]));
    }
    return true;
}

const generator cavern_generator = {
    .name = "cavern",
    .help = "Tile maps for a side-on platformer, in which the player can never get stuck.",
    .options = &cavern_option_table,
    .options_size = sizeof(cavern_options),
    .prepare = cavern_prepare,
    .plan = cavern_plan_level,
    .read_plan = cavern_read_plan,
    .write_plan = cavern_write_plan,
    .build = cavern_build,
    .check = cavern_check,
    .edit = cavern_edit,
};

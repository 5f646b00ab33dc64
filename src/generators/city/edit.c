/* Edits of a city. */
#include "generators/city/city.h"

#include "base/text.h"
#include "generators/city/edit_lots.h"
#include "generators/city/roads/roads.h"
#include "generators/terrain/terrain.h"

#include <string.h>

/* Settings of these lay the streets out afresh. */
static const char *const layout_options[] = {
    "roads",      "size",           "block",   "pattern", "remove",       "dead_ends", "tiles",
    "lsystem",    "jitter",         "warp",    "avenues", "avenue_lanes", "one_way",   "roundabouts",
    "lane_width", "sidewalk_width", "terrain", "grade",   "longest_span", NULL};

/* The terrain is copied by way of its stored form. */
static city_plan *plan_with_old_terrain(level *edited, const city_plan *before) {
    if (!before->terrain) return city_plan_make(edited, NULL);
    arena scratch = arena_make(edited->arena.context);
    json_writer writer = {.sink = sink_in_memory(&scratch)};
    const document *stored = NULL;
    bytes text;
    if (writer.sink) {
        json_open_object(&writer, NULL);
        terrain_write_plan(before->terrain, &writer);
        json_close_object(&writer);
        if (sink_contents(writer.sink, &text)) stored = document_from_json(&scratch, edited->recipe->path, text);
    }
    city_plan *plan = stored ? city_plan_make(edited, stored) : NULL;
    arena_free(&scratch);
    return plan;
}

static city_plan *copy_plan(level *edited, const city_plan *before) {
    city_plan *plan = plan_with_old_terrain(edited, before);
    if (!plan || !graph_copy(&edited->arena, &before->graph, &plan->graph)) return NULL;
    for (size_t i = 0; i < before->pinned_areas.count; i++)
        if (!LIST_PUSH(&edited->arena, plan->pinned_areas, before->pinned_areas.items[i])) return NULL;
    return lots_copy(edited, &before->town, plan) ? plan : NULL;
}

static bool parse_district(const char *id, uint64_t place[2]) {
    char digits[24] = "";
    text_append(digits, sizeof digits, "%s", id);
    char *second = strchr(digits, '_');
    if (second) *second++ = 0;
    return digits[0] == 'd' && second && number_parse_unsigned(digits + 1, &place[0]) &&
           number_parse_unsigned(second, &place[1]);
}

/* A district reaches half a block beyond the junctions of its pattern or tile. */
static bool find_area(context *context, const level *old, const edit *edit, area *found) {
    const city *city = old->recipe->prepared;
    box3 bounds = graph_bounds(&((const city_plan *)old->plan)->graph);
    double block = city->options->block, width = city->district[0] * block, length = city->district[1] * block;
    double x = city->origin.x - block / 2, z = city->origin.z - block / 2;
    uint64_t place[2];
    if (!edit->target) {
        *found = edit->area;
        return area_overlaps(area_grown(*found, block, block),
                             (area){bounds.low.x, bounds.low.z, bounds.high.x, bounds.high.z}) ||
               fail(context, MW_ERROR_USAGE, "the rectangle misses the town, which runs from %d,%d to %d,%d",
                    (int)bounds.low.x, (int)bounds.low.z, (int)bounds.high.x, (int)bounds.high.z);
    }
    int last[2] = {(int)((bounds.high.x - x) / width), (int)((bounds.high.z - z) / length)};
    if (!parse_district(edit->target, place) || (double)place[0] > last[0] || (double)place[1] > last[1])
        return fail(context, MW_ERROR_USAGE, "the level has no \"%.80s\"; its districts are d0_0 to d%d_%d",
                    edit->target, last[0], last[1]);
    x += (double)place[0] * width, z += (double)place[1] * length;
    *found = (area){x, z, x + width, z + length};
    return true;
}

static bool reroll(level *edited, city_plan *plan, const road_graph *before, area area, uint64_t seed) {
    for (size_t i = 0; i < plan->pinned_areas.count; i++)
        if (area_holds(plan->pinned_areas.items[i], area.x0, area.z0) &&
            area_holds(plan->pinned_areas.items[i], area.x1, area.z1))
            return fail(edited->arena.context, MW_ERROR_RULES, "all of it is pinned; unpin it first");
    return lots_reroll(edited, before, area, seed, plan);
}

/* Frees each pinned rectangle that reaches into this one. Districts that only border on it stay pinned. */
static void unpin(city_plan *plan, area area) {
    size_t count = 0;
    for (size_t i = 0; i < plan->pinned_areas.count; i++)
        if (!area_overlaps(area_grown(area, -1e-6, -1e-6), plan->pinned_areas.items[i]))
            plan->pinned_areas.items[count++] = plan->pinned_areas.items[i];
    plan->pinned_areas.count = count;
}

static bool edit_area(level *edited, const level *old, const edit *edit) {
    const city_plan *before = old->plan;
    area area;
    TRY(find_area(edited->arena.context, old, edit, &area));
    city_plan *plan = copy_plan(edited, before);
    TRY(plan);
    if (edit->verb == EDIT_REROLL) return reroll(edited, plan, &before->graph, area, edit->seed);
    TRY(lots_edit(edited, &(struct edit){.verb = edit->verb, .area = area}, plan));
    if (edit->verb == EDIT_PIN) return LIST_PUSH(&edited->arena, plan->pinned_areas, area);
    unpin(plan, area);
    return true;
}

static bool has_same_terrain(const level *edited, const level *old) {
    const mw_recipe *now = ((const city *)edited->recipe->prepared)->terrain,
                    *before = ((const city *)old->recipe->prepared)->terrain;
    return !now || !before ? now == before
                           : documents_are_equal(*(const document *const *)now->options,
                                                 *(const document *const *)before->options);
}

static bool keeps_streets(const level *edited, const level *old) {
    return !edit_changes(edited, old, layout_options) && has_same_terrain(edited, old);
}

static bool edit_settings(level *edited, const level *old) {
    const city_plan *before = old->plan;
    if (keeps_streets(edited, old)) {
        city_plan *plan = copy_plan(edited, before);
        return plan && lots_follow_settings(edited, old, plan) &&
               (!edit_changes(edited, old, (const char *const[]){"signals", NULL}) ||
                roads_place_signals(edited, plan));
    }
    if (before->pinned_areas.count > 0)
        return fail(edited->arena.context, MW_ERROR_RULES,
                    "that lays all streets out afresh, and some are pinned; unpin them first");
    return lots_may_all_go(edited->arena.context, &before->town) && city_generator.plan(edited);
}

static bool change_plan(level *edited, const level *old, const edit *edit) {
    if (edit->verb == EDIT_SET) return edit_settings(edited, old);
    if (town_owns_edit(edit)) {
        city_plan *plan = copy_plan(edited, old->plan);
        return plan && lots_edit(edited, edit, plan);
    }
    if (edit->verb == EDIT_REROLL || edit->verb == EDIT_PIN || edit->verb == EDIT_UNPIN)
        return edit_area(edited, old, edit);
    return fail(edited->arena.context, MW_ERROR_USAGE,
                "a city's streets can be rerolled or pinned, by district or by rectangle");
}

bool city_edit(level *edited, const level *old, const edit *edit) {
    TRY(change_plan(edited, old, edit));
    bool is_new_town = edit->verb == EDIT_SET && !keeps_streets(edited, old);
    return is_new_town || numbering_carry_over(edited, old);
}

#include "generators/city/town/lots.h"

#include "base/text.h"

#include <string.h>

bool town_copy(level *edited, const town_plan *old, town_plan *plan) {

    *plan = *old;
    plan->lots.capacity = old->lots.count;
    plan->lots.items = arena_copy(&edited->arena, old->lots.items, old->lots.count, sizeof(lot));
    return plan->lots.items != NULL;
}

static bool is_numbered(const char *id, const char *prefix) {
    uint64_t number;
    return strncmp(id, prefix, strlen(prefix)) == 0 && number_parse_unsigned(id + strlen(prefix), &number);
}

bool town_owns_edit(const edit *edit) {
    if (!edit->target) return edit->verb == EDIT_REMOVE;
    return edit->verb != EDIT_SET && (is_numbered(edit->target, "b") || is_numbered(edit->target, "park"));
}

static bool is_within(const catalogue *catalogue, area area, const lot *lot) {
    vec3 home = lot_home(catalogue, lot);
    return area_holds(area, home.x, home.z);
}

static bool is_meant(const catalogue *catalogue, const edit *edit, const lot *lot) {
    return edit->target ? strcmp(lot_id_of(lot).text, edit->target) == 0 : is_within(catalogue, edit->area, lot);
}

/* The same front on the street, for another building. */
static lot refitted(const catalogue *catalogue, lot old, uint32_t model) {
    const lot_margins *margins = &use_margins[old.use];
    vec3 size = catalogue->buildings.items[model].size;
    affine frame = lot_frame(&old);
    lot lot = old;
    lot.model = model;
    lot.width = greater(old.width, size.x + 2 * use_margins[USE_PAVED].side);
    lot.depth = greater(old.depth, size.z + margins->front + 0.5);
    lot.centre = affine_point(&frame, (vec3){0, 0, (old.depth - lot.depth) / 2});
    return lot;
}

/* Any other that fits, or any of that name; of those, one of nearly the same height if there is one. */
static bool replace(surveyor *surveyor, lot *lot, const char *name) {
    const catalogue *catalogue = surveyor->site->catalogue;
    context *context = surveyor->scratch->context;
    struct lot old = *lot;
    double height = catalogue->buildings.items[old.model].size.y, least = INFINITY;
    bool is_known = !name;
    for (size_t i = 0; i < surveyor->plan->lots.count; i++)
        if (&surveyor->plan->lots.items[i] != lot) TRY(surveyor_take(surveyor, &surveyor->plan->lots.items[i]));
    for (uint32_t i = 0; i < catalogue->buildings.count; i++) {
        const building_model *model = &catalogue->buildings.items[i];
        if (name ? !text_equals_loosely(name, model->name)
                 : i == old.model || (model->entry && !model->entry->weight))
            continue;
        struct lot candidate = refitted(catalogue, old, i);
        double cost = random_unit(&surveyor->random) + fabs(model->size.y - height) / (height + 1) +
                      greater(1 - model->size.x / old.width, 0);
        is_known = true;
        if (cost < least && surveyor_allows(surveyor, &candidate)) *lot = candidate, least = cost;
    }
    if (!is_known)
        return fail(context, MW_ERROR_USAGE, "there is no building \"%s\"; name one such as \"%s\"", name,
                    catalogue->buildings.items->name);
    if (least < INFINITY) return true;
    return fail(context, MW_ERROR_RULES,
                "%s fits the lot of %s; remove a neighbour, or reroll a rectangle round it",
                name ? "no building of that name" : "no other building", lot_id_of(lot).text);
}

/* A park gives way to whatever is drawn for its land. */
static bool reroll_park(level *edited, const town_site *site, const lot *park, uint64_t seed, town_plan *plan) {
    footprint shape = lot_footprint(park, 0);
    box3 box = footprint_bounds(&shape);
    return town_relay(edited, site, (area){box.low.x, box.low.z, box.high.x, box.high.z}, seed, plan);
}

static bool redraw(level *edited, const town_site *site, const edit *edit, lot *lot, town_plan *plan) {
    context *context = edited->arena.context;
    if (lot->use == USE_PARK && edit->verb == EDIT_SWAP)
        return fail(context, MW_ERROR_USAGE, "%s is a park, which cannot be swapped; reroll it", edit->target);
    if (lot->use == USE_PARK) return reroll_park(edited, site, lot, edit->seed, plan);
    arena scratch = arena_make(context);
    surveyor surveyor;
    bool is_done = surveyor_make(&edited->arena, &scratch, site, plan, edit->seed, &surveyor) &&
                   replace(&surveyor, lot, edit->verb == EDIT_SWAP ? edit->value : NULL);
    arena_free(&scratch);
    return is_done;
}

bool town_edit(level *edited, const town_site *site, const edit *edit, town_plan *plan) {
    context *context = edited->arena.context;
    bool is_pinning = edit->verb == EDIT_PIN || edit->verb == EDIT_UNPIN;
    bool is_redrawing = edit->verb == EDIT_REROLL || edit->verb == EDIT_SWAP;
    size_t kept = 0, meant = 0;
    if (!is_pinning && !is_redrawing && edit->verb != EDIT_REMOVE)
        return fail(context, MW_ERROR_USAGE, "a building or a park can be rerolled, swapped, removed or pinned");
    for (size_t i = 0; i < plan->lots.count; i++) {
        lot *lot = &plan->lots.items[i];
        bool is_hit = is_meant(site->catalogue, edit, lot);
        meant += is_hit;
        if (is_hit && is_pinning) lot->is_pinned = edit->verb == EDIT_PIN;
        if (is_hit && !is_pinning && lot->is_pinned && edit->target)
            return fail(context, MW_ERROR_RULES, "%s is pinned; unpin it first", edit->target);
        if (is_hit && is_redrawing) return redraw(edited, site, edit, lot, plan);
        if (!is_hit || is_pinning || lot->is_pinned) plan->lots.items[kept++] = *lot;
    }
    plan->lots.count = kept;
    if (meant > 0 || !edit->target) return true;
    return fail(context, MW_ERROR_USAGE, "the level has no \"%s\"; the ids are those of the exported glTF",
                edit->target);
}

static bool stays(const surveyor *surveyor, const lot *lot) {
    return lot->is_pinned || !is_within(surveyor->site->catalogue, surveyor->district, lot);
}

static bool keep_lots(surveyor *surveyor, area district) {
    town_plan *plan = surveyor->plan;
    size_t kept = 0;
    surveyor->district = district;
    for (size_t i = 0; i < plan->lots.count; i++) {
        footprint shape = lot_footprint(&plan->lots.items[i], 0);
        if (stays(surveyor, &plan->lots.items[i]) && footprint_set_find(&surveyor->taken, &shape) >= 0)
            return fail(surveyor->scratch->context, MW_ERROR_RULES, "a road runs through %s; remove it first",
                        lot_id_of(&plan->lots.items[i]).text);
    }
    for (size_t i = 0; i < plan->lots.count; i++) {
        lot lot = plan->lots.items[i];
        if (!stays(surveyor, &lot)) continue;
        lot.is_stranded = !surveyor_finds_street(surveyor, &lot, 5);
        plan->lots.items[kept++] = lot;
    }
    plan->lots.count = kept;
    for (size_t i = 0; i < kept; i++) TRY(surveyor_take(surveyor, &plan->lots.items[i]));
    return true;
}

bool town_relay(level *edited, const town_site *site, area district, uint64_t seed, town_plan *plan) {
    arena scratch = arena_make(edited->arena.context);
    surveyor surveyor;
    bool is_laid = surveyor_make(&edited->arena, &scratch, site, plan, seed, &surveyor) &&
                   keep_lots(&surveyor, district) && surveyor_fill(&surveyor);
    arena_free(&scratch);
    return is_laid;
}

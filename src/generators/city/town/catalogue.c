#include "generators/city/town/catalogue.h"

#include "base/text.h"
#include "generators/city/town/designs.h"
#include "level/level.h"

/* How far a model strays from the zone that its rank in height gives it. */
#define ZONE_OVERLAP 0.15

const lot_margins use_margins[USE_COUNT] = {
    [USE_PAVED] = {1, 0.1, 3.5}, [USE_ROW] = {2.5, 0.1, 7}, [USE_GARDEN] = {4.5, 1.8, 8}};

affine lot_frame(const lot *lot) {
    vec3 front = {0, 0, 0};
    sine_cosine(lot->heading * DEGREE, &front.x, &front.z);
    return frame_facing(lot->centre, front);
}

footprint lot_footprint(const lot *lot, double margin) {
    affine frame = lot_frame(lot);
    vec3 half = {lot->width / 2 + margin, 0, lot->depth / 2 + margin};
    return footprint_of_box(&frame, (box3){vec3_scale(half, -1), half});
}

vec3 lot_building_place(const lot *lot, const building_model *model) {
    return (vec3){0, 0, (lot->depth - model->size.z) / 2 - use_margins[lot->use].front};
}

vec3 lot_home(const catalogue *catalogue, const lot *lot) {
    affine frame = lot_frame(lot);
    return lot->use == USE_PARK
               ? lot->centre
               : affine_point(&frame, lot_building_place(lot, &catalogue->buildings.items[lot->model]));
}

lot_id lot_id_of(const lot *lot) {
    lot_id id = {""};
    text_append(id.text, sizeof id.text, "%s%u", lot->use == USE_PARK ? "park" : "b", lot->number);
    return id;
}

uint64_t lots_hash(const town_plan *plan) {
    uint64_t hash = 0;
    for (size_t i = 0; i < plan->lots.count; i++) {
        const lot *lot = &plan->lots.items[i];
        const double numbers[] = {lot->centre.x, lot->centre.y, lot->centre.z, lot->heading, lot->width,
                                  lot->depth,    lot->number,   lot->model,    lot->use};
        for (size_t n = 0; n < COUNT_OF(numbers); n++) hash = hash_number(hash, numbers[n] + 0.0);
    }
    return hash;
}

static bool add_designs(arena *arena, catalogue *catalogue) {
    static const range zones[STYLE_COUNT] = {[STYLE_HOUSE] = {0.52, 1},
                                             [STYLE_TERRACE] = {0.33, 0.62},
                                             [STYLE_SHOP] = {0.12, 0.42},
                                             [STYLE_APARTMENTS] = {0.04, 0.3},
                                             [STYLE_TOWER] = {0, 0.1}};
    for (uint32_t i = 0; i < DESIGN_COUNT; i++) {
        design design = design_of(i);
        building_model model = {.name = style_names[design.style],
                                .fit = AFFINE_IDENTITY,
                                .size = {design.width, design.floors * STOREY, design.depth},
                                .zone = zones[design.style]};
        if (design.floors > 18) model.zone.high /= 2;
        TRY(LIST_PUSH(arena, catalogue->buildings, model) && LIST_PUSH(arena, catalogue->deck, i));
    }
    return true;
}

static bool add_model(mw_recipe *recipe, const building_options *entry, const baked_variants *variants,
                      size_t variant, catalogue *catalogue) {
    const baked_model *baked = &variants->items[variant];
    affine fit = affine_rigid((vec3){0, 0, 0}, quat_from_vector(vec3_scale(UP, entry->turn * DEGREE)));
    box3 bounds = mesh_bounds(&baked->meshes[0], &fit);
    vec3 size = box3_size(bounds), centre = box3_centre(bounds);
    if (!(size.x >= 0 && size.x + size.y + size.z < 1e12))
        return fail_at(recipe->arena.context, entry->source, "\"%s\" has nothing to draw; give a model with a mesh",
                       variants->name);
    fit.origin = (vec3){-centre.x, -bounds.low.y, -centre.z};
    /* An entry's cards are shared out among its variants. */
    size_t cards = entry->weight == 0 ? 0 : ((size_t)entry->weight * 4 + variants->count - 1) / variants->count;
    for (size_t i = 0; i < cards; i++)
        TRY(LIST_PUSH(&recipe->arena, catalogue->deck, (uint32_t)catalogue->buildings.count));
    return LIST_PUSH(&recipe->arena, catalogue->buildings,
                     (building_model){entry, variants->name, baked, fit, size, entry->zone});
}

static void zone_by_height(catalogue *catalogue) {
    double count = (double)catalogue->deck.count;
    for (size_t i = 0; i < catalogue->buildings.count && count > 0; i++) {
        building_model *model = &catalogue->buildings.items[i];
        double taller = 0, lower = 0;
        if (IS_GIVEN(model->entry, "zone")) continue;
        for (size_t card = 0; card < catalogue->deck.count; card++) {
            double height = catalogue->buildings.items[catalogue->deck.items[card]].size.y;
            taller += height > 1.1 * model->size.y, lower += 1.1 * height < model->size.y;
        }
        model->zone = (range){taller / count - ZONE_OVERLAP, 1 - lower / count + ZONE_OVERLAP};
    }
}

static bool add_models(mw_recipe *recipe, const town_options *options, catalogue *catalogue) {
    for (size_t i = 0; i < options->buildings.count; i++) {
        const building_options *entry = &options->buildings.items[i];
        baked_variants variants;
        TRY(models_load_baked(recipe, option_place(entry->source, "file"), entry->file, entry->scale,
                              entry->variants, &variants));
        for (size_t v = 0; v < variants.count; v++) TRY(add_model(recipe, entry, &variants, v, catalogue));
    }
    zone_by_height(catalogue);
    return true;
}

static bool add_furniture(mw_recipe *recipe, const town_options *options, catalogue *catalogue) {
    static const struct {
        prop prop;
        double spacing;
    } own[] = {{PROP_LAMP, 32}, {PROP_STREET_TREE, 21}, {PROP_BENCH, 110}, {PROP_BIN, 130}};
    for (size_t i = 0; options->furniture.count == 0 && i < COUNT_OF(own); i++) {
        furnishing item = {.type = props[own[i].prop].type, .prop = own[i].prop, .spacing = own[i].spacing};
        TRY(LIST_PUSH(&recipe->arena, catalogue->furniture, item));
    }
    for (size_t i = 0; i < options->furniture.count; i++) {
        const furniture_options *entry = &options->furniture.items[i];
        furnishing item = {.type = "furniture", .spacing = entry->spacing, .turn = entry->turn};
        TRY(models_load_baked(recipe, option_place(entry->source, "file"), entry->file, entry->scale,
                              entry->variants, &item.models) &&
            LIST_PUSH(&recipe->arena, catalogue->furniture, item));
    }
    return true;
}

/* "buildings: false" would otherwise be taken for a file's name. */
static bool refuse_switch(context *context, const document *entry, const char *share) {
    bool value;
    return !document_is_bool(entry, &value) ||
           fail_at(context, entry,
                   "must list models; for none set \"%s: 0\", and for the built-in ones leave it out", share);
}

bool town_prepare(mw_recipe *recipe, const town_options *options, const catalogue **result) {
    catalogue *catalogue;
    TRY(ALLOCATE(&recipe->arena, catalogue, 1));
    *result = catalogue;
    if (options->buildings.count > 0)
        TRY(refuse_switch(recipe->arena.context, options->buildings.items->source, "density"));
    if (options->furniture.count > 0)
        TRY(refuse_switch(recipe->arena.context, options->furniture.items->source, "furnishing"));
    catalogue->metric = recipe->metric_names.count;
    TRY(options->buildings.count > 0 ? add_models(recipe, options, catalogue)
                                     : add_designs(&recipe->arena, catalogue));
    return add_furniture(recipe, options, catalogue) &&
           LIST_PUSH(&recipe->arena, recipe->metric_names, "buildings");
}

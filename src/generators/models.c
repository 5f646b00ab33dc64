#include "generators/models.h"

#include "base/path.h"
#include "base/text.h"
#include "generators/modules/kit/still.h"
#include "generators/shape/shape.h"

enum { USUAL_VARIANTS = 4 };

bool models_is_recipe(const char *path) {
    return text_ends_loosely(path, ".yaml") || text_ends_loosely(path, ".yml") || text_ends_loosely(path, ".json");
}

bool models_load(mw_recipe *recipe, const char *path, int32_t wanted, model_variants *variants) {
    model_destination destination = {&recipe->arena, &recipe->materials, &recipe->assets};
    model *model;
    if (models_is_recipe(path))
        return shape_read_models(&destination, path, wanted > 0 ? (size_t)wanted : USUAL_VARIANTS, &variants->items,
                                 &variants->count);
    TRY(ALLOCATE(&recipe->arena, model, 1));
    *variants = (model_variants){model, 1};
    return model_read(&destination, path, model);
}

bool models_load_baked(mw_recipe *recipe, const document *source, const char *path, double scale, int32_t wanted,
                       baked_variants *variants) {
    model_variants models;
    baked_model *baked;
    if (!models_load(recipe, path, wanted, &models)) {
        document_locate(recipe->arena.context, source, false);
        return false;
    }
    TRY(ALLOCATE(&recipe->arena, baked, models.count));
    *variants = (baked_variants){path_stem(&recipe->arena, path), baked, models.count};
    for (size_t i = 0; i < models.count; i++) {
        baked[i].source = &models.items[i];
        TRY(still_bake(recipe, source, &models.items[i], scale, NULL, baked[i].meshes));
    }
    return variants->name != NULL;
}

bool models_add_stats(arena *arena, const model *source, mw_piece *piece) {
    size_t own = piece->property_count;
    mw_value *all;
    if (source->stat_count == 0) return true;
    if (own == 0) {
        piece->properties = source->stats, piece->property_count = source->stat_count;
        return true;
    }
    TRY(ALLOCATE_RAW(arena, all, own + source->stat_count));
    for (size_t i = 0; i < own; i++) all[i] = piece->properties[i];
    for (size_t i = 0; i < source->stat_count; i++)
        if (!mw_value_find(all, own, source->stats[i].name)) all[piece->property_count++] = source->stats[i];
    piece->properties = all;
    return true;
}

#include "generators/formation/stock.h"

#include "base/text.h"
#include "generators/formation/colours.h"
#include "generators/formation/primitives.h"
#include "generators/models.h"

enum { MOST_FORMS = 4096 };

static size_t index_of(const stock *stock, const char *label) {
    size_t index = 0;
    while (index < stock->forms.count && !text_equals_loosely(stock->forms.items[index].label, label)) index++;
    return index;
}

static bool add_form(mw_recipe *recipe, stock *stock, form form) {
    const mw_material *material = &plain_material;
    for (size_t i = form.mesh.primitive_count; i-- > 0;) {
        const mw_primitive *part = &form.mesh.primitives[i];
        if (part->topology == MW_TRIANGLES) form.triangle_count += part->index_count / 3;
        if (part->material >= 0) material = &recipe->materials.materials.items[part->material];
    }
    for (int i = 0; i < 3; i++) form.colour[i] = (float)colour_to_srgb(material->base_color[i]);
    form.hash = hash_text(form.variant, form.label);
    return hull_make(&recipe->arena, &form.mesh, &form.hull) && LIST_PUSH(&recipe->arena, stock->forms, form);
}

bool stock_open(mw_recipe *recipe, stock *stock) {
    for (size_t i = 0; i < PRIMITIVE_COUNT; i++) {
        form form = {.variant_count = 1};
        TRY(primitive_make(&recipe->arena, i, &form.mesh));
        form.label = form.mesh.name;
        TRY(add_form(recipe, stock, form));
    }
    return true;
}

bool stock_load(mw_recipe *recipe, stock *stock, const document *source, const char *label, const char *path,
                double scale, int32_t variants) {
    context *context = recipe->arena.context;
    baked_variants baked;
    if (label && index_of(stock, label) < stock->forms.count)
        return fail_at_key(context, source, "there is a model called \"%s\" already; choose another name", label);
    TRY(models_load_baked(recipe, source, path, scale, variants, &baked));
    if (stock->forms.count + baked.count > MOST_FORMS)
        return fail_at(context, source, "a formation has at most %d models and variants; lower \"variants\"",
                       MOST_FORMS);
    if (!label) label = baked.name;
    for (int number = 2; index_of(stock, label) < stock->forms.count; number++)
        TRY((label = text_format(&recipe->arena, "%s_%d", baked.name, number)));
    for (uint32_t i = 0; i < baked.count; i++) {
        const mw_mesh *meshes = baked.items[i].meshes;
        TRY(add_form(recipe, stock,
                     (form){label, path, baked.name, i, (uint32_t)baked.count, .mesh = meshes[0],
                            .collider = meshes[1], .source = baked.items[i].source}));
    }
    return true;
}

bool stock_find(context *context, const stock *stock, const char *label, uint16_t *form) {
    size_t index = index_of(stock, label);
    if (index == stock->forms.count && text_equals_loosely(label, "box")) index = PRIMITIVE_CUBE;
    *form = (uint16_t)index;
    if (index < stock->forms.count) return true;
    suggestion suggestion = {.word = label};
    char known[400] = "";
    for (size_t i = 0; i < stock->forms.count; i += stock->forms.items[i].variant_count) {
        suggestion_offer(&suggestion, stock->forms.items[i].label);
        text_append(known, sizeof known, "%s%s", i ? ", " : "", stock->forms.items[i].label);
    }
    if (suggestion.best)
        return fail(context, MW_ERROR_INPUT, "unknown model \"%.80s\"; did you mean \"%s\"?", label,
                    suggestion.best);
    return fail(context, MW_ERROR_INPUT,
                "unknown model \"%.80s\"; choose from %s, or in a step give a .glb, .gltf, .fbx, .obj or .dae file "
                "or a shape's .yaml",
                label, known);
}

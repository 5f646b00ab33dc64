#include "generators/modules/kit/draft.h"

#include "base/path.h"
#include "base/text.h"
#include "generators/modules/autorig/autorig.h"
#include "generators/modules/kit/pose.h"
#include "generators/modules/kit/stock.h"

static bool start_piece(mw_recipe *recipe, draft *draft) {
    piece *piece = draft->piece;
    const piece_options *options = piece->options;
    context *context = recipe->arena.context;
    model_destination destination = {&recipe->arena, &recipe->materials, &recipe->assets};
    piece->name = path_stem(draft->arena, options->file);
    piece->is_cap = options->is_cap && !options->is_goal;
    TRY(piece->name && (piece->collider_name = text_format(draft->arena, "%s_collider", piece->name)));
    if (!model_read(&destination, options->file, &draft->model)) {
        document_locate(context, option_place(options->source, "file"), false);
        return false;
    }
    rigged_model rigged = {.model = draft->model};
    if (options->rig.source) TRY(autorig(draft->arena, &draft->model, &options->rig, &rigged));
    draft->model = rigged.model, draft->has_derived_collider = rigged.has_derived_collider;
    TRY(rig_load(draft->arena, &draft->model, options->scale, &piece->rig) && surfaces_gather(draft) &&
        sockets_find(draft));
    if (piece->is_cap && piece->sockets.count > 1)
        return fail_at(context, option_place(options->source, "cap"), "%s has %zu sockets, and a cap must have one",
                       options->file, piece->sockets.count);
    piece->hash = hash_number(rigged.hash, options->scale);
    for (size_t s = 0; s < piece->sockets.count; s++)
        piece->hash = hash_bytes(piece->hash, &piece->sockets.items[s].rest, sizeof(affine));
    return rims_find(draft) && frames_fit(draft);
}

static void summarise(kit *kit) {
    double weight = 0, opened = 0, size = 0;
    for (const piece *piece = kit->pieces; piece < kit->pieces + kit->piece_count; piece++) {
        double share = piece->is_cap || piece->max == 0 ? 0 : piece->weight;
        kit_sizes_include(&kit->sizes, piece);
        weight += share;
        opened += share * (double)(piece->sockets.count - 1);
        size += share * vec3_length(box3_size(piece->bounds));
        kit->has_corridor |= share > 0 && piece->sockets.count == 2;
        kit->can_bend |= share > 0 && piece->yaw_axis >= 0;
        kit->can_pitch |= share > 0 && !piece->stands_level && piece->pitch_axis >= 0;
    }
    kit->complexity = weight > 0 ? opened / weight : 0;
    kit->typical_size = weight > 0 ? size / weight : vec3_length(box3_size(kit->pieces[0].bounds));
}

static bool shape_pieces(mw_recipe *recipe, arena *scratch, kit *kit) {
    size_t count = kit->piece_count;
    piece *pieces;
    draft *drafts;
    TRY(ALLOCATE(&recipe->arena, pieces, count) && ALLOCATE(scratch, drafts, count));
    for (size_t i = 0; i < count; i++) {
        pieces[i].options = &kit->options->pieces.items[i];
        drafts[i] = (draft){
            .arena = &recipe->arena, .scratch = scratch, .shaping = shaping_of(kit->options), .piece = &pieces[i]};
        TRY(progress(scratch->context, "reading the kit", (double)i / (double)count) &&
            start_piece(recipe, &drafts[i]));
    }
    TRY(profiles_match(drafts, count));
    for (size_t i = 0; i < count; i++) mouths_find(&drafts[i]);
    for (draft *draft = drafts; draft < drafts + count; draft++)
        TRY(progress(scratch->context, "preparing the kit", (double)(draft - drafts) / (double)count) &&
            stations_assign(draft) && surfaces_finish(draft) && axes_find(draft) && traits_find(draft));
    /* Planning and checking see a collider only through its hull. */
    for (draft *draft = drafts; draft < drafts + count; draft++)
        if (draft->has_derived_collider) draft->piece->collider.hull = (hull){0};
    return stock_keep(recipe, scratch, kit, pieces);
}

static bool load(mw_recipe *recipe, arena *scratch, kit *kit) {
    TRY(stock_borrow(recipe, scratch, kit) && (kit->stock || shape_pieces(recipe, scratch, kit)) &&
        stock_hand_out(&recipe->arena, kit) && roles_assign(&recipe->arena, kit));
    summarise(kit);
    return ways_find(&recipe->arena, kit);
}

bool kit_load(mw_recipe *recipe, kit *kit) {
    const modules_options *options = recipe->options;
    arena scratch = arena_make(recipe->arena.context);
    *kit = (struct kit){.options = options, .piece_count = options->pieces.count};
    bool is_loaded = load(recipe, &scratch, kit);
    arena_free(&scratch);
    return is_loaded;
}

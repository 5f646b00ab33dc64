#include "generators/modules/kit/stock.h"

#include "base/hash.h"

#include <string.h>

shaping shaping_of(const modules_options *options) {
    return (shaping){options->gap, options->max_slope, options->gravity};
}

/* Any option that is not named here counts, so a new one is safe. */
static bool shapes_piece(const option *option) {
    static const char *const roles[] = {"weight", "start", "min", "max", "along"};
    for (size_t i = 0; i < COUNT_OF(roles); i++) TRY(strcmp(option->name, roles[i]) != 0);
    return option->type != OPTION_FILE; /* which counts by its whole path */
}

static bool make_key(arena *scratch, const modules_options *options, uint64_t *key) {
    shaping shaping = shaping_of(options);
    *key = hash_number(hash_number(hash_integer(0, (uint64_t)shaping.gravity), shaping.gap), shaping.max_slope);
    for (size_t i = 0; i < options->pieces.count; i++) {
        const piece_options *piece = &options->pieces.items[i];
        *key = hash_text(*key, piece->file);
        for (size_t k = 0; k < piece_option_table.count; k++) {
            const option_table alone = {"", &piece_option_table.options[k], 1, false};
            if (shapes_piece(alone.options)) TRY(options_hash(scratch, &alone, piece, key));
        }
    }
    return true;
}

bool stock_borrow(mw_recipe *recipe, arena *scratch, kit *kit) {
    const mw_recipe *earlier = recipe->origin.earlier;
    if (!earlier || earlier->generator != recipe->generator) return true;
    const stock *stock = ((const struct kit *)earlier->prepared)->stock;
    const mw_recipe *owner = stock->owner;
    uint64_t key;
    TRY(make_key(scratch, kit->options, &key));
    if (key != stock->key) return true;

    TRY(LIST_PUSH(&recipe->arena, recipe->included, owner));
    atomic_fetch_add(&((mw_recipe *)owner)->references, 1);
    for (size_t i = 0; i < stock->asset_count; i++)
        TRY(LIST_PUSH(&recipe->arena, recipe->assets.files, owner->assets.files.items[i]));
    material_library lent = owner->materials;
    lent.materials.count = stock->material_count;
    lent.textures.count = stock->texture_count;
    lent.images.count = stock->image_count;
    recipe->materials = materials_borrowed(&lent, &recipe->arena);
    kit->stock = stock, kit->lender = owner->prepared;
    return true;
}

bool stock_keep(mw_recipe *recipe, arena *scratch, kit *kit, const piece *pieces) {
    stock *stock;
    TRY(ALLOCATE(&recipe->arena, stock, 1));
    *stock = (struct stock){.owner = recipe,
                            .pieces = pieces,
                            .asset_count = recipe->assets.files.count,
                            .material_count = recipe->materials.materials.count,
                            .texture_count = recipe->materials.textures.count,
                            .image_count = recipe->materials.images.count};
    kit->stock = stock;
    return make_key(scratch, kit->options, &stock->key);
}

bool stock_hand_out(arena *arena, kit *kit) {
    TRY((kit->pieces = arena_copy(arena, kit->stock->pieces, kit->piece_count, sizeof(piece))));
    for (size_t i = 0; i < kit->piece_count; i++) {
        piece *piece = &kit->pieces[i];
        piece->options = &kit->options->pieces.items[i];
        piece->sockets.capacity = piece->sockets.count;
        piece->sockets.items = arena_copy(arena, piece->sockets.items, piece->sockets.count, sizeof(kit_socket));
        TRY(piece->sockets.items);
    }
    return true;
}

/* A kit's pieces as their models and their own options shape them, before the recipe gives them roles. That is most
 * of the work of loading, so a recipe that an edit or a search derives from another borrows them if it can. */
#ifndef MODULES_STOCK_H
#define MODULES_STOCK_H

#include "generators/modules/kit/draft.h"

typedef struct stock {
    const mw_recipe *owner; /* whose arena holds it */
    uint64_t key;           /* of all options that shaped it */
    const piece *pieces;
    size_t asset_count, material_count, texture_count, image_count; /* the owner's first, which are the pieces' */
} stock;

shaping shaping_of(const modules_options *options);

/* Sets the kit's stock and lender if the earlier recipe's will do. The recipe then keeps the owner alive. */
bool stock_borrow(mw_recipe *recipe, arena *scratch, kit *kit);

/* Sets the kit's stock to these pieces, which are all that the recipe has loaded so far. */
bool stock_keep(mw_recipe *recipe, arena *scratch, kit *kit, const piece *pieces);

/* Gives the kit pieces of its own to assign roles to. */
bool stock_hand_out(arena *arena, kit *kit);

#endif

#include "generators/cavern/cavern.h"

#include "analysis/platformer/platformer.h"

bool cavern_read_room(context *context, const cavern_terms *terms, const document *node, integer_list place,
                      int32_t *room) {
    *room = place.count > 0 ? place.items[1] * terms->columns + place.items[0] : -1;
    return place.count == 0 || (place.items[0] < terms->columns && place.items[1] < terms->rows) ||
           fail_at(context, node, "there is no room %d,%d; they run from 0,0 to %d,%d", place.items[0],
                   place.items[1], terms->columns - 1, terms->rows - 1);
}

static bool validate_pins(context *context, const cavern *cavern) {
    const cavern_options *options = cavern->terms.options;
    for (size_t i = 0; i < options->pins.count; i++) {
        const tile_pin_options *pin = &options->pins.items[i];
        mw_tile_box box = pin_box(pin);
        if (box.x + box.width > cavern->map_width || box.y + box.height > cavern->map_height)
            return fail_at(context, pin->source,
                           "this pin is not within the map, whose tiles run from 0,0 to %d,%d",
                           cavern->map_width - 1, cavern->map_height - 1);
    }
    return true;
}

static bool validate(context *context, const cavern *cavern) {
    const cavern_options *options = cavern->terms.options;
    const document *source = options->source;
    if ((int64_t)cavern->map_width * cavern->map_height > MOST_MAP_TILES)
        return fail_at(context, option_place(source, "rooms"),
                       "a map of %d x %d tiles is more than the limit of %d; use fewer or smaller rooms",
                       cavern->map_width, cavern->map_height, MOST_MAP_TILES);
    if (cavern->room_count > 1 && cavern->terms.start >= 0 && cavern->terms.start == cavern->terms.goal)
        return fail_at(context, option_place(source, "goal"), "the goal needs another room than the start's");
    if (cavern->collectibles > MOST_COLLECTIBLES_A_ROOM * cavern->room_count)
        return fail_at(context, option_place(source, "collectibles"), "these rooms hold at most %d collectibles",
                       MOST_COLLECTIBLES_A_ROOM * cavern->room_count);
    if (options->rules && options->solver != SOLVER_CLINGO)
        return fail_at(context, option_place(source, "rules"), "only clingo reads rules; add \"solver: clingo\"");
    if (!IS_GIVEN(options, "movement") && (IS_GIVEN(options, "jump_height") || IS_GIVEN(options, "jump_distance")))
        warn(context, "\"jump_height\" and \"jump_distance\" do nothing without \"movement: jump\"");
    return validate_pins(context, cavern);
}

static bool read_rules(mw_recipe *recipe, cavern *cavern) {
    const cavern_options *options = cavern->terms.options;
    bytes contents;
    if (!options->rules) return true;
    if (input_read_asset(&recipe->arena, &recipe->assets, options->rules, &contents))
        return user_rules_read(&recipe->arena, options->rules, contents, &cavern->rules);
    document_locate(recipe->arena.context, option_place(options->source, "rules"), false);
    return false;
}

bool cavern_prepare(mw_recipe *recipe) {
    const cavern_options *options = recipe->options;
    context *context = recipe->arena.context;
    cavern *cavern;
    TRY(ALLOCATE(&recipe->arena, cavern, 1));
    recipe->prepared = cavern;
    cavern_terms *terms = &cavern->terms;
    terms->options = options;
    terms->columns = options->rooms.items[0], terms->rows = options->rooms.items[options->rooms.count - 1];
    terms->width = options->room_size.items[0];
    terms->height = options->room_size.items[options->room_size.count - 1];
    for (size_t i = 0; i < options->hazards.count; i++) terms->hazards |= 1u << options->hazards.items[i];
    terms->hazards &= HAZARD_LAVA | HAZARD_SPIKES; /* the third choice is "none" */
    cavern->room_count = terms->columns * terms->rows;
    cavern->map_width = terms->columns * terms->width, cavern->map_height = terms->rows * terms->height;
    terms->loops = IS_GIVEN(options, "loops") ? options->loops : cavern->room_count / 8;
    cavern->collectibles = IS_GIVEN(options, "collectibles") ? options->collectibles : cavern->room_count / 4;
    return cavern_read_room(context, terms, option_place(options->source, "start"), options->start,
                            &terms->start) &&
           cavern_read_room(context, terms, option_place(options->source, "goal"), options->goal, &terms->goal) &&
           validate(context, cavern) && templates_prepare(recipe, cavern) && read_rules(recipe, cavern) &&
           cavern_name_metrics(recipe);
}

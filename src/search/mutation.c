#include "search/mutation.h"

#include "base/text.h"
#include "generators/edit.h"

#include <string.h>

/* ---- Options ---- */

const char *varied_value_text(arena *arena, const varied_option *option, double value) {
    return option->choices.count > 0 ? option->choices.items[(size_t)value]
                                     : text_copy(arena, number_text(value).text);
}

static const char *setting_of(arena *arena, const char *lead, const char *key, const varied_option *option,
                              double value) {
    const char *text = varied_value_text(arena, option, value);
    return text ? text_format(arena, "%s%s=%s", lead, key, text) : NULL;
}

bool member_settings(arena *arena, const evolution *evolution, const member *member, const char ***settings,
                     size_t *count) {
    const varied_list *varied = &evolution->recipe->judging->varied;
    *count = 0;
    TRY(ALLOCATE(arena, *settings, varied->count));
    for (size_t i = 0; i < varied->count; i++) {
        if (isnan(member->values[i])) continue;
        (*settings)[*count] = setting_of(arena, "", varied->items[i].name, &varied->items[i], member->values[i]);
        TRY((*settings)[(*count)++]);
    }
    return true;
}

void varied_recipe_attach(const evolution *evolution, const mw_recipe *recipe, bool is_attached) {
    context *wanted = is_attached ? evolution->context : NULL;
    /* One that lends its assets to this one is attached already, and other threads may be reading it. */
    if (recipe == evolution->recipe || recipe->arena.context == wanted) return;
    ((mw_recipe *)recipe)->arena.context = wanted;
    for (size_t i = 0; i < recipe->included.count; i++)
        varied_recipe_attach(evolution, recipe->included.items[i], is_attached);
}

const mw_recipe *varied_recipe(context *context, const evolution *evolution, const double *values) {
    const mw_recipe *base = evolution->recipe;
    const varied_list *varied = &base->judging->varied;
    if (varied->count == 0) {
        atomic_fetch_add(&((mw_recipe *)base)->references, 1);
        return base;
    }
    arena arena = arena_make(context);
    const char *file = text_copy(&arena, base->path);
    document *source = file ? document_copy(&arena, evolution->spelt_out, file) : NULL;
    for (size_t i = 0; source && i < varied->count; i++) {
        if (isnan(values[i])) continue;
        const char *setting = setting_of(&arena, "", varied->items[i].path, &varied->items[i], values[i]);
        if (!setting || !recipe_set(&arena, source, setting)) source = NULL;
    }
    const mw_recipe *recipe = recipe_from_document(&arena, file, source, (recipe_origin){.earlier = base});
    if (recipe) varied_recipe_attach(evolution, recipe, true);
    return recipe;
}

/* To as few digits as leave some hundreds of values, so that a person can read and type it. */
static double settle(const varied_option *option, double value) {
    double scale = 1;
    while (!option->is_whole && (option->high - option->low) * scale < 200 && scale < 1e15) scale *= 10;
    return greater(option->low, lesser(option->high, round(value * scale) / scale)) + 0.0;
}

static double draw_value(const varied_option *option, random_stream *random) {
    double margin = option->is_whole ? 0.5 : 0;
    return settle(option, random_between(random, option->low - margin, option->high + margin));
}

static double nudge_value(const varied_option *option, double value, random_stream *random) {
    if (isnan(value)) return draw_value(option, random);
    uint32_t choices = (uint32_t)option->choices.count;
    if (choices > 1) return ((uint32_t)value + 1 + random_below(random, choices - 1)) % choices;
    double share = random_unit(random);
    double step = greater((option->high - option->low) * (0.02 + 0.6 * share * share), option->is_whole);
    bool goes_up = random_below(random, 2);
    if (value == option->low || value == option->high) goes_up = value == option->low;
    return settle(option, goes_up ? value + step : value - step);
}

/* ---- Places to reroll ---- */

/* About a point, with `share` of the whole's width and length, and within the whole. */
static void name_area(char *place, size_t size, area whole, double share, random_stream *random) {
    double x = random_between(random, whole.x0, whole.x1);
    double z = random_between(random, whole.z0, whole.z1);
    area part =
        area_grown((area){x, z, x, z}, share * (whole.x1 - whole.x0) / 2, share * (whole.z1 - whole.z0) / 2);
    part = area_common(part, whole);
    text_append(place, size, "%s,%s,%s,%s", number_text(floor(part.x0)).text, number_text(floor(part.z0)).text,
                number_text(ceil(part.x1)).text, number_text(ceil(part.z1)).text);
}

static void name_rooms(char *place, size_t size, const mw_tile_map *map, double share, random_stream *random) {
    mw_tile_box room = map->rooms[random_below(random, (uint32_t)map->room_count)].box;
    int32_t across = room.width * (int32_t)(share * map->columns / room.width);
    int32_t down = room.height * (int32_t)(share * map->rows / room.height);
    int32_t x = room.x - across * (int32_t)random_below(random, 2);
    int32_t y = room.y - down * (int32_t)random_below(random, 2);
    text_append(place, size, "%d,%d,%d,%d", x, y, x + across + room.width - 1, y + down + room.height - 1);
}

static area area_of_junctions(const mw_road_network *roads) {
    area whole = AREA_EMPTY;
    for (const mw_junction *at = roads->junctions; at < roads->junctions + roads->junction_count; at++)
        whole = area_join(whole, (area){at->position[0], at->position[2], at->position[0], at->position[2]});
    return whole;
}

/* A module with one socket is a cap or a dead end, and has little to change. */
static const mw_piece *draw_piece(const mw_level *level, double share, random_stream *random) {
    enum { DRAWS = 4 };
    const mw_piece *piece = NULL;
    for (int i = 0; i < DRAWS && (!piece || piece->socket_count < 2); i++) {
        double along = random_unit(random);
        /* Earlier pieces have more that hangs from them. */
        piece = &level->pieces[(size_t)(along * (1 - share) * (double)level->piece_count)];
    }
    return piece;
}

static void name_place(char *place, size_t size, const level *parent, double share, random_stream *random) {
    const mw_level *level = &parent->model;
    const mw_height_field *field = level->height_field;
    if (parent->recipe->generator->propose_reroll) {
        parent->recipe->generator->propose_reroll(parent, share, random, place, size);
    } else if (level->tile_map && level->tile_map->room_count > 0) {
        name_rooms(place, size, level->tile_map, share, random);
    } else if (level->roads && level->roads->junction_count > 0) {
        name_area(place, size, area_of_junctions(level->roads), share + 0.15, random);
    } else if (field && field->lattice_columns > 1 && field->lattice_rows > 1) {
        area whole = {field->origin[0], field->origin[2], field->origin[0] + field->size[0],
                      field->origin[2] + field->size[2]};
        name_area(place, size, whole, share + 1 / (lesser(field->lattice_columns, field->lattice_rows) - 1),
                  random);
    } else if (level->piece_count > 0) {
        text_append(place, size, "%s", draw_piece(level, share, random)->id);
    }
}

/* ---- Children ---- */

static level *edited(context *context, const evolution *evolution, const level *parent, const char *edit,
                     random_stream *random) {
    level *child = level_edit_plan(context, parent, &edit, 1, random_bits(random));
    if (!child) return NULL;
    if (child->recipe != parent->recipe) varied_recipe_attach(evolution, child->recipe, true);
    child->model.parts = level_parts_for(child->recipe, evolution->parts);
    if (level_build(child) && level_judge(child)) return child;
    level_free(child);
    return NULL;
}

static level *planned(context *context, const evolution *evolution, const double *values, uint64_t seed) {
    const mw_recipe *recipe = varied_recipe(context, evolution, values);
    level *child = recipe ? level_generate_once(context, recipe, seed) : NULL;
    recipe_release(recipe);
    return child;
}

static level *with_changed_option(context *context, const evolution *evolution, mutation kind, const level *parent,
                                  random_stream *random, double *values) {
    const varied_list *varied = &evolution->recipe->judging->varied;
    uint32_t index = random_below(random, (uint32_t)varied->count);
    const varied_option *option = &varied->items[index];
    values[index] = nudge_value(option, values[index], random);
    if (kind == MUTATION_REPLAN) return planned(context, evolution, values, parent->model.seed);
    arena scratch = arena_make(context);
    const char *edit = setting_of(&scratch, "set ", option->path, option, values[index]);
    level *child = edit ? edited(context, evolution, parent, edit, random) : NULL;
    arena_free(&scratch);
    return child;
}

bool mutation_apply(context *context, const evolution *evolution, mutation kind, const member *parent,
                    random_stream *random, member *child) {
    const varied_list *varied = &evolution->recipe->judging->varied;
    uint64_t seed = random_bits(random) >> 24; /* short enough to type */
    for (size_t i = 0; i < varied->count; i++)
        child->values[i] = kind == MUTATION_FRESH ? draw_value(&varied->items[i], random) : parent->values[i];
    context->call.parts = evolution->parts;
    if (kind == MUTATION_FRESH) {
        child->level = planned(context, evolution, child->values, seed);
    } else if (kind == MUTATION_RESEED) {
        child->level = level_generate_once(context, parent->level->recipe, seed);
    } else if (kind == MUTATION_SET || kind == MUTATION_REPLAN) {
        child->level = with_changed_option(context, evolution, kind, parent->level, random, child->values);
    } else {
        char edit[256] = "reroll ";
        double share =
            kind == MUTATION_SMALL_REROLL ? random_between(random, 0.02, 0.2) : random_between(random, 0.2, 0.6);
        name_place(edit + strlen(edit), sizeof edit - strlen(edit), parent->level, share, random);
        child->level = edited(context, evolution, parent->level, edit, random);
    }
    return child->level != NULL;
}

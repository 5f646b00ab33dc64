/* Edits of a cavern. A place is a room, a tile, a thing, or a rectangle of tiles. */
#include "generators/cavern/cavern.h"

#include "base/maths.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct editor {
    level *level;
    context *context;
    const cavern *cavern;
    cavern_plan *plan;
    const edit *edit;
} editor;

static thing *find_thing(const editor *editor) {
    for (size_t i = 0; editor->edit->target && i < editor->plan->things.count; i++)
        if (text_equals_loosely(thing_id(&editor->plan->things.items[i]).text, editor->edit->target))
            return &editor->plan->things.items[i];
    return NULL;
}

static bool find_place(const editor *editor, mw_tile_box *box) {
    const cavern *cavern = editor->cavern;
    const char *id = editor->edit->target;
    const thing *thing = find_thing(editor);
    uint64_t x, y;
    if (!id) {
        area area =
            area_common(editor->edit->area, (struct area){0, 0, cavern->map_width - 1, cavern->map_height - 1});
        if (area.x0 > area.x1 || area.z0 > area.z1)
            return fail(editor->context, MW_ERROR_USAGE, "the map's tiles run from 0,0 to %d,%d",
                        cavern->map_width - 1, cavern->map_height - 1);
        *box = (mw_tile_box){(int32_t)area.x0, (int32_t)area.z0, (int32_t)area.x1 - (int32_t)area.x0 + 1,
                             (int32_t)area.z1 - (int32_t)area.z0 + 1};
    } else if (thing) {
        *box = (mw_tile_box){thing->x, thing->y, 1, 1};
    } else if (edit_parse_grid_id(id, 'r', &x, &y) && x < (uint64_t)cavern->terms.columns &&
               y < (uint64_t)cavern->terms.rows) {
        *box = room_box(cavern, (int32_t)y * cavern->terms.columns + (int32_t)x);
    } else if (edit_parse_grid_id(id, 't', &x, &y) && x < (uint64_t)cavern->map_width &&
               y < (uint64_t)cavern->map_height) {
        *box = (mw_tile_box){(int32_t)x, (int32_t)y, 1, 1};
    } else {
        return fail(editor->context, MW_ERROR_USAGE,
                    "there is no such id; name a room from r0_0 to r%d_%d, a tile from t0_0 to t%d_%d, or a thing "
                    "such as start or key1",
                    cavern->terms.columns - 1, cavern->terms.rows - 1, cavern->map_width - 1,
                    cavern->map_height - 1);
    }
    return true;
}

/* What is left of each pin is the bands above and below the box, and the two stretches beside it. */
static bool unpin(editor *editor, const cavern_plan *old, mw_tile_box box) {
    editor->plan->pins.count = 0;
    for (size_t i = 0; i < old->pins.count; i++) {
        mw_tile_box pin = old->pins.items[i];
        int32_t right = pin.x + pin.width, bottom = pin.y + pin.height;
        int32_t x0 = clamp_whole(box.x, pin.x, right), x1 = clamp_whole(box.x + box.width, pin.x, right);
        int32_t y0 = clamp_whole(box.y, pin.y, bottom), y1 = clamp_whole(box.y + box.height, pin.y, bottom);
        if (x0 == x1 || y0 == y1) y0 = y1 = bottom;
        mw_tile_box parts[] = {{pin.x, pin.y, pin.width, y0 - pin.y},
                               {pin.x, y1, pin.width, bottom - y1},
                               {pin.x, y0, x0 - pin.x, y1 - y0},
                               {x1, y0, right - x1, y1 - y0}};
        for (size_t k = 0; k < COUNT_OF(parts); k++)
            if (parts[k].width > 0 && parts[k].height > 0)
                TRY(LIST_PUSH(&editor->level->arena, editor->plan->pins, parts[k]));
    }
    return true;
}

static bool pin(editor *editor, const cavern_plan *old, mw_tile_box box) {
    return unpin(editor, old, box) && LIST_PUSH(&editor->level->arena, editor->plan->pins, box);
}

/* What is drawn by hand is pinned, so that no reroll loses it. A drawing may be sound only once it is whole. */
static bool swap_tiles(editor *editor, const cavern_plan *old, mw_tile_box box) {
    int tile = 0;
    while (tile_names[tile] && !text_equals_loosely(tile_names[tile], editor->edit->value)) tile++;
    if (!tile_names[tile])
        return fail(editor->context, MW_ERROR_USAGE, "a tile can be open, solid, lava or spikes");
    for (int32_t y = box.y; y < box.y + box.height; y++)
        memset(&editor->plan->tiles[y * editor->cavern->map_width + box.x], tile, (size_t)box.width);
    return pin(editor, old, box) && (editor->edit->is_followed || edit_verify(editor->level));
}

static bool put_thing(editor *editor, thing *thing) {
    const edit *edit = editor->edit;
    const cavern *cavern = editor->cavern;
    if (edit->number_count != 2 || !area_holds((area){0, 0, cavern->map_width - 1, cavern->map_height - 1},
                                               edit->numbers[0], edit->numbers[1]))
        return fail(editor->context, MW_ERROR_USAGE, "give a tile as X,Y, from 0,0 to %d,%d", cavern->map_width - 1,
                    cavern->map_height - 1);
    struct thing moved = {thing->type, thing->number, (int32_t)edit->numbers[0], (int32_t)edit->numbers[1]};
    for (const struct thing *other = editor->plan->things.items;
         other < editor->plan->things.items + editor->plan->things.count; other++)
        if (other != thing && other->x == moved.x && other->y == moved.y)
            return fail(editor->context, MW_ERROR_RULES, "%s is there already", thing_id(other).text);
    int32_t from = thing_room(cavern, thing), to = thing_room(cavern, &moved);
    if (thing->type == THING_GOAL && from != to && editor->plan->rooms[from].hazards)
        return fail(editor->context, MW_ERROR_RULES,
                    "it is the exit of an obstacle room; set \"goal\" to plan afresh");
    if (thing->type == THING_START && from != to)
        return fail(editor->context, MW_ERROR_RULES,
                    "the rooms are laid out from its own; set \"start\" to plan afresh from another");
    *thing = moved;
    return edit_verify(editor->level);
}

static bool add_collectible(editor *editor) {
    thing added = {.type = THING_COLLECTIBLE, .number = 1};
    cavern_plan *plan = editor->plan;
    if (!text_equals_loosely(editor->edit->target, thing_names[THING_COLLECTIBLE]))
        return fail(editor->context, MW_ERROR_USAGE, "only a collectible can be added to a cavern");
    for (size_t i = 0; i < plan->things.count; i++)
        if (plan->things.items[i].type == THING_COLLECTIBLE && plan->things.items[i].number >= added.number)
            added.number = plan->things.items[i].number + 1;
    return LIST_PUSH(&editor->level->arena, plan->things, added) &&
           put_thing(editor, &plan->things.items[plan->things.count - 1]);
}

static bool remove_collectibles(editor *editor, mw_tile_box box) {
    cavern_plan *plan = editor->plan;
    size_t count = plan->things.count;
    plan->things.count = 0;
    for (size_t i = 0; i < count; i++) {
        thing thing = plan->things.items[i];
        if (thing.type != THING_COLLECTIBLE || !tile_box_holds(box, thing.x, thing.y))
            plan->things.items[plan->things.count++] = thing;
    }
    return plan->things.count < count ||
           fail(editor->context, MW_ERROR_USAGE, "there is no collectible there, and nothing else can be removed");
}

static bool set_options(level *edited, const level *old) {
    static const char *const harmless[] = {"time_limit", "depth", NULL};
    const cavern_plan *plan = old->plan;
    const cavern *now = cavern_of(edited), *before = cavern_of(old);
    if (!edit_changes_others(edited, old, harmless)) return cavern_plan_copy(edited, plan) != NULL;
    if (plan->pins.count > 0 && (now->map_width != before->map_width || now->map_height != before->map_height))
        return fail(edited->arena.context, MW_ERROR_RULES,
                    "a map of another size would lose what is pinned; unpin it first");
    return cavern_plan_around(edited, plan);
}

bool cavern_edit(level *edited, const level *old, const edit *edit) {
    if (edit->verb == EDIT_SET) return set_options(edited, old);
    editor editor = {edited, edited->arena.context, cavern_of(edited), cavern_plan_copy(edited, old->plan), edit};
    mw_tile_box box;
    TRY(editor.plan);
    if (edit->verb == EDIT_DIAL) return fail(editor.context, MW_ERROR_USAGE, "a cavern has no dials");
    if (edit->verb == EDIT_ADD) return add_collectible(&editor);
    TRY(find_place(&editor, &box));
    thing *thing = find_thing(&editor);
    switch (edit->verb) {
    case EDIT_PIN:
        return pin(&editor, old->plan, box);
    case EDIT_UNPIN:
        return unpin(&editor, old->plan, box);
    case EDIT_SWAP:
        return swap_tiles(&editor, old->plan, box);
    case EDIT_REMOVE:
        return remove_collectibles(&editor, box);
    case EDIT_MOVE:
        return thing ? put_thing(&editor, thing)
                     : fail(editor.context, MW_ERROR_USAGE, "only the start, the goal, keys and collectibles move");
    default:
        return cavern_reroll(edited, old->plan,
                             thing ? room_box(editor.cavern, thing_room(editor.cavern, thing)) : box, edit->seed);
    }
}

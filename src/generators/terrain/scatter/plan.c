/* The edits of things as level.json stores them. */
#include "generators/terrain/scatter/things.h"

#include "base/text.h"

#include <string.h>

#define FURTHEST 2e9

static bool is_empty(const scatter_plan *plan) {
    return plan->placed.count + plan->removed.count + plan->clearings.count + plan->added == 0;
}

static void write_thing(json_writer *writer, const thing *thing) {
    json_open_object(writer, NULL);
    json_put_text(writer, "id", thing->id.text);
    json_put_integer(writer, "entry", thing->entry);
    json_put_numbers(writer, "at", (double[]){thing->x, thing->z}, 2);
    json_put_number(writer, "turn", thing->turn);
    json_put_number(writer, "scale", thing->scale);
    json_put_bool(writer, "pinned", thing->is_pinned);
    json_close_object(writer);
}

void scatter_write_plan(const scatter_plan *plan, json_writer *writer) {
    if (is_empty(plan)) return;
    json_open_object(writer, "things");
    json_put_integer(writer, "added", plan->added);
    json_open_array(writer, "placed");
    for (size_t i = 0; i < plan->placed.count; i++) write_thing(writer, &plan->placed.items[i]);
    json_close_array(writer);
    json_open_array(writer, "removed");
    for (size_t i = 0; i < plan->removed.count; i++) json_put_text(writer, NULL, plan->removed.items[i].text);
    json_close_array(writer);
    json_open_array(writer, "clearings");
    for (size_t i = 0; i < plan->clearings.count; i++) {
        area area = plan->clearings.items[i].area;
        json_open_object(writer, NULL);
        json_put_numbers(writer, "area", (double[]){area.x0, area.z0, area.x1, area.z1}, 4);
        json_put_integer(writer, "patches", plan->clearings.items[i].patch_count);
        json_close_object(writer);
    }
    json_close_array(writer);
    json_close_object(writer);
}

static bool read_id(context *context, const document *node, thing_id *id) {
    *id = (thing_id){""};
    if (node->kind != DOCUMENT_SCALAR || !*node->text || strlen(node->text) >= sizeof id->text)
        return fail_at(context, node, "must be the id of a thing");
    text_append(id->text, sizeof id->text, "%s", node->text);
    return true;
}

static bool read_number(context *context, const document *map, const char *key, range range, double *value) {
    const document *node;
    return document_need(context, map, key, DOCUMENT_SCALAR, &node) &&
           document_number(context, node, range.low, range.high, value);
}

static bool read_index(context *context, const document *map, const char *key, size_t count, uint32_t *index) {
    const document *node;
    return document_need(context, map, key, DOCUMENT_SCALAR, &node) && document_index(context, node, count, index);
}

static bool read_thing(context *context, const land *land, const document *source, thing *thing) {
    const document *node;
    double at[2];
    TRY(document_need(context, source, "id", DOCUMENT_SCALAR, &node) && read_id(context, node, &thing->id) &&
        read_index(context, source, "entry", land->options->scatter.count, &thing->entry) &&
        read_number(context, source, "turn", (range){-360, 360}, &thing->turn) &&
        read_number(context, source, "scale", (range){1e-4, 1e4}, &thing->scale) &&
        document_need(context, source, "at", DOCUMENT_LIST, &node) &&
        document_numbers(context, node, FURTHEST, at, 2));
    thing->x = at[0], thing->z = at[1];
    if (!area_holds(land_area(land), at[0], at[1])) return fail_at(context, node, "is not on the land");
    TRY(document_need(context, source, "pinned", DOCUMENT_SCALAR, &node));
    return document_is_bool(node, &thing->is_pinned) || fail_at(context, node, "must be true or false");
}

static bool read_placed(arena *arena, const land *land, const document *list, scatter_plan *plan) {
    table ids = {0};
    for (uint32_t i = 0; i < list->children.count; i++) {
        thing thing = {0};
        uint32_t first = i;
        TRY(read_thing(arena->context, land, list->children.items[i], &thing) &&
            table_intern(arena, &ids, hash_text(0, thing.id.text), &first) &&
            LIST_PUSH(arena, plan->placed, thing));
        if (first != i) return fail_at(arena->context, list->children.items[i], "has the id of an earlier thing");
    }
    return true;
}

static bool read_clearing(context *context, const land *land, const document *source, clearing *clearing) {
    const document *node;
    double numbers[4];
    TRY(document_need(context, source, "area", DOCUMENT_LIST, &node) &&
        document_numbers(context, node, FURTHEST, numbers, 4));
    clearing->area = area_of_numbers(numbers);
    return read_index(context, source, "patches", land->plan->patches.count + 1, &clearing->patch_count);
}

bool scatter_read_plan(level *level, const document *source, scatter_plan *plan) {
    arena *arena = &level->arena;
    context *context = arena->context;
    land land = land_of(level);
    const document *things, *list;
    thing_id id;
    clearing clearing;
    if (!document_find(source, "things")) return true;
    TRY(document_need(context, source, "things", DOCUMENT_MAP, &things) &&
        read_index(context, things, "added", INT32_MAX, &plan->added) &&
        document_need(context, things, "placed", DOCUMENT_LIST, &list) && read_placed(arena, &land, list, plan) &&
        document_need(context, things, "removed", DOCUMENT_LIST, &list));
    for (size_t i = 0; i < list->children.count; i++)
        TRY(read_id(context, list->children.items[i], &id) && LIST_PUSH(arena, plan->removed, id));
    TRY(document_need(context, things, "clearings", DOCUMENT_LIST, &list));
    for (size_t i = 0; i < list->children.count; i++)
        TRY(read_clearing(context, &land, list->children.items[i], &clearing) &&
            LIST_PUSH(arena, plan->clearings, clearing));
    return true;
}

uint64_t scatter_hash_plan(uint64_t hash, const scatter_plan *plan) {
    for (size_t i = 0; i < plan->placed.count; i++) {
        const thing *thing = &plan->placed.items[i];
        const double numbers[] = {thing->entry, thing->x, thing->z, thing->turn, thing->scale};
        hash = hash_text(hash, thing->id.text);
        for (size_t n = 0; n < COUNT_OF(numbers); n++) hash = hash_number(hash, numbers[n]);
    }
    for (size_t i = 0; i < plan->removed.count; i++) hash = hash_text(hash, plan->removed.items[i].text);
    for (size_t i = 0; i < plan->clearings.count; i++) {
        const clearing *clearing = &plan->clearings.items[i];
        hash = hash_integer(hash_bytes(hash, &clearing->area, sizeof clearing->area), clearing->patch_count);
    }
    return hash;
}

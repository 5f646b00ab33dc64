#include "recipe/option_path.h"

#include "base/path.h"
#include "base/text.h"

#include <string.h>

typedef OPTION_ITEMS(char) item_list;

static item_list items_of(const option_target *target) {
    item_list list = {0};
    if (target->slot) memcpy(&list, target->slot, sizeof list);
    return list;
}

static const document *source_at(const void *slot) {
    return slot ? *(const document *const *)slot : NULL;
}

size_t option_number_count(const option_target *target) {
    const option *element = target->option.element;
    if (target->option.type == OPTION_VECTOR) return 3;
    bool has_numbers =
        target->option.type == OPTION_LIST && (element->type == OPTION_INTEGER || element->type == OPTION_NUMBER);
    return has_numbers ? items_of(target).count : 0;
}

static bool arrive(arena *arena, option_target *target, option option, const void *slot, const char *step) {
    const char *path = text_format(arena, "%s%s%s", target->path, *target->path ? "." : "", step);
    *target = (option_target){option, slot, path};
    return path != NULL;
}

static bool refuse(arena *arena, const option_target *target, const suggestion *step) {
    char hint[200] = "; \"mapwright describe\" lists the options";
    if (step->best) *hint = '\0', text_append(hint, sizeof hint, "; did you mean \"%.80s\"?", step->best);
    return fail(arena->context, MW_ERROR_INPUT, "there is no \"%.80s\" in %.200s%s", step->word,
                *target->path ? target->path : "the generator's options", hint);
}

static bool enter_group(arena *arena, option_target *target, const char *step) {
    const option_table *table = target->option.table;
    const char *values = source_at(target->slot) ? target->slot : NULL;
    suggestion suggestion = {.word = step};
    for (const option *option = table->options; option < table->options + table->count; option++) {
        if (text_equals_loosely(option->name, step))
            return arrive(arena, target, *option, values ? values + option->offset : NULL, option->name);
        suggestion_offer(&suggestion, option->name);
    }
    return refuse(arena, target, &suggestion);
}

/* An item of a map goes by its key, and one of a list by the stem of its file. "" if it has no name. */
static const char *name_of_item(arena *arena, const option *list, const char *item) {
    if (list->type == OPTION_MAP) return source_at(item)->key;
    if (list->element->type != OPTION_GROUP) return "";
    const document *source = source_at(item + list->element->offset);
    const document *file = source && source->kind == DOCUMENT_MAP ? document_find(source, "file") : source;
    if (!file || file->kind != DOCUMENT_SCALAR) return "";
    const char *path = path_join(arena, "", file->text);
    return path ? path_stem(arena, path) : NULL;
}

static bool enter_items(arena *arena, option_target *target, const char *step) {
    const option list = target->option;
    item_list items = items_of(target);
    suggestion suggestion = {.word = step};
    uint64_t index;
    bool is_index = list.type == OPTION_LIST && number_parse_unsigned(step, &index);
    for (size_t i = 0; i < items.count; i++) {
        const char *item = items.items + i * list.item_size, *name = name_of_item(arena, &list, item);
        TRY(name);
        if (is_index ? i == index : text_equals_loosely(name, step))
            return arrive(arena, target, *list.element, item + list.element->offset,
                          list.type == OPTION_MAP ? name : number_text((double)i).text);
        if (*name && !is_index) suggestion_offer(&suggestion, name);
    }
    bool is_lone_group = list.type == OPTION_LIST && items.count == 1 && list.element->type == OPTION_GROUP;
    if (is_lone_group && !is_index) return enter_items(arena, target, "0") && enter_group(arena, target, step);
    if (suggestion.best) return refuse(arena, target, &suggestion);
    if (items.count == 0)
        return fail(arena->context, MW_ERROR_INPUT, "the recipe has no %.200s; give it one first", target->path);
    return fail(arena->context, MW_ERROR_INPUT, "%.200s has no item \"%.80s\" among its %zu; give %s", target->path,
                step, items.count,
                list.type == OPTION_MAP ? "the name of one" : "an index from 0, or the stem of an item's file");
}

static bool enter_numbers(arena *arena, option_target *target, const char *step, size_t count) {
    const option *whole = &target->option;
    uint64_t index;
    if (!target->slot || !number_parse_unsigned(step, &index) || index >= count)
        return fail(arena->context, MW_ERROR_INPUT,
                    "%.200s has no number \"%.80s\"; give it in the recipe, and name a number from 0 to %zu",
                    target->path, step, count - 1);
    option part = {.type = OPTION_NUMBER, .unit = whole->unit, .low = whole->low, .high = whole->high};
    return arrive(arena, target, part, (const double *)target->slot + index, step);
}

/* Within a quantity, or any value, only what was written can be named. */
static bool enter_written(arena *arena, option_target *target, const char *step) {
    const document *source = source_at(target->slot), *found = document_find(source, step);
    uint64_t index;
    if (source && source->kind == DOCUMENT_LIST && number_parse_unsigned(step, &index) &&
        index < source->children.count)
        found = source->children.items[index];
    if (!found) return refuse(arena, target, &(suggestion){.word = step});
    any_value *value = arena_copy(arena, &(any_value){found, found->file}, 1, sizeof *value);
    return value && arrive(arena, target, (option){.type = OPTION_ANY}, value, step);
}

static bool enter(arena *arena, option_target *target, const char *step) {
    switch (target->option.type) {
    case OPTION_GROUP:
        return enter_group(arena, target, step);
    case OPTION_LIST:
    case OPTION_MAP:
        return enter_items(arena, target, step);
    case OPTION_VECTOR:
    case OPTION_RANGE:
        return enter_numbers(arena, target, step, target->option.type == OPTION_VECTOR ? 3 : 2);
    case OPTION_QUANTITY:
    case OPTION_QUANTITY3:
    case OPTION_ANY:
        return enter_written(arena, target, step);
    default:
        return fail(arena->context, MW_ERROR_INPUT, "%.200s is a single value, and has no \"%.80s\"", target->path,
                    step);
    }
}

bool option_follow(arena *arena, const option_table *table, const void *values, const char *path,
                   option_target *target) {
    *target = (option_target){{.type = OPTION_GROUP, .table = table}, values, ""};
    for (int depth = 0; *(path += strspn(path, ".[]")); depth++) {
        if (depth == DOCUMENT_MAX_DEPTH) return fail(arena->context, MW_ERROR_INPUT, "the path has too many steps");
        const char *step = text_copy_span(arena, path, strcspn(path, ".[]"));
        TRY(step && enter(arena, target, step));
        path += strlen(step);
    }
    return *target->path || fail(arena->context, MW_ERROR_INPUT, "this names no option");
}

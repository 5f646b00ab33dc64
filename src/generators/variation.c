#include "generators/variation.h"

#include "base/text.h"
#include "recipe/option_path.h"
#include "recipe/quantity.h"

#include <string.h>

/* Many declared limits only keep out the absurd, and a level near them would take hours. */
#define MODEST_LIMIT 16.0
#define WIDEST_FACTOR 4.0

typedef struct reader {
    mw_recipe *recipe;
    arena *arena;
    context *context;
    varied_list *list;
} reader;

static void write_yaml(json_writer *writer, const char *key, const document *node) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./";
    bool is_map = node->kind == DOCUMENT_MAP;
    double number;
    if (node->kind == DOCUMENT_NULL) {
        json_put_raw(writer, key, "null");
    } else if (node->kind != DOCUMENT_SCALAR) {
        (is_map ? json_open_object : json_open_array)(writer, key);
        for (size_t i = 0; i < node->children.count; i++)
            write_yaml(writer, is_map ? node->children.items[i]->key : NULL, node->children.items[i]);
        (is_map ? json_close_object : json_close_array)(writer);
    } else if (number_parse(node->text, &number)) {
        json_put_number(writer, key, number);
    } else {
        (*node->text && !node->text[strspn(node->text, plain)] ? json_put_raw : json_put_text)(writer, key,
                                                                                               node->text);
    }
}

/* Reads the value as the option would. */
static bool admits(const reader *reader, const option *declared, const char *name, const document *value) {
    struct values {
        const document *source;
        max_align_t slot[];
    };
    enum { LARGEST_VALUE = 64 << 10 };
    option alone = *declared;
    alone.name = name, alone.offset = offsetof(struct values, slot);
    document entry = *value, *entries = &entry;
    entry.key = name;
    document map = {.kind = DOCUMENT_MAP, .children = {&entries, 1, 1}};
    arena scratch = arena_make(reader->context);
    void *values = arena_allocate(&scratch, 1, LARGEST_VALUE);
    bool is_read = values && options_read(&scratch, &(option_table){"", &alone, 1, false}, &map, "", values);
    arena_free(&scratch);
    return is_read;
}

static bool take_values(const reader *reader, const option *option, const document *values, varied_option *varied) {
    if (values->kind != DOCUMENT_LIST || values->children.count == 0)
        return fail_at(reader->context, values, "give \"%.200s\" a [low, high] or a list of values", varied->name);
    for (size_t i = 0; i < values->children.count; i++) {
        json_writer writer = {.sink = sink_in_memory(reader->arena)};
        bytes text;
        TRY(writer.sink && admits(reader, option, varied->name, values->children.items[i]));
        write_yaml(&writer, NULL, values->children.items[i]);
        TRY(sink_contents(writer.sink, &text));
        const char *choice =
            text_copy_span(reader->arena, (const char *)text.data, strcspn((const char *)text.data, "\n"));
        TRY(choice && LIST_PUSH(reader->arena, varied->choices, choice));
    }
    return true;
}

static bool is_pair_of_numbers(const document *node, range *pair) {
    TRY(node && node->kind == DOCUMENT_LIST && node->children.count == 2);
    const document *first = node->children.items[0], *second = node->children.items[1];
    return first->kind == DOCUMENT_SCALAR && second->kind == DOCUMENT_SCALAR &&
           number_parse(first->text, &pair->low) && number_parse(second->text, &pair->high);
}

static bool take_range(const reader *reader, const option *option, const document *node, varied_option *varied) {
    range pair;
    if (!is_pair_of_numbers(node, &pair) || pair.low > pair.high || !isfinite(pair.high - pair.low))
        return fail_at(reader->context, node, "the range of \"%.200s\" must be [low, high], the lower first",
                       varied->name);
    varied->low = pair.low, varied->high = pair.high;
    return admits(reader, option, varied->name, node->children.items[0]) &&
           admits(reader, option, varied->name, node->children.items[1]);
}

/* A group that one value can stand for is varied as that value. */
static option_target as_single_value(option_target target) {
    const option_table *table = target.option.table;
    if (target.option.type != OPTION_GROUP || !table->has_short_form) return target;
    bool is_given = target.slot && *(const document *const *)target.slot;
    return (option_target){table->options[0], is_given ? (const char *)target.slot + table->options->offset : NULL,
                           target.path};
}

static bool takes_a_number(const option *option) {
    return option->type == OPTION_INTEGER || option->type == OPTION_NUMBER || option->type == OPTION_RANGE ||
           option_is_quantity(option) || option->type == OPTION_ANY;
}

/* What the recipe has now: a number as both ends, or a range. */
static bool find_present(const option_target *target, range *present) {
    const option *option = &target->option;
    const char *text = option->fallback;
    if (target->slot && option->type == OPTION_RANGE) {
        *present = *(const range *)target->slot;
    } else if (target->slot && (option->type == OPTION_INTEGER || option->type == OPTION_NUMBER)) {
        present->low = present->high =
            option->type == OPTION_INTEGER ? *(const int32_t *)target->slot : *(const double *)target->slot;
    } else {
        const document *source = target->slot ? *(const document *const *)target->slot : NULL;
        if (is_pair_of_numbers(source, present)) return present->low <= present->high;
        if (source) text = source->kind == DOCUMENT_SCALAR ? source->text : NULL;
        TRY(text && number_parse(text, &present->low));
        present->high = present->low;
    }
    return true;
}

/* Returns false if there is too little to go by. */
static bool derive_range(const option_target *target, varied_option *varied) {
    const option *option = &target->option;
    range now = {0, 0}, limits = {option->low, option->high};
    bool is_known = find_present(target, &now);
    if (limits.low == limits.high) limits = (range){-INFINITY, INFINITY};
    bool is_angle = option->unit && strcmp(option->unit, "degrees") == 0;
    double modest = is_angle ? 360 : MODEST_LIMIT;
    if (is_known && now.low < now.high) {
        limits = now;
    } else if (limits.high > modest || limits.low < -modest) {
        TRY(is_known);
        double near = now.low / WIDEST_FACTOR, far = now.low != 0 ? now.low * WIDEST_FACTOR : modest;
        limits = (range){greater(limits.low, lesser(near, far)), lesser(limits.high, greater(near, far))};
    }
    varied->low = varied->is_whole ? ceil(limits.low) : limits.low;
    varied->high = varied->is_whole ? floor(limits.high) : limits.high;
    return varied->low <= varied->high && isfinite(varied->high - varied->low);
}

static bool take_declared(const reader *reader, option_target target, const document *place,
                          varied_option *varied) {
    static const char *const switches[] = {"false", "true", NULL};
    option_target single = as_single_value(target);
    const char *const *choices = single.option.type == OPTION_CHOICE ? single.option.choices : switches;
    if (takes_a_number(&single.option) && derive_range(&single, varied)) return true;
    if (takes_a_number(&single.option) ||
        (single.option.type != OPTION_CHOICE && target.option.type != OPTION_BOOL &&
         (target.option.type != OPTION_GROUP || !target.option.name)))
        return fail_at(reader->context, place, "say what \"%.200s\" may be, as in \"vary: {%.200s: %s}\"",
                       varied->name, varied->name, takes_a_number(&single.option) ? "[1, 5]" : "[this, that]");
    for (; *choices; choices++) TRY(LIST_PUSH(reader->arena, varied->choices, *choices));
    return true;
}

static bool keep(const reader *reader, const document *place, varied_option varied) {
    if (reader->list->count == MOST_VARIED)
        return fail_at(reader->context, place, "\"vary\" may list %d options; leave some out", MOST_VARIED);
    for (size_t i = 0; i < reader->list->count; i++) {
        const char *other = reader->list->items[i].path;
        size_t shared = strlen(other) < strlen(varied.path) ? strlen(other) : strlen(varied.path);
        if (strncmp(other, varied.path, shared) == 0 && strchr(".", other[shared]) &&
            strchr(".", varied.path[shared]))
            return fail_at(reader->context, place, "\"%.200s\" is varied already, by \"%.200s\"; keep only one",
                           varied.name, reader->list->items[i].name);
    }
    return LIST_PUSH(reader->arena, *reader->list, varied);
}

/* `values` is NULL to go by the option's declaration. */
static bool read_option(const reader *reader, const char *name, const document *place, const document *values) {
    const generator *generator = reader->recipe->generator;
    option_target target;
    range pair;
    bool is_on;
    if (!option_follow(reader->arena, generator->options, reader->recipe->options, name, &target)) {
        if (reader->context->error.status != MW_ERROR_INPUT) return false;
        context_prefix(reader->context, "cannot vary \"%.200s\": ", name);
        document_locate(reader->context, place, true);
        return false;
    }
    if (strcmp(target.path, "generator") == 0)
        return fail_at(reader->context, place, "a recipe keeps its generator; vary its other options");
    if (values && (values->kind == DOCUMENT_NULL || (document_is_bool(values, &is_on) && is_on))) values = NULL;
    const document *listed = document_find(values, "values"), *span = document_find(values, "range");
    option single = as_single_value(target).option;
    size_t number_count = option_number_count(&target);
    if (is_pair_of_numbers(values, &pair) && (number_count > 0 || takes_a_number(&single))) span = values;
    if (number_count > 0 && (!values || span)) {
        for (size_t i = 0; i < number_count; i++) {
            const char *part = text_format(reader->arena, "%s.%zu", name, i);
            TRY(part && read_option(reader, part, place, values));
        }
        return true;
    }
    varied_option varied = {name, target.path, .is_whole = single.type == OPTION_INTEGER || single.is_whole};
    TRY(!values ? take_declared(reader, target, place, &varied)
        : span  ? take_range(reader, &target.option, span, &varied)
                : take_values(reader, &target.option, listed ? listed : values, &varied));
    if (varied.choices.count > 0)
        varied.low = 0, varied.high = (double)varied.choices.count - 1, varied.is_whole = true;
    return keep(reader, place, varied);
}

/* A map that gives no values leads on to the options within a group. */
static bool read_map(const reader *reader, const char *lead, const document *map) {
    for (size_t i = 0; i < map->children.count; i++) {
        const document *child = map->children.items[i];
        const char *name = text_format(reader->arena, "%s%s%s", lead, *lead ? "." : "", child->key);
        bool gives_values =
            child->kind != DOCUMENT_MAP ||
            (child->children.count == 1 && (document_find(child, "values") || document_find(child, "range")));
        TRY(name && (gives_values ? read_option(reader, name, child, child) : read_map(reader, name, child)));
    }
    return true;
}

static bool read_entry(const reader *reader, const document *entry) {
    if (entry->kind == DOCUMENT_MAP) return read_map(reader, "", entry);
    if (entry->kind == DOCUMENT_SCALAR) return read_option(reader, entry->text, entry, NULL);
    return fail_at(reader->context, entry,
                   "\"vary\" is a list of options, or a map from each to [low, high] or to its values");
}

bool variation_read(mw_recipe *recipe, const document *source, varied_list *list) {
    reader reader = {recipe, &recipe->arena, recipe->arena.context, list};
    if (!source) return true;
    if (source->kind != DOCUMENT_LIST) return read_entry(&reader, source);
    for (size_t i = 0; i < source->children.count; i++) TRY(read_entry(&reader, source->children.items[i]));
    return true;
}

#include "recipe/option.h"

#include "base/path.h"
#include "base/text.h"
#include "recipe/quantity.h"

#include <string.h>

typedef struct reader {
    arena *arena;
    context *context;
    const char *file;
} reader;

/* `name` is the option's own or, for an element, its list's. */
static bool read_value(const reader *reader, const option *option, const char *name, const document *node,
                       void *slot);

/* Quotes what was written, as far as that is short. */
static void append_value(char *text, size_t size, const document *node) {
    enum { MOST_ITEMS = 6 };
    if (node->kind == DOCUMENT_SCALAR) {
        text_append(text, size, "%.80s", node->text);
    } else if (node->kind != DOCUMENT_LIST) {
        text_append(text, size, node->kind == DOCUMENT_MAP ? "a map" : "nothing");
    } else if (node->children.count > MOST_ITEMS) {
        text_append(text, size, "a list of %zu", node->children.count);
    } else {
        text_append(text, size, "[");
        for (size_t i = 0; i < node->children.count; i++) {
            if (i > 0) text_append(text, size, ", ");
            append_value(text, size, node->children.items[i]);
        }
        text_append(text, size, "]");
    }
}

static void append_names(char *text, size_t size, const option_table *table) {
    for (size_t i = 0; i < table->count; i++)
        text_append(text, size, "%s%s", i ? ", " : "the options are ", table->options[i].name);
}

static void append_remedy(char *text, size_t size, const option *option, const char *value) {
    suggestion suggestion = {.word = value};
    for (size_t i = 0; option->choices && option->choices[i]; i++)
        suggestion_offer(&suggestion, option->choices[i]);
    double number;
    if (suggestion.best)
        text_append(text, size, "; did you mean \"%s\"?", suggestion.best);
    else if (strchr(value, ',') && strspn(value, "0123456789,.- ") == strlen(value))
        text_append(text, size, "; write numbers with a full stop and no commas, and lists in [brackets]");
    else if (option->unit && *value >= '0' && *value <= '9' && !number_parse(value, &number))
        text_append(text, size, "; write the number alone, in %s", option->unit);
}

static bool refuse(const reader *reader, const option *option, const char *name, const document *node) {
    char given[600] = "";
    const char *quote = node->kind == DOCUMENT_SCALAR ? "\"" : "";
    append_value(given, sizeof given, node);
    text_append(given, sizeof given, "%s", quote);
    if (option->type == OPTION_GROUP) {
        text_append(given, sizeof given, "; ");
        append_names(given, sizeof given, option->table);
    } else if (node->kind == DOCUMENT_SCALAR) {
        append_remedy(given, sizeof given, option, node->text);
    }
    bool is_item = node->parent && node->parent->kind == DOCUMENT_LIST && !option->name;
    return fail_at(reader->context, node, "%s\"%s\" must be %s, not %s%s", is_item ? "an item of " : "", name,
                   option_expectation(option).text, quote, given);
}

static bool parse_number(const option *option, const document *node, double *value) {
    return node->kind == DOCUMENT_SCALAR && number_parse(node->text, value) && *value >= option->low &&
           *value <= option->high;
}

static bool parse_numbers(const option *option, const document *node, double *values, size_t count) {
    TRY(node->kind == DOCUMENT_LIST && node->children.count == count);
    for (size_t i = 0; i < count; i++) TRY(parse_number(option, node->children.items[i], &values[i]));
    return true;
}

static bool parse_choice(const option *option, const document *node, int32_t *index) {
    for (*index = 0; node->kind == DOCUMENT_SCALAR && option->choices[*index]; ++*index)
        if (text_equals_loosely(node->text, option->choices[*index])) return true;
    return false;
}

static bool parse_plain(const option *option, const document *node, void *slot) {
    double numbers[3];
    switch (option->type) {
    case OPTION_BOOL:
        return document_is_bool(node, slot);
    case OPTION_INTEGER:
        TRY(parse_number(option, node, numbers) && numbers[0] == floor(numbers[0]));
        *(int32_t *)slot = (int32_t)numbers[0];
        return true;
    case OPTION_NUMBER:
        return parse_number(option, node, slot);
    case OPTION_CHOICE:
        return parse_choice(option, node, slot);
    case OPTION_VECTOR:
        TRY(parse_numbers(option, node, numbers, 3));
        *(vec3 *)slot = vec3_from_doubles(numbers);
        return true;
    case OPTION_RANGE:
        if (parse_number(option, node, numbers))
            numbers[1] = numbers[0];
        else
            TRY(parse_numbers(option, node, numbers, 2) && numbers[0] <= numbers[1]);
        *(range *)slot = (range){numbers[0], numbers[1]};
        return true;
    default:
        *(const char **)slot = node->text;
        return node->kind == DOCUMENT_SCALAR && *node->text;
    }
}

/* What {a: 1,5} leaves. */
static bool is_stray_decimal(const document *child) {
    return child->kind == DOCUMENT_NULL && child->key[0] >= '0' && child->key[0] <= '9';
}

static bool refuse_unknown_key(const reader *reader, const option_table *table, const document *child) {
    suggestion suggestion = {.word = child->key};
    char hint[600] = "";
    for (size_t i = 0; i < table->count; i++) suggestion_offer(&suggestion, table->options[i].name);
    if (strchr(child->key, ':')) {
        text_append(hint, sizeof hint, "put a space after the colon");
    } else if (suggestion.best) {
        text_append(hint, sizeof hint, "did you mean \"%s\"?", suggestion.best);
    } else if (is_stray_decimal(child)) {
        text_append(hint, sizeof hint, "write decimals with a full stop, not a comma");
    } else {
        append_names(hint, sizeof hint, table);
    }
    return fail_at_key(reader->context, child, "unknown option \"%.80s\" for %s; %s", child->key, table->noun,
                       hint);
}

static bool check_keys(const reader *reader, const option_table *table, const document *map) {
    for (size_t i = 0; i < map->children.count; i++) {
        const document *child = map->children.items[i];
        if (!map->parent && strcmp(child->key, "$schema") == 0) continue; /* for editors */
        if (!map->parent && text_equals_loosely(child->key, "format") && document_find(map, "generator")) continue;
        size_t known = 0;
        while (known < table->count && !text_equals_loosely(table->options[known].name, child->key)) known++;
        if (known == table->count) return refuse_unknown_key(reader, table, child);
        for (size_t earlier = 0; earlier < i; earlier++)
            if (text_equals_loosely(map->children.items[earlier]->key, child->key))
                return fail_at_key(reader->context, child, "\"%s\" is repeated; keep only one", child->key);
        /* A setting clears an option this way, but in a file it is more likely a slip of the indentation. */
        if (child->kind == DOCUMENT_NULL && child->line > 0 && !*child->text)
            return fail_at_key(reader->context, child, "\"%s\" has no value; give one, or remove the key",
                               child->key);
    }
    return true;
}

static bool read_group(const reader *reader, const option_table *table, const document *node, void *values) {
    *(const document **)values = node;
    if (node->kind == DOCUMENT_MAP) TRY(check_keys(reader, table, node));
    for (size_t i = 0; i < table->count; i++) {
        const option *option = &table->options[i];
        bool is_short = i == 0 && table->has_short_form && node->kind != DOCUMENT_MAP;
        const document *child = is_short ? node : document_find(node, option->name);
        if (!child && option->fallback) {
            bytes text = {(const uint8_t *)option->fallback, strlen(option->fallback)};
            child = document_from_yaml(reader->arena, "default", text);
            TRY(child);
        }
        if (!child && option->is_required)
            return fail_at(reader->context, node, "%s needs \"%s\": %s", table->noun, option->name, option->help);
        if (child) TRY(read_value(reader, option, option->name, child, (char *)values + option->offset));
    }
    return true;
}

/* `true` stands for an empty map, and is not the short form of the first option. */
static bool read_defaults(const reader *reader, const option_table *table, const document *node, void *values) {
    document *empty = arena_copy(reader->arena, node, 1, sizeof *node);
    TRY(empty);
    empty->kind = DOCUMENT_MAP;
    return read_group(reader, table, empty, values);
}

static bool read_items(const reader *reader, const option *option, const char *name, const document *node,
                       void *slot) {
    bool is_map = option->type == OPTION_MAP, is_lone = !is_map && node->kind != DOCUMENT_LIST;
    size_t count = is_lone ? 1 : node->children.count;
    if (is_map && node->kind == DOCUMENT_MAP && option->high > 0 && (double)count > option->high)
        return fail_at(reader->context, node, "\"%s\" has %zu entries, and the limit is %s; use fewer", name, count,
                       number_text(option->high).text);
    if ((is_map && node->kind != DOCUMENT_MAP) ||
        (option->high > 0 && ((double)count < option->low || (double)count > option->high)))
        return refuse(reader, option, name, node);
    char *items = arena_allocate(reader->arena, count, option->item_size);
    TRY(items);
    for (size_t i = 0; i < count; i++) {
        const document *child = is_lone ? node : node->children.items[i];
        char *item = items + i * option->item_size;
        if (is_map && is_stray_decimal(child))
            return fail_at_key(reader->context, child,
                               "\"%.80s\" has no value; write decimals with a full stop, not a comma", child->key);
        if (is_map) memcpy(item, &child, sizeof child);
        TRY(read_value(reader, option->element, is_map ? child->key : name, child, item + option->element->offset));
    }
    OPTION_ITEMS(char) list = {items, count};
    memcpy(slot, &list, sizeof list);
    return true;
}

static bool read_value(const reader *reader, const option *option, const char *name, const document *node,
                       void *slot) {
    if (option->type == OPTION_LIST || option->type == OPTION_MAP)
        return read_items(reader, option, name, node, slot);
    if (option->type == OPTION_GROUP) {
        bool is_on;
        if (option->name && document_is_bool(node, &is_on))
            return !is_on || read_defaults(reader, option->table, node, slot);
        bool is_single =
            node->kind == DOCUMENT_SCALAR ||
            (node->kind == DOCUMENT_LIST && option->table->count > 0 &&
             (option_is_quantity(option->table->options) || option->table->options->type == OPTION_LIST ||
              option->table->options->type == OPTION_RANGE));
        if (node->kind == DOCUMENT_MAP || (is_single && option->table->has_short_form))
            return read_group(reader, option->table, node, slot);
        return refuse(reader, option, name, node);
    }
    if (option_is_quantity(option)) return quantity_read(reader->arena, option, name, node, slot);
    if (option->type == OPTION_ANY) {
        *(any_value *)slot = (any_value){node, reader->file};
        return true;
    }
    if (!parse_plain(option, node, slot)) return refuse(reader, option, name, node);
    if (!option_is_path(option, node->text)) return true;
    *(const char **)slot = path_beside(reader->arena, reader->file, node->text);
    return *(const char **)slot != NULL;
}

bool option_is_path(const option *option, const char *text) {
    for (size_t i = 0; option->endings && option->endings[i]; i++)
        if (text_ends_loosely(text, option->endings[i])) return true;
    return option->type == OPTION_FILE && !option->endings;
}

bool options_read(arena *arena, const option_table *table, const document *source, const char *file, void *values) {
    reader reader = {arena, arena->context, file};
    return read_group(&reader, table, source, values);
}

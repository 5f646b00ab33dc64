#include "recipe/option.h"

#include "base/hash.h"
#include "base/path.h"
#include "base/text.h"
#include "recipe/quantity.h"

#include <string.h>

typedef OPTION_ITEMS(char) item_list;

static item_list items_at(const void *slot) {
    item_list list;
    memcpy(&list, slot, sizeof list);
    return list;
}

static const document *source_at(const void *values) {
    return *(const document *const *)values;
}

static bool is_in_force(const option_table *table, const option *option, const void *values) {
    if (option->type == OPTION_GROUP) return option->fallback || source_at((const char *)values + option->offset);
    bool is_short = option == table->options && table->has_short_form && source_at(values)->kind != DOCUMENT_MAP;
    return option->fallback || is_short || document_find(source_at(values), option->name);
}

/* Any value that is made of numbers alone. Returns how many. */
static size_t numbers_at(const option *option, const void *slot, double numbers[3]) {
    if (option->type == OPTION_INTEGER) {
        numbers[0] = *(const int32_t *)slot;
        return 1;
    }
    size_t count = option->type == OPTION_VECTOR ? 3 : option->type == OPTION_RANGE ? 2 : 1;
    memcpy(numbers, slot, count * sizeof *numbers);
    return count;
}

static const char *text_at(const option *option, const void *slot) {
    return option->type == OPTION_CHOICE ? option->choices[*(const int32_t *)slot] : *(const char *const *)slot;
}

static bool write_path(arena *scratch, json_writer *writer, const char *key, const char *path, const char *file) {
    const char *written = file ? path_from(scratch, file, path) : path_name(path);
    TRY(written);
    json_put_text(writer, key, written);
    return true;
}

static bool write_any(arena *scratch, json_writer *writer, const option *option, const char *key, any_value value,
                      const char *file) {
    const document *node = value.source;
    bool is_map = node->kind == DOCUMENT_MAP;
    double number;
    if (node->kind == DOCUMENT_NULL) {
        json_put_raw(writer, key, "null");
    } else if (node->kind != DOCUMENT_SCALAR) {
        (is_map ? json_open_object : json_open_array)(writer, key);
        for (size_t i = 0; i < node->children.count; i++) {
            value.source = node->children.items[i];
            TRY(write_any(scratch, writer, option, is_map ? value.source->key : NULL, value, file));
        }
        (is_map ? json_close_object : json_close_array)(writer);
    } else if (option_is_path(option, node->text)) {
        const char *path = path_beside(scratch, value.file, node->text);
        return path && write_path(scratch, writer, key, path, file);
    } else if (number_parse(node->text, &number)) {
        json_put_number(writer, key, number);
    } else {
        json_put_text(writer, key, node->text);
    }
    return true;
}

static bool write_value(arena *scratch, json_writer *writer, const option *option, const char *key,
                        const void *slot, const char *file) {
    double numbers[3];
    if (option->type == OPTION_GROUP && !source_at(slot)) {
        json_put_bool(writer, key, false);
    } else if (option->type == OPTION_GROUP) {
        json_open_object(writer, key);
        TRY(options_write(scratch, writer, option->table, slot, file));
        json_close_object(writer);
    } else if (option->type == OPTION_LIST || option->type == OPTION_MAP) {
        bool is_map = option->type == OPTION_MAP;
        item_list list = items_at(slot);
        (is_map ? json_open_object : json_open_array)(writer, key);
        for (size_t i = 0; i < list.count; i++) {
            const char *item = list.items + i * option->item_size;
            TRY(write_value(scratch, writer, option->element, is_map ? source_at(item)->key : NULL,
                            item + option->element->offset, file));
        }
        (is_map ? json_close_object : json_close_array)(writer);
    } else if (option_is_quantity(option)) {
        quantity_write(writer, key, source_at(slot));
    } else if (option->type == OPTION_ANY) {
        return write_any(scratch, writer, option, key, *(const any_value *)slot, file);
    } else if (option->type == OPTION_FILE && option_is_path(option, text_at(option, slot))) {
        return write_path(scratch, writer, key, text_at(option, slot), file);
    } else if (option->type == OPTION_TEXT || option->type == OPTION_CHOICE || option->type == OPTION_FILE) {
        json_put_text(writer, key, text_at(option, slot));
    } else if (option->type == OPTION_BOOL) {
        json_put_bool(writer, key, *(const bool *)slot);
    } else {
        size_t count = numbers_at(option, slot, numbers);
        if (count == 1)
            json_put_number(writer, key, numbers[0]);
        else
            json_put_numbers(writer, key, numbers, count);
    }
    return true;
}

static bool is_at_default(arena *scratch, const option *option, const void *slot) {
    if (option_is_quantity(option) && option->fallback) {
        bytes text = {(const uint8_t *)option->fallback, strlen(option->fallback)};
        return documents_are_equal(document_from_yaml(scratch, "default", text), source_at(slot));
    }
    struct values {
        const document *source;
        vec3 value;
    } values = {0};
    static const size_t sizes[] = {[OPTION_BOOL] = sizeof(bool),
                                   [OPTION_INTEGER] = sizeof(int32_t),
                                   [OPTION_NUMBER] = sizeof(double),
                                   [OPTION_CHOICE] = sizeof(int32_t),
                                   [OPTION_VECTOR] = sizeof(vec3),
                                   [OPTION_RANGE] = sizeof(range),
                                   [OPTION_MAP] = 0};
    struct option alone = *option;
    alone.offset = offsetof(struct values, value);
    document empty = {.kind = DOCUMENT_MAP};
    return option->fallback && sizes[option->type] > 0 &&
           options_read(scratch, &(option_table){"", &alone, 1, false}, &empty, "", &values) &&
           memcmp(&values.value, slot, sizes[option->type]) == 0;
}

bool options_write(arena *scratch, json_writer *writer, const option_table *table, const void *values,
                   const char *file) {
    for (const option *option = table->options; option < table->options + table->count; option++)
        if (is_in_force(table, option, values) &&
            (file || !is_at_default(scratch, option, (const char *)values + option->offset)))
            TRY(write_value(scratch, writer, option, option->name, (const char *)values + option->offset, file));
    return scratch->context->error.status == MW_OK;
}

bool options_hash(arena *scratch, const option_table *table, const void *values, uint64_t *hash) {
    json_writer writer = {.sink = sink_in_memory(scratch)};
    bytes text;
    TRY(writer.sink);
    json_open_object(&writer, NULL);
    TRY(options_write(scratch, &writer, table, values, NULL) && sink_contents(writer.sink, &text));
    *hash = hash_bytes(*hash, text.data, text.size);
    return true;
}

#include "recipe/option.h"

#include "base/text.h"
#include "recipe/quantity.h"

#include <string.h>

/* Limits this wide only keep arithmetic safe, and would be noise in a description. */
static bool is_unbounded(const option *option) {
    return option->low <= -1e6;
}

option_phrase option_expectation(const option *option) {
    static const char *const phrases[] = {
        [OPTION_BOOL] = "true or false",  [OPTION_INTEGER] = "a whole number",
        [OPTION_NUMBER] = "a number",     [OPTION_TEXT] = "a name",
        [OPTION_FILE] = "a path",         [OPTION_CHOICE] = "one of ",
        [OPTION_VECTOR] = "[x, y, z]",    [OPTION_RANGE] = "a number or [low, high]",
        [OPTION_QUANTITY] = "a quantity", [OPTION_QUANTITY3] = "a quantity or [x, y, z] of them",
        [OPTION_ANY] = "any value",       [OPTION_GROUP] = "a map of options",
        [OPTION_LIST] = "a list",         [OPTION_MAP] = "a map from names to ",
    };
    option_phrase phrase = {""};
    char *text = phrase.text;
    size_t size = sizeof phrase.text;
    if (option->type == OPTION_FILE && option->endings) text_append(text, size, "a name or ");
    if (option->type == OPTION_GROUP && option->table->has_short_form)
        text_append(text, size, "%s or ", option_expectation(option->table->options).text);
    text_append(text, size, "%s",
                option->type == OPTION_QUANTITY && option->is_whole ? "a whole quantity" : phrases[option->type]);
    number_string low = number_text(option->low), high = number_text(option->high);
    for (size_t i = 0; option->choices && option->choices[i]; i++)
        text_append(text, size, "%s%s", i ? ", " : "", option->choices[i]);
    if (option->type == OPTION_MAP)
        text_append(text, size, "%s", option_expectation(option->element).text);
    else if (option->type == OPTION_LIST && option->high > 0)
        text_append(text, size, option->low == option->high ? " of %s" : " of %s to %s", low.text, high.text);
    else if (option->high > option->low && is_unbounded(option))
        text_append(text, size, " within %s of 0", high.text);
    else if (option->high > option->low)
        text_append(text, size, " from %s to %s", low.text, high.text);
    return phrase;
}

/* The table of the option itself, or of its items. */
static const option_table *nested_table(const option *option) {
    return option->element ? nested_table(option->element) : option->same_as ? NULL : option->table;
}

typedef void row_function(sink *sink, const char *name, const option *option);

static void describe_rows(sink *sink, const option_table *table, const char *prefix, row_function *row) {
    for (const option *option = table->options; option < table->options + table->count; option++) {
        char name[128] = "";
        text_append(name, sizeof name, "%s%s", prefix, option->name);
        row(sink, name, option);
        text_append(name, sizeof name, "%s.", option->element ? "[]" : "");
        if (nested_table(option)) describe_rows(sink, nested_table(option), name, row);
    }
}

static void text_row(sink *sink, const char *name, const option *option) {
    sink_format(sink, "  %s: %s", name, option_expectation(option).text);
    if (option->unit) sink_format(sink, ", in %s", option->unit);
    if (option->fallback) sink_format(sink, " (default %s)", option->fallback);
    sink_format(sink, "%s\n      %s\n", option->is_required ? " (required)" : "", option->help);
}

void options_describe_text(sink *sink, const option_table *table) {
    describe_rows(sink, table, "", text_row);
}

static void markdown_row(sink *sink, const char *name, const option *option) {
    sink_format(sink, "| `%s` | %s", name, option_expectation(option).text);
    if (option->unit) sink_format(sink, ", in %s", option->unit);
    const char *fallback = option->is_required ? "required" : option->fallback ? option->fallback : "";
    sink_format(sink, " | %s | %s |\n", fallback, option->help);
}

void options_describe_markdown(sink *sink, const option_table *table) {
    sink_text(sink, "| Option | Value | Default | Meaning |\n|---|---|---|---|\n");
    describe_rows(sink, table, "", markdown_row);
}

static void number_schema(json_writer *writer, const char *key, const option *option) {
    json_open_object(writer, key);
    json_put_text(writer, "type", "number");
    json_put_number(writer, "minimum", option->low);
    json_put_number(writer, "maximum", option->high);
    json_close_object(writer);
}

static void type_schema(json_writer *writer, const option *option);
static void table_schema(json_writer *writer, const option_table *table, bool is_root);

static void element_schema(json_writer *writer, const char *key, const option *element) {
    json_open_object(writer, key);
    type_schema(writer, element);
    json_close_object(writer);
}

/* The long form of the value, as members of the open object. */
static void long_form_schema(json_writer *writer, const option *option) {
    if (option->same_as || option->anchor) {
        char reference[64] = "#/$defs/";
        text_append(reference, sizeof reference, "%s", option->anchor ? option->anchor : option->same_as);
        json_put_text(writer, "$ref", reference);
        return;
    }
    if (option->type == OPTION_GROUP) {
        table_schema(writer, option->table, false);
        return;
    }
    json_put_text(writer, "type", "array");
    bool is_list = option->type == OPTION_LIST;
    if (is_list)
        element_schema(writer, "items", option->element);
    else
        number_schema(writer, "items", option);
    if (is_list && option->high == 0) return;
    double length = option->type == OPTION_VECTOR ? 3 : 2;
    json_put_number(writer, "minItems", is_list ? option->low : length);
    json_put_number(writer, "maxItems", is_list ? option->high : length);
}

static bool has_required(const option_table *table) {
    for (size_t i = 0; i < table->count; i++)
        if (table->options[i].is_required) return true;
    return false;
}

static void forms_schema(json_writer *writer, const option *option) {
    json_open_array(writer, "anyOf");
    json_open_object(writer, NULL);
    long_form_schema(writer, option);
    json_close_object(writer);
    if (option->type == OPTION_RANGE) number_schema(writer, NULL, option);
    if (option->type == OPTION_LIST && option->low <= 1 && option->element->type != OPTION_LIST)
        element_schema(writer, NULL, option->element);
    if (option->type == OPTION_GROUP && option->table->has_short_form)
        element_schema(writer, NULL, option->table->options);
    if (option->type == OPTION_GROUP && option->name)
        json_put_raw(writer, NULL, has_required(option->table) ? "{\"const\": false}" : "{\"type\": \"boolean\"}");
    json_close_array(writer);
}

static void type_schema(json_writer *writer, const option *option) {
    switch (option->type) {
    case OPTION_BOOL:
        json_put_text(writer, "type", "boolean");
        break;
    case OPTION_INTEGER:
    case OPTION_NUMBER:
        json_put_text(writer, "type", option->type == OPTION_INTEGER ? "integer" : "number");
        json_put_number(writer, "minimum", option->low);
        json_put_number(writer, "maximum", option->high);
        break;
    case OPTION_TEXT: /* a name may be all digits, and a colour three numbers */
        json_put_raw(writer, "type", "[\"string\", \"number\"]");
        break;
    case OPTION_FILE:
        json_put_text(writer, "type", "string");
        break;
    case OPTION_CHOICE:
        json_open_array(writer, "enum");
        for (size_t i = 0; option->choices[i]; i++) json_put_text(writer, NULL, option->choices[i]);
        json_close_array(writer);
        break;
    case OPTION_MAP:
        json_put_text(writer, "type", "object");
        element_schema(writer, "additionalProperties", option->element);
        break;
    case OPTION_VECTOR:
        long_form_schema(writer, option);
        break;
    case OPTION_ANY:
        break;
    case OPTION_QUANTITY:
    case OPTION_QUANTITY3:
        quantity_schema(writer, option);
        break;
    default:
        forms_schema(writer, option);
    }
}

static void table_schema(json_writer *writer, const option_table *table, bool is_root) {
    const option *end = table->options + table->count;
    json_put_text(writer, "type", "object");
    json_open_object(writer, "properties");
    if (is_root) json_put_raw(writer, "$schema", "{\"type\": \"string\"}");
    if (is_root) json_put_raw(writer, "format", "{\"const\": 1}");
    for (const option *option = table->options; option < end; option++) {
        char help[512] = "";
        text_append(help, sizeof help, option->unit ? "%s In %s." : "%s", option->help, option->unit);
        json_open_object(writer, option->name);
        json_put_text(writer, "description", help);
        type_schema(writer, option);
        bool is_word = option->type == OPTION_TEXT || option->type == OPTION_CHOICE;
        if (option_is_quantity(option) && option->fallback)
            is_word = !strchr("[{\"", *option->fallback) && !number_parse(option->fallback, &(double){0});
        if (option->fallback) (is_word ? json_put_text : json_put_raw)(writer, "default", option->fallback);
        json_close_object(writer);
    }
    json_close_object(writer);
    json_open_array(writer, "required");
    for (const option *option = table->options; option < end; option++)
        if (option->is_required) json_put_text(writer, NULL, option->name);
    json_close_array(writer);
    json_put_bool(writer, "additionalProperties", false);
}

void options_describe_schema(json_writer *writer, const option_table *table) {
    table_schema(writer, table, true);
}

void options_describe_definitions(json_writer *writer, const option_table *table) {
    for (const option *option = table->options; option < table->options + table->count; option++) {
        const struct option *item = option->element ? option->element : option;
        if (item->anchor) {
            json_open_object(writer, item->anchor);
            table_schema(writer, item->table, false);
            json_close_object(writer);
        }
        if (nested_table(option)) options_describe_definitions(writer, nested_table(option));
    }
}

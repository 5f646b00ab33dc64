#include "base/json_writer.h"

#include "base/text.h"

#include <assert.h>
#include <math.h>

static void write_quoted(sink *sink, const char *text) {
    sink_text(sink, "\"");
    const char *plain = text;
    while (*text) {
        size_t size = (unsigned char)*text < 0x80 ? 1 : text_character_size(text);
        if (size > 0 && (unsigned char)*text >= ' ' && *text != '"' && *text != '\\') {
            text += size;
            continue;
        }
        sink_write(sink, plain, (size_t)(text - plain));
        if (*text == '"' || *text == '\\')
            sink_format(sink, "\\%c", *text);
        else
            sink_format(sink, "\\u%04x", size ? (unsigned)*text : 0xfffdu);
        plain = ++text;
    }
    sink_write(sink, plain, (size_t)(text - plain));
    sink_text(sink, "\"");
}

static void new_line(json_writer *writer, uint32_t depth) {
    sink_text(writer->sink, "\n");
    for (uint32_t i = 0; i < depth; i++) sink_text(writer->sink, "  ");
}

static void start_member(json_writer *writer, const char *key) {
    if (writer->has_member) sink_text(writer->sink, ",");
    if (writer->depth > 0 && writer->depth <= writer->indented_depth)
        new_line(writer, writer->depth);
    else if (writer->has_member && writer->indented_depth > 0)
        sink_text(writer->sink, " ");
    writer->has_member = true;
    if (!key) return;
    write_quoted(writer->sink, key);
    sink_text(writer->sink, writer->indented_depth > 0 ? ": " : ":");
}

static void open_container(json_writer *writer, const char *key, const char *bracket) {
    json_put_raw(writer, key, bracket);
    writer->depth++;
    writer->has_member = false;
}

static void close_container(json_writer *writer, const char *bracket) {
    if (writer->has_member && writer->depth <= writer->indented_depth) new_line(writer, writer->depth - 1);
    sink_text(writer->sink, bracket);
    writer->has_member = true;
    if (--writer->depth == 0 && writer->indented_depth > 0) sink_text(writer->sink, "\n");
}

void json_open_object(json_writer *writer, const char *key) {
    open_container(writer, key, "{");
}

void json_close_object(json_writer *writer) {
    close_container(writer, "}");
}

void json_open_array(json_writer *writer, const char *key) {
    open_container(writer, key, "[");
}

void json_close_array(json_writer *writer) {
    close_container(writer, "]");
}

void json_put_raw(json_writer *writer, const char *key, const char *json) {
    start_member(writer, key);
    sink_text(writer->sink, json);
}

void json_put_text(json_writer *writer, const char *key, const char *text) {
    start_member(writer, key);
    write_quoted(writer->sink, text);
}

void json_put_bool(json_writer *writer, const char *key, bool value) {
    json_put_raw(writer, key, value ? "true" : "false");
}

void json_put_integer(json_writer *writer, const char *key, int64_t value) {
    start_member(writer, key);
    if (value > -1000000000000000 && value < 1000000000000000)
        sink_text(writer->sink, number_text((double)value).text);
    else
        sink_format(writer->sink, "%lld", (long long)value);
}

void json_put_number(json_writer *writer, const char *key, double value) {
    assert(isfinite(value));
    json_put_raw(writer, key, number_text(value).text);
}

/* A row of numbers stays on one line at any depth. */
static const char *separator(const json_writer *writer, size_t index) {
    return index == 0 ? "" : writer->indented_depth > 0 ? ", " : ",";
}

void json_put_numbers(json_writer *writer, const char *key, const double *values, size_t count) {
    json_put_raw(writer, key, "[");
    for (size_t i = 0; i < count; i++) {
        assert(isfinite(values[i]));
        sink_text(writer->sink, separator(writer, i));
        sink_text(writer->sink, number_text(values[i]).text);
    }
    sink_text(writer->sink, "]");
}

void json_put_floats(json_writer *writer, const char *key, const float *values, size_t count) {
    json_put_raw(writer, key, "[");
    for (size_t i = 0; i < count; i++) {
        assert(isfinite(values[i]));
        sink_text(writer->sink, separator(writer, i));
        sink_text(writer->sink, number_text_float(values[i]).text);
    }
    sink_text(writer->sink, "]");
}

void json_put_members(json_writer *writer, const mw_value *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (values[i].text)
            json_put_text(writer, values[i].name, values[i].text);
        else
            json_put_number(writer, values[i].name, values[i].number);
    }
}

#include "values.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

json_t *value_text(const char *text) {
    json_t *value = json_string(text);
    char *plain = value || !text ? NULL : strdup(text);
    if (!plain) return value;
    for (char *at = plain; *at; at++)
        if ((unsigned char)*at >= 0x80) *at = '?';
    value = json_string(plain);
    free(plain);
    return value;
}

json_t *value_number(double number) {
    if (!isfinite(number)) return json_null();
    return number == trunc(number) && fabs(number) < 1e15 ? json_integer((json_int_t)number) : json_real(number);
}

json_t *value_numbers(const double *numbers, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) list = value_push(list, value_number(numbers[i]));
    return list;
}

json_t *value_hash(uint64_t hash) {
    return json_sprintf("%016" PRIx64, hash);
}

json_t *value_metrics(const mw_level *level) {
    json_t *metrics = json_object();
    for (const mw_value *metric = level->metrics; metric < level->metrics + level->metric_count; metric++)
        metrics = value_put(metrics, metric->name,
                            metric->text ? value_text(metric->text) : value_number(metric->number));
    return metrics;
}

json_t *value_push(json_t *list, json_t *item) {
    if (json_array_append_new(list, item) == 0) return list;
    json_decref(list);
    return NULL;
}

json_t *value_put(json_t *object, const char *key, json_t *item) {
    if (json_object_set_new(object, key, item) == 0) return object;
    json_decref(object);
    return NULL;
}

static int take_text(const char *data, size_t size, void *text) {
    return buffer_add(text, data, size) ? 0 : -1;
}

static bool write_digits(const json_t *value, size_t digits, buffer *text) {
    size_t flags = JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits);
    return json_dump_callback(value, take_text, text, flags) == 0;
}

bool value_write(const json_t *value, buffer *text) {
    return write_digits(value, 17, text);
}

bool value_write_short(const json_t *value, buffer *text) {
    size_t start = text->size;
    if (!write_digits(value, 15, text)) return false;
    json_t *again = json_loads(text->data + start, JSON_DECODE_ANY, NULL);
    bool is_exact = json_equal(again, value);
    json_decref(again);
    if (is_exact) return true;
    text->size = start;
    return value_write(value, text);
}

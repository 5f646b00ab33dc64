#include "formats/gltf/read.h"

#include "base/text.h"

#include <float.h>
#include <stdarg.h>
#include <stdio.h>

static gltf_item member_item(const gltf_item *item, const char *key) {
    gltf_item member = {gltf_member(item, key), ""};
    text_append(member.place, sizeof member.place, "%s%s%s", item->place, item->place[0] ? "." : "", key);
    return member;
}

static gltf_item element_item(const gltf_item *array, size_t position) {
    gltf_item element = {json_array_get(array->json, position), ""};
    text_append(element.place, sizeof element.place, "%s[%zu]", array->place, position);
    return element;
}

void gltf_record(gltf_reader *reader, const gltf_item *item, const char *key, const char *format, ...) {
    char cause[400];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    gltf_item culprit = key ? member_item(item, key) : *item;
    text_make_printable(culprit.place);
    text_make_printable(cause);
    context_record(reader->context, MW_ERROR_INPUT, "%s: %s; export the model again", culprit.place, cause);
}

json_t *gltf_member(const gltf_item *item, const char *key) {
    json_t *member = json_object_get(item->json, key);
    return json_is_null(member) ? NULL : member;
}

bool gltf_require(gltf_reader *reader, const gltf_item *item, const char *key) {
    return gltf_member(item, key) || gltf_malformed(reader, item, key, "is missing");
}

bool gltf_get_object(gltf_reader *reader, const gltf_item *item, const char *key, gltf_item *object) {
    *object = member_item(item, key);
    return !object->json || json_is_object(object->json) ||
           gltf_malformed(reader, object, NULL, "must be an object");
}

bool gltf_get_array(gltf_reader *reader, const gltf_item *item, const char *key, gltf_item *array) {
    *array = member_item(item, key);
    return !array->json || json_is_array(array->json) || gltf_malformed(reader, array, NULL, "must be an array");
}

bool gltf_get_extension(gltf_reader *reader, const gltf_item *item, const char *name, gltf_item *extension) {
    gltf_item extensions;
    return gltf_get_object(reader, item, "extensions", &extensions) &&
           gltf_get_object(reader, &extensions, name, extension);
}

bool gltf_get_text(gltf_reader *reader, const gltf_item *item, const char *key, const char **text) {
    json_t *member = gltf_member(item, key);
    if (!member) return true;
    if (!json_is_string(member)) return gltf_malformed(reader, item, key, "must be a string");
    *text = json_string_value(member);
    return true;
}

bool gltf_get_bool(gltf_reader *reader, const gltf_item *item, const char *key, bool *value) {
    json_t *member = gltf_member(item, key);
    if (!member) return true;
    if (!json_is_boolean(member)) return gltf_malformed(reader, item, key, "must be true or false");
    *value = json_is_true(member);
    return true;
}

static bool is_size(const json_t *json) {
    double number = json_number_value(json);
    return json_is_number(json) && number >= 0 && number < UINT32_MAX && number == floor(number);
}

bool gltf_get_size(gltf_reader *reader, const gltf_item *item, const char *key, size_t *value) {
    json_t *member = gltf_member(item, key);
    if (!member) return true;
    if (!is_size(member))
        return gltf_malformed(reader, item, key, "must be a whole number from 0 to %u", UINT32_MAX - 1);
    *value = (size_t)json_number_value(member);
    return true;
}

static bool is_float(const json_t *json) {
    return json_is_number(json) && fabs(json_number_value(json)) <= FLT_MAX;
}

bool gltf_get_number(gltf_reader *reader, const gltf_item *item, const char *key, double *value) {
    json_t *member = gltf_member(item, key);
    if (!member) return true;
    if (!is_float(member)) return gltf_malformed(reader, item, key, "must be a number that fits a float");
    *value = json_number_value(member);
    return true;
}

bool gltf_get_numbers(gltf_reader *reader, const gltf_item *item, const char *key, double *values, size_t count) {
    json_t *member = gltf_member(item, key);
    if (!member) return true;
    bool is_sound = json_is_array(member) && json_array_size(member) == count;
    for (size_t i = 0; is_sound && i < count; i++) {
        is_sound = is_float(json_array_get(member, i));
        values[i] = json_number_value(json_array_get(member, i));
    }
    return is_sound || gltf_malformed(reader, item, key, "must be an array of %zu numbers that fit a float", count);
}

bool gltf_get_name(gltf_reader *reader, const gltf_item *item, const char **name) {
    *name = "";
    TRY(gltf_get_text(reader, item, "name", name));
    *name = text_copy(reader->arena, *name);
    return *name != NULL;
}

static bool take_index(gltf_reader *reader, const gltf_item *value, const char *list, int32_t *index) {
    size_t count = gltf_list_size(reader, list);
    double number = json_number_value(value->json);
    if (!json_is_number(value->json) || number != floor(number))
        return gltf_malformed(reader, value, NULL, "must be an index into \"%s\"", list);
    if (number < 0 || number >= (double)count || number > INT32_MAX)
        return gltf_malformed(reader, value, NULL, "index %s is out of range: \"%s\" holds %zu",
                              number_text(number).text, list, count);
    *index = (int32_t)number;
    return true;
}

bool gltf_get_index(gltf_reader *reader, const gltf_item *item, const char *key, const char *list, int32_t *index) {
    *index = -1;
    if (!gltf_member(item, key)) return true;
    gltf_item member = member_item(item, key);
    return take_index(reader, &member, list, index);
}

bool gltf_object_at(gltf_reader *reader, const gltf_item *array, size_t position, gltf_item *object) {
    *object = element_item(array, position);
    return json_is_object(object->json) || gltf_malformed(reader, object, NULL, "must be an object");
}

bool gltf_index_at(gltf_reader *reader, const gltf_item *array, size_t position, const char *list, int32_t *index) {
    gltf_item element = element_item(array, position);
    return take_index(reader, &element, list, index);
}

size_t gltf_list_size(const gltf_reader *reader, const char *list) {
    return json_array_size(gltf_member(&reader->root, list));
}

bool gltf_list_item(gltf_reader *reader, const char *list, size_t index, gltf_item *object) {
    gltf_item array = member_item(&reader->root, list);
    return gltf_object_at(reader, &array, index, object);
}

#include "fields.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

json_t *fields_parse(exchange *exchange, const buffer *body) {
    json_error_t error;
    const char *text = body->size ? body->data : "";
    size_t mark = strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0; /* as .NET's writers put first */
    json_t *root = json_loadb(text + mark, body->size - mark, JSON_REJECT_DUPLICATES, &error);
    if (json_is_object(root)) return root;
    if (root)
        exchange_record(exchange, PROBLEM_REQUEST, "the body must be a JSON object");
    else if (json_error_code(&error) == json_error_numeric_overflow)
        exchange_record(exchange, PROBLEM_REQUEST, "%s in the body; put so large a seed in quotes", error.text);
    else
        exchange_record(exchange, PROBLEM_REQUEST, "the body is not JSON: %s, at byte %d", error.text,
                        error.position);
    json_decref(root);
    return NULL;
}

/* -1 if it is not among them. */
static int index_among(const char *words, const char *word) {
    for (int index = 0; word && *words; index++) {
        size_t length = strcspn(words, " ");
        if (strncmp(words, word, length) == 0 && !word[length]) return index;
        words += length + (words[length] == ' ');
    }
    return -1;
}

bool fields_allow(fields fields, const char *names) {
    const char *name;
    json_t *member;
    if (!json_is_object(fields.object))
        return refuse(fields.exchange, PROBLEM_REQUEST, "expected an object with some of: %s", names);
    json_object_foreach(fields.object, name, member) {
        if (index_among(names, name) < 0)
            return refuse(fields.exchange, PROBLEM_REQUEST, "unknown member \"%.80s\"; use some of: %s", name,
                          names);
    }
    return true;
}

static json_t *find(fields fields, const char *name) {
    json_t *member = json_object_get(fields.object, name);
    return json_is_null(member) ? NULL : member;
}

static bool demand(fields fields, const char *name, bool is_right, const char *expected) {
    return is_right || refuse(fields.exchange, PROBLEM_REQUEST, "\"%s\" must be %s", name, expected);
}

bool fields_text(fields fields, const char *name, const char **value) {
    const json_t *member = find(fields, name);
    if (member) *value = json_string_value(member);
    return demand(fields, name, !member || json_is_string(member), "a string");
}

bool fields_switch(fields fields, const char *name, bool *value) {
    const json_t *member = find(fields, name);
    if (member) *value = json_is_true(member);
    return demand(fields, name, !member || json_is_boolean(member), "true or false");
}

static bool read_whole(const json_t *member, uint64_t *value) {
    const char *digits = json_string_value(member);
    if (digits) {
        errno = 0;
        *value = strtoull(digits, NULL, 10);
        return *digits && !digits[strspn(digits, "0123456789")] && errno == 0;
    }
    /* Some writers, such as Godot's, give every number a point. */
    double real = json_real_value(member);
    TRY(json_is_number(member) && json_number_value(member) >= 0 && real <= 0x1p53);
    *value = json_is_integer(member) ? (uint64_t)json_integer_value(member) : (uint64_t)real;
    return json_is_integer(member) || (double)*value == real;
}

bool fields_number(fields fields, const char *name, uint64_t least, uint64_t most, uint64_t *value) {
    const json_t *member = find(fields, name);
    return !member || (read_whole(member, value) && *value >= least && *value <= most) ||
           refuse(fields.exchange, PROBLEM_REQUEST, "\"%s\" must be a whole number from %llu to %llu", name,
                  (unsigned long long)least, (unsigned long long)most);
}

static bool read_choice(fields fields, const char *name, const char *choices, const json_t *word, uint64_t *value) {
    int index = index_among(choices, json_string_value(word));
    if (index < 0) return refuse(fields.exchange, PROBLEM_REQUEST, "\"%s\" takes these words: %s", name, choices);
    *value = (uint64_t)index;
    return true;
}

bool fields_choice(fields fields, const char *name, const char *choices, uint64_t *value) {
    const json_t *member = find(fields, name);
    return !member || read_choice(fields, name, choices, member, value);
}

bool fields_choices(fields fields, const char *name, const char *choices, uint32_t *value) {
    json_t *words = NULL;
    TRY(fields_list(fields, name, 32, &words));
    for (size_t i = 0; i < json_array_size(words); i++) {
        uint64_t index;
        TRY(read_choice(fields, name, choices, json_array_get(words, i), &index));
        *value |= 1u << index;
    }
    return true;
}

bool fields_object(fields fields, const char *name, json_t **value) {
    json_t *member = find(fields, name);
    if (member) *value = member;
    return demand(fields, name, !member || json_is_object(member), "an object");
}

bool fields_list(fields fields, const char *name, size_t most, json_t **value) {
    json_t *member = find(fields, name);
    if (member) *value = member;
    return !member || (json_is_array(member) && json_array_size(member) <= most) ||
           refuse(fields.exchange, PROBLEM_REQUEST, "\"%s\" must be a list of at most %zu", name, most);
}

bool fields_texts(fields fields, const char *name, size_t most, json_t **value) {
    TRY(fields_list(fields, name, most, value));
    const json_t *list = find(fields, name);
    for (size_t i = 0; i < json_array_size(list); i++)
        TRY(demand(fields, name, json_is_string(json_array_get(list, i)), "a list of strings"));
    return true;
}

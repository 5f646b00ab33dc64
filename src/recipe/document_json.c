#include "recipe/document.h"

#include "base/text.h"

#include <jansson.h>
#include <string.h>

static const char *scalar_text(arena *arena, const json_t *value) {
    if (json_is_string(value)) return text_copy(arena, json_string_value(value));
    if (json_is_number(value)) return text_copy(arena, number_text(json_number_value(value)).text);
    return json_is_true(value) ? "true" : "false";
}

static bool convert(arena *arena, json_t *value, document *node, int depth) {
    if (depth > DOCUMENT_MAX_DEPTH)
        return fail(arena->context, MW_ERROR_INPUT, "%s: is nested more than %d levels deep; flatten it",
                    node->file, DOCUMENT_MAX_DEPTH);
    if (json_is_object(value)) {
        node->kind = DOCUMENT_MAP;
        for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
            const char *key = text_copy(arena, json_object_iter_key(at));
            document *child = key ? document_add(arena, node, key) : NULL;
            TRY(child && convert(arena, json_object_iter_value(at), child, depth + 1));
        }
    } else if (json_is_array(value)) {
        node->kind = DOCUMENT_LIST;
        for (size_t i = 0; i < json_array_size(value); i++) {
            document *child = document_add(arena, node, NULL);
            TRY(child && convert(arena, json_array_get(value, i), child, depth + 1));
        }
    } else if (!json_is_null(value)) {
        node->kind = DOCUMENT_SCALAR;
        node->text = scalar_text(arena, value);
        TRY(node->text);
    }
    return true;
}

static const char *remedy_for(const json_error_t *error, bytes text) {
    const char *pasting_remedy = document_pasting_remedy(text);
    switch (json_error_code(error)) {
    case json_error_premature_end_of_input:
        return text.size > 0 ? "the file seems to be cut short" : "the file is empty";
    case json_error_duplicate_key:
        return "keep only one";
    case json_error_invalid_utf8:
        return "save the file as UTF-8";
    case json_error_stack_overflow:
        return "it is nested too deeply; flatten it";
    case json_error_null_character:
        return "remove it";
    default:
        if (strstr(error->text, "invalid escape")) return "write paths with forward slashes";
        if (memchr(text.data, 0, text.size)) return "save the file as UTF-8";
        return pasting_remedy
                   ? pasting_remedy
                   : "JSON has no comments, single quotes, NaN, decimal commas, or comma after the last item";
    }
}

document *document_from_json(arena *arena, const char *file, bytes text) {
    if (!input_as_utf8(arena, &text)) return NULL;
    json_error_t error;
    json_t *value =
        json_loadb((const char *)text.data, text.size, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &error);
    if (!value) {
        if (json_error_code(&error) == json_error_out_of_memory)
            context_record(arena->context, MW_ERROR_MEMORY, "%s: out of memory", file);
        context_record(arena->context, MW_ERROR_INPUT, "%s:%d:%d: is not valid JSON: %s; %s", file, error.line,
                       error.column, error.text, remedy_for(&error, text));
        return NULL;
    }
    document *root = document_add(arena, NULL, NULL);
    if (root) root->file = file;
    bool converted = root && convert(arena, value, root, 0);
    json_decref(value);
    return converted ? root : NULL;
}

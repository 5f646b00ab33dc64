#include "recipe/document.h"

#include "base/path.h"
#include "base/text.h"

#include <string.h>

static void claim(document *node, const char *origin) {
    node->file = origin;
    node->line = node->key_line = 0;
    for (size_t i = 0; i < node->children.count; i++) {
        node->children.items[i]->parent = node;
        claim(node->children.items[i], origin);
    }
}

/* A list item written as a bare file name becomes {file: name}, so that it can take further keys. */
static bool spell_out(arena *arena, document *item) {
    if (item->kind != DOCUMENT_SCALAR || item->key) return true;
    document file = *item, *child = document_add(arena, item, "file");
    TRY(child);
    child->kind = DOCUMENT_SCALAR, child->text = file.text;
    child->line = file.line, child->column = file.column;
    item->kind = DOCUMENT_MAP;
    return true;
}

static document *step_into_list(arena *arena, document *list, const char *step, const char *origin) {
    uint64_t index;
    if (number_parse_unsigned(step, &index) && index <= list->children.count)
        return index < list->children.count ? list->children.items[index] : document_add(arena, list, NULL);
    suggestion suggestion = {.word = step};
    for (size_t i = 0; i < list->children.count; i++) {
        document *item = list->children.items[i];
        const document *file = item->kind == DOCUMENT_MAP ? document_find(item, "file") : item;
        if (!file || file->kind != DOCUMENT_SCALAR) continue;
        const char *path = path_join(arena, "", file->text), *stem = path ? path_stem(arena, path) : NULL;
        if (!stem) return NULL;
        if (text_equals_loosely(stem, step)) return item;
        suggestion_offer(&suggestion, stem);
    }
    if (suggestion.best)
        context_record(arena->context, MW_ERROR_INPUT, "%s: the list has no item \"%s\"; did you mean \"%s\"?",
                       origin, step, suggestion.best);
    else
        context_record(arena->context, MW_ERROR_INPUT,
                       "%s: the list has no item \"%s\"; give an index below %zu, or the stem of an item's file",
                       origin, step, list->children.count);
    return NULL;
}

/* A recipe may write a list of one group without brackets, and a saved level writes it with them. The same setting
 * should suit both, unless the step could name the item itself. */
static bool is_lone_group(const document *node, const char *step) {
    uint64_t index;
    if (node->kind != DOCUMENT_LIST || node->children.count != 1 || number_parse_unsigned(step, &index))
        return false;
    return node->children.items[0]->kind == DOCUMENT_MAP && !document_find(node->children.items[0], "file");
}

static document *step_into(arena *arena, document *node, const char *step, const char *origin) {
    if (is_lone_group(node, step)) node = node->children.items[0];
    if (node->kind == DOCUMENT_LIST) return step_into_list(arena, node, step, origin);
    if (node->parent && !spell_out(arena, node)) return NULL;
    bool is_on; /* a group that is only switched on or off takes options too */
    if (node->kind == DOCUMENT_SCALAR && !document_is_bool(node, &is_on)) {
        context_record(arena->context, MW_ERROR_INPUT, "%s: what comes before \"%s\" is a single value, not a map",
                       origin, step);
        return NULL;
    }
    node->kind = DOCUMENT_MAP;
    for (size_t i = 0; i < node->children.count; i++)
        if (text_equals_loosely(node->children.items[i]->key, step)) return node->children.items[i];
    document *child = document_add(arena, node, step);
    if (child) child->file = origin;
    return child;
}

/* A colour such as #00ff00 would be a comment in YAML, and so remove the option. */
static document *read_value(arena *arena, const char *origin, const char *text) {
    const char *start = text + strspn(text, " \t");
    if (*start != '#') return document_from_yaml(arena, origin, (bytes){(const uint8_t *)text, strlen(text)});
    size_t length = strlen(start);
    while (start[length - 1] == ' ' || start[length - 1] == '\t') length--;
    document *value = document_add(arena, NULL, NULL);
    if (!value || !(value->text = text_copy_span(arena, start, length))) return NULL;
    value->kind = DOCUMENT_SCALAR;
    return value;
}

bool document_set(arena *arena, document *root, const char *setting) {
    /* A long one would leave no room in a message for what is wrong with it. */
    const char *origin = text_format(arena, "setting \"%.200s%s\"", setting, strlen(setting) > 200 ? "..." : "");
    const char *equals = strchr(setting, '=');
    TRY(origin);
    if (!equals || equals == setting)
        return fail(arena->context, MW_ERROR_INPUT, "%s: write it as KEY=VALUE, such as count=50", origin);
    document *value = read_value(arena, origin, equals + 1);
    TRY(value);

    document *node = root;
    int depth = 0;
    for (const char *at = setting; at < equals; at++) {
        size_t length = strcspn(at, ".[]=");
        if (length == 0) continue;
        if (++depth > DOCUMENT_MAX_DEPTH)
            return fail(arena->context, MW_ERROR_INPUT, "%s: has too many steps", origin);
        const char *step = text_copy_span(arena, at, length);
        node = step ? step_into(arena, node, step, origin) : NULL;
        TRY(node);
        at += length;
    }
    if (node == root) return fail(arena->context, MW_ERROR_INPUT, "%s: names no option", origin);
    value->key = node->key, value->parent = node->parent;
    *node = *value;
    claim(node, origin);
    return true;
}

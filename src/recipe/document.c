#include "recipe/document.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

document *document_parse(arena *arena, const char *file, bytes text) {
    return text_ends_loosely(file, ".json") ? document_from_json(arena, file, text)
                                            : document_from_yaml(arena, file, text);
}

const char *document_pasting_remedy(bytes text) {
    static const char *const marks[][2] = {
        {"```", "remove the ``` lines round the text"},
        {"\xc2\xa0", "replace the text's no-break spaces with plain ones"},
        {"\xe2\x80\x9c", "replace the text's curly quotes with straight ones"},
    };
    for (size_t at = 0; at < text.size; at++) {
        for (size_t i = 0; i < COUNT_OF(marks); i++) {
            size_t length = strlen(marks[i][0]);
            if (length <= text.size - at && memcmp(text.data + at, marks[i][0], length) == 0) return marks[i][1];
        }
    }
    return NULL;
}

document *document_add(arena *arena, document *parent, const char *key) {
    document *node = arena_allocate(arena, 1, sizeof *node);
    if (!node || (parent && !LIST_PUSH(arena, parent->children, node))) return NULL;
    node->parent = parent;
    node->key = key;
    node->file = parent ? parent->file : NULL;
    return node;
}

const document *document_find(const document *map, const char *key) {
    const document *found = NULL;
    for (size_t i = 0; map && map->kind == DOCUMENT_MAP && i < map->children.count; i++) {
        const document *child = map->children.items[i];
        if (found ? strcmp(child->key, key) == 0 : text_equals_loosely(child->key, key)) found = child;
    }
    return found && found->kind != DOCUMENT_NULL ? found : NULL;
}

bool document_is_bool(const document *node, bool *value) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; node->kind == DOCUMENT_SCALAR && i < COUNT_OF(words); i++) {
        *value = i % 2;
        if (text_equals_loosely(node->text, words[i])) return true;
    }
    return false;
}

static void append_trail(char *trail, size_t size, const document *node) {
    if (!node->parent) return;
    append_trail(trail, size, node->parent);
    if (node->key) {
        text_append(trail, size, "%s%s", *trail && *node->key ? "." : "", node->key);
        return;
    }
    size_t index = 0;
    while (node->parent->children.items[index] != node) index++;
    text_append(trail, size, "[%zu]", index);
}

#define COMMA_ADVICE "%.40s is read as two numbers; write a decimal with a full stop, and thousands without a comma"

static const document *find_doubtful_list(const document *node) {
    const document *found = node->comma_number && node->is_comma_odd ? node : NULL;
    for (size_t i = 0; !found && i < node->children.count; i++) found = find_doubtful_list(node->children.items[i]);
    return found;
}

void document_warn_of_commas(context *context, const document *root) {
    const document *list = find_doubtful_list(root);
    if (list && list->line == 0) warn(context, "%s: " COMMA_ADVICE, list->file, list->comma_number);
    if (list && list->line > 0)
        warn(context, "%s:%u:%u: " COMMA_ADVICE, list->file, list->line, list->column, list->comma_number);
}

static void blame_comma(context *context, const document *node) {
    const document *list = node->kind == DOCUMENT_SCALAR && node->parent ? node->parent : node;
    if (list == node && node->kind == DOCUMENT_LIST && node->children.count == 2) return; /* [256,256] is a pair */
    if (list->comma_number && context->error.status == MW_ERROR_INPUT)
        text_append(context->error.message, sizeof context->error.message, " (" COMMA_ADVICE ")",
                    list->comma_number);
}

void document_locate(context *context, const document *node, bool at_key) {
    if (!at_key) blame_comma(context, node);
    at_key = at_key && node->key_line > 0;
    if (node->line > 0) {
        context_prefix(context, "%s:%u:%u: ", node->file, at_key ? node->key_line : node->line,
                       at_key ? node->key_column : node->column);
        return;
    }
    const document *root = node;
    while (root->parent) root = root->parent;
    char trail[200] = "";
    if (node->file == root->file) append_trail(trail, sizeof trail, node); /* a setting names its own key */
    context_prefix(context, "%s: %s%s", node->file, trail, *trail ? ": " : "");
    if (node->file != root->file && context->error.status == MW_ERROR_IO)
        text_append(context->error.message, sizeof context->error.message,
                    ". A setting's path is relative to the recipe, not to the current folder");
}

bool document_need(context *context, const document *map, const char *key, document_kind kind,
                   const document **found) {
    static const char *const kinds[] = {"nothing", "a single value", "a list", "a map"};
    *found = document_find(map, key);
    if (!*found) return fail_at(context, map, "\"%s\" is missing", key);
    return (*found)->kind == kind || fail_at(context, *found, "\"%s\" must be %s", key, kinds[kind]);
}

bool document_need_whole(context *context, const document *map, const char *key, uint64_t *value) {
    const document *node;
    return document_need(context, map, key, DOCUMENT_SCALAR, &node) &&
           (number_parse_unsigned(node->text, value) ||
            fail_at(context, node, "must be a whole number, at least 0"));
}

bool document_version(context *context, const document *map, const char *key, uint64_t newest) {
    const document *node;
    uint64_t version;
    TRY(document_need(context, map, key, DOCUMENT_SCALAR, &node));
    if (!number_parse_unsigned(node->text, &version) || version == 0)
        return fail_at(context, node, "must be a format number, such as 1");
    return version <= newest ||
           fail_at(context, node, "format %s is newer than this release reads (%d); update Mapwright", node->text,
                   (int)newest);
}

bool document_number(context *context, const document *node, double low, double high, double *value) {
    if (node->kind == DOCUMENT_SCALAR && number_parse(node->text, value) && *value >= low && *value <= high)
        return true;
    return fail_at(context, node, "must be a number from %s to %s", number_rounded(low).text,
                   number_rounded(high).text);
}

bool document_numbers(context *context, const document *list, double limit, double *values, size_t count) {
    if (list->kind != DOCUMENT_LIST || list->children.count != count)
        return fail_at(context, list, "must be a list of %zu numbers", count);
    for (size_t i = 0; i < count; i++)
        TRY(document_number(context, list->children.items[i], -limit, limit, &values[i]));
    return true;
}

bool document_index(context *context, const document *node, size_t count, uint32_t *index) {
    double value;
    if (node->kind != DOCUMENT_SCALAR || !number_parse(node->text, &value) || value != floor(value) || value < 0 ||
        value >= (double)count)
        return fail_at(context, node, "must be a whole number, at least 0 and below %zu", count);
    *index = (uint32_t)value;
    return true;
}

static document *copy_under(arena *arena, const document *from, document *parent, const char *file) {
    const char *key = from->key ? text_copy(arena, from->key) : NULL;
    document *copy = key || !from->key ? document_add(arena, parent, key) : NULL;
    if (!copy) return NULL;
    copy->kind = from->kind;
    copy->file = file;
    copy->text = text_copy(arena, from->text ? from->text : "");
    for (size_t i = 0; copy->text && i < from->children.count; i++)
        if (!copy_under(arena, from->children.items[i], copy, file)) return NULL;
    return copy->text ? copy : NULL;
}

document *document_copy(arena *arena, const document *from, const char *file) {
    return copy_under(arena, from, NULL, file);
}

bool documents_are_equal(const document *a, const document *b) {
    double x, y;
    if (!a || !b) return a == b;
    TRY(a->kind == b->kind && a->children.count == b->children.count);
    if (a->kind == DOCUMENT_SCALAR)
        return strcmp(a->text, b->text) == 0 || (number_parse(a->text, &x) && number_parse(b->text, &y) && x == y);
    for (size_t i = 0; i < a->children.count; i++) {
        const document *own = a->children.items[i], *theirs = b->children.items[i];
        if (a->kind == DOCUMENT_MAP) {
            TRY(theirs->kind == DOCUMENT_NULL || document_find(a, theirs->key)); /* a null may stand in its place */
            theirs = document_find(b, own->key), own = document_find(a, own->key);
        }
        TRY(documents_are_equal(own, theirs));
    }
    return true;
}

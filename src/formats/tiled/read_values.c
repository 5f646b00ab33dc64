/* Files and values, as forgivingly as Tiled's several releases need. */
#include "formats/tiled/read.h"

#include "base/path.h"
#include "base/text.h"

#include <math.h>

bool tiled_is_known_format(const char *path) {
    return text_ends_loosely(path, ".tmj") || text_ends_loosely(path, ".tmx");
}

bool tiled_recognise(const document *root) {
    return !document_find(root, "generator") && document_find(root, "layers") && document_find(root, "tilewidth");
}

/* By the first mark, which a byte order mark or the zeros of UTF-16 may precede. */
static bool is_xml(bytes text) {
    size_t at = 0;
    while (at < text.size && (text.data[at] <= ' ' || text.data[at] >= 0x80)) at++;
    return at < text.size && text.data[at] == '<';
}

const document *tiled_load(arena *arena, const char *path) {
    bytes text;
    if (!input_read(arena, path, &text)) return NULL;
    if (text.size == 0) {
        context_record(arena->context, MW_ERROR_INPUT, "%s: the file is empty; save it from Tiled again", path);
        return NULL;
    }
    if (!is_xml(text)) return document_from_json(arena, path, text);
#ifdef MAPWRIGHT_HAS_EXPAT
    return tiled_parse_xml(arena, path, text);
#else
    context_record(arena->context, MW_ERROR_INPUT,
                   "%s: this build reads no XML; save it from Tiled as JSON, or build with libexpat1-dev", path);
    return NULL;
#endif
}

const document *tiled_load_named(arena *arena, const document *name) {
    const char *path = path_beside(arena, name->file, name->text);
    const document *loaded = path ? tiled_load(arena, path) : NULL;
    if (!loaded) document_locate(arena->context, name, false);
    return loaded;
}

const char *tiled_text(const document *map, const char *key) {
    const document *value = document_find(map, key);
    return value && value->kind == DOCUMENT_SCALAR ? value->text : "";
}

bool tiled_number(context *context, const document *map, const char *key, double low, double high, double *value) {
    const document *node = document_find(map, key);
    if (!node ||
        (node->kind == DOCUMENT_SCALAR && number_parse(node->text, value) && *value >= low && *value <= high))
        return true;
    return fail_at(context, node, "\"%s\" must be a number from %s to %s", key, number_text(low).text,
                   number_text(high).text);
}

bool tiled_integer(context *context, const document *map, const char *key, int32_t low, int32_t high,
                   int32_t *value) {
    const document *node;
    double number = 0;
    TRY(document_need(context, map, key, DOCUMENT_SCALAR, &node) &&
        tiled_number(context, map, key, low, high, &number));
    *value = (int32_t)number;
    return number == floor(number) || fail_at(context, node, "\"%s\" must be a whole number", key);
}

bool tiled_list(context *context, const document *map, const char *key, const document **list) {
    static const document empty = {.kind = DOCUMENT_LIST};
    *list = &empty;
    return !document_find(map, key) || document_need(context, map, key, DOCUMENT_LIST, list);
}

const document *tiled_property(const document *holder, const char *name) {
    const document *properties = document_find(holder, "properties");
    if (!properties || properties->kind != DOCUMENT_LIST) return document_find(properties, name); /* before 1.2 */
    for (size_t i = 0; i < properties->children.count; i++)
        if (text_equals_loosely(tiled_text(properties->children.items[i], "name"), name))
            return document_find(properties->children.items[i], "value");
    return NULL;
}

const char *tiled_type(const document *holder) {
    const document *places[] = {document_find(holder, "type"), document_find(holder, "class"),
                                tiled_property(holder, "type"), tiled_property(holder, "class")};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        if (places[i] && places[i]->kind == DOCUMENT_SCALAR && *places[i]->text) return places[i]->text;
    return "";
}

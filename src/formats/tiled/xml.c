/* Tiled's XML, through Expat, as the document that its JSON would give. */
#include "formats/tiled/read.h"

#include "base/text.h"

#include <expat.h>
#include <string.h>

typedef struct xml_reader {
    arena *arena;
    const char *path;
    XML_Parser parser;
    document *open[DOCUMENT_MAX_DEPTH]; /* the node of each element that has begun */
    size_t depth;
    LIST(char) text; /* since the last tag */
} xml_reader;

/* The elements that JSON gathers in lists. */
static const struct {
    const char *element, *list, *type;
} gathered[] = {
    {"layer", "layers", "tilelayer"}, {"objectgroup", "layers", "objectgroup"},
    {"group", "layers", "group"},     {"imagelayer", "layers", "imagelayer"},
    {"tileset", "tilesets", NULL},    {"tile", "tiles", NULL},
    {"object", "objects", NULL},      {"property", "properties", NULL},
    {"chunk", "chunks", NULL},
};

static document *add_node(xml_reader *reader, document *parent, const char *key, document_kind kind) {
    const char *own_key = key ? text_copy(reader->arena, key) : NULL;
    document *node = own_key || !key ? document_add(reader->arena, parent, own_key) : NULL;
    if (!node) return NULL;
    node->kind = kind, node->file = reader->path;
    node->line = (uint32_t)XML_GetCurrentLineNumber(reader->parser);
    node->column = (uint32_t)XML_GetCurrentColumnNumber(reader->parser) + 1;
    return node;
}

static bool add_value(xml_reader *reader, document *parent, const char *key, const char *text, size_t length) {
    document *node = add_node(reader, parent, key, DOCUMENT_SCALAR);
    return node && (node->text = text_copy_span(reader->arena, text, length)) != NULL;
}

static document *add_to_list(xml_reader *reader, document *parent, const char *key, const char *type) {
    document *list = (document *)document_find(parent, key);
    if (!list || list->kind != DOCUMENT_LIST) list = add_node(reader, parent, key, DOCUMENT_LIST);
    document *node = list ? add_node(reader, list, NULL, DOCUMENT_MAP) : NULL;
    return node && (!type || add_value(reader, node, "type", type, strlen(type))) ? node : NULL;
}

static document *add_element(xml_reader *reader, const char *name) {
    if (reader->depth == 0) return add_node(reader, NULL, NULL, DOCUMENT_MAP);
    document *parent = reader->open[reader->depth - 1];
    if (strcmp(name, "properties") == 0 || strcmp(name, "data") == 0) return parent; /* JSON has no such wrappers */
    bool is_templates_own = reader->depth == 1 && strcmp(name, "object") == 0;
    for (size_t i = 0; i < COUNT_OF(gathered) && !is_templates_own; i++)
        if (strcmp(name, gathered[i].element) == 0)
            return add_to_list(reader, parent, gathered[i].list, gathered[i].type);
    return add_node(reader, parent, name, DOCUMENT_MAP);
}

static bool begin(xml_reader *reader, const char *name, const char **attributes) {
    if (reader->depth == DOCUMENT_MAX_DEPTH)
        return fail(reader->arena->context, MW_ERROR_INPUT,
                    "%s: is nested more than %d levels deep; use fewer groups of layers", reader->path,
                    DOCUMENT_MAX_DEPTH);
    document *node = add_element(reader, name);
    TRY(node);
    reader->open[reader->depth++] = node;
    reader->text.count = 0;
    for (; *attributes; attributes += 2)
        TRY(add_value(reader, node, attributes[0], attributes[1], strlen(attributes[1])));
    return true;
}

static bool end(xml_reader *reader, const char *name) {
    document *node = reader->open[--reader->depth];
    const char *key = strcmp(name, "data") == 0 || strcmp(name, "chunk") == 0 ? "data"
                      : strcmp(name, "property") == 0                         ? "value"
                                                                              : NULL;
    size_t length = reader->text.count;
    reader->text.count = 0;
    return !key || document_find(node, key) ||
           add_value(reader, node, key, length ? reader->text.items : "", length);
}

/* Expat may call a handler once more after it is stopped. */
static bool is_sound(const xml_reader *reader) {
    return reader->arena->context->error.status == MW_OK;
}

static void on_begin(void *user, const char *name, const char **attributes) {
    xml_reader *reader = user;
    if (is_sound(reader) && !begin(reader, name, attributes)) XML_StopParser(reader->parser, XML_FALSE);
}

static void on_end(void *user, const char *name) {
    xml_reader *reader = user;
    if (is_sound(reader) && !end(reader, name)) XML_StopParser(reader->parser, XML_FALSE);
}

static void on_text(void *user, const char *text, int length) {
    xml_reader *reader = user;
    if (is_sound(reader) && LIST_RESERVE(reader->arena, reader->text, reader->text.count + (size_t)length + 1)) {
        memcpy(reader->text.items + reader->text.count, text, (size_t)length);
        reader->text.count += (size_t)length;
    }
}

static bool parse(xml_reader *reader, bytes text) {
    enum { STEP = 1 << 20 };
    context *context = reader->arena->context;
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, on_begin, on_end);
    XML_SetCharacterDataHandler(reader->parser, on_text);
    for (size_t at = 0; at < text.size; at += STEP) {
        bool is_last = text.size - at <= STEP;
        if (XML_Parse(reader->parser, (const char *)text.data + at, is_last ? (int)(text.size - at) : STEP,
                      is_last) != XML_STATUS_OK)
            return fail(context, MW_ERROR_INPUT,
                        "%s:%llu:%llu: is not valid XML: %s; mend it, or save it from Tiled again", reader->path,
                        (unsigned long long)XML_GetCurrentLineNumber(reader->parser),
                        (unsigned long long)XML_GetCurrentColumnNumber(reader->parser) + 1,
                        XML_ErrorString(XML_GetErrorCode(reader->parser)));
        TRY(is_sound(reader) && progress(context, "read XML", (double)at / (double)text.size));
    }
    return true;
}

const document *tiled_parse_xml(arena *arena, const char *path, bytes text) {
    /* An editor that saves as UTF-16 leaves the declaration as it was. */
    const char *encoding = input_is_utf16(text) ? "UTF-16" : NULL;
    xml_reader reader = {.arena = arena, .path = path, .parser = XML_ParserCreate(encoding)};
    bool is_parsed =
        reader.parser ? parse(&reader, text) : fail(arena->context, MW_ERROR_MEMORY, "%s: out of memory", path);
    XML_ParserFree(reader.parser);
    return is_parsed ? reader.open[0] : NULL;
}

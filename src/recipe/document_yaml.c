/* libyaml's own loader is quadratic in nesting and expands aliases without limit, so the tree is built from events.
 */
#include "recipe/document.h"

#include "base/hash.h"
#include "base/text.h"

#include <string.h>
#include <yaml.h>

enum { MAX_ALIASED_VALUES = 100000 };

typedef struct reader {
    arena *arena;
    const char *file;
    bytes text;
    yaml_parser_t parser;
    yaml_event_t event;
    table anchor_indices, keys;
    LIST(const document *) anchors;
    size_t aliased_values;
} reader;

static bool fail_here(reader *reader, const char *problem) {
    yaml_mark_t mark = reader->event.start_mark;
    return fail(reader->arena->context, MW_ERROR_INPUT, "%s:%zu:%zu: %s", reader->file, mark.line + 1,
                mark.column + 1, problem);
}

static bool line_is_indented_by_tab(bytes text, size_t line) {
    size_t at = 0;
    for (; at < text.size && line > 0; at++) line -= text.data[at] == '\n';
    while (at < text.size && text.data[at] == ' ') at++;
    return at < text.size && text.data[at] == '\t';
}

static size_t line_of_byte(bytes text, size_t offset) {
    size_t line = 1;
    for (size_t at = 0; at < offset && at < text.size; at++) line += text.data[at] == '\n';
    return line;
}

static bool report_syntax(reader *reader) {
    const yaml_parser_t *parser = &reader->parser;
    context *context = reader->arena->context;
    if (parser->error == YAML_MEMORY_ERROR)
        return fail(context, MW_ERROR_MEMORY, "%s: out of memory", reader->file);
    if (parser->error == YAML_READER_ERROR)
        return fail(context, MW_ERROR_INPUT, "%s:%zu: %s; a recipe is YAML or JSON text, saved as UTF-8",
                    reader->file, line_of_byte(reader->text, parser->problem_offset), parser->problem);

    char hint[160] = "";
    const char *pasting_remedy = document_pasting_remedy(reader->text);
    if (line_is_indented_by_tab(reader->text, parser->problem_mark.line))
        text_append(hint, sizeof hint, "; indent with spaces, not tabs");
    else if (parser->context && strstr(parser->context, "quoted scalar") && strstr(parser->problem, "escape"))
        text_append(hint, sizeof hint, "; write paths with forward slashes, or in single quotes");
    else if (pasting_remedy)
        text_append(hint, sizeof hint, "; %s", pasting_remedy);
    else if (parser->context)
        text_append(hint, sizeof hint, " %s that starts on line %zu", parser->context,
                    parser->context_mark.line + 1);
    return fail(context, MW_ERROR_INPUT, "%s:%zu:%zu: is not valid YAML: %s%s", reader->file,
                parser->problem_mark.line + 1, parser->problem_mark.column + 1, parser->problem, hint);
}

static bool advance(reader *reader) {
    yaml_event_delete(&reader->event);
    return yaml_parser_parse(&reader->parser, &reader->event) || report_syntax(reader);
}

static const char *scalar_text(reader *reader) {
    const char *text = (const char *)reader->event.data.scalar.value;
    if (strlen(text) == reader->event.data.scalar.length) return text_copy(reader->arena, text);
    fail_here(reader, "a value holds a zero byte; remove it");
    return NULL;
}

static bool copy_value(reader *reader, const document *from, document *to, int depth) {
    if (++reader->aliased_values > MAX_ALIASED_VALUES || depth > DOCUMENT_MAX_DEPTH)
        return fail_here(reader, "aliases expand to more than 100,000 values or 64 levels; use fewer");
    to->kind = from->kind;
    to->text = from->text;
    to->line = from->line, to->column = from->column;
    for (size_t i = 0; i < from->children.count; i++) {
        const document *child = from->children.items[i];
        document *copy = document_add(reader->arena, to, child->key);
        TRY(copy && copy_value(reader, child, copy, depth + 1));
        copy->key_line = child->key_line, copy->key_column = child->key_column;
    }
    return true;
}

/* Notes that the map has the key, and gives the line on which it had it before, or 0. */
static bool note_key(reader *reader, const document *map, const document *child, uint32_t *earlier_line) {
    uint64_t key = hash_text((uintptr_t)map, child->key);
    uint32_t line = table_get(&reader->keys, key);
    *earlier_line = line == TABLE_NONE ? 0 : line;
    return table_set(reader->arena, &reader->keys, key, child->key_line);
}

/* YAML's "<<": the map takes each value of `source` for which it has no key of its own. */
static bool merge(reader *reader, document *map, const document *source) {
    if (source->kind != DOCUMENT_MAP && source->kind != DOCUMENT_LIST)
        return fail_at(reader->arena->context, source, "\"<<\" needs a map to merge");
    for (size_t i = 0; i < source->children.count; i++) {
        document *child = source->children.items[i];
        uint32_t earlier_line;
        if (source->kind == DOCUMENT_LIST) {
            TRY(merge(reader, map, child));
            continue;
        }
        TRY(note_key(reader, map, child, &earlier_line));
        child->parent = map;
        TRY(earlier_line > 0 || LIST_PUSH(reader->arena, map->children, child));
    }
    return true;
}

static bool read_value(reader *reader, document *node, int depth);

/* `item` is the list's last. */
static bool note_comma(reader *reader, document *list, const document *item) {
    const document *before = list->children.items[list->children.count - 2];
    if (before->kind != DOCUMENT_SCALAR || item->kind != DOCUMENT_SCALAR || before->line != item->line) return true;
    size_t length = strlen(before->text);
    const char *digits = before->text + (*before->text == '-');
    if (item->column > before->column + length + 1) {
        list->is_comma_odd = true;
    } else if (!list->comma_number && *digits && !digits[strspn(digits, "0123456789")] && *item->text >= '0' &&
               *item->text <= '9' && !strchr(item->text, '.')) {
        list->comma_number = text_format(reader->arena, "%.20s,%.*s", before->text,
                                         (int)strspn(item->text, "0123456789"), item->text);
        TRY(list->comma_number);
        list->is_comma_odd |= item->text[0] == '0' && item->text[1] >= '0' && item->text[1] <= '9';
    }
    return true;
}

static bool read_list(reader *reader, document *list, int depth) {
    list->kind = DOCUMENT_LIST;
    for (;;) {
        TRY(advance(reader));
        if (reader->event.type == YAML_SEQUENCE_END_EVENT) return true;
        document *child = document_add(reader->arena, list, NULL);
        TRY(child && read_value(reader, child, depth + 1) &&
            (list->children.count < 2 || note_comma(reader, list, child)));
    }
}

static bool read_map(reader *reader, document *map, int depth) {
    map->kind = DOCUMENT_MAP;
    const document *merged = NULL;
    for (;;) {
        TRY(advance(reader));
        if (reader->event.type == YAML_MAPPING_END_EVENT) return !merged || merge(reader, map, merged);
        if (reader->event.type != YAML_SCALAR_EVENT) return fail_here(reader, "a key must be a plain word");
        const char *key = scalar_text(reader);
        document *child = key ? document_add(reader->arena, map, key) : NULL;
        TRY(child);
        child->line = child->key_line = (uint32_t)reader->event.start_mark.line + 1;
        child->key_column = (uint32_t)reader->event.start_mark.column + 1;
        uint32_t earlier_line;
        TRY(note_key(reader, map, child, &earlier_line));
        if (earlier_line > 0)
            return fail_at_key(reader->arena->context, child, "\"%s\" is repeated from line %u; keep only one", key,
                               earlier_line);
        TRY(advance(reader) && read_value(reader, child, depth + 1));
        if (strcmp(key, "<<") == 0) merged = map->children.items[--map->children.count];
    }
}

static bool read_scalar(reader *reader, document *node) {
    node->text = scalar_text(reader);
    /* A drawing is the same with spaces after its lines, and at the end of a file that lacks its last line end. */
    if (node->text && reader->event.data.scalar.style == YAML_LITERAL_SCALAR_STYLE && strchr(node->text, '\n'))
        node->text = text_tidy_lines(reader->arena, node->text);
    TRY(node->text);
    bool is_null = reader->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                   (!*node->text || strcmp(node->text, "~") == 0 || text_equals_loosely(node->text, "null"));
    node->kind = is_null ? DOCUMENT_NULL : DOCUMENT_SCALAR;
    return true;
}

/* Starts at the value's first event and stops at its last. */
static bool read_value(reader *reader, document *node, int depth) {
    const yaml_event_t *event = &reader->event;
    if (depth > DOCUMENT_MAX_DEPTH) return fail_here(reader, "is nested more than 64 levels deep; flatten it");
    node->line = (uint32_t)event->start_mark.line + 1;
    node->column = (uint32_t)event->start_mark.column + 1;
    if (event->type == YAML_ALIAS_EVENT) {
        uint32_t index = table_get(&reader->anchor_indices, hash_text(0, (const char *)event->data.alias.anchor));
        if (index == TABLE_NONE) return fail_here(reader, "this alias names no finished anchor above it");
        return copy_value(reader, reader->anchors.items[index], node, depth);
    }

    bool is_scalar = event->type == YAML_SCALAR_EVENT, is_list = event->type == YAML_SEQUENCE_START_EVENT;
    const yaml_char_t *anchor = is_scalar ? event->data.scalar.anchor
                                : is_list ? event->data.sequence_start.anchor
                                          : event->data.mapping_start.anchor;
    uint64_t anchor_key = anchor ? hash_text(0, (const char *)anchor) : 0;
    TRY(is_scalar ? read_scalar(reader, node)
        : is_list ? read_list(reader, node, depth)
                  : read_map(reader, node, depth));
    return anchor_key == 0 ||
           (table_set(reader->arena, &reader->anchor_indices, anchor_key, (uint32_t)reader->anchors.count) &&
            LIST_PUSH(reader->arena, reader->anchors, node));
}

static bool read_stream(reader *reader, document *root) {
    for (;;) {
        TRY(advance(reader));
        if (reader->event.type == YAML_STREAM_END_EVENT) return true;
        if (reader->event.type != YAML_DOCUMENT_START_EVENT) continue;
        TRY(advance(reader));
        bool is_empty = reader->event.type == YAML_SCALAR_EVENT && reader->event.data.scalar.length == 0;
        if (root->kind == DOCUMENT_NULL)
            TRY(read_value(reader, root, 0));
        else if (!is_empty)
            return fail_here(reader, "a second document starts here; keep one to a file");
    }
}

document *document_from_yaml(arena *arena, const char *file, bytes text) {
    if (!input_as_utf8(arena, &text)) return NULL;
    reader reader = {.arena = arena, .file = file, .text = text};
    document *root = document_add(arena, NULL, NULL);
    if (!root) return NULL;
    root->file = file;
    if (!yaml_parser_initialize(&reader.parser)) {
        context_record(arena->context, MW_ERROR_MEMORY, "%s: out of memory", file);
        return NULL;
    }
    yaml_parser_set_input_string(&reader.parser, text.data, text.size);
    bool is_read = read_stream(&reader, root);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return is_read ? root : NULL;
}

/* The ways to write a quantity: reading them, writing them back, and their schema. */
#include "recipe/quantity.h"

#include "base/text.h"

#include <string.h>

static const char *const keys[] = {"from", "range", "curve", "over", "smooth"};

static const double farthest_position = 1e12;

typedef struct reader {
    arena *arena;
    const option *option;
    const char *name;
    int axis;        /* which number to take from a value that is [x, y, z]; -1 if it may not be one */
    bool met_vector; /* some value was */
} reader;

static bool is_list_of(const document *node, size_t count) {
    return node->kind == DOCUMENT_LIST && node->children.count == count;
}

static bool refuse_number(const reader *reader, const document *node) {
    option plain = *reader->option;
    plain.type = plain.is_whole ? OPTION_INTEGER : OPTION_NUMBER;
    return fail_at(reader->arena->context, node, "\"%s\" must be %s, not \"%.80s\"", reader->name,
                   option_expectation(&plain).text, node->text);
}

static bool read_term(reader *reader, const document *node, quantity_term *term) {
    if (reader->axis >= 0 && is_list_of(node, 3)) {
        reader->met_vector = true;
        node = node->children.items[reader->axis];
    }
    if (node->kind != DOCUMENT_SCALAR)
        return fail_at(reader->arena->context, node, "this value of \"%s\" must be a number%s or an expression",
                       reader->name, reader->axis >= 0 ? ", [x, y, z]" : "");
    if (!number_parse(node->text, &term->constant)) {
        term->source = node;
        term->constant = 0;
        return true;
    }
    const option *option = reader->option;
    bool fits = option->low == option->high || (term->constant >= option->low && term->constant <= option->high);
    return (fits && (!option->is_whole || term->constant == floor(term->constant))) || refuse_number(reader, node);
}

static bool make_terms(const reader *reader, quantity *quantity, quantity_form form, size_t count) {
    quantity->form = form;
    quantity->count = count;
    return ALLOCATE(reader->arena, quantity->terms, count);
}

static bool read_range(reader *reader, const document *list, quantity_form form, quantity *quantity) {
    if (!is_list_of(list, 2))
        return fail_at(reader->arena->context, list, "the range of \"%s\" must be two values, as in [2, 6]",
                       reader->name);
    TRY(make_terms(reader, quantity, form, 2));
    quantity->terms[1].position = 1;
    return read_term(reader, list->children.items[0], &quantity->terms[0]) &&
           read_term(reader, list->children.items[1], &quantity->terms[1]);
}

static bool read_curve(reader *reader, const document *list, quantity *quantity) {
    context *context = reader->arena->context;
    size_t count = list->children.count;
    if (list->kind != DOCUMENT_LIST || count == 0)
        return fail_at(context, list, "the curve of \"%s\" must be a list of values, or of [position, value]",
                       reader->name);
    bool has_positions = is_list_of(list->children.items[0], 2);
    TRY(make_terms(reader, quantity, has_positions ? QUANTITY_CURVE : QUANTITY_SPREAD, count));
    for (size_t i = 0; i < count; i++) {
        const document *point = list->children.items[i];
        quantity_term *term = &quantity->terms[i];
        if (is_list_of(point, 2) != has_positions)
            return fail_at(context, point, "give every point of the curve as [position, value], or none");
        term->position = i > 0 ? (double)i / (double)(count - 1) : 0;
        if (has_positions)
            TRY(document_number(context, point->children.items[0], -farthest_position, farthest_position,
                                &term->position));
        if (i > 0 && term->position < term[-1].position)
            return fail_at(context, point, "the curve goes back from %s to %s; put its points in rising order",
                           number_text(term[-1].position).text, number_text(term->position).text);
        TRY(read_term(reader, has_positions ? point->children.items[1] : point, term));
    }
    return true;
}

static bool check_keys(const reader *reader, const document *map) {
    context *context = reader->arena->context;
    for (size_t i = 0; i < map->children.count; i++) {
        const document *child = map->children.items[i];
        suggestion suggestion = {.word = child->key};
        for (size_t k = 0; k < COUNT_OF(keys); k++) suggestion_offer(&suggestion, keys[k]);
        if (!suggestion.best)
            return fail_at_key(
                context, child,
                "unknown key \"%.80s\" for \"%s\"; the keys are range, from, curve, over and smooth. "
                "Inside { } or [ ], an expression that has a comma needs quotes",
                child->key, reader->name);
        if (suggestion.distance > 0)
            return fail_at_key(context, child, "unknown key \"%.80s\" for \"%s\"; did you mean \"%s\"?", child->key,
                               reader->name, suggestion.best);
        if (child->kind != DOCUMENT_NULL && document_find(map, suggestion.best) != child)
            return fail_at_key(context, child, "\"%s\" is repeated; keep only one", child->key);
    }
    return true;
}

static bool read_map(reader *reader, const document *map, quantity *quantity) {
    context *context = reader->arena->context;
    TRY(check_keys(reader, map));
    const document *from = document_find(map, "from"), *over = document_find(map, "over");
    const document *range = document_find(map, "range"), *curve = document_find(map, "curve");
    const document *smooth = document_find(map, "smooth"), *driver = from ? from : over;
    if (from && over) return fail_at(context, over, "\"from\" and \"over\" mean the same; keep only one");
    if (range && curve) return fail_at(context, map, "\"%s\" has a range and a curve; keep only one", reader->name);
    if (driver && driver->kind != DOCUMENT_SCALAR)
        return fail_at(context, driver, "\"%s\" must be a variable or an expression", driver->key);
    if (smooth && !document_is_bool(smooth, &quantity->is_smooth))
        return fail_at(context, smooth, "\"smooth\" must be true or false");
    quantity->driver.source = driver;
    if (curve) return read_curve(reader, curve, quantity);
    if (range) return read_range(reader, range, driver ? QUANTITY_MAPPED : QUANTITY_RANGE, quantity);
    return fail_at(context, map, "\"%s\" needs a \"range\" or a \"curve\", as in {from: loudness, range: [2, 6]}",
                   reader->name);
}

static bool read_one(reader *reader, const document *node, quantity *result) {
    const option *option = reader->option;
    *result = (quantity){node, reader->name, option->low, option->high, .is_whole = option->is_whole};
    if (node->kind == DOCUMENT_MAP) return read_map(reader, node, result);
    if (is_list_of(node, 2)) return read_range(reader, node, QUANTITY_RANGE, result);
    if (node->kind == DOCUMENT_SCALAR)
        return make_terms(reader, result, QUANTITY_SINGLE, 1) && read_term(reader, node, result->terms);
    return fail_at(reader->arena->context, node,
                   "\"%s\" must be %sa number, [low, high], {curve: [...]}, {from: ..., range: [...]} or an "
                   "expression, which needs quotes inside [ ] if it has a comma",
                   reader->name, reader->axis >= 0 ? "[x, y, z], " : "");
}

bool quantity_read(arena *arena, const option *option, const char *name, const document *node, void *slot) {
    reader reader = {arena, option, name, .axis = -1};
    if (option->type == OPTION_QUANTITY) return read_one(&reader, node, slot);
    quantity3 *vector = slot;
    vector->source = node;
    bool is_by_axis = is_list_of(node, 3);
    for (int axis = 0; axis < 3; axis++) {
        if (!is_by_axis) reader.axis = axis;
        TRY(read_one(&reader, is_by_axis ? node->children.items[axis] : node, &vector->axes[axis]));
    }
    vector->is_uniform = !is_by_axis && !reader.met_vector;
    return true;
}

/* Numbers and keys are written in one way only, so that the hash does not depend on their spelling or order. */
void quantity_write(json_writer *writer, const char *key, const document *source) {
    double number;
    bool flag;
    if (source->kind == DOCUMENT_MAP) {
        json_open_object(writer, key);
        for (size_t i = 0; i < COUNT_OF(keys); i++) {
            const document *child = document_find(source, keys[i]);
            if (child) quantity_write(writer, keys[i], child);
        }
        json_close_object(writer);
    } else if (source->kind == DOCUMENT_LIST) {
        json_open_array(writer, key);
        for (size_t i = 0; i < source->children.count; i++) quantity_write(writer, NULL, source->children.items[i]);
        json_close_array(writer);
    } else if (source->parent && source == document_find(source->parent, "smooth") &&
               document_is_bool(source, &flag)) {
        json_put_bool(writer, key, flag);
    } else if (number_parse(source->text, &number)) {
        json_put_number(writer, key, number);
    } else {
        json_put_text(writer, key, source->text);
    }
}

void quantity_schema(json_writer *writer, const option *option) {
    json_put_raw(writer, "type",
                 option->is_whole ? "[\"integer\", \"string\", \"array\", \"object\"]"
                                  : "[\"number\", \"string\", \"array\", \"object\"]");
    if (option->low != option->high) {
        json_put_number(writer, "minimum", option->low);
        json_put_number(writer, "maximum", option->high);
    }
    json_put_integer(writer, "minItems", 2);
    json_put_integer(writer, "maxItems", option->type == OPTION_QUANTITY3 ? 3 : 2);
    json_put_raw(writer, "properties",
                 "{\"from\": {\"type\": [\"string\", \"number\"]}, \"over\": {\"type\": [\"string\", \"number\"]}, "
                 "\"range\": {\"type\": \"array\", \"minItems\": 2, \"maxItems\": 2}, "
                 "\"curve\": {\"type\": \"array\", \"minItems\": 1}, \"smooth\": {\"type\": \"boolean\"}}");
    json_put_bool(writer, "additionalProperties", false);
}

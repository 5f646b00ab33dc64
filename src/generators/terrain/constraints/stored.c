/* Shapes in level.json and in the level's hash. */
#include "generators/terrain/constraints/rules.h"

#include "base/text.h"

#include <string.h>

#define FURTHEST 2e9

enum { NODE_NUMBERS = 5, FORM_NUMBERS = 5 };

static const char *const kind_names[SHAPE_KIND_COUNT] = {"spot", "swell", "pad", "notch", "road", "path", "trail"};

static void form_of(const shape *shape, double form[FORM_NUMBERS]) {
    memcpy(form, (double[]){shape->radius, shape->half_x, shape->half_z, shape->turn, shape->bank},
           FORM_NUMBERS * sizeof *form);
}

uint64_t constraints_hash(uint64_t hash, const shape_list *shapes) {
    for (size_t i = 0; i < shapes->count; i++) {
        const shape *shape = &shapes->items[i];
        double form[FORM_NUMBERS];
        form_of(shape, form);
        hash = hash_integer(hash_integer(hash, shape->kind), shape->rule);
        for (size_t k = 0; k < FORM_NUMBERS; k++) hash = hash_number(hash, form[k] + 0.0);
        hash = hash_bytes(hash, shape->nodes, shape->node_count * sizeof *shape->nodes);
    }
    return hash;
}

void constraints_write(const shape_list *shapes, json_writer *writer) {
    if (shapes->count == 0) return;
    json_open_array(writer, "shapes");
    for (const shape *shape = shapes->items; shape < shapes->items + shapes->count; shape++) {
        double form[FORM_NUMBERS];
        form_of(shape, form);
        json_open_object(writer, NULL);
        json_put_text(writer, "kind", kind_names[shape->kind]);
        json_put_integer(writer, "rule", shape->rule);
        json_put_numbers(writer, "form", form, FORM_NUMBERS);
        json_open_array(writer, "nodes");
        for (const shape_node *node = shape->nodes; node < shape->nodes + shape->node_count; node++)
            json_put_numbers(writer, NULL, (double[]){node->x, node->y, node->z, node->reach, node->strength},
                             NODE_NUMBERS);
        json_close_array(writer);
        json_close_object(writer);
    }
    json_close_array(writer);
}

static bool read_nodes(arena *arena, const document *source, shape *shape) {
    context *context = arena->context;
    const document *list;
    TRY(document_need(context, source, "nodes", DOCUMENT_LIST, &list));
    size_t count = shape->node_count = list->children.count;
    bool is_line = shape->kind == SHAPE_NOTCH || shape->kind == SHAPE_ROAD || shape->kind == SHAPE_PATH;
    if (count == 0 || (shape->kind != SHAPE_TRAIL && is_line != (count > 1)))
        return fail_at(context, list, "a %s cannot have %zu nodes", kind_names[shape->kind], count);
    TRY(ALLOCATE(arena, shape->nodes, count));
    for (size_t i = 0; i < count; i++) {
        double n[NODE_NUMBERS];
        TRY(document_numbers(context, list->children.items[i], FURTHEST, n, NODE_NUMBERS));
        if (n[3] < 0 || n[4] < 0 || n[4] > 1)
            return fail_at(context, list->children.items[i],
                           "must be x, y, z, a reach of at least 0 and a strength from 0 to 1");
        shape->nodes[i] = (shape_node){n[0], n[1], n[2], n[3], n[4]};
    }
    return true;
}

static bool read_shape(level *level, const document *source, shape *shape) {
    context *context = level->arena.context;
    const document *node;
    double form[FORM_NUMBERS];
    TRY(document_need(context, source, "kind", DOCUMENT_SCALAR, &node));
    while (shape->kind < SHAPE_KIND_COUNT && strcmp(kind_names[shape->kind], node->text) != 0) shape->kind++;
    if (shape->kind == SHAPE_KIND_COUNT)
        return fail_at(context, node, "must be spot, swell, pad, notch, road, path or trail");
    TRY(document_need(context, source, "rule", DOCUMENT_SCALAR, &node) &&
        document_index(context, node, rule_count(level->recipe->options, rule_of_shape(shape).kind), &shape->rule));
    TRY(document_need(context, source, "form", DOCUMENT_LIST, &node) &&
        document_numbers(context, node, FURTHEST, form, FORM_NUMBERS));
    if (form[0] < 0 || form[1] < 0 || form[2] < 0 || fabs(form[3]) > 360 || form[4] < 0)
        return fail_at(context, node,
                       "must be a radius, two half sizes, a turn and a bank; only the turn may be negative");
    shape->radius = form[0], shape->half_x = form[1], shape->half_z = form[2];
    shape->turn = form[3], shape->bank = form[4];
    TRY(read_nodes(&level->arena, source, shape));
    shape_settle(shape);
    return true;
}

bool constraints_read(level *level, const document *source, shape_list *shapes) {
    const document *list;
    if (!document_find(source, "shapes")) return true;
    TRY(document_need(level->arena.context, source, "shapes", DOCUMENT_LIST, &list));
    for (size_t i = 0; i < list->children.count; i++) {
        shape shape = {0};
        TRY(read_shape(level, list->children.items[i], &shape) && LIST_PUSH(&level->arena, *shapes, shape));
    }
    return true;
}

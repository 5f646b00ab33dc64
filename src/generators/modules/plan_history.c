#include "generators/modules/plan_history.h"

enum { LARGEST_FIGURE = 100000000 };

static void write_counts(json_writer *writer, const char *key, const int32_t *counts, size_t count) {
    if (!counts) return;
    json_open_array(writer, key);
    for (size_t i = 0; i < count; i++) json_put_integer(writer, NULL, counts[i]);
    json_close_array(writer);
}

void history_write(json_writer *writer, const kit *kit, const plan *plan) {
    const figures *figures = &plan->figures;
    if (plan->next_ids.pieces > 0) {
        json_open_object(writer, "next_ids");
        json_put_integer(writer, "pieces", plan->next_ids.pieces);
        json_put_integer(writer, "props", plan->next_ids.props);
        json_put_integer(writer, "markers", plan->next_ids.markers);
        json_close_object(writer);
    }
    if (!figures->count && !figures->main_path && !figures->has_loops && !figures->props && !figures->markers)
        return;
    json_open_object(writer, "figures");
    if (figures->count > 0) json_put_integer(writer, "count", figures->count);
    if (figures->main_path > 0) json_put_integer(writer, "main_path", figures->main_path);
    if (figures->has_loops) json_put_integer(writer, "loops", figures->loops);
    write_counts(writer, "props", figures->props, kit->options->props.count);
    write_counts(writer, "markers", figures->markers, kit->options->markers.count);
    json_close_object(writer);
}

void history_write_pin(json_writer *writer, bool is_pinned) {
    if (is_pinned) json_put_bool(writer, "pinned", true);
}

/* A missing number is 0. */
static bool read_figure(context *context, const document *node, int32_t *figure) {
    uint32_t number = 0;
    TRY(!node || document_index(context, node, LARGEST_FIGURE, &number));
    *figure = (int32_t)number;
    return true;
}

static bool read_counts(arena *arena, const document *list, size_t count, const int32_t **result) {
    int32_t *counts;
    if (!list) return true;
    if (list->kind != DOCUMENT_LIST || list->children.count != count)
        return fail_at(arena->context, list, "must list %zu counts, one for each entry in the options", count);
    TRY(ALLOCATE(arena, counts, count));
    for (size_t i = 0; i < count; i++) TRY(read_figure(arena->context, list->children.items[i], &counts[i]));
    *result = counts;
    return true;
}

static bool read_figures(arena *arena, const document *source, const kit *kit, figures *figures) {
    const document *map;
    if (!document_find(source, "figures")) return true;
    TRY(document_need(arena->context, source, "figures", DOCUMENT_MAP, &map));
    figures->has_loops = document_find(map, "loops") != NULL;
    return read_figure(arena->context, document_find(map, "count"), &figures->count) &&
           read_figure(arena->context, document_find(map, "main_path"), &figures->main_path) &&
           read_figure(arena->context, document_find(map, "loops"), &figures->loops) &&
           read_counts(arena, document_find(map, "props"), kit->options->props.count, &figures->props) &&
           read_counts(arena, document_find(map, "markers"), kit->options->markers.count, &figures->markers);
}

static bool read_next_id(context *context, const document *map, const char *key, uint32_t *id) {
    const document *node;
    return document_need(context, map, key, DOCUMENT_SCALAR, &node) && document_index(context, node, INT32_MAX, id);
}

bool history_read(arena *arena, const document *source, const kit *kit, plan *plan) {
    context *context = arena->context;
    const document *map;
    TRY(read_figures(arena, source, kit, &plan->figures));
    return !document_find(source, "next_ids") || (document_need(context, source, "next_ids", DOCUMENT_MAP, &map) &&
                                                  read_next_id(context, map, "pieces", &plan->next_ids.pieces) &&
                                                  read_next_id(context, map, "props", &plan->next_ids.props) &&
                                                  read_next_id(context, map, "markers", &plan->next_ids.markers));
}

bool history_read_pin(context *context, const document *source, bool *is_pinned) {
    const document *node = document_find(source, "pinned");
    return !node || document_is_bool(node, is_pinned) || fail_at(context, node, "must be true or false");
}

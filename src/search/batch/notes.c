#include "search/batch/notes.h"

#include "base/path.h"
#include "base/text.h"

#include <string.h>

enum { FORMAT = 1 };

static const char *path_of_notes(arena *arena, const char *table) {
    size_t length = strlen(table) - (text_ends_loosely(table, ".csv") ? 4 : 0);
    return text_format(arena, "%.*s.shard.json", (int)length, table);
}

/* As a string, since most JSON readers round a number beyond 2^53. */
static void put_whole(json_writer *writer, const char *key, uint64_t value) {
    char digits[24] = "";
    text_append(digits, sizeof digits, "%llu", (unsigned long long)value);
    json_put_text(writer, key, digits);
}

bool notes_write(output_set *set, const char *table, const batch_notes *notes) {
    const char *path = path_of_notes(&set->arena, table);
    const char *recipe = path ? path_from(&set->arena, path, notes->recipe) : NULL;
    json_writer writer = {.sink = recipe ? output_set_open(set, path) : NULL, .indented_depth = 3};
    TRY(writer.sink);
    json_open_object(&writer, NULL);
    json_put_integer(&writer, "shard_format", FORMAT);
    json_put_text(&writer, "recipe", recipe);
    json_open_array(&writer, "settings");
    for (size_t i = 0; i < notes->settings.count; i++) json_put_text(&writer, NULL, notes->settings.items[i]);
    json_close_array(&writer);
    json_put_text(&writer, "flags", notes->flags);
    put_whole(&writer, "recipe_hash", notes->recipe_hash);
    put_whole(&writer, "rows_hash", notes->rows_hash);
    put_whole(&writer, "first_seed", notes->first_seed);
    put_whole(&writer, "last_seed", notes->last_seed);
    put_whole(&writer, "shard", notes->shard);
    put_whole(&writer, "shard_count", notes->shard_count);
    json_open_array(&writer, "failures");
    for (const batch_cause *cause = notes->causes.items; cause < notes->causes.items + notes->causes.count;
         cause++) {
        json_open_object(&writer, NULL);
        put_whole(&writer, "count", cause->count);
        json_put_number(&writer, "milliseconds", cause->milliseconds);
        put_whole(&writer, "seed", cause->seed);
        json_put_text(&writer, "message", cause->message);
        json_put_text(&writer, "command", cause->command);
        json_close_object(&writer);
    }
    json_close_array(&writer);
    json_close_object(&writer);
    return sink_is_sound(writer.sink);
}

static bool read_text(context *context, const document *map, const char *key, const char **text) {
    const document *node;
    TRY(document_need(context, map, key, DOCUMENT_SCALAR, &node));
    *text = node->text;
    return true;
}

static bool read_cause(context *context, const document *item, batch_causes *causes) {
    batch_cause cause = {0};
    const document *time;
    TRY(document_need_whole(context, item, "count", &cause.count) &&
        document_need_whole(context, item, "seed", &cause.seed) &&
        read_text(context, item, "message", &cause.message) &&
        read_text(context, item, "command", &cause.command) &&
        document_need(context, item, "milliseconds", DOCUMENT_SCALAR, &time) &&
        document_number(context, time, 0, 1e18, &cause.milliseconds));
    if (cause.count > 0) causes_add_group(causes, cause);
    return true;
}

static bool read_members(arena *arena, const char *path, const document *root, batch_notes *notes) {
    context *context = arena->context;
    const document *settings, *failures;
    uint64_t format;
    TRY(document_need_whole(context, root, "shard_format", &format));
    if (format != FORMAT) return fail_at(context, root, "is of a later release; update Mapwright");
    TRY(read_text(context, root, "recipe", &notes->recipe) &&
        document_need_whole(context, root, "recipe_hash", &notes->recipe_hash) &&
        document_need_whole(context, root, "rows_hash", &notes->rows_hash) &&
        document_need_whole(context, root, "first_seed", &notes->first_seed) &&
        document_need_whole(context, root, "last_seed", &notes->last_seed) &&
        document_need_whole(context, root, "shard", &notes->shard) &&
        document_need_whole(context, root, "shard_count", &notes->shard_count) &&
        document_need(context, root, "settings", DOCUMENT_LIST, &settings) &&
        document_need(context, root, "failures", DOCUMENT_LIST, &failures));
    if (document_find(root, "flags")) TRY(read_text(context, root, "flags", &notes->flags));
    if (notes->shard_count == 0 || notes->shard > notes->shard_count || notes->first_seed > notes->last_seed)
        return fail_at(context, root, "names no shard that a batch can have");
    for (size_t i = 0; i < settings->children.count; i++) {
        const document *setting = settings->children.items[i];
        if (setting->kind != DOCUMENT_SCALAR) return fail_at(context, setting, "must be a text, as KEY=VALUE");
        TRY(LIST_PUSH(arena, notes->settings, setting->text));
    }
    for (size_t i = 0; i < failures->children.count; i++)
        TRY(read_cause(context, failures->children.items[i], &notes->causes));
    notes->recipe = path_beside(arena, path, notes->recipe);
    return notes->recipe != NULL;
}

bool notes_read(arena *arena, const char *table, batch_notes **notes) {
    context *context = arena->context;
    const char *path = path_of_notes(arena, table);
    bytes text;
    *notes = NULL;
    TRY(path);
    if (!input_read(arena, path, &text)) {
        TRY(context->error.status == MW_ERROR_IO);
        context_clear(context);
        return true;
    }
    const document *root = document_parse(arena, path, text);
    if (root && ALLOCATE(arena, *notes, 1) && read_members(arena, path, root, *notes)) return true;
    if (context->error.status == MW_ERROR_INPUT)
        text_append(context->error.message, sizeof context->error.message,
                    ". Restore this file, or delete it to merge the table alone");
    return false;
}

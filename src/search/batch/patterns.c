#include "search/batch/patterns.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/formats.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 20, LONGEST_VALUE = 60 };

/* The length of "{NAME}" or "{NAME:04}" if the text starts with one, and otherwise 0. */
static size_t match_number(const char *text, const char *name, int *digits) {
    if (*text != '{' || strncmp(text + 1, name, strlen(name)) != 0) return 0;
    const char *end = text + 1 + strlen(name);
    *digits = 0;
    if (*end == ':') {
        for (end++; *end >= '0' && *end <= '9' && *digits <= MOST_DIGITS; end++)
            *digits = 10 * *digits + *end - '0';
        end += *end == 'd';
    }
    return *end == '}' && *digits <= MOST_DIGITS ? (size_t)(end + 1 - text) : 0;
}

bool pattern_has(const char *path, const char *name) {
    int digits;
    while (*path && match_number(path, name, &digits) == 0) path++;
    return *path != '\0';
}

bool batch_path_is_pattern(const char *path) {
    return pattern_has(path, "seed");
}

/* The variant's values with only the characters that are safe in any file name: "[4, 4]" becomes "4_4". */
static const char *name_variant(const batch_patterns *patterns, const batch_layout *layout, uint32_t index) {
    static const char safe[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-.";
    char name[LONGEST_VALUE + 16] = "";
    for (size_t i = 0; i < layout->keys.count; i++) {
        for (const char *at = layout->variants[index].values[i]; *at; at += strcspn(at, safe)) {
            if (!*name) at += strspn(at, ".");
            int length = (int)strspn(at, safe);
            if (length > 0) text_append(name, LONGEST_VALUE, "%s%.*s", *name ? "_" : "", length, at);
            at += length;
        }
    }
    bool is_taken = !*name;
    for (uint32_t i = 0; i < index; i++) is_taken = is_taken || text_equals_loosely(patterns->values[i], name);
    if (is_taken) text_append(name, sizeof name, "+%u", index + 1);
    return text_copy(layout->arena, name);
}

bool pattern_make_folder(arena *arena, const char *path) {
    char *folder = path ? text_copy_span(arena, path, (size_t)(path_name(path) - path)) : NULL;
    TRY(folder);
    return os_make_folders(folder) ||
           fail(arena->context, MW_ERROR_IO,
                "%s: this folder cannot be made: %s; check the path and its permissions", folder, os_reason());
}

bool patterns_prepare(batch_patterns *patterns, const batch_layout *layout, const mw_batch *batch,
                      level_writer *write_level) {
    arena *arena = layout->arena;
    patterns->write_level = write_level;
    mw_output_init(&patterns->output);
    TRY(context_take_sized(arena->context, &patterns->output, sizeof patterns->output, batch->output, "mw_output"));
    for (size_t i = 0; i < batch->path_count; i++) {
        const char *path = batch->paths[i];
        if (!batch_path_is_pattern(path)) continue;
        bool has_value = strstr(path, "{value}") != NULL;
        if (!has_value && layout->variant_count > 1)
            return fail(arena->context, MW_ERROR_USAGE,
                        "%s: a sweep makes several levels a seed; put {value} in the name too, as in "
                        "out/{value}/{seed}.glb",
                        path);
        if (has_value && layout->keys.count == 0)
            return fail(arena->context, MW_ERROR_USAGE, "%s: {value} is that of a sweep, and there is none", path);
        TRY(LIST_PUSH(arena, patterns->paths, path));
        bool is_map = text_ends_loosely(path, ".tmj") || text_ends_loosely(path, ".tmx");
        if (is_map && !patterns->tile_sheet.data) TRY(tiled_draw_sheet(arena, &patterns->tile_sheet));
    }
    for (uint32_t i = 0; i < layout->variant_count; i++) {
        patterns->values[i] = name_variant(patterns, layout, i);
        TRY(patterns->values[i]);
    }
    for (size_t i = 0; !patterns->output.write && i < patterns->paths.count; i++) {
        const char *path = patterns->paths.items[i];
        TRY(pattern_make_folder(arena, text_copy_span(arena, path, strcspn(path, "{"))));
    }
    return true;
}

const char *pattern_fill_in(arena *arena, const char *pattern, const char *name, uint64_t number,
                            const char *value) {
    sink *path = sink_in_memory(arena);
    if (!path) return NULL;
    while (*pattern) {
        int digits;
        size_t length = match_number(pattern, name, &digits);
        if (length > 0) {
            sink_format(path, "%0*llu", digits, (unsigned long long)number);
        } else if (value && strncmp(pattern, "{value}", 7) == 0) {
            sink_text(path, value);
            length = 7;
        } else {
            sink_write(path, pattern, length = 1);
        }
        pattern += length;
    }
    bytes text;
    return sink_contents(path, &text) ? (const char *)text.data : NULL;
}

bool batch_spare_recipe(output_set *set, const mw_recipe *recipe) {
    if (!set->options.write && output_set_has(set, recipe->path))
        return fail(set->arena.context, MW_ERROR_USAGE,
                    "%s: is the recipe, which would be lost; give the output another name", recipe->path);
    return output_set_spare(set, &recipe->assets);
}

static bool write_files(output_set *set, const batch_patterns *patterns, const batch_row *row, const level *level) {
    const char **paths;
    set->tile_sheet = patterns->tile_sheet;
    TRY(ALLOCATE(&set->arena, paths, patterns->paths.count));
    for (size_t i = 0; i < patterns->paths.count; i++) {
        paths[i] = pattern_fill_in(&set->arena, patterns->paths.items[i], "seed", row->seed,
                                   patterns->values[row->variant]);
        TRY(paths[i] && (patterns->output.write || pattern_make_folder(&set->arena, paths[i])));
    }
    return patterns->write_level(set, &level->model, paths, patterns->paths.count) &&
           batch_spare_recipe(set, level->recipe);
}

bool patterns_write(context *context, const batch_patterns *patterns, const batch_row *row, const level *level) {
    if (patterns->paths.count == 0) return true;
    output_set set;
    if (output_set_init(&set, context, &patterns->output)) write_files(&set, patterns, row, level);
    return output_set_finish(&set);
}

#include "search/batch/layout.h"

#include "base/hash.h"
#include "base/text.h"
#include "generators/judging.h"
#include "search/page.h"

#include <string.h>

/* ---- Reading a sweep ---- */

static char *copy_trimmed(arena *arena, const char *start, const char *end) {
    while (start < end && *start == ' ') start++;
    while (end > start && end[-1] == ' ') end--;
    return text_copy_span(arena, start, (size_t)(end - start));
}

/* The first comma outside brackets and quotes, or the end of the text. NULL if one of those is left open. */
static const char *end_of_value(const char *text) {
    int depth = 0;
    char quote = 0, before = ' ';
    for (; *text && (*text != ',' || depth > 0 || quote); before = *text++) {
        if (quote == '"' && *text == '\\' && text[1])
            text++;
        else if (quote && *text == quote)
            quote = 0;
        else if (!quote && strchr("\"'", *text) && strchr(" ,:[{('", before))
            quote = *text;
        else if (!quote)
            depth += (strchr("[{(", *text) != NULL) - (strchr("]})", *text) != NULL);
    }
    return depth == 0 && !quote ? text : NULL;
}

/* A lone "2..5" stands for 2,3,4,5. It stops once there are too many for a batch. */
static bool expand_range(arena *arena, text_list *values) {
    const char *text = values->items[0], *dots = strstr(text, "..");
    if (values->count > 1 || !dots) return true;
    const char *start = text_copy_span(arena, text, (size_t)(dots - text));
    uint64_t first, last;
    TRY(start);
    if (!number_parse_unsigned(start, &first) || !number_parse_unsigned(dots + 2, &last) || first > last)
        return true;
    values->count = 0;
    for (uint64_t step = 0; step <= last - first && step <= MOST_VARIANTS; step++) {
        const char *value = text_format(arena, "%llu", (unsigned long long)first + step);
        TRY(value && LIST_PUSH(arena, *values, value));
    }
    return true;
}

static size_t index_of(const text_list *list, const char *text) {
    size_t index = 0;
    while (index < list->count && strcmp(list->items[index], text) != 0) index++;
    return index;
}

static bool read_sweep(batch_layout *layout, const char *sweep, text_list *values) {
    arena *arena = layout->arena;
    context *context = arena->context;
    if (!sweep) return fail(context, MW_ERROR_USAGE, "a sweep of the mw_batch is NULL");
    const char *at = strchr(sweep, '=');
    if (!at || at == sweep)
        return fail(context, MW_ERROR_USAGE, "sweep \"%s\": write it as KEY=A,B,C, such as count=50,100,200",
                    sweep);
    const char *key = copy_trimmed(arena, sweep, at);
    TRY(key);
    if (index_of(&layout->keys, key) < layout->keys.count)
        return fail(context, MW_ERROR_USAGE, "\"%s\" is swept twice; list all of its values in one sweep", key);
    while (*at && values->count <= MOST_VARIANTS) {
        const char *start = at + 1;
        at = end_of_value(start);
        if (!at) return fail(context, MW_ERROR_USAGE, "sweep \"%s\": a bracket or a quote has no partner", sweep);
        const char *value = copy_trimmed(arena, start, at);
        TRY(value);
        if (!*value)
            return fail(context, MW_ERROR_USAGE, "sweep \"%s\": a value is empty; write null for the default",
                        sweep);
        if (index_of(values, value) < values->count)
            return fail(context, MW_ERROR_USAGE, "sweep \"%s\": has %s twice; leave one out", sweep, value);
        TRY(LIST_PUSH(arena, *values, value));
    }
    return expand_range(arena, values) && LIST_PUSH(arena, layout->keys, key);
}

/* ---- Variants ---- */

static bool has_values(const batch_variant *variant, const char *const *values, size_t count) {
    for (size_t i = 0; i < count; i++) TRY(strcmp(variant->values[i], values[i]) == 0);
    return true;
}

bool layout_find_variant(batch_layout *layout, const char *const *values, uint32_t *index) {
    arena *arena = layout->arena;
    size_t count = layout->keys.count;
    for (*index = 0; *index < layout->variant_count; ++*index)
        if (has_values(&layout->variants[*index], values, count)) return true;
    if (layout->variant_count == MOST_VARIANTS)
        return fail(arena->context, MW_ERROR_USAGE,
                    "a batch compares at most %d values, or combinations of them; sweep over fewer", MOST_VARIANTS);
    batch_variant variant = {.label = ""};
    TRY(ALLOCATE(arena, variant.values, count) && ALLOCATE(arena, variant.settings, count));
    for (size_t i = 0; i < count; i++) {
        variant.values[i] = text_copy(arena, values[i]);
        variant.settings[i] = text_format(arena, "%s=%s", layout->keys.items[i], values[i]);
        TRY(variant.values[i] && variant.settings[i]);
        variant.label = text_format(arena, "%s%s%s", variant.label, i ? " " : "", variant.settings[i]);
        TRY(variant.label);
    }
    layout->variants[layout->variant_count++] = variant;
    return true;
}

bool layout_load_variant(batch_layout *layout, uint32_t index) {
    batch_variant *variant = &layout->variants[index];
    if (layout->keys.count == 0) variant->recipe = layout->recipe;
    if (layout->keys.count == 0 || variant->recipe) return true;
    arena arena = arena_make(layout->arena->context);
    const char *path = text_copy(&arena, layout->recipe->path);
    document *source = path ? document_copy(&arena, layout->recipe->judging->options->source, path) : NULL;
    for (size_t i = 0; source && i < layout->keys.count; i++)
        if (!recipe_set(&arena, source, variant->settings[i])) source = NULL;
    variant->recipe = recipe_from_document(&arena, path, source, (recipe_origin){0});
    return variant->recipe != NULL;
}

/* A swept option may add metrics or take some away, so the table has those of all variants. */
static bool gather_metrics(batch_layout *layout, batch_variant *variant) {
    const mw_recipe *recipe = variant->recipe;
    TRY(ALLOCATE(layout->arena, variant->columns, recipe->metric_names.count));
    for (size_t i = 0; i < recipe->metric_names.count; i++) {
        const char *name = recipe->metric_names.items[i];
        variant->columns[i] = variant == layout->variants ? i : index_of(&layout->metrics, name);
        if (variant->columns[i] == layout->metrics.count) TRY(LIST_PUSH(layout->arena, layout->metrics, name));
    }
    return true;
}

bool layout_from_sweeps(batch_layout *layout, const char *const *sweeps, size_t sweep_count) {
    text_list *choices;
    const char **values;
    TRY(ALLOCATE(layout->arena, choices, sweep_count) && ALLOCATE(layout->arena, values, sweep_count));
    for (size_t i = 0; i < sweep_count; i++) TRY(read_sweep(layout, sweeps[i], &choices[i]));
    for (size_t combination = 0;; combination++) {
        size_t rest = combination;
        uint32_t index;
        for (size_t i = sweep_count; i-- > 0; rest /= choices[i].count)
            values[i] = choices[i].items[rest % choices[i].count];
        if (rest > 0) break;
        TRY(layout_find_variant(layout, values, &index));
    }
    for (uint32_t i = 0; i < layout->variant_count; i++)
        TRY(layout_load_variant(layout, i) && gather_metrics(layout, &layout->variants[i]));
    return true;
}

void layout_release(batch_layout *layout) {
    for (uint32_t i = 0; layout->keys.count > 0 && i < layout->variant_count; i++)
        recipe_release(layout->variants[i].recipe);
}

const char *layout_command(arena *arena, const batch_layout *layout, const char *verb,
                           const batch_variant *variant) {
    size_t own = layout->setting_count, count = own + (variant ? layout->keys.count : 0);
    const char **settings;
    if (!ALLOCATE(arena, settings, count)) return NULL;
    for (size_t i = 0; i < count; i++) settings[i] = i < own ? layout->settings[i] : variant->settings[i - own];
    return page_command(arena, verb, layout->path ? layout->path : "RECIPE", settings, count);
}

bool layout_hash_recipe(context *context, const mw_recipe *recipe, uint64_t *hash) {
    *hash = hash_integer(hash_integer(hash_integer(*hash, MW_VERSION_MAJOR), MW_VERSION_MINOR), MW_VERSION_PATCH);
    for (size_t i = 0; i < recipe->assets.files.count; i++)
        *hash = hash_integer(*hash, recipe->assets.files.items[i].hash);
    arena scratch = arena_make(context);
    bool is_hashed = options_hash(&scratch, &recipe->option_table, recipe->options, hash);
    arena_free(&scratch);
    return is_hashed;
}

void layout_announce_row(const batch_layout *layout, const mw_batch *batch, const batch_row *row,
                         const level *level, bool is_recalled) {
    if (!batch->row) return;
    mw_error error = {.status = row->status};
    if (row->message) text_append(error.message, sizeof error.message, "%s", row->message);
    batch->row(batch->user, &(mw_batch_row){
                                .seed = row->seed,
                                .error = &error,
                                .level = level ? &level->model : NULL,
                                .check_seconds = row->milliseconds[TIME_CHECK] / 1000,
                                .plan_seconds = row->milliseconds[TIME_PLAN] / 1000,
                                .build_seconds = row->milliseconds[TIME_BUILD] / 1000,
                                .sweep = layout->variants[row->variant].label,
                                .had_level = row->has_level,
                                .is_recalled = is_recalled,
                            });
}

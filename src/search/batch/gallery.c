#include "search/batch/gallery.h"

#include "base/tasks.h"
#include "base/text.h"
#include "search/page.h"

#include <string.h>

enum { TYPICAL_COUNT = 4, MOST_TYPICAL = 12, MOST_EXTREMES = 8, PICTURE_SIZE = 240 };

static exhibit *find(const batch_gallery *gallery, exhibit_kind kind, uint64_t seed, uint32_t variant) {
    for (size_t i = 0; i < gallery->count; i++) {
        exhibit *exhibit = &gallery->items[i];
        if (exhibit->kind == kind && exhibit->pick.seed == seed && exhibit->pick.variant == variant) return exhibit;
    }
    return NULL;
}

/* ---- Choosing ---- */

/* How far each sampled row's metrics are from the medians of a variant, in standard deviations. */
static void measure_distances(const batch_summary *summary, uint32_t variant, double *values, double *distances) {
    memset(distances, 0, summary->sample.count * sizeof *distances);
    for (size_t column = COLUMN_METRICS; column < summary->column_count; column++) {
        size_t count = summary_sorted_values(summary, column, (int32_t)variant, values);
        double deviation = summary_deviation(&summary->columns[column]);
        if (count == 0 || !(deviation > 0)) continue;
        double median = summary_quantile(values, count, 0.5);
        for (size_t i = 0; i < summary->sample.count; i++) {
            double offset = (summary->sample.items[i].values[column] - median) / deviation;
            if (isfinite(offset)) distances[i] += offset * offset;
        }
    }
}

static bool choose_typical(arena *arena, batch_gallery *gallery, const batch_summary *summary) {
    const batch_layout *layout = summary->layout;
    const sampled_row *rows = summary->sample.items;
    size_t count = summary->sample.count,
           each = layout->variant_count < TYPICAL_COUNT ? TYPICAL_COUNT / layout->variant_count : 1;
    double *values, *distances;
    TRY(ALLOCATE(arena, values, count) && ALLOCATE(arena, distances, count));
    for (uint32_t variant = 0; variant < layout->variant_count && variant < MOST_TYPICAL; variant++) {
        measure_distances(summary, variant, values, distances);
        for (size_t turn = 0; turn < each; turn++) {
            size_t best = count;
            for (size_t i = 0; i < count; i++)
                if (rows[i].variant == variant && (best == count || distances[i] < distances[best]) &&
                    !find(gallery, EXHIBIT_TYPICAL, rows[i].seed, variant))
                    best = i;
            if (best == count) break;
            batch_pick pick = {rows[best].seed, rows[best].hash, variant, 0};
            TRY(LIST_PUSH(arena, *gallery, (exhibit){EXHIBIT_TYPICAL, pick, "Typical", NULL}));
        }
    }
    return true;
}

/* End 2N is the lowest of column N, and 2N + 1 its highest. */
static batch_pick pick_at(const batch_summary *summary, size_t end) {
    return end % 2 ? summary->columns[end / 2].highest : summary->columns[end / 2].lowest;
}

/* The recipe's own score comes before all else, and then whatever lies furthest from its mean. */
static double interest_of(const batch_summary *summary, size_t end) {
    const column_summary *column = &summary->columns[end / 2];
    if (!(column->lowest.value < column->highest.value)) return 0;
    if (strcmp(column->name, "score") == 0) return INFINITY;
    return fabs(pick_at(summary, end).value - column->mean) / summary_deviation(column);
}

static bool choose_extremes(arena *arena, batch_gallery *gallery, const batch_summary *summary) {
    bool *is_shown;
    TRY(ALLOCATE(arena, is_shown, 2 * summary->column_count));
    for (size_t limit = gallery->count + MOST_EXTREMES; gallery->count < limit;) {
        size_t best = 0;
        for (size_t end = 2 * (size_t)COLUMN_METRICS; end < 2 * summary->column_count; end++)
            if (!is_shown[end] && interest_of(summary, end) > (best ? interest_of(summary, best) : 0)) best = end;
        if (!best) break;
        is_shown[best] = true;
        batch_pick pick = pick_at(summary, best);
        exhibit *same = find(gallery, EXHIBIT_EXTREME, pick.seed, pick.variant);
        const char *title = text_format(arena, "%s%s%s %s: %s", same ? same->title : "", same ? "\n" : "",
                                        best % 2 ? "Highest" : "Lowest", summary->columns[best / 2].name,
                                        number_rounded(pick.value).text);
        TRY(title);
        if (same)
            same->title = title;
        else
            TRY(LIST_PUSH(arena, *gallery, (exhibit){EXHIBIT_EXTREME, pick, title, NULL}));
    }
    return true;
}

static bool choose_slowest(arena *arena, batch_gallery *gallery, const batch_summary *summary) {
    for (size_t i = 0; i < summary->slowest_count; i++) {
        const char *title = text_format(arena, "%s ms", number_rounded(summary->slowest[i].value).text);
        TRY(title && LIST_PUSH(arena, *gallery, (exhibit){EXHIBIT_SLOW, summary->slowest[i], title, NULL}));
    }
    return true;
}

/* ---- Drawing ---- */

typedef struct drawing {
    arena arena;
    const batch_layout *layout;
    batch_pick pick;
    const char *picture;
    mw_error error;
} drawing;

/* Whether the report can go on without the picture. */
static bool costs_only_a_picture(mw_status status) {
    return status != MW_ERROR_CANCELLED && status != MW_ERROR_MEMORY;
}

static bool draw(context *task, void *user, size_t index, uint32_t worker) {
    (void)worker;
    drawing *drawing = (struct drawing *)user + index;
    const mw_recipe *recipe = drawing->layout->variants[drawing->pick.variant].recipe;
    drawing->arena = arena_make(task);
    task->call.parts = PAGE_THUMBNAIL_PARTS;
    level *level = level_generate(task, recipe, drawing->pick.seed);
    if (level && level->model.hash != drawing->pick.hash)
        context_record(task, MW_ERROR_INPUT, "%s now makes another level than the table's", recipe->path);
    else if (level)
        drawing->picture = page_thumbnail(&drawing->arena, level, PICTURE_SIZE);
    level_free(level);
    drawing->arena.context = task->root; /* the task's context ends first */
    TRY(costs_only_a_picture(context_finish(task, &drawing->error)));
    context_clear(task);
    return true;
}

static bool load_recipes(const batch_gallery *gallery, batch_layout *layout) {
    for (size_t i = 0; i < gallery->count; i++) TRY(layout_load_variant(layout, gallery->items[i].pick.variant));
    return true;
}

static bool draw_all(batch_gallery *gallery, batch_layout *layout) {
    context *context = layout->arena->context;
    if (!load_recipes(gallery, layout)) {
        TRY(costs_only_a_picture(context->error.status));
        warn(context, "the report has no pictures: %s", context->error.message);
        context_clear(context);
        return true;
    }
    drawing *drawings;
    TRY(ALLOCATE(layout->arena, drawings, gallery->count));
    for (size_t i = 0; i < gallery->count; i++)
        drawings[i].layout = layout, drawings[i].pick = gallery->items[i].pick;
    bool is_sound = tasks_run(context, "drawing", gallery->count, draw, drawings), has_warned = false;
    for (size_t i = 0; i < gallery->count; i++) {
        if (is_sound && drawings[i].picture) {
            gallery->items[i].picture = text_copy(layout->arena, drawings[i].picture);
        } else if (is_sound && !has_warned) {
            warn(context, "the report has no picture of seed %llu: %s", (unsigned long long)drawings[i].pick.seed,
                 drawings[i].error.message);
            has_warned = true;
        }
        arena_free(&drawings[i].arena);
    }
    return context->error.status == MW_OK;
}

bool gallery_make(batch_gallery *gallery, batch_layout *layout, const batch_summary *summary) {
    arena *arena = layout->arena;
    *gallery = (batch_gallery){0};
    return choose_typical(arena, gallery, summary) && choose_extremes(arena, gallery, summary) &&
           choose_slowest(arena, gallery, summary) && (!layout->recipe || draw_all(gallery, layout));
}

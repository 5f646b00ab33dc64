#include "search/gallery.h"

#include "base/path.h"
#include "base/text.h"
#include "search/mutation.h"
#include "search/page.h"

extern const char web_gallery_css[], web_gallery_js[];

enum { THUMBNAIL_SIZE = 320, SMALL_THUMBNAIL_SIZE = 160, MANY_LEVELS = 150 };

typedef struct gallery {
    sink *page;
    const evolution *evolution;
    const population *population;
    const char *command; /* that gives a level once "--pick" follows; NULL if none would */
    bool has_scores;
} gallery;

static bool add_flag(arena *arena, const char **command, const char *flag, const char *value) {
    const char *word = value ? page_shell_word(arena, value) : NULL;
    *command = word ? text_format(arena, "%s --%s %s", *command, flag, word) : NULL;
    return *command != NULL;
}

static bool add_count(arena *arena, const char **command, const char *flag, uint64_t count) {
    return add_flag(arena, command, flag, text_format(arena, "%llu", (unsigned long long)count));
}

/* From the saved population if there is one, and otherwise by the same search again. */
static bool make_command(arena *arena, const evolution *evolution, const char *population, const char **command) {
    const mw_search *search = &evolution->search;
    const mw_call *call = &evolution->context->call;
    mw_search defaults;
    mw_search_init(&defaults);
    *command = NULL;
    if (search->score || (!population && evolution->state.evaluations < search->budget)) return true;
    *command = page_command(arena, "search", evolution->recipe->path, call->settings, call->setting_count);
    TRY(*command);
    if (search->population != defaults.population) TRY(add_count(arena, command, "population", search->population));
    if (population) return add_flag(arena, command, "from", population) && add_count(arena, command, "budget", 0);
    if (search->objective)
        TRY(add_flag(arena, command, search->minimize ? "minimize" : "maximize", search->objective));
    if (search->diverse[0])
        TRY(add_flag(arena, command, "diverse",
                     text_format(arena, "%s,%s", search->diverse[0], search->diverse[1])) &&
            add_count(arena, command, "cells", search->cells));
    if (search->from) TRY(add_flag(arena, command, "from", search->from));
    return add_count(arena, command, "budget", search->budget) && add_count(arena, command, "seed", search->seed);
}

static void write_row(sink *page, const char *name, const char *value) {
    sink_text(page, "<tr>");
    page_element(page, "th", name);
    page_element(page, "td", value);
    sink_text(page, "</tr>");
}

/* What the page shows beside the tiles once this one is chosen. */
static bool write_details(arena *scratch, const gallery *gallery, size_t rank) {
    const member *member = gallery->population->members[rank - 1];
    const mw_level *level = &member->level->model;
    const varied_list *varied = &gallery->evolution->recipe->judging->varied;
    sink *page = gallery->page;
    sink_format(page, "<template><h3>Rank %zu", rank);
    if (gallery->has_scores) sink_format(page, ", with a score of %s", number_rounded(member->score).text);
    sink_text(page, "</h3>");
    if (gallery->command) {
        sink_text(page, "<code class=\"command\">");
        page_text(page, gallery->command);
        sink_format(page, " --pick %zu -o level.json -o level.%s</code>", rank, level->tile_map ? "tmx" : "glb");
    }
    if (varied->count > 0) sink_text(page, "<table><caption>Varied options</caption>");
    for (size_t i = 0; i < varied->count; i++) {
        const char *value = isnan(member->values[i])
                                ? "as in the recipe"
                                : varied_value_text(scratch, &varied->items[i], member->values[i]);
        TRY(value);
        write_row(page, varied->items[i].name, value);
    }
    sink_format(page, "%s<table><caption>Metrics</caption>", varied->count > 0 ? "</table>" : "");
    for (const mw_value *metric = level->metrics; metric < level->metrics + level->metric_count; metric++)
        write_row(page, metric->name, metric->text ? metric->text : number_rounded(metric->number).text);
    sink_text(page, "</table></template>");
    return true;
}

/* From 0 for the worst score to 100 for the best. */
static int merit_of(const population *population, const member *member) {
    double best = population->members[0]->score / 2,
           worst = population->members[population->sound_count - 1]->score / 2;
    return best == worst ? 100 : (int)(100 * ((member->score / 2 - worst) / (best - worst)));
}

static bool write_tile(gallery *gallery, size_t rank) {
    const population *population = gallery->population;
    const member *member = population->members[rank - 1];
    context *context = gallery->evolution->context;
    sink *page = gallery->page;
    arena scratch = arena_make(context);
    const char *picture = page_thumbnail(
        &scratch, member->level, population->sound_count > MANY_LEVELS ? SMALL_THUMBNAIL_SIZE : THUMBNAIL_SIZE);
    if (picture) {
        sink_format(page,
                    "<button class=\"tile\" id=\"rank-%zu\" style=\"--merit:%d%%\"><img alt=\"Rank %zu\" src=\"",
                    rank, merit_of(population, member), rank);
        sink_text(page, picture);
        sink_format(page, "\"><span><b>%s</b><i>#%zu</i></span>",
                    gallery->has_scores ? number_rounded(member->score).text : "", rank);
        write_details(&scratch, gallery, rank);
        sink_text(page, "</button>\n");
    }
    arena_free(&scratch);
    return sink_is_sound(page);
}

static void write_label(sink *page, const grid_axis *axis, double cell, const char *side) {
    double low = axis->step > 0 ? cell * axis->step : cell;
    double high = low + axis->step - (axis->is_whole && axis->step >= 1);
    sink_format(page, "<div class=\"%s\">%s", side, number_rounded(low).text);
    if (high > low) sink_format(page, " to %s", number_rounded(high).text);
    sink_text(page, "</div>");
}

static bool write_cell(gallery *gallery, double x, double y) {
    const population *population = gallery->population;
    for (size_t i = 0; i < population->sound_count; i++)
        if (population->members[i]->cell[0] == x && population->members[i]->cell[1] == y)
            return write_tile(gallery, i + 1);
    sink_text(gallery->page, "<div class=\"empty\"></div>");
    return true;
}

static int cells_along(const grid_axis *axis) {
    return (int)lesser(axis->last - axis->first, MOST_CELLS) + 1;
}

static bool write_grid(gallery *gallery) {
    const grid_axis *across = &gallery->population->axes[0], *up = across + 1;
    const char *const *names = gallery->evolution->search.diverse;
    sink *page = gallery->page;
    sink_text(page, "<div class=\"chart\"><div class=\"axis up\">");
    page_text(page, names[1]);
    sink_format(page, " &rarr;</div><div class=\"grid\" style=\"--columns:%d\">\n", cells_along(across));
    for (int row = cells_along(up); row-- > 0;) {
        write_label(page, up, up->first + row, "row");
        for (int column = 0; column < cells_along(across); column++)
            TRY(write_cell(gallery, across->first + column, up->first + row));
    }
    sink_text(page, "<div></div>");
    for (int column = 0; column < cells_along(across); column++)
        write_label(page, across, across->first + column, "column");
    sink_text(page, "</div><div class=\"axis across\">");
    page_text(page, names[0]);
    sink_text(page, " &rarr;</div></div>\n");
    return true;
}

static bool write_ranking(gallery *gallery) {
    sink_text(gallery->page, "<div class=\"ranking\">\n");
    for (size_t rank = 1; rank <= gallery->population->sound_count; rank++) TRY(write_tile(gallery, rank));
    sink_text(gallery->page, "</div>\n");
    return true;
}

static void write_heading(const gallery *gallery) {
    const evolution *evolution = gallery->evolution;
    const population *population = gallery->population;
    sink *page = gallery->page;
    page_element(page, "h1", path_name(evolution->recipe->path));
    sink_format(page, "\n<p>%s of %llu evaluations", population->cells ? "A level for each cell, out" : "The best",
                (unsigned long long)evolution->earlier_evaluations + evolution->state.evaluations);
    if (gallery->has_scores) sink_format(page, ", by the %s ", population->is_minimizing ? "lowest" : "highest");
    if (evolution->search.objective) page_element(page, "code", evolution->search.objective);
    sink_text(page, evolution->search.score ? "score." : ".");
    if (population->cells > 0)
        sink_format(page, " %zu of %d cells are filled.", population->sound_count,
                    cells_along(&population->axes[0]) * cells_along(&population->axes[1]));
    sink_format(page, "</p>\n<p class=\"note\">%sChoose a level for its metrics%s.</p>\n",
                gallery->has_scores ? "The stronger a tile's colour, the better its score. " : "",
                gallery->command ? " and the command that writes it" : "");
}

bool gallery_write(output_set *set, const evolution *evolution, const char *path, const char *population) {
    gallery gallery = {output_set_open(set, path), evolution, &evolution->population,
                       .has_scores = evolution->objective || evolution->search.score};
    const char *title = text_format(&set->arena, "A search of %s", path_name(evolution->recipe->path));
    TRY(gallery.page && title && make_command(&set->arena, evolution, population, &gallery.command));
    page_open(gallery.page, title, web_gallery_css);
    write_heading(&gallery);
    sink_text(gallery.page, "<div class=\"gallery\">\n");
    TRY(evolution->population.cells > 0 ? write_grid(&gallery) : write_ranking(&gallery));
    sink_text(gallery.page, "<aside class=\"card\" id=\"chosen\" aria-live=\"polite\"></aside>\n</div>\n");
    page_close(gallery.page, (const char *const[]){web_gallery_js}, 1);
    return sink_is_sound(gallery.page);
}

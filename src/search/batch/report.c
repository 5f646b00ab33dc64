#include "search/batch/report.h"

#include "base/path.h"
#include "base/text.h"
#include "search/page.h"

extern const char web_batch_css[], web_batch_js[], web_charts_js[], web_statistics_js[];

typedef struct writer {
    arena *arena;
    sink *page;
    const batch_summary *summary;
    const batch_layout *layout;
    double *values; /* room for a column of the sample */
} writer;

/* With commas between the thousands. */
static number_string count_text(uint64_t count) {
    char digits[24] = "";
    number_string result = {""};
    text_append(digits, sizeof digits, "%llu", (unsigned long long)count);
    size_t left = 0;
    while (digits[left]) left++;
    for (const char *digit = digits; *digit; digit++)
        text_append(result.text, sizeof result.text, "%c%s", *digit, --left > 0 && left % 3 == 0 ? "," : "");
    return result;
}

static number_string percent_text(uint64_t part, uint64_t whole) {
    number_string result = number_rounded(whole ? floor(1e4 * (double)part / (double)whole + 0.5) / 100 : 0);
    text_append(result.text, sizeof result.text, "%%");
    return result;
}

static void write_cell(sink *page, const char *text) {
    sink_format(page, "<td class=\"number\">%s</td>", text);
}

static void write_number_cell(sink *page, double value) {
    write_cell(page, isfinite(value) ? number_rounded(value).text : "");
}

static void write_row_heading(sink *page, const char *text) {
    sink_text(page, "<tr><th scope=\"row\">");
    page_text(page, text);
    sink_text(page, "</th>");
}

static void write_column_heading(sink *page, const char *text) {
    sink_text(page, "<th scope=\"col\" class=\"number\">");
    page_text(page, text);
    sink_text(page, "</th>");
}

static void write_command(sink *page, const char *command) {
    sink_text(page, "<code class=\"command\">");
    page_text(page, command);
    sink_text(page, "</code>");
}

/* NAN if the sample has no such value. `variant` may be -1 for all. */
static double quantile_of(const writer *writer, size_t column, int32_t variant, double share) {
    size_t count = summary_sorted_values(writer->summary, column, variant, writer->values);
    return count > 0 ? summary_quantile(writer->values, count, share) : NAN;
}

/* ---- Sections ---- */

static void write_tile(sink *page, const char *figure, const char *unit, const char *label, bool is_warning) {
    sink_format(page, "<div class=\"card%s\"><dt>%s</dt><dd>%s%s</dd></div>\n", is_warning ? " warning" : "", label,
                figure, unit);
}

static void write_head(const writer *writer, const char *title, const report_facts *facts) {
    const batch_summary *summary = writer->summary;
    const variant_summary *all = &summary->all;
    sink *page = writer->page;
    sink_text(page, "<header>\n<p class=\"note\">Mapwright batch report");
    if (writer->layout->recipe) sink_format(page, " &middot; %s", writer->layout->recipe->generator->name);
    if (all->rows > 0)
        sink_format(page, " &middot; seeds %llu to %llu", (unsigned long long)summary->first_seed,
                    (unsigned long long)summary->last_seed);
    sink_text(page, "</p>\n");
    page_element(page, "h1", title);
    write_command(page, facts->command);
    sink_text(page, "\n<dl class=\"tiles\">\n");
    write_tile(page, count_text(all->rows).text, "", writer->layout->variant_count > 1 ? "Runs" : "Seeds", false);
    write_tile(page, percent_text(all->rows - all->failures, all->rows).text, "", "Succeeded", false);
    write_tile(page, count_text(all->failures).text, "", "Failed", all->failures > 0);
    if (all->levels > 0) {
        write_tile(page, number_rounded(quantile_of(writer, COLUMN_TOTAL, -1, 0.5)).text, " ms", "Median time",
                   false);
        write_tile(page, number_rounded(summary->slowest[0].value).text, " ms", "Slowest level", false);
    }
    sink_text(page, "</dl>\n<p class=\"note\" id=\"basis\">");
    if (facts->has_gaps) sink_text(page, "<strong>Some seeds are missing from the merged tables.</strong> ");
    if (all->levels > summary->sample.count)
        sink_format(
            page,
            "Charts, medians, percentiles and typical levels come from a <strong>sample of %s of the %s "
            "levels</strong>, picked by a hash of the seed. Counts, means, extremes and failures cover all.",
            count_text(summary->sample.count).text, count_text(all->levels).text);
    else
        sink_format(page, "Every figure covers all %s levels; nothing is sampled.", count_text(all->levels).text);
    if (all->levels < all->rows) sink_text(page, " A seed that gave no level counts only as a failure.");
    sink_text(page, " Times are wall times, and depend on the machine and its load.</p>\n</header>\n");
}

static void write_sweep(const writer *writer) {
    const batch_summary *summary = writer->summary;
    const batch_layout *layout = writer->layout;
    sink *page = writer->page;
    if (layout->variant_count < 2) return;
    sink_text(page, "<section id=\"sweep\"><h2>Side by side</h2>\n<p class=\"note\">The median of each time and "
                    "metric, for each swept value.</p>\n<div class=\"card scrolls\" tabindex=\"0\" role=\"group\" "
                    "aria-label=\"Swept values\"><table><thead><tr><td></td>");
    for (uint32_t i = 0; i < layout->variant_count; i++) write_column_heading(page, layout->variants[i].label);
    sink_text(page, "</tr></thead><tbody>\n");
    write_row_heading(page, "failed");
    for (const variant_summary *own = summary->variants; own < summary->variants + layout->variant_count; own++)
        sink_format(page, "<td class=\"number\">%s of %s</td>", count_text(own->failures).text,
                    count_text(own->rows).text);
    sink_text(page, "</tr>\n");
    for (size_t column = 0; column < summary->column_count; column++) {
        if (summary->columns[column].lowest.value == summary->columns[column].highest.value) continue;
        write_row_heading(page, summary->columns[column].name);
        for (uint32_t i = 0; i < layout->variant_count; i++)
            write_number_cell(page, quantile_of(writer, column, (int32_t)i, 0.5));
        sink_text(page, "</tr>\n");
    }
    sink_text(page, "</tbody></table></div></section>\n");
}

static void write_failures(const writer *writer) {
    const batch_summary *summary = writer->summary;
    sink *page = writer->page;
    uint64_t left = summary->all.failures;
    sink_text(page, "<section id=\"failures\"><h2>Failures</h2>\n<p class=\"note\">");
    sink_text(page, left ? "Grouped by message, with # for each number or id.</p>\n" : "No seed failed.</p>\n");
    for (size_t i = 0; i < summary->causes.count; i++) {
        const batch_cause *cause = &summary->causes.items[i];
        sink_format(
            page,
            "<div class=\"card cause\"><p><b>%s</b><span class=\"note\">%s of all<br>%s ms each</span></p><div>",
            count_text(cause->count).text, percent_text(cause->count, summary->all.rows).text,
            number_rounded(cause->milliseconds / (double)cause->count).text);
        page_element(page, "h3", cause_pattern(cause->message).message);
        sink_format(page, "<p class=\"note\">First at seed %llu: ", (unsigned long long)cause->seed);
        page_text(page, cause->message);
        sink_text(page, "</p>");
        write_command(page, cause->command);
        sink_text(page, "</div></div>\n");
        left -= cause->count < left ? cause->count : left;
    }
    if (left > 0) sink_format(page, "<p>Another %s failed for other causes.</p>\n", count_text(left).text);
    sink_text(page, "</section>\n");
}

static bool write_exhibit(const writer *writer, const exhibit *exhibit) {
    const batch_variant *variant = &writer->layout->variants[exhibit->pick.variant];
    unsigned long long seed = exhibit->pick.seed;
    sink *page = writer->page;
    const char *command = layout_command(writer->arena, writer->layout, "generate", variant);
    if (command)
        command = text_format(writer->arena, "%s --seed %llu%s -o %llu.png", command, seed,
                              variant->recipe ? page_view_flags(variant->recipe) : "", seed);
    TRY(command);
    sink_format(page, "<figure class=\"card\" data-seed=\"%llu\" data-hash=\"%s\">", seed,
                number_text_hash(exhibit->pick.hash).text);
    if (exhibit->picture) {
        sink_format(page, "<img alt=\"The level of seed %llu\" src=\"", seed);
        sink_text(page, exhibit->picture);
        sink_text(page, "\">");
    }
    sink_text(page, "<figcaption>");
    page_element(page, "h3", exhibit->title);
    sink_format(page, "<p class=\"note\">Seed %llu%s", seed, *variant->label ? ", " : "");
    page_text(page, variant->label);
    sink_text(page, "</p>");
    write_command(page, command);
    sink_text(page, "</figcaption></figure>\n");
    return true;
}

static bool write_gallery(const writer *writer, const batch_gallery *gallery) {
    static const char *const words[EXHIBIT_KINDS][3] = {
        {"typical", "Typical levels", "Those whose metrics are nearest to the medians."},
        {"extreme", "Extreme levels", "The ends of the metrics that reach furthest from their means."},
        {"slowest", "Slowest levels", "By the time to plan, build and check."},
    };
    for (size_t i = 0; i < gallery->count; i++) {
        exhibit_kind kind = gallery->items[i].kind;
        if (i == 0 || gallery->items[i - 1].kind != kind)
            sink_format(writer->page,
                        "<section id=\"%s\"><h2>%s</h2>\n<p class=\"note\">%s%s</p>\n<div class=\"cards\">\n",
                        words[kind][0], words[kind][1], words[kind][2],
                        gallery->items[i].picture ? "" : " A picture needs the recipe that made the level.");
        TRY(write_exhibit(writer, &gallery->items[i]));
        if (i + 1 == gallery->count || gallery->items[i + 1].kind != kind)
            sink_text(writer->page, "</div></section>\n");
    }
    return true;
}

static void write_figures(const writer *writer) {
    static const char *const headings[] = {"Lowest", "25%", "Median", "75%", "99%", "Highest", "Mean", "Deviation"};
    static const double shares[] = {0.25, 0.5, 0.75, 0.99};
    const batch_summary *summary = writer->summary;
    sink *page = writer->page;
    sink_text(page, "<section id=\"figures\"><h2>Figures</h2>\n<div class=\"card scrolls\" tabindex=\"0\" "
                    "role=\"group\" aria-label=\"Figures\"><table><thead><tr><td></td>");
    for (size_t i = 0; i < COUNT_OF(headings); i++) write_column_heading(page, headings[i]);
    sink_text(page, "</tr></thead><tbody>\n");
    for (size_t i = 0; i < summary->column_count; i++) {
        const column_summary *column = &summary->columns[i];
        if (column->count == 0) continue;
        size_t count = summary_sorted_values(summary, i, -1, writer->values);
        write_row_heading(page, column->name);
        write_number_cell(page, column->lowest.value);
        for (size_t k = 0; k < COUNT_OF(shares); k++)
            write_number_cell(page, count > 0 ? summary_quantile(writer->values, count, shares[k]) : NAN);
        write_number_cell(page, column->highest.value);
        write_number_cell(page, column->mean);
        write_number_cell(page, summary_deviation(column));
        sink_text(page, "</tr>\n");
    }
    sink_text(page, "</tbody></table></div></section>\n");
}

static bool write_page(writer *writer, const batch_gallery *gallery, const report_facts *facts) {
    const char *const scripts[] = {web_statistics_js, web_charts_js, web_batch_js};
    const batch_summary *summary = writer->summary;
    const char *title = writer->layout->path ? path_name(writer->layout->path) : "Merged tables";
    const char *data = report_data(writer->arena, summary, facts);
    bool has_levels = summary->all.levels > 0;
    TRY(data && ALLOCATE(writer->arena, writer->values, summary->sample.count));
    page_open(writer->page, title, web_batch_css);
    write_head(writer, title, facts);
    write_sweep(writer);
    if (summary->all.failures > 0) write_failures(writer);
    if (has_levels) {
        sink_text(writer->page,
                  "<div id=\"charts\"><noscript><p>The charts need JavaScript.</p></noscript></div>\n");
        TRY(write_gallery(writer, gallery));
        write_figures(writer);
        page_data(writer->page, "sample", data);
    }
    if (summary->all.failures == 0) write_failures(writer);
    page_close(writer->page, scripts, has_levels ? COUNT_OF(scripts) : 0);
    return sink_is_sound(writer->page);
}

bool report_write_page(sink *page, const batch_summary *summary, const batch_gallery *gallery,
                       const report_facts *facts) {
    arena scratch = arena_make(summary->layout->arena->context);
    writer writer = {&scratch, page, summary, summary->layout, NULL};
    bool is_written = write_page(&writer, gallery, facts);
    arena_free(&scratch);
    return is_written;
}

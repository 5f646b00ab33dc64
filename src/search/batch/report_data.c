/* A column of the sample is its distinct values, and a text with a few digits a row that picks one of them. That
 * is about a third of the size of a plain array. web/batch.js reads it. */
#include "search/batch/report.h"

#include "base/text.h"

#include <string.h>

enum { BASE = 64, FIRST_DIGIT = '?' }; /* they end at '~' */

/* Four digits are more than a chart shows, unless the values differ only beyond those. */
static double as_charted(const column_summary *column, double value) {
    double low = column->lowest.value, high = column->highest.value;
    if (value != floor(value) && high - low > 0.05 * greater(fabs(low), fabs(high)))
        (void)number_parse(number_rounded(value).text, &value);
    return value;
}

static size_t place_among(const double *values, size_t count, double value) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = (low + high) / 2;
        if (values[middle] < value)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A row without a value has the index after the last. */
static void write_column(json_writer *writer, const batch_summary *summary, size_t index, double *values,
                         char *digits) {
    const column_summary *column = &summary->columns[index];
    size_t count = summary_sorted_values(summary, index, -1, values), distinct = 0;
    for (size_t i = 0; i < count; i++) {
        double value = as_charted(column, values[i]);
        if (distinct == 0 || value > values[distinct - 1]) values[distinct++] = value;
    }
    size_t width = distinct < BASE ? 1 : distinct < (size_t)BASE * BASE ? 2 : 3;
    for (size_t i = 0; i < summary->sample.count; i++) {
        double value = summary->sample.items[i].values[index];
        size_t place = isnan(value) ? distinct : place_among(values, distinct, as_charted(column, value));
        for (size_t k = width; k-- > 0; place /= BASE) digits[i * width + k] = (char)(FIRST_DIGIT + place % BASE);
    }
    digits[summary->sample.count * width] = '\0';
    json_open_object(writer, NULL);
    json_put_text(writer, "name", column->name);
    json_put_bool(writer, "isTime", index < COLUMN_METRICS);
    json_put_numbers(writer, "distinct", values, distinct);
    json_put_text(writer, "rows", distinct == 1 && count == summary->sample.count ? "" : digits);
    json_close_object(writer);
}

static bool write_variants(arena *arena, json_writer *writer, const batch_summary *summary, char *digits) {
    const batch_layout *layout = summary->layout;
    json_open_array(writer, "variants");
    for (const batch_variant *variant = layout->variants; variant < layout->variants + layout->variant_count;
         variant++) {
        const char *command = layout_command(arena, layout, "generate", variant);
        TRY(command);
        json_open_object(writer, NULL);
        json_put_text(writer, "label", layout->keys.count == 1 ? variant->values[0] : variant->label);
        json_put_text(writer, "command", command);
        json_close_object(writer);
    }
    json_close_array(writer);
    size_t count = layout->variant_count > 1 ? summary->sample.count : 0;
    for (size_t i = 0; i < count; i++) digits[i] = (char)(FIRST_DIGIT + summary->sample.items[i].variant);
    digits[count] = '\0';
    json_put_text(writer, "variantRows", digits);
    json_put_text(writer, "swept", layout->keys.count == 1 ? layout->keys.items[0] : "settings");
    return true;
}

/* Each seed as its step from the one before, in a text, as a script's numbers have only 53 bits. */
static bool write_seeds(arena *arena, json_writer *writer, const batch_summary *summary) {
    sink *steps = sink_in_memory(arena);
    bytes text;
    TRY(steps);
    const sampled_row *rows = summary->sample.items;
    for (size_t i = 0; i < summary->sample.count; i++)
        sink_format(steps, "%s%llu", i ? " " : "", (unsigned long long)(rows[i].seed - (i ? rows[i - 1].seed : 0)));
    TRY(sink_contents(steps, &text));
    json_put_text(writer, "seedSteps", (const char *)text.data);
    return true;
}

static bool write_data(arena *arena, json_writer *writer, const batch_summary *summary, const report_facts *facts) {
    double *values;
    char *digits;
    TRY(ALLOCATE(arena, values, summary->sample.count) && ALLOCATE(arena, digits, 3 * summary->sample.count + 1));
    json_open_object(writer, NULL);
    json_open_array(writer, "compared");
    for (size_t i = 0; facts->has_choice && i < 2; i++) json_put_integer(writer, NULL, (int64_t)facts->compared[i]);
    json_close_array(writer);
    TRY(write_variants(arena, writer, summary, digits) && write_seeds(arena, writer, summary));
    json_open_array(writer, "columns");
    for (size_t i = 0; i < summary->column_count; i++) write_column(writer, summary, i, values, digits);
    json_close_array(writer);
    json_close_object(writer);
    return true;
}

const char *report_data(arena *arena, const batch_summary *summary, const report_facts *facts) {
    json_writer writer = {.sink = sink_in_memory(arena)};
    bytes text;
    return writer.sink && write_data(arena, &writer, summary, facts) && sink_contents(writer.sink, &text)
               ? (const char *)text.data
               : NULL;
}

bool report_choose_columns(report_facts *facts, const batch_summary *summary, const char *compare) {
    arena *arena = summary->layout->arena;
    if (!compare) return true;
    const char *comma = strchr(compare, ',');
    if (!comma)
        return fail(arena->context, MW_ERROR_USAGE, "compare \"%s\": name two times or metrics, such as plan_ms,%s",
                    compare, summary->columns[summary->column_count - 1].name);
    const char *names[2] = {text_copy_span(arena, compare, (size_t)(comma - compare)),
                            comma + 1 + strspn(comma + 1, " ")};
    TRY(names[0]);
    for (size_t i = 0; i < 2; i++) {
        char known[600] = "";
        size_t index = 0;
        for (; index < summary->column_count && !text_equals_loosely(summary->columns[index].name, names[i]);
             index++)
            text_append(known, sizeof known, "%s%s", index ? ", " : "", summary->columns[index].name);
        if (index == summary->column_count)
            return fail(arena->context, MW_ERROR_USAGE, "compare \"%s\": there is no \"%s\"; use two of %s",
                        compare, names[i], known);
        facts->compared[i] = index;
    }
    facts->has_choice = true;
    return true;
}

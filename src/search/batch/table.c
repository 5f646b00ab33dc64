#include "search/batch/table.h"

#include "base/hash.h"
#include "base/os.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { COLUMN_SEED, COLUMN_OK, COLUMN_HASH, COLUMN_TIMES, LEADING_COUNT = COLUMN_TIMES + TIME_COUNT };
enum { LONGEST_LINE = 1 << 20 };

static const char *const leading[LEADING_COUNT] = {"seed", "ok", "hash", "plan_ms", "build_ms", "check_ms"};

/* In front of a swept key, which a metric may share its name with. */
#define SWEPT "set:"

/* A spreadsheet would run such a text as a formula, unless an apostrophe comes first. One that starts with an
 * apostrophe is treated alike, so that reading can tell the two apart. */
static bool needs_guard(const char *text) {
    double number;
    text += strspn(text, " ");
    return *text && strchr("=+-@\t\r\n'", *text) && !number_parse(text, &number);
}

/* ---- Writing ---- */

/* Semicolons and tabs are quoted too, as some spreadsheets split at them. */
static void write_text(sink *table, const char *lead, const char *text) {
    bool is_quoted = strpbrk(text, ",;\"\t\r\n") || *text == ' ' || text_ends_loosely(text, " ");
    sink_text(table, is_quoted ? ",\"" : ",");
    sink_text(table, !*lead && needs_guard(text) ? "'" : lead);
    for (; *text; text++) sink_write(table, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    sink_text(table, is_quoted ? "\"" : "");
}

static void write_number(sink *table, double value) {
    sink_text(table, ",");
    if (isfinite(value)) sink_text(table, number_text(value).text);
}

void table_write_header(sink *table, const batch_layout *layout) {
    sink_text(table, leading[0]);
    for (size_t i = 1; i < LEADING_COUNT; i++) write_text(table, "", leading[i]);
    for (size_t i = 0; i < layout->metrics.count; i++) write_text(table, "", layout->metrics.items[i]);
    for (size_t i = 0; i < layout->keys.count; i++) write_text(table, SWEPT, layout->keys.items[i]);
    sink_text(table, "\n");
}

void table_write_row(sink *table, const batch_layout *layout, const batch_row *row) {
    sink_format(table, "%llu,%d,", (unsigned long long)row->seed, row->status == MW_OK);
    if (row->has_level) sink_text(table, number_text_hash(row->hash).text);
    for (size_t i = 0; i < TIME_COUNT; i++) write_number(table, row->milliseconds[i]);
    for (size_t i = 0; i < layout->metrics.count; i++) write_number(table, row->metrics[i]);
    for (size_t i = 0; i < layout->keys.count; i++) write_text(table, "", layout->variants[row->variant].values[i]);
    sink_text(table, "\n");
}

uint64_t table_hash_row(uint64_t hash, const batch_row *row) {
    return hash_integer(hash_integer(hash_integer(hash, row->seed), row->hash), row->status == MW_OK);
}

/* ---- Lines ---- */

#define fail_in(reader, ...)                                                                                       \
    (context_record((reader)->layout->arena->context, MW_ERROR_INPUT, __VA_ARGS__), locate(reader), false)

static void locate(const table_reader *reader) {
    context_prefix(reader->layout->arena->context, "%s:%llu: ", reader->path, (unsigned long long)reader->line);
}

static int take_byte(table_reader *reader) {
    if (reader->file) return getc(reader->file);
    if (reader->rest.size == 0) return EOF;
    reader->rest.size--;
    return *reader->rest.data++;
}

static bool end_field(table_reader *reader) {
    reader->text.count = reader->field_end;
    return LIST_PUSH(reader->layout->arena, reader->text, '\0');
}

/* Spaces round a field count only within quotes. */
static bool add_letter(table_reader *reader, char letter, bool is_quoted) {
    bool is_padding = !is_quoted && (letter == ' ' || letter == '\t');
    if (is_padding && reader->text.count == reader->starts.items[reader->starts.count - 1]) return true;
    TRY(LIST_PUSH(reader->layout->arena, reader->text, letter));
    if (!is_padding) reader->field_end = reader->text.count;
    return true;
}

static bool start_field(table_reader *reader) {
    arena *arena = reader->layout->arena;
    if (reader->starts.count > 0) TRY(end_field(reader));
    reader->field_end = reader->text.count;
    return LIST_PUSH(arena, reader->starts, reader->text.count);
}

/* Leaves no fields at the end of the file. Lines with nothing but commas and spaces are passed over. */
static bool read_line(table_reader *reader) {
    arena *arena = reader->layout->arena;
    bool is_quoted = false, is_blank = true;
    for (int letter, before = '\n';; before = letter) {
        if (is_blank && !is_quoted && (before == '\n' || before == '\r')) {
            reader->text.count = reader->starts.count = 0;
            reader->line = reader->next_line;
            TRY(start_field(reader));
        }
        letter = take_byte(reader);
        reader->next_line += letter == '\n';
        if (letter == EOF || (!is_quoted && !is_blank && (letter == '\n' || letter == '\r'))) break;
        if (letter == 0) return fail_in(reader, "is not a table in UTF-8; give the .csv as the batch wrote it");
        if (reader->text.count > LONGEST_LINE)
            return fail_in(reader, "a row is longer than 1 MiB; look for a quote that is not closed");
        is_blank = is_blank && strchr(", \t\r\n", letter);
        if (letter == '"') is_quoted = !is_quoted;
        if (letter == ',' && !is_quoted)
            TRY(start_field(reader));
        else if (letter != '"' || (is_quoted && before == '"'))
            TRY(add_letter(reader, (char)letter, is_quoted));
    }
    if (reader->file && ferror(reader->file))
        return fail(arena->context, MW_ERROR_IO, "%s: cannot be read: %s", reader->path, os_reason());
    if (is_quoted) return fail_in(reader, "a quote is never closed; the table may have been cut short");
    if (is_blank) reader->starts.count = 0;
    return end_field(reader);
}

static const char *field(const table_reader *reader, size_t column) {
    const char *text = reader->text.items + reader->starts.items[column];
    return text + (*text == '\'' && needs_guard(text + 1));
}

/* A spreadsheet may end each line with a comma. */
static void drop_empty_fields(table_reader *reader, size_t kept) {
    while (reader->starts.count > kept && !*field(reader, reader->starts.count - 1)) reader->starts.count--;
}

/* ---- The header ---- */

static size_t column_count(const batch_layout *layout) {
    return LEADING_COUNT + layout->metrics.count + layout->keys.count;
}

static const char *column_name(const batch_layout *layout, size_t column) {
    size_t keys = LEADING_COUNT + layout->metrics.count;
    if (column < keys)
        return column < LEADING_COUNT ? leading[column] : layout->metrics.items[column - LEADING_COUNT];
    return text_format(layout->arena, SWEPT "%s", layout->keys.items[column - keys]);
}

static bool take_columns(table_reader *reader) {
    batch_layout *layout = reader->layout;
    size_t keys = reader->starts.count;
    while (keys > LEADING_COUNT && text_starts_loosely(field(reader, keys - 1), SWEPT)) keys--;
    for (size_t i = LEADING_COUNT; i < reader->starts.count; i++) {
        const char *name = text_copy(layout->arena, field(reader, i) + (i < keys ? 0 : strlen(SWEPT)));
        text_list *names = i < keys ? &layout->metrics : &layout->keys;
        TRY(name && LIST_PUSH(layout->arena, *names, name));
    }
    return true;
}

static bool match_columns(table_reader *reader, const char *first) {
    size_t own = reader->starts.count, wanted = column_count(reader->layout);
    for (size_t i = LEADING_COUNT; i < own || i < wanted; i++) {
        const char *name = i < wanted ? column_name(reader->layout, i) : "";
        TRY(name);
        if (i < own && i < wanted && text_equals_loosely(field(reader, i), name)) continue;
        return fail_in(reader,
                       "column %zu is \"%.80s\" here, but \"%.80s\" in %s; merge tables of one recipe and sweep",
                       i + 1, i < own ? field(reader, i) : "", name, first);
    }
    return true;
}

/* A table as the batch wrote it is read bit by bit, as it may be large. One with a byte order mark is read whole.
 */
static bool open_file(table_reader *reader) {
    arena *arena = reader->layout->arena;
    if (!arena->context->call.reader.open) {
        uint64_t size;
        const char *reason;
        reader->file = os_open_to_read(reader->path, &size, &reason);
        if (!reader->file) return fail(arena->context, MW_ERROR_IO, "%s: cannot be read: %s", reader->path, reason);
        if (ungetc(getc(reader->file), reader->file) < 0x80) return true;
        table_close(reader);
    }
    return input_read(arena, reader->path, &reader->rest) && input_as_utf8(arena, &reader->rest);
}

bool table_open(table_reader *reader, batch_layout *layout, const char *path, const char *first) {
    arena *arena = layout->arena;
    *reader = (table_reader){.layout = layout, .path = path, .next_line = 1};
    TRY(open_file(reader) && read_line(reader));
    drop_empty_fields(reader, 0);
    for (size_t i = 0; i < LEADING_COUNT; i++)
        if (i >= reader->starts.count || !text_equals_loosely(field(reader, i), leading[i]))
            return fail_in(reader, "is not the table of a batch, which starts \"seed,ok,hash,plan_ms,build_ms,"
                                   "check_ms\" with commas between; give the .csv as the batch wrote it");
    TRY(first ? match_columns(reader, first) : take_columns(reader));
    return ALLOCATE(arena, reader->metrics, layout->metrics.count) &&
           ALLOCATE(arena, reader->values, layout->keys.count);
}

void table_close(table_reader *reader) {
    if (reader->file) (void)fclose(reader->file);
    reader->file = NULL;
}

/* ---- Rows ---- */

static bool refuse_field(table_reader *reader, size_t column, const char *wanted) {
    return fail_in(reader, "\"%.80s\" must be %s, not \"%.80s\"; give the .csv as the batch wrote it",
                   column_name(reader->layout, column), wanted, field(reader, column));
}

static bool read_outcome(table_reader *reader, batch_row *row) {
    const char *ok = field(reader, COLUMN_OK), *hash = field(reader, COLUMN_HASH);
    bool is_ok = strcmp(ok, "1") == 0;
    if (!number_parse_unsigned(field(reader, COLUMN_SEED), &row->seed))
        return refuse_field(reader, COLUMN_SEED, "a whole number");
    if (!is_ok && strcmp(ok, "0") != 0) return refuse_field(reader, COLUMN_OK, "1 or 0");
    row->has_level = is_ok || *hash;
    if (row->has_level && (strspn(hash, "0123456789abcdefABCDEF") != 16 || hash[16]))
        return refuse_field(reader, COLUMN_HASH, "16 hexadecimal digits");
    row->hash = strtoull(hash, NULL, 16);
    row->status = is_ok ? MW_OK : row->has_level ? MW_ERROR_CHECK : MW_ERROR_RULES;
    return true;
}

bool table_next(table_reader *reader) {
    batch_layout *layout = reader->layout;
    batch_row *row = &reader->row;
    TRY(read_line(reader));
    reader->has_row = reader->starts.count > 0;
    if (!reader->has_row) return true;
    drop_empty_fields(reader, column_count(layout));
    if (reader->starts.count != column_count(layout))
        return fail_in(reader, "has %zu fields where the header has %zu; the table may have been cut short",
                       reader->starts.count, column_count(layout));
    *row = (batch_row){.metrics = reader->metrics};
    TRY(read_outcome(reader, row));
    size_t column = COLUMN_TIMES;
    for (size_t i = 0; i < TIME_COUNT; i++, column++)
        if (!number_parse(field(reader, column), &row->milliseconds[i]) || row->milliseconds[i] < 0 ||
            row->milliseconds[i] > 1e15)
            return refuse_field(reader, column, "a time in milliseconds");
    for (size_t i = 0; i < layout->metrics.count; i++, column++) {
        reader->metrics[i] = NAN;
        if (*field(reader, column) && !number_parse(field(reader, column), &reader->metrics[i]))
            return refuse_field(reader, column, "a number");
    }
    for (size_t i = 0; i < layout->keys.count; i++, column++) reader->values[i] = field(reader, column);
    if (layout_find_variant(layout, reader->values, &row->variant)) return true;
    locate(reader);
    return false;
}

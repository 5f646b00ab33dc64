#include "formats/lattice_text.h"

#include "base/text.h"

#include <string.h>

enum { MOST_FIELDS = 16, FORMAT = 1 };

typedef struct reader {
    context *context;
    const char *path;
    uint32_t line;
    size_t columns[3]; /* of x, y and z */
    size_t width;      /* fields in a row */
    bool has_titles;
    struct doubtful {
        const char *text;
        uint32_t line;
    } doubtful[2];          /* the first value like 1.024, and the first like 1,024 */
    bool has_decimal_comma; /* in a value where it cannot mark thousands */
} reader;

/* Only ASCII matters here, and the hard spaces that spreadsheets put in numbers. */
static char *as_ascii(arena *arena, bytes file) {
    char *text = input_as_text(arena, file);
    for (uint8_t *letter = (uint8_t *)text; letter && *letter; letter++) {
        bool is_hard_space = letter[0] == 0xa0 || (letter[0] == 0xc2 && letter[1] == 0xa0);
        if (*letter > 127) *letter = is_hard_space ? ' ' : '?';
    }
    return text;
}

/* What parts the fields: semicolons or tabs if the line has any, then spaces if a comma is not next to them
 * and could be a decimal one. */
static const char *find_separators(const char *line) {
    if (strchr(line, ';')) return ";";
    if (strchr(line, '\t') && !strstr(line, ",\t")) return "\t";
    return strchr(line, ',') && (!strchr(line, ' ') || strstr(line, ", ") || strstr(line, " ,") ||
                                 strstr(line, ",\t") || strchr(line, '"') || !strpbrk(line, "0123456789"))
               ? ","
               : " ";
}

static size_t split(char *line, char *fields[MOST_FIELDS]) {
    line += strspn(line, " ");
    for (size_t end = strlen(line); end > 0 && strchr(" \t", line[end - 1]);) line[--end] = '\0';
    char separator = *find_separators(line);
    size_t count = 0;
    for (bool is_last = false; !is_last && count < MOST_FIELDS; line++) {
        char *out = fields[count++] = line += strspn(line, separator == '\t' ? " " : " \t");
        for (bool is_quoted = false; *line && (is_quoted || *line != separator); line++) {
            if (*line == '"') is_quoted = !is_quoted;
            if (*line != '"') *out++ = *line;
        }
        is_last = !*line;
        while (out > fields[count - 1] && strchr(" \t", out[-1])) out--;
        *out = '\0';
    }
    while (count > 0 && !*fields[count - 1]) count--;
    return count;
}

static bool parse_field(const char *field, double *value) {
    char copy[64] = "";
    text_append(copy, sizeof copy, "%s", field);
    char *comma = strchr(copy, ',');
    if (comma) *comma = '.';
    return strlen(field) < sizeof copy && number_parse(copy, value);
}

static bool has_thousands_form(const char *field, char mark) {
    field += *field == '-' || *field == '+';
    size_t digits = strspn(field, "0123456789");
    return *field != '0' && digits >= 1 && digits <= 3 && field[digits] == mark && strlen(field + digits) == 4;
}

static void note_marks(reader *reader, const char *field) {
    if (!strchr(field, ',') && !has_thousands_form(field, '.')) return;
    bool is_comma = strchr(field, ',') != NULL;
    if (is_comma && !has_thousands_form(field, ','))
        reader->has_decimal_comma = true;
    else if (!reader->doubtful[is_comma].text)
        reader->doubtful[is_comma] = (struct doubtful){field, reader->line};
}

/* 1,024 is a decimal only where other values have decimal commas, and 1.024 only where none has. */
static bool check_marks(const reader *reader) {
    struct doubtful value = reader->doubtful[!reader->has_decimal_comma];
    return !value.text ||
           fail(reader->context, MW_ERROR_INPUT,
                "%s:%u: \"%s\" could be a decimal or thousands; write every decimal with a full stop, and no "
                "mark between thousands",
                reader->path, value.line, value.text);
}

static bool is_letter(char letter) {
    return text_lower(letter) >= 'a' && text_lower(letter) <= 'z';
}

/* From 0 for x, as in "X (m)", "pos_x" and "PosX"; -1 for a title that names no axis, or only in passing. */
static int axis_of(const char *title) {
    int spaces = 0;
    for (const char *at = title; *at && spaces < 2; spaces += *at++ == ' ') {
        int axis = text_lower(*at) - 'x';
        bool begins_word = at == title || !is_letter(at[-1]) || (*at <= 'Z' && at[-1] >= 'a');
        bool ends_word = !is_letter(at[1]) || (at == title && *at >= 'a' && at[1] <= 'Z');
        if (axis >= 0 && axis < 3 && begins_word && ends_word) return axis;
    }
    return -1;
}

static bool names_each_axis(char **fields, size_t count) {
    unsigned axes = 0;
    for (size_t i = 0; i < count; i++) axes |= 1u << (axis_of(fields[i]) + 1);
    return count == 3 && axes == 14;
}

/* A title row may give the columns in any order, and have others. */
static bool read_titles(reader *reader, char **fields, size_t count) {
    size_t columns[3] = {count, count, count}, height = count, named = 0;
    for (size_t i = 0; i < count; i++) {
        /* Of "x" and "normal_x", the first is meant. */
        int axis = axis_of(fields[i]);
        if (axis >= 0 && (columns[axis] == count || text_lower(fields[i][0]) == 'x' + axis)) columns[axis] = i;
        if (text_starts_loosely(fields[i], "height") && height == count) height = i;
    }
    bool is_out_of_place = columns[1] < count && height < count;
    if (columns[1] == count) columns[1] = height;
    for (size_t axis = 0; axis < 3; axis++) {
        named += columns[axis] < count;
        is_out_of_place |= columns[axis] < count && columns[axis] != axis;
    }
    if (named == 3) {
        memcpy(reader->columns, columns, sizeof columns);
        reader->width = count, reader->has_titles = true;
    }
    return named != 2 || !is_out_of_place ||
           fail(reader->context, MW_ERROR_INPUT,
                "%s:%u: no column is named %c; name them x, y and z, of which y is the height", reader->path,
                reader->line,
                columns[0] == count   ? 'x'
                : columns[1] == count ? 'y'
                                      : 'z');
}

static bool read_format(const reader *reader, const char *field) {
    uint64_t format;
    return (number_parse_unsigned(field, &format) && format == FORMAT) ||
           fail(reader->context, MW_ERROR_INPUT,
                "%s:%u: format %.40s is newer than this release reads (%d); update Mapwright", reader->path,
                reader->line, field, FORMAT);
}

static bool read_row(reader *reader, char **fields, size_t count, vec3 *point) {
    double values[3];
    for (int axis = 0; axis < 3; axis++) {
        if (reader->columns[axis] >= count || count > reader->width)
            return fail(reader->context, MW_ERROR_INPUT, "%s:%u: has %zu values, and a point has %zu: x, y and z%s",
                        reader->path, reader->line, count, reader->width,
                        count > reader->width ? ". With decimal commas, put semicolons between them" : "");
        if (!parse_field(fields[reader->columns[axis]], &values[axis]))
            return fail(reader->context, MW_ERROR_INPUT, "%s:%u: %c is \"%.40s\", which is not a number",
                        reader->path, reader->line, 'x' + axis, fields[reader->columns[axis]]);
        note_marks(reader, fields[reader->columns[axis]]);
    }
    *point = vec3_from_doubles(values);
    return true;
}

/* Not a row of spoilt values, such as "0m 4m 0m". */
static bool is_title(char **fields, size_t count) {
    double value;
    size_t near_numbers = 0;
    for (size_t i = 0; i < count; i++) {
        TRY(!parse_field(fields[i], &value));
        near_numbers += strspn(fields[i] + (*fields[i] == '-'), "0123456789#") > 0;
    }
    return near_numbers < 2;
}

/* Returns the comment, or NULL. A spreadsheet's error in a cell is none. */
static char *cut_comment(char *line) {
    static const char *const errors[] = {"#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NUM!", "#NAME?", "#NULL!"};
    for (char *mark = strchr(line, '#'); mark; mark = strchr(mark + 1, '#')) {
        bool is_error = false;
        for (size_t i = 0; i < COUNT_OF(errors); i++) is_error |= text_starts_loosely(mark, errors[i]);
        if (is_error) continue;
        *mark = '\0';
        return mark + 1;
    }
    return NULL;
}

bool lattice_text_read(arena *arena, const char *path, bytes text, lattice_rows *rows) {
    reader reader = {.context = arena->context, .path = path, .columns = {0, 1, 2}, .width = 3};
    char *next = as_ascii(arena, text), *fields[MOST_FIELDS];
    TRY(next);
    *rows = (lattice_rows){0};
    while (*next) {
        char *line = next, *end = line + strcspn(line, "\n");
        next = end + (*end != '\0');
        *end = '\0';
        char *comment = cut_comment(line);
        reader.line++;
        size_t count = split(line, fields);
        lattice_row row = {.line = reader.line};
        /* NumPy and gnuplot put the titles in a comment. */
        if (count == 0 && comment && rows->count == 0 && !reader.has_titles &&
            names_each_axis(fields, split(comment, fields)))
            TRY(read_titles(&reader, fields, 3));
        if (count == 0) continue;
        if (count == 2 && (text_equals_loosely(fields[0], "format") || text_equals_loosely(fields[0], "format:")) &&
            !is_title(fields, count))
            TRY(read_format(&reader, fields[1]));
        else if (rows->count == 0 && is_title(fields, count))
            TRY(read_titles(&reader, fields, count));
        else
            TRY(read_row(&reader, fields, count, &row.point) && LIST_PUSH(arena, *rows, row));
    }
    TRY(check_marks(&reader));
    return rows->count > 0 ||
           fail(reader.context, MW_ERROR_INPUT, "%s: has no points; give x, y and z on each line", path);
}

bool lattice_text_write(output_set *set, const mw_level *level, const char *path) {
    const mw_height_field *field = level->height_field;
    if (!field)
        return fail(set->arena.context, MW_ERROR_USAGE, "%s: holds a terrain's lattice, and this is a %s level",
                    path, level->generator);
    const char *gap = text_ends_loosely(path, ".csv") ? "," : " ";
    sink *sink = output_set_open(set, path);
    TRY(sink);
    sink_format(sink, "x%sy%sz\n", gap, gap);
    for (size_t i = 0; i < (size_t)field->lattice_columns * field->lattice_rows; i++) {
        const double *point = field->lattice + 3 * i;
        sink_format(sink, "%s%s%s%s%s\n", number_text(point[0]).text, gap, number_text(point[1]).text, gap,
                    number_text(point[2]).text);
    }
    return sink_is_sound(sink);
}

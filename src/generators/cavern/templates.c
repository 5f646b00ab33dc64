/* Reads rooms that are drawn as text. */
#include "generators/cavern/cavern.h"

#include "base/hash.h"
#include "base/text.h"

#include <string.h>

int tile_of_letter(char letter) {
    switch (letter) {
    case '.':
        return MW_TILE_OPEN;
    case '#':
        return MW_TILE_SOLID;
    case '~':
        return MW_TILE_LAVA;
    case '^':
    case 'v':
    case 'V':
        return MW_TILE_SPIKES;
    case '?':
        return TILE_ANY;
    default:
        return -1;
    }
}

typedef struct drawing {
    const cavern_terms *terms;
    uint8_t *tiles;
    int32_t width, height;
} drawing;

/* Records an error without a place. Blank lines and the spaces round a row do not count. */
static bool add_row(context *context, drawing *drawing, const char *line, size_t length) {
    while (length > 0 && strchr(" \t", line[length - 1])) length--;
    while (length > 0 && strchr(" \t", *line)) line++, length--;
    if (length == 0) return true;
    for (size_t i = 0; i < length; i++) {
        if (tile_of_letter(line[i]) >= 0) continue;
        char letter[8] = "";
        size_t size = text_character_size(line + i);
        text_append(letter, sizeof letter, "%.*s", size > 0 ? (int)size : 1, line + i);
        text_make_printable(letter);
        return fail(
            context, MW_ERROR_INPUT,
            "\"%s\", at place %zu of the row, is no tile; use # solid, . open, ~ lava, ^ or v spikes, ? any",
            letter, i + 1);
    }
    if (length > (size_t)drawing->terms->width || drawing->height == drawing->terms->height)
        return fail(context, MW_ERROR_INPUT,
                    "the template is larger than a room of %d x %d tiles; see \"room_size\"", drawing->terms->width,
                    drawing->terms->height);
    if (drawing->height > 0 && length != (size_t)drawing->width)
        return fail(context, MW_ERROR_INPUT, "this row has %zu tiles, and those above it have %d", length,
                    drawing->width);
    drawing->width = (int32_t)length;
    for (size_t i = 0; i < length; i++)
        drawing->tiles[(size_t)drawing->height * length + i] = (uint8_t)tile_of_letter(line[i]);
    drawing->height++;
    return true;
}

/* `line` counts the lines that were begun. */
static bool add_rows(context *context, drawing *drawing, const char *text, uint32_t *line) {
    while (*text) {
        size_t length = strcspn(text, "\r\n");
        ++*line;
        TRY(add_row(context, drawing, text, length));
        text += length;
        text += text[0] == '\r' && text[1] == '\n' ? 2 : *text != '\0';
    }
    return true;
}

static bool read_file(mw_recipe *recipe, const template_options *options, drawing *drawing) {
    context *context = recipe->arena.context;
    bytes file;
    uint32_t line = 0;
    if (strchr(options->file, '\n'))
        return fail_at(context, options->source, "this is read as a file's name; put \"rows: |\" before a drawing");
    if (!input_read_asset(&recipe->arena, &recipe->assets, options->file, &file)) {
        document_locate(context, option_place(options->source, "file"), false);
        return false;
    }
    const char *text = input_as_text(&recipe->arena, file);
    TRY(text);
    if (!add_rows(context, drawing, text, &line)) {
        context_prefix(context, "%s:%u: ", options->file, line);
        return false;
    }
    size_t count = (size_t)drawing->width * drawing->height;
    asset_set_hash(&recipe->assets, options->file, hash_bytes((uint64_t)drawing->width, drawing->tiles, count));
    return true;
}

static bool read_rows(context *context, const template_options *options, drawing *drawing) {
    const document *rows = option_place(options->source, "rows");
    if (rows->kind == DOCUMENT_SCALAR && rows->key_line > 0 && rows->line > rows->key_line)
        warn(context, "%s:%u: write \"rows: |\"; without the bar, a row that begins with # is lost as a comment",
             rows->file, rows->key_line);
    for (size_t i = 0; i < options->rows.count; i++) {
        uint32_t line = 0;
        if (add_rows(context, drawing, options->rows.items[i], &line)) continue;
        if (line > 1) context_prefix(context, "in row %u: ", line);
        document_locate(context, rows->kind == DOCUMENT_LIST ? rows->children.items[i] : rows, false);
        return false;
    }
    return true;
}

static bool may_be(const drawing *drawing, int32_t x, int32_t y, mw_tile tile) {
    if (x < 0 || y < 0 || x >= drawing->width || y >= drawing->height) return true;
    uint8_t drawn = drawing->tiles[y * drawing->width + x];
    return drawn == tile || drawn == TILE_ANY;
}

/* The promise that the tile breaks whatever the solver does, or NULL. */
static const char *misplacement(const drawing *drawing, int32_t x, int32_t y) {
    uint8_t tile = drawing->tiles[y * drawing->width + x];
    bool stands = may_be(drawing, x, y + 1, MW_TILE_SOLID), is_held = true;
    for (int32_t beside = x - 1; beside <= x + 1; beside += 2)
        is_held &= may_be(drawing, beside, y, MW_TILE_SOLID) || may_be(drawing, beside, y, MW_TILE_LAVA);
    if (tile == MW_TILE_LAVA && !(stands && is_held && may_be(drawing, x, y - 1, MW_TILE_OPEN)))
        return "lava needs solid below, solid or lava on both sides, and open air above";
    if (tile == MW_TILE_SPIKES && !stands && !may_be(drawing, x, y - 1, MW_TILE_SOLID))
        return "spikes need a solid tile below or above";
    return NULL;
}

static bool read_template(mw_recipe *recipe, const cavern_terms *terms, const template_options *options,
                          room_template *template) {
    context *context = recipe->arena.context;
    drawing drawing = {.terms = terms};
    if (!options->file == (options->rows.count == 0))
        return fail_at(context, options->source, "a template needs either \"file\" or \"rows\"");
    TRY(ALLOCATE(&recipe->arena, drawing.tiles, (size_t)terms->width * terms->height) &&
        (options->file ? read_file(recipe, options, &drawing) : read_rows(context, options, &drawing)));
    if (drawing.height == 0) return fail_at(context, options->source, "the template has no tiles");
    for (int32_t at = 0; at < drawing.width * drawing.height; at++) {
        int32_t x = at % drawing.width, y = at / drawing.width;
        const char *fault = misplacement(&drawing, x, y);
        if (fault)
            return fail_at(context, options->source, "at place %d of the template's row %d: %s", x + 1, y + 1,
                           fault);
    }
    *template = (room_template){drawing.width, drawing.height, drawing.tiles, -1};
    if (options->room.count > 0 && options->count > 1)
        return fail_at(context, option_place(options->source, "count"), "a template for one room has a count of 1");
    return cavern_read_room(context, terms, option_place(options->source, "room"), options->room, &template->room);
}

bool templates_prepare(mw_recipe *recipe, cavern *cavern) {
    const cavern_options *options = cavern->terms.options;
    context *context = recipe->arena.context;
    int32_t total = 0;
    TRY(ALLOCATE(&recipe->arena, cavern->templates, options->templates.count));
    for (size_t i = 0; i < options->templates.count; i++) {
        const template_options *given = &options->templates.items[i];
        TRY(read_template(recipe, &cavern->terms, given, &cavern->templates[i]));
        total += given->count;
        if (total > cavern->room_count)
            return fail_at(context, given->source, "the templates need %d rooms, and there are only %d", total,
                           cavern->room_count);
        for (size_t k = 0; k < i; k++)
            if (cavern->templates[i].room >= 0 && cavern->templates[i].room == cavern->templates[k].room)
                return fail_at(context, option_place(given->source, "room"), "another template is for this room");
    }
    return true;
}

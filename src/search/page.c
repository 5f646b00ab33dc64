#include "search/page.h"

#include "base/base64.h"
#include "base/text.h"
#include "formats/palette.h"

#include <string.h>

extern const char web_page_css[];

enum { THUMBNAIL_COLOURS = 40 };

void page_text(sink *page, const char *text) {
    while (*text) {
        size_t size = text_character_size(text);
        if (size == 0 || ((unsigned char)*text < ' ' && *text != '\n' && *text != '\t'))
            sink_text(page, "&#xfffd;");
        else if (strchr("&<>\"'", *text))
            sink_format(page, "&#%d;", *text);
        else
            sink_write(page, text, size);
        text += size ? size : 1;
    }
}

void page_element(sink *page, const char *tag, const char *text) {
    sink_format(page, "<%s>", tag);
    page_text(page, text);
    sink_format(page, "</%s>", tag);
}

void page_open(sink *page, const char *title, const char *style) {
    sink_text(page, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
                    "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
                    "<link rel=\"icon\" href=\"data:,\">\n");
    page_element(page, "title", title);
    sink_text(page, "\n<style>\n");
    sink_text(page, web_page_css);
    sink_text(page, style ? style : "");
    sink_text(page, "</style>\n</head>\n<body>\n<main>\n");
}

static void write_script(sink *page, const char *script) {
    while (*script) {
        size_t length = strcspn(script, "\n");
        length += script[length] == '\n';
        if (strncmp(script, "import ", 7) != 0) sink_write(page, script, length);
        script += length;
    }
}

void page_close(sink *page, const char *const *scripts, size_t script_count) {
    sink_text(page, "</main>\n");
    if (script_count > 0) sink_text(page, "<script type=\"module\">\n");
    for (size_t i = 0; i < script_count; i++) write_script(page, scripts[i]);
    if (script_count > 0) sink_text(page, "</script>\n");
    sink_text(page, "</body>\n</html>\n");
}

void page_data(sink *page, const char *id, const char *json) {
    sink_format(page, "<script type=\"application/json\" id=\"%s\">", id);
    /* JSON has a "<" only inside a string, where this escape means the same and cannot end the element. */
    while (*json) {
        size_t length = strcspn(json, "<");
        sink_write(page, json, length);
        json += length;
        if (*json) sink_text(page, "\\u003c"), json++;
    }
    sink_text(page, "</script>\n");
}

const char *page_shell_word(arena *arena, const char *word) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@%";
    if (*word && !word[strspn(word, plain)]) return word;
    sink *quoted = sink_in_memory(arena);
    if (!quoted) return NULL;
    sink_text(quoted, "'");
    for (; *word; word++) sink_write(quoted, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    sink_text(quoted, "'");
    bytes text;
    return sink_contents(quoted, &text) ? (const char *)text.data : NULL;
}

const char *page_command(arena *arena, const char *verb, const char *path, const char *const *settings,
                         size_t setting_count) {
    const char *word = page_shell_word(arena, path);
    const char *command =
        word ? text_format(arena, "mapwright %s %s%s", verb, *path == '-' ? "./" : "", word) : NULL;
    for (size_t i = 0; command && i < setting_count; i++) {
        word = page_shell_word(arena, settings[i]);
        command = word ? text_format(arena, "%s --set %s", command, word) : NULL;
    }
    return command;
}

/* ---- Thumbnails ---- */

/* These stand upright, and show little from above. */
static bool is_seen_from_the_side(const mw_recipe *recipe) {
    return strcmp(recipe->generator->name, "formation") == 0 || strcmp(recipe->generator->name, "shape") == 0;
}

const char *page_view_flags(const mw_recipe *recipe) {
    return is_seen_from_the_side(recipe) ? " --view iso" : "";
}

static bool gather(void *file, const char *path, const void *data, size_t size) {
    (void)path;
    sink_write(file, data, size);
    return sink_is_sound(file);
}

static bool draw(arena *scratch, const level *level, uint32_t size, bytes *png) {
    sink *drawn = sink_in_memory(scratch), *reduced = sink_in_memory(scratch);
    TRY(drawn && reduced);
    mw_output options;
    mw_output_init(&options);
    options.view = is_seen_from_the_side(level->recipe) ? MW_VIEW_ISO : MW_VIEW_TOP;
    options.picture_size = size;
    options.write = gather, options.user = drawn;
    output_set set;
    if (output_set_init(&set, scratch->context, &options)) picture_write(&set, &level->model, "thumbnail.png");
    bitmap picture;
    return output_set_finish(&set) && sink_contents(drawn, png) &&
           png_decode(scratch, *png, PIXELS_RGB8, &picture) &&
           palette_write_png(scratch, reduced, &picture, THUMBNAIL_COLOURS) && sink_contents(reduced, png);
}

static bool build_and_draw(arena *scratch, const level *level, uint32_t size, bytes *png) {
    if (level->metrics &&
        (level->model.tile_map || (level->model.parts & PAGE_THUMBNAIL_PARTS) == PAGE_THUMBNAIL_PARTS))
        return draw(scratch, level, size, png);
    struct level *whole = level_make(scratch->context, level->recipe, level->model.seed);
    TRY(whole);
    whole->model.parts = PAGE_THUMBNAIL_PARTS;
    whole->plan = level->plan;
    memcpy(whole->chunk, level->chunk, sizeof whole->chunk);
    bool is_drawn = level_build(whole) && draw(scratch, whole, size, png);
    level_free(whole);
    return is_drawn;
}

const char *page_thumbnail(arena *arena, const level *level, uint32_t size) {
    struct arena scratch = arena_make(arena->context);
    bytes png;
    const char *digits = build_and_draw(&scratch, level, size, &png) ? base64_encode(&scratch, png) : NULL;
    const char *uri = digits ? text_format(arena, "data:image/png;base64,%s", digits) : NULL;
    arena_free(&scratch);
    return uri;
}

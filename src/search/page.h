/* The parts of a self-contained HTML page. Style sheets and scripts are the files of src/search/web, which the
 * build embeds: declare NAME.js as `extern const char web_NAME_js[]`. */
#ifndef SEARCH_PAGE_H
#define SEARCH_PAGE_H

#include "generators/generator.h"

/* Everything up to and including <main>. web/page.css comes first, and then `style` unless that is NULL. The page's
 * policy lets it load nothing from elsewhere. */
void page_open(sink *page, const char *title, const char *style);

/* Ends <main> and the page, with these scripts in one scope. So their imports of each other, which must each be
 * one line, are left out. */
void page_close(sink *page, const char *const *scripts, size_t script_count);

/* Any text, so that it stays text in an element or in a quoted attribute. */
void page_text(sink *page, const char *text);

/* <TAG>text</TAG> */
void page_element(sink *page, const char *tag, const char *text);

/* JSON for a script to read, as the text of the element with this id. */
void page_data(sink *page, const char *id, const char *json);

/* A word as a POSIX shell needs it: quoted only if it must be. These three return NULL on failure. */
const char *page_shell_word(arena *arena, const char *word);

/* "mapwright VERB PATH --set KEY=VALUE...", quoted for a shell and not yet escaped for HTML. */
const char *page_command(arena *arena, const char *verb, const char *path, const char *const *settings,
                         size_t setting_count);

#define PAGE_THUMBNAIL_PARTS (MW_PART_MESHES | MW_PART_SCATTER | MW_PART_HEIGHTS | MW_PART_COLORS)

/* A data URI of a small PNG whose longer side has `size` pixels, in the view that suits the level. It builds any
 * part that the level lacks. The URI needs no escaping. */
const char *page_thumbnail(arena *arena, const level *level, uint32_t size);

/* The flags that make `mapwright generate` draw such a level likewise: "", or each with a space in front. */
const char *page_view_flags(const mw_recipe *recipe);

#endif

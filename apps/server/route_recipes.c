/* Lists the folder's recipes and saved levels. None is loaded: a broken one is listed, so that it can be mended. */
#include "media.h"
#include "routes.h"

#include <string.h>
#include <yaml.h>

enum { MOST_BYTES = 256 << 10, MOST_DEPTH = 64 };

/* What the top of a document says. */
typedef struct glance {
    char generator[32];
    bool has_plan;
    bool has_format; /* as all that Mapwright writes does, and no recipe */
} glance;

typedef struct listing {
    const folder *folder;
    json_t *recipes, *levels;
} listing;

static void note_member(glance *glance, const char *key, const char *value) {
    if (value && strcmp(key, "generator") == 0)
        (void)snprintf(glance->generator, sizeof glance->generator, "%s", value);
    glance->has_plan = glance->has_plan || strcmp(key, "plan") == 0;
    glance->has_format = glance->has_format || strcmp(key, "format") == 0;
}

/* JSON is near enough to YAML for this. False if the document is broken before enough is known. */
static bool read_top(yaml_parser_t *parser, glance *glance) {
    char key[16] = "";
    for (int depth = 0, count = 0; depth < MOST_DEPTH && !(glance->has_plan && *glance->generator);) {
        yaml_event_t event;
        TRY(yaml_parser_parse(parser, &event));
        yaml_event_type_t type = event.type;
        const char *text = type == YAML_SCALAR_EVENT ? (const char *)event.data.scalar.value : NULL;
        bool opens = type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT;
        if (depth == 1 && (opens || text || type == YAML_ALIAS_EVENT)) {
            if (count++ % 2 == 0)
                (void)snprintf(key, sizeof key, "%s", text ? text : "");
            else
                note_member(glance, key, text);
        }
        yaml_event_delete(&event);
        if (type == YAML_STREAM_END_EVENT || (depth == 0 && type == YAML_SEQUENCE_START_EVENT)) break;
        depth += opens - (type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT);
    }
    return true;
}

static glance glance_at(const buffer *text) {
    glance glance = {0};
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) return glance;
    yaml_parser_set_input_string(&parser, (const unsigned char *)text->data, text->size);
    bool is_sound = read_top(&parser, &glance);
    yaml_parser_delete(&parser);
    const char *line = is_sound || *glance.generator ? NULL : strstr(text->data, "generator:");
    if (line) (void)sscanf(line, "generator: %31[a-z]", glance.generator);
    return glance;
}

/* The comment that a recipe starts with, as far as the first line that ends a sentence. */
static json_t *about(const char *text) {
    enum { ENOUGH = 300 };
    buffer words = {0};
    if (strncmp(text, "\xef\xbb\xbf", 3) == 0) text += 3;
    for (bool is_ended = false; *text == '#' && !is_ended && words.size < ENOUGH;) {
        text += strspn(text, "# ");
        size_t length = strcspn(text, "\r\n");
        if (length > 0 && strncmp(text, "yaml-language-server", 20) != 0) {
            buffer_add_text(&words, words.size > 0 ? " " : "");
            buffer_add(&words, text, length);
            is_ended = text[length - 1] == '.';
        }
        text += length + strspn(text + length, "\r\n");
    }
    json_t *value = value_text(words.data ? words.data : "");
    buffer_free(&words);
    return value;
}

static bool is_generator(const char *name) {
    char *text = NULL;
    bool is_known = *name && mw_describe(name, MW_DESCRIPTION_TEXT, NULL, &text, NULL) == MW_OK;
    mw_text_free(text);
    return is_known;
}

static void add_file(void *user, const char *path) {
    listing *listing = user;
    if (!media_has_extension(path, ".yaml") && !media_has_extension(path, ".yml") &&
        !media_has_extension(path, ".json"))
        return;
    buffer text = {0};
    int failure = folder_read(listing->folder, path, MOST_BYTES, &text);
    glance glance = !failure || failure == EFBIG ? glance_at(&text) : (struct glance){0};
    if (glance.has_plan == glance.has_format && is_generator(glance.generator)) {
        json_t *item = json_pack("{ss ss so*}", "path", path, "generator", glance.generator, "about",
                                 glance.has_plan ? NULL : about(text.data));
        json_array_append_new(glance.has_plan ? listing->levels : listing->recipes, item);
    }
    buffer_free(&text);
}

bool route_recipes(job *job) {
    listing listing = {&job->service->folder, json_array(), json_array()};
    folder_walk(listing.folder, add_file, &listing);
    json_t *name = value_text(strrchr(listing.folder->path, '/') + 1);
    return exchange_reply(job->exchange, json_pack("{so so so}", "folder", name, "recipes", listing.recipes,
                                                   "levels", listing.levels));
}

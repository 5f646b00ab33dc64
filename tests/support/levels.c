#include "support/levels.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static mw_status load(const char *path, const char *const *settings, mw_recipe **recipe, mw_error *error) {
    mw_call call;
    mw_call_init(&call);
    call.settings = settings;
    call.setting_count = count_texts(settings);
    return mw_recipe_load(path, &call, recipe, error);
}

mw_recipe *given_recipe(const char *path, const char *const *settings) {
    mw_recipe *recipe;
    mw_error error;
    assert_ok(load(path, settings, &recipe, &error), &error);
    return recipe;
}

mw_level *given_level(const mw_recipe *recipe, uint64_t seed) {
    mw_level *level;
    mw_error error;
    if (mw_generate(recipe, seed, NULL, &level, &error) != MW_OK)
        fail_msg("seed %llu: %s", (unsigned long long)seed, error.message);
    return level;
}

mw_level *given_level_from(const char *path, const char *const *settings, uint64_t seed) {
    mw_recipe *recipe = given_recipe(path, settings);
    mw_level *level = given_level(recipe, seed);
    mw_recipe_free(recipe);
    return level;
}

/* Planning reports every 128 tries or so, which measures promptness the same on every machine. */
static bool is_still_prompt(void *user, const char *stage, double done) {
    enum { MOST_REPORTS = 1000 };
    (void)stage, (void)done;
    return ++*(int *)user <= MOST_REPORTS;
}

mw_error refusal_of(const char *path, const char *const *settings, mw_status status) {
    mw_recipe *recipe;
    mw_level *level = NULL;
    mw_error error = {0};
    mw_status outcome = load(path, settings, &recipe, &error);
    int reports = 0;
    mw_call call;
    mw_call_init(&call);
    call.progress = is_still_prompt, call.user = &reports;
    if (outcome == MW_OK) outcome = mw_generate(recipe, 1, &call, &level, &error);
    mw_recipe_free(recipe);
    if (outcome != status) fail_msg("status %d and not %d: %s", (int)outcome, (int)status, error.message);
    assert_null(level);
    return error;
}

static double number_named(const mw_value *values, size_t count, const char *name) {
    const mw_value *value = mw_value_find(values, count, name);
    if (!value) fail_msg("there is no value \"%s\"", name);
    return value ? value->number : NAN;
}

double metric_of(const mw_level *level, const char *name) {
    return number_named(level->metrics, level->metric_count, name);
}

double dial_of(const mw_piece *piece, const char *name) {
    return number_named(piece->dials, piece->dial_count, name);
}

double property_of(const mw_piece *piece, const char *name) {
    return number_named(piece->properties, piece->property_count, name);
}

const mw_piece *piece_with_id(const mw_level *level, const char *id) {
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++)
        if (strcmp(piece->id, id) == 0) return piece;
    return NULL;
}

const mw_piece *given_piece(const mw_level *level, const char *id) {
    const mw_piece *piece = piece_with_id(level, id);
    if (piece) return piece;
    fail_msg("there is no piece \"%s\"", id);
    return level->pieces;
}

bool is_kind(const mw_piece *piece, const char *kind) {
    return strcmp(piece->kind, kind) == 0;
}

size_t count_kind(const mw_level *level, const char *kind) {
    size_t count = 0;
    for (size_t i = 0; i < level->piece_count; i++) count += is_kind(&level->pieces[i], kind);
    return count;
}

bool is_named(const mw_piece *piece, const char *name) {
    return piece->name && strcmp(piece->name, name) == 0;
}

size_t count_named(const mw_level *level, const char *name) {
    size_t count = 0;
    for (size_t i = 0; i < level->piece_count; i++) count += is_named(&level->pieces[i], name);
    return count;
}

static affine affine_of(const mw_transform *transform) {
    double m[16];
    mw_transform_to_matrix(transform, m);
    return (affine){vec3_from_doubles(m), vec3_from_doubles(m + 4), vec3_from_doubles(m + 8),
                    vec3_from_doubles(m + 12)};
}

affine frame_in_world(const mw_piece *piece, const mw_transform *local) {
    affine placement = affine_of(&piece->transform), frame = local ? affine_of(local) : AFFINE_IDENTITY;
    return affine_multiply(&placement, &frame);
}

scratch_path level_saved_as(const mw_level *level, const char *name) {
    scratch_path path = scratch(name);
    mw_error error;
    assert_ok(mw_level_write(level, (const char *[]){path.text}, 1, NULL, NULL, &error), &error);
    return path;
}

json_t *level_as_json(const mw_level *level) {
    json_t *saved = json_load_file(level_saved_as(level, "saved.json").text, 0, NULL);
    assert_non_null(saved);
    return saved;
}

mw_level *level_from_json(json_t *saved) {
    scratch_path path = scratch("edited.json");
    mw_level *level;
    mw_error error;
    assert_int_equal(json_dump_file(saved, path.text, 0), 0);
    json_decref(saved);
    assert_ok(mw_level_load(path.text, NULL, &level, &error), &error);
    return level;
}

json_t *json_at(json_t *root, const char *place) {
    for (const char *step = place; *step; step += *step == '/') {
        size_t length = strcspn(step, "/");
        root = json_is_array(root) ? json_array_get(root, strtoul(step, NULL, 10))
                                   : json_object_getn(root, step, length);
        step += length;
    }
    if (!root) fail_msg("there is nothing at %s", place);
    return root;
}

void json_edit(json_t *root, const char *place, const char *format, ...) {
    char text[1000], folder[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
    const char *slash = strrchr(place, '/'), *key = slash ? slash + 1 : place;
    snprintf(folder, sizeof folder, "%.*s", (int)(key - place), place);
    json_t *parent = json_at(root, folder), *value = json_loads(text, JSON_DECODE_ANY, NULL);
    assert_int_equal(json_is_array(parent) ? json_array_set_new(parent, strtoul(key, NULL, 10), value)
                                           : json_object_set_new(parent, key, value),
                     0);
}

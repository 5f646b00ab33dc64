/* Random recipes and random edits give a level that passes its check and opens again, or else a clear refusal.
 *
 *     test_properties [COUNT [FIRST]]   tries that many of each for every generator, from that seed on */
#include "support/digest.h"
#include "support/small_levels.h"

#include "base/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static uint64_t first_try = 1, try_count = 6;
static bool is_thorough;
static int broken_promises;
static clock_t patience;

/* A random recipe may ask for a vast level. The quick run gives it up after several times as long as a usual one.
 */
static bool is_in_time(void *deadline, const char *stage, double done) {
    (void)stage, (void)done;
    return clock() < *(clock_t *)deadline;
}

static mw_call bounded_call(clock_t *deadline) {
    mw_call call;
    mw_call_init(&call);
    *deadline = clock() + patience;
    call.progress = is_in_time, call.user = deadline, call.max_memory = 64 << 20, call.max_pieces = 3000;
    return call;
}

static void complain(const char *what, const char *message, const char *story) {
    print_error("%s: %s\n    %s\n", what, message, story);
    broken_promises++;
}

/* It begins with the file or the edit that is at fault, goes on to say why, and has no blanks left unfilled. */
static bool is_clear(const char *message, const char *place) {
    static const char *const blanks[] = {"(null)", " nan", "-nan", " inf ", "-inf", "%s", "%d"};
    for (size_t i = 0; i < COUNT_OF(blanks); i++) TRY(!strstr(message, blanks[i]));
    return strstr(message, place) && strlen(strstr(message, place)) >= strlen(place) + 20;
}

static bool is_done(mw_status status, const mw_error *error, const char *place, const char *story) {
    bool is_refusal = status == MW_ERROR_INPUT || status == MW_ERROR_USAGE || status == MW_ERROR_RULES ||
                      status == MW_ERROR_LIMIT;
    if (status == MW_ERROR_CANCELLED && is_thorough)
        complain("no answer within a minute", "", story);
    else if (status == MW_ERROR_CANCELLED)
        print_message("Given up: %s\n", story);
    else if (status != MW_OK && !(is_refusal && is_clear(error->message, place)))
        complain("an unclear refusal", error->message, story);
    return status == MW_OK;
}

static void verify(const mw_level *level, const char *story) {
    mw_error error;
    mw_level *opened;
    if (mw_level_check(level, NULL, NULL, &error) != MW_OK) complain("a fault", error.message, story);
    if (mw_level_load(level_saved_as(level, "again.json").text, NULL, &opened, &error) != MW_OK)
        complain("it does not open", error.message, story);
    else if (level_digest(opened) != level_digest(level))
        complain("it opens as another level", "", story);
    mw_level_free(opened);
}

/* ---- Recipes ---- */

static json_t *any_of(json_t *list, random_stream *stream) {
    return json_array_get(list, random_below(stream, (uint32_t)json_array_size(list)));
}

/* NULL for an empty object. */
static const char *any_key(json_t *object, random_stream *stream) {
    void *at = json_object_iter(object);
    for (uint32_t i = random_below(stream, (uint32_t)json_object_size(object)); i > 0; i--)
        at = json_object_iter_next(object, at);
    return json_object_iter_key(at);
}

/* Mostly of a size that a person would type, and now and then at an end of the range. */
static json_t *draw_number(json_t *schema, bool is_whole, random_stream *stream) {
    json_t *minimum = json_object_get(schema, "minimum"), *maximum = json_object_get(schema, "maximum");
    double low = minimum ? json_number_value(minimum) : -100, high = maximum ? json_number_value(maximum) : 100;
    uint32_t kind = random_below(stream, 12);
    double scale = kind < 6 ? 4 : 60, from = greater(low, lesser(high, 0) - scale);
    double value = kind == 0   ? low
                   : kind == 1 ? high
                               : random_between(stream, from, lesser(high, from + 2 * scale));
    return is_whole ? json_integer((json_int_t)clamp(value, -1e15, 1e15)) : json_real(value);
}

/* NULL for what cannot be made up, such as the name of a file. */
static json_t *draw_value(json_t *schema, int depth, random_stream *stream) {
    json_t *choices = json_object_get(schema, "anyOf"), *words = json_object_get(schema, "enum");
    const char *type = json_string_value(json_object_get(schema, "type"));
    if (choices) return draw_value(any_of(choices, stream), depth, stream);
    if (words) return json_deep_copy(any_of(words, stream));
    if (!type || depth > 4) return NULL;
    if (strcmp(type, "boolean") == 0) return json_boolean(random_below(stream, 2));
    if (strcmp(type, "integer") == 0 || strcmp(type, "number") == 0)
        return draw_number(schema, *type == 'i', stream);
    if (strcmp(type, "array") == 0) {
        json_t *list = json_array();
        json_int_t count = json_integer_value(json_object_get(schema, "minItems")) + random_below(stream, 2);
        json_t *most = json_object_get(schema, "maxItems");
        for (json_int_t i = 0; i < count && (!most || i < json_integer_value(most)); i++)
            json_array_append_new(list, draw_value(json_object_get(schema, "items"), depth + 1, stream));
        return list;
    }
    json_t *properties = json_object_get(schema, "properties"), *map = properties ? json_object() : NULL, *inner;
    const char *key;
    json_object_foreach(properties, key, inner) {
        if (random_below(stream, 3) == 0) json_object_set_new(map, key, draw_value(inner, depth + 1, stream));
    }
    return map;
}

/* Changes one number or truth at any depth. */
static void nudge(json_t *parent, random_stream *stream) {
    const char *key = json_is_object(parent) ? any_key(parent, stream) : NULL;
    size_t index = random_below(stream, (uint32_t)json_array_size(parent));
    json_t *value = key ? json_object_get(parent, key) : json_array_get(parent, index), *changed = NULL;
    static const double factors[] = {0, 0.1, 0.5, 0.8, 1.3, 2, 4};
    double number = json_number_value(value) * factors[random_below(stream, COUNT_OF(factors))];
    if (json_is_object(value) || json_is_array(value)) nudge(value, stream);
    if (json_is_boolean(value)) changed = json_boolean(json_is_false(value));
    if (json_is_number(value))
        changed = json_is_integer(value) ? json_integer((json_int_t)number) : json_real(number);
    if (changed && key) json_object_set_new(parent, key, changed);
    if (changed && !key) json_array_set_new(parent, index, changed);
}

static bool try_recipe(json_t *base, json_t *properties, uint64_t seed) {
    random_stream stream = random_make(seed, "recipe", 0);
    json_t *options = json_deep_copy(base);
    for (uint32_t i = random_below(&stream, 3); i > 0; i--) {
        const char *key = any_key(properties, &stream);
        json_t *value = draw_value(json_object_get(properties, key), 0, &stream);
        if (value) json_object_set_new(options, key, value);
    }
    for (uint32_t i = 1 + random_below(&stream, 4); i > 0; i--) nudge(options, &stream);
    json_object_set_new(options, "$schema", json_sprintf("seed %llu", (unsigned long long)seed));
    char *text = json_dumps(options, JSON_REAL_PRECISION(6));
    clock_t deadline;
    mw_call call = bounded_call(&deadline);
    mw_recipe *recipe;
    mw_level *level = NULL;
    mw_error error;
    bool is_made = is_done(mw_recipe_parse(text, strlen(text), scratch("r.json").text, &call, &recipe, &error),
                           &error, "r.json", text) &&
                   is_done(mw_generate(recipe, seed, &call, &level, &error), &error, "r.json", text);
    if (is_made) verify(level, text);
    mw_level_free(level), mw_recipe_free(recipe), json_decref(options), free(text);
    return is_made;
}

static void random_recipes_give_sound_levels(void **state) {
    (void)state;
    broken_promises = 0;
    for (const small_level *small = small_levels; small < small_levels + SMALL_LEVEL_COUNT; small++) {
        clock_t start = clock();
        mw_level *level = given_level_from(small->path, small->settings, 1);
        patience = is_thorough ? 60 * CLOCKS_PER_SEC : 5 * (clock() - start) + CLOCKS_PER_SEC / 2;
        json_t *saved = json_load_file(level_saved_as(level, "base.json").text, 0, NULL);
        char *text;
        assert_int_equal(mw_describe(level->generator, MW_DESCRIPTION_JSON_SCHEMA, NULL, &text, NULL), MW_OK);
        json_t *schema = json_loads(text, 0, NULL);
        uint64_t made = 0;
        for (uint64_t seed = first_try; seed < first_try + try_count; seed++)
            made += try_recipe(json_at(saved, "plan/options"), json_object_get(schema, "properties"), seed);
        if (made < try_count / 3) fail_msg("%s: only %d random recipes gave a level", small->path, (int)made);
        json_decref(schema), json_decref(saved), mw_text_free(text), mw_level_free(level);
    }
    assert_int_equal(broken_promises, 0);
}

/* ---- Edits ---- */

enum { LINE = 160, EDITS = 4 };

/* Something that an edit can name: one of the level's things, a part of its plan, or a rectangle. */
static void draw_place(const mw_level *level, random_stream *stream, char place[LINE / 2]) {
    const mw_piece *piece = &level->pieces[random_below(stream, (uint32_t)level->piece_count)];
    uint32_t kind = random_below(stream, 3), column = random_below(stream, 8), row = random_below(stream, 8);
    double x = piece->transform.position[0], z = piece->transform.position[2], half = random_between(stream, 1, 90);
    static const char *const nodes[] = {"wide", "tall", "block_a", "ball", "chips", "moss", "rock", "shape"};
    if (level->tile_map && kind > 0)
        (void)snprintf(place, LINE / 2, "r%u_%u", column % 3, row % 2);
    else if (strcmp(level->generator, "shape") == 0)
        (void)snprintf(place, LINE / 2, "%s", nodes[column]);
    else if (level->height_field && kind == 0)
        (void)snprintf(place, LINE / 2, "p%u_%u", column, row);
    else if (kind == 1)
        (void)snprintf(place, LINE / 2, "%.0f,%.0f,%.0f,%.0f", x - half, z - half, x + half, z + half);
    else
        (void)snprintf(place, LINE / 2, "%s", piece->id);
}

static void draw_edit(const mw_level *level, random_stream *stream, char line[LINE]) {
    static const char *const verbs[] = {"reroll", "reroll", "reroll", "pin", "unpin", "remove"};
    static const char *const tiles[] = {"open", "solid", "lava", "spikes"};
    char place[LINE / 2];
    draw_place(level, stream, place);
    const mw_piece *piece = &level->pieces[random_below(stream, (uint32_t)level->piece_count)];
    const mw_piece *other = &level->pieces[random_below(stream, (uint32_t)level->piece_count)];
    const double *at = piece->transform.position, share = random_unit(stream);
    uint32_t verb = random_below(stream, COUNT_OF(verbs) + 4), number = random_below(stream, 27 * 18);
    if (verb < COUNT_OF(verbs))
        (void)snprintf(line, LINE, "%s %s", verbs[verb], place);
    else if (level->tile_map)
        (void)snprintf(line, LINE, "swap t%u_%u=%s", number % 27, number / 27, tiles[verb % 4]);
    else if (level->height_field && verb % 2)
        (void)snprintf(line, LINE, "move p%u_%u=%.1f", number % 9, number / 9 % 9, 60 * share);
    else if (piece->dial_count > 0 && verb % 2)
        (void)snprintf(line, LINE, "dial %s.%s=%.2f", piece->id, piece->dials[number % piece->dial_count].name,
                       share);
    else if (other->name && number % 2)
        (void)snprintf(line, LINE, "swap %s=%s", piece->id, other->name);
    else
        (void)snprintf(line, LINE, "move %s=%.1f,%.1f,%.1f", piece->id, at[0] + 9 * share, at[1],
                       at[2] - 5 * share);
}

static uint64_t try_edits(const small_level *small, const mw_recipe *recipe, uint64_t seed) {
    random_stream stream = random_make(seed, "edits", 0);
    mw_level *level;
    mw_error error;
    char story[512 + EDITS * LINE], line[LINE];
    int length = snprintf(story, sizeof story, "%.400s, seed %llu", small->path, (unsigned long long)seed);
    if (!is_done(mw_generate(recipe, seed, NULL, &level, &error), &error, small->path, story)) return 0;
    uint64_t made = 0;
    for (int i = 0; i < EDITS && level->piece_count > 0; i++) {
        draw_edit(level, &stream, line);
        length += snprintf(story + length, sizeof story - (size_t)length, "; %s", line);
        uint64_t before = level_digest(level);
        if (is_done(mw_level_edit(&level, SETTINGS(line), 1, seed, NULL, &error), &error, line, story))
            made++;
        else if (level_digest(level) != before)
            complain("a refused edit changed the level", error.message, story);
    }
    verify(level, story);
    mw_level_free(level);
    return made;
}

static void random_edits_give_sound_levels(void **state) {
    (void)state;
    broken_promises = 0;
    for (const small_level *small = small_levels; small < small_levels + SMALL_LEVEL_COUNT; small++) {
        mw_recipe *recipe = given_recipe(small->path, small->settings);
        uint64_t made = 0;
        for (uint64_t seed = first_try; seed < first_try + try_count; seed++)
            made += try_edits(small, recipe, seed);
        if (made < try_count / 2) fail_msg("%s: only %d random edits were made", small->path, (int)made);
        mw_recipe_free(recipe);
    }
    assert_int_equal(broken_promises, 0);
}

int main(int count, char **arguments) {
    if (count > 1) try_count = strtoull(arguments[1], NULL, 10), is_thorough = true;
    if (count > 2) first_try = strtoull(arguments[2], NULL, 10);
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_recipes_give_sound_levels),
                                       cmocka_unit_test(random_edits_give_sound_levels)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

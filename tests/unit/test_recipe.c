/* Option tables: reading, writing and describing, on a table that has every type. */
#include "support/support.h"

#include "base/text.h"
#include "recipe/option.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

typedef struct dial_options {
    const document *source;
    range range;
} dial_options;

typedef struct piece_options {
    const document *source;
    const char *file;
    double weight;
    OPTION_ITEMS(dial_options) dials;
} piece_options;

typedef struct lamp_options {
    const document *source;
    const char *colour;
} lamp_options;

typedef struct options {
    const document *source;
    int32_t count, gravity;
    bool is_closed;
    vec3 origin;
    lamp_options lamps;
    OPTION_ITEMS(piece_options) pieces;
} options;

static const option dial = {.type = OPTION_RANGE, .offset = offsetof(dial_options, range), .high = 1};
static const option piece_fields[] = {
    {"file", OPTION_FILE, offsetof(piece_options, file), "The model.", .is_required = true},
    {"weight", OPTION_NUMBER, offsetof(piece_options, weight), "How often.", "1", .unit = "shares", .high = 100},
    {"dials", OPTION_MAP, offsetof(piece_options, dials), "Poses.", .element = &dial,
     .item_size = sizeof(dial_options)},
};
static const option_table piece_table = {"a piece", piece_fields, COUNT_OF(piece_fields), true};
static const option piece = {.type = OPTION_GROUP, .table = &piece_table};
static const option lamp_fields[] = {
    {"colour", OPTION_TEXT, offsetof(lamp_options, colour), "Its name.", .fallback = "amber"}};
static const option_table lamp_table = {"the lamps", lamp_fields, COUNT_OF(lamp_fields), true};
static const char *const gravities[] = {"down", "surface", NULL};
static const option fields[] = {
    {"count", OPTION_INTEGER, offsetof(options, count), "How many.", .low = 1, .high = 1000},
    {"gravity", OPTION_CHOICE, offsetof(options, gravity), "Which way.", "down", .choices = gravities},
    {"closed", OPTION_BOOL, offsetof(options, is_closed), "Whether capped.", .fallback = "true"},
    {"origin", OPTION_VECTOR, offsetof(options, origin), "Where.", "[0, 1, 0]", .low = -1e6, .high = 1e6},
    {"lamps", OPTION_GROUP, offsetof(options, lamps), "Light.", "true", .table = &lamp_table},
    {"pieces", OPTION_LIST, offsetof(options, pieces), "The kit.", .low = 1, .high = 3, .element = &piece,
     .item_size = sizeof(piece_options)},
};
static const option_table root_table = {"a recipe", fields, COUNT_OF(fields), false};

typedef struct fixture {
    context context;
    arena arena;
    options options;
} fixture;

static int set_up(void **state) {
    fixture *fixture = *state = calloc(1, sizeof *fixture);
    context_init(&fixture->context, NULL);
    fixture->arena = arena_make(&fixture->context);
    return 0;
}

static int tear_down(void **state) {
    arena_free(&((fixture *)*state)->arena);
    free(*state);
    return 0;
}

/* The error, which is empty if there is none. `setting` may be NULL. */
static const char *read_file(fixture *fixture, const char *file, const char *text, const char *setting) {
    context_clear(&fixture->context);
    fixture->options = (options){0};
    document *root = document_parse(&fixture->arena, file, (bytes){(const uint8_t *)text, strlen(text)});
    bool is_read = root && (!setting || document_set(&fixture->arena, root, setting)) &&
                   options_read(&fixture->arena, &root_table, root, file, &fixture->options);
    assert_int_equal(fixture->context.error.status, is_read ? MW_OK : MW_ERROR_INPUT);
    return fixture->context.error.message;
}

static const options *accepted(void **state, const char *text) {
    assert_string_equal(read_file(*state, "maps/r.yaml", text, NULL), "");
    return &((fixture *)*state)->options;
}

static const char *refusal(void **state, const char *text) {
    return read_file(*state, "r.yaml", text, NULL);
}

static const char *text_of(sink *sink) {
    bytes contents;
    assert_true(sink_contents(sink, &contents));
    return (const char *)contents.data;
}

static void defaults_fill_what_is_not_given(void **state) {
    const options *read = accepted(state, "{$schema: recipe.schema.json, gravity: null}");
    assert_true(read->count == 0 && read->gravity == 0 && read->is_closed && read->pieces.count == 0);
    assert_near(read->origin.y, 1, 0);
    assert_string_equal(read->lamps.colour, "amber");
}

static void every_type_is_read(void **state) {
    const options *read =
        accepted(state, "Count: 3e2\ngravity: Surface\nclosed: no\norigin: [1, -2.5, '.5']\nlamps: red\n"
                        "pieces:\n- kit\\a.glb\n- {file: ../b.glb, weight: 0, dials: {Up: [0.25, 1], Left: 0.5}}");
    assert_true(read->count == 300 && read->gravity == 1 && !read->is_closed && read->pieces.count == 2);
    assert_true(read->origin.x == 1 && read->origin.y == -2.5 && read->origin.z == 0.5);
    assert_string_equal(read->lamps.colour, "red");
    const piece_options *pieces = read->pieces.items;
    assert_string_equal(pieces[0].file, "maps/kit/a.glb");
    assert_string_equal(pieces[1].file, "b.glb");
    assert_true(pieces[0].weight == 1 && pieces[1].weight == 0 && pieces[1].dials.count == 2);
    const dial_options *dials = pieces[1].dials.items;
    assert_string_equal(dials[1].source->key, "Left");
    assert_true(dials[0].range.low == 0.25 && dials[0].range.high == 1);
    assert_true(dials[1].range.low == 0.5 && dials[1].range.high == 0.5);

    assert_int_equal(accepted(state, "pieces: alone.glb")->pieces.count, 1);
    assert_null(accepted(state, "lamps: off")->lamps.source);
}

static void bad_keys_are_explained(void **state) {
    assert_string_equal(refusal(state, "pieces:\n  - file: a\n    wieght: 2"),
                        "r.yaml:3:5: unknown option \"wieght\" for a piece; did you mean \"weight\"?");
    assert_contains(refusal(state, "zebra: 1"), "the options are count, gravity, closed");
    assert_contains(refusal(state, "pieces: [{file: a, weight: 1,5}]"), "decimals with a full stop");
    assert_contains(refusal(state, "pieces: [{file: a, weight:5}]"), "put a space after the colon");
    assert_contains(refusal(state, "count: 1\nCOUNT: 2"), "r.yaml:2:1: \"COUNT\" is repeated");
    assert_contains(refusal(state, "count:\ngravity: down"), "r.yaml:1:1: \"count\" has no value");
    assert_string_equal(refusal(state, "pieces:\n- weight: 2"), "r.yaml:2:3: a piece needs \"file\": The model.");
}

static void bad_values_are_explained(void **state) {
    assert_string_equal(refusal(state, "count: 0"),
                        "r.yaml:1:8: \"count\" must be a whole number from 1 to 1000, not \"0\"");
    static const char *const counts[] = {"1.5",   "1001", ".nan", ".inf", "nan",
                                         "1e999", "0x10", "''",   "[1]",  "{a: 1}"};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        char text[32] = "count: ";
        text_append(text, sizeof text, "%s", counts[i]);
        assert_contains(refusal(state, text), "r.yaml:1:8: \"count\" must be a whole number");
    }
    assert_contains(refusal(state, "count: 1,000"), "no commas");
    assert_contains(refusal(state, "gravity: dwon"), "did you mean \"down\"?");
    assert_contains(refusal(state, "lamps: [1]"), "not [1]; the options are colour");
    assert_contains(refusal(state, "pieces: {file: a, weight: 2x}"), "write the number alone, in shares");
    assert_contains(refusal(state, "closed: 2"), "must be true or false");
    assert_contains(refusal(state, "origin: [1, 2]"), "must be [x, y, z] within 1000000 of 0, not [1, 2]");
    assert_contains(refusal(state, "pieces: []"), "must be a list of 1 to 3, not []");
    assert_contains(refusal(state, "pieces: {file: a, dials: {Up: [1, 0]}}"),
                    "\"Up\" must be a number or [low, high] from 0 to 1, not [1, 0]");
    assert_contains(refusal(state, "pieces:\n- a\n-\n"),
                    "an item of \"pieces\" must be a path or a map of options, not nothing");
}

static void errors_name_the_key_or_the_setting_where_there_is_no_line(void **state) {
    assert_contains(read_file(*state, "r.json", "{\"pieces\": [\"a\", {\"file\": \"b\", \"weight\": -1}]}", NULL),
                    "r.json: pieces[1].weight: \"weight\" must be");
    assert_contains(read_file(*state, "r.yaml", "pieces: [a]", "pieces.a.weight=-1"),
                    "setting \"pieces.a.weight=-1\": \"weight\" must be");
    assert_contains(read_file(*state, "r.yaml", "count: 1", "lmaps.colour=red"),
                    "setting \"lmaps.colour=red\": unknown option \"lmaps\"");
    assert_string_equal(read_file(*state, "r.yaml", "count: 0", "count="), "");
}

static void a_setting_that_begins_with_a_hash_is_no_comment(void **state) {
    fixture *fixture = *state;
    assert_string_equal(read_file(fixture, "r.yaml", "count: 1", "lamps.colour= #00ff00 "), "");
    assert_string_equal(fixture->options.lamps.colour, "#00ff00");
}

static const char *written(fixture *fixture) {
    json_writer writer = {.sink = sink_in_memory(&fixture->arena)};
    json_open_object(&writer, NULL);
    assert_true(options_write(&fixture->arena, &writer, &root_table, &fixture->options, "out/level.json"));
    json_close_object(&writer);
    return text_of(writer.sink);
}

static void written_options_read_back_the_same(void **state) {
    static const char *const cases[][2] = {
        {"{}", "{\"gravity\":\"down\",\"closed\":true,\"origin\":[0,1,0],\"lamps\":{\"colour\":\"amber\"}}"},
        {"lamps: false", "\"lamps\":false"},
        {"pieces: a.glb", "\"pieces\":[{\"file\":\"../maps/a.glb\",\"weight\":1}]"},
        {"pieces: {file: a, weight: 0.30000000000000004, dials: {Up: 1}}",
         "0.30000000000000004,\"dials\":{\"Up\":[1,1]}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        accepted(state, cases[i][0]);
        const char *first = written(*state);
        assert_contains(first, cases[i][1]);
        assert_string_equal(read_file(*state, "out/level.json", first, NULL), "");
        assert_string_equal(written(*state), first);
    }
}

static void descriptions_give_range_unit_and_default(void **state) {
    arena *arena = &((fixture *)*state)->arena;
    sink *text = sink_in_memory(arena), *markdown = sink_in_memory(arena);
    options_describe_text(text, &root_table);
    options_describe_markdown(markdown, &root_table);
    assert_contains(text_of(text),
                    "  pieces[].weight: a number from 0 to 100, in shares (default 1)\n      How often.\n");
    assert_contains(text_of(markdown), "| `pieces[].file` | a path | required | The model. |\n");
    assert_contains(text_of(markdown), "| `gravity` | one of down, surface | down | Which way. |\n");
}

static void the_schema_is_json_with_limits_and_defaults(void **state) {
    json_writer writer = {.sink = sink_in_memory(&((fixture *)*state)->arena)};
    json_open_object(&writer, NULL);
    options_describe_schema(&writer, &root_table);
    json_close_object(&writer);
    json_t *schema = json_loads(text_of(writer.sink), JSON_REJECT_DUPLICATES, NULL);
    const char *type = "", *gravity = "", *required = "";
    int most = 0, is_open = 1;
    assert_int_equal(json_unpack(schema, "{sb s{s{ss si} s{ss} s{s[{s{s[{s[s]}]}}]}}}", "additionalProperties",
                                 &is_open, "properties", "count", "type", &type, "maximum", &most, "gravity",
                                 "default", &gravity, "pieces", "anyOf", "items", "anyOf", "required", &required),
                     0);
    assert_true(!is_open && most == 1000);
    assert_string_equal(type, "integer");
    assert_string_equal(gravity, "down");
    assert_string_equal(required, "file");
    json_decref(schema);
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(defaults_fill_what_is_not_given),
        TEST(every_type_is_read),
        TEST(bad_keys_are_explained),
        TEST(bad_values_are_explained),
        TEST(errors_name_the_key_or_the_setting_where_there_is_no_line),
        TEST(a_setting_that_begins_with_a_hash_is_no_comment),
        TEST(written_options_read_back_the_same),
        TEST(descriptions_give_range_unit_and_default),
        TEST(the_schema_is_json_with_limits_and_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Quantities as options: their forms, their errors, and saving and hashing them. */
#include "support/support.h"

#include "base/text.h"
#include "recipe/quantity.h"

#include <jansson.h>
#include <string.h>

typedef struct move_options {
    const document *source;
    quantity3 by;
} move_options;

typedef struct options {
    const document *source;
    quantity radius, count;
    quantity3 scale;
    OPTION_ITEMS(move_options) moves;
} options;

static const option move_fields[] = {{"by", OPTION_QUANTITY3, offsetof(move_options, by), .help = "How far."}};
static const option_table move_table = TABLE("a move", move_fields, true);
static const option fields[] = {
    {"radius", OPTION_QUANTITY, offsetof(options, radius), "How wide.", "1 + loudness", .high = 100},
    {"count", OPTION_QUANTITY, offsetof(options, count), "How many.", .is_whole = true, .low = 1, .high = 9},
    {"scale", OPTION_QUANTITY3, offsetof(options, scale), "How big.", "[1, 1, 1]", .low = -9, .high = 9},
    {"moves", OPTION_LIST, offsetof(options, moves), "Steps.",
     LIST_OF(move_options, .type = OPTION_GROUP, .table = &move_table)},
};
static const option_table root_table = TABLE("a recipe", fields, false);
static const char *const names[] = {"distance", "loudness"};
static const quantity_scope scope = {{names, COUNT_OF(names)}, "distance", "distance / 400"};

static context call;
static arena memory;
static random_stream stream;

static const options *load(const char *file, const char *text) {
    options *values;
    assert_true(ALLOCATE(&memory, values, 1));
    const document *root = document_parse(&memory, file, (bytes){(const uint8_t *)text, strlen(text)});
    bool succeeded = root && options_read(&memory, &root_table, root, file, values) &&
                     quantities_compile(&memory, &root_table, values, &scope);
    return succeeded ? values : NULL;
}

static const options *loaded(const char *text) {
    const options *values = load("r.yaml", text);
    assert_ok(call.error.status, &call.error);
    return values;
}

static double value_at(const quantity *quantity, double distance, double loudness) {
    double result;
    assert_true(quantity_evaluate(&call, quantity, (double[]){distance, loudness}, &stream, &result));
    return result;
}

static vec3 vector_at(const quantity3 *quantity, double distance) {
    vec3 result;
    assert_true(quantity3_evaluate(&call, quantity, (double[]){distance, 0.5}, &stream, &result));
    return result;
}

static void each_form_has_its_value(void **state) {
    (void)state;
    static const struct {
        const char *text;
        double distance, loudness, value;
    } cases[] = {
        {"radius: 8", 5, 1, 8},
        {"{}", 5, 0.5, 1.5},
        {"radius: 2 * distance", 5, 1, 10},
        {"radius: {from: loudness, range: [14, 7]}", 0, 0.25, 12.25},
        {"radius: {from: 2 * loudness, range: [14, distance]}", 3, 1, 3},
        {"radius: {from: loudness, range: [0, 32], smooth: yes}", 0, 0.25, 5},
        {"radius: {curve: [[0, 10], [200, 4]]}", 100, 0, 7},
        {"radius: {curve: [[0, 10], [200, 4]]}", -5, 0, 10},
        {"radius: {curve: [[0, 10], [200, 4]]}", 900, 0, 4},
        {"radius: {curve: [[0, 1], [5, 1], [5, 8], [9, 0]]}", 5, 0, 8},
        {"radius: {curve: [10, 4, 8]}", 300, 0, 6},
        {"radius: {curve: [3]}", 300, 0, 3},
        {"radius: {curve: [10, 4, 8], over: loudness}", 300, 0.25, 7},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_near(value_at(&loaded(cases[i].text)->radius, cases[i].distance, cases[i].loudness), cases[i].value,
                    0);
    assert_near(value_at(&loaded("{}")->count, 0, 0), 0, 0);
    assert_near(value_at(&loaded("count: distance / 4")->count, 11, 0), 3, 0);
    assert_true(quantity_uses(&loaded("radius: {curve: [1, 2]}")->radius, 0));
    assert_false(quantity_uses(&loaded("radius: {curve: [1, 2]}")->radius, 1));
}

static void ranges_are_drawn_evenly(void **state) {
    (void)state;
    const options *values = loaded("{radius: {range: [6, 2]}, count: [1, 3]}");
    int tally[4] = {0};
    double sum = 0;
    for (int i = 0; i < 3000; i++) {
        double radius = value_at(&values->radius, 0, 0), count = value_at(&values->count, 0, 0);
        assert_near(radius, 4, 2);
        assert_near(count, 2, 1);
        sum += radius;
        tally[(int)count]++;
    }
    assert_near(sum / 3000, 4, 0.1);
    for (int count = 1; count <= 3; count++) assert_near(tally[count], 1000, 100);
}

static void vectors_take_each_form(void **state) {
    (void)state;
    vec3 each = vector_at(&loaded("scale: [1, [2, 4], 1 + loudness]")->scale, 0);
    assert_true(each.x == 1 && each.y > 2 && each.y < 4 && each.z == 1.5);
    vec3 uniform = vector_at(&loaded("scale: [2, 4]")->scale, 0);
    assert_true(uniform.x > 2 && uniform.x == uniform.y && uniform.x == uniform.z);
    vec3 apart = vector_at(&loaded("scale: [1, [2, 2, 2]]")->scale, 0);
    assert_true(apart.x != apart.y && apart.y != apart.z);
    vec3 curve = vector_at(&loaded("scale: {curve: [[0, [0, 2, 4]], [10, 2]]}")->scale, 5);
    assert_true(curve.x == 1 && curve.y == 2 && curve.z == 3);
    vec3 nested = vector_at(&loaded("moves: [1, [0, -distance, 0]]")->moves.items[1].by, 5);
    assert_true(nested.x == 0 && nested.y == -5);
}

static void mistakes_name_their_place(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"radius: 101", "r.yaml:1:9: \"radius\" must be a number from 0 to 100"},
        {"count: [1, 2.5]", "r.yaml:1:12: \"count\" must be a whole number"},
        {"radius: 8 + lodness", "r.yaml:1:9: \"radius\": column 5 of \"8 + lodness\": unknown variable"},
        {"moves: [{by: [0, dist +, 0]}]", "r.yaml:1:18: \"by\": column 1"},
        {"radius: [1, 2, 3]", "must be a number, [low, high]"},
        {"scale: [1, 2, 3, 4]", "must be [x, y, z]"},
        {"radius: {rnage: [1, 2]}", "did you mean \"range\""},
        {"radius: {from: max(a, b), range: [1, 2]}", "needs quotes"},
        {"radius: {from: loudness}", "needs a \"range\" or a \"curve\""},
        {"radius: {range: 4}", "must be two values"},
        {"radius: {range: [1, 2], curve: [1]}", "keep only one"},
        {"radius: {curve: []}", "must be a list of values"},
        {"radius: {curve: [[0, 1], 2]}", "every point"},
        {"radius: {curve: [[5, 1], [2, 1]]}", "r.yaml:1:26: the curve goes back from 5 to 2"},
        {"radius: 1 / distance", "r.yaml:1:9: \"radius\": column 3 of \"1 / distance\": division by zero"},
        {"radius: distance - 3", "r.yaml:1:9: \"radius\" came to -3, but must be from 0 to 100"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const options *values = load("r.yaml", cases[i][0]);
        double result;
        assert_false(values && quantity_evaluate(&call, &values->radius, (double[]){0, 0}, &stream, &result));
        assert_contains(call.error.message, cases[i][1]);
        context_clear(&call);
    }
}

static uint64_t hash_of(const options *values) {
    uint64_t hash = 0;
    assert_true(values && options_hash(&memory, &root_table, values, &hash));
    return hash;
}

static const char *text_of(json_writer *writer) {
    bytes text;
    json_close_object(writer);
    assert_true(sink_contents(writer->sink, &text));
    return text_copy_span(&memory, (const char *)text.data, text.size);
}

static void saving_keeps_the_meaning_and_the_hash_ignores_spelling(void **state) {
    (void)state;
    const options *values = loaded("{radius: {Range: [14.0, 7], from: loudness, smooth: yes}, count: [1, 3], "
                                   "moves: [[0, distance, 0]]}");
    json_writer writer = {.sink = sink_in_memory(&memory)};
    json_open_object(&writer, NULL);
    assert_true(options_write(&memory, &writer, &root_table, values, "level.json"));
    const options *again = load("level.json", text_of(&writer));
    assert_int_equal(hash_of(again), hash_of(values));
    assert_near(value_at(&again->radius, 0, 0.3), value_at(&values->radius, 0, 0.3), 0);
    assert_near(vector_at(&again->moves.items[0].by, 4).y, 4, 0);
    assert_int_equal(hash_of(loaded("scale: [1.0, 1, 1]")), hash_of(loaded("{}")));
    assert_int_not_equal(hash_of(loaded("scale: [1, 2, 1]")), hash_of(loaded("{}")));
}

static void the_schema_is_json_with_the_defaults(void **state) {
    (void)state;
    json_writer writer = {.sink = sink_in_memory(&memory)};
    json_open_object(&writer, NULL);
    options_describe_schema(&writer, &root_table);
    json_t *schema = json_loads(text_of(&writer), JSON_REJECT_DUPLICATES, NULL);
    json_t *radius = json_object_get(json_object_get(schema, "properties"), "radius");
    assert_string_equal(json_string_value(json_object_get(radius, "default")), "1 + loudness");
    assert_near(json_number_value(json_object_get(radius, "maximum")), 100, 0);
    json_decref(schema);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_form_has_its_value),
        cmocka_unit_test(ranges_are_drawn_evenly),
        cmocka_unit_test(vectors_take_each_form),
        cmocka_unit_test(mistakes_name_their_place),
        cmocka_unit_test(saving_keeps_the_meaning_and_the_hash_ignores_spelling),
        cmocka_unit_test(the_schema_is_json_with_the_defaults),
    };
    if (!context_init(&call, NULL)) return 1;
    memory = arena_make(&call);
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&memory);
    return failed;
}

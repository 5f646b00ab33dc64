/* YAML and JSON as trees, and settings that change them. */
#include "support/support.h"

#include "base/text.h"
#include "recipe/document.h"

#include <stdlib.h>
#include <string.h>

typedef struct fixture {
    context context;
    arena arena;
    char text[400];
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

static void append_tree(fixture *fixture, const document *node) {
    bool is_map = node->kind == DOCUMENT_MAP, is_leaf = !is_map && node->kind != DOCUMENT_LIST;
    const char *start = node->kind == DOCUMENT_NULL ? "~" : is_leaf ? node->text : is_map ? "{" : "[";
    text_append(fixture->text, sizeof fixture->text, "%s%s%s", node->key ? node->key : "", node->key ? ":" : "",
                start);
    for (size_t i = 0; i < node->children.count; i++) {
        assert_ptr_equal(node->children.items[i]->parent, node);
        if (i > 0) text_append(fixture->text, sizeof fixture->text, " ");
        append_tree(fixture, node->children.items[i]);
    }
    if (!is_leaf) text_append(fixture->text, sizeof fixture->text, is_map ? "}" : "]");
}

/* The tree in a short form, or the error. `setting` may be NULL. */
static const char *outcome_of(fixture *fixture, const char *file, bytes text, const char *setting) {
    context_clear(&fixture->context);
    document *root = document_parse(&fixture->arena, file, text);
    if (!root || (setting && !document_set(&fixture->arena, root, setting))) {
        assert_int_equal(fixture->context.error.status, MW_ERROR_INPUT);
        return fixture->context.error.message;
    }
    fixture->text[0] = '\0';
    append_tree(fixture, root);
    return fixture->text;
}

static bytes bytes_of(const char *text) {
    return (bytes){(const uint8_t *)text, strlen(text)};
}

static const char *yaml(void **state, const char *text) {
    return outcome_of(*state, "r.yaml", bytes_of(text), NULL);
}

static const char *json(void **state, const char *text) {
    return outcome_of(*state, "r.JSON", bytes_of(text), NULL);
}

static void yaml_and_json_give_the_same_tree(void **state) {
    const char *tree = "{a:1.5 b:[x true ~] c:{d:\xf0\x9f\x98\x80/}}";
    assert_string_equal(yaml(state, "a: 1.5 # note\nb: [x, true, null]\nc:\n  d: \xf0\x9f\x98\x80/\n"), tree);
    /* libyaml refuses both the tab and the surrogate pair. */
    assert_string_equal(
        json(state, "{\n\t\"a\": 15e-1, \"b\": [\"x\", true, null], \"c\": {\"d\": \"\\ud83d\\ude00\\/\"}}"), tree);
    assert_string_equal(yaml(state, "---\na: 'null'\n...\n---\n"), "{a:null}");
    assert_string_equal(yaml(state, "# nothing\n"), "~");
}

static void files_from_windows_are_read(void **state) {
    assert_string_equal(yaml(state, "\xef\xbb\xbfx: 1\r\ny: 2\r\n"), "{x:1 y:2}");
    assert_string_equal(json(state, "\xef\xbb\xbf{\"x\": 1}\r\n"), "{x:1}");
    const char latin1[] = "{\"x\": \"\xe9\"}";
    for (int is_big_endian = 0; is_big_endian < 2; is_big_endian++) {
        uint8_t wide[2 * sizeof latin1] = {is_big_endian ? 0xfe : 0xff, is_big_endian ? 0xff : 0xfe};
        for (size_t i = 0; latin1[i]; i++) wide[2 + 2 * i + is_big_endian] = (uint8_t)latin1[i];
        assert_string_equal(outcome_of(*state, "r.yaml", (bytes){wide, sizeof wide}, NULL), "{x:\xc3\xa9}");
        assert_string_equal(outcome_of(*state, "r.json", (bytes){wide, sizeof wide}, NULL), "{x:\xc3\xa9}");
    }
}

static void aliases_and_merges_are_expanded(void **state) {
    assert_string_equal(yaml(state, "- &t {w: 1, f: a}\n- {<<: *t, f: b}\n- *t"),
                        "[{w:1 f:a} {f:b w:1} {w:1 f:a}]");
    assert_string_equal(yaml(state, "<<: [{a: 1}, {a: 2, b: 3}]"), "{a:1 b:3}");
    assert_contains(yaml(state, "a: &a [*a]"), "r.yaml:1:8: this alias names no finished anchor");
    assert_contains(yaml(state, "<<: 3"), "r.yaml:1:5: \"<<\" needs a map");
}

static void malformed_text_is_refused_with_its_place(void **state) {
    assert_string_equal(yaml(state, "a: 1\nb: 2\na: 3"),
                        "r.yaml:3:1: \"a\" is repeated from line 1; keep only one");
    assert_contains(yaml(state, "a:\n\t- 1"), "r.yaml:2:1: ");
    assert_contains(yaml(state, "a:\n\t- 1"), "indent with spaces");
    assert_contains(yaml(state, "a: \"kits\\mine\""), "forward slashes");
    assert_contains(yaml(state, "a: [1,\n 2"), "that starts on line 1");
    assert_contains(yaml(state, "a: 1\n---\na: 2"), "r.yaml:3:1: a second document");
    assert_contains(yaml(state, "a: \"x\\0\""), "zero byte");
    assert_contains(yaml(state, "[1]: 2"), "a key must be a plain word");
    assert_contains(yaml(state, "a: 1\nb: caf\xe9 au lait"), "r.yaml:2: ");
    assert_contains(yaml(state, "a: 1\nb: caf\xe9 au lait"), "UTF-8");
    assert_contains(json(state, "{\"a\": 1,\n\"a\": 2}"), "r.JSON:2:3: is not valid JSON: duplicate object key");
    assert_contains(yaml(state, "```yaml\na: 1\n```"), "remove the ``` lines");
    assert_contains(yaml(state, "x:\xc2\xa0y\nz: 1"), "no-break spaces");
    assert_contains(json(state, "{\xe2\x80\x9cx\xe2\x80\x9d: 1}"), "curly quotes");
    assert_contains(json(state, ""), "the file is empty");
    assert_contains(json(state, "{\"a\": [1"), "cut short");
    assert_contains(json(state, "{\"a\": 1,}"), "comma");
    assert_contains(json(state, "{\"a\": \"caf\xe9\"}"), "UTF-8");
    assert_contains(json(state, "{\"a\": NaN}"), "r.JSON:1:9: ");
}

static void nesting_and_alias_expansion_are_bounded(void **state) {
    char deep[401] = "", aliases[400] = "- &0 [x, x, x, x]\n";
    memset(deep, '[', 200);
    memset(deep + 200, ']', 200);
    assert_contains(yaml(state, deep), "nested more than 64");
    assert_contains(json(state, deep), "nested more than 64");
    char deeper[3000] = "";
    assert_contains(json(state, memset(deeper, '[', sizeof deeper - 1)), "nested too deeply");
    for (int i = 0; i < 12; i++)
        text_append(aliases, sizeof aliases, "- &%d [*%d, *%d, *%d, *%d]\n", i + 1, i, i, i, i);
    assert_contains(yaml(state, aliases), "aliases expand to more than");
}

static const char *set(void **state, const char *setting) {
    return outcome_of(*state, "r.yaml", bytes_of("n: 1\ng: true\np: [k/one.glb, {file: k\\two.glb}]"), setting);
}

static void settings_reach_any_value(void **state) {
    assert_contains(set(state, "N=[2, 3]"), "{n:[2 3] g:");
    assert_contains(set(state, "n="), "{n:~ g:");
    assert_contains(set(state, "x.y=a=b"), " x:{y:a=b}}");
    assert_contains(set(state, "g.size=2"), " g:{size:2} ");
    assert_contains(set(state, "p.0.w=3"), "[{file:k/one.glb w:3} {");
    assert_contains(set(state, "p[1].w=3"), "two.glb w:3}]");
    assert_contains(set(state, "p.Two.w=3"), "two.glb w:3}]");
    assert_contains(set(state, "p.2={file: three.glb}"), "two.glb} {file:three.glb}]");
}

static void bad_settings_are_quoted(void **state) {
    assert_string_equal(set(state, "n"), "setting \"n\": write it as KEY=VALUE, such as count=50");
    assert_contains(set(state, "=1"), "KEY=VALUE");
    assert_contains(set(state, "..=1"), "names no option");
    assert_contains(set(state, "n.x=1"), "is a single value");
    assert_contains(set(state, "p.7.w=1"), "give an index below 2");
    assert_contains(set(state, "p.tow.w=1"), "did you mean \"two\"?");
    assert_contains(set(state, "n=[1"), "setting \"n=[1\"");
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

static void maps_are_equal_in_any_order_but_not_with_other_keys(void **state) {
    fixture *fixture = *state;
    const char *texts[] = {"{a: null, b: 1}", "{b: 1.0, a: null}", "{b: 1, c: 2}", "{a: null, b: 2}"};
    const document *maps[COUNT_OF(texts)];
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        maps[i] = document_parse(&fixture->arena, "a.yaml", (bytes){(const uint8_t *)texts[i], strlen(texts[i])});
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        for (size_t k = 0; k < COUNT_OF(texts); k++)
            assert_int_equal(documents_are_equal(maps[i], maps[k]), i == k || i + k == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(yaml_and_json_give_the_same_tree),
        TEST(files_from_windows_are_read),
        TEST(maps_are_equal_in_any_order_but_not_with_other_keys),
        TEST(aliases_and_merges_are_expanded),
        TEST(malformed_text_is_refused_with_its_place),
        TEST(nesting_and_alias_expansion_are_bounded),
        TEST(settings_reach_any_value),
        TEST(bad_settings_are_quoted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

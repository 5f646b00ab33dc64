#include "support/example.h"

#include "generators/generator.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void write_level(const mw_level *level, const char *name) {
    scratch_path file = scratch(name);
    const char *path = file.text;
    mw_error error;
    assert_ok(mw_level_write(level, &path, 1, NULL, NULL, &error), &error);
}

/* Generates from a copy of the kit in `folder`, and saves the level as `name`. */
static mw_level *save(const char *folder, uint64_t seed, const char *name) {
    mw_recipe *recipe;
    mw_level *level;
    mw_error error;
    assert_ok(mw_recipe_load(small_recipe_write(folder).text, NULL, &recipe, &error), &error);
    assert_ok(mw_generate(recipe, seed, NULL, &level, &error), &error);
    mw_recipe_free(recipe);
    write_level(level, name);
    return level;
}

typedef struct outcome {
    mw_error error;
    char warning[1024];
    uint64_t seed;
} outcome;

static void keep_warning(void *user, const char *message) {
    outcome *outcome = user;
    snprintf(outcome->warning, sizeof outcome->warning, "%s", message);
}

/* Opens the level, and writes it as `copy` unless that is NULL. */
static outcome reopen(const char *name, bool accepts_changes, const char *copy) {
    outcome outcome = {0};
    mw_call call;
    mw_call_init(&call);
    call.warning = keep_warning, call.user = &outcome, call.accept_changed_assets = accepts_changes;
    mw_level *level;
    if (mw_level_load(scratch(name).text, &call, &level, &outcome.error) != MW_OK) return outcome;
    outcome.seed = level->seed;
    if (copy) write_level(level, copy);
    mw_level_free(level);
    return outcome;
}

static void assert_opens(const char *name, const char *copy) {
    outcome outcome = reopen(name, false, copy);
    assert_string_equal(outcome.error.message, "");
    assert_string_equal(outcome.warning, "");
}

static void a_saved_level_gives_the_same_bytes(void **state) {
    (void)state;
    const uint64_t seeds[] = {0, 7, ((uint64_t)1 << 53) + 1, UINT64_MAX};
    for (size_t i = 0; i < sizeof seeds / sizeof seeds[0]; i++) {
        mw_level *level = save("same", seeds[i], "same/a.json");
        write_level(level, "same/a.glb");
        mw_level_free(level);
        assert_opens("same/a.json", "same/b.glb");
        assert_int_equal(reopen("same/a.json", false, "same/b.json").seed, seeds[i]);
        assert_same_file(scratch("same/a.glb").text, scratch("same/b.glb").text);
        assert_same_file(scratch("same/a.json").text, scratch("same/b.json").text);
    }
}

static void the_file_has_the_promised_members_and_no_others(void **state) {
    (void)state;
    mw_level_free(save("members", 3, "members/a.json"));
    json_t *root = json_load_file(scratch("members/a.json").text, JSON_REJECT_DUPLICATES, NULL);
    int format = 0, seed = 0, pieces = 0;
    const char *generator = "", *hash = "", *path = "";
    assert_int_equal(json_unpack(root, "{si ss si ss s{si} s{s[{ss}]} !}", "format", &format, "generator",
                                 &generator, "seed", &seed, "hash", &hash, "metrics", "pieces", &pieces, "plan",
                                 "assets", "path", &path),
                     0);
    assert_true(format == 1 && seed == 3 && pieces == 12 && strlen(hash) == 16);
    assert_string_equal(generator, "modules");
    assert_string_equal(path, "kits/mine/junction.glb");
    json_decref(root);
}

static void a_level_moves_with_its_assets(void **state) {
    (void)state;
    scratch_write("game/saves/deep/keep", "");
    assert_int_equal(symlink(scratch("game/saves/deep").text, scratch("link").text), 0);
    mw_level_free(save("game/art", 1, "link/a.json"));
    assert_opens("link/a.json", "game/b.json");
    assert_int_equal(remove(scratch("game/art/small.yaml").text), 0);
    assert_int_equal(rename(scratch("game").text, scratch("moved").text), 0);
    assert_opens("moved/saves/deep/a.json", NULL);
    assert_opens("moved/b.json", NULL);

    scratch_copy("alone.json", scratch("moved/b.json").text);
    outcome alone = reopen("alone.json", false, NULL);
    assert_int_equal(alone.error.status, MW_ERROR_IO);
    assert_contains(alone.error.message, "art/kits/mine/junction.glb: cannot be read");
    assert_contains(alone.error.message, "move them together");
}

static void a_changed_asset_is_refused_unless_accepted(void **state) {
    (void)state;
    mw_level_free(save("changed", 1, "changed/a.json"));
    size_t size = 0;
    char *model = read_whole_file(scratch("changed/kits/mine/cap.glb").text, &size);
    char *exporter = strstr(model + 20, "Khronos");
    assert_non_null(exporter);
    *exporter = 'C';
    scratch_write_bytes("changed/kits/mine/cap.glb", model, size);
    free(model);

    outcome refused = reopen("changed/a.json", false, NULL),
            accepted = reopen("changed/a.json", true, "changed/b.json");
    assert_int_equal(refused.error.status, MW_ERROR_INPUT);
    assert_contains(refused.error.message, "cap.glb has changed");
    assert_int_equal(accepted.error.status, MW_OK);
    assert_contains(accepted.warning, "cap.glb has changed");
    assert_opens("changed/b.json", NULL);

    /* The hash of this one is in the file too, but under another name. */
    scratch_copy("changed/kits/mine/tunnel.glb", scratch("changed/kits/mine/junction.glb").text);
    assert_contains(reopen("changed/b.json", false, NULL).error.message, "tunnel.glb has changed");
}

/* `value` is JSON, or NULL to remove the member. */
static outcome reopen_with(const char *key, const char *value) {
    json_t *root = json_load_file(scratch("edit/a.json").text, 0, NULL);
    json_object_del(root, key);
    if (value) json_object_set_new(root, key, json_loads(value, JSON_DECODE_ANY, NULL));
    assert_int_equal(json_dump_file(root, scratch("edit/b.json").text, 0), 0);
    json_decref(root);
    return reopen("edit/b.json", false, NULL);
}

static void a_bad_header_is_explained(void **state) {
    (void)state;
    mw_level_free(save("edit", 1, "edit/a.json"));
    assert_contains(reopen_with("format", "2").error.message, "b.json: format: format 2 is newer");
    assert_contains(reopen_with("format", NULL).error.message, "\"format\" is missing");
    assert_contains(reopen_with("seed", "-1").error.message, "b.json: seed: must be a whole number");
    assert_contains(reopen_with("generator", "\"city\"").error.message, "generator: must be \"modules\"");
    assert_contains(reopen_with("plan", "[]").error.message, "\"plan\" must be a map");
    assert_contains(reopen_with("hash", "\"0\"").warning, "no longer matches its hash");
    assert_int_equal(reopen_with("notes", "\"a game's own\"").error.status, MW_OK);
    assert_contains(reopen("edit/small.yaml", false, NULL).error.message, "is not a saved level");
    assert_contains(reopen("edit/kits/mine/cap.glb", false, NULL).error.message, "is a model");
}

/* Whether the plan is refused. The recipe is not loaded again, which keeps hundreds of trials quick. */
static bool is_refused(context *context, const mw_recipe *recipe, const document *plan) {
    context_clear(context);
    level *level = level_make(context, recipe, 1);
    assert_non_null(level);
    bool is_built = recipe->generator->read_plan(level, plan) && level_build(level);
    level_free(level);
    if (is_built) return false;
    assert_int_equal(context->error.status, MW_ERROR_INPUT);
    assert_contains(context->error.message, "a.json: plan");
    return true;
}

/* Puts wrong values in the place of `node`, and of all within it; of a list, in its first two items. */
static size_t count_refusals(context *context, const mw_recipe *recipe, const document *plan, document *node) {
    const document sound = *node;
    const document wrong[] = {{DOCUMENT_NULL, .text = NULL},
                              {DOCUMENT_LIST, .text = NULL},
                              {DOCUMENT_SCALAR, .text = "-1"},
                              {DOCUMENT_SCALAR, .text = "1e300"},
                              {DOCUMENT_SCALAR, .text = "m99"}};
    size_t refusals = 0;
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        node->kind = wrong[i].kind, node->text = wrong[i].text, node->children.count = 0;
        refusals += is_refused(context, recipe, plan);
    }
    *node = sound;
    for (size_t i = 0; i < node->children.count && (i < 2 || node->kind == DOCUMENT_MAP); i++)
        refusals += count_refusals(context, recipe, plan, node->children.items[i]);
    return refusals;
}

static void a_damaged_plan_is_refused_with_its_place(void **state) {
    (void)state;
    level *saved = (level *)save("damage", 1, "damage/a.json");
    context context;
    context_init(&context, NULL);
    arena arena = arena_make(&context);
    bytes text;
    assert_true(input_read(&arena, scratch("damage/a.json").text, &text));
    const document *plan = document_find(document_parse(&arena, "a.json", text), "plan");
    assert_true(count_refusals(&context, saved->recipe, plan, (document *)document_find(plan, "pieces")) > 100);
    assert_false(is_refused(&context, saved->recipe, plan));
    arena_free(&arena);
    level_free(saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_level_gives_the_same_bytes),
        cmocka_unit_test(the_file_has_the_promised_members_and_no_others),
        cmocka_unit_test(a_level_moves_with_its_assets),
        cmocka_unit_test(a_changed_asset_is_refused_unless_accepted),
        cmocka_unit_test(a_bad_header_is_explained),
        cmocka_unit_test(a_damaged_plan_is_refused_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

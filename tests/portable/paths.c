/* Reads and writes files under a folder whose name no Windows code page holds. scripts/test-portable makes that
 * folder with a copy of the examples, and afterwards looks for the files. The name is here, as the arguments of a
 * Windows program are not UTF-8. */
#include <mapwright/mapwright.h>

#include <stdio.h>

#define FOLDER                                                                                                     \
    "gr\xc3\xb6\xc3\x9f"                                                                                           \
    "e \xe9\x9b\xaa"

static bool writes_and_opens(const mw_recipe *recipe, uint64_t seed, mw_error *error) {
    const char *const paths[] = {FOLDER "/new/\xc3\xa9.json", FOLDER "\\new\\\xc3\xa9.glb"};
    mw_level *made = NULL, *opened = NULL;
    bool is_same = mw_generate(recipe, seed, NULL, &made, error) == MW_OK &&
                   mw_level_write(made, paths, 2, NULL, NULL, error) == MW_OK &&
                   mw_level_load(paths[0], NULL, &opened, error) == MW_OK && opened->hash == made->hash &&
                   mw_level_check(opened, NULL, NULL, error) == MW_OK;
    mw_level_free(made), mw_level_free(opened);
    return is_same;
}

static bool runs_a_batch(const mw_recipe *recipe, mw_error *error) {
    const char *const paths[] = {FOLDER "/new/table.csv", FOLDER "/new/\xc3\xa4/{seed}.json"};
    mw_batch batch;
    mw_call call;
    mw_batch_init(&batch), mw_call_init(&call);
    batch.last_seed = 6, batch.paths = paths, batch.path_count = 2, batch.journal = FOLDER "/new/journal";
    call.threads = 3;
    return mw_batch_run(recipe, &batch, &call, error) == MW_OK;
}

int main(void) {
    mw_error error;
    mw_recipe *recipe;
    /* The second level replaces the files of the first. */
    bool is_done = mw_recipe_load(FOLDER "/mine.yaml", NULL, &recipe, &error) == MW_OK &&
                   writes_and_opens(recipe, 1, &error) && writes_and_opens(recipe, 2, &error) &&
                   runs_a_batch(recipe, &error);
    mw_recipe_free(recipe);
    if (!is_done) (void)fprintf(stderr, "%s\n", error.status ? error.message : "another level was opened");
    return !is_done;
}

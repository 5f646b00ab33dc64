/* reshape RECIPE EDIT: prints, as JSON, the processor seconds of making a shape and of then editing it. */
#include <mapwright/mapwright.h>

#include <stdio.h>
#include <time.h>

enum { SEEDS = 10 };

static double processor_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

int main(int count, char **arguments) {
    if (count != 3) {
        fprintf(stderr, "usage: reshape RECIPE EDIT\n");
        return 2;
    }
    mw_recipe *recipe;
    mw_error error;
    double making = 0, editing = 0;
    mw_status status = mw_recipe_load(arguments[1], NULL, &recipe, &error);
    for (uint64_t seed = 1; status == MW_OK && seed <= SEEDS; seed++) {
        mw_level *level;
        double start = processor_seconds();
        status = mw_generate(recipe, seed, NULL, &level, &error);
        double made = processor_seconds();
        if (status == MW_OK) status = mw_level_edit(&level, (const char *const *)arguments + 2, 1, 1, NULL, &error);
        making += made - start, editing += processor_seconds() - made;
        mw_level_free(level);
    }
    if (status == MW_OK)
        printf("{\"make_seconds\": %.9f, \"edit_seconds\": %.9f}\n", making / SEEDS, editing / SEEDS);
    else
        fprintf(stderr, "%s\n", error.message);
    mw_recipe_free(recipe);
    return status != MW_OK;
}

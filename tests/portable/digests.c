/* digests THREADS RECIPE...: prints a digest of every bit of each recipe's level for seed 1, in the locale of the
 * environment. The recipes are all generated at once from several threads too, and must come out the same. */
#include "support/digest.h"

#include "base/hash.h"
#include "base/os.h"

#include <mapwright/mapwright.h>

#include <inttypes.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

enum { SHARERS = 3 };

typedef struct job {
    const mw_recipe *recipe;
    uint32_t threads, parts;
    uint64_t digests[SHARERS];
    mw_error errors[SHARERS];
} job;

static bool add_text(void *digest, const char *path, const void *data, size_t size) {
    (void)path;
    for (size_t i = 0; i < size; i++)
        *(uint64_t *)digest = hash_integer(*(uint64_t *)digest, ((const uint8_t *)data)[i]);
    return true;
}

static void generate(void *user, uint32_t worker) {
    job *job = user;
    mw_call call;
    mw_level *level;
    mw_call_init(&call);
    call.threads = job->threads, call.parts = job->parts;
    if (mw_generate(job->recipe, 1, &call, &level, &job->errors[worker]) != MW_OK) return;
    uint64_t digest = level_digest(level);
    const mw_height_field *field = level->height_field;
    if (field) digest = hash_bytes(digest, field->heights, sizeof(float) * field->columns * field->rows);

    /* As text too, for the sake of the locale. */
    const char *const paths[] = {"level.json", "level.xodr"};
    mw_output output;
    mw_output_init(&output);
    output.write = add_text, output.user = &digest;
    if (mw_level_write(level, paths, level->roads ? 2 : 1, &output, NULL, &job->errors[worker]) == MW_OK)
        job->digests[worker] = digest;
    mw_level_free(level);
}

static bool print_digest(const char *path, uint32_t threads) {
    /* A navmesh is Recast's arithmetic, and the colliders that "rig" derives for the race are meshoptimizer's. */
    job job = {.threads = threads, .parts = MW_PART_ALL & ~MW_PART_NAVMESH};
    if (strstr(path, "race.yaml")) job.parts &= ~MW_PART_COLLIDERS;
    if (getenv("WITH_OUTSIDE_PARTS")) job.parts = MW_PART_ALL;
    mw_recipe *recipe;
    if (mw_recipe_load(path, NULL, &recipe, &job.errors[0]) == MW_OK) {
        job.recipe = recipe;
        os_run_threads(threads > 1 ? SHARERS : 1, generate, &job);
        mw_recipe_free(recipe);
    }
    for (int i = 0; i < (threads > 1 ? SHARERS : 1); i++) {
        if (job.errors[i].status == MW_OK && job.digests[i] == job.digests[0]) continue;
        (void)fprintf(stderr, "%s: %s\n", path, job.errors[i].status ? job.errors[i].message : "threads disagree");
        return false;
    }
    printf("%016" PRIx64 " %s\n", job.digests[0], path);
    return true;
}

int main(int count, char **arguments) {
    if (count < 3 || !setlocale(LC_ALL, "")) return 2;
    (void)fprintf(stderr, "decimal point: %s\n", localeconv()->decimal_point);
    bool is_done = true;
    for (int i = 2; i < count; i++)
        is_done &= print_digest(arguments[i], (uint32_t)strtoul(arguments[1], NULL, 10));
    return !is_done;
}

/* encode RECIPE FIRST_SEED LAST_SEED: prints the seconds, by the wall clock, that each seed takes to be generated
 * and encoded as a .glb in memory, on one thread. It is given every advantage that the service has: the recipe is
 * loaded before, and memory is kept from one level for the next. */
#include <mapwright/mapwright.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { ROOM = 256 << 20 };

typedef struct file {
    char *data;
    size_t size;
} file;

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static bool keep(void *user, const char *path, const void *data, size_t size) {
    (void)path;
    file *file = user;
    if (!file->data || size > ROOM - file->size) return false;
    memcpy(file->data + file->size, data, size);
    file->size += size;
    return true;
}

static mw_status encode(const mw_recipe *recipe, uint64_t seed, file *file, mw_error *error) {
    const char *path = "level.glb";
    mw_call call;
    mw_output output;
    mw_level *level;
    mw_call_init(&call);
    mw_output_init(&output);
    mw_output_parts(path, &call.parts, NULL);
    output.write = keep, output.user = file, file->size = 0;
    mw_status status = mw_generate(recipe, seed, &call, &level, error);
    if (status == MW_OK) status = mw_level_write(level, &path, 1, &output, &call, error);
    mw_level_free(level);
    return status;
}

int main(int count, char **arguments) {
    if (count != 4) {
        fprintf(stderr, "usage: encode RECIPE FIRST_SEED LAST_SEED\n");
        return 2;
    }
#ifdef __GLIBC__
    (void)mallopt(M_MMAP_THRESHOLD, 32 << 20);
    (void)mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
    mw_recipe *recipe;
    mw_error error;
    file file = {malloc(ROOM), 0};
    mw_status status = mw_recipe_load(arguments[1], NULL, &recipe, &error);
    uint64_t last = strtoull(arguments[3], NULL, 10);
    for (uint64_t seed = strtoull(arguments[2], NULL, 10); status == MW_OK && seed <= last; seed++) {
        double start = seconds_now();
        status = encode(recipe, seed, &file, &error);
        printf("%.9f\n", seconds_now() - start);
    }
    if (status != MW_OK) fprintf(stderr, "%s\n", error.message);
    mw_recipe_free(recipe);
    free(file.data);
    return status != MW_OK;
}

/* measure MODE RECIPE FIRST_SEED LAST_SEED [SETTING]...: prints a line of JSON for each seed, on one thread.
 *
 *   level   plans and builds everything
 *   plan    only plans
 *
 * Times are processor seconds, user and system, which other programs on the machine do not add to. */
#include <mapwright/mapwright.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

static double processor_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* Of the whole process so far: program, kit, scratch and level. */
static double peak_bytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return 1024.0 * (double)usage.ru_maxrss;
}

/* Only what each pose has for itself. Indices, UVs and colours are shared, and are left out. */
static double geometry_bytes(const mw_level *level) {
    size_t floats = 0;
    for (const mw_mesh *mesh = level->meshes; mesh < level->meshes + level->mesh_count; mesh++)
        for (const mw_primitive *at = mesh->primitives; at < mesh->primitives + mesh->primitive_count; at++)
            floats += at->vertex_count * (3 + (at->normals ? 3 : 0) + (at->tangents ? 4 : 0));
    return (double)(floats * sizeof(float));
}

static void print_level(const mw_level *level) {
    printf(", \"geometry_bytes\": %.0f, \"peak_bytes\": %.0f", geometry_bytes(level), peak_bytes());
    for (size_t i = 0; i < level->metric_count; i++)
        printf(", \"%s\": %.17g", level->metrics[i].name, level->metrics[i].number);
}

static mw_status measure(const char *mode, const mw_recipe *recipe, uint64_t seed, mw_error *error) {
    bool only_plans = strcmp(mode, "plan") == 0;
    mw_call call;
    mw_level *level;
    mw_call_init(&call);
    if (only_plans) call.parts = 0;
    double start = processor_seconds();
    mw_status status = mw_generate(recipe, seed, &call, &level, error);
    double seconds = processor_seconds() - start;
    if (status != MW_OK) return status;
    /* Even a level without parts has its sockets posed. The level times that by the wall clock. */
    if (only_plans) seconds *= level->plan_seconds / (level->plan_seconds + level->build_seconds);
    printf("{\"seconds\": %.9f", seconds);
    print_level(level);
    printf("}\n");
    mw_level_free(level);
    return MW_OK;
}

int main(int count, char **arguments) {
    if (count < 5) {
        fprintf(stderr, "usage: measure MODE RECIPE FIRST_SEED LAST_SEED [SETTING]...\n");
        return 2;
    }
    mw_call call;
    mw_recipe *recipe;
    mw_error error;
    mw_call_init(&call);
    call.settings = (const char *const *)arguments + 5, call.setting_count = (size_t)count - 5;
    mw_status status = mw_recipe_load(arguments[2], &call, &recipe, &error);
    uint64_t last = strtoull(arguments[4], NULL, 10);
    for (uint64_t seed = strtoull(arguments[3], NULL, 10); status == MW_OK && seed <= last; seed++)
        status = measure(arguments[1], recipe, seed, &error);
    if (status != MW_OK) fprintf(stderr, "%s\n", error.message);
    mw_recipe_free(recipe);
    return status != MW_OK;
}

/* measure MODE RECIPE FIRST_SEED LAST_SEED [SETTING]...: prints a line of JSON for each seed, on one thread.
 *
 *   level   plans and builds everything
 *   plan    only plans
 *   bare    plans and builds, but asks for none of the optional parts
 *   volume  as level, and adds the cubic metres that the level encloses
 *   held    as level, and adds the most bytes that the call held at once
 *   pose    as level, and adds the time of its navmesh and of posing a piece again
 *
 * Times are processor seconds, user and system, which other programs on the machine do not add to. They include
 * the programs that the library runs. */
#include <mapwright/mapwright.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

static double processor_seconds(void) {
    struct timespec now;
    struct rusage children;
    getrusage(RUSAGE_CHILDREN, &children);
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)(now.tv_sec + children.ru_utime.tv_sec + children.ru_stime.tv_sec) + 1e-9 * (double)now.tv_nsec +
           1e-6 * (double)(children.ru_utime.tv_usec + children.ru_stime.tv_usec);
}

/* Of the whole process so far: program, kit, scratch and level. */
static double peak_bytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return 1024.0 * (double)usage.ru_maxrss;
}

typedef struct holding {
    size_t bytes, most;
} holding;

static void *hold(void *user, size_t size) {
    holding *held = user;
    held->bytes += size;
    if (held->bytes > held->most) held->most = held->bytes;
    return malloc(size);
}

static void let_go(void *user, void *memory, size_t size) {
    ((holding *)user)->bytes -= size;
    free(memory);
}

/* Only what each pose has for itself. Indices, UVs and colours are shared, and are left out. */
static double geometry_bytes(const mw_level *level) {
    size_t floats = 0;
    for (const mw_mesh *mesh = level->meshes; mesh < level->meshes + level->mesh_count; mesh++)
        for (const mw_primitive *at = mesh->primitives; at < mesh->primitives + mesh->primitive_count; at++)
            floats += at->vertex_count * (3 + (at->normals ? 3 : 0) + (at->tangents ? 4 : 0));
    return (double)(floats * sizeof(float));
}

static double triple_product(const double a[3], const double b[3], const double c[3]) {
    return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
           a[2] * (b[0] * c[1] - b[1] * c[0]);
}

/* Of the cones from the world's origin to each triangle, with signs. */
static double primitive_volume(const mw_primitive *primitive, const double matrix[16]) {
    double volume = 0, corners[3][3];
    for (size_t i = 0; primitive->topology == MW_TRIANGLES && i < primitive->index_count; i++) {
        const float *at = primitive->positions + 3 * primitive->indices[i];
        for (int k = 0; k < 3; k++)
            corners[i % 3][k] = matrix[k] * at[0] + matrix[4 + k] * at[1] + matrix[8 + k] * at[2] + matrix[12 + k];
        if (i % 3 == 2) volume += triple_product(corners[0], corners[1], corners[2]) / 6;
    }
    return volume;
}

/* For a level without an open edge. */
static double enclosed_volume(const mw_level *level) {
    double volume = 0, matrix[16];
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++) {
        mw_transform_to_matrix(&piece->transform, matrix);
        for (size_t p = 0; piece->mesh >= 0 && p < level->meshes[piece->mesh].primitive_count; p++)
            volume += primitive_volume(&level->meshes[piece->mesh].primitives[p], matrix);
    }
    return fabs(volume);
}

static void print_level(const mw_level *level) {
    printf(", \"geometry_bytes\": %.0f, \"peak_bytes\": %.0f", geometry_bytes(level), peak_bytes());
    for (size_t i = 0; i < level->metric_count; i++)
        printf(", \"%s\": %.17g", level->metrics[i].name, level->metrics[i].number);
}

/* Raises or lowers the roof of each piece that has one, and prints the mean time of the changes that rebuilt tiles.
 */
static void print_posing(mw_level *level) {
    double seconds = 0, count = 0;
    for (size_t i = 0; i < level->piece_count; i++) {
        const mw_value *tall = mw_value_find(level->pieces[i].dials, level->pieces[i].dial_count, "Tall");
        if (!tall) continue;
        mw_value dial = {"Tall", tall->number < 0.5 ? tall->number + 0.5 : tall->number - 0.5, NULL};
        uint64_t revision = level->navmesh->revision;
        double start = processor_seconds();
        if (mw_level_pose(level, i, &dial, 1, NULL, NULL) == MW_OK && level->navmesh->revision > revision)
            seconds += processor_seconds() - start, count++;
    }
    if (count > 0) printf(", \"pose_seconds\": %.9f", seconds / count);
}

static double seconds_without_navmesh(const mw_recipe *recipe, uint64_t seed) {
    mw_call call;
    mw_level *level;
    mw_call_init(&call);
    call.parts &= ~MW_PART_NAVMESH;
    double start = processor_seconds();
    mw_generate(recipe, seed, &call, &level, NULL);
    double seconds = processor_seconds() - start;
    mw_level_free(level);
    return seconds;
}

static mw_status measure(const char *mode, const mw_recipe *recipe, uint64_t seed, mw_error *error) {
    bool only_plans = strcmp(mode, "plan") == 0;
    mw_call call;
    mw_level *level;
    mw_call_init(&call);
    if (only_plans || strcmp(mode, "bare") == 0) call.parts = 0;
    holding held = {0};
    if (strcmp(mode, "held") == 0) call.allocator = (mw_allocator){hold, let_go, &held};
    double start = processor_seconds();
    mw_status status = mw_generate(recipe, seed, &call, &level, error);
    double seconds = processor_seconds() - start;
    if (status != MW_OK) return status;
    /* Even a level without parts has its sockets posed. The level times that by the wall clock. */
    if (only_plans) seconds *= level->plan_seconds / (level->plan_seconds + level->build_seconds);
    printf("{\"seconds\": %.9f", seconds);
    if (held.most > 0) printf(", \"held_bytes\": %zu", held.most);
    if (strcmp(mode, "volume") == 0) printf(", \"volume\": %.3f", enclosed_volume(level));
    if (strcmp(mode, "pose") == 0 && level->navmesh) {
        printf(", \"navmesh_seconds\": %.9f", seconds - seconds_without_navmesh(recipe, seed));
        print_posing(level);
    }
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

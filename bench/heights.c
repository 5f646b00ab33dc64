/* heights RECIPE THREADS MOVES [SETTING]...: builds a terrain's heights, then raises or lowers that many lattice
 * points of the live level, one edit each. Prints the times as a line of JSON. */
#include <mapwright/mapwright.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double seconds_by(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* The points lie along the diagonal, away from the borders, where an edit would have less to do. */
static mw_status move_points(mw_level **level, uint32_t count, const mw_call *call, mw_error *error) {
    double start = seconds_by(CLOCK_PROCESS_CPUTIME_ID);
    for (uint32_t i = 1; i <= count; i++) {
        const mw_height_field *field = (*level)->height_field;
        uint32_t column = field->lattice_columns * i / (count + 1), row = field->lattice_rows * i / (count + 1);
        double height = field->lattice[3 * (row * field->lattice_columns + column) + 1];
        char edit[64];
        snprintf(edit, sizeof edit, "move p%u_%u=%.0f", column, row, height + (height > 20 ? -10 : 10));
        mw_status status = mw_level_edit(level, (const char *[]){edit}, 1, 0, call, error);
        if (status != MW_OK) return status;
    }
    if (count > 0) printf(", \"edit_seconds\": %.9f", (seconds_by(CLOCK_PROCESS_CPUTIME_ID) - start) / count);
    return MW_OK;
}

static mw_status measure(const mw_recipe *recipe, uint32_t threads, uint32_t moves, mw_error *error) {
    mw_call call;
    mw_level *level;
    mw_call_init(&call);
    call.parts = MW_PART_HEIGHTS, call.threads = threads;
    double start = seconds_by(CLOCK_PROCESS_CPUTIME_ID), wall_start = seconds_by(CLOCK_MONOTONIC);
    mw_status status = mw_generate(recipe, 1, &call, &level, error);
    if (status != MW_OK) return status;
    double seconds = seconds_by(CLOCK_PROCESS_CPUTIME_ID) - start, wall = seconds_by(CLOCK_MONOTONIC) - wall_start;
    printf("{\"seconds\": %.9f, \"wall_seconds\": %.9f", seconds, wall);
    status = move_points(&level, moves, &call, error);
    printf("}\n");
    mw_level_free(level);
    return status;
}

int main(int count, char **arguments) {
    if (count < 4) {
        fprintf(stderr, "usage: heights RECIPE THREADS MOVES [SETTING]...\n");
        return 2;
    }
    mw_call call;
    mw_recipe *recipe;
    mw_error error;
    mw_call_init(&call);
    call.settings = (const char *const *)arguments + 4, call.setting_count = (size_t)count - 4;
    uint32_t threads = (uint32_t)strtoul(arguments[2], NULL, 10), moves = (uint32_t)strtoul(arguments[3], NULL, 10);
    mw_status status = mw_recipe_load(arguments[1], &call, &recipe, &error);
    if (status == MW_OK) status = measure(recipe, threads, moves, &error);
    if (status != MW_OK) fprintf(stderr, "%s\n", error.message);
    mw_recipe_free(recipe);
    return status != MW_OK;
}

#include "commands.h"
#include "console.h"
#include "level_summary.h"
#include "result.h"
#include "system.h"
#include "words.h"

#include <mapwright/search.h>

#include <inttypes.h>
#include <string.h>

typedef struct watch {
    request *request;
    char stage[64]; /* for the progress bar */
    bool is_finished;
} watch;

static bool show_progress(void *user, const char *stage, double done) {
    const watch *watch = user;
    const mw_call *call = &watch->request->call;
    return call->progress(call->user, *watch->stage && strcmp(stage, "searching") == 0 ? watch->stage : stage,
                          done);
}

static void show_warning(void *user, const char *message) {
    const mw_call *call = &((const watch *)user)->request->call;
    call->warning(call->user, message);
}

static void print_summary(const request *request, const mw_search_state *state) {
    printf("%s in %s", amount_of(state->evaluations, "evaluation").text, amount_of_time(state->seconds).text);
    if (state->failures > 0) printf(", of which %" PRIu64 " gave no sound level", state->failures);
    printf("; %s kept\n", amount_of(state->kept, "level").text);
    if (request->pick == 1)
        printf("The best");
    else
        printf("Rank %" PRIu64, request->pick);
    printf(" scores %.6g: %s, hash %s\n", state->score, state->best->generator,
           amount_hash(state->best->hash).text);
    for (size_t i = 0; i < state->setting_count; i++)
        printf("%s%s%s", i ? ", " : "  with ", state->settings[i], i + 1 == state->setting_count ? "\n" : "");
    level_print_metrics(state->best);
    for (size_t i = 0; i < request->outputs.count; i++) {
        const char *path = request->outputs.items[i];
        if (strstr(path, "{rank"))
            printf("Wrote %s for ranks 1 to %zu\n", path, state->kept);
        else
            printf("Wrote %s (%s)\n", path, amount_of_bytes(system_file_size(path)).text);
    }
    if (request->outputs.count == 0)
        printf("Nothing was written; add -o level.json to keep the level, which its seed alone does not give.\n");
}

static void print_json(const request *request, const mw_search_state *state) {
    result result = result_begin();
    result_text(&result, "generator", state->best->generator);
    result_count(&result, "seed", state->best->seed);
    result_text(&result, "hash", amount_hash(state->best->hash).text);
    result_number(&result, "score", state->score);
    result_texts(&result, "settings", state->settings, state->setting_count);
    level_put_metrics(&result, state->best);
    result_count(&result, "evaluations", state->evaluations);
    result_count(&result, "failures", state->failures);
    result_count(&result, "kept", state->kept);
    result_bool(&result, "interrupted", state->evaluations < request->budget);
    result_milliseconds(&result, "search_ms", state->seconds);
    result_milliseconds(&result, "working_ms", state->working_seconds);
    result_texts(&result, "files", request->outputs.items, request->outputs.count);
    result_end();
}

static bool follow(void *user, const mw_search_state *state) {
    watch *watch = user;
    const request *request = watch->request;
    if (state->best)
        (void)snprintf(watch->stage, sizeof watch->stage, "searching; the best scores %.6g", state->score);
    if (!state->is_final || !state->best) return true;
    watch->is_finished = true;
    console_clear(&request->call);
    if (state->evaluations < request->budget)
        fprintf(stderr, "Interrupted after %" PRIu64 " of %s; %s.\n", state->evaluations,
                amount_of(request->budget, "evaluation").text,
                request->outputs.count > 0 ? "the files hold the best so far" : "this is the best so far");
    if (request->json)
        print_json(request, state);
    else if (!request->quiet)
        print_summary(request, state);
    return true;
}

/* Cuts the text in two at its one comma outside brackets. */
static bool split_axes(request *request, char *text, const char *axes[2]) {
    int depth = 0, commas = 0;
    axes[0] = text;
    for (char *at = text; *at; at++) {
        depth += (*at == '(') - (*at == ')');
        if (*at != ',' || depth > 0) continue;
        *at = '\0', commas++;
        axes[1] = at + 1 + strspn(at + 1, " ");
    }
    return commas == 1 ||
           fail(request, MW_ERROR_USAGE,
                "--diverse takes two metrics or expressions with a comma between, such as loops,depth");
}

static bool search_recipe(request *request, const mw_recipe *recipe, mw_search *search) {
    watch watch = {.request = request};
    mw_output output = request_output(request);
    mw_call call = request->call;
    call.parts = 0, call.progress = show_progress, call.warning = show_warning, call.user = &watch;
    search->budget = request->budget, search->seed = request->seed;
    search->objective = request->maximize ? request->maximize : request->minimize;
    search->minimize = request->minimize != NULL;
    search->from = request->from;
    search->paths = request->outputs.items, search->path_count = request->outputs.count, search->output = &output;
    search->report = follow, search->user = &watch;
    search->cells = (uint32_t)request->cells, search->pick = (uint32_t)request->pick;
    if (request->population > 0) search->population = (uint32_t)request->population;
    mw_status status = mw_search_run(recipe, search, &call, NULL, &request->error);
    return status == MW_OK || watch.is_finished;
}

/* A file may lie in the folder that the library makes for the levels of each rank. */
static bool check_outputs(request *request, const char *recipe) {
    const word_list *outputs = &request->outputs;
    for (size_t i = 0; i < outputs->count; i++) {
        const char *path = outputs->items[i];
        size_t folder = (size_t)(word_file_name(path) - path);
        bool is_made = false;
        for (size_t k = 0; k < outputs->count; k++)
            is_made |= strstr(outputs->items[k], "{rank") && strncmp(outputs->items[k], path, folder) == 0 &&
                       (k == i || strcspn(outputs->items[k], "{") >= folder);
        if (!is_made || system_entry(path) != ENTRY_NONE) TRY(request_check_output(request, path, recipe));
    }
    return true;
}

bool run_search(request *request) {
    const char *path = request->operands.items[0];
    mw_search search;
    mw_search_init(&search);
    if (request->budget == UINT64_MAX) request->budget = search.budget;
    if (request->pick == 0) request->pick = search.pick;
    if (request->maximize && request->minimize)
        return fail(request, MW_ERROR_USAGE, "give --maximize or --minimize; to weigh both, maximize \"A - B\"");
    char axes[4096];
    if (request->diverse && snprintf(axes, sizeof axes, "%s", request->diverse) >= (int)sizeof axes)
        return fail(request, MW_ERROR_USAGE, "--diverse takes at most %zu characters", sizeof axes - 1);
    if (request->diverse) TRY(split_axes(request, axes, search.diverse));
    TRY(check_outputs(request, path));
    mw_recipe *recipe;
    TRY(mw_recipe_load(path, &request->call, &recipe, &request->error) == MW_OK);
    bool is_done = search_recipe(request, recipe, &search);
    mw_recipe_free(recipe);
    return is_done;
}

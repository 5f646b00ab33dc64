/* Runs a search, with a line of JSON for its progress every so often, and a last one for its result. */
#include "making.h"
#include "routes.h"
#include "saving.h"

#include <mapwright/search.h>

#define SEARCH_MEMBERS "recipe text seed set channel maximize minimize budget population diverse cells keep"

typedef struct watch {
    job *job;
    uint64_t budget;
    double next_line; /* seconds into the search */
    json_t *result;
} watch;

static json_t *state_of(const watch *watch, const mw_search_state *state) {
    json_t *line = json_pack("{sI sI sI sI so}", "evaluations", (json_int_t)state->evaluations, "budget",
                             (json_int_t)watch->budget, "failures", (json_int_t)state->failures, "kept",
                             (json_int_t)state->kept, "seconds", value_number(state->seconds));
    if (!state->best) return line;
    json_t *settings = json_array();
    for (size_t i = 0; i < state->setting_count; i++)
        settings = value_push(settings, value_text(state->settings[i]));
    line = value_put(line, "score", value_number(state->score));
    line = value_put(line, "hash", value_hash(state->best->hash));
    line = value_put(line, "metrics", value_metrics(state->best));
    return value_put(line, "settings", settings);
}

static bool follow(void *user, const mw_search_state *state) {
    static const double SECONDS_BETWEEN_LINES = 0.1, SHARE_FOR_SEARCHING = 0.9;
    watch *watch = user;
    if (state->is_final) {
        watch->result = value_put(state_of(watch, state), "done", json_true());
    } else if (state->has_new_best || state->seconds >= watch->next_line) {
        watch->next_line = state->seconds + SECONDS_BETWEEN_LINES;
        TRY(exchange_stream(watch->job->exchange, state_of(watch, state)));
    }
    /* To finish early keeps the best so far, which running out of time would not. */
    return !watch->job->is_superseded && !job_has_used(watch->job, SHARE_FOR_SEARCHING);
}

static bool parse_search(fields fields, mw_search *search) {
    enum { MOST_BUDGET = 1000000 };
    const char *least = NULL;
    uint64_t population = search->population, cells = search->cells;
    json_t *axes = NULL;
    TRY(fields_text(fields, "maximize", &search->objective) && fields_text(fields, "minimize", &least) &&
        fields_number(fields, "budget", 1, MOST_BUDGET, &search->budget) &&
        fields_number(fields, "population", 1, 1000, &population) &&
        fields_number(fields, "cells", 2, 32, &cells) && fields_texts(fields, "diverse", 2, &axes));
    if (search->objective && least)
        return refuse(fields.exchange, PROBLEM_REQUEST, "give \"maximize\" or \"minimize\", not both");
    if (json_array_size(axes) == 1)
        return refuse(fields.exchange, PROBLEM_REQUEST, "\"diverse\" takes two metrics or expressions");
    if (least) search->objective = least, search->minimize = true;
    for (size_t i = 0; i < json_array_size(axes); i++)
        search->diverse[i] = json_string_value(json_array_get(axes, i));
    search->population = (uint32_t)population, search->cells = (uint32_t)cells;
    return true;
}

static bool deliver(job *job, const mw_level *best, const destination *destination, json_t *result) {
    const char *path = destination->path ? destination->path : "level.json";
    bundle bundle = {0};
    bool is_done = bundle_write_level(&bundle, job, best, path, NULL);
    if (is_done && destination->path) {
        is_done = destination_write(job, destination, &bundle, result);
    } else if (is_done) {
        is_done =
            json_object_set_new(result, "saved", json_loads(bundle_find(&bundle, path)->data, 0, NULL)) == 0 ||
            refuse_for_memory(job->exchange);
    }
    bundle_free(&bundle);
    return is_done && exchange_stream(job->exchange, json_incref(result));
}

static bool search_recipe(job *job, const entry *recipe, mw_search search, const destination *destination) {
    if (!recipe->recipe) return refuse(job->exchange, recipe->trouble.problem, "%s", recipe->trouble.message);
    TRY(job_take_turn(job) && fields_switch((fields){job->exchange, job->body}, "keep", &job->winds_down));
    watch watch = {.job = job, .budget = search.budget};
    search.report = follow, search.user = &watch;
    job->call.parts = 0;
    mw_level *best;
    bool is_done = job_accept(job, mw_search_run(recipe->recipe, &search, &job->call, &best, &job->error)) &&
                   job->exchange->trouble.problem == PROBLEM_NONE && deliver(job, best, destination, watch.result);
    json_decref(watch.result);
    mw_level_free(best);
    return is_done;
}

bool route_search(job *job) {
    source source;
    destination destination;
    mw_search search;
    mw_search_init(&search);
    job->is_long = true;
    TRY(making_begin(job, SEARCH_MEMBERS " " DESTINATION_MEMBERS, &source) &&
        parse_search((fields){job->exchange, job->body}, &search) && destination_parse(job, &destination));
    search.seed = source.seed;
    entry *recipe = making_recipe(job, &source);
    bool is_done = recipe && search_recipe(job, recipe, search, &destination);
    entry_release(recipe);
    return is_done;
}

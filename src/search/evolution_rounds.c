/* A search runs in rounds. Each child of a round is drawn from the population as the round found it, with a random
 * stream of its own, and all are taken in together afterwards; so the number of threads changes nothing. */
#include "base/os.h"
#include "base/tasks.h"
#include "base/text.h"
#include "search/mutation.h"

#include <string.h>

enum {
    SMALLEST_ROUND = 8,
    ROUNDS_WANTED = 32,      /* more would find better levels, but leave threads idle for longer */
    FRESH_ONE_IN = 6,        /* this share of the budget goes to fresh levels first, */
    MOST_FRESH = 512,        /* but no more: a huge budget is often meant to be cut short */
    WORTH_A_REHEARSAL = 100, /* evaluations that are yet to come */
    MOST_FIRST_FAILURES = 100
};
#define MEMORY 0.85 /* the share of a mutation's record that a round leaves */

typedef struct trial {
    member child; /* its level is NULL unless it is wanted */
    mutation kind;
    bool is_progress;
    mw_error error;
    double seconds;
} trial;

typedef struct run {
    evolution *evolution;
    rehearsal *rehearse;
    bool has_rehearsed;
    trial *trials;
    double tries[MUTATION_COUNT], wins[MUTATION_COUNT], weights[MUTATION_COUNT];
    mw_error first_failure;
    uint64_t best_birth;
    level *shown; /* the best, with the call's parts */
} run;

/* What pays differs from one generator and objective to the next, so each mutation is drawn by its recent record.
 */
static void weigh_mutations(run *run) {
    const evolution *evolution = run->evolution;
    uint64_t done = evolution->state.evaluations;
    bool is_early = done < evolution->search.budget / FRESH_ONE_IN && done < MOST_FRESH;
    bool is_exploring = evolution->population.count == 0 || (!evolution->search.from && is_early);
    for (int kind = 0; kind < MUTATION_COUNT; kind++) {
        bool applies = kind == MUTATION_FRESH || (!is_exploring && (kind < MUTATION_SET || evolution->spelt_out));
        run->weights[kind] = applies ? 0.02 + (run->wins[kind] + 0.3) / (run->tries[kind] + 3) : 0;
        run->wins[kind] *= MEMORY, run->tries[kind] *= MEMORY;
    }
    if (is_exploring) run->wins[MUTATION_FRESH] = 0; /* to beat the first few levels is no merit */
}

/* A grid grows from all of its cells alike. Otherwise the best level is drawn about every other time. */
static const member *draw_parent(const population *population, random_stream *random) {
    double along = random_unit(random);
    if (population->count == 0) return NULL;
    if (population->cells == 0 || population->sound_count == 0) along = along * along * along * along;
    return population->members[(size_t)(along * (double)population->count)];
}

static bool is_progress(const population *population, const member *child, const member *parent) {
    if (population->cells > 0 || !parent) return true;
    member elder = *child; /* so that a tie loses */
    elder.birth = 0;
    return member_beats(population, &elder, parent) &&
           member_beats(population, &elder, population->members[population->count / 8]);
}

static double share_done(const evolution *evolution) {
    return (double)evolution->state.evaluations / (double)evolution->search.budget;
}

/* Lets the caller cancel in the middle of a large level. */
static bool relay_progress(void *user, const char *stage, double done) {
    (void)stage, (void)done;
    const evolution *evolution = user;
    return progress(evolution->context, "searching", share_done(evolution));
}

/* Whether memory runs out depends on the other threads, so that must not count as a property of the level. */
static bool ends_the_search(const mw_error *error) {
    return error->status == MW_ERROR_MEMORY || error->status == MW_ERROR_CANCELLED ||
           error->status == MW_ERROR_IO ||
           (error->status == MW_ERROR_LIMIT && strstr(error->message, "max_memory"));
}

static bool run_trial(context *task, void *user, size_t index, uint32_t worker) {
    run *run = user;
    evolution *evolution = run->evolution;
    trial *trial = &run->trials[index];
    if (worker == 0) task->call.progress = relay_progress, task->call.user = evolution;
    TRY(progress(task, "searching", 0));
    uint64_t number = evolution->earlier_evaluations + evolution->state.evaluations + index;
    random_stream random = random_make(evolution->search.seed, "search", number);
    trial->kind = (mutation)random_weighted(&random, run->weights, MUTATION_COUNT);
    const member *parent = draw_parent(&evolution->population, &random);
    trial->child = (member){.birth = UINT32_MAX + number}; /* younger than any from a file */

    double start = os_seconds();
    bool is_wanted = false;
    if (mutation_apply(task, evolution, trial->kind, parent, &random, &trial->child))
        evolution_assess(task, evolution, &trial->child, &is_wanted);
    if (is_wanted)
        trial->child.level->arena.context = evolution->context; /* the task's context ends first */
    else
        member_free(&trial->child);
    trial->seconds = os_seconds() - start;
    trial->is_progress = is_wanted && is_progress(&evolution->population, &trial->child, parent);
    if (ends_the_search(&task->error)) return false;
    context_finish(task, &trial->error);
    context_clear(task);
    return true;
}

/* A round that is cut short still gives the levels that it has finished. */
static bool run_round(run *run, size_t count) {
    evolution *evolution = run->evolution;
    mw_search_state *state = &evolution->state;
    weigh_mutations(run);
    for (size_t i = 0; i < count; i++)
        run->trials[i].child.level = NULL, run->trials[i].error.status = MW_ERROR_CANCELLED;
    bool is_run = tasks_run(evolution->context, NULL, count, run_trial, run);
    for (trial *trial = run->trials; trial < run->trials + count; trial++) {
        if (trial->error.status == MW_ERROR_CANCELLED) continue;
        state->evaluations++;
        state->working_seconds += trial->seconds;
        run->tries[trial->kind]++, run->wins[trial->kind] += trial->is_progress;
        if (trial->error.status != MW_OK && state->failures++ == 0) run->first_failure = trial->error;
        if (trial->child.level) population_add(&evolution->population, &trial->child);
    }
    population_cull(&evolution->population);
    return is_run;
}

static bool report_round(run *run, bool *goes_on) {
    evolution *evolution = run->evolution;
    const member *best = evolution->population.sound_count > 0 ? evolution->population.members[0] : NULL;
    uint32_t parts = evolution->context->call.parts;
    evolution->state.has_new_best = best && best->birth != run->best_birth;
    if (evolution->state.has_new_best && evolution->search.report && parts != evolution->parts) {
        level_free(run->shown);
        run->shown = member_rebuild(evolution->context, best, parts);
        TRY(run->shown);
    }
    if (best) run->best_birth = best->birth;
    return evolution_report(evolution, best, run->shown || !best ? run->shown : best->level, goes_on);
}

static bool rehearse_once(run *run) {
    const evolution *evolution = run->evolution;
    if (run->has_rehearsed || evolution->population.count == 0) return true;
    run->has_rehearsed = true;
    return evolution->search.budget - evolution->state.evaluations < WORTH_A_REHEARSAL || run->rehearse(evolution);
}

static bool run_rounds(run *run) {
    evolution *evolution = run->evolution;
    mw_search_state *state = &evolution->state;
    uint64_t budget = evolution->search.budget, size = budget / ROUNDS_WANTED / SMALLEST_ROUND * SMALLEST_ROUND;
    size = size < SMALLEST_ROUND ? SMALLEST_ROUND : size > LARGEST_ROUND ? LARGEST_ROUND : size;
    double start = os_seconds();
    for (bool goes_on = true; goes_on && state->evaluations < budget;) {
        uint64_t left = budget - state->evaluations;
        bool is_run = run_round(run, (size_t)(left < size ? left : size));
        state->seconds = os_seconds() - start;
        TRY(is_run && rehearse_once(run) && report_round(run, &goes_on));
        if (evolution->population.count == 0 && state->evaluations >= MOST_FIRST_FAILURES) break;
    }
    return true;
}

static bool refuse(const run *run) {
    const evolution *evolution = run->evolution;
    const population *population = &evolution->population;
    context *context = evolution->context;
    unsigned long long count = evolution->state.evaluations;
    if (population->sound_count > 0)
        return fail(context, MW_ERROR_RULES, "%s: the search kept %zu levels, so none has rank %u; pick another",
                    evolution->recipe->path, population->sound_count, evolution->search.pick);
    if (population->count > 0)
        return fail(context, MW_ERROR_RULES,
                    "%s: no level met \"require\" in %llu evaluations. The closest misses %s. Loosen that, raise "
                    "the budget, or list more under \"vary\"",
                    evolution->recipe->path, count, level_misses(context, population->members[0]->level).text);
    if (count == 0)
        return fail(context, MW_ERROR_RULES, "%s: none of its levels suits this recipe; give the search a budget",
                    evolution->search.from);
    mw_status status = run->first_failure.status;
    return fail(context, status == MW_ERROR_CHECK ? MW_ERROR_RULES : status,
                "all %llu evaluations failed, the first like this: %s", count, run->first_failure.message);
}

bool evolution_run(evolution *evolution, rehearsal *rehearse) {
    context *context = evolution->context;
    run run = {.evolution = evolution, .rehearse = rehearse};
    bool is_run = ALLOCATE(&evolution->arena, run.trials, LARGEST_ROUND) && run_rounds(&run);
    level_free(run.shown);
    bool has_result = evolution->population.sound_count >= evolution->search.pick;
    context->call.progress = NULL; /* to cancel the writing would lose the whole search */
    if (context->error.status == MW_ERROR_CANCELLED && has_result) {
        context_clear(context);
        context->is_cancelled = false;
        evolution->was_cancelled = is_run = true;
    }
    return is_run && (has_result || refuse(&run));
}

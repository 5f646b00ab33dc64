#include "search/learn/learn.h"

#include "analysis/taste/taste.h"
#include "base/text.h"
#include "generators/generator.h"
#include "search/learn/training.h"

#include <stdlib.h>
#include <string.h>

#define LUCK 0.01

static double log_choices(size_t all, size_t chosen) {
    double sum = 0;
    for (size_t i = 0; i < chosen; i++) sum += logarithm((double)(all - i) / (double)(i + 1));
    return sum;
}

/* Fisher's exact test: the chance of finding as many good levels by calling as many levels good at random. Unlike
 * a test of the accuracy, it can tell a sound taste when the good levels are few. */
static double chance_of(const mw_learnt *learnt) {
    size_t good = learnt->good_count, bad = learnt->bad_count;
    size_t hits = learnt->good_right, misses = bad - learnt->bad_right;
    double log_term = log_choices(good, hits) + log_choices(bad, misses) - log_choices(good + bad, hits + misses);
    double chance = exponential(greater(log_term, -700));
    for (; hits < good && misses > 0; hits++, misses--) {
        log_term += logarithm((double)((good - hits) * misses) / (double)((hits + 1) * (bad - misses + 1)));
        chance += exponential(greater(log_term, -700));
    }
    return chance;
}

static int percent(double share) {
    return (int)(100 * share + 0.5);
}

static void sum_up(context *context, const example_table *table, const size_t right[2], mw_learnt *learnt) {
    size_t good = table->good_count, bad = table->count - good;
    *learnt = (mw_learnt){.generator = table->generator,
                          .good_count = good,
                          .bad_count = bad,
                          .good_right = right[1],
                          .bad_right = right[0],
                          .folds = FOLDS,
                          .accuracy = (double)(right[0] + right[1]) / (double)table->count,
                          .baseline = (double)(good > bad ? good : bad) / (double)table->count};
    bool is_ahead = learnt->accuracy > learnt->baseline;
    learnt->beats_chance = is_ahead && chance_of(learnt) < LUCK;
    if (learnt->beats_chance) return;
    const char *remedy = learnt->baseline > 0.7          ? good < bad ? "more good levels" : "more bad levels"
                         : table->metric_names.count > 0 ? "more levels"
                                                         : "more levels, or try --metrics";
    warn(context,
         "the taste does no better than the majority baseline%s: it is right for %d%% of %zu levels, and the "
         "baseline for %d%%. Give it %s",
         is_ahead ? ", but for what may be chance" : "", percent(learnt->accuracy), table->count,
         percent(learnt->baseline), remedy);
}

static const char *metric_of(const example_table *table, const cue *cue) {
    return cue->source < TASTE_FEATURES ? NULL : table->metric_names.items[cue->source - TASTE_FEATURES];
}

static int by_strength(const void *first, const void *second) {
    const mw_taste_cue *a = first, *b = second;
    if (fabs(a->weight) != fabs(b->weight)) return fabs(a->weight) < fabs(b->weight) ? 1 : -1;
    return a->is_distance != b->is_distance ? a->is_distance - b->is_distance : strcmp(a->name, b->name);
}

static bool list_cues(arena *arena, const example_table *table, const trained *model, mw_learnt *learnt) {
    mw_taste_cue *cues;
    TRY(ALLOCATE(arena, cues, model->cue_count));
    for (size_t k = 0; k < model->cue_count; k++) {
        const cue *cue = model->cues[k];
        const char *metric = metric_of(table, cue);
        cues[k] = (mw_taste_cue){metric ? text_copy(arena, metric)
                                        : text_copy(arena, taste_feature_name(cue->source).text),
                                 model->weights[k], cue->is_distance};
        TRY(cues[k].name);
    }
    qsort(cues, model->cue_count, sizeof *cues, by_strength);
    learnt->cues = cues, learnt->cue_count = model->cue_count;
    return true;
}

/* The file holds no means or deviations: they go into the weights and the bias. */
static bool write_taste(output_set *set, const char *path, const example_table *table, const trained *model,
                        const mw_learnt *learnt) {
    taste taste = {table->generator, model->weights[model->cue_count], NULL, model->cue_count};
    TRY(ALLOCATE(&set->arena, taste.terms, taste.term_count));
    for (size_t k = 0; k < taste.term_count; k++) {
        const cue *cue = model->cues[k];
        double weight = model->weights[k] / cue->deviation;
        taste.terms[k] = (taste_term){metric_of(table, cue), cue->source, cue->is_distance, cue->centre, weight};
        taste.bias -= weight * cue->mean;
    }
    json_writer writer = {.sink = output_set_open(set, path), .indented_depth = 2};
    TRY(writer.sink);
    json_open_object(&writer, NULL);
    taste_write(&writer, &taste);
    json_open_object(&writer, "learnt");
    json_put_integer(&writer, "good", (int64_t)learnt->good_count);
    json_put_integer(&writer, "bad", (int64_t)learnt->bad_count);
    json_put_number(&writer, "accuracy", learnt->accuracy);
    json_put_number(&writer, "baseline", learnt->baseline);
    json_close_object(&writer);
    json_close_object(&writer);
    return sink_is_sound(writer.sink);
}

static bool spare_examples(output_set *set, const mw_examples *examples) {
    for (size_t i = 0; i < examples->good_count + examples->bad_count; i++) {
        const char *path = i < examples->good_count ? examples->good[i] : examples->bad[i - examples->good_count];
        if (output_set_has(set, path))
            return fail(set->arena.context, MW_ERROR_USAGE,
                        "%s: is one of the levels, which would be lost; give the taste another name", path);
    }
    return true;
}

/* A slip of the shell's completion must not cost a recipe or a model. */
static bool check_name(context *context, const char *path) {
    static const char *const endings[] = {".yaml", ".yml", ".png", ".population.json"};
    bool is_taken = model_is_known_format(path);
    for (size_t i = 0; i < COUNT_OF(endings); i++) is_taken |= text_ends_loosely(path, endings[i]);
    return !is_taken ||
           fail(context, MW_ERROR_USAGE, "%s: is the name of another kind of file; use one like taste.json", path);
}

bool learn_taste(output_set *set, const mw_examples *examples, const char *path, arena *kept, mw_learnt *learnt) {
    example_table table;
    trained model;
    size_t right[2];
    TRY(!path || check_name(set->arena.context, path));
    TRY(examples_load(&set->arena, examples, &table) && training_run(&set->arena, &table, &model, right));
    sum_up(set->arena.context, &table, right, learnt);
    TRY(list_cues(kept, &table, &model, learnt));
    return !path || (write_taste(set, path, &table, &model, learnt) && spare_examples(set, examples));
}

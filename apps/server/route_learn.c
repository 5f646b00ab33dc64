/* Learns a taste. The library wants saved levels, so each example is saved in memory and read back from there. */
#include "making.h"
#include "routes.h"
#include "saving.h"

#include <mapwright/taste.h>

#include <stdlib.h>

enum { MOST_EXAMPLES = 1000 }; /* of each kind */

typedef struct pile {
    char names[MOST_EXAMPLES][16];
    const char *paths[MOST_EXAMPLES];
    size_t count;
} pile;

typedef struct lesson {
    pile good, bad;
    bundle files;
    destination destination;
    bool uses_metrics;
} lesson;

static bool save_example(job *job, json_t *example, const char *path, bundle *files) {
    fields fields = {job->exchange, example};
    source source;
    TRY(fields_allow(fields, SOURCE_MEMBERS) && source_parse(fields, &source));
    entry *made = making_level(job, &source, 0);
    bool is_saved = made && bundle_write_level(files, job, made->level, path, NULL);
    entry_release(made);
    return is_saved;
}

static bool gather(job *job, const char *kind, pile *pile, bundle *files) {
    json_t *examples = NULL;
    TRY(fields_list((fields){job->exchange, job->body}, kind, MOST_EXAMPLES, &examples));
    pile->count = json_array_size(examples);
    for (size_t i = 0; i < pile->count; i++) {
        (void)snprintf(pile->names[i], sizeof pile->names[i], "%s[%d].json", kind, (uint16_t)i);
        pile->paths[i] = pile->names[i];
        TRY(save_example(job, json_array_get(examples, i), pile->paths[i], files));
    }
    return true;
}

static const buffer *find_example(void *files, const char *path) {
    return bundle_find(files, path);
}

static json_t *result_of(const mw_learnt *learnt) {
    json_t *cues = json_array();
    for (size_t i = 0; i < learnt->cue_count; i++) {
        const mw_taste_cue *cue = &learnt->cues[i];
        cues = value_push(cues, json_pack("{so so sb}", "name", value_text(cue->name), "weight",
                                          value_number(cue->weight), "distance", cue->is_distance));
    }
    return json_pack("{ss si si si si si so so sb so}", "generator", learnt->generator, "good",
                     (int)learnt->good_count, "bad", (int)learnt->bad_count, "good_right", (int)learnt->good_right,
                     "bad_right", (int)learnt->bad_right, "folds", (int)learnt->folds, "accuracy",
                     value_number(learnt->accuracy), "baseline", value_number(learnt->baseline), "beats_chance",
                     learnt->beats_chance, "cues", cues);
}

static bool learn(job *job, lesson *lesson) {
    mw_examples examples;
    mw_examples_init(&examples);
    examples.good = lesson->good.paths, examples.good_count = lesson->good.count;
    examples.bad = lesson->bad.paths, examples.bad_count = lesson->bad.count;
    examples.use_metrics = lesson->uses_metrics;
    bundle taste = {0};
    mw_output output;
    mw_output_init(&output);
    bundle_attach(&taste, job, &output);
    job->find_unsaved = find_example, job->user = &lesson->files;

    const destination *destination = &lesson->destination;
    mw_learnt *learnt;
    mw_status status = mw_taste_learn(&examples, destination->path, &output, &job->call, &learnt, &job->error);
    json_t *result = learnt ? result_of(learnt) : NULL;
    bool is_done = job_accept(job, status) &&
                   (!destination->path || destination_write(job, destination, &taste, result)) &&
                   exchange_reply(job->exchange, json_incref(result));
    json_decref(result);
    mw_learnt_free(learnt);
    bundle_free(&taste);
    return is_done;
}

bool route_learn(job *job) {
    fields fields = {job->exchange, job->body};
    const char *channel = NULL;
    TRY(fields_allow(fields, "good bad metrics channel " DESTINATION_MEMBERS) &&
        fields_text(fields, "channel", &channel));
    if (channel) job_join_channel(job, channel);
    job->is_long = true;
    lesson *lesson = calloc(1, sizeof *lesson);
    if (!lesson) return refuse_for_memory(job->exchange);
    bool is_done = fields_switch(fields, "metrics", &lesson->uses_metrics) &&
                   destination_parse(job, &lesson->destination) && job_take_turn(job) &&
                   gather(job, "good", &lesson->good, &lesson->files) &&
                   gather(job, "bad", &lesson->bad, &lesson->files) && learn(job, lesson);
    bundle_free(&lesson->files);
    free(lesson);
    return is_done;
}

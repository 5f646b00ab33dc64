#include "commands.h"
#include "console.h"
#include "result.h"
#include "system.h"
#include "words.h"

#include <mapwright/taste.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { CUES_SHOWN = 4 };

/* The saved levels of one kind. It owns the paths. */
typedef struct pile {
    request *request;
    const char *folder; /* that is being listed */
    char **paths;
    size_t count, capacity;
} pile;

static bool add_path(pile *pile, const char *path) {
    if (pile->count == pile->capacity) {
        size_t capacity = 2 * pile->capacity + 64;
        char **paths = realloc(pile->paths, capacity * sizeof *paths);
        if (!paths) return fail(pile->request, MW_ERROR_MEMORY, "out of memory");
        pile->paths = paths, pile->capacity = capacity;
    }
    char *copy = malloc(strlen(path) + 1);
    if (!copy) return fail(pile->request, MW_ERROR_MEMORY, "out of memory");
    pile->paths[pile->count++] = memcpy(copy, path, strlen(path) + 1);
    return true;
}

static void join(char path[PATH_SIZE], const char *folder, const char *name) {
    (void)snprintf(path, PATH_SIZE, "%s%s%s", folder, word_ends_with(folder, "/") ? "" : "/", name);
}

/* Pictures and hidden files may lie among the levels. */
static bool add_entry(void *user, const char *name) {
    pile *pile = user;
    char path[PATH_SIZE];
    join(path, pile->folder, name);
    if (name[0] == '.' || !word_ends_with(name, ".json") || system_entry(path) == ENTRY_FOLDER) return true;
    return add_path(pile, path);
}

static int by_path(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool add_place(pile *pile, const char *path) {
    request *request = pile->request;
    if (system_entry(path) != ENTRY_FOLDER) return add_path(pile, path);
    size_t first = pile->count;
    pile->folder = path;
    if (!system_list_folder(path, add_entry, pile))
        return request->error.status == MW_OK &&
               fail(request, MW_ERROR_IO, "%s: cannot be listed: %s", path, strerror(errno));
    if (pile->count == first)
        return fail(request, MW_ERROR_INPUT,
                    "%s: holds no saved levels, and a taste needs both good and bad ones. Put at least 5 there, as "
                    "\"generate -o NAME.json\" writes them",
                    path);
    qsort(pile->paths + first, pile->count - first, sizeof *pile->paths, by_path);
    return true;
}

static bool add_sorted_folder(pile *pile, const char *folder, const char *kind) {
    char path[PATH_SIZE];
    join(path, folder, kind);
    if (system_entry(path) == ENTRY_FOLDER) return add_place(pile, path);
    return fail(pile->request, MW_ERROR_USAGE,
                "there is no folder %s; give a folder that holds good/ and bad/, or use --good and --bad", path);
}

static bool gather(pile *pile, const word_list *places, const char *kind) {
    const word_list *operands = &pile->request->operands;
    for (size_t i = 0; i < operands->count; i++) TRY(add_sorted_folder(pile, operands->items[i], kind));
    for (size_t i = 0; i < places->count; i++) TRY(add_place(pile, places->items[i]));
    return pile->count > 0 ||
           fail(pile->request, MW_ERROR_USAGE,
                "there are no %s levels, and a taste is learnt from both kinds; give them with --%s", kind, kind);
}

static void print_json(const request *request, const mw_learnt *learnt) {
    result result = result_begin();
    result_text(&result, "generator", learnt->generator);
    result_count(&result, "good", learnt->good_count);
    result_count(&result, "bad", learnt->bad_count);
    result_count(&result, "good_right", learnt->good_right);
    result_count(&result, "bad_right", learnt->bad_right);
    result_count(&result, "folds", learnt->folds);
    result_number(&result, "accuracy", learnt->accuracy);
    result_number(&result, "baseline", learnt->baseline);
    result_bool(&result, "beats_chance", learnt->beats_chance);
    result_open(&result, "cues", '[');
    for (const mw_taste_cue *cue = learnt->cues; cue < learnt->cues + learnt->cue_count; cue++) {
        result_open(&result, NULL, '{');
        result_text(&result, "name", cue->name);
        result_number(&result, "weight", cue->weight);
        result_bool(&result, "distance", cue->is_distance);
        result_close(&result, '}');
    }
    result_close(&result, ']');
    result_texts(&result, "files", request->outputs.items, request->outputs.count);
    result_end();
}

static void print_summary(const request *request, const mw_learnt *learnt) {
    static const char *const leanings[2][2] = {{"less", "more"}, {"middling", "extreme"}};
    printf("Learnt from %zu good and %zu bad %s levels\n", learnt->good_count, learnt->bad_count,
           learnt->generator);
    printf("Cross-validated accuracy %.1f%% (%zu good and %zu bad right); majority baseline %.1f%%\n",
           100 * learnt->accuracy, learnt->good_right, learnt->bad_right, 100 * learnt->baseline);
    size_t shown = !learnt->beats_chance ? 0 : learnt->cue_count < CUES_SHOWN ? learnt->cue_count : CUES_SHOWN;
    for (size_t i = 0; i < shown; i++) {
        const mw_taste_cue *cue = &learnt->cues[i];
        printf("%s %s %s%s", i == 0 ? "It likes" : ",", leanings[cue->is_distance][cue->weight > 0], cue->name,
               i + 1 == shown ? "\n" : "");
    }
    request_print_outputs(request);
}

static bool learn(request *request, const pile *good, const pile *bad) {
    mw_examples examples;
    mw_learnt *learnt;
    mw_examples_init(&examples);
    examples.good = (const char *const *)good->paths, examples.good_count = good->count;
    examples.bad = (const char *const *)bad->paths, examples.bad_count = bad->count;
    examples.use_metrics = request->use_metrics;
    const char *path = request->outputs.count > 0 ? request->outputs.items[0] : NULL;
    TRY(mw_taste_learn(&examples, path, NULL, &request->call, &learnt, &request->error) == MW_OK);
    console_clear(&request->call);
    if (request->json)
        print_json(request, learnt);
    else if (!request->quiet)
        print_summary(request, learnt);
    mw_learnt_free(learnt);
    return true;
}

static void pile_free(pile *pile) {
    for (size_t i = 0; i < pile->count; i++) free(pile->paths[i]);
    free(pile->paths);
}

bool run_learn(request *request) {
    if (request->outputs.count > 1) return fail(request, MW_ERROR_USAGE, "learn writes one file; give one -o");
    pile good = {.request = request}, bad = {.request = request};
    bool is_learnt = request_check_outputs(request, NULL) && gather(&good, &request->good, "good") &&
                     gather(&bad, &request->bad, "bad") && learn(request, &good, &bad);
    pile_free(&good);
    pile_free(&bad);
    return is_learnt;
}

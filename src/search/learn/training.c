/* A plain taste rests on a few features, which the many others would only blur; a vague one rests on a little of
 * everything. So several methods compete. A fold is judged by the method that won among the other folds alone. */
#include "search/learn/training.h"

#include "base/tasks.h"
#include "search/learn/regression.h"

typedef struct method {
    size_t picks; /* 0 for every plain cue */
    double cost;
} method;

/* The simpler come first, and win ties. */
static const method methods[] = {{1, 0.3}, {1, 30}, {2, 0.3},   {2, 30},   {4, 0.3}, {4, 10},
                                 {8, 0.3}, {8, 10}, {0, 0.003}, {0, 0.03}, {0, 0.3}};

enum { METHODS = COUNT_OF(methods), ALL_FOLDS = (1 << FOLDS) - 1 };

static bool train_by(arena *arena, const lesson *lesson, method method, trained *model) {
    size_t count = method.picks < lesson->pick_count ? method.picks : lesson->pick_count;
    if (method.picks == 0) count = lesson->plain_count;
    const double **columns;
    model->cue_count = count;
    TRY(ALLOCATE(arena, model->cues, count) && ALLOCATE(arena, model->weights, count + 1) &&
        ALLOCATE(arena, columns, count));
    for (size_t k = 0; k < count; k++) {
        model->cues[k] = method.picks == 0 ? &lesson->cues[k] : lesson->picks[k];
        columns[k] = model->cues[k]->column;
    }
    regression regression = {lesson->row_count, count, columns, lesson->is_good, method.cost};
    return regression_solve(arena->context, &regression, model->weights);
}

static double odds_of(const trained *model, const example *example) {
    double odds = model->weights[model->cue_count];
    for (size_t k = 0; k < model->cue_count; k++) odds += model->weights[k] * cue_value(model->cues[k], example);
    return odds;
}

/* How each method did on a fold. */
typedef struct marks {
    double errors[METHODS]; /* squared, of the probability: unlike the log loss, one wild miss cannot rule it */
    size_t right[METHODS][2];
} marks;

typedef struct tournament {
    const example_table *table;
    marks marks[FOLDS][FOLDS]; /* [a][b]: on fold a, when neither a nor b was learnt from */
} tournament;

static void mark_fold(const example_table *table, const trained *model, size_t method, uint32_t fold,
                      marks *marks) {
    for (const example *example = table->examples; example < table->examples + table->count; example++) {
        if (example->fold != fold) continue;
        double odds = odds_of(model, example);
        double miss = 1 / (1 + exponential(clamp(example->is_good ? odds : -odds, -50, 50)));
        size_t of_its_kind = example->is_good ? table->good_count : table->count - table->good_count;
        marks->errors[method] += miss * miss / (double)of_its_kind;
        marks->right[method][example->is_good] += (odds > 0) == example->is_good;
    }
}

static bool hold_out(context *task, void *user, size_t index, uint32_t worker) {
    (void)worker;
    tournament *tournament = user;
    uint32_t a = (uint32_t)(index / FOLDS), b = (uint32_t)(index % FOLDS);
    if (a > b) return true;
    arena scratch = arena_make(task);
    lesson lesson;
    bool is_sound = lesson_make(&scratch, tournament->table, ALL_FOLDS & ~(1u << a | 1u << b), &lesson);
    for (size_t method = 0; is_sound && method < METHODS; method++) {
        trained model;
        is_sound = progress(task, "learning", 0) && train_by(&scratch, &lesson, methods[method], &model);
        if (is_sound) mark_fold(tournament->table, &model, method, a, &tournament->marks[a][b]);
        if (is_sound && a != b) mark_fold(tournament->table, &model, method, b, &tournament->marks[b][a]);
    }
    arena_free(&scratch);
    return is_sound;
}

/* `unseen` is the fold that must have no say, or FOLDS for none. */
static size_t winner(const tournament *tournament, uint32_t unseen) {
    size_t best = 0;
    double least = INFINITY;
    for (size_t method = 0; method < METHODS; method++) {
        double error = 0;
        for (uint32_t fold = 0; fold < FOLDS; fold++)
            if (fold != unseen) error += tournament->marks[fold][unseen == FOLDS ? fold : unseen].errors[method];
        if (error < 0.98 * least) least = error, best = method;
    }
    return best;
}

bool training_run(arena *arena, const example_table *table, trained *model, size_t right[2]) {
    tournament *tournament;
    lesson lesson;
    TRY(ALLOCATE(arena, tournament, 1));
    tournament->table = table;
    TRY(tasks_run(arena->context, "learning", (size_t)FOLDS * FOLDS, hold_out, tournament));
    right[0] = right[1] = 0;
    for (uint32_t fold = 0; fold < FOLDS; fold++) {
        const size_t *counts = tournament->marks[fold][fold].right[winner(tournament, fold)];
        right[0] += counts[0], right[1] += counts[1];
    }
    return lesson_make(arena, table, ALL_FOLDS, &lesson) &&
           train_by(arena, &lesson, methods[winner(tournament, FOLDS)], model);
}

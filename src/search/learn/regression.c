#include "search/learn/regression.h"

#include <limits.h>
#include <linear.h>

enum { BAD = -1, GOOD = 1 };

/* The bias is the weight of a constant column. A large constant keeps it nearly free of the penalty. */
#define CONSTANT 4.0

static void stay_silent(const char *text) {
    (void)text;
}

/* The print function is a global of LIBLINEAR's, so it is set once, before any thread of ours reads it. */
static void silence(void) {
    enum { LOUD, SILENCING, SILENT };
    static atomic_int state = LOUD;
    int expected = LOUD;
    if (atomic_compare_exchange_strong(&state, &expected, SILENCING)) {
        set_print_string_function(stay_silent);
        state = SILENT;
    }
    while (state != SILENT) continue;
}

static bool pose_problem(arena *arena, const regression *regression, struct problem *problem) {
    size_t rows = regression->row_count, columns = regression->column_count;
    struct feature_node *node;
    if (rows > INT_MAX) return fail(arena->context, MW_ERROR_LIMIT, "there are too many levels to learn from");
    *problem = (struct problem){.l = (int)rows, .n = (int)columns + 1, .bias = -1};
    TRY(ALLOCATE(arena, problem->y, rows) && ALLOCATE(arena, problem->x, rows) &&
        ALLOCATE_RAW(arena, node, rows * (columns + 2)));
    for (size_t row = 0; row < rows; row++) {
        problem->y[row] = regression->is_good[row] ? GOOD : BAD;
        problem->x[row] = node;
        for (size_t k = 0; k < columns; k++)
            *node++ = (struct feature_node){(int)k + 1, regression->columns[k][row]};
        *node++ = (struct feature_node){problem->n, CONSTANT};
        *node++ = (struct feature_node){-1, 0};
    }
    return true;
}

static void solve(const regression *regression, const struct problem *problem, double *weights) {
    double good = 0, all = (double)regression->row_count;
    for (size_t row = 0; row < regression->row_count; row++) good += regression->is_good[row];
    int labels[2] = {GOOD, BAD};
    double balance[2] = {all / (2 * good), all / (2 * (all - good))};
    /* The primal solver, as the others draw on rand(). */
    struct parameter parameter = {.solver_type = L2R_LR,
                                  .eps = 1e-4,
                                  .C = regression->cost,
                                  .nr_weight = 2,
                                  .weight_label = labels,
                                  .weight = balance};
    silence();
    struct model *model = train(problem, &parameter);
    get_labels(model, labels);
    for (int k = 0; k < problem->n; k++) weights[k] = get_decfun_coef(model, k + 1, labels[0] == GOOD ? 0 : 1);
    weights[regression->column_count] *= CONSTANT;
    free_and_destroy_model(&model);
}

bool regression_solve(context *context, const regression *regression, double *weights) {
    arena scratch = arena_make(context);
    struct problem problem;
    bool is_posed = pose_problem(&scratch, regression, &problem);
    if (is_posed) solve(regression, &problem, weights);
    arena_free(&scratch);
    return is_posed;
}

/* Bends a chain onto its target by damped least squares: each step is the smallest change of the dials that would
 * close the gap, and a dial at the end of its range is left out of it. */
#include "generators/modules/planner/chain.h"

#include "generators/modules/planner/failures.h"
#include "generators/modules/planner/fitting.h"
#include "generators/modules/rules.h"

/* The errors: position, direction and up at the end, then excess slope, then the pitch before each level run. */
enum { SLOPE_ROW = 9, FIRST_LEVEL_ROW, MOST_ROWS = 42 };
enum { MOST_LINKS = 64, MOST_UNKNOWNS = 6 * MOST_LINKS, ITERATIONS = 30 };

#define NUDGE 1e-6
#define LINK_TWIST (MAX_TWIST * 0.75)

typedef struct unknown {
    link *link;
    const axis *axis; /* NULL for the link's twist */
    range range;
    double value, change;
    double slopes[MOST_ROWS];
    bool is_held;
} unknown;

typedef struct solver {
    site *site;
    chain *chain;
    unknown unknowns[MOST_UNKNOWNS];
    size_t count, rows;
    double length, highest_rise;
    double errors[MOST_ROWS];
} solver;

static void set_unknown(const unknown *unknown, double value) {
    if (unknown->axis)
        axis_set(unknown->axis, value, unknown->link->dials);
    else
        unknown->link->twist = value * LINK_TWIST;
}

static void add_unknown(solver *solver, link *link, const axis *axis) {
    if (solver->count == MOST_UNKNOWNS) return;
    unknown *unknown = &solver->unknowns[solver->count++];
    unknown->link = link, unknown->axis = axis;
    unknown->range = axis ? axis->range : (range){-1, 1};
    unknown->value = axis ? axis_get(axis, link->dials) : link->twist / LINK_TWIST;
}

/* Of a long chain, a spread of links is enough. */
static void list_unknowns(solver *solver) {
    const chain *chain = solver->chain;
    size_t stride = chain->count / MOST_LINKS + 1;
    solver->count = 0;
    for (size_t i = 0; i < chain->count; i++) {
        link *link = &chain->links[i];
        const piece *piece = link_piece(solver->site, link);
        if (link->is_rigid || (chain->count - 1 - i) % stride != 0) continue;
        for (const axis *axis = piece->axes.items; axis < piece->axes.items + piece->axes.count; axis++) {
            bool is_barred = axis->tipped && piece->stands_level;
            if (axis->moves_sockets && !is_barred && axis->range.low < axis->range.high)
                add_unknown(solver, link, axis);
        }
        if (!chain->is_upright && piece->is_corridor) add_unknown(solver, link, NULL);
    }
}

static bool starts_level_run(const solver *solver, const link *link) {
    return link_piece(solver->site, link)->stands_level && link > solver->chain->links &&
           !link_piece(solver->site, link - 1)->stands_level;
}

/* The errors if `changed` had its present step. The frames before it are taken as traced. */
static size_t measure(const solver *solver, const link *changed, double *errors) {
    const chain *chain = solver->chain;
    affine frame = chain->start;
    size_t rows = FIRST_LEVEL_ROW;
    errors[SLOPE_ROW] = 0;
    for (const link *link = chain->links; link < chain->links + chain->count; link++) {
        if (starts_level_run(solver, link) && rows < MOST_ROWS)
            errors[rows++] = frame.z.y + link_piece(solver->site, link)->sockets.items[link->way.socket].rest.z.y;
        errors[SLOPE_ROW] += link > chain->links ? greater(fabs(frame.z.y) - solver->highest_rise, 0) : 0;
        frame = link < changed ? link->frame : chain_advance(chain, &frame, &link->step, link->twist);
    }
    vec3_to_doubles(vec3_scale(vec3_subtract(frame.origin, chain->end.origin), 1 / solver->length), errors);
    vec3_to_doubles(vec3_subtract(frame.z, chain->end.z), errors + 3);
    vec3_to_doubles(chain->is_upright ? (vec3){0} : vec3_subtract(frame.y, chain->end.y), errors + 6);
    return rows;
}

static double total_error(solver *solver) {
    chain_trace(solver->chain);
    solver->rows = measure(solver, solver->chain->links + solver->chain->count, solver->errors);
    double sum = 0;
    for (size_t r = 0; r < solver->rows; r++) sum += solver->errors[r] * solver->errors[r];
    return sqrt(sum);
}

static void find_slopes(solver *solver) {
    for (unknown *unknown = solver->unknowns; unknown < solver->unknowns + solver->count; unknown++) {
        affine step = unknown->link->step;
        double nudge = unknown->value + NUDGE <= unknown->range.high ? NUDGE : -NUDGE;
        set_unknown(unknown, unknown->value + nudge);
        if (unknown->axis) link_pose(solver->site, unknown->link);
        measure(solver, unknown->link, unknown->slopes);
        for (size_t r = 0; r < solver->rows; r++)
            unknown->slopes[r] = (unknown->slopes[r] - solver->errors[r]) / nudge;
        set_unknown(unknown, unknown->value);
        unknown->link->step = step;
        unknown->is_held = false;
    }
}

/* The matrix is symmetric and positive definite, so elimination needs no pivoting. */
static void solve_linear(double matrix[MOST_ROWS][MOST_ROWS], double *values, size_t size) {
    for (size_t i = 0; i < size; i++) {
        for (size_t j = i + 1; j < size; j++) {
            double factor = matrix[i][j] / matrix[i][i];
            for (size_t k = j; k < size; k++) matrix[j][k] -= factor * matrix[i][k];
            values[j] -= factor * values[i];
        }
    }
    for (size_t i = size; i-- > 0;) {
        for (size_t k = i + 1; k < size; k++) values[i] -= matrix[i][k] * values[k];
        values[i] /= matrix[i][i];
    }
}

/* Returns false if a dial ran out of range and is now held at its end, so that the others must make up for it. */
static bool find_changes(solver *solver, double damping) {
    double matrix[MOST_ROWS][MOST_ROWS], pull[MOST_ROWS];
    size_t rows = solver->rows;
    for (size_t r = 0; r < rows; r++) {
        pull[r] = -solver->errors[r];
        for (size_t c = r; c < rows; c++) matrix[r][c] = r == c ? damping : 0;
    }
    for (const unknown *unknown = solver->unknowns; unknown < solver->unknowns + solver->count; unknown++) {
        for (size_t r = 0; r < rows; r++) {
            if (unknown->is_held) pull[r] -= unknown->slopes[r] * unknown->change;
            for (size_t c = r; c < rows && !unknown->is_held; c++)
                matrix[r][c] += unknown->slopes[r] * unknown->slopes[c];
        }
    }
    solve_linear(matrix, pull, rows);
    bool is_within = true;
    for (unknown *unknown = solver->unknowns; unknown < solver->unknowns + solver->count; unknown++) {
        if (unknown->is_held) continue;
        double wanted = unknown->value;
        for (size_t r = 0; r < rows; r++) wanted += unknown->slopes[r] * pull[r];
        unknown->is_held = wanted < unknown->range.low || wanted > unknown->range.high;
        unknown->change = clamp(wanted, unknown->range.low, unknown->range.high) - unknown->value;
        is_within &= !unknown->is_held;
    }
    return is_within;
}

static double try_changes(solver *solver, double share) {
    for (const unknown *unknown = solver->unknowns; unknown < solver->unknowns + solver->count; unknown++) {
        set_unknown(unknown,
                    clamp(unknown->value + unknown->change * share, unknown->range.low, unknown->range.high));
        if (unknown + 1 == solver->unknowns + solver->count || unknown[1].link != unknown->link)
            link_pose(solver->site, unknown->link);
    }
    return total_error(solver);
}

static bool iterate(solver *solver) {
    double error = total_error(solver), earlier = INFINITY, enough = lesser(1e-6 / solver->length, 1e-7);
    for (int i = 0; i < ITERATIONS && error > enough; i++) {
        /* A gap that two steps hardly narrow is out of reach. */
        if (i % 2 == 0 && error > 0.7 * earlier) return false;
        if (i % 2 == 0) earlier = error;
        find_slopes(solver);
        for (int pass = 0; pass < 3 && !find_changes(solver, 0.05 * error * error + 1e-12); pass++) {
        }
        double share = 1, next = try_changes(solver, share);
        while (!(next < error) && share > 0.2) next = try_changes(solver, share /= 2);
        TRY(next < error);
        error = next;
        for (unknown *unknown = solver->unknowns; unknown < solver->unknowns + solver->count; unknown++)
            unknown->value =
                clamp(unknown->value + unknown->change * share, unknown->range.low, unknown->range.high);
    }
    return error <= enough;
}

block chain_solve(site *site, chain *chain) {
    if (!chain->solver && !ALLOCATE_RAW(site->arena, chain->solver, 1)) return BLOCK_ERROR;
    solver *solver = chain->solver;
    solver->site = site, solver->chain = chain;
    solver->length = 1e-6;
    for (size_t i = 0; i < chain->count; i++) solver->length += vec3_length(chain->links[i].step.origin) / 3;
    solver->highest_rise = chain->is_upright ? sine(steepest_exit(site->options)) : 1;
    list_unknowns(solver);
    return iterate(solver) ? BLOCK_NONE : failures_tally(site, chain->from, BLOCK_REACH);
}

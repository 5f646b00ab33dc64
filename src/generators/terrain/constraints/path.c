/* Joins the ground that can be walked from one point to that of another, by the cheapest path. Only the parts of
 * it that cross steep or wet ground are built. */
#include "generators/terrain/constraints/solver.h"
#include "generators/terrain/constraints/walk.h"

#include "base/text.h"

typedef struct job {
    solver *solver;
    way way;
    area ground;
    walk walks[2]; /* from each end, neither of which arrives */
    outcome outcome;
} job;

bool walk_record(solver *solver, rule rule, bool *holds) {
    survey *survey = &solver->survey;
    const walk_options *options = rule_options(survey->land.options, rule);
    for (const shape *old; (old = rule_shape(solver->shapes, SHAPE_TRAIL, rule.index)) != NULL;)
        solver_remove(solver, (size_t)(old - solver->shapes->items));
    *holds = true;
    for (size_t i = 1; i < options->points.count && *holds; i++) {
        walk walk = walk_between(survey, walk_ground(&survey->land, rule), place_of(options->points.items[i - 1]),
                                 place_of(options->points.items[i]));
        shape trail;
        *holds = walk.has_arrived;
        if (!*holds) break;
        TRY(walk_trail(survey, &walk, &survey->arena, &trail));
        trail.rule = rule.index;
        TRY(solver_put(solver, solver->shapes->count, &trail));
    }
    return !survey->has_failed;
}

/* Marks the places that a walk passed with `room` to spare on all sides, and counts them. */
static size_t mark_passed(job *job, const chart *chart, int end, double room) {
    survey *survey = job->way.survey;
    const walk *walk = &job->walks[end];
    size_t marked = 0;
    for (size_t i = 0; i < chart->window.count_x * chart->window.count_z; i++) {
        vec3 at = chart_place(chart, i);
        bool is_passed = chart->low[i] <= at.y + 1e-3 && at.y - 1e-3 <= chart->high[i];
        for (int j = -1; j <= 1; j++)
            for (int k = -1; k <= 1; k++)
                is_passed = is_passed && walk_has_passed(survey, walk, at.x + j * room, at.z + k * room);
        if (!is_passed) continue;
        chart->roles[i] |= end ? CHART_GOAL : CHART_START, marked++;
        chart->low[i] = chart->high[i] = chart->ground[i];
    }
    return marked;
}

/* A point with no walkable ground around it is itself an end of the path. */
static bool mark_ends(job *job, const chart *chart, int end) {
    if (mark_passed(job, chart, end, way_half_width(&job->way)) > 0) return false;
    size_t at = chart_nearest(chart, job->way.ends[end]);
    chart->roles[at] |= end ? CHART_GOAL : CHART_START;
    chart->low[at] = chart->high[at] = chart->ground[at] = (float)job->way.ends[end].y;
    return true;
}

static bool is_stretch_walkable(survey *survey, const shape_node *a, const shape_node *b) {
    const terrain *terrain = survey->land.terrain;
    double steepest = rise_of(survey->land.options->walkable_slope), x = terrain->spacing_x / 4,
           z = terrain->spacing_z / 4;
    size_t steps = 1 + (size_t)flat_length((b->x - a->x) / x, (b->z - a->z) / z);
    for (size_t i = 0; i <= steps; i++) {
        vec3 at = vec3_mix(node_place(a), node_place(b), (double)i / (double)steps);
        for (int corner = 0; corner < 4; corner++)
            if (!survey_is_walkable(survey,
                                    survey_cell(survey, at.x + (corner & 1 ? x : -x), at.z + (corner & 2 ? z : -z)),
                                    steepest))
                return false;
    }
    return true;
}

/* Full strength where the ground cannot be walked, for `spare` nodes more, and on until the path meets the ground;
 * then it fades over two nodes. */
static void weigh(job *job, const shape *path, int spare) {
    survey *survey = job->way.survey;
    shape_node *nodes = path->nodes;
    size_t count = path->node_count;
    double close = 0.05 * way_half_width(&job->way), full = 1 + spare / 2.0;
    for (size_t i = 0; i < count; i++) nodes[i].strength = 0;
    if (job->way.is_loose[0]) nodes[0].strength = full;
    if (job->way.is_loose[1]) nodes[count - 1].strength = full;
    for (size_t i = 0; i + 1 < count; i++)
        if (!is_stretch_walkable(survey, &nodes[i], &nodes[i + 1]))
            nodes[i].strength = nodes[i + 1].strength = full;
    for (size_t pass = 0; pass < 2; pass++) {
        for (size_t k = 1; k < count; k++) {
            shape_node *node = &nodes[pass ? count - 1 - k : k];
            double before = node[pass ? 1 : -1].strength;
            bool is_apart = before >= 1 && fabs(node->y - survey_height(survey, node->x, node->z)) > close;
            node->strength = greater(node->strength, is_apart ? before : before - 0.5);
        }
    }
    for (size_t i = 0; i < count; i++) {
        nodes[i].strength = lesser(nodes[i].strength, 1);
        nodes[i].reach =
            clamp(solver_room(job->solver, path, node_place(&nodes[i]), 2 * path->longest), 0, nodes[i].reach);
    }
}

static bool put_built_parts(solver *solver, const shape *path) {
    for (size_t first = 0, last; first + 1 < path->node_count; first = last) {
        last = first + 1;
        if (path->nodes[first].strength == 0 && path->nodes[last].strength == 0) continue;
        while (last + 1 < path->node_count && path->nodes[last].strength > 0) last++;
        shape part = *path;
        part.nodes += first, part.node_count = last - first + 1;
        TRY(solver_put(solver, solver->shapes->count, &part));
    }
    return true;
}

static bool attempt(job *job, int number) {
    way *way = &job->way;
    area ground = job->ground;
    chart chart;
    line course;
    shape path;
    outcome fit;
    bool *is_bare = way->is_loose;
    job->outcome = (outcome){false, way->ends[0]};
    if (!solver_ground(job->solver, way, &ground)) return true;
    TRY(chart_make(way, ground, 2, &chart));
    for (int end = 0; end < 2; end++) is_bare[end] = mark_ends(job, &chart, end);
    chart.layers = number > 0 ? MANY_LAYERS : FEW_LAYERS, chart.has_one_goal = is_bare[1];
    TRY(chart_search(way, &chart, 0.9 - 0.04 * number, &course, &job->outcome));
    if (!job->outcome.is_found) return true;
    for (int end = 0; end < 2; end++) {
        vec3 *at = &course.items[end ? course.count - 1 : 0];
        *at = is_bare[end] ? way->ends[end] : (vec3){at->x, survey_height(way->survey, at->x, at->z), at->z};
    }
    TRY(way_fit(way, &chart, &course, &path, &fit));
    way->shunned[way->shunned_count++] = fit.place;
    if (!fit.is_found) return true;
    shape_settle(&path);
    weigh(job, &path, number);
    return put_built_parts(job->solver, &path);
}

static bool join(job *job, bool *is_joined) {
    solver *solver = job->solver;
    vec3 *ends = job->way.ends;
    size_t before = solver->shapes->count;
    bool are_walks_stale = true;
    for (int number = 0; number < WAY_ATTEMPTS; number++) {
        for (int end = 0; are_walks_stale && end < 2; end++)
            job->walks[end] = walk_between(&solver->survey, job->ground, ends[end], ends[1 - end]);
        arena arena = arena_make(solver->context);
        job->way.arena = &arena;
        bool has_run = attempt(job, number);
        arena_free(&arena);
        job->way.arena = NULL;
        TRY(has_run && !solver->survey.has_failed);
        are_walks_stale = solver->shapes->count > before;
        *is_joined = are_walks_stale && walk_between(&solver->survey, job->ground, ends[0], ends[1]).has_arrived;
        if (*is_joined || (!job->outcome.is_found && number >= 2)) break;
        /* A cramped end is easier to leave than to find. */
        if (!job->outcome.is_found) {
            vec3 first = ends[0];
            ends[0] = ends[1], ends[1] = first, are_walks_stale = true;
        }
        while (solver->shapes->count > before) solver_remove(solver, solver->shapes->count - 1);
    }
    return true;
}

bool solve_walk(solver *solver, rule rule, const verdict *verdict) {
    survey *survey = &solver->survey;
    const terrain *terrain = survey->land.terrain;
    const walk_options *options = rule_options(terrain->options, rule);
    double walkable = rise_of(terrain->options->walkable_slope);
    job job = {.solver = solver, .ground = walk_ground(&survey->land, rule)};
    job.way = (way){.survey = survey,
                    .form = {.kind = SHAPE_PATH,
                             .rule = rule.index,
                             .radius = options->width / 2,
                             .bank = greater(1, 1.4 * walkable)},
                    .grade = 0.75 * walkable,
                    .earthworks = options->earthworks};
    for (size_t end = 0; end < 2; end++) {
        vec3 at = place_of(options->points.items[verdict->part - 1 + end]);
        at.y = survey_height(survey, at.x, at.z);
        if (at.y < terrain->sea_level)
            return refuse(solver, rule,
                          "the point %s is %s m under the sea. Move it, put a pad there, or lower \"sea_level\".",
                          place_text(at).text, number_rounded(terrain->sea_level - at.y).text);
        at.y = greater(at.y, terrain->sea_level + freeboard(terrain));
        job.way.ends[end] = at;
    }
    bool is_joined = false;
    TRY(join(&job, &is_joined));
    return is_joined || refuse(solver, rule,
                               "%s, and no path with earthworks of %s m was found. Raise \"earthworks\" or "
                               "\"walkable_slope\", or move a point.",
                               verdict->text, number_text(options->earthworks).text);
}

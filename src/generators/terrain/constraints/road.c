/* Solves a road, or the part of one that an edit of the land has spoilt. */
#include "generators/terrain/constraints/solver.h"

#include "base/text.h"

#include <string.h>

/* The nodes of `old` from `first` to `last` are replaced. With no old road, all is new. */
typedef struct job {
    solver *solver;
    rule rule;
    way way;
    size_t index; /* in the plan's shapes */
    shape old, head, tail;
    size_t first, last;
    bool is_end_free[2]; /* of other shapes */
    verdict verdict;     /* on the latest attempt that came so far */
    outcome outcome;
} job;

/* A road's end lies on the ground, or on whatever is built there. */
static bool find_end(job *job, int end, number_pair place) {
    const terrain *terrain = job->solver->survey.land.terrain;
    vec3 at = place_of(place);
    leeway leeway = way_leeway(&job->way, at.x, at.z);
    double ground = survey_bare_height(job->way.survey, at.x, at.z);
    at.y = greater(lesser(ground, leeway.high), leeway.low);
    job->way.ends[end] = at, job->is_end_free[end] = !leeway.is_fixed;
    return ground >= terrain->sea_level || (leeway.is_fixed && leeway.low <= leeway.high) ||
           refuse(job->solver, job->rule,
                  "its end at %s is %s m under the sea. Move it, put a pad there, or lower \"sea_level\".",
                  place_text(at).text, number_rounded(terrain->sea_level - ground).text);
}

/* Room to wind in: more for a long climb, and more again with each `widening`. */
static area ground_for(const way *way, double widening) {
    vec3 a = way->ends[0], b = way->ends[1];
    double by =
        widening * (20 * way_half_width(way) + greater(flat_distance(a, b) / 2, fabs(a.y - b.y) / way->grade / 3));
    return area_grown(area_join((area){a.x, a.z, a.x, a.z}, (area){b.x, b.z, b.x, b.z}), by, by);
}

static bool join_parts(job *job, shape *part) {
    size_t head = job->first, tail = job->old.nodes ? job->old.node_count - 1 - job->last : 0;
    shape_node *nodes;
    for (shape_node *node = part->nodes; node < part->nodes + part->node_count; node++) {
        double gap = flat_distance(node_place(part->nodes), node_place(part->nodes + 1));
        node->reach = clamp(solver_room(job->solver, part, node_place(node), 2 * gap), 0, node->reach);
    }
    if (!job->old.nodes) return true;
    TRY(ALLOCATE(job->way.arena, nodes, head + part->node_count + tail));
    memcpy(nodes, job->old.nodes, head * sizeof *nodes);
    memcpy(nodes + head, part->nodes, part->node_count * sizeof *nodes);
    memcpy(nodes + head + part->node_count, job->old.nodes + job->last + 1, tail * sizeof *nodes);
    part->nodes = nodes, part->node_count += head + tail;
    return true;
}

/* Sets `*is_done` if the new part is sound; other parts of a mended road may still need their turn. */
static bool attempt(job *job, double caution, double widening, bool *is_done) {
    way *way = &job->way;
    area ground = ground_for(way, widening);
    chart chart;
    line course;
    shape road;
    job->outcome = (outcome){false, way->ends[0]};
    if (!solver_ground(job->solver, way, &ground)) return true;
    TRY(chart_make(way, ground, 1, &chart));
    chart.layers = widening > 1 ? MANY_LAYERS : FEW_LAYERS, chart.has_one_goal = true;
    for (int end = 1; end >= 0; end--) {
        size_t at = chart_nearest(&chart, way->ends[end]);
        chart.roles[at] |= end ? CHART_GOAL : CHART_START;
        chart.low[at] = chart.high[at] = chart.ground[at] = (float)way->ends[end].y;
    }
    TRY(chart_search(way, &chart, caution, &course, &job->outcome));
    if (!job->outcome.is_found) return true;
    outcome fit;
    course.items[0] = way->ends[0], course.items[course.count - 1] = way->ends[1];
    TRY(way_fit(way, &chart, &course, &road, &fit));
    way->shunned[way->shunned_count++] = fit.place;
    if (!fit.is_found) return true;
    size_t count = road.node_count;
    TRY(join_parts(job, &road) && solver_put(job->solver, job->index, &road));
    job->verdict = rule_judge(way->survey, job->rule);
    way->shunned[way->shunned_count - 1] = job->verdict.place;
    *is_done = job->verdict.holds || job->verdict.part + 2 < job->first || job->verdict.part > job->first + count;
    return !way->survey->has_failed;
}

static bool give_up(const job *job) {
    const road_options *options = rule_options(job->solver->survey.land.options, job->rule);
    const way *way = &job->way;
    char closest[400] = "";
    vec3 place = job->outcome.place;
    if (job->verdict.text[0])
        text_append(closest, sizeof closest, "at best, %s", job->verdict.text);
    else if (way->shunned_count > 0)
        text_append(closest, sizeof closest, "the courses that were found are too steep, the first at %s",
                    place_text(way->shunned[0]).text);
    else
        text_append(closest, sizeof closest, "it came to %s, which is %s m from its end and %s m %s it",
                    place_text(place).text, number_rounded(flat_distance(place, way->ends[1])).text,
                    number_rounded(fabs(place.y - way->ends[1].y)).text,
                    place.y > way->ends[1].y ? "above" : "below");
    return refuse(
        job->solver, job->rule,
        "found no dry road with a grade of %s%% and earthworks of %s m: %s. Raise \"grade\" or \"earthworks\", "
        "lower \"width\", or move an end.",
        number_text(options->grade).text, number_text(options->earthworks).text, closest);
}

/* A course that cannot be fitted calls for more caution, and a search that finds none for less, more room and a
 * closer look. */
static bool lay(job *job) {
    double caution = 0.85, widening = 1;
    bool is_done = false;
    for (int i = 0; i < WAY_ATTEMPTS && !is_done; i++) {
        arena arena = arena_make(job->solver->context);
        job->way.arena = &arena;
        for (int end = 0; end < 2; end++) job->way.is_loose[end] = i > 0 && job->is_end_free[end];
        bool has_run = attempt(job, caution, widening, &is_done);
        arena_free(&arena);
        job->way.arena = NULL;
        TRY(has_run);
        if (!job->outcome.is_found && widening > 1 && caution >= 0.9) break;
        caution = job->outcome.is_found ? caution * 0.92 : lesser(caution * 1.12, 0.93);
        widening = job->outcome.is_found ? widening : 2;
    }
    return is_done || give_up(job);
}

static bool can_replace(const job *job, size_t node) {
    const shape_node *at = &job->old.nodes[node];
    return solver_room(job->solver, &job->old, node_place(at), 2 * job->old.longest) >=
           greater(at->reach, 3 * way_half_width(&job->way));
}

static void keep_part(job *job, int end, shape *part, size_t from, size_t count, size_t joint) {
    const shape_node *nodes = job->old.nodes;
    *part = job->old, part->nodes += from, part->node_count = count;
    shape_settle(part);
    job->way.kept[end] = part;
    job->way.ends[end] = node_place(&nodes[joint]);
    job->way.headings[end] =
        vec3_subtract(node_place(&nodes[joint + (size_t)end]), node_place(&nodes[joint + (size_t)end - 1]));
}

/* As much of the road on both sides of the fault as may change. */
static bool choose_part(job *job, const verdict *verdict) {
    size_t count = job->old.node_count;
    job->first = job->last = verdict->part;
    while (job->first > 0 && can_replace(job, job->first - 1)) job->first--;
    while (job->last + 1 < count && can_replace(job, job->last + 1)) job->last++;
    if (!can_replace(job, verdict->part) || job->first == job->last)
        return refuse(job->solver, job->rule, "%s, where there is no room to lay it anew.", verdict->text);
    if (job->first > 0) keep_part(job, 0, &job->head, 0, job->first + 1, job->first);
    if (job->last + 1 < count) keep_part(job, 1, &job->tail, job->last, count - job->last, job->last);
    return true;
}

bool solve_road(solver *solver, rule rule, const verdict *verdict) {
    const road_options *options = rule_options(solver->survey.land.options, rule);
    const shape *old = rule_shape(solver->shapes, SHAPE_ROAD, rule.index);
    job job = {.solver = solver, .rule = rule};
    job.way = (way){.survey = &solver->survey,
                    .form = {.kind = SHAPE_ROAD,
                             .rule = rule.index,
                             .radius = options->width / 2,
                             .bank = rise_of(options->bank)},
                    .grade = options->grade / 100,
                    .earthworks = options->earthworks};
    if (old && !solver->is_mending) solver_remove(solver, (size_t)(old - solver->shapes->items));
    job.index = solver->shapes->count;
    if (old && solver->is_mending) {
        job.old = *old, job.index = (size_t)(old - solver->shapes->items);
        TRY(choose_part(&job, verdict));
    }
    return (job.way.kept[0] || find_end(&job, 0, options->from)) &&
           (job.way.kept[1] || find_end(&job, 1, options->to)) && lay(&job);
}

/* Solves given heights, pads and lines of sight. */
#include "generators/terrain/constraints/solver.h"

static double step_of(const terrain *terrain) {
    return lesser(terrain->knots[0].widest, terrain->knots[2].widest);
}

static double mean_around(survey *survey, vec3 middle, double radius) {
    enum { PLACES = 8 };
    double sum = 0;
    for (int i = 0; i < PLACES; i++)
        sum += survey_bare_height(survey, middle.x + radius * cosine(i * 2 * PI / PLACES),
                                  middle.z + radius * sine(i * 2 * PI / PLACES));
    return sum / PLACES;
}

bool spot_add_swell(solver *solver, rule rule) {
    const land *land = &solver->survey.land;
    const spot_options *spot = rule_options(land->options, rule);
    vec3 at = place_of(spot->at);
    double diagonal = cell_diagonal(land->terrain);
    shape_node node = {at.x, spot->height - mean_around(&solver->survey, at, 3 * diagonal), at.z, 0, 1};
    shape swell = {.kind = SHAPE_SWELL, .rule = rule.index, .nodes = &node, .node_count = 1};
    node.reach = spot->radius > 0 ? spot->radius : greater(step_of(land->terrain), 4 * fabs(node.y));
    node.reach = lesser(node.reach, solver_room(solver, &swell, at, 0));
    /* So that it leaves the others as they are. */
    for (size_t i = 0; i < land->options->constraints.spots.count; i++)
        if (i != rule.index)
            node.reach =
                lesser(node.reach, flat_distance(at, place_of(land->options->constraints.spots.items[i].at)));
    return node.reach < diagonal || fabs(node.y) < diagonal / 10 ||
           solver_put(solver, solver->shapes->count, &swell);
}

bool solve_spot(solver *solver, rule rule, const verdict *verdict) {
    const spot_options *spot = rule_options(solver->survey.land.options, rule);
    shape_node node = {spot->at.items[0], spot->height, spot->at.items[1], 0, 1};
    if (rule_shape(solver->shapes, SHAPE_SPOT, rule.index))
        return refuse(solver, rule,
                      "%s, as another given height is too near. Move them apart, or raise \"resolution\".",
                      verdict->text);
    return spot_add_swell(solver, rule) &&
           solver_put(solver, solver->shapes->count,
                      &(shape){.kind = SHAPE_SPOT, .rule = rule.index, .nodes = &node, .node_count = 1});
}

/* The ground under a pad, and the height of any level part that touches it. */
typedef struct site {
    double mean, lowest, highest;
    const shape *touched;
} site;

static site survey_site(solver *solver, const shape *pad) {
    enum { ACROSS = 48 };
    const terrain *terrain = solver->survey.land.terrain;
    double apart = 3 * cell_diagonal(terrain), count = 1;
    double middle = survey_bare_height(&solver->survey, pad->nodes->x, pad->nodes->z);
    site site = {middle, middle, middle, NULL};
    for (int j = 0; j <= ACROSS; j++) {
        for (int i = 0; i <= ACROSS; i++) {
            double x = mix(pad->bounds.x0, pad->bounds.x1, (double)i / ACROSS),
                   z = mix(pad->bounds.z0, pad->bounds.z1, (double)j / ACROSS);
            if (stretch_foot(pad, 0, x, z).distance > 1e-6) continue;
            double y = survey_bare_height(&solver->survey, x, z);
            site.mean += y, count++, site.lowest = lesser(site.lowest, y), site.highest = greater(site.highest, y);
            for (size_t k = 0; k < solver->shapes->count && !site.touched; k++) {
                const shape *other = &solver->shapes->items[k];
                if ((other->kind == SHAPE_PAD || other->kind == SHAPE_SPOT) &&
                    shape_foot(other, x, z, apart).distance < apart)
                    site.touched = other;
            }
        }
    }
    site.mean /= count;
    for (size_t k = 0; k < solver->shapes->count && !site.touched; k++) {
        const shape *other = &solver->shapes->items[k];
        if ((other->kind == SHAPE_PAD || other->kind == SHAPE_SPOT) &&
            stretch_foot(pad, 0, other->nodes->x, other->nodes->z).distance < apart)
            site.touched = other;
    }
    return site;
}

bool solve_pad(solver *solver, rule rule, const verdict *verdict) {
    const terrain *terrain = solver->survey.land.terrain;
    const pad_options *options = rule_options(terrain->options, rule);
    if (rule_shape(solver->shapes, SHAPE_PAD, rule.index))
        return refuse(
            solver, rule,
            "%s, as it touches a pad or a given height at another level. Move them apart, or give them the "
            "same \"height\".",
            verdict->text);
    shape_node node;
    shape pad = pad_outline(options, &node);
    site site = survey_site(solver, &pad);
    if (!IS_GIVEN(options, "height"))
        node.y = site.touched
                     ? site.touched->nodes->y
                     : clamp(site.mean, terrain->sea_level + 2 * freeboard(terrain), terrain->options->size.y);
    pad.rule = rule.index;
    node.reach = greater(step_of(terrain), 3 * greater(site.highest - node.y, node.y - site.lowest) / pad.bank);
    return solver_put(solver, solver->shapes->count, &pad);
}

/* Cuts the ground to below the line, from one share of its length to another, and spares that under the eyes. */
static bool cut_notch(solver *solver, rule rule, const sight_line *line, range run, double depth, double spare) {
    enum { MOST_NODES = 48 };
    const terrain *terrain = solver->survey.land.terrain;
    double diagonal = cell_diagonal(terrain), length = flat_distance(line->from, line->to) * (run.high - run.low);
    shape_node nodes[MOST_NODES];
    shape notch = {.kind = SHAPE_NOTCH, .rule = rule.index, .bank = 0.45, .nodes = nodes};
    notch.node_count = (size_t)lesser(2 + length / (3 * diagonal), MOST_NODES);
    double fall = fabs(line->to.y - line->from.y) / flat_distance(line->from, line->to);
    double gap = length / (double)(notch.node_count - 1);
    for (size_t i = 0; i < notch.node_count; i++) {
        vec3 at =
            vec3_mix(line->from, line->to, mix(run.low, run.high, (double)i / (double)(notch.node_count - 1)));
        double to_eye = lesser(flat_distance(at, line->from), flat_distance(at, line->to));
        double reach = lesser(lesser(4 * diagonal + 3 * depth / notch.bank, to_eye - 1.5 * diagonal),
                              solver_room(solver, &notch, at, gap));
        nodes[i] = (shape_node){at.x, at.y - spare - fall * diagonal / 4, at.z, greater(reach, 0), 1};
    }
    return solver_put(solver, solver->shapes->count, &notch);
}

static bool cut_notches(solver *solver, rule rule, int attempt) {
    sight_line line = sight_line_of(&solver->survey, rule_options(solver->survey.land.options, rule));
    range run = {0};
    double depth = 0, step = 1 / (double)line.steps;
    for (size_t i = 0; i <= line.steps; i++) {
        vec3 at = vec3_mix(line.from, line.to, (double)i * step);
        double excess = survey_height(&solver->survey, at.x, at.z) + 1.5 * line.room - at.y;
        if (excess > 0 && i < line.steps) {
            run = (range){depth > 0 ? run.low : (double)i * step, (double)(i + 1) * step};
            depth = greater(depth, excess);
        } else if (depth > 0) {
            TRY(cut_notch(solver, rule, &line, run, depth, 3 * line.room + attempt * depth / 2));
            depth = 0;
        }
    }
    return true;
}

bool solve_sight(solver *solver, rule rule, const verdict *verdict) {
    enum { ATTEMPTS = 6 };
    struct verdict latest = *verdict;
    for (int attempt = 0; attempt < ATTEMPTS && !latest.holds; attempt++) {
        TRY(cut_notches(solver, rule, attempt));
        latest = rule_judge(&solver->survey, rule);
    }
    return latest.holds ||
           refuse(
               solver, rule,
               "%s, and the ground there cannot be cut: a pad, a road, a given height or an eye rests on it. Raise "
               "\"eyes\", or move an end.",
               latest.text);
}

/* Judges each rule and solves those that fail, round after round, as one's shapes may spoil another. */
#include "generators/terrain/constraints/solver.h"

#include "generators/terrain/lattice.h"

#include <string.h>

enum { ROUNDS = 5 };

static void note_change(solver *solver, shape *now, shape *before) {
    area changed = constraints_changed(solver->survey.land.terrain, &(shape_list){now, now != NULL, 0},
                                       &(shape_list){before, before != NULL, 0});
    survey_forget(&solver->survey, changed);
    solver->changed = area_join(solver->changed, changed);
}

/* The sum keeps -0 out, which JSON may not give back. */
static double tidy(double value, double parts) {
    return floor(value * parts + 0.5) / parts + 0.0;
}

bool solver_put(solver *solver, size_t index, const shape *from) {
    const terrain *terrain = solver->survey.land.terrain;
    double parts = cell_diagonal(terrain) < 0.5 ? 1e8 : 1e4;
    shape_list *shapes = solver->shapes;
    shape copy = *from;
    TRY(ALLOCATE(solver->arena, copy.nodes, copy.node_count));
    for (size_t i = 0; i < copy.node_count; i++) {
        const shape_node *node = &from->nodes[i];
        copy.nodes[i] = (shape_node){tidy(node->x, parts), tidy(node->y, parts), tidy(node->z, parts),
                                     tidy(node->reach, parts / 100), node->strength};
    }
    shape_settle(&copy);
    note_change(solver, &copy, index < shapes->count ? &shapes->items[index] : NULL);
    if (index == shapes->count) return LIST_PUSH(solver->arena, *shapes, copy);
    shapes->items[index] = copy;
    return true;
}

void solver_remove(solver *solver, size_t index) {
    shape_list *shapes = solver->shapes;
    note_change(solver, NULL, &shapes->items[index]);
    memmove(shapes->items + index, shapes->items + index + 1, (--shapes->count - index) * sizeof *shapes->items);
}

double solver_room(const solver *solver, const shape *form, vec3 place, double gap) {
    const terrain *terrain = solver->survey.land.terrain;
    area in = solver->allowed;
    return lesser(lesser(place.x - in.x0, in.x1 - place.x), lesser(place.z - in.z0, in.z1 - place.z)) - gap -
           form->radius - shape_margin(terrain, form) - cell_diagonal(terrain);
}

bool solver_ground(const solver *solver, const way *way, area *ground) {
    const land *land = &solver->survey.land;
    double inset = 4 * way_half_width(way);
    *ground = area_common(*ground, area_grown(solver->allowed, -inset, -inset));
    if (!land->options->is_unbounded) *ground = area_common(*ground, land_area(land));
    return ground->x0 < ground->x1 && ground->z0 < ground->z1;
}

/* Works on the rule until it holds: a road may need mending in several parts, and a walk several paths. */
static bool satisfy(solver *solver, rule rule) {
    enum { MOST_TURNS = 80, MOST_ROAD_PARTS = 6 };
    static bool (*const solvers[RULE_KIND_COUNT])(struct solver *, struct rule, const verdict *) = {
        solve_spot, solve_pad, solve_sight, solve_road, solve_walk};
    for (int turn = 0;; turn++) {
        bool holds = false;
        if (rule.kind == RULE_WALK) TRY(walk_record(solver, rule, &holds));
        if (holds) return true;
        verdict verdict = rule_judge(&solver->survey, rule);
        TRY(!solver->survey.has_failed);
        bool lacks_shape = (rule.kind == RULE_SPOT && !rule_shape(solver->shapes, SHAPE_SPOT, rule.index)) ||
                           (rule.kind == RULE_PAD && !rule_shape(solver->shapes, SHAPE_PAD, rule.index));
        if (verdict.holds && !lacks_shape) return true;
        if (turn == (rule.kind == RULE_WALK ? MOST_TURNS : MOST_ROAD_PARTS))
            return refuse(solver, rule, "%s, and mending one part spoils another. Loosen it.", verdict.text);
        TRY(solvers[rule.kind](solver, rule, &verdict));
    }
}

/* Sees to the rules near `touched`, and then to those near whatever that changed. */
static bool satisfy_all(solver *solver, area touched) {
    const land *land = &solver->survey.land;
    for (int round = 0; round < ROUNDS; round++) {
        solver->changed = AREA_EMPTY;
        for (rule rule = {0}; rule_next(land->options, &rule); rule.index++)
            if (rule_is_near(land, rule, touched)) TRY(satisfy(solver, rule));
        touched = solver->changed;
        if (touched.x0 > touched.x1) return true;
    }
    for (rule rule = {0}; rule_next(land->options, &rule); rule.index++) {
        verdict verdict = rule_judge(&solver->survey, rule);
        if (!verdict.holds)
            return refuse(solver, rule, "%s, as the constraints around it undo it. Move them apart, or loosen one.",
                          verdict.text);
    }
    return !solver->survey.has_failed;
}

static solver solver_make(level *level, terrain_plan *plan) {
    land land = land_of(level);
    land.plan = plan;
    return (solver){.survey = survey_open(level->arena.context, &land),
                    .context = level->arena.context,
                    .arena = &level->arena,
                    .shapes = &plan->shapes,
                    .allowed = EVERYWHERE};
}

static bool is_wanted(const terrain_options *options) {
    return options->until >= STAGE_CONSTRAINTS && rule_next(options, &(rule){0});
}

bool constraints_solve(level *level, terrain_plan *plan) {
    if (!is_wanted(level->recipe->options)) return true;
    solver solver = solver_make(level, plan);
    bool is_solved = satisfy_all(&solver, EVERYWHERE);
    survey_close(&solver.survey);
    return is_solved;
}

/* ---- Edits ---- */

static bool hash_rule(arena *scratch, const terrain_options *options, rule rule, uint64_t *hash) {
    *hash = 0;
    return options_hash(scratch, constraint_option_table.options[rule.kind].element->table,
                        rule_options(options, rule), hash);
}

/* Sets `*now` to the index that an old rule has in the edited recipe, or to UINT32_MAX if it is no longer there. */
static bool follow_rule(arena *scratch, const level *edited, const level *old, rule rule, uint32_t *now) {
    uint64_t wanted, hash;
    *now = rule.index;
    if (edited->recipe == old->recipe) return true;
    TRY(hash_rule(scratch, old->recipe->options, rule, &wanted));
    uint32_t count = (uint32_t)rule_count(edited->recipe->options, rule.kind);
    for (uint32_t i = 0; i < count; i++) {
        *now = (rule.index + i) % count;
        TRY(hash_rule(scratch, edited->recipe->options, (struct rule){rule.kind, *now}, &hash));
        if (hash == wanted) return true;
    }
    *now = UINT32_MAX;
    return true;
}

static bool keep_shapes(solver *solver, const level *edited, const level *old) {
    const shape_list *shapes = &((const terrain_plan *)old->plan)->shapes;
    for (size_t i = 0; i < shapes->count; i++) {
        shape shape = shapes->items[i];
        TRY(follow_rule(&solver->survey.arena, edited, old, rule_of_shape(&shape), &shape.rule));
        bool is_single = shape.kind == SHAPE_SPOT || shape.kind == SHAPE_PAD || shape.kind == SHAPE_ROAD;
        if (shape.rule == UINT32_MAX || (is_single && rule_shape(solver->shapes, shape.kind, shape.rule))) continue;
        shape.nodes = arena_copy(solver->arena, shape.nodes, shape.node_count, sizeof *shape.nodes);
        TRY(shape.nodes && LIST_PUSH(solver->arena, *solver->shapes, shape));
    }
    return true;
}

/* Scattered things carry a change further than the heights do. A chunk must still meet its neighbours, and past the
 * edge of a bounded land there is nothing to keep. */
static area within_level(const land *land, area allowed) {
    area whole = land_area(land);
    double beyond = land->terrain->scatter_reach + cell_diagonal(land->terrain);
    if (land->options->is_unbounded) return area_grown(area_common(allowed, whole), -beyond, -beyond);
    area in = area_grown(allowed, -beyond, -beyond);
    return (area){allowed.x0 <= whole.x0 ? -INFINITY : in.x0, allowed.z0 <= whole.z0 ? -INFINITY : in.z0,
                  allowed.x1 >= whole.x1 ? INFINITY : in.x1, allowed.z1 >= whole.z1 ? INFINITY : in.z1};
}

static bool stays_allowed(const solver *solver, const shape_list *before, bool heeds_pins) {
    const land *land = &solver->survey.land;
    area changed = constraints_changed(land->terrain, solver->shapes, before);
    if (changed.x0 > changed.x1) return true;
    if (!area_holds(solver->allowed, changed.x0, changed.z0) ||
        !area_holds(solver->allowed, changed.x1, changed.z1))
        return fail(solver->context, MW_ERROR_RULES, "the constraints would need mending further away.");
    for (size_t i = 0; heeds_pins && i < land->plan->pinned_areas.count; i++)
        if (area_overlaps(land->plan->pinned_areas.items[i],
                          area_grown(changed, land->terrain->scatter_reach, land->terrain->scatter_reach)))
            return fail(solver->context, MW_ERROR_RULES, "the constraints would need mending on pinned ground.");
    return true;
}

/* After the lattice has changed from `before`. */
static bool mend(solver *solver, const vec3 *before, area allowed, bool heeds_pins) {
    const land *land = &solver->survey.land;
    area touched = lattice_influence_of_changes(land, before, land->terrain->reach + 0.5 - MOST_DISPERSION);
    shape_list kept = *solver->shapes;
    if (touched.x0 > touched.x1) return true;
    solver->is_mending = true, solver->allowed = within_level(land, allowed);
    if (kept.count > 0)
        TRY((kept.items = arena_copy(&solver->survey.arena, kept.items, kept.count, sizeof(shape))) != NULL);
    solver->changed = touched;
    for (rule rule = {RULE_SPOT, 0}; rule.index < rule_count(land->options, RULE_SPOT); rule.index++)
        if (rule_is_near(land, rule, touched) && land->plan->pinned_areas.count == 0)
            TRY(spot_add_swell(solver, rule));
    if (satisfy_all(solver, solver->changed) && stays_allowed(solver, &kept, heeds_pins)) return true;
    if (solver->context->error.status == MW_ERROR_RULES)
        context_prefix(
            solver->context,
            "a constraint would break, and cannot be mended within %d steps of the edit: ", PROMISED_REACH);
    return false;
}

/* Every chunk has to come to the same shapes, so they are solved on the land as the seed gives it. */
static bool solve_unbounded(solver *solver, level *edited, terrain_plan *plan) {
    const land *land = &solver->survey.land;
    vec3 *own = plan->points, *drawn;
    TRY(ALLOCATE(&solver->survey.arena, drawn, lattice_size(land->terrain)));
    plan->points = drawn;
    lattice_draw_all(land, plan);
    bool is_solved = constraints_solve(edited, plan);
    plan->points = own;
    return is_solved && mend(solver, drawn, EVERYWHERE, false);
}

static bool follow_settings(solver *solver, level *edited, terrain_plan *plan, const level *old) {
    static const char *const harmless[] = {"constraints", "until",   "points", "lattice",
                                           "layers",      "scatter", "mesh",   NULL};
    static const char *const own[] = {"constraints", NULL};
    const land *land = &solver->survey.land;
    bool is_all_new = edit_changes_others(edited, old, harmless) || !is_wanted(old->recipe->options),
         are_rules_new = edit_changes(edited, old, own);
    if (land->options->is_unbounded && (is_all_new || are_rules_new)) return solve_unbounded(solver, edited, plan);
    if (is_all_new) return satisfy_all(solver, EVERYWHERE);
    TRY(keep_shapes(solver, edited, old));
    return satisfy_all(solver, are_rules_new
                                   ? EVERYWHERE
                                   : lattice_influence_of_changes(land, ((const terrain_plan *)old->plan)->points,
                                                                  land->terrain->reach + 0.5));
}

static bool follow_land(solver *solver, const level *edited, const level *old, const edit *edit) {
    const land *land = &solver->survey.land;
    const knots *knots = land->terrain->knots;
    const vec3 *before = ((const terrain_plan *)old->plan)->points;
    area allowed = edit->target
                       ? lattice_influence_of_changes(land, before, PROMISED_REACH)
                       : area_grown(edit->area, PROMISED_REACH * knots[0].widest, PROMISED_REACH * knots[2].widest);
    return keep_shapes(solver, edited, old) && mend(solver, before, allowed, edit->verb == EDIT_REROLL);
}

bool constraints_edit(level *edited, terrain_plan *plan, const level *old, const edit *edit) {
    if (!is_wanted(edited->recipe->options)) return true;
    solver solver = solver_make(edited, plan);
    bool is_solved = edit->verb == EDIT_SET ? follow_settings(&solver, edited, plan, old)
                                            : follow_land(&solver, edited, old, edit);
    survey_close(&solver.survey);
    return is_solved;
}

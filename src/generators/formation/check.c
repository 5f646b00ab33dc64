/* Verifies the guards from the level's pieces, meshes and route, and trusts nothing that the plan says of them. */
#include "generators/formation/guards/guards.h"

#include "base/text.h"

#define TOLERANCE 1e-5 /* metres, and a share of the steering rate */

typedef struct checker {
    const mw_level *model;
    const formation *formation;
    report *report;
    arena *arena;
    const hull **hulls; /* for each mesh that a piece has */
} checker;

/* Meshes that differ only in colour share a hull. */
static bool make_hulls(checker *checker) {
    const mw_level *model = checker->model;
    table mesh_of_arrays = {0};
    TRY(ALLOCATE(checker->arena, checker->hulls, model->mesh_count));
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        const mw_mesh *mesh = &model->meshes[i];
        uint64_t key = 0;
        uint32_t first = i;
        for (size_t k = 0; k < mesh->primitive_count; k++)
            key = hash_integer(hash_integer(key, (uintptr_t)mesh->primitives[k].positions),
                               (uintptr_t)mesh->primitives[k].indices);
        TRY(table_intern(checker->arena, &mesh_of_arrays, key, &first));
        hull *made = NULL;
        if (first == i) TRY(ALLOCATE(checker->arena, made, 1) && hull_make(checker->arena, mesh, made));
        checker->hulls[i] = made ? made : checker->hulls[first];
    }
    return true;
}

static placed_hull piece_hull(const checker *checker, size_t index) {
    const mw_piece *piece = &checker->model->pieces[index];
    return hull_place(checker->hulls[piece->mesh], piece->transform);
}

static bool note_progress(const checker *checker, size_t done) {
    return done % 4096 != 0 ||
           progress(checker->arena->context, "checking", (double)done / (double)checker->model->piece_count);
}

static bool is_whole_way(const way *way, double length) {
    TRY(way->count >= 2 && vec3_length(way->points[0]) <= TOLERANCE);
    for (size_t i = 0; i < way->count; i++)
        TRY(fabs(way->points[i].y + length * (double)i / (double)(way->count - 1)) <= TOLERANCE);
    return true;
}

static bool check_way(const checker *checker) {
    const mw_level *model = checker->model;
    const formation_options *options = checker->formation->options;
    way way = {.count = model->route_count > 0 ? model->routes->waypoint_count : 0};
    TRY(ALLOCATE(checker->arena, way.points, way.count));
    for (size_t i = 0; i < way.count; i++) way.points[i] = vec3_from_doubles(model->routes->waypoints[i].position);
    if (!is_whole_way(&way, checker->formation->length))
        return report_fault(checker->report, "way", NULL, (vec3){0, 0, 0},
                            "the way does not run evenly from the origin to %s m down; generate the level again",
                            number_rounded(checker->formation->length).text);
    vec3 place;
    double steering = way_steepest(&way, &place) * options->speed, nearest = INFINITY;
    if (steering > options->steering * (1 + TOLERANCE) + TOLERANCE)
        TRY(report_fault(
            checker->report, "steering", NULL, place,
            "the way needs %s m/s of steering at %s m down, and the player has %s; generate the level again",
            number_rounded(steering).text, number_rounded(-place.y).text, number_rounded(options->steering).text));
    for (size_t i = 0; i < model->piece_count; i++) {
        placed_hull placed = piece_hull(checker, i);
        double distance = way_distance(&way, &placed, greater(nearest, options->clearance));
        nearest = lesser(nearest, distance);
        TRY(note_progress(checker, i));
        if (distance < options->clearance - TOLERANCE)
            TRY(report_fault(checker->report, "clearance", model->pieces[i].id, placed.placement.origin,
                             "%s is %s m from the way, and the clearance is %s; move or remove it",
                             model->pieces[i].id, number_rounded(distance).text,
                             number_rounded(options->clearance).text));
    }
    return report_note(checker->report, "clearance", "the way has %zu waypoints and needs %s m/s of steering; %s%s",
                       way.count, number_rounded(steering).text,
                       isfinite(nearest) ? number_rounded(nearest).text : "no object is near it",
                       isfinite(nearest) ? " m is the nearest that an object comes" : "");
}

static bool check_intersections(const checker *checker) {
    const mw_level *model = checker->model;
    double size = 0;
    for (size_t i = 0; i < model->piece_count; i++) {
        placed_hull placed = piece_hull(checker, i);
        size += vec3_length(box3_size(hull_turned_box(&placed).box)) / (double)model->piece_count;
    }
    crowd crowd = crowd_make(checker->arena, size);
    LIST(const char *) ids = {0};
    for (size_t i = 0; i < model->piece_count; i++) {
        placed_hull placed = piece_hull(checker, i);
        const char *id = model->pieces[i].id;
        uint32_t other;
        TRY(note_progress(checker, i) && crowd_join(&crowd, &placed, &other));
        TRY(other >= ids.count ? LIST_PUSH(checker->arena, ids, id)
                               : report_fault(checker->report, "intersection", id, placed.placement.origin,
                                              "%s intersects %s; move or remove one", id, ids.items[other]));
    }
    return report_note(checker->report, "intersection", "%zu of %zu objects intersect no earlier one", ids.count,
                       model->piece_count);
}

static bool check_budget(const checker *checker) {
    const mw_level *model = checker->model;
    const budget_options *budget = &checker->formation->options->budget;
    double *distances;
    tally tally;
    bool is_over = false;
    TRY(ALLOCATE_RAW(checker->arena, distances, model->piece_count));
    for (size_t i = 0; i < model->piece_count; i++) distances[i] = -model->pieces[i].transform.position[1];
    TRY(tally_make(checker->arena, distances, model->piece_count, budget->stretch, &tally));
    for (size_t i = 0; i < model->piece_count; i++) {
        const mw_piece *piece = &model->pieces[i];
        vec3 at = vec3_from_doubles(piece->transform.position);
        tally_add(&tally, -at.y, (int64_t)checker->hulls[piece->mesh]->shape.tree.triangle_count);
        TRY(note_progress(checker, i));
        if (is_over || tally_fullest(&tally) <= budget->triangles) continue;
        is_over = true;
        TRY(report_fault(
            checker->report, "budget", piece->id, at,
            "%s takes the stretch round %s m down over the budget of %d triangles; remove objects there", piece->id,
            number_rounded(-at.y).text, budget->triangles));
    }
    return report_note(checker->report, "budget", "the fullest %s m have %lld of the %d triangles allowed",
                       number_rounded(budget->stretch).text, (long long)tally_fullest(&tally), budget->triangles);
}

static bool check(checker *checker, const formation_plan *plan) {
    const formation_options *options = checker->formation->options;
    size_t removed[REMOVAL_CAUSE_COUNT] = {0};
    for (size_t i = 0; i < plan->removed.count; i++) removed[plan->removed.items[i].cause]++;
    if (checker->model->piece_count == 0)
        TRY(report_warning(checker->report, "objects", "the formation has no objects"));
    if (options->clearance == 0 && !options->no_intersections && !options->budget.source)
        return report_note(checker->report, "guards",
                           "%zu objects; the recipe has no clearance, budget or no_intersections to verify",
                           checker->model->piece_count);
    TRY(make_hulls(checker));
    if (options->clearance > 0) TRY(check_way(checker));
    if (options->no_intersections) TRY(check_intersections(checker));
    if (options->budget.source) TRY(check_budget(checker));
    return report_note(checker->report, "guards",
                       "objects removed: %zu for clearance, %zu for intersecting and %zu for the budget",
                       removed[REMOVED_FOR_CLEARANCE], removed[REMOVED_FOR_INTERSECTION],
                       removed[REMOVED_FOR_BUDGET]);
}

bool formation_check(const level *level, report *report) {
    arena scratch = arena_make(report->arena.context);
    bool is_checked =
        check(&(checker){&level->model, level->recipe->prepared, report, &scratch, NULL}, level->plan);
    arena_free(&scratch);
    return is_checked;
}

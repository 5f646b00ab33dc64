/* On the navmesh: each key can be fetched before its gate, no way goes round a gate, and all markers are reached.
 */
#include "generators/modules/check/inspection.h"

#include "analysis/navmesh/search.h"
#include "base/text.h"
#include "generators/modules/dressing/landmarks.h"

typedef struct walker {
    inspection *inspection;
    const navmesh *navmesh;
    size_t start; /* the first marker, among the level's pieces */
    table stages;
} walker;

static vec3 position_of(const walker *walker, size_t index) {
    return vec3_from_doubles(walker->inspection->level->pieces[index].transform.position);
}

/* The agent can touch what is this near to where its middle can go. */
static navmesh_place place_of(const walker *walker, size_t index) {
    const navmesh_settings *settings = &walker->navmesh->scene.settings;
    return navmesh_nearest(walker->navmesh, position_of(walker, index),
                           settings->radius + 2 * settings->cell + settings->climb);
}

/* TABLE_NONE, after reporting it, if the marker cannot be reached. */
static bool find_stage(walker *walker, size_t index, uint32_t *stage) {
    inspection *inspection = walker->inspection;
    navmesh_place place = place_of(walker, index);
    *stage = place.polygon ? table_get(&walker->stages, place.polygon) : TABLE_NONE;
    return *stage != TABLE_NONE ||
           inspection_fault(inspection, "reach", index, position_of(walker, index),
                            "%s %s; see that the colliders leave room for an agent of radius %s m and height %s m",
                            inspection_label(inspection, index).text,
                            place.polygon ? "cannot be reached from the start" : "is off the navmesh",
                            number_rounded(walker->navmesh->model.radius).text,
                            number_rounded(walker->navmesh->model.height).text);
}

/* Whether the goal can be reached while that gate alone is shut. */
static bool has_way_round(const walker *walker, size_t lock, bool *has_way) {
    arena scratch = arena_make(walker->inspection->arena->context);
    navmesh_path path = {0};
    bool *is_shut;
    bool is_searched = ALLOCATE(&scratch, is_shut, walker->navmesh->scene.gate_count);
    if (is_searched) {
        is_shut[lock] = true;
        is_searched = navmesh_find_path(&scratch, walker->navmesh, place_of(walker, walker->start + LANDMARK_START),
                                        place_of(walker, walker->start + LANDMARK_GOAL), is_shut, &path);
    }
    *has_way = path.count > 0;
    arena_free(&scratch);
    return is_searched;
}

static bool inspect_lock(walker *walker, size_t lock, bool has_goal) {
    inspection *inspection = walker->inspection;
    size_t key = walker->start + key_landmark(lock), gate = walker->start + gate_landmark(lock);
    uint32_t stage;
    bool has_way = false;
    TRY(find_stage(walker, key, &stage) && (!has_goal || has_way_round(walker, lock, &has_way)));
    if (stage != TABLE_NONE && stage > lock)
        TRY(inspection_fault(inspection, "reach", key, position_of(walker, key),
                             "%s cannot be reached on the navmesh until gate%u is open",
                             inspection_label(inspection, key).text, stage));
    return !has_way || inspection_fault(inspection, "reach", gate, position_of(walker, gate),
                                        "a way on the navmesh leads round %s to the goal",
                                        inspection_label(inspection, gate).text);
}

bool inspect_reach(inspection *inspection) {
    const plan *plan = inspection->plan;
    walker walker = {inspection, (const navmesh *)inspection->level->navmesh, plan->count + plan->prop_count, {0}};
    uint32_t stage;
    size_t faults = inspection->faults, first_marker = walker.start + landmark_count(inspection->kit, plan);
    if (!walker.navmesh) return true;
    navmesh_place start = place_of(&walker, walker.start + LANDMARK_START);
    if (!start.polygon) return find_stage(&walker, walker.start + LANDMARK_START, &stage);
    TRY(navmesh_find_stages(inspection->arena, walker.navmesh, start, &walker.stages) &&
        find_stage(&walker, walker.start + LANDMARK_GOAL, &stage));
    bool has_goal = stage != TABLE_NONE && inspection->kit->options->layout != LAYOUT_CIRCUIT;
    for (size_t i = 0; i < plan->lock_count; i++) TRY(inspect_lock(&walker, i, has_goal));
    for (size_t i = 0; i < plan->marker_count; i++) TRY(find_stage(&walker, first_marker + i, &stage));
    return inspection->faults > faults ||
           report_note(
               inspection->report, "reach",
               "the navmesh leads from the start to the goal, %zu keys in their order and %zu other markers",
               plan->lock_count, plan->marker_count);
}

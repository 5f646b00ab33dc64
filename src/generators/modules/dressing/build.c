/* Props and markers as pieces of the level model. */
#include "generators/modules/dressing/landmarks.h"

#include "base/text.h"
#include "generators/models.h"
#include "generators/modules/kit/still.h"
#include "level/level.h"

enum { MOST_PROPERTIES = 6 };

typedef struct lister {
    level *level;
    const kit *kit;
    const plan *plan;
    const mw_piece *modules;
    mw_piece *next;
    mw_value *properties; /* of the latest */
} lister;

size_t dressing_piece_count(const kit *kit, const plan *plan) {
    return plan->prop_count + landmark_count(kit, plan) + plan->marker_count;
}

size_t dressing_mesh_count(const kit *kit) {
    size_t count = 0;
    for (size_t i = 0; i < kit->options->props.count; i++) count += 2 * kit->dressing->props[i].variant_count;
    return count;
}

static void add_property(lister *lister, mw_value value) {
    lister->properties[lister->next[-1].property_count++] = value;
}

/* `id` is NULL if it could not be made. */
static bool add_piece(lister *lister, const char *id, const char *kind, const fixture *fixture) {
    const mw_piece *host = &lister->modules[fixture->host];
    TRY(id && ALLOCATE_RAW(&lister->level->arena, lister->properties, MOST_PROPERTIES));
    *lister->next++ = (mw_piece){.id = id,
                                 .kind = kind,
                                 .transform = transform_rigid(fixture->position, fixture->rotation),
                                 .mesh = -1,
                                 .collider = -1,
                                 .properties = lister->properties};
    add_property(lister, (mw_value){"in", 0, host->id});
    return true;
}

static bool add_props(lister *lister, arena *scratch, mw_mesh *meshes, size_t *mesh_count) {
    uint32_t parts = lister->level->model.parts;
    const prop *props = lister->kit->dressing->props;
    int32_t(*indices)[MODELS_MOST_VARIANTS][2]; /* of the mesh and the collider of each variant of each entry */
    TRY(ALLOCATE_RAW(scratch, indices, lister->kit->options->props.count));
    for (size_t i = 0; i < lister->kit->options->props.count; i++)
        for (size_t k = 0; k < props[i].variant_count; k++)
            still_list(props[i].variants[k].meshes, parts, meshes, mesh_count, indices[i][k]);
    for (size_t i = 0; i < lister->plan->prop_count; i++) {
        const fixture *prop = &lister->plan->props[i];
        TRY(add_piece(lister, text_format(&lister->level->arena, "p%u", prop->id), "prop", prop));
        lister->next[-1].name = props[prop->entry].name;
        size_t variant = prop_variant_index(lister->kit, prop);
        const int32_t *own = indices[prop->entry][variant];
        lister->next[-1].mesh = own[0], lister->next[-1].collider = own[1];
        TRY(models_add_stats(&lister->level->arena, props[prop->entry].variants[variant].source,
                             &lister->next[-1]));
    }
    return true;
}

static bool add_marker(lister *lister, const char *id, const char *type, const fixture *marker) {
    TRY(add_piece(lister, id, "marker", marker));
    add_property(lister, (mw_value){"type", 0, type});
    return true;
}

static bool add_lock(lister *lister, const fixture *landmarks, size_t index) {
    arena *arena = &lister->level->arena;
    joint gate = lister->plan->locks[index].gate;
    const doorway *doorway =
        &lister->kit->footings[lister->plan->placements[gate.placement].piece].doorways[gate.socket];
    const char *name = lock_name(arena, index);
    TRY(name &&
        add_marker(lister, text_format(arena, "key%zu", index + 1), "key", &landmarks[key_landmark(index)]));
    add_property(lister, (mw_value){"name", 0, name});
    TRY(add_marker(lister, text_format(arena, "gate%zu", index + 1), "gate", &landmarks[gate_landmark(index)]));
    add_property(lister, (mw_value){"name", 0, name});
    add_property(lister, (mw_value){"width", box3_size(doorway->opening).x, NULL});
    /* A road has no lintel, and its kerb would make a gate to step over. */
    double height = greater(doorway->opening.high.y - doorway->foot, lister->kit->dressing->agent.height);
    add_property(lister, (mw_value){"height", height, NULL});
    return true;
}

static bool add_landmarks(lister *lister, arena *scratch) {
    host host;
    const int32_t *depths = plan_distances(scratch, lister->kit, lister->plan, 0);
    TRY(depths && host_allocate(scratch, lister->kit, &host));
    const fixture *landmarks = landmarks_find(scratch, lister->plan, depths, &host);
    TRY(landmarks && add_marker(lister, "start", "start", &landmarks[LANDMARK_START]) &&
        add_marker(lister, "goal", "goal", &landmarks[LANDMARK_GOAL]));
    for (size_t i = 0; i < lister->plan->lock_count; i++) TRY(add_lock(lister, landmarks, i));
    return true;
}

bool dressing_build(level *level, arena *scratch, mw_piece *pieces, mw_mesh *meshes, size_t *mesh_count) {
    const kit *kit = level->recipe->prepared;
    const plan *plan = level->plan;
    lister lister = {.level = level, .kit = kit, .plan = plan, .modules = pieces, .next = pieces + plan->count};
    if (!kit->dressing) return true;
    TRY(add_props(&lister, scratch, meshes, mesh_count));
    if (kit->dressing->has_landmarks) TRY(add_landmarks(&lister, scratch));
    for (size_t i = 0; i < plan->marker_count; i++) {
        const char *type = kit->options->markers.items[plan->markers[i].entry].type;
        TRY(add_marker(&lister, text_format(&level->arena, "%s_%u", type, plan->markers[i].id), type,
                       &plan->markers[i]));
    }
    return true;
}

/* Loads the props, surveys the pieces, and lists where each prop and marker could go. */
#include "generators/modules/dressing/dressing.h"

#include "base/text.h"
#include "generators/models.h"
#include "generators/modules/kit/still.h"
#include "level/level.h"

/* "chest" also names chest.gltf.glb. */
static bool names_piece(const char *name, const piece *piece) {
    if (!text_starts_loosely(piece->name, name)) return false;
    return piece->name[strlen(name)] == '\0' || piece->name[strlen(name)] == '.';
}

static bool validate_hosts(context *context, const kit *kit, const document *source, host_names hosts) {
    for (size_t i = 0; i < hosts.count; i++) {
        suggestion suggestion = {.word = hosts.items[i]};
        bool is_known = false;
        for (const piece *piece = kit->pieces; piece < kit->pieces + kit->piece_count; piece++) {
            is_known |= names_piece(hosts.items[i], piece);
            suggestion_offer(&suggestion, piece->name);
        }
        if (!is_known)
            return fail_at(context, option_place(source, "in"),
                           "the kit has no piece \"%s\"; give the stem of a piece's file, such as \"%s\"",
                           hosts.items[i], suggestion.best ? suggestion.best : kit->pieces[0].name);
    }
    return true;
}

bool hosts_include(host_names hosts, const piece *piece) {
    for (size_t i = 0; i < hosts.count; i++)
        if (names_piece(hosts.items[i], piece)) return true;
    return hosts.count == 0;
}

/* A generous first sieve: the pose has the last word. */
static bool may_hold(const agent *agent, const prop *prop, const spot *spot, double pitch) {
    vec3 size = box3_size(prop->bounds);
    if (prop->options->mounting == ON_WALL) {
        bool is_overhead = prop->height - size.y / 2 > agent->height;
        return spot->clearance < 2.5 * pitch && spot->off_lane > (is_overhead ? 0 : agent->lane - 2 * pitch);
    }
    double half = (prop->options->mounting == ON_EDGE ? size.z : lesser(size.x, size.z)) / 2;
    if (prop->options->mounting == ON_EDGE && spot->clearance > half + 2 * pitch) return false;
    return !spot->is_cluttered && spot->clearance >= half && spot->off_lane >= agent->lane + half - pitch / 2;
}

static bool list_prop_spots(arena *arena, const kit *kit, prop *prop) {
    TRY(ALLOCATE(arena, prop->spots, kit->piece_count));
    for (size_t p = 0; p < kit->piece_count; p++) {
        const survey *survey = &kit->dressing->surveys[p];
        /* With no lane to keep clear, a prop might stand in the only way that there is. */
        if (survey->is_blocked || !hosts_include(prop->options->hosts, &kit->pieces[p])) continue;
        for (uint32_t i = 0; i < survey->spots.count; i++)
            if (may_hold(&kit->dressing->agent, prop, &survey->spots.items[i], survey->pitch))
                TRY(LIST_PUSH(arena, prop->spots[p], i));
    }
    return true;
}

/* The middle of the side that rests on the floor or the wall. */
static vec3 footing_of(const prop *prop, box3 bounds) {
    vec3 middle = box3_centre(bounds);
    return prop->options->mounting == ON_WALL ? (vec3){middle.x, middle.y, bounds.low.z}
                                              : (vec3){middle.x, bounds.low.y, middle.z};
}

/* Places are found for the box round all variants, so each is moved to rest where the first does. Only a shape has
 * several, and it has one node. */
static bool bake_variant(mw_recipe *recipe, const document *place, const model *source, prop *prop, size_t index) {
    prop_variant *variant = &prop->variants[index];
    model moved = *source;
    variant->source = source;
    if (index > 0) {
        box3 bounds = BOX3_EMPTY;
        model_node *node = arena_copy(&recipe->arena, source->nodes, 1, sizeof *node);
        TRY((moved.nodes = node));
        for (size_t i = 0; i < source->meshes->primitive_count; i++)
            bounds = box3_join(
                bounds, mesh_bounds(&(mw_mesh){"", &source->meshes->primitives[i].base, 1}, &AFFINE_IDENTITY));
        node->position =
            vec3_subtract(vec3_scale(footing_of(prop, prop->variants->piece.bounds), 1 / prop->options->scale),
                          footing_of(prop, bounds));
    }
    TRY(still_bake(recipe, place, &moved, prop->options->scale, &variant->piece, variant->meshes));
    prop->bounds = index > 0 ? box3_join(prop->bounds, variant->piece.bounds) : variant->piece.bounds;
    return true;
}

static bool load_variants(mw_recipe *recipe, prop *prop) {
    const document *place = option_place(prop->options->source, "file");
    model_variants models;
    if (!models_load(recipe, prop->options->file, prop->options->variants, &models)) {
        document_locate(recipe->arena.context, place, false);
        return false;
    }
    TRY(ALLOCATE(&recipe->arena, prop->variants, models.count));
    prop->variant_count = models.count;
    for (size_t i = 0; i < models.count; i++) TRY(bake_variant(recipe, place, &models.items[i], prop, i));
    prop->name = prop->variants->piece.name;
    return true;
}

static bool prepare_prop(mw_recipe *recipe, const kit *kit, prop *prop) {
    const prop_options *options = prop->options;
    context *context = recipe->arena.context;
    if (options->mounting != ON_WALL && IS_GIVEN(options, "height"))
        return fail_at(context, option_place(options->source, "height"),
                       "\"height\" is for a prop that hangs; add \"place: wall\"");
    prop->height = IS_GIVEN(options, "height") ? options->height : 1.6;
    return validate_hosts(context, kit, options->source, options->hosts) && load_variants(recipe, prop) &&
           list_prop_spots(&recipe->arena, kit, prop);
}

static bool prepare_marker(arena *arena, const kit *kit, const marker_options *options, spot_list **spots) {
    static const char *const landmarks[] = {"start", "goal", "key", "gate"};
    if (options->type[0] == '\0')
        return fail_at(arena->context, option_place(options->source, "type"),
                       "a marker needs a type, such as \"enemy\"");
    for (size_t i = 0; i < COUNT_OF(landmarks); i++)
        if (text_equals_loosely(options->type, landmarks[i]))
            return fail_at(arena->context, option_place(options->source, "type"),
                           "\"%s\" markers come from the layout and \"locks\"; give this one another type",
                           landmarks[i]);
    TRY(validate_hosts(arena->context, kit, options->source, options->hosts) &&
        ALLOCATE(arena, *spots, kit->piece_count));
    for (size_t p = 0; p < kit->piece_count; p++) {
        const survey *survey = &kit->dressing->surveys[p];
        if (hosts_include(options->hosts, &kit->pieces[p]))
            (*spots)[p] = (spot_list){.items = survey->stations.items, .count = survey->stations.count};
    }
    return true;
}

static void warn_of_breaks(context *context, const kit *kit, uint32_t index) {
    const piece *piece = &kit->pieces[index];
    const agent *agent = &kit->dressing->agent;
    for (size_t s = 0; s < piece->sockets.count && kit->options->gap == 0; s++) {
        double setback = kit->footings[index].doorways[s].setback;
        if (setback <= agent->cell / 2) continue;
        warn(context,
             "%s: the floor of its collider ends %s m short of socket \"%s\", which may break the navmesh there",
             piece->options->file, number_rounded(setback).text, piece->sockets.items[s].name);
        return;
    }
    if (kit->dressing->surveys[index].is_blocked && piece->sockets.count > 1)
        warn(context,
             "%s: an agent %s m high finds no way between its doorways; check the piece's collider, and the "
             "\"navmesh\" options",
             piece->options->file, number_rounded(agent->height).text);
}

static bool agents_are_equal(const agent *a, const agent *b) {
    return a->radius == b->radius && a->height == b->height && a->climb == b->climb && a->slope == b->slope &&
           a->cell == b->cell;
}

static bool survey_pieces(arena *arena, const kit *kit, dressing *dressing) {
    const struct dressing *lent = kit->lender ? kit->lender->dressing : NULL;
    bool is_lent = lent && agents_are_equal(&lent->agent, &dressing->agent);
    TRY(ALLOCATE(arena, dressing->surveys, kit->piece_count));
    for (uint32_t p = 0; p < kit->piece_count; p++) {
        if (is_lent)
            dressing->surveys[p] = lent->surveys[p];
        else
            TRY(progress(arena->context, "surveying the kit", (double)p / (double)kit->piece_count) &&
                survey_piece(arena, kit, &dressing->agent, p, &dressing->surveys[p]));
        if (kit->options->navmesh.source) warn_of_breaks(arena->context, kit, p);
    }
    return true;
}

bool dressing_prepare(mw_recipe *recipe, kit *kit) {
    const modules_options *options = kit->options;
    arena *arena = &recipe->arena;
    dressing *dressing;
    bool has_landmarks = kit->has_main_path || options->markers.count > 0 || options->navmesh.source ||
                         options->layout != LAYOUT_TREE;
    if (!has_landmarks && options->props.count == 0) return true;
    TRY(ALLOCATE(arena, dressing, 1) && ALLOCATE(arena, dressing->props, options->props.count) &&
        (dressing->marker_spots = arena_allocate(arena, options->markers.count, sizeof(spot_list *))));
    kit->dressing = dressing;
    dressing->agent = agent_of(kit);
    dressing->has_landmarks = has_landmarks;
    TRY(survey_pieces(arena, kit, dressing));
    for (size_t i = 0; i < options->props.count; i++) {
        dressing->props[i].options = &options->props.items[i];
        TRY(prepare_prop(recipe, kit, &dressing->props[i]));
    }
    for (size_t i = 0; i < options->markers.count; i++)
        TRY(prepare_marker(arena, kit, &options->markers.items[i], &dressing->marker_spots[i]));
    return true;
}

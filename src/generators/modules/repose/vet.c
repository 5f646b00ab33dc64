#include "generators/modules/repose/change.h"

#include "base/text.h"
#include "generators/modules/rules.h"
#include "level/level.h"

/* Against the sockets as they were built, so that many small changes cannot add up to a seam. */
static bool vet_sockets(change *change) {
    const mw_piece *built = &change->level->model.pieces[change->index];
    const posed *posed = &change->after.posed;
    for (size_t s = 0; s < built->socket_count; s++) {
        affine was = transform_to_affine(&built->sockets[s].transform), is = posed->pose.sockets[s];
        double size = vec3_length(box3_size(change->kit->footings[posed->placement->piece].doorways[s].opening));
        double shift =
            vec3_distance(was.origin, is.origin) + size * (vec3_distance(was.x, is.x) + vec3_distance(was.y, is.y));
        if (!(shift <= SEAM_TOLERANCE / 10))
            return refuse_change(change,
                                 "the doorway at \"%s\" would move by %s m. Set only dials that leave the sockets "
                                 "where they are",
                                 built->sockets[s].name, number_rounded(shift).text);
    }
    return true;
}

static bool vet_shape(change *change) {
    const modules_options *options = change->kit->options;
    posed *posed = &change->after.posed;
    box3 box = posed_bounds(posed);
    vec3 place;
    if (options->bounds.source && !box3_contains(box3_grown(box_options_box(&options->bounds), 1e-4), box))
        return refuse_change(change, "it would leave the \"bounds\"");
    for (size_t i = 0; i < options->keep_out.count; i++)
        if (box3_overlaps(box3_grown(box_options_box(&options->keep_out.items[i]), -1e-4), box))
            return refuse_change(change, "it would reach into keep-out box %zu", i);
    double slope = options->max_slope + 0.75 * SLOPE_TOLERANCE;
    if (hull_steep_floor(&posed->piece->visible.hull, posed_visible(posed)->points, slope) ||
        hull_steep_floor(&posed->piece->collider.hull, posed_collider(posed)->points, slope))
        return refuse_change(change, "its floor would be steeper than \"max_slope\"");
    return !body_folds(posed_visible(posed), PLANNING_TOLERANCE, &place) ||
           refuse_change(change, "it would fold through itself");
}

static bool vet_neighbour(change *change, size_t index) {
    const mw_piece *pieces = change->level->model.pieces, *built = &pieces[change->index];
    overlap_rules rules = {.tolerance = PLANNING_TOLERANCE};
    for (size_t s = 0; s < built->socket_count; s++)
        if (built->sockets[s].piece == (int32_t)index)
            rules.excused_a |= (uint64_t)1 << s, rules.excused_b |= (uint64_t)1 << built->sockets[s].socket;
    /* A joint is only as exact as a check asks. */
    if (rules.excused_a) rules.tolerance = CHECKING_TOLERANCE;
    posed_set(&change->other, change->kit, &change->plan->placements[index]);
    body *own = posed_visible(&change->after.posed), *other = posed_visible(&change->other);
    vec3 place;
    return !(bodies_meet(own, other, &rules, &place) || body_encloses(own, other) || body_encloses(other, own)) ||
           refuse_change(change, "it would overlap %s %s", pieces[index].name, pieces[index].id);
}

bool change_vet(change *change) {
    const plan *plan = change->plan;
    TRY(vet_sockets(change) && vet_shape(change));
    body *own = posed_visible(&change->after.posed);
    box3 near = box3_grown(own->bounds, PLANNING_TOLERANCE.flat);
    for (size_t i = 0; i < plan->count; i++)
        if (i != change->index && box3_overlaps(near, change->bounds[i])) TRY(vet_neighbour(change, i));
    for (size_t i = 0; i < plan->prop_count; i++) {
        if (plan->props[i].host == change->index || !box3_overlaps(near, change->bounds[plan->props[i].host]))
            continue;
        turned_box seat = prop_box(change->kit, &plan->props[i]), room = seat_with_margin(&seat);
        const mw_piece *prop = &change->level->model.pieces[plan->count + i];
        if (body_enters(own, &room)) return refuse_change(change, "it would overlap %s %s", prop->name, prop->id);
    }
    return true;
}

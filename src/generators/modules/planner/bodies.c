#include "generators/modules/planner/bodies.h"

static kept_body *slot_of(site *site, uint32_t node, surface_kind which) {
    return which == SURFACE_COLLIDER ? &site->colliders[node % COUNT_OF(site->colliders)]
                                     : &site->visibles[node % COUNT_OF(site->visibles)];
}

/* Memory is taken when a body is first used, so a small level pays for few. */
static bool skin_body(site *site, const pose *pose, vec3 position, surface_kind which, body *body) {
    const kit_sizes *sizes = &site->kit->sizes;
    if (!body->points) TRY(body_allocate(site->arena, sizes->points[which], sizes->boxes[which], body));
    pose_body(pose, piece_hull(pose->piece, which), position, body);
    return true;
}

bool bodies_skin_trial(site *site, surface_kind which) {
    return skin_body(site, &site->pose, site->fitting.position, which, &site->trial[which]);
}

void bodies_keep_trial(site *site, uint32_t node) {
    for (surface_kind which = SURFACE_VISIBLE; which <= SURFACE_COLLIDER; which++) {
        kept_body *slot = slot_of(site, node, which);
        body spare = slot->body;
        *slot = (kept_body){node + 1, site->trial[which]};
        site->trial[which] = spare;
    }
}

void bodies_forget(site *site, uint32_t node) {
    slot_of(site, node, SURFACE_VISIBLE)->number = slot_of(site, node, SURFACE_COLLIDER)->number = 0;
}

body *bodies_of(site *site, uint32_t node, surface_kind which) {
    kept_body *slot = slot_of(site, node, which);
    if (slot->number == node + 1) return &slot->body;
    const struct node *placed = &site->nodes.items[node];
    const piece *piece = site_piece(site, node);
    const double *values = site->values.items + placed->first_value;
    affine turn = affine_rigid(placed->position, placed->rotation);
    pose_dials(&site->other_pose, piece, values);
    pose_twist(&site->other_pose, values + piece->rig.dials.count);
    pose_palette(&site->other_pose, &turn);
    slot->number = node + 1;
    return skin_body(site, &site->other_pose, placed->position, which, &slot->body) ? &slot->body : NULL;
}

/* Where a ray enters and leaves a box. It misses if the range is empty. */
static range ray_through(box3 box, vec3 from, vec3 direction) {
    range inside = {0, INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        double step = vec3_axis(direction, axis) == 0 ? 1e-30 : vec3_axis(direction, axis);
        double low = (vec3_axis(box.low, axis) - vec3_axis(from, axis)) / step,
               high = (vec3_axis(box.high, axis) - vec3_axis(from, axis)) / step;
        inside = (range){greater(inside.low, lesser(low, high)), lesser(inside.high, greater(low, high))};
    }
    return inside;
}

double bodies_free_distance(site *site, uint32_t own, vec3 from, vec3 direction, double limit) {
    const modules_options *options = site->options;
    if (options->bounds.source)
        limit = clamp(ray_through(box_options_box(&options->bounds), from, direction).high, 0, limit);
    for (size_t i = 0; i < options->keep_out.count; i++) {
        range inside = ray_through(box_options_box(&options->keep_out.items[i]), from, direction);
        if (inside.low <= inside.high) limit = lesser(limit, inside.low);
    }
    grid_search(&site->grid, box3_with((box3){from, from}, vec3_add_scaled(from, direction, limit)));
    for (size_t i = 0; i < site->grid.found.count; i++) {
        uint32_t index = site->grid.found.items[i];
        range inside = ray_through(site->grid.items.items[index].box, from, direction);
        if (index >= own || site->nodes.items[index].is_hidden || inside.low > lesser(inside.high, limit)) continue;
        body *other =
            bodies_of(site, index,
                      site_piece(site, index)->collider.primitive_count > 0 ? SURFACE_COLLIDER : SURFACE_VISIBLE);
        if (!other) return -1;
        limit = lesser(limit, body_ray(other, from, direction, NULL));
    }
    return limit;
}

/* Each piece's mesh: no fold, no overlap, no steep floor, and within the allowed region. */
#include "generators/modules/check/inspection.h"

#include "base/text.h"
#include "generators/modules/rules.h"
#include "level/level.h"

static bool read_body(inspection *inspection, size_t index, int which, body *body) {
    const mw_piece *built = &inspection->level->pieces[index];
    const piece *piece = inspection_piece(inspection, index);
    const hull *hull = which ? &piece->collider.hull : &piece->visible.hull;
    const mw_mesh *mesh = &inspection->level->meshes[which ? built->collider : built->mesh];
    const kit_sizes *sizes = &inspection->kit->sizes;
    affine placement = transform_to_affine(&built->transform);
    box4 box = box4_empty();
    if (!body->points) TRY(body_allocate(inspection->arena, sizes->points[which], sizes->boxes[which], body));
    for (size_t i = 0; i < hull->shape.point_count; i++) {
        body->points[i] = float4_from_vec3(affine_direction(&placement, mesh_vertex(mesh, hull->sources[i])));
        box = box4_with(box, body->points[i]);
    }
    body_settle(body, &hull->shape, placement.origin, box);
    return true;
}

body *inspection_body(inspection *inspection, size_t index) {
    size_t slot = index % INSPECTED_BODIES;
    body *body = &inspection->others[slot].body;
    if (inspection->others[slot].index != index + 1 && !read_body(inspection, index, 0, body)) return NULL;
    inspection->others[slot].index = index + 1;
    return body;
}

static bool meet_from_outside(const inspection *inspection, size_t index, size_t other_index) {
    const mw_piece *built = &inspection->level->pieces[index];
    for (size_t s = 0; s < built->socket_count; s++) {
        if (built->sockets[s].piece != (int32_t)other_index) continue;
        size_t mate = (size_t)built->sockets[s].socket;
        affine own = inspection_socket(inspection, index, s),
               other = inspection_socket(inspection, other_index, mate);
        if (vec3_distance(own.origin, other.origin) < inspection->kit->options->gap + CHECKING_TOLERANCE.flat &&
            joint_is_outside(&inspection_piece(inspection, index)->sockets.items[s],
                             &inspection_piece(inspection, other_index)->sockets.items[mate]))
            return true;
    }
    return false;
}

static bool inspect_pair(inspection *inspection, size_t index, size_t other_index) {
    const mw_piece *built = &inspection->level->pieces[index];
    body *own = &inspection->own, *other = inspection_body(inspection, other_index);
    overlap_rules rules = {.tolerance = CHECKING_TOLERANCE};
    TRY(other);
    for (size_t s = 0; s < built->socket_count; s++)
        if (built->sockets[s].piece == (int32_t)other_index)
            rules.excused_a |= (uint64_t)1 << s, rules.excused_b |= (uint64_t)1 << built->sockets[s].socket;
    vec3 place;
    contact found = bodies_meet(own, other, &rules, &place);
    const char *how = found == CONTACT_CROSSING ? "crosses" : found == CONTACT_FLAT ? "lies flat upon" : NULL;
    if (!how && meet_from_outside(inspection, index, other_index)) return true;
    if (!how && body_encloses(other, own)) how = "lies inside", place = box3_centre(own->bounds);
    if (!how && body_encloses(own, other)) how = "encloses", place = box3_centre(other->bounds);
    return !how || inspection_fault(inspection, "overlap", index, place, "%s %s %s",
                                    inspection_label(inspection, index).text, how,
                                    inspection_label(inspection, other_index).text);
}

static bool inspect_floor(inspection *inspection, size_t index, const hull *hull, const body *body) {
    double limit = inspection->kit->options->max_slope;
    const corners *floor = hull_steep_floor(hull, body->points, limit + SLOPE_TOLERANCE);
    if (!floor) return true;
    triangle face = corners_triangle(*floor, body->points);
    double slope = arc_cosine(fabs(vec3_normalize(triangle_normal(&face)).y)) / DEGREE;
    return inspection_fault(inspection, "slope", index, vec3_add(triangle_centre(&face), body->origin),
                            "%s has a floor of %s degrees, and \"max_slope\" is %s",
                            inspection_label(inspection, index).text, number_rounded(slope).text,
                            number_rounded(limit).text);
}

static bool inspect_region(inspection *inspection, size_t index, box3 box) {
    const modules_options *options = inspection->kit->options;
    const double slack = 1e-3;
    if (options->bounds.source && !box3_contains(box3_grown(box_options_box(&options->bounds), slack), box))
        TRY(inspection_fault(inspection, "bounds", index, box3_centre(box), "%s leaves the bounds",
                             inspection_label(inspection, index).text));
    for (size_t i = 0; i < options->keep_out.count; i++)
        if (box3_overlaps(box3_grown(box_options_box(&options->keep_out.items[i]), -slack), box))
            TRY(inspection_fault(inspection, "keep_out", index, box3_centre(box),
                                 "%s reaches into keep-out box %zu", inspection_label(inspection, index).text, i));
    return true;
}

/* Pieces in one pose share a mesh, which need be tested only once. */
static bool is_first_use(inspection *inspection, int32_t mesh) {
    if (inspection->is_mesh_tested[mesh]) return false;
    inspection->is_mesh_tested[mesh] = true;
    return true;
}

static bool inspect_alone(inspection *inspection, size_t index) {
    const piece *piece = inspection_piece(inspection, index);
    body *own = &inspection->own;
    vec3 place;
    TRY(read_body(inspection, index, 1, &inspection->collider));
    TRY(inspect_region(inspection, index, box3_join(own->bounds, inspection->collider.bounds)));
    TRY(inspect_floor(inspection, index, &piece->visible.hull, own));
    TRY(inspect_floor(inspection, index, &piece->collider.hull, &inspection->collider));
    if (is_first_use(inspection, inspection->level->pieces[index].mesh) &&
        body_folds(own, CHECKING_TOLERANCE, &place))
        TRY(inspection_fault(inspection, "fold", index, place, "%s is folded through itself",
                             inspection_label(inspection, index).text));
    return true;
}

bool inspect_body(inspection *inspection, size_t index) {
    body *own = &inspection->own;
    bool is_settled = inspection_is_settled(inspection, index);
    TRY(read_body(inspection, index, 0, own) && (is_settled || inspect_alone(inspection, index)));
    grid_search(&inspection->grid, box3_grown(own->bounds, CHECKING_TOLERANCE.flat));
    for (size_t i = 0; i < inspection->grid.found.count && inspection->faults < MOST_FAULTS; i++)
        if (!is_settled || !inspection_is_settled(inspection, inspection->grid.found.items[i]))
            TRY(inspect_pair(inspection, index, inspection->grid.found.items[i]));
    return grid_add(&inspection->grid, own->bounds);
}

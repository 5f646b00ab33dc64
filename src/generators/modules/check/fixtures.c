/* Props and markers: as many as asked for, where they may be, on the floor or a wall, and overlapping nothing. */
#include "generators/modules/check/inspection.h"

#include "base/text.h"
#include "generators/modules/dressing/landmarks.h"
#include "generators/modules/rules.h"
#include "level/level.h"

typedef struct prop_inspection {
    inspection *inspection;
    body own, other;
    grid grid;
} prop_inspection;

static const prop *prop_of(const inspection *inspection, size_t index) {
    return &inspection->kit->dressing->props[inspection->plan->props[index - inspection->plan->count].entry];
}

static void read_prop(const inspection *inspection, size_t index, body *body) {
    const mw_piece *built = &inspection->level->pieces[index];
    size_t variant = prop_variant_index(inspection->kit, &inspection->plan->props[index - inspection->plan->count]);
    const hull *hull = &prop_of(inspection, index)->variants[variant].piece.visible.hull;
    affine placement = transform_to_affine(&built->transform);
    box4 box = box4_empty();
    for (size_t i = 0; i < hull->shape.point_count; i++) {
        vec3 vertex = mesh_vertex(&inspection->level->meshes[built->mesh], hull->sources[i]);
        box = box4_with(box, body->points[i] = float4_from_vec3(affine_direction(&placement, vertex)));
    }
    body_settle(body, &hull->shape, placement.origin, box);
}

static bool inspect_contact(inspection *inspection, size_t index, body *own, size_t other_index, body *other) {
    vec3 place;
    return !bodies_meet(own, other, &(overlap_rules){.tolerance = CHECKING_TOLERANCE}, &place) ||
           inspection_fault(inspection, "overlap", index, place, "%s overlaps %s",
                            inspection_label(inspection, index).text,
                            inspection_label(inspection, other_index).text);
}

static bool inspect_support(inspection *inspection, size_t index, uint32_t host_index) {
    const prop *prop = prop_of(inspection, index);
    bool hangs = prop->options->mounting == ON_WALL;
    turned_box behind = {transform_to_affine(&inspection->level->pieces[index].transform), prop->bounds};
    behind.box = box3_grown(behind.box, 0.01);
    behind.box.low = vec3_add_scaled(behind.box.low, (vec3){0, !hangs, hangs}, -prop_tolerance(prop));
    body *host = inspection_body(inspection, host_index);
    TRY(host);
    return body_enters(host, &behind) ||
           inspection_fault(inspection, "prop", index, behind.frame.origin, "%s floats: it should %s of %s",
                            inspection_label(inspection, index).text,
                            hangs ? "hang on a wall" : "stand on the floor",
                            inspection_label(inspection, host_index).text);
}

static bool inspect_prop(prop_inspection *props, size_t index) {
    inspection *inspection = props->inspection;
    size_t first = inspection->plan->count;
    read_prop(inspection, index, &props->own);
    box3 near = box3_grown(props->own.bounds, CHECKING_TOLERANCE.flat);
    grid_search(&inspection->grid, near);
    for (size_t i = 0; i < inspection->grid.found.count; i++) {
        body *module = inspection_body(inspection, inspection->grid.found.items[i]);
        TRY(module && inspect_contact(inspection, index, &props->own, inspection->grid.found.items[i], module));
    }
    grid_search(&props->grid, near);
    for (size_t i = 0; i < props->grid.found.count; i++) {
        size_t other = first + props->grid.found.items[i];
        read_prop(inspection, other, &props->other);
        TRY(inspect_contact(inspection, index, &props->own, other, &props->other));
    }
    return inspect_support(inspection, index, inspection->plan->props[index - first].host) &&
           grid_add(&props->grid, props->own.bounds);
}

static bool inspect_host(inspection *inspection, size_t index, host_names hosts, const fixture *fixture) {
    return hosts_include(hosts, inspection_piece(inspection, fixture->host)) ||
           inspection_fault(
               inspection, "in", index, fixture->position, "%s is in %s, which its \"in\" does not allow",
               inspection_label(inspection, index).text, inspection_label(inspection, fixture->host).text);
}

static bool inspect_number(inspection *inspection, const char *name, size_t count, int32_t wanted) {
    return count == (size_t)wanted ||
           report_fault(inspection->report, "count", NULL, (vec3){0},
                        "the level has %zu of %s, whose \"count\" is %d", count, name, wanted);
}

static bool inspect_props(inspection *inspection) {
    const kit *kit = inspection->kit;
    const plan *plan = inspection->plan;
    prop_inspection props = {.inspection = inspection, .grid = grid_make(inspection->arena, kit->typical_size / 2)};
    kit_sizes sizes = {0};
    size_t *counts;
    for (size_t i = 0; i < kit->options->props.count; i++)
        for (size_t k = 0; k < kit->dressing->props[i].variant_count; k++)
            kit_sizes_include(&sizes, &kit->dressing->props[i].variants[k].piece);
    TRY(body_allocate(inspection->arena, sizes.points[0], sizes.boxes[0], &props.own) &&
        body_allocate(inspection->arena, sizes.points[0], sizes.boxes[0], &props.other) &&
        ALLOCATE(inspection->arena, counts, kit->options->props.count));
    for (size_t i = 0; i < plan->prop_count; i++) {
        const fixture *prop = &plan->props[i];
        counts[prop->entry]++;
        if (inspection->faults >= MOST_FAULTS) continue;
        TRY(inspect_prop(&props, plan->count + i) &&
            inspect_host(inspection, plan->count + i, kit->options->props.items[prop->entry].hosts, prop));
    }
    for (size_t i = 0; i < kit->options->props.count; i++)
        TRY(inspect_number(inspection, kit->dressing->props[i].name, counts[i], plan_wanted_props(kit, plan, i)));
    return true;
}

static bool inspect_marker(inspection *inspection, size_t index, const fixture *marker, grid *same_entry) {
    const marker_options *options = &inspection->kit->options->markers.items[marker->entry];
    const mw_piece *pieces = inspection->level->pieces,
                   *start = &pieces[inspection->plan->count + inspection->plan->prop_count + LANDMARK_START];
    affine frame = transform_to_affine(&pieces[index].transform);
    double distance = vec3_distance(frame.origin, vec3_from_doubles(start->transform.position));
    /* It stands on the collider, which may be some way from the floor that is drawn. */
    double slack = inspection->kit->dressing->agent.climb + inspection->kit->dressing->agent.radius;
    piece_label label = inspection_label(inspection, index);
    body *host = inspection_body(inspection, marker->host);
    TRY(host);
    if (!body_enters(host, &(turned_box){frame, box3_grown((box3){{0, 0, 0}, {0, 0, 0}}, slack)}))
        TRY(inspection_fault(inspection, "marker", index, frame.origin, "%s is not on the floor of %s", label.text,
                             inspection_label(inspection, marker->host).text));
    if (distance < options->min_distance - 1e-6)
        TRY(inspection_fault(inspection, "marker", index, frame.origin,
                             "%s is %s m from the start, and its \"min_distance\" is %s", label.text,
                             number_rounded(distance).text, number_rounded(options->min_distance).text));
    if (options->spacing > 0 && grid_has_point_within(same_entry, frame.origin, options->spacing - 1e-6))
        TRY(inspection_fault(inspection, "marker", index, frame.origin,
                             "%s is nearer to another than its \"spacing\" of %s m", label.text,
                             number_rounded(options->spacing).text));
    return grid_add(same_entry, (box3){frame.origin, frame.origin}) &&
           inspect_host(inspection, index, options->hosts, marker);
}

static bool inspect_markers(inspection *inspection) {
    const modules_options *options = inspection->kit->options;
    const plan *plan = inspection->plan;
    size_t first = plan->count + plan->prop_count + landmark_count(inspection->kit, plan);
    grid *grids;
    TRY(ALLOCATE(inspection->arena, grids, options->markers.count));
    for (size_t i = 0; i < options->markers.count; i++)
        grids[i] = grid_make(inspection->arena, 2 * options->markers.items[i].spacing);
    for (size_t i = 0; i < plan->marker_count; i++)
        TRY(inspect_marker(inspection, first + i, &plan->markers[i], &grids[plan->markers[i].entry]));
    for (size_t i = 0; i < options->markers.count; i++)
        TRY(inspect_number(inspection, options->markers.items[i].type, grids[i].items.count,
                           plan_wanted_markers(inspection->kit, plan, i)));
    return true;
}

bool inspect_fixtures(inspection *inspection) {
    return !inspection->kit->dressing || (inspect_props(inspection) && inspect_markers(inspection));
}

/* Judges the level's mesh as an engine would get it: in floats, and welded by position. */
#include "generators/shape/graph.h"
#include "generators/shape/shape.h"
#include "generators/shape/surface.h"

static bool judge(const graph *graph, const solid *welded, report *report) {
    const shape_options *options = graph->options;
    solid_facts facts;
    if (welded->triangle_count == 0)
        return report_fault(report, "closed", SHAPE_ID, (vec3){0}, "the shape has no triangles");
    TRY(solid_examine(report->arena.context, welded, &facts));
    vec3 middle = box3_centre(facts.bounds);
    if (!facts.is_closed && graph->has_open_model)
        TRY(report_warning(report, "closed",
                           "the shape is not a closed surface, as one of its model files is not"));
    else if (!facts.is_closed)
        TRY(report_fault(report, "closed", SHAPE_ID, middle,
                         "the surface has a hole, or an edge of more than two faces"));
    else if (facts.volume <= 0)
        TRY(report_fault(report, "volume", SHAPE_ID, middle, "the surface is inside out; bend or roughen it less"));
    if (options->max_parts > 0 && facts.part_count > (size_t)options->max_parts)
        TRY(report_fault(
            report, "parts", SHAPE_ID, middle,
            "the shape has %zu separate surfaces, and \"max_parts\" is %d; move its parts into each other",
            facts.part_count, options->max_parts));
    return report_note(report, "closed", "%zu triangles in %zu separate surface%s", welded->triangle_count,
                       facts.part_count, facts.part_count == 1 ? "" : "s");
}

bool shape_check(const level *level, report *report) {
    arena scratch = arena_make(report->arena.context);
    sculpture sculpture = {.arena = &scratch, .most_triangles = SIZE_MAX};
    bool is_checked = surface_weld(&sculpture, &level->model.meshes[level->model.pieces->mesh], NULL);
    solid welded = sculpture_solid(&sculpture);
    is_checked = is_checked && judge(graph_of(level), &welded, report);
    arena_free(&scratch);
    return is_checked;
}

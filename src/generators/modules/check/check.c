#include "generators/modules/check/inspection.h"

#include "base/text.h"
#include "level/level.h"

piece_label inspection_label(const inspection *inspection, size_t index) {
    const mw_piece *piece = &inspection->level->pieces[index];
    piece_label label = {""};
    text_append(label.text, sizeof label.text, "%.64s %s", piece->name ? piece->name : piece->kind, piece->id);
    return label;
}

vec3 mesh_vertex(const mw_mesh *mesh, size_t vertex) {
    const mw_primitive *primitive = mesh->primitives;
    while (vertex >= primitive->vertex_count) vertex -= primitive++->vertex_count;
    return vec3_from_floats(primitive->positions + 3 * vertex);
}

affine inspection_socket(const inspection *inspection, size_t index, size_t socket) {
    const mw_piece *piece = &inspection->level->pieces[index];
    affine placement = transform_to_affine(&piece->transform),
           local = transform_to_affine(&piece->sockets[socket].transform);
    return affine_multiply(&placement, &local);
}

/* A pass is worth only as much as what was looked at. */
static bool note_what_holds(const inspection *inspection) {
    const modules_options *options = inspection->kit->options;
    report *report = inspection->report;
    TRY(report_note(report, "count",
                    "pieces: %zu, all connected, in the numbers, poses and region that the recipe allows",
                    inspection->plan->count));
    TRY(report_note(report, "seam",
                    "joints: %zu, of which %zu compared edge by edge; widest gap: %s mm; open sockets: %zu",
                    inspection->joints, inspection->matched_rims,
                    number_rounded(ceil(inspection->widest_seam * 1e6) / 1e3).text, inspection->open_sockets));
    TRY(report_note(report, "overlap",
                    "no piece crosses, lies upon or lies inside another, or is folded through itself"));
    if (options->gravity != GRAVITY_DOWN) return true;
    return report_note(report, "gravity",
                       "no joint has roll%s, rooms stand level, and no floor is steeper than %s degrees",
                       options->banking > 0 ? " beyond its banking" : "", number_rounded(options->max_slope).text);
}

static bool inspect(inspection *inspection) {
    size_t count = inspection->plan->count;
    TRY(ALLOCATE(inspection->arena, inspection->is_mesh_tested, inspection->level->mesh_count));
    TRY(inspect_counts(inspection));
    for (size_t i = 0; i < count && inspection->faults < MOST_FAULTS; i++) {
        if (i % 32 == 0) TRY(progress(inspection->arena->context, "checking", (double)i / (double)count));
        TRY(inspect_joints(inspection, i) && inspect_body(inspection, i));
    }
    return inspect_fixtures(inspection) && inspect_reach(inspection);
}

bool modules_check(const level *level, report *report) {
    arena scratch = arena_make(report->arena.context);
    const kit *kit = level->recipe->prepared;
    inspection inspection = {
        .arena = &scratch, .report = report, .level = &level->model, .kit = kit, .plan = level->plan};
    inspection.grid = grid_make(&scratch, 2 * kit->typical_size);
    size_t earlier_faults = report->result.fault_count;
    bool is_checked =
        inspect(&inspection) && (report->result.fault_count > earlier_faults || note_what_holds(&inspection));
    arena_free(&scratch);
    return is_checked;
}

/* The level as a whole: all of it connected, in the numbers and poses that the recipe allows. */
#include "generators/modules/check/inspection.h"

#include "base/text.h"

static bool inspect_dials(inspection *inspection, size_t index) {
    const placement *placement = &inspection->plan->placements[index];
    const piece *piece = inspection_piece(inspection, index);
    for (size_t d = 0; d < piece->rig.dials.count; d++)
        if (placement->dials[d] < piece->dial_ranges[d].low || placement->dials[d] > piece->dial_ranges[d].high)
            TRY(inspection_fault(inspection, "dial", index, placement->position,
                                 "dial \"%s\" of %s is at %s, outside its range", piece->rig.dials.items[d],
                                 inspection_label(inspection, index).text,
                                 number_rounded(placement->dials[d]).text));
    return true;
}

bool inspect_counts(inspection *inspection) {
    const kit *kit = inspection->kit;
    const plan *plan = inspection->plan;
    const int32_t *distances = plan_distances(inspection->arena, kit, plan, 0);
    int32_t *counts, count = (int32_t)plan->count;
    TRY(distances && ALLOCATE(inspection->arena, counts, kit->piece_count));
    for (size_t i = 0; i < plan->count; i++) {
        counts[plan->placements[i].piece]++;
        TRY(inspect_dials(inspection, i));
        if (distances[i] < 0)
            TRY(inspection_fault(inspection, "connected", i, plan->placements[i].position,
                                 "%s is cut off from the start", inspection_label(inspection, i).text));
    }
    int32_t most = plan->figures.count > 0 ? plan->figures.count : kit->most_pieces;
    if (count > most || ((kit->is_count_exact || plan->figures.count > 0) && count < most))
        TRY(report_fault(inspection->report, "count", NULL, (vec3){0},
                         "the level has %d pieces, and \"count\" is %d", count, most));
    for (size_t p = 0; p < kit->piece_count; p++) {
        const piece *piece = &kit->pieces[p];
        bool is_short = counts[p] < piece->options->min;
        if (is_short || counts[p] > piece->max)
            TRY(report_fault(inspection->report, "count", NULL, (vec3){0},
                             "the level has %d of %s, whose \"%s\" is %d", counts[p], piece->name,
                             is_short ? "min" : "max", is_short ? piece->options->min : piece->max));
    }
    return inspect_structure(inspection);
}

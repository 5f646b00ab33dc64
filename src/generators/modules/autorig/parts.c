/* Tells the small, separate parts that move as one, such as sleepers and posts, from those that bend. */
#include "generators/modules/autorig/workpiece.h"

/* A part is small if it is shorter than this share of the piece. */
#define SMALL_PART 0.15

static anchor anchor_of(const workpiece *work, box3 part) {
    double low = vec3_axis(part.low, work->axis), high = vec3_axis(part.high, work->axis), length = high - low;
    /* Something flat is paint on the floor, and has to follow it. */
    if (length > SMALL_PART * work->length || box3_size(part).y < 0.01 * length) return (anchor){0};
    /* So near to a rim, it would reach through it on the inside of a bend. */
    double margin = length / 2 + SAME_PLACE * work->length;
    if (low - end_place(work, 0) < margin) return (anchor){true, end_place(work, 0)};
    if (end_place(work, 1) - high < margin) return (anchor){true, end_place(work, 1)};
    return (anchor){true, (low + high) / 2};
}

bool parts_anchor(const workpiece *work, layer *layer) {
    const uint32_t *components = layer->topology.components;
    box3 *parts;
    TRY(ALLOCATE(work->scratch, parts, layer->points.count));
    for (size_t i = 0; i < layer->points.count; i++)
        parts[components[i]] =
            box3_with(components[i] == i ? BOX3_EMPTY : parts[components[i]], layer->points.items[i]);
    for (size_t p = 0, point = 0; p < layer->patches.count; p++) {
        patch *patch = &layer->patches.items[p];
        for (size_t i = 0; i < patch->anchors.count; i++, point++) {
            if (patch->source.topology == MW_TRIANGLES)
                patch->anchors.items[i] = anchor_of(work, parts[components[point]]);
            TRY(LIST_PUSH(work->scratch, layer->anchors, patch->anchors.items[i]));
        }
    }
    return true;
}

/* Taubin's smoothing: a step towards the neighbours' mean, then a slightly longer one away from it. That keeps the
 * volume of a fine mesh but not of a coarse one, so each closed part is then scaled back to the volume it had. */
#include "geometry/solid/surface.h"

#define LONGEST_STEP 0.6
#define PASS_BAND 0.1

typedef struct part_measure {
    vec3 centre;
    double volume;
    uint32_t vertex_count;
    bool is_open;
} part_measure;

typedef struct smoothing {
    const solid *input;
    vec3 *positions, *sums;
    uint32_t *neighbour_counts, *parts;
    size_t part_count;
    bool *is_inner;
} smoothing;

static void relax(smoothing *work, double share) {
    const uint32_t *indices = work->input->indices;
    for (uint32_t side = 0; side < 3 * work->input->triangle_count; side++)
        work->sums[indices[side]] = vec3_add(work->sums[indices[side]], work->positions[indices[side_next(side)]]);
    for (size_t i = 0; i < work->input->vertex_count; i++) {
        if (work->is_inner[i])
            work->positions[i] =
                vec3_mix(work->positions[i], vec3_scale(work->sums[i], 1.0 / work->neighbour_counts[i]), share);
        work->sums[i] = (vec3){0, 0, 0};
    }
}

static void measure_parts(const smoothing *work, part_measure *measures) {
    for (size_t i = 0; i < work->part_count; i++) measures[i] = (part_measure){0};
    for (size_t i = 0; i < work->input->vertex_count; i++) {
        if (work->parts[i] == NO_INDEX) continue;
        part_measure *part = &measures[work->parts[i]];
        part->centre = vec3_mix(part->centre, work->positions[i], 1.0 / ++part->vertex_count);
        part->is_open |= !work->is_inner[i];
    }
    for (size_t i = 0; i < work->input->triangle_count; i++) {
        const uint32_t *at = &work->input->indices[3 * i];
        part_measure *part = &measures[work->parts[at[0]]];
        vec3 arms[3];
        for (int k = 0; k < 3; k++) arms[k] = vec3_subtract(work->positions[at[k]], part->centre);
        part->volume += vec3_dot(arms[0], vec3_cross(arms[1], arms[2]));
    }
}

/* Of a value from 1/8 to 8. */
static double cube_root(double value) {
    double root = 1;
    for (int i = 0; i < 8; i++) root = (2 * root + value / (root * root)) / 3;
    return root;
}

static void restore_volumes(smoothing *work, const part_measure *before, part_measure *now, double *scales) {
    measure_parts(work, now);
    for (size_t i = 0; i < work->part_count; i++) {
        bool has_volume = !now[i].is_open && before[i].volume * now[i].volume > 0;
        scales[i] = has_volume ? cube_root(clamp(before[i].volume / now[i].volume, 0.125, 8)) : 1;
    }
    for (size_t i = 0; i < work->input->vertex_count; i++) {
        uint32_t part = work->parts[i];
        if (part != NO_INDEX && scales[part] != 1)
            work->positions[i] = vec3_mix(now[part].centre, work->positions[i], scales[part]);
    }
}

static bool smooth(arena *scratch, smoothing *work, uint32_t passes, double strength) {
    const solid *input = work->input;
    size_t count = input->vertex_count;
    uint32_t *twins;
    TRY(ALLOCATE(scratch, work->sums, count) && ALLOCATE(scratch, work->neighbour_counts, count) &&
        ALLOCATE(scratch, work->parts, count) && ALLOCATE(scratch, work->is_inner, count) &&
        ALLOCATE_RAW(scratch, twins, 3 * input->triangle_count));
    TRY(sides_match(scratch->context, input, twins, NULL) &&
        vertices_find_inner(scratch->context, input, twins, work->is_inner));
    for (size_t i = 0; i < 3 * input->triangle_count; i++) work->neighbour_counts[input->indices[i]]++;
    work->part_count = vertices_find_parts(input, work->parts);

    part_measure *before, *now;
    double *scales, step = LONGEST_STEP * clamp(strength, 0, 1);
    TRY(ALLOCATE(scratch, before, work->part_count) && ALLOCATE(scratch, now, work->part_count) &&
        ALLOCATE(scratch, scales, work->part_count));
    measure_parts(work, before);
    for (uint32_t pass = 0; pass < passes && step > 0; pass++) {
        TRY(progress(scratch->context, "smoothing", (double)pass / passes));
        relax(work, step);
        relax(work, step / (PASS_BAND * step - 1));
        restore_volumes(work, before, now, scales);
    }
    return true;
}

bool solid_smooth(arena *arena, const solid *input, uint32_t passes, double strength, solid *result) {
    size_t count = input->triangle_count;
    smoothing work = {.input = input,
                      .positions = arena_copy(arena, input->positions, input->vertex_count, sizeof(vec3))};
    uint32_t *indices = arena_copy(arena, input->indices, 3 * count, sizeof *indices), *paints;
    TRY(work.positions && indices && ALLOCATE(arena, paints, count));
    for (size_t i = 0; input->paints && i < count; i++) paints[i] = input->paints[i];
    struct arena scratch = arena_make(arena->context);
    bool is_done = smooth(&scratch, &work, passes, strength);
    arena_free(&scratch);
    *result = (solid){work.positions, input->vertex_count, indices, paints, count};
    return is_done;
}

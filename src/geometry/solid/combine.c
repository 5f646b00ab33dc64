/* Boolean operations.
 *
 * Contacts are what makes these hard: faces in one plane, edges that meet, and worse, the same to within rounding.
 * So contacts are first turned into plain overlaps or gaps, then an easy problem is solved exactly, and then what
 * is left of the contacts is removed.
 *
 * 1. swell.c moves each part's faces out or in by a few millionths of the size, whichever leaves no thin wall, and
 *    puts the vertices on a grid of 51 bits with a far smaller random jitter. Ties are then all but impossible; if
 *    one comes, the operation starts again with other random numbers.
 * 2. find_cuts.c finds where any two faces cross, even two of one part, and cut_faces.c triangulates each face
 * along its cuts. A new point is never rounded: predicates.c decides from the edges and planes that define it.
 * 3. choose.c keeps the pieces that bound the result, by winding numbers. With no ties they form a manifold.
 * 4. swell.c puts each point back on the faces as they were given, so that what was flush is flush.
 * 5. tidy.c removes the edges and triangles that this has shrunk to nothing, by steps that keep a manifold.
 * 6. separate.c parts the sheets that meet at a point or along an edge, by more than rounding or welding undoes.
 *
 * Detail finer than about 1e-5 of the size is lost. */
#include "geometry/solid/arrangement.h"

enum { MOST_ATTEMPTS = 8, FEW_CROSSINGS = 4096, MOST_FACES = 1 << 26 };

typedef struct job {
    solid_operation operation;
    double tolerance;
    size_t most_triangles;
} job;

static bool refuse(context *context, const job *job) {
    return fail(context, MW_ERROR_LIMIT, "combining these solids would take more than %zu triangles",
                job->most_triangles);
}

static bool gather(arena *arena, const solid *inputs, size_t count, solid *result) {
    size_t vertex_count = 0, triangle_count = 0;
    for (size_t i = 0; i < count; i++)
        vertex_count += inputs[i].vertex_count, triangle_count += inputs[i].triangle_count;
    if (triangle_count > MOST_FACES || vertex_count > MOST_FACES)
        return fail(arena->context, MW_ERROR_LIMIT, "%zu triangles are too many to combine; simplify them first",
                    triangle_count);
    vec3 *positions;
    uint32_t *indices, *paints;
    TRY(ALLOCATE_RAW(arena, positions, vertex_count) && ALLOCATE_RAW(arena, indices, 3 * triangle_count) &&
        ALLOCATE_RAW(arena, paints, triangle_count));
    *result = (solid){positions, vertex_count, indices, paints, triangle_count};
    for (const solid *input = inputs; input < inputs + count; input++) {
        uint32_t base = (uint32_t)(positions - result->positions);
        for (size_t i = 0; i < input->vertex_count; i++) *positions++ = input->positions[i];
        for (size_t i = 0; i < 3 * input->triangle_count; i++) *indices++ = base + input->indices[i];
        for (size_t i = 0; i < input->triangle_count; i++) *paints++ = input->paints ? input->paints[i] : 0;
    }
    return true;
}

static bool collect(arrangement *work, const int8_t *choices, tidying *tidy) {
    uint32_t *indices, *paints, *numbers;
    vec3 *positions;
    TRY(ALLOCATE_RAW(work->arena, indices, 3 * work->pieces.count) &&
        ALLOCATE_RAW(work->arena, paints, work->pieces.count) &&
        ALLOCATE(work->arena, numbers, work->points.count) &&
        ALLOCATE_RAW(work->arena, positions, work->points.count));
    solid kept = {positions, 0, indices, paints, 0};
    for (size_t i = 0; i < work->pieces.count; i++) {
        if (choices[i] == 0) continue;
        for (size_t k = 0; k < 3; k++) {
            uint32_t point = work->piece_corners.items[3 * i + (choices[i] > 0 ? k : 2 - k)];
            indices[3 * kept.triangle_count + k] = point, numbers[point] = 1;
        }
        paints[kept.triangle_count++] = work->input.paints[work->pieces.items[i].face];
    }
    for (uint32_t point = 0; point < work->points.count; point++) {
        if (!numbers[point]) continue;
        vertex_rank rank;
        numbers[point] = (uint32_t)kept.vertex_count;
        positions[kept.vertex_count++] = arrangement_restore(work, point, &rank);
        TRY(LIST_PUSH(work->arena, tidy->ranks, rank));
    }
    for (size_t i = 0; i < 3 * kept.triangle_count; i++) indices[i] = numbers[indices[i]];
    TRY(surface_make(work->arena, &kept, &tidy->mesh));
    for (size_t i = 0; i < tidy->mesh.twins.count; i++)
        if (tidy->mesh.twins.items[i] == NO_INDEX) return set_back(work, SETBACK_TIE);
    return true;
}

static bool attempt(arena *arena, arrangement *work, const solid operands[2], solid *result) {
    uint32_t *twins, *parts;
    int8_t *choices;
    TRY(gather(work->arena, operands, 2, &work->input) &&
        ALLOCATE_RAW(work->arena, twins, 3 * work->input.triangle_count) &&
        ALLOCATE_RAW(work->arena, parts, work->input.vertex_count) &&
        sides_match(arena->context, &work->input, twins, NULL));
    work->second_start = (uint32_t)operands[0].triangle_count;
    work->twins = twins, work->parts = parts, work->part_count = vertices_find_parts(&work->input, parts);

    /* Where a saddle could not swell, a wall as thick as the swelling may be left. */
    tidying tidy = {.tolerance = work->tolerance, .thinnest_wall = 3 * work->tolerance};
    bool is_separate;
    TRY(progress(arena->context, "combining", 0) && arrangement_swell(work) && arrangement_find_cuts(work) &&
        arrangement_cut_faces(work));
    TRY(ALLOCATE_RAW(work->arena, choices, work->pieces.count) && arrangement_choose(work, choices));
    TRY(collect(work, choices, &tidy) && progress(arena->context, "combining", 1) && tidy_remove_slivers(&tidy) &&
        tidy_separate(&tidy, &is_separate));
    return is_separate ? surface_to_solid(arena, &tidy.mesh, result) : set_back(work, SETBACK_TIE);
}

/* With `is_crowded`, gives up early if the operands cross so often that smaller steps would be quicker. */
static bool operate(arena *arena, const job *job, const solid operands[2], solid *result, bool *is_crowded) {
    size_t face_count = operands[0].triangle_count + operands[1].triangle_count;
    for (uint32_t tries = 0; tries < MOST_ATTEMPTS; tries++) {
        struct arena scratch = arena_make(arena->context);
        arrangement work = {.arena = &scratch,
                            .random = random_make(0, "combine", tries),
                            .operation = job->operation,
                            .tolerance = job->tolerance,
                            .most_crossings =
                                FEW_CROSSINGS + (is_crowded ? 2 * face_count : face_count + job->most_triangles)};
        bool is_done = arena_reserve(&scratch, 512 * face_count) && attempt(arena, &work, operands, result);
        arena_free(&scratch);
        if (is_done || work.setback == SETBACK_NONE) return is_done;
        if (work.setback == SETBACK_CROWDED) return is_crowded ? (*is_crowded = true) : refuse(arena->context, job);
    }
    return fail(arena->context, MW_ERROR_RULES, "these solids could not be combined. Move or turn one a little.");
}

typedef struct part_facts {
    box3 bounds;
    double volume;
    uint32_t first_vertex, half;
} part_facts;

/* Assigns the parts to two halves. A hollow goes with the nearest part in order that can hold it. */
static bool assign_halves(arena *arena, const solid *input, const uint32_t *parts, size_t count,
                          part_facts **result) {
    part_facts *facts;
    TRY(ALLOCATE(arena, facts, count));
    for (size_t i = 0; i < count; i++) facts[i] = (part_facts){BOX3_EMPTY, 0, NO_INDEX, 0};
    for (size_t i = 0; i < input->triangle_count; i++) {
        const uint32_t *at = &input->indices[3 * i];
        part_facts *part = &facts[parts[at[0]]];
        if (part->first_vertex == NO_INDEX) part->first_vertex = at[0];
        vec3 arms[3];
        for (int k = 0; k < 3; k++) {
            part->bounds = box3_with(part->bounds, input->positions[at[k]]);
            arms[k] = vec3_subtract(input->positions[at[k]], input->positions[part->first_vertex]);
        }
        part->volume += vec3_dot(arms[0], vec3_cross(arms[1], arms[2]));
    }
    size_t filled_count = 0, filled = 0;
    for (size_t i = 0; i < count; i++) filled_count += facts[i].volume >= 0;
    for (size_t i = 0; i < count; i++)
        if (facts[i].volume >= 0) facts[i].half = 2 * filled++ >= filled_count;
    for (size_t i = 0; i < count; i++) {
        for (size_t step = 1; facts[i].volume < 0 && step < 2 * count; step++) {
            size_t other = step % 2 ? i - (step + 1) / 2 : i + step / 2;
            if (other >= count || facts[other].volume < 0 || !box3_contains(facts[other].bounds, facts[i].bounds))
                continue;
            facts[i].half = facts[other].half;
            break;
        }
    }
    *result = facts;
    return true;
}

static bool halve(arena *arena, const solid *input, solid halves[2]) {
    uint32_t *parts;
    part_facts *facts;
    TRY(ALLOCATE_RAW(arena, parts, input->vertex_count) &&
        assign_halves(arena, input, parts, vertices_find_parts(input, parts), &facts));
    for (uint32_t half = 0; half < 2; half++) {
        surface mesh;
        TRY(surface_make(arena, input, &mesh));
        for (uint32_t side = 0; side < mesh.starts.count; side += 3)
            if (facts[parts[input->indices[side]]].half != half) surface_remove_triangle(&mesh, side);
        TRY(surface_to_solid(arena, &mesh, &halves[half]));
    }
    return true;
}

/* Many parts that pass through one place cross a cubic number of times, nearly all of them out of sight. Uniting
 * each half first removes those crossings before they are made. */
static bool unite(arena *arena, const job *outer, const solid *input, solid *result) {
    job job = {SOLID_UNION, outer->tolerance, outer->most_triangles};
    bool is_crowded = false;
    TRY(operate(arena, &job, (solid[]){*input, {0}}, result, &is_crowded));
    if (!is_crowded) return true;
    struct arena scratch = arena_make(arena->context);
    solid halves[2], united[2];
    bool is_done = halve(&scratch, input, halves);
    for (int k = 0; is_done && k < 2; k++) {
        united[k] = halves[k];
        if (halves[1].triangle_count > 0) is_done = unite(&scratch, &job, &halves[k], &united[k]);
    }
    is_done = is_done && operate(arena, &job, united, result, NULL);
    arena_free(&scratch);
    return is_done;
}

static bool turn_over(arena *arena, solid *input) {
    uint32_t *indices;
    TRY(ALLOCATE_RAW(arena, indices, 3 * input->triangle_count));
    for (size_t i = 0; i < 3 * input->triangle_count; i++) indices[i] = input->indices[i + 2 - 2 * (i % 3)];
    input->indices = indices;
    return true;
}

/* Checks the inputs, and sets the tolerance from the most that the result can span. Parts that are to shrink are
 * united first, or gaps would open where they touch. */
static bool prepare(arena *scratch, job *job, solid *inputs, size_t count) {
    solid_facts *facts;
    TRY(ALLOCATE(scratch, facts, count));
    box3 bounds = BOX3_EMPTY;
    for (size_t i = 0; i < count; i++) {
        TRY(solid_examine(scratch->context, &inputs[i], &facts[i]));
        if (!facts[i].is_closed)
            return fail(scratch->context, MW_ERROR_INPUT, "solid %zu is not a closed surface", i + 1);
        if (!(facts[i].area < 1e60 && tidy_tolerance(facts[i].bounds) < 1e24))
            return fail(scratch->context, MW_ERROR_INPUT, "solid %zu is too large", i + 1);
        if (facts[i].volume < 0) TRY(turn_over(scratch, &inputs[i]));
        if (job->operation == SOLID_UNION)
            bounds = box3_join(bounds, facts[i].bounds);
        else if (i == 0 ||
                 (job->operation == SOLID_INTERSECTION && tidy_tolerance(facts[i].bounds) < tidy_tolerance(bounds)))
            bounds = facts[i].bounds;
    }
    job->tolerance = tidy_tolerance(bounds);
    size_t shrinking = job->operation == SOLID_INTERSECTION ? count : job->operation == SOLID_DIFFERENCE;
    for (size_t i = 0; i < shrinking && job->tolerance > 0; i++) {
        solid parts = inputs[i];
        if (facts[i].part_count > 1) TRY(unite(scratch, job, &parts, &inputs[i]));
    }
    return true;
}

static bool subtract(arena *arena, struct arena *scratch, const job *job, const solid *inputs, size_t count,
                     solid *result) {
    solid operands[2] = {inputs[0]}, cutters;
    bool is_crowded = false;
    TRY(gather(scratch, inputs + 1, count - 1, &cutters));
    operands[1] = cutters;
    TRY(operate(arena, job, operands, result, &is_crowded));
    return !is_crowded ||
           (unite(scratch, job, &cutters, &operands[1]) && operate(arena, job, operands, result, NULL));
}

static bool combine(arena *arena, struct arena *scratch, job *job, const solid *given, size_t count,
                    solid *result) {
    solid *inputs = arena_copy(scratch, given, count, sizeof *given), all;
    TRY(inputs && (count == 0 || prepare(scratch, job, inputs, count)));
    if (!(job->tolerance > 1e-30)) return gather(arena, inputs, 0, result);
    if (job->operation == SOLID_UNION || count == 1)
        return gather(scratch, inputs, count, &all) && unite(arena, job, &all, result);
    if (job->operation == SOLID_DIFFERENCE) return subtract(arena, scratch, job, inputs, count, result);
    *result = inputs[0];
    for (size_t i = 1; i < count; i++)
        TRY(operate(i + 1 < count ? scratch : arena, job, (solid[]){*result, inputs[i]}, result, NULL));
    return true;
}

bool solid_combine(arena *arena, solid_operation operation, const solid *inputs, size_t count,
                   size_t most_triangles, solid *result) {
    job job = {operation, 0, most_triangles < MOST_FACES ? most_triangles : MOST_FACES};
    struct arena scratch = arena_make(arena->context);
    solid made;
    bool is_done = combine(arena, &scratch, &job, inputs, count, &made);
    arena_free(&scratch);
    TRY(is_done && (made.triangle_count <= job.most_triangles || refuse(arena->context, &job)));
    *result = made;
    return true;
}

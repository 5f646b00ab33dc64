/* The nodes that place copies of a solid. */
#include "generators/shape/workshop.h"

#include "geometry/solid/box_tree.h"

static affine turn_about(int axis, double degrees) {
    static const double sines[] = {0, 1, 0, -1};
    double quarters = degrees / 90, sine, cosine;
    if (quarters == floor(quarters)) {
        int quarter = (int)(quarters - 4 * floor(quarters / 4));
        sine = sines[quarter], cosine = sines[(quarter + 1) % 4];
    } else {
        sine_cosine(fmod(degrees, 360) * DEGREE, &sine, &cosine);
    }
    vec3 columns[3];
    int next = (axis + 1) % 3, last = (axis + 2) % 3;
    columns[axis] = vec3_on_axis(axis, 1);
    columns[next] = vec3_add(vec3_on_axis(next, cosine), vec3_on_axis(last, sine));
    columns[last] = vec3_add(vec3_on_axis(next, -sine), vec3_on_axis(last, cosine));
    return (affine){columns[0], columns[1], columns[2], {0, 0, 0}};
}

affine affine_from_angles(vec3 angles) {
    affine whole = AFFINE_IDENTITY;
    for (int axis = 0; axis < 3; axis++) {
        affine turn = turn_about(axis, vec3_axis(angles, axis));
        whole = affine_multiply(&turn, &whole);
    }
    return whole;
}

bool job_combine(job *job, solid_operation operation) {
    job->has_seams = true;
    return solid_combine(job->scratch, operation, job->inputs, job->input_count, job->workshop->most_triangles,
                         &job->solid);
}

static bool stop_at_first(void *user, uint32_t a, uint32_t b) {
    (void)user, (void)a, (void)b;
    return false;
}

/* Whether any two copies come near enough to touch. */
static bool find_meeting(const job *job, const affine *placements, size_t count, bool *do_meet) {
    box4 *boxes;
    box_tree tree;
    TRY(ALLOCATE_RAW(job->scratch, boxes, count));
    for (size_t i = 0; i < count; i++) {
        box3 box = BOX3_EMPTY;
        for (size_t v = 0; v < job->solid.vertex_count; v++)
            box = box3_with(box, affine_point(&placements[i], job->solid.positions[v]));
        box = box3_grown(box, 1e-6 * vec3_length(box3_size(box)));
        boxes[i] = box4_with(box4_with(box4_empty(), float4_from_vec3(box.low)), float4_from_vec3(box.high));
    }
    TRY(box_tree_build(job->scratch, boxes, count, &tree));
    *do_meet = !box_tree_find_pairs(&tree, stop_at_first, NULL);
    return true;
}

static bool merge_copies(job *job, const affine *placements, size_t count) {
    solid *copies;
    TRY(ALLOCATE(job->scratch, copies, count));
    for (size_t i = 0; i < count; i++) {
        sculpture copy = job_sculpture(job);
        TRY(sculpture_add_solid(&copy, &job->solid, &placements[i]));
        copies[i] = sculpture_solid(&copy);
    }
    job->inputs = copies, job->input_count = count;
    return job_combine(job, SOLID_UNION);
}

bool job_place(job *job, const affine *placements, size_t count) {
    context *context = job->scratch->context;
    sculpture sculpture = job_sculpture(job);
    bool do_meet = false;
    solid_facts facts = {0};
    TRY(triangles_afford(context, (double)count * (double)job->solid.triangle_count, sculpture.most_triangles));
    if (count > 1 && job->node->options->merges) TRY(find_meeting(job, placements, count, &do_meet));
    if (do_meet) TRY(solid_examine(context, &job->solid, &facts));
    if (facts.is_closed) return merge_copies(job, placements, count);
    for (size_t i = 0; i < count; i++) TRY(sculpture_add_solid(&sculpture, &job->solid, &placements[i]));
    job->solid = sculpture_solid(&sculpture);
    return true;
}

bool job_mirror(job *job) {
    int axis = job->node->options->axis;
    affine placements[2] = {AFFINE_IDENTITY, AFFINE_IDENTITY};
    *(axis == 0 ? &placements->x : axis == 1 ? &placements->y : &placements->z) = vec3_on_axis(axis, -1);
    return job_place(job, placements, job->node->options->keeps ? 2 : 1);
}

/* `place` is the copy's number, give or take what "vary" adds. */
static affine place_in_ring(const job *job, double place, double count) {
    int axis = job->node->options->axis;
    affine placement = turn_about(axis, job_number(job, "arc", 0) * place / count);
    vec3 start = vec3_add(vec3_on_axis(axis == 0 ? 2 : 0, -job_number(job, "radius", 0)),
                          vec3_on_axis(axis, job_number(job, "rise", 0) * place / greater(count - 1, 1)));
    placement.origin = affine_direction(&placement, start);
    return placement;
}

static affine place_in_array(const job *job, double place) {
    affine placement = affine_from_angles(vec3_scale(job_vector(job, "turn"), place));
    placement.origin = vec3_scale(job_vector(job, "by"), place);
    return placement;
}

bool job_repeat(job *job) {
    double count = job_number(job, "count", 1), vary = job_number(job, "vary", 0);
    random_stream random = random_make((uint64_t)job_number(job, "pattern", 0), "copies", 0);
    affine *placements;
    TRY(triangles_afford(job->scratch->context, count * (double)job->solid.triangle_count,
                         job->workshop->most_triangles) &&
        ALLOCATE_RAW(job->scratch, placements, (size_t)count));
    for (size_t i = 0; i < (size_t)count; i++) {
        double place = (double)i + random_between(&random, -vary, vary);
        double size = 1 + random_between(&random, -vary, vary);
        size *= mix(1, job_number(job, "grow", 1), (double)i / greater(count - 1, 1));
        affine at = job->node->kind == NODE_RING ? place_in_ring(job, place, count) : place_in_array(job, place);
        placements[i] = (affine){vec3_scale(at.x, size), vec3_scale(at.y, size), vec3_scale(at.z, size), at.origin};
    }
    return job_place(job, placements, (size_t)count);
}

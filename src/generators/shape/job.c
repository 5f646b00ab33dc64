/* What each kind of node does with its numbers. */
#include "generators/shape/workshop.h"

#include "base/text.h"
#include "generators/shape/surface.h"

/* Of a bend or a twist, in one slab. */
#define STEP_ANGLE 5

/* Degrees. The triangles of a twisted face lean to and fro by as much as it twists over the length of their edges.
 */
#define TWIST_ACROSS_EDGE 6

/* A vertex this near to a cut serves for it, as a sliver would shade badly. A taper's corners must be sharper. */
#define CURVE_SLACK 0.2
#define CORNER_SLACK 0.05

/* Of a solid's size. The slivers along a boolean's seams crinkle when subdivided, so shorter edges go first. */
#define SEAM_EDGE 0.008

double job_number(const job *job, const char *name, double fallback) {
    const parameter *parameter = entry_parameter(job->node, name);
    return parameter ? job->workshop->numbers[parameter->first] : fallback;
}

vec3 job_vector(const job *job, const char *name) {
    const parameter *parameter = entry_parameter(job->node, name);
    return parameter ? vec3_from_doubles(job->workshop->numbers + parameter->first) : (vec3){0, 0, 0};
}

static bool paint(job *job) {
    const step_options *options = job->node->options;
    if (job->node->colour_count == 0) return true;
    uint32_t colour = job->node->colours[(size_t)job_number(job, "pick", 0) % job->node->colour_count], *paints;
    double least_rise = cosine(job_number(job, "slope", 180) * DEGREE) - 1e-9;
    TRY(ALLOCATE_RAW(job->scratch, paints, job->solid.triangle_count));
    for (size_t t = 0; t < job->solid.triangle_count; t++)
        paints[t] = vec3_normalize(solid_face_normal(&job->solid, t)).y >= least_rise
                        ? paint_make(colour, (finish)options->finish)
                        : job->solid.paints[t];
    job->solid.paints = paints;
    return true;
}

static bool place_and_paint(job *job) {
    affine placement = affine_from_angles(job_vector(job, "turn"));
    placement.origin = job_vector(job, "at");
    return job_place(job, &placement, 1) && paint(job);
}

static vec3 box_size(const job *job) {
    vec3 size = job_vector(job, "size");
    return (vec3){job_number(job, "width", size.x), job_number(job, "height", size.y),
                  job_number(job, "depth", size.z)};
}

static bool sculpt_primitive(const job *job, sculpture *sculpture) {
    uint32_t segments = (uint32_t)job_number(job, "segments", job->workshop->graph->options->segments);
    double radius = job_number(job, "radius", 0), length = job_number(job, "length", 0);
    double round = job_number(job, "round", 0), tube = job_number(job, "tube", 0);
    switch (job->node->kind) {
    case NODE_CYLINDER:
        return primitive_cylinder(sculpture, radius, length, round, segments);
    case NODE_SPHERE:
        return primitive_sphere(sculpture, radius, segments);
    case NODE_BOX:
        return primitive_box(sculpture, box_size(job), round, segments);
    case NODE_CONE:
        return primitive_cone(sculpture, radius, job_number(job, "top", 0), length, segments);
    default:
        if (tube < radius) return primitive_torus(sculpture, radius, tube, segments);
        return fail(job->scratch->context, MW_ERROR_INPUT,
                    "a \"tube\" of %s would pass through itself; make it less than the \"radius\" of %s",
                    number_rounded(tube).text, number_rounded(radius).text);
    }
}

static bool make_primitive(job *job) {
    sculpture sculpture = job_sculpture(job);
    TRY(sculpt_primitive(job, &sculpture));
    job->solid = sculpture_solid(&sculpture);
    return place_and_paint(job);
}

static bool make_model(job *job) {
    job->solid = job->node->model;
    if (job->node->nested) {
        workshop *inner =
            workshop_open_seed(job->scratch, job->node->nested, (uint64_t)job_number(job, "variant", 1));
        TRY(inner);
        if (inner->most_triangles > job->workshop->most_triangles)
            inner->most_triangles = job->workshop->most_triangles;
        const solid *output = workshop_output(inner, inner->graph->output);
        TRY(output);
        job->solid = *output;
    }
    return place_and_paint(job);
}

static double width_across(vec3 size, int axis) {
    return greater(vec3_axis(size, (axis + 1) % 3), vec3_axis(size, (axis + 2) % 3));
}

/* Between two factors. A slender solid gets more, as long thin triangles crinkle when they are subdivided. */
static double slabs_per_span(const job *job, double spans) {
    int axis = job->node->options->axis;
    vec3 size = box3_size(solid_bounds(&job->solid));
    double slender = lesser(3 * vec3_axis(size, axis) / greater(width_across(size, axis), 1e-9), 32);
    if (job->node->kind == NODE_TAPER) return ceil(greater(slender, 8) / spans);
    return greater(ceil(greater(slender, 16) / spans), 4);
}

/* The fewest slabs, from `least` on, that have a cut at each factor; or a good many, if none do. */
static double steps_through(const profile *profile, double least) {
    enum { MOST_STEPS = 100 };
    int steps = (int)least;
    for (size_t i = 0; profile->positions && i < profile->count && steps < MOST_STEPS;) {
        double place = profile->positions[i++] * steps;
        if (fabs(place - floor(place + 0.5)) > CORNER_SLACK) steps++, i = 0;
    }
    return steps;
}

static bool shape_by_profile(job *job) {
    const step_options *options = job->node->options;
    const parameter *factors = entry_parameter(job->node, "profile");
    profile profile = {job->workshop->numbers + factors->first, job->node->positions, factors->count,
                       job->node->kind == NODE_CONTOUR};
    double spans = greater((double)profile.count - 1, 1);
    double steps = job_number(job, "steps", steps_through(&profile, spans * slabs_per_span(job, spans)));
    bool scales_axis[3];
    for (int axis = 0; axis < 3; axis++)
        scales_axis[axis] = IS_GIVEN(options, "across") ? axis == options->other_axis : axis != options->axis;
    sculpture sculpture = job_sculpture(job);
    TRY(solid_slice(&sculpture, &job->solid, options->axis, (uint32_t)steps,
                    profile.is_smooth ? CURVE_SLACK : CORNER_SLACK));
    deform_by_profile(&sculpture, options->axis, scales_axis, &profile);
    job->solid = sculpture_solid(&sculpture);
    return true;
}

static bool slice_for_angle(job *job, sculpture *sculpture, double *steps) {
    *steps = job_number(job, "steps", greater(ceil(fabs(job_number(job, "angle", 0)) / STEP_ANGLE), 4));
    return solid_slice(sculpture, &job->solid, job->node->options->axis, (uint32_t)*steps, CURVE_SLACK);
}

static bool bend(job *job) {
    const step_options *options = job->node->options;
    sculpture sculpture = job_sculpture(job);
    double steps;
    TRY(slice_for_angle(job, &sculpture, &steps));
    deform_bend(&sculpture, options->axis, IS_GIVEN(options, "towards") ? options->other_axis : options->axis == 0,
                job_number(job, "angle", 0) * DEGREE);
    job->solid = sculpture_solid(&sculpture);
    return true;
}

/* Splits the longer edges into a sculpture, whose vertices can then be moved. */
static bool refine(job *job, double longest_edge, sculpture *sculpture) {
    solid refined = job->solid;
    *sculpture = job_sculpture(job);
    return (longest_edge <= 0 ||
            solid_refine(job->scratch, &job->solid, longest_edge, sculpture->most_triangles, &refined)) &&
           sculpture_add_solid(sculpture, &refined, &AFFINE_IDENTITY);
}

/* A twisted face is curved across the axis too, so a wide one needs more than slabs. */
static bool twist(job *job) {
    int axis = job->node->options->axis;
    vec3 size = box3_size(solid_bounds(&job->solid));
    double steps, width = width_across(size, axis);
    sculpture sculpture = job_sculpture(job);
    TRY(slice_for_angle(job, &sculpture, &steps));
    job->solid = sculpture_solid(&sculpture);
    double stretch = vec3_axis(size, axis) * TWIST_ACROSS_EDGE / greater(fabs(job_number(job, "angle", 0)), 1);
    TRY(refine(job, greater(clamp(stretch, width / 16, width / 3), 1.5 * vec3_axis(size, axis) / steps),
               &sculpture));
    deform_twist(&sculpture, axis, job_number(job, "angle", 0) * DEGREE);
    job->solid = sculpture_solid(&sculpture);
    return true;
}

static bool add_noise(job *job) {
    bumps bumps = {(uint64_t)job_number(job, "pattern", 0), job_number(job, "amount", 0),
                   job_number(job, "wavelength", 1), (int32_t)job_number(job, "octaves", 1)};
    double finest = bumps.wavelength / (1 << (bumps.octaves - 1));
    double edge = greater(finest / 3, vec3_length(box3_size(solid_bounds(&job->solid))) / 100);
    sculpture sculpture;
    TRY(refine(job, job->node->options->refines ? edge : 0, &sculpture) && deform_by_noise(&sculpture, &bumps));
    job->solid = sculpture_solid(&sculpture);
    return true;
}

static bool transform(job *job) {
    vec3 by = job_vector(job, "by");
    affine placement = job->node->kind == NODE_ROTATE ? affine_from_angles(by) : AFFINE_IDENTITY;
    if (job->node->kind == NODE_MOVE) placement.origin = by;
    if (job->node->kind == NODE_SCALE) placement.x.x = by.x, placement.y.y = by.y, placement.z.z = by.z;
    if (job->node->kind == NODE_SCALE && lesser(fabs(by.x), lesser(fabs(by.y), fabs(by.z))) < 1e-6)
        return fail(job->scratch->context, MW_ERROR_INPUT,
                    "a factor of 0 flattens it; 1 leaves a direction as it is");
    return job_place(job, &placement, 1);
}

static bool subdivide(job *job) {
    int levels = (int)job_number(job, "levels", 0);
    TRY(triangles_afford(job->scratch->context, ldexp((double)job->solid.triangle_count, 2 * levels),
                         job->workshop->most_triangles));
    solid seamed = job->solid;
    if (job->has_seams && levels > 0)
        TRY(solid_even_out(job->scratch, &seamed, SEAM_EDGE * vec3_length(box3_size(solid_bounds(&seamed))),
                           &job->solid));
    for (int i = 0; i < levels; i++) {
        solid coarse = job->solid;
        TRY(solid_subdivide(job->scratch, &coarse, &job->solid));
    }
    return true;
}

static bool smooth(job *job) {
    solid rough = job->solid;
    return solid_smooth(job->scratch, &rough, (uint32_t)job_number(job, "passes", 0),
                        job_number(job, "strength", 0), &job->solid);
}

static bool simplify(job *job) {
    solid fine = job->solid;
    double wanted =
        job_number(job, "triangles", greater(job_number(job, "share", 1) * (double)fine.triangle_count, 4));
    return solid_simplify(job->scratch, &fine, (size_t)wanted, &job->solid);
}

static bool gather(job *job) {
    sculpture sculpture = job_sculpture(job);
    for (size_t i = 0; i < job->input_count; i++)
        TRY(sculpture_add_solid(&sculpture, &job->inputs[i], &AFFINE_IDENTITY));
    job->solid = sculpture_solid(&sculpture);
    return true;
}

static bool unite(job *job) {
    return job_combine(job, SOLID_UNION);
}

static bool subtract(job *job) {
    return job_combine(job, SOLID_DIFFERENCE);
}

static bool intersect(job *job) {
    return job_combine(job, SOLID_INTERSECTION);
}

static const struct work {
    bool (*run)(job *job);
    bool takes_one; /* solid, and has nothing to do if that is empty */
} works[NODE_KIND_COUNT] = {
    [NODE_CYLINDER] = {make_primitive, false},
    [NODE_SPHERE] = {make_primitive, false},
    [NODE_BOX] = {make_primitive, false},
    [NODE_CONE] = {make_primitive, false},
    [NODE_TORUS] = {make_primitive, false},
    [NODE_MODEL] = {make_model, false},
    [NODE_TAPER] = {shape_by_profile, true},
    [NODE_CONTOUR] = {shape_by_profile, true},
    [NODE_MOVE] = {transform, true},
    [NODE_ROTATE] = {transform, true},
    [NODE_SCALE] = {transform, true},
    [NODE_BEND] = {bend, true},
    [NODE_TWIST] = {twist, true},
    [NODE_MIRROR] = {job_mirror, true},
    [NODE_RING] = {job_repeat, true},
    [NODE_ARRAY] = {job_repeat, true},
    [NODE_UNION] = {unite, false},
    [NODE_DIFFERENCE] = {subtract, false},
    [NODE_INTERSECTION] = {intersect, false},
    [NODE_GROUP] = {gather, false},
    [NODE_CHOOSE] = {gather, false},
    [NODE_SUBDIVIDE] = {subdivide, true},
    [NODE_SMOOTH] = {smooth, true},
    [NODE_NOISE] = {add_noise, true},
    [NODE_COLOR] = {paint, true},
    [NODE_COLOUR] = {paint, true},
    [NODE_SIMPLIFY] = {simplify, true},
};

bool job_run(job *job) {
    const struct work *work = &works[job->node->kind];
    if (!work->takes_one) return work->run(job);
    job->solid = job->inputs[0];
    if (job->input_count > 1) TRY(unite(job));
    return job->solid.triangle_count == 0 || work->run(job);
}

/* Finds which way the piece runs, where its centre line is, and how far it can bend. */
#include "generators/modules/autorig/workpiece.h"

#include "base/text.h"

#define USUAL_TURN 30.0
#define USUAL_SLOPE 8.0

/* Shares of its length that the inside of a bend may lose: by a turn or a slope that was not asked for, and in all.
 */
#define USUAL_SQUEEZE_BY_TURN 0.5
#define USUAL_SQUEEZE_BY_SLOPE 0.2
#define MOST_SQUEEZE 0.95

/* The share of the length, at each end, that counts as its rim here. */
#define END_ZONE 0.03

/* The area of the walls that a traveller along this axis would run into. */
static double facing_area(const workpiece *work, int axis) {
    double area = 0;
    for (size_t t = 0; t < work->visible.triangles.count; t++) {
        triangle face = layer_triangle(&work->visible, t);
        vec3 normal = triangle_normal(&face);
        double facing = fabs(vec3_axis(normal, axis));
        if (facing > 0.7 * vec3_length(normal) && !is_end_face(&face, work->bounds, axis)) area += facing;
    }
    return area;
}

static int choose_axis(const workpiece *work) {
    vec3 size = box3_size(work->bounds);
    if (IS_GIVEN(work->options, "along")) return work->options->along == ALONG_X ? 0 : 2;
    if (fabs(size.x - size.z) > 0.05 * greater(size.x, size.z)) return size.x > size.z ? 0 : 2;
    /* A square tile runs the way that its kerbs and walls do. */
    return facing_area(work, 0) < 0.9 * facing_area(work, 2) ? 0 : 2;
}

static box3 rim_box(const workpiece *work, int end) {
    box3 box = BOX3_EMPTY;
    for (size_t i = 0; i < work->visible.points.count; i++) {
        vec3 point = work->visible.points.items[i];
        if (fabs(vec3_axis(point, work->axis) - end_place(work, end)) <= END_ZONE * work->length)
            box = box3_with(box, point);
    }
    return box;
}

static vec3 point_at(const workpiece *work, double along, double across, double height) {
    return work->axis == 0 ? (vec3){along, height, across} : (vec3){across, height, along};
}

/* The height of the first face above a point, or INFINITY. With `is_floor`, only faces that can be stood on. */
static double face_above(const workpiece *work, vec3 from, bool is_floor) {
    double nearest = INFINITY;
    for (size_t t = 0; t < work->visible.triangles.count; t++) {
        triangle face = layer_triangle(&work->visible, t);
        if (!is_floor || vec3_normalize(triangle_normal(&face)).y > 0.5)
            nearest = lesser(nearest, triangle_ray(&face, from, (vec3){0, 1, 0}));
    }
    return from.y + nearest;
}

/* The lowest floor with room above it: a tunnel's and not its roof, a deck and not the beam below. */
static bool find_floor(const workpiece *work, vec3 from, double headroom, double *height) {
    enum { MOST_STOREYS = 16 };
    double step = SAME_PLACE * work->length;
    from.y = work->bounds.low.y - step;
    for (int i = 0; i < MOST_STOREYS; i++) {
        double floor = face_above(work, from, true);
        TRY(floor < INFINITY);
        from.y = floor + step;
        if (face_above(work, from, false) < floor + headroom) continue;
        *height = floor;
        return true;
    }
    return false;
}

/* Looks further in if the very end has no floor, as between planks. With none at all, it is the rim's foot. */
static double end_height(const workpiece *work, int end, box3 rim, double across) {
    static const double depths[] = {0, 2 * SAME_PLACE, 0.01, 0.03, 0.07, 0.15};
    double width = vec3_axis(box3_size(rim), 2 - work->axis), height = rim.low.y;
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        double along = mix(end_place(work, end), end_place(work, 1 - end), depths[i]);
        /* Just off the middle, where a mirrored mesh has an edge. */
        if (find_floor(work, point_at(work, along, across + 1e-5 * width, 0), width / 4, &height)) break;
    }
    return height;
}

static void find_ends(workpiece *work) {
    box3 rims[2] = {rim_box(work, 0), rim_box(work, 1)};
    double across = vec3_axis(box3_centre(box3_join(rims[0], rims[1])), 2 - work->axis);
    double width = vec3_axis(box3_size(box3_join(rims[0], rims[1])), 2 - work->axis);
    if (!IS_GIVEN(work->options, "along") && width < vec3_axis(box3_size(work->bounds), 2 - work->axis) / 2)
        warn(work->arena->context,
             "%s: its ends along %s are only %s m wide; if it runs along %s, say so with \"along\"",
             work->source->path, work->axis == 0 ? "x" : "z", number_rounded(width).text,
             work->axis == 0 ? "z" : "x");
    double heights[2] = {end_height(work, 0, rims[0], across), end_height(work, 1, rims[1], across)};
    /* Only a ramp ends higher than it starts: a bump in the floor must not make a step at every joint. */
    double slack = 0.01 * work->length;
    if (fabs(heights[0] - heights[1]) < 3 * slack ||
        (fabs(rims[0].low.y - rims[1].low.y) < slack && fabs(rims[0].high.y - rims[1].high.y) < slack))
        heights[0] = heights[1] = lesser(heights[0], heights[1]);
    for (int end = 0; end < 2; end++) work->ends[end] = point_at(work, end_place(work, end), across, heights[end]);
}

/* The share of its length that the inside of the bend loses for each degree, bending along that axis. */
static double squeeze_per_degree(const workpiece *work, int axis) {
    double reach = 0;
    for (size_t i = 0; i < work->visible.points.count; i++) {
        vec3 point = work->visible.points.items[i];
        double share = (vec3_axis(point, work->axis) - end_place(work, 0)) / work->length;
        reach = greater(reach,
                        fabs(vec3_axis(vec3_subtract(point, vec3_mix(work->ends[0], work->ends[1], share)), axis)));
    }
    return greater(reach * DEGREE / work->length, 1e-9);
}

static bool choose_bends(workpiece *work) {
    const rig_options *options = work->options;
    double by_turn = squeeze_per_degree(work, 2 - work->axis), by_slope = squeeze_per_degree(work, 1);
    work->turn =
        IS_GIVEN(options, "turn") ? options->turn : lesser(USUAL_TURN, floor(USUAL_SQUEEZE_BY_TURN / by_turn));
    work->slope =
        IS_GIVEN(options, "slope") ? options->slope : lesser(USUAL_SLOPE, floor(USUAL_SQUEEZE_BY_SLOPE / by_slope));
    bool is_turn = work->turn * by_turn >= work->slope * by_slope;
    if (greater(work->turn * by_turn, work->slope * by_slope) <= MOST_SQUEEZE) return true;
    const char *name = is_turn ? "turn" : "slope";
    return fail_at(work->arena->context, option_place(options->source, name),
                   "a \"%s\" of %s degrees folds %s, which is only %s m long along %s for its %s; use at most %s",
                   name, number_rounded(is_turn ? work->turn : work->slope).text, work->source->path,
                   number_rounded(work->length).text, work->axis == 0 ? "x" : "z", is_turn ? "width" : "height",
                   number_rounded(floor(MOST_SQUEEZE / (is_turn ? by_turn : by_slope))).text);
}

bool course_find(workpiece *work) {
    work->axis = choose_axis(work);
    work->length = end_place(work, 1) - end_place(work, 0);
    /* Far from the origin, floats are too coarse to tell the cuts apart. */
    double furthest = greater(fabs(end_place(work, 0)), fabs(end_place(work, 1)));
    if (work->length <= 1e-4 * greater(vec3_length(box3_size(work->bounds)), furthest))
        return fail(work->arena->context, MW_ERROR_INPUT,
                    "%s: has next to no length along %s; lay it along x or z near the origin, and set \"along\"",
                    work->source->path, work->axis == 0 ? "x" : "z");
    find_ends(work);
    return choose_bends(work);
}

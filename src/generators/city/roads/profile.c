/* A street's heights. They follow the ground as far as the grade allows, and are level at both ends.
 *
 * They are a quadratic B-spline, which is nowhere steeper than the line through its control heights. */
#include "generators/city/roads/network.h"
#include "generators/terrain/build.h"

#define SPAN 10.0        /* at most, between control heights */
#define LEAST_CURVE 0.25 /* no shorter one is split off */
#define CLEARANCE 5.0    /* of a bridge over the sea */
#define HIGHEST_FILL 8.0
#define DEEPEST_CUT 9.0
#define GRADE_MARGIN 0.97 /* a curve that runs a little over a knot is a little steeper */

mw_structure structure_at(const mw_height_field *ground, vec3 position) {
    if (!ground) return MW_ON_GROUND;
    double height = field_height(ground, position.x, position.z);
    if (height < ground->sea_level || position.y - height > HIGHEST_FILL) return MW_BRIDGE;
    return height - position.y > DEEPEST_CUT ? MW_TUNNEL : MW_ON_GROUND;
}

double profile_greatest_rise(double length, double grade) {
    return GRADE_MARGIN * grade * greater(length / 2, length - SPAN);
}

typedef struct profile {
    double *heights; /* the first two are equal, and so are the last two */
    size_t span_count;
    double span;
} profile;

static void follow_ground(const paver *paver, const mw_road *road, const profile *profile) {
    const mw_height_field *ground = paver->ground;
    double *heights = profile->heights;
    size_t last = profile->span_count;
    for (size_t i = 2; i < last; i++) {
        vec3 at = road_pose_at(road, ((double)i - 0.5) * profile->span).position;
        double height = field_height(ground, at.x, at.z);
        heights[i] =
            height < ground->sea_level ? ground->sea_level + CLEARANCE : greater(height, ground->sea_level + 1);
    }
    /* Hills and hollows too deep to cut or fill are crossed on the straight line between the ends. */
    for (size_t i = 2; i < last; i++) {
        double line = mix(heights[1], heights[last], (double)(i - 1) / (double)(last - 1));
        double off = heights[i] - line;
        heights[i] = line + off * clamp(2 - fabs(off) / HIGHEST_FILL, 0, 1);
    }
    for (int pass = 0; pass < 4; pass++) {
        double before = heights[1];
        for (size_t i = 2; i < last; i++) {
            double own = heights[i];
            heights[i] = (before + 2 * own + heights[i + 1]) / 4, before = own;
        }
    }
}

static void limit_grade(const profile *profile, double grade) {
    double *heights = profile->heights, end = heights[profile->span_count];
    /* Only a plan that was changed by hand needs more, which its check then reports. */
    double step =
        greater(GRADE_MARGIN * grade * profile->span, fabs(end - heights[1]) / (double)(profile->span_count - 1));
    for (size_t i = 2; i < profile->span_count; i++) {
        double reach = step * (double)(profile->span_count - i);
        heights[i] =
            clamp(clamp(heights[i], end - reach, end + reach), heights[i - 1] - step, heights[i - 1] + step);
    }
}

static void set_height(const profile *profile, double distance, mw_curve *curve, int end) {
    size_t span = (size_t)lesser(distance / profile->span, (double)profile->span_count - 1);
    double t = distance / profile->span - (double)span;
    const double *h = profile->heights + span;
    curve->heights[end] = mix(mix((h[0] + h[1]) / 2, h[1], t), mix(h[1], (h[1] + h[2]) / 2, t), t);
    curve->grades[end] = mix(h[1] - h[0], h[2] - h[1], t) / profile->span;
}

/* Appends the parts of a curve that starts this far along the street. */
static bool split_at_knots(paver *paver, const profile *profile, mw_curve whole, double start) {
    for (double from = 0; from < whole.length;) {
        double to = (floor((start + from + LEAST_CURVE) / profile->span) + 1) * profile->span - start;
        if (to > whole.length - LEAST_CURVE) to = whole.length;
        mw_curve part = curve_part(&whole, from, to);
        set_height(profile, start + from, &part, 0);
        set_height(profile, start + to, &part, 1);
        part.structure = structure_at(paver->ground, curve_pose(&part, part.length / 2).position);
        TRY(LIST_PUSH(paver->scratch, paver->curves, part));
        from = to;
    }
    return true;
}

/* A structure has no short gap, and no tunnel is just one span long. */
static void tidy_structures(mw_curve *curves, size_t count) {
    for (int pass = 0; pass < 2; pass++) {
        for (size_t first = 0, end; first < count; first = end) {
            double length = 0;
            for (end = first; end < count && curves[end].structure == curves[first].structure; end++)
                length += curves[end].length;
            if (first == 0 || end == count || length > 1.5 * SPAN) continue;
            mw_structure own = curves[first].structure, around = curves[first - 1].structure;
            if (around == curves[end].structure && own == (pass == 0 ? MW_ON_GROUND : MW_TUNNEL))
                for (size_t i = first; i < end; i++) curves[i].structure = around;
        }
    }
}

bool profile_lay(paver *paver, double start_height, double end_height) {
    mw_road flat = {paver->curves.items, .curve_count = (uint32_t)paver->curves.count};
    if (!paver->ground) return true;
    for (uint32_t i = 0; i < flat.curve_count; i++) flat.length += flat.curves[i].length;
    profile profile = {.span_count = (size_t)greater(2, ceil(flat.length / SPAN))};
    profile.span = flat.length / (double)profile.span_count;
    flat.curves = arena_copy(paver->scratch, flat.curves, flat.curve_count, sizeof *flat.curves);
    TRY(flat.curves && ALLOCATE_RAW(paver->scratch, profile.heights, profile.span_count + 2));
    profile.heights[0] = profile.heights[1] = start_height;
    profile.heights[profile.span_count] = profile.heights[profile.span_count + 1] = end_height;
    follow_ground(paver, &flat, &profile);
    limit_grade(&profile, paver->city->options->grade / 100);
    paver->curves.count = 0;
    double start = 0;
    for (uint32_t i = 0; i < flat.curve_count; i++) {
        TRY(split_at_knots(paver, &profile, flat.curves[i], start));
        start += flat.curves[i].length;
    }
    tidy_structures(paver->curves.items, paver->curves.count);
    return true;
}

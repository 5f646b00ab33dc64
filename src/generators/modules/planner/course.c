#include "generators/modules/planner/course.h"

#include "geometry/triangle.h"

/* Of a dial's range. The rest is kept for the solver. */
#define TURN_USED 0.9
#define PITCH_USED 0.6

enum { CLOSING_STEPS = 12, RELAXING_STEPS = 400 };

static double limit_turn(const leg *leg, double turn) {
    double middle = (leg->turns.low + leg->turns.high) / 2,
           reach = (leg->turns.high - leg->turns.low) / 2 * TURN_USED;
    return leg->is_straight ? leg->rest_turn : clamp(turn, middle - reach, middle + reach);
}

/* Returns the heading at the end. */
static double trace(course *course) {
    vec3 at = course->start;
    double heading = course->start_heading;
    for (leg *leg = course->legs; leg < course->legs + course->count; leg++) {
        double half = (leg->turn - leg->rest_turn) / 2, chord = leg->length * (1 - half * half / 6), sine, cosine;
        sine_cosine(heading + leg->skew + half, &sine, &cosine);
        leg->end = at = (vec3){at.x - chord * sine, at.y, at.z - chord * cosine};
        heading += leg->turn;
    }
    return heading;
}

/* The heading of a plain ring, or of a figure of eight, which has no net turn. */
static double plain_heading(double total, double eight, double share) {
    return total * share + eight * (1 - cosine(2 * PI * share));
}

/* Each corner heads for the plain course, give or take an angle, so that corners go both ways and still add up. */
static void draw_corners(course *course, double total, double eight, double daring) {
    random_stream *random = course->random;
    double heading = 0, count = (double)course->count, side = random_below(random, 2) ? 1 : -1;
    for (size_t i = 0; i < course->count;) {
        size_t straight = random_below(random, (uint32_t)(1 + daring * lesser(count / 9, 6)));
        for (; straight > 0 && i < course->count; straight--, i++)
            heading += course->legs[i].turn = limit_turn(&course->legs[i], 0);
        double ahead = (double)i + lesser(4, 1 + count / 15), tightness = random_between(random, 0.5, 1);
        double swing = side * random_between(random, 0.15, 1.0) * daring * 110 * DEGREE;
        double wanted = ahead >= count ? total : plain_heading(total, eight, ahead / count) + swing;
        if (random_unit(random) < 0.8) side = -side;
        for (int step = 0; step < 8 && i < course->count && (step == 0 || fabs(wanted - heading) > 0.05);
             step++, i++) {
            leg *leg = &course->legs[i];
            heading += leg->turn =
                limit_turn(leg, clamp(wanted - heading, leg->turns.low * tightness, leg->turns.high * tightness));
        }
    }
}

/* What a turn of the leg does to the end: to its x, its z and its heading. */
static vec3 effect(const course *course, const leg *leg) {
    vec3 before = leg > course->legs ? leg[-1].end : course->start;
    vec3 arm = vec3_subtract(course->legs[course->count - 1].end, vec3_mix(before, leg->end, 0.5));
    return (vec3){arm.z, -arm.x, 1};
}

/* Straights give way less than corners, and a leg at its limit hardly at all. */
static double freedom(const leg *leg) {
    bool is_spent =
        limit_turn(leg, leg->turn + 1e-6) == leg->turn || limit_turn(leg, leg->turn - 1e-6) == leg->turn;
    return leg->turns.low == leg->turns.high || leg->is_straight ? 0 : is_spent ? 0.03 : 0.05 + fabs(leg->turn);
}

static bool close_gap(course *course, double total) {
    for (int step = 0; step < CLOSING_STEPS; step++) {
        double turned = trace(course) - course->start_heading;
        vec3 miss = vec3_subtract(course->end, course->legs[course->count - 1].end),
             error = {miss.x, miss.z, total - turned};
        if (fabs(error.x) + fabs(error.y) < course->legs[0].length / 20 && fabs(error.z) < 0.01) return true;
        affine normal = {0}, inverse;
        for (const leg *leg = course->legs; leg < course->legs + course->count; leg++) {
            vec3 e = effect(course, leg), weighted = vec3_scale(e, freedom(leg));
            normal = (affine){vec3_add_scaled(normal.x, weighted, e.x), vec3_add_scaled(normal.y, weighted, e.y),
                              vec3_add_scaled(normal.z, weighted, e.z), normal.origin};
        }
        TRY(affine_inverse(&normal, &inverse));
        vec3 pull = affine_direction(&inverse, error);
        for (leg *leg = course->legs; leg < course->legs + course->count; leg++)
            leg->turn =
                limit_turn(leg, leg->turn + clamp(freedom(leg) * vec3_dot(effect(course, leg), pull), -0.25, 0.25));
    }
    return false;
}

bool course_draw(course *course, double daring, bool may_cross) {
    double base = course->end_heading - course->start_heading, side = random_below(course->random, 2) ? 1 : -1;
    base -= 2 * PI * floor(base / (2 * PI) + 0.5);
    bool is_eight = may_cross && random_unit(course->random) < 0.4;
    /* A start that turns by itself is on the outside of the ring. */
    if (fabs(base) > PI / 4) side = base > 0 ? -1 : 1;
    double total = is_eight ? base : base + side * 2 * PI;
    draw_corners(course, total, is_eight ? side * 2.4 : 0, is_eight ? daring * 0.7 : daring);
    return close_gap(course, total);
}

static double gap_between(const course *course, size_t i, size_t j) {
    vec3 from = course->legs[j - 1].end, to = course->legs[j].end, point = course->legs[i].end;
    from.y = to.y = point.y;
    return vec3_distance(segment_nearest(from, to, point), point);
}

/* Pairs at one crossing must agree on which part is above. */
static double choose_side(course *course, size_t first, size_t second) {
    for (size_t k = course->crossings.count; k-- > 0 && course->crossings.items[k].first + 3 >= first;)
        if (fabs((double)course->crossings.items[k].second - (double)second) <= 4)
            return course->crossings.items[k].side;
    return random_below(course->random, 2) ? 1 : -1;
}

bool course_find_crossings(course *course) {
    double whole = vec3_distance(course->start, course->end), longest = 0;
    for (size_t i = 0; i < course->count; i++)
        whole += course->legs[i].length, longest = greater(longest, course->legs[i].length);
    double near = greater(1.2 * course->width, 0.6 * longest);
    course->crossings.count = 0;
    for (uint32_t i = 0; i < course->count; i++) {
        double along = 0;
        for (uint32_t j = i + 1; j < course->count; j++) {
            bool is_neighbour = along < 2 * near || whole - along - course->legs[j].length < 2 * near;
            along += course->legs[j].length;
            vec3 offset = vec3_subtract(course->legs[j].end, course->legs[i].end);
            if (is_neighbour || fabs(offset.x) + fabs(offset.z) > 1.5 * (near + longest) ||
                gap_between(course, i, j) > near)
                continue;
            TRY(LIST_PUSH(course->arena, course->crossings, (near_pair){i, j, choose_side(course, i, j)}));
        }
    }
    return true;
}

/* Joint 0 is the start, and joint N the end of leg N - 1. Those beyond the ends are as high as the ends. */
static double height(const course *course, ptrdiff_t joint) {
    return joint <= 0                          ? course->start.y
           : joint >= (ptrdiff_t)course->count ? course->end.y
                                               : course->legs[joint - 1].end.y;
}

/* The joints next to the ends stay too, so that the course leaves and arrives level. */
static void lift(course *course, ptrdiff_t joint, double by) {
    if (joint > 1 && joint < (ptrdiff_t)course->count - 1) course->legs[joint - 1].end.y += by;
}

static double excess(double value, double limit) {
    return value - clamp(value, -limit, limit);
}

/* Moves heights towards each limit that they break, and returns the worst breach in metres. */
static double relax(course *course) {
    double worst = 0;
    for (const near_pair *pair = course->crossings.items; pair < course->crossings.items + course->crossings.count;
         pair++) {
        for (ptrdiff_t second = pair->second; second <= (ptrdiff_t)pair->second + 1; second++) {
            double lack = greater(
                course->headroom - pair->side * (height(course, pair->first + 1) - height(course, second)), 0);
            lift(course, pair->first + 1, pair->side * lack / 2);
            lift(course, second, -pair->side * lack / 2);
            worst = greater(worst, lack / 4);
        }
    }
    for (ptrdiff_t j = 0; j < (ptrdiff_t)course->count; j++) {
        const leg *leg = &course->legs[j], *before = j > 0 ? leg - 1 : leg,
                  *after = j + 1 < (ptrdiff_t)course->count ? leg + 1 : leg;
        bool is_level = lesser(leg->pitch_change, lesser(before->pitch_change, after->pitch_change)) == 0;
        double steep =
            excess(height(course, j + 1) - height(course, j), is_level ? 0 : leg->length * course->steepest);
        lift(course, j, steep / 2);
        lift(course, j + 1, -steep / 2);
        double change = leg->is_straight || before->is_straight
                            ? 0
                            : PITCH_USED * lesser(leg->pitch_change, before->pitch_change);
        double bent =
            excess(height(course, j - 1) - 2 * height(course, j) + height(course, j + 1), leg->length * change);
        lift(course, j - 1, -bent / 6);
        lift(course, j, bent / 3);
        lift(course, j + 1, -bent / 6);
        worst = greater(worst, greater(fabs(steep), fabs(bent)));
    }
    return worst;
}

bool course_raise(course *course, double hilliness) {
    double count = (double)course->count, waves = 1 + random_below(course->random, (uint32_t)(1 + count / 20));
    double phase = random_between(course->random, 0, 2 * PI);
    double size = hilliness * random_between(course->random, 0.3, 1) * course->legs[0].length * count / waves *
                  lesser(course->steepest, 0.2) / (2 * PI);
    for (size_t i = 0; i < course->count; i++) {
        double share = ((double)i + 1) / count;
        course->legs[i].end.y = mix(course->start.y, course->end.y, share);
        lift(course, (ptrdiff_t)i + 1, size * sine(PI * share) * sine(2 * PI * waves * share + phase));
    }
    int steps = 0;
    while (relax(course) > course->legs[0].length / 200) TRY(++steps < RELAXING_STEPS);
    for (ptrdiff_t j = 1; j <= (ptrdiff_t)course->count; j++) {
        leg *leg = &course->legs[j - 1], *after = j < (ptrdiff_t)course->count ? leg + 1 : leg;
        bool is_level = after == leg || lesser(leg->pitch_change, after->pitch_change) == 0;
        leg->pitch =
            is_level ? 0
                     : arc_sine((height(course, j + 1) - height(course, j - 1)) / (leg->length + after->length));
    }
    return true;
}

/* The curves that bends, turns and rings are made of. */
#include "generators/city/roads/network.h"

#define LEAST_LINE 0.5 /* a shorter one is left to the curve beside it */

/* A circular arc, as nearly as a cubic can be, if the poses lie on one. */
static bool add_cubic(paver *paver, road_pose from, road_pose to) {
    double half_cosine = sqrt(greater(0, 1 + vec3_dot(from.forward, to.forward)) / 2);
    double handle = vec3_length(levelled(vec3_subtract(to.position, from.position))) / (1.5 * (1 + half_cosine));
    return LIST_PUSH(paver->scratch, paver->curves,
                     curve_through(from.position, vec3_add_scaled(from.position, from.forward, handle),
                                   vec3_add_scaled(to.position, to.forward, -handle), to.position));
}

static bool add_line(paver *paver, vec3 start, vec3 end) {
    return LIST_PUSH(paver->scratch, paver->curves, curve_straight(start, end));
}

bool curves_join(paver *paver, road_pose from, road_pose to) {
    vec3 chord = levelled(vec3_subtract(to.position, from.position));
    double turn = vec3_dot(right_of(from.forward), to.forward);
    if (fabs(turn) < 0.15) return add_cubic(paver, from, to);
    /* From each pose to where their lines cross. The widest turn is an arc that takes all of the shorter. */
    double before = vec3_dot(right_of(chord), to.forward) / turn,
           after = vec3_dot(right_of(from.forward), chord) / turn;
    bool is_gentle = vec3_dot(from.forward, to.forward) > 0.75;
    if (lesser(before, after) < (is_gentle ? 0.4 : 0.1) * greater(before, after) || before <= 0 ||
        fabs(before - after) < LEAST_LINE)
        return add_cubic(paver, from, to);
    if (before > after) {
        road_pose middle = {vec3_add_scaled(from.position, from.forward, before - after), from.forward, 0};
        return add_line(paver, from.position, middle.position) && add_cubic(paver, middle, to);
    }
    road_pose middle = {vec3_add_scaled(to.position, to.forward, before - after), to.forward, 0};
    return add_cubic(paver, from, middle) && add_line(paver, middle.position, to.position);
}

bool curves_circle(paver *paver, vec3 centre, vec3 start, double angle) {
    int count = (int)(fabs(angle) / (PI / 2)) + 1;
    double sine, cosine, hand = angle > 0 ? 1 : -1;
    sine_cosine(angle / count, &sine, &cosine);
    vec3 spoke = levelled(vec3_subtract(start, centre));
    for (int i = 0; i < count; i++) {
        vec3 next = vec3_add_scaled(vec3_scale(spoke, cosine), right_of(spoke), sine);
        TRY(add_cubic(paver,
                      (road_pose){vec3_add(centre, spoke), vec3_normalize(vec3_scale(right_of(spoke), hand)), 0},
                      (road_pose){vec3_add(centre, next), vec3_normalize(vec3_scale(right_of(next), hand)), 0}));
        spoke = next;
    }
    return true;
}

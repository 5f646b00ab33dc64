#include "generators/formation/steps/run.h"

#include "generators/formation/colours.h"

#include <stddef.h>

/* A colour that is greyer than this has no hue to change, so it is made vivid. */
#define GREY 0.12
#define VIVID ((hsv){0, 0.8, 1})

static void turn(object *object, vec3 degrees) {
    quat rotation = object_rotation(object);
    if (degrees.x != 0) rotation = quat_multiply(rotation, quat_from_vector((vec3){degrees.x * DEGREE, 0, 0}));
    if (degrees.y != 0) rotation = quat_multiply(rotation, quat_from_vector((vec3){0, degrees.y * DEGREE, 0}));
    if (degrees.z != 0) rotation = quat_multiply(rotation, quat_from_vector((vec3){0, 0, degrees.z * DEGREE}));
    object_set_rotation(object, rotation);
}

/* Whole turns are taken off first, as the trigonometry is for angles of ordinary size. */
static double folded(double degrees) {
    double size = fabs(degrees);
    return size <= 720 ? degrees : size < 1e15 ? degrees - 720 * floor(degrees / 720) : 0;
}

static vec3 all_folded(vec3 degrees) {
    return (vec3){folded(degrees.x), folded(degrees.y), folded(degrees.z)};
}

static void stretch_by(object *object, vec3 factors) {
    for (int axis = 0; axis < 3; axis++)
        object->scale[axis] = (float)clamp(object->scale[axis] * vec3_axis(factors, axis), LEAST_SCALE, MOST_SCALE);
}

static void carry_round(object *object, double degrees) {
    quat turn = turn_round_axis(folded(degrees));
    affine frame = affine_rigid((vec3){0, 0, 0}, turn);
    vec3 at = affine_direction(&frame, object->position);
    object->position.x = at.x, object->position.z = at.z;
    object_set_rotation(object, quat_multiply(turn, object_rotation(object)));
}

static hsv hsv_of(const run *run, const object *object) {
    return colour_to_hsv(object->is_painted ? object->colour : object_form(run->formation, object)->colour);
}

static bool paint(object *object, hsv colour) {
    colour_from_hsv(colour, object->colour);
    object->is_painted = true;
    return true;
}

static bool set_hue(object *object, double hue) {
    hsv colour = object->is_painted ? colour_to_hsv(object->colour) : VIVID;
    if (colour.saturation < GREY) colour.saturation = VIVID.saturation;
    colour.hue = folded(hue);
    return paint(object, colour);
}

static bool swap(run *run, const action *action, object *object) {
    run->triangles -= (double)object_form(run->formation, object)->triangle_count;
    object->form = run_pick_form(run, action->choice, &run->random);
    run->triangles += (double)object_form(run->formation, object)->triangle_count;
    return true;
}

static bool move(run *run, const action *action, object *object) {
    vec3 by;
    TRY(run_vector(run, action->options, &by));
    object->position = vec3_add(object->position, by);
    return true;
}

static bool push(run *run, const action *action, object *object) {
    double by;
    TRY(run_number(run, action->options, &by));
    object->position =
        vec3_add_scaled(object->position, vec3_normalize((vec3){object->position.x, 0, object->position.z}), by);
    return true;
}

static bool orbit(run *run, const action *action, object *object) {
    double degrees;
    TRY(run_number(run, action->options, &degrees));
    carry_round(object, degrees);
    return true;
}

static bool scale(run *run, const action *action, object *object) {
    vec3 factors;
    TRY(run_vector(run, action->options, &factors));
    stretch_by(object, factors);
    return true;
}

static bool face_axis(run *run, const action *action, object *object) {
    (void)run;
    double sign = ((const facing_options *)action->options)->is_away ? 1 : -1;
    vec3 toward = vec3_normalize((vec3){sign * object->position.x, 0, sign * object->position.z});
    if (fabs(object->position.x) + fabs(object->position.z) < 1e-9) return true;
    /* Half way between +Z and there. */
    quat half = toward.z > -1 + 1e-12 ? (quat){0, toward.x, 0, 1 + toward.z} : (quat){0, 1, 0, 0};
    object_set_rotation(object, quat_normalize(half));
    return true;
}

static bool rotate(run *run, const action *action, object *object) {
    vec3 degrees;
    TRY(run_vector(run, action->options, &degrees));
    turn(object, all_folded(degrees));
    return true;
}

static bool cyclic_rotate(run *run, const action *action, object *object) {
    const cycle_options *options = action->options;
    double rate, phase;
    vec3 low, high;
    TRY(run_shared_number(run, options->wavelength.source ? &options->wavelength : &options->frequency, &rate) &&
        run_shared_number(run, &options->phase, &phase) && run_shared_vector(run, &options->low, &low) &&
        run_shared_vector(run, &options->high, &high));
    if (options->wavelength.source) rate = 2 * PI / rate;
    double swing = sine(folded(clamp(rate, -1e6, 1e6) * object_distance(object) / DEGREE + folded(phase)) * DEGREE);
    turn(object, vec3_mix(all_folded(low), all_folded(high), 0.5 + swing / 2));
    return true;
}

static bool colour(run *run, const action *action, object *object) {
    vec3 rgb;
    TRY(run_vector(run, action->options, &rgb));
    vec3_to_floats(rgb, object->colour);
    object->is_painted = true;
    return true;
}

static bool hue(run *run, const action *action, object *object) {
    double degrees;
    return run_number(run, action->options, &degrees) && set_hue(object, degrees);
}

static bool hue_by_angle(run *run, const action *action, object *object) {
    const wheel_options *options = action->options;
    double offset, turns;
    return run_shared_number(run, &options->offset, &offset) && run_shared_number(run, &options->turns, &turns) &&
           set_hue(object, folded(offset) + clamp(turns, -1e6, 1e6) * angle_of(object->position));
}

static bool saturate(run *run, const action *action, object *object) {
    double factor;
    TRY(run_number(run, action->options, &factor));
    hsv colour = hsv_of(run, object);
    colour.saturation = clamp(colour.saturation * factor, 0, 1);
    return paint(object, colour);
}

static bool lighten(run *run, const action *action, object *object) {
    double factor;
    TRY(run_number(run, action->options, &factor));
    hsv colour = hsv_of(run, object);
    colour.value = clamp(colour.value * factor, 0, 1);
    return paint(object, colour);
}

static bool glow(run *run, const action *action, object *object) {
    double strength;
    TRY(run_number(run, action->options, &strength));
    object->glow = (uint8_t)(clamp(strength, 0, 1) * FULL_GLOW + 0.5);
    return true;
}

static vec3 random_within(random_stream *random, vec3 furthest) {
    double x = random_between(random, -1, 1);
    double y = random_between(random, -1, 1);
    double z = random_between(random, -1, 1);
    return (vec3){x * furthest.x, y * furthest.y, z * furthest.z};
}

static bool jitter(run *run, const action *action, object *object) {
    const jitter_options *options = action->options;
    vec3 position, rotation;
    double size, hue;
    TRY(run_vector(run, &options->position, &position) && run_vector(run, &options->rotation, &rotation) &&
        run_number(run, &options->scale, &size) && run_number(run, &options->hue, &hue));
    object->position = vec3_add(object->position, random_within(&run->random, position));
    turn(object, random_within(&run->random, all_folded(rotation)));
    size = 1 + size * random_between(&run->random, -1, 1);
    stretch_by(object, (vec3){size, size, size});
    if (hue == 0) return true;
    hsv colour = hsv_of(run, object);
    colour.hue += folded(hue) * random_between(&run->random, -1, 1);
    return paint(object, colour);
}

static bool tag(run *run, const action *action, object *object) {
    (void)run;
    object->tags |= action->tag_bits;
    return true;
}

static bool untag(run *run, const action *action, object *object) {
    (void)run;
    object->tags &= ~action->tag_bits;
    return true;
}

bool mutate_duplicate(run *run, const duplicate_options *options, uint32_t copy, object *object) {
    vec3 by, degrees, factors;
    double round;
    TRY(run_vector(run, &options->move, &by) && run_number(run, &options->orbit, &round) &&
        run_vector(run, &options->rotate, &degrees) && run_vector(run, &options->scale, &factors));
    if (round != 0) carry_round(object, folded(round) * copy);
    vec3 at = vec3_add_scaled(object->position, by, copy);
    if (vec3_length(at) > FURTHEST_OBJECT)
        return fail_at(run->context, options->source, "takes an object more than 100,000 km away");
    object->position = at;
    turn(object, all_folded(vec3_scale(all_folded(degrees), copy)));
    for (uint32_t left = copy; left > 0; left /= 2) { /* raises them to the power of `copy` */
        if (left % 2) stretch_by(object, factors);
        factors = (vec3){lesser(factors.x * factors.x, 1e12), lesser(factors.y * factors.y, 1e12),
                         lesser(factors.z * factors.z, 1e12)};
    }
    return true;
}

mutator *mutator_at(size_t offset) {
#define MUTATOR(name)                                                                                              \
    { offsetof(step_options, name), name }
    static const struct {
        size_t offset;
        mutator *mutate;
    } all[] = {MUTATOR(swap),     MUTATOR(move),
               MUTATOR(push),     MUTATOR(orbit),
               MUTATOR(scale),    MUTATOR(face_axis),
               MUTATOR(rotate),   MUTATOR(cyclic_rotate),
               MUTATOR(colour),   {offsetof(step_options, color), colour},
               MUTATOR(hue),      MUTATOR(hue_by_angle),
               MUTATOR(saturate), MUTATOR(lighten),
               MUTATOR(glow),     MUTATOR(jitter),
               MUTATOR(tag),      MUTATOR(untag)};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (all[i].offset == offset) return all[i].mutate;
    return NULL;
}

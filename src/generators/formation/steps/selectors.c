/* An object is chosen if it passes every test that the selector has. */
#include "generators/formation/steps/run.h"

typedef struct trial {
    run *run;
    const selector_options *options;
    const object *object;
} trial;

/* Each leaves `*passes` true if the selector does not have its test. */
typedef bool test(const trial *trial, bool *passes);

static bool choose(const trial *trial, bool *is_chosen);

static bool is_nth(double number, double nth, double offset) {
    double quotient = (number - offset) / nth;
    return quotient == floor(quotient);
}

static bool test_every(const trial *trial, bool *passes) {
    const every_options *every = &trial->options->every;
    double nth, offset;
    if (!every->source) return true;
    TRY(run_shared_number(trial->run, &every->nth, &nth) && run_shared_number(trial->run, &every->offset, &offset));
    object_id id = trial->object->id;
    *passes = is_nth(every->of == COUNTED_LAYERS  ? id.layer
                     : every->of == COUNTED_SLOTS ? id.slot
                                                  : (double)trial->run->index,
                     nth, offset);
    return true;
}

static bool read_corners(run *run, const volume_options *volume, vec3 *first, vec3 *second) {
    return run_shared_vector(run, &volume->first, first) && run_shared_vector(run, &volume->second, second);
}

/* Metres within which a point counts as on a border, whatever rounding did to it. */
#define ON_BORDER 1e-7

static bool test_volumes(const trial *trial, bool *passes) {
    const selector_options *options = trial->options;
    vec3 at = trial->object->position, a, b;
    double radius;
    if (options->plane.source) {
        TRY(read_corners(trial->run, &options->plane, &a, &b));
        if (vec3_length(a) == 0)
            return fail_at(trial->run->context, options->plane.source,
                           "a plane's \"normal\" must not be [0, 0, 0]");
        *passes &= vec3_dot(vec3_subtract(at, b), vec3_normalize(a)) > ON_BORDER;
    }
    if (options->box.source) {
        TRY(read_corners(trial->run, &options->box, &a, &b));
        *passes &= box3_contains(box3_grown(box3_with((box3){a, a}, b), ON_BORDER), (box3){at, at});
    }
    if (options->sphere.source) {
        TRY(run_shared_vector(trial->run, &options->sphere.first, &a) &&
            run_shared_number(trial->run, &options->sphere.radius, &radius));
        *passes &= vec3_distance(at, a) <= radius + ON_BORDER;
    }
    return true;
}

/* An end that is not given stays as it is. */
static bool read_interval(run *run, const interval_options *interval, range *ends) {
    const quantity *from =
        interval->from.source || !interval->between.count ? &interval->from : &interval->between.items[0];
    const quantity *to =
        interval->to.source || !interval->between.count ? &interval->to : &interval->between.items[1];
    return (!from->source || run_shared_number(run, from, &ends->low)) &&
           (!to->source || run_shared_number(run, to, &ends->high));
}

static bool test_intervals(const trial *trial, bool *passes) {
    const selector_options *options = trial->options;
    const interval_options *intervals[] = {&options->distance, &options->size};
    for (size_t i = 0; i < COUNT_OF(intervals); i++) {
        range ends = {-INFINITY, INFINITY};
        if (!intervals[i]->source) continue;
        TRY(read_interval(trial->run, intervals[i], &ends));
        double value = i == 0 ? object_distance(trial->object) : object_size(trial->run->formation, trial->object);
        *passes &= ends.low - 1e-5 <= value && value <= ends.high + 1e-5;
    }
    return true;
}

static double within_circle(double degrees) {
    return degrees - 360 * floor(degrees / 360);
}

static bool test_sector(const trial *trial, bool *passes) {
    range ends = {0, 360};
    if (!trial->options->sector.source) return true;
    TRY(read_interval(trial->run, &trial->options->sector, &ends));
    *passes = ends.high - ends.low >= 360 ||
              within_circle(angle_of(trial->object->position) - ends.low) < within_circle(ends.high - ends.low);
    return true;
}

static bool test_kind(const trial *trial, bool *passes) {
    const selector_options *options = trial->options;
    const object *object = trial->object;
    *passes = options->choice.count == 0;
    for (size_t i = 0; i < options->choice.count; i++)
        *passes |= options->choice.forms[i] == object->form - object_form(trial->run->formation, object)->variant;
    *passes &= !options->tag_bits || (options->tag_bits & object->tags);
    return true;
}

static bool test_numbers(const trial *trial, bool *passes) {
    double value;
    if (trial->options->chance.source) {
        TRY(run_shared_number(trial->run, &trial->options->chance, &value));
        *passes = random_unit(&trial->run->random) < value;
    }
    if (!*passes || !trial->options->where.source) return true;
    TRY(run_number(trial->run, &trial->options->where, &value));
    *passes = value != 0;
    return true;
}

static bool test_noise(const trial *trial, bool *passes) {
    const patch_options *noise = &trial->options->noise;
    run *run = trial->run;
    double wavelength, above, value, inputs[4] = {[3] = (double)(run->action_key >> 11)};
    if (!noise->source) return true;
    TRY(run_shared_number(run, &noise->wavelength, &wavelength) && run_shared_number(run, &noise->above, &above));
    vec3_to_doubles(vec3_scale(trial->object->position, 1 / wavelength), inputs);
    TRY(expression_evaluate(run->context, run->formation->program->noise, inputs, NULL, &value));
    *passes = value > above;
    return true;
}

static bool test_beat(const trial *trial, bool *passes) {
    const beat_options *beat = &trial->options->beat;
    run *run = trial->run;
    double every, offset, within, speed = run->formation->options->speed, distance = object_distance(trial->object);
    if (!beat->source) return true;
    TRY(run_shared_number(run, &beat->every, &every) && run_shared_number(run, &beat->offset, &offset) &&
        run_shared_number(run, &beat->within, &within));
    music_times times = music_events_of(run->formation->music, beat->of);
    /* The last beat that counts and is not too far ahead is the nearest from that side. */
    double last = (double)times_until(times, (distance + within) / speed) - 1;
    last -= last - offset - every * floor((last - offset) / every);
    *passes = last >= 0 && last < (double)times.count &&
              times.items[(size_t)last] * speed >= distance - within - ON_BORDER;
    return true;
}

/* Whether any of the selectors gives this answer. */
static bool any_gives(const trial *outer, selector_list selectors, bool answer, bool *is_found) {
    run *run = outer->run;
    uint64_t key = run->action_key;
    *is_found = false;
    for (size_t i = 0; i < selectors.count && !*is_found; i++) {
        bool is_chosen;
        run->action_key = hash_integer(key, i);
        TRY(choose(&(trial){run, &selectors.items[i], outer->object}, &is_chosen));
        *is_found = is_chosen == answer;
    }
    run->action_key = key;
    return true;
}

static bool test_others(const trial *trial, bool *passes) {
    const selector_options *options = trial->options;
    bool is_refused, is_chosen = true, is_barred;
    TRY(any_gives(trial, options->all, false, &is_refused) && any_gives(trial, options->none, true, &is_barred));
    if (options->any.count > 0) TRY(any_gives(trial, options->any, true, &is_chosen));
    *passes = !is_refused && !is_barred && is_chosen;
    return true;
}

static bool choose(const trial *trial, bool *is_chosen) {
    static test *const tests[] = {test_kind, test_every, test_intervals, test_volumes, test_sector,
                                  test_beat, test_noise, test_numbers,   test_others};
    *is_chosen = true;
    for (size_t i = 0; i < COUNT_OF(tests) && *is_chosen; i++) TRY(tests[i](trial, is_chosen));
    return true;
}

bool run_selector(run *run, const action *action, const object *object, bool *is_chosen) {
    return run_focus(run, action, object) && choose(&(trial){run, action->options, object}, is_chosen);
}

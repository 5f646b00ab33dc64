/* What expressions and random streams see of an object. */
#include "generators/formation/steps/run.h"

#include "base/bits.h"

const char *const variable_names[VARIABLE_ARGUMENTS] = {
    "index", "count",  "layer",      "slot",  "x",      "y",     "z",     "distance", "progress",
    "time",  "angle",  "radius",     "size",  "length", "speed", "seed",  "loudness", "bass",
    "mid",   "treble", "brightness", "onset", "beat",   "beats", "tempo", "section"};

double angle_of(vec3 position) {
    /* Rounded, so that an object that was put at 90 degrees is not at 89.99999999. */
    double angle = round(arc_tangent(position.z, position.x) / DEGREE * 1e7) / 1e7;
    return angle < 0 ? angle + 360 : angle + 0.0;
}

size_t times_until(music_times times, double time) {
    size_t low = 0, high = times.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (times.items[middle] <= time + 1e-9)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

music_times music_events_of(const music *music, music_events events) {
    return events == EVENTS_BEATS ? music->beats : events == EVENTS_ONSETS ? music->onsets : music->sections;
}

static double feature_at(const music *music, size_t feature, double time) {
    double frame = clamp(time * MUSIC_FRAMES_A_SECOND, 0, (double)music->frame_count - 1);
    size_t before = (size_t)frame, after = before + (before + 1 < music->frame_count);
    return mix(music->series[feature][before], music->series[feature][after], frame - (double)before) / 255;
}

/* 0 at the first beat, and 1 more at each. */
static double beats_at(const music *music, double time) {
    size_t passed = times_until(music->beats, time);
    if (passed == 0) return 0;
    double last = music->beats.items[passed - 1];
    double share = passed < music->beats.count ? (time - last) / (music->beats.items[passed] - last)
                                               : (time - last) * music->tempo / 60;
    return (double)(passed - 1) + clamp(share, 0, 1);
}

static double music_variable(const music *music, size_t variable, double time) {
    size_t passed;
    switch (variable) {
    case VARIABLE_BEAT:
        passed = times_until(music->beats, time);
        return passed > 0 ? (double)passed - beats_at(music, time) : 0;
    case VARIABLE_BEATS:
        return beats_at(music, time);
    case VARIABLE_TEMPO:
        return music->tempo;
    case VARIABLE_SECTION:
        return (double)times_until(music->sections, time);
    default:
        return feature_at(music, variable - VARIABLE_FEATURES, time);
    }
}

static double variable_of(const run *run, size_t variable, const object *object, uint64_t seed) {
    const formation *formation = run->formation;
    vec3 at = object->position;
    switch (variable) {
    case VARIABLE_INDEX:
        return (double)run->index;
    case VARIABLE_COUNT:
        return (double)run->count;
    case VARIABLE_LAYER:
        return object->id.layer;
    case VARIABLE_SLOT:
        return object->id.slot;
    case VARIABLE_X:
    case VARIABLE_Y:
    case VARIABLE_Z:
        return vec3_axis(at, (int)(variable - VARIABLE_X));
    case VARIABLE_DISTANCE:
        return -at.y;
    case VARIABLE_PROGRESS:
        return clamp((-at.y - run->span.start) / (run->span.end - run->span.start), 0, 1);
    case VARIABLE_TIME:
        return -at.y / formation->options->speed;
    case VARIABLE_ANGLE:
        return angle_of(at);
    case VARIABLE_RADIUS:
        return sqrt(at.x * at.x + at.z * at.z);
    case VARIABLE_SIZE:
        return object_size(formation, object);
    case VARIABLE_LENGTH:
        return run->span.end - run->span.start;
    case VARIABLE_SPEED:
        return formation->options->speed;
    case VARIABLE_SEED:
        return (double)(seed % ((uint64_t)1 << 53));
    default:
        return music_variable(formation->music, variable, -at.y / formation->options->speed);
    }
}

bool run_focus(run *run, const action *action, const object *object) {
    uint64_t seed = object->draw ? hash_integer(run->draws->seed, object->draw) : run->draws->seed;
    uint64_t draw_key = hash_integer(seed, run->span.key), own_key = object_key(object->id);
    for (uint64_t left = action->uses; left; left &= left - 1) {
        size_t variable = (size_t)lowest_bit(left);
        if (variable < VARIABLE_ARGUMENTS) {
            run->values[variable] = variable_of(run, variable, object, seed);
            continue;
        }
        /* A range is drawn once for each use of the group, and random() once for each object. */
        const parameter *parameter = action->parameters[variable - VARIABLE_ARGUMENTS];
        run->random = (random_stream){hash_integer(draw_key, parameter->key), 0};
        if (parameter->value.form != QUANTITY_RANGE) run->random.key = hash_integer(run->random.key, own_key);
        TRY(run_number(run, &parameter->value, &run->values[variable]));
    }
    run->action_key = hash_integer(draw_key, action->key);
    run->random = (random_stream){hash_integer(run->action_key, own_key), 0};
    return true;
}

uint32_t run_draw_at(const run *run, double distance, const object_id *id) {
    const draws *draws = run->draws;
    uint32_t own = id && draws->objects.count > 0 ? table_get(&draws->objects, object_key(*id)) : TABLE_NONE;
    if (own != TABLE_NONE) return own;
    for (size_t i = draws->stretches.count; i-- > 0;) {
        const stretch *stretch = &draws->stretches.items[i];
        if (stretch->from <= distance && distance <= stretch->to) return stretch->draw;
    }
    return 0;
}

static bool shared_number(run *run, const quantity *quantity, uint64_t key, double *value) {
    if (quantity->form != QUANTITY_RANGE) return run_number(run, quantity, value);
    random_stream once = {hash_integer(run->action_key, key), 0};
    return quantity_evaluate(run->context, quantity, run->values, &once, value);
}

bool run_shared_number(run *run, const quantity *quantity, double *value) {
    return shared_number(run, quantity, quantity->form == QUANTITY_RANGE ? hash_text(0, quantity->name) : 0, value);
}

bool run_shared_vector(run *run, const quantity3 *quantity, vec3 *value) {
    double axes[3];
    for (uint64_t axis = 0; axis < 3; axis++) {
        const struct quantity *part = &quantity->axes[axis];
        if (axis > 0 && quantity->is_uniform)
            axes[axis] = axes[0];
        else
            TRY(shared_number(run, part, part->form == QUANTITY_RANGE ? hash_text(axis, part->name) : 0,
                              &axes[axis]));
    }
    *value = vec3_from_doubles(axes);
    return true;
}

uint16_t run_pick_form(const run *run, model_choice choice, random_stream *random) {
    uint16_t first = choice.forms[random_below(random, (uint32_t)choice.count)];
    return (uint16_t)(first + random_below(random, run->formation->stock.forms.items[first].variant_count));
}

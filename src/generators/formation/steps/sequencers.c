/* Every sequencer makes layers of objects. The layers are walked twice: to count, so that too many are refused
 * before any memory is spent, and then to fill them. Where layers lie follows from the level's seed alone, so that
 * after a reroll an id still means the same place. */
#include "generators/formation/steps/run.h"
#include "generators/formation/steps/track.h"

#define GOLDEN_ANGLE 137.50776405003785

typedef struct layer {
    uint32_t number;
    double along;  /* metres from the top, or along a curve */
    vec3 middle;   /* on the axis, unless it is a curve's */
    quat rotation; /* of its plane */
    double turn;   /* degrees that it has twisted */
    double blocks, rows;
    double gap; /* to the next */
} layer;

typedef struct sequence {
    run *run;
    sequencer_kind kind;
    const action *action;
    const sequencer_options *options;
    double from, to;
    double total; /* of a sphere or a scatter, where each object is a layer */
    track track;
    music_times events; /* if the layers are at those */
    bool is_at_events;
    size_t made;
} sequence;

static bool is_scattered(const sequence *sequence) {
    return sequence->kind == SEQUENCER_SPHERE || sequence->kind == SEQUENCER_SCATTER;
}

static bool focus(const sequence *sequence, const layer *layer, uint32_t draw) {
    run *run = sequence->run;
    object probe = {layer->middle, .id = {run->batches, layer->number, 0}, .draw = draw};
    run->index = sequence->made;
    return run_focus(run, sequence->action, &probe);
}

static bool lay_track(sequence *sequence, arena *scratch) {
    size_t count = sequence->options->points.count;
    vec3 *points;
    TRY(ALLOCATE(scratch, points, count));
    for (size_t i = 0; i < count; i++) {
        TRY(run_vector(sequence->run, &sequence->options->points.items[i], &points[i]));
        points[i].y -= sequence->run->span.start;
    }
    TRY(track_make(scratch, points, count, &sequence->track));
    sequence->from = 0, sequence->to = sequence->track.length + 1e-5;
    return true;
}

static bool begin(sequence *sequence, arena *scratch) {
    const sequencer_options *options = sequence->options;
    run *run = sequence->run;
    span span = run->span;
    double from, to;
    run->count = 0;
    TRY(focus(sequence, &(layer){.middle = {0, -span.start, 0}}, 0) &&
        run_shared_number(run, &options->from, &from) && run_shared_number(run, &options->to, &to));
    sequence->from = options->from.source ? span.start + from : span.start - span.before;
    sequence->to = options->to.source ? span.start + to : span.end + span.after;
    if (options->from.source && options->to.source && to < from)
        return fail_at(run->context, options->to.source,
                       "\"to\" is before \"from\"; both are metres down from the start");
    if (sequence->kind == SEQUENCER_SPHERE && !options->from.source) sequence->from = (span.start + span.end) / 2;
    if (sequence->kind == SEQUENCER_CURVE) return lay_track(sequence, scratch);
    sequence->total = round(greater(sequence->to - sequence->from, 0));
    if (is_scattered(sequence) && options->blocks.source)
        TRY(run_shared_number(run, &options->blocks, &sequence->total));
    sequence->is_at_events = IS_GIVEN(options, "layers_at");
    if (!sequence->is_at_events) return true;
    music_times all = music_events_of(run->formation->music, options->layers_at);
    size_t skipped = times_until(all, sequence->from / run->formation->options->speed - 1e-6);
    if (all.count > skipped) sequence->events = (music_times){all.items + skipped, all.count - skipped};
    return true;
}

/* Moves on from the layer before, whose number is one less. `*is_there` is false past the last. */
static bool find_layer(sequence *sequence, layer *layer, bool *is_there) {
    double number = layer->number, speed = sequence->run->formation->options->speed, before = layer->along;
    if (is_scattered(sequence)) {
        *is_there = number < sequence->total;
        layer->along = sequence->kind == SEQUENCER_SPHERE
                           ? sequence->from
                           : mix(sequence->from, sequence->to, number / greater(sequence->total, 1));
    } else if (sequence->is_at_events) {
        layer->along =
            layer->number < sequence->events.count ? sequence->events.items[layer->number] * speed : INFINITY;
        *is_there = layer->along < sequence->to;
    } else {
        layer->along = number == 0 ? sequence->from : layer->along + layer->gap;
        /* The slack is for rounding in a long sum of gaps. */
        *is_there = sequence->kind == SEQUENCER_RING
                        ? number == 0
                        : layer->along < sequence->to - lesser(1e-6 + 1e-9 * fabs(sequence->to), layer->gap / 2);
    }
    if (!*is_there) return true;
    layer->middle = (vec3){0, -layer->along, 0}, layer->rotation = QUAT_IDENTITY;
    if (sequence->kind == SEQUENCER_CURVE) {
        track_sample sample = track_at(&sequence->track, layer->along);
        layer->middle = sample.position, layer->rotation = sample.rotation;
    }
    run *run = sequence->run;
    const sequencer_options *options = sequence->options;
    double twist;
    TRY(focus(sequence, layer, 0) && run_shared_number(run, &options->layer_delta, &layer->gap) &&
        run_shared_number(run, sequence->kind == SEQUENCER_HELIX ? &options->spacing : &options->twist, &twist));
    if (sequence->kind == SEQUENCER_HELIX) {
        if (fabs(twist) < 1e-6)
            return fail_at(run->context, options->spacing.source, "a helix's \"pitch\" must not be 0");
        twist = 360 / twist;
    }
    /* A sum, so that a rate that varies bends the strands smoothly. */
    layer->turn =
        fmod(layer->turn + clamp(twist, -1e9, 1e9) * (layer->along - (number == 0 ? sequence->from : before)), 360);
    return true;
}

static bool size_layer(const sequence *sequence, layer *layer) {
    const sequencer_options *options = sequence->options;
    run *run = sequence->run;
    layer->blocks = layer->rows = 1;
    if (is_scattered(sequence) || !options->blocks.source) return true;
    TRY(focus(sequence, layer, run_draw_at(run, -layer->middle.y, NULL)) &&
        run_shared_number(run, &options->blocks, &layer->blocks));
    if (sequence->kind == SEQUENCER_GRID) layer->rows = layer->blocks;
    return !options->rows.source || run_shared_number(run, &options->rows, &layer->rows);
}

static vec3 outward(double degrees) {
    vec3 direction = {0, 0, 0};
    sine_cosine(fmod(degrees, 360) * DEGREE, &direction.z, &direction.x);
    return direction;
}

/* Sets the object out in a direction from the axis and focuses on it, so that a radius can depend on the angle. */
static bool aim(const sequence *sequence, object *object, vec3 direction) {
    object->position = vec3_add(object->position, direction);
    TRY(run_focus(sequence->run, sequence->action, object));
    object->position = vec3_subtract(object->position, direction);
    return true;
}

/* Bends the layer to lie across the path. */
static bool swing(const sequence *sequence, const layer *layer, object *object, quat *rotation) {
    const sequencer_options *options = sequence->options;
    run *run = sequence->run;
    vec3 amplitude, frequency, phase;
    double offset[3], slope[3];
    TRY(run_shared_vector(run, &options->amplitude, &amplitude) &&
        run_shared_vector(run, &options->frequency, &frequency) && run_shared_vector(run, &options->phase, &phase));
    for (int axis = 0; axis < 3; axis++) {
        double rate = clamp(vec3_axis(frequency, axis), -1e6, 1e6), size = vec3_axis(amplitude, axis);
        vec3 circle = outward(rate * layer->along / DEGREE + fmod(vec3_axis(phase, axis), 360));
        offset[axis] = size * circle.z, slope[axis] = size * rate * circle.x - (axis == 1);
    }
    object->position = vec3_add(object->position, vec3_from_doubles(offset));
    *rotation = turn_between((vec3){0, -1, 0}, vec3_normalize(vec3_from_doubles(slope)));
    return true;
}

static bool place_on_circle(const sequence *sequence, const layer *layer, object *object) {
    const sequencer_options *options = sequence->options;
    run *run = sequence->run;
    double arc = 360, radius;
    if (options->arc.source && quantity_is_constant(&options->arc))
        arc = options->arc.terms->constant;
    else if (options->arc.source)
        TRY(run_focus(run, sequence->action, object) && run_shared_number(run, &options->arc, &arc));
    vec3 direction = outward(layer->turn + clamp(arc, -1e9, 1e9) * object->id.slot / layer->blocks);
    quat rotation = layer->rotation;
    TRY(aim(sequence, object, direction) && run_shared_number(run, &options->radius, &radius));
    if (sequence->kind == SEQUENCER_SINUSOID) TRY(swing(sequence, layer, object, &rotation));
    if (sequence->kind == SEQUENCER_SINUSOID || sequence->kind == SEQUENCER_CURVE) {
        affine frame = affine_rigid(object->position, rotation);
        object->position = affine_point(&frame, vec3_scale(direction, radius));
        /* Nothing later knows the path, so these face it from the start. */
        if (radius > 0) rotation = quat_multiply(rotation, turn_round_axis(angle_of(direction) + 90));
        object_set_rotation(object, rotation);
    } else {
        object->position = vec3_add_scaled(object->position, direction, radius);
    }
    return true;
}

static bool place_in_grid(const sequence *sequence, const layer *layer, object *object) {
    double row = floor(object->id.slot / layer->blocks), column = object->id.slot - row * layer->blocks, spacing;
    TRY(run_focus(sequence->run, sequence->action, object) &&
        run_shared_number(sequence->run, &sequence->options->spacing, &spacing));
    quat turn = turn_round_axis(layer->turn);
    affine frame = affine_rigid(object->position, turn);
    object->position = affine_point(
        &frame, (vec3){(column - (layer->blocks - 1) / 2) * spacing, 0, (row - (layer->rows - 1) / 2) * spacing});
    object_set_rotation(object, turn);
    return vec3_length(object->position) <= FURTHEST_OBJECT ||
           fail_at(sequence->run->context, sequence->action->source, "takes an object more than 100,000 km away");
}

static bool place_on_sphere(const sequence *sequence, const layer *layer, object *object) {
    double height = 1 - (2.0 * layer->number + 1) / sequence->total, radius;
    vec3 direction = vec3_scale(outward(GOLDEN_ANGLE * layer->number), sqrt(1 - height * height));
    direction.y = height;
    TRY(aim(sequence, object, direction) && run_shared_number(sequence->run, &sequence->options->radius, &radius));
    object->position = vec3_add_scaled(object->position, direction, radius);
    return true;
}

/* Each object has a slice of the way to itself, which leaves no long gaps. */
static bool place_at_random(const sequence *sequence, object *object) {
    run *run = sequence->run;
    double inner, outer;
    TRY(run_focus(run, sequence->action, object));
    random_stream random = {hash_integer(run->random.key, 1), 0};
    object->position.y -= random_unit(&random) * (sequence->to - sequence->from) / sequence->total;
    vec3 direction = outward(random_between(&random, 0, 360));
    TRY(aim(sequence, object, direction) && run_shared_number(run, &sequence->options->radius, &outer) &&
        run_shared_number(run, &sequence->options->inner_radius, &inner));
    object->position =
        vec3_add_scaled(object->position, direction, sqrt(random_between(&random, inner * inner, outer * outer)));
    return true;
}

static bool fill_layer(sequence *sequence, const layer *layer) {
    run *run = sequence->run;
    for (uint32_t slot = 0; slot < layer->blocks * layer->rows; slot++) {
        object made = {layer->middle, {0, 0, 0, 1}, {1, 1, 1}, .id = {run->batches, layer->number, slot}};
        made.draw = run_draw_at(run, -layer->middle.y, &made.id);
        run->index = sequence->made++;
        TRY(run_tick(run));
        TRY(sequence->kind == SEQUENCER_GRID      ? place_in_grid(sequence, layer, &made)
            : sequence->kind == SEQUENCER_SPHERE  ? place_on_sphere(sequence, layer, &made)
            : sequence->kind == SEQUENCER_SCATTER ? place_at_random(sequence, &made)
                                                  : place_on_circle(sequence, layer, &made));
        random_stream of_ring = {hash_integer(run->action_key, layer->number), 0};
        made.form = run_pick_form(run, sequence->action->choice,
                                  sequence->kind == SEQUENCER_RINGS ? &of_ring : &run->random);
        run->triangles += (double)object_form(run->formation, &made)->triangle_count;
        TRY(LIST_PUSH(run->arena, run->objects, made));
    }
    return true;
}

static double fewest_triangles(const sequence *sequence) {
    model_choice choice = sequence->action->choice;
    double fewest = INFINITY;
    for (size_t i = 0; i < choice.count; i++) {
        const form *first = &sequence->run->formation->stock.forms.items[choice.forms[i]];
        for (uint32_t k = 0; k < first->variant_count; k++)
            fewest = lesser(fewest, (double)first[k].triangle_count);
    }
    return fewest;
}

static bool walk(sequence *sequence, bool fills) {
    run *run = sequence->run;
    const document *place = sequence->action->source;
    sequence->made = 0;
    for (layer layer = {0};; layer.number++) {
        bool is_there;
        TRY(run_tick(run) && find_layer(sequence, &layer, &is_there));
        if (!is_there) return true;
        if (layer.number == MOST_LAYERS)
            return fail_at(run->context, place, "makes more than %d layers; raise \"layer_delta\"", MOST_LAYERS);
        TRY(size_layer(sequence, &layer));
        if (fills) {
            TRY(fill_layer(sequence, &layer));
            continue;
        }
        double made = (double)sequence->made + layer.blocks * layer.rows;
        TRY(limits_admit(run->context, run->formation, place, (double)run->objects.count + made, 0));
        sequence->made = (size_t)made;
    }
}

static bool make(sequence *sequence, arena *scratch) {
    run *run = sequence->run;
    const document *place = sequence->action->source;
    TRY(begin(sequence, scratch));
    if (is_scattered(sequence))
        sequence->made = (size_t)sequence->total;
    else
        TRY(walk(sequence, false));
    return run_admit(run, place, (double)sequence->made, (double)sequence->made * fewest_triangles(sequence)) &&
           walk(sequence, true) && run_admit(run, place, 0, 0);
}

bool run_sequencer(run *run, sequencer_kind kind, const action *action) {
    arena scratch = arena_make(run->context);
    run->batches++;
    bool is_made = make(&(sequence){run, kind, action, .options = action->options}, &scratch);
    arena_free(&scratch);
    return is_made;
}

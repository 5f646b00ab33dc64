/* Each section runs over its span and half of the blend beyond either border. Across a border one thins out as the
 * other fills in, and both ease toward a common colour and width. */
#include "generators/formation/steps/run.h"

#include "base/text.h"

#define BLEND_SECONDS 2.0

/* Sections whose widths differ by more than this factor are different things, and are not drawn together. */
#define MOST_EASING 3.0

typedef struct part {
    span span;
    const section *section;
    size_t first, end; /* of its objects */
} part;

typedef LIST(part) part_list;

static bool add_part(const run *run, arena *scratch, part_list *parts, size_t section, double end) {
    double start = parts->count > 0 ? parts->items[parts->count - 1].span.end : 0;
    part part = {{start, lesser(end, run->formation->length), .key = parts->count + 1},
                 .section = &run->formation->program->sections[section]};
    return part.span.end <= start || LIST_PUSH(scratch, *parts, part);
}

static bool follows_music(const formation *formation) {
    const formation_options *options = formation->options;
    if (options->borders != BORDERS_AUTO) return options->borders == BORDERS_MUSIC;
    for (size_t i = 0; i < options->sections.count; i++) TRY(!options->sections.items[i].length.source);
    return formation->music && options->sections.count > 1 &&
           times_until(formation->music->sections, formation->length / options->speed) + 1 >=
               options->sections.count;
}

static bool divide(run *run, arena *scratch, part_list *parts) {
    const formation *formation = run->formation;
    size_t count = formation->options->sections.count, unstated = 0;
    if (follows_music(formation)) {
        music_times changes = formation->music->sections;
        for (size_t i = 0; i <= changes.count; i++)
            TRY(add_part(run, scratch, parts, i % count,
                         i < changes.count ? changes.items[i] * formation->options->speed : INFINITY));
        return true;
    }
    double *lengths, left = formation->length, end = 0;
    TRY(ALLOCATE(scratch, lengths, count));
    run->span = (span){.end = formation->length};
    for (size_t i = 0; i < count; i++) {
        const action *length = &formation->program->sections[i].length;
        if (length->options)
            TRY(run_focus(run, length, &(object){0}) && run_number(run, length->options, &lengths[i]));
        left -= lengths[i], unstated += !length->options;
    }
    for (size_t i = 0; i < count; i++) {
        end += formation->program->sections[i].length.options ? lengths[i] : greater(left, 0) / (double)unstated;
        TRY(add_part(run, scratch, parts, i, i + 1 < count ? end : INFINITY));
    }
    if (parts->count < count)
        warn(run->context, "%s: %zu of the %zu sections have no room in %s m", formation->options->source->file,
             count - parts->count, count, number_rounded(formation->length).text);
    return true;
}

/* What a section is like near a border. */
typedef struct character {
    double count, radius;
    vec3 colour;
} character;

static const float *colour_of(const run *run, const object *object) {
    return object->is_painted ? object->colour : object_form(run->formation, object)->colour;
}

static character character_at(const run *run, const part *part, double border, double reach) {
    character sum = {0};
    for (const object *at = run->objects.items + part->first; at < run->objects.items + part->end; at++) {
        if (fabs(object_distance(at) - border) > reach) continue;
        sum.count++;
        sum.radius += sqrt(at->position.x * at->position.x + at->position.z * at->position.z);
        sum.colour = vec3_add(sum.colour, vec3_from_floats(colour_of(run, at)));
    }
    return sum.count > 0 ? (character){sum.count, sum.radius / sum.count, vec3_scale(sum.colour, 1 / sum.count)}
                         : sum;
}

static void ease(const run *run, const part *part, double from, double to, const character *own,
                 const character *other) {
    double ratio = own->radius > 0 ? other->radius / own->radius : 1;
    if (ratio > MOST_EASING || ratio < 1 / MOST_EASING) ratio = 1;
    for (object *at = run->objects.items + part->first; at < run->objects.items + part->end; at++) {
        double share = smooth_ramp(object_distance(at), from, to), widening = mix(1, ratio, share);
        if (share == 0) continue;
        at->position.x *= widening, at->position.z *= widening;
        /* A model's own materials would all turn into one colour. */
        if (!at->is_painted && object_form(run->formation, at)->path) continue;
        vec3 shift = vec3_scale(vec3_subtract(other->colour, own->colour), share);
        if (vec3_length(shift) < 0.5) continue;
        const float *colour = colour_of(run, at);
        for (int i = 0; i < 3; i++) at->colour[i] = (float)clamp(colour[i] + vec3_axis(shift, i), 0, 255);
        at->is_painted = true;
    }
}

static void ease_border(const run *run, const part *upper, const part *lower) {
    double border = upper->span.end, reach = upper->span.after;
    character above = character_at(run, upper, border, reach), below = character_at(run, lower, border, reach);
    if (reach == 0 || above.count == 0 || below.count == 0) return;
    ease(run, upper, border - reach, border + reach, &above, &below);
    ease(run, lower, border + reach, border - reach, &below, &above);
}

static bool thin(run *run, const part_list *parts) {
    size_t kept = 0;
    for (const part *part = parts->items; part < parts->items + parts->count; part++) {
        const span *span = &part->span;
        for (const object *at = run->objects.items + part->first; at < run->objects.items + part->end; at++) {
            double distance = object_distance(at), share = 1;
            if (span->before > 0)
                share *= smooth_ramp(distance, span->start - span->before, span->start + span->before);
            if (span->after > 0) share *= smooth_ramp(distance, span->end + span->after, span->end - span->after);
            TRY(run_tick(run) && run_focus(run, &(action){0}, at));
            if (random_unit(&run->random) < share)
                run->objects.items[kept++] = *at;
            else
                run->triangles -= (double)object_form(run->formation, at)->triangle_count;
        }
    }
    run->objects.count = kept;
    return true;
}

static bool fill(run *run, arena *scratch) {
    const formation_options *options = run->formation->options;
    double blend = IS_GIVEN(options, "blend") ? options->blend : BLEND_SECONDS * options->speed;
    part_list parts = {0};
    TRY(divide(run, scratch, &parts));
    for (size_t i = 1; i < parts.count; i++) {
        span *upper = &parts.items[i - 1].span, *lower = &parts.items[i].span;
        upper->after = lower->before =
            lesser(blend, lesser(upper->end - upper->start, lower->end - lower->start)) / 2;
    }
    for (size_t i = 0; i < parts.count; i++) {
        part *part = &parts.items[i];
        run->span = part->span, part->first = run->objects.count;
        TRY(run_steps(run, &part->section->steps, &(scope){part->first, run->batches + 1, .is_own = true}));
        part->end = run->objects.count;
        if (i > 0) ease_border(run, part - 1, part);
    }
    return thin(run, &parts);
}

bool run_sections(run *run) {
    if (run->formation->options->sections.count == 0) return true;
    arena scratch = arena_make(run->context);
    bool is_filled = fill(run, &scratch);
    arena_free(&scratch);
    return is_filled;
}

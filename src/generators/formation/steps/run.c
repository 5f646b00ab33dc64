/* Runs steps over one flat array of objects. A step is a single pass, in which each object is tested and changed.
 */
#include "generators/formation/steps/run.h"

#include "base/text.h"
#include "generators/formation/colours.h"
#include "generators/formation/dna.h"

bool limits_admit(context *context, const formation *formation, const document *place, double objects,
                  double triangles) {
    const formation_options *options = formation->options;
    bool is_calls = context->call.max_pieces <= (uint64_t)options->max_objects;
    double most = is_calls ? (double)context->call.max_pieces : options->max_objects;
    if (objects > most)
        context_record(context, MW_ERROR_LIMIT, "makes at least %s objects, and the limit is %s; make fewer%s",
                       number_text(objects).text, number_text(most).text,
                       is_calls ? ", or in a program raise max_pieces and \"max_objects\""
                                : ", or raise \"max_objects\"");
    else if (triangles > options->max_triangles)
        context_record(context, MW_ERROR_LIMIT,
                       "makes at least %s triangles, and the limit is %d; use fewer or simpler objects, give a "
                       "\"budget\", or raise \"max_triangles\"",
                       number_text(triangles).text, options->max_triangles);
    else
        return true;
    document_locate(context, place, false);
    return false;
}

bool run_admit(run *run, const document *place, double objects, double triangles) {
    double total = (double)run->objects.count + objects;
    bool will_be_thinned = run->formation->options->budget.source;
    return limits_admit(run->context, run->formation, place, total,
                        will_be_thinned ? 0 : run->triangles + triangles) &&
           LIST_RESERVE(run->arena, run->objects, (size_t)total);
}

static double triangles_of(const run *run, const object *object) {
    return (double)object_form(run->formation, object)->triangle_count;
}

static bool is_seen(const scope *scope, const object *object) {
    return (object->marks & scope->marks) == scope->marks;
}

static void begin_pass(run *run, const scope *scope) {
    run->index = 0;
    run->count = run->objects.count - scope->first;
    for (size_t i = scope->first; scope->marks && i < run->objects.count; i++)
        run->count -= !is_seen(scope, &run->objects.items[i]);
}

/* `selector` may be NULL. The caller moves the run's index on if the scope sees the object. */
static bool choose(run *run, const action *selector, const scope *scope, const object *object, bool *is_chosen) {
    *is_chosen = is_seen(scope, object);
    return run_tick(run) &&
           (!*is_chosen || !selector || !selector->options || run_selector(run, selector, object, is_chosen));
}

/* Gives the chosen the mark of the next depth, and makes `chosen` their scope. */
static bool mark_chosen(run *run, const action *selector, const scope *scope, struct scope *chosen) {
    uint16_t mark = (uint16_t)(1u << scope->depth);
    begin_pass(run, scope);
    for (object *at = run->objects.items + scope->first; at < run->objects.items + run->objects.count; at++) {
        bool is_chosen;
        TRY(choose(run, selector, scope, at, &is_chosen));
        run->index += is_seen(scope, at);
        at->marks = (uint16_t)(is_chosen ? at->marks | mark : at->marks & ~mark);
    }
    *chosen = *scope;
    chosen->marks = mark;
    return true;
}

static bool mutate(run *run, const step *step, object *object) {
    for (const action *action = step->mutators.items; action < step->mutators.items + step->mutators.count;
         action++) {
        TRY(run_focus(run, action, object) && action->mutate(run, action, object));
        vec3 at = object->position;
        if (!(fabs(at.x) <= FURTHEST_OBJECT && fabs(at.y) <= FURTHEST_OBJECT && fabs(at.z) <= FURTHEST_OBJECT))
            return fail_at(run->context, action->source, "takes an object more than 100,000 km away");
    }
    return true;
}

/* With `keeps_only_chosen`, the others go. */
static bool change(run *run, const step *step, const action *selector, const scope *scope, bool keeps_only_chosen) {
    object *objects = run->objects.items;
    size_t kept = scope->first;
    begin_pass(run, scope);
    for (size_t i = scope->first; i < run->objects.count; i++) {
        bool is_chosen;
        TRY(choose(run, selector, scope, &objects[i], &is_chosen));
        if (is_chosen && step->mutators.count > 0) TRY(mutate(run, step, &objects[i]));
        run->index += is_seen(scope, &objects[i]);
        if (is_chosen ? step->removes : keeps_only_chosen)
            run->triangles -= triangles_of(run, &objects[i]);
        else if (kept++ != i)
            objects[kept - 1] = objects[i];
    }
    run->objects.count = kept;
    return step->mutators.count == 0 || run_admit(run, step->mutators.items->source, 0, 0);
}

/* Each copy of each batch in the scope is a new batch, so that a copy's id follows from that of its original. */
static bool duplicate(run *run, const step *step, scope *scope) {
    const action *action = &step->duplicate;
    const duplicate_options *options = action->options;
    struct scope chosen;
    double copies, triangles = 0;
    size_t end = run->objects.count;
    TRY(mark_chosen(run, &step->selector, scope, &chosen));
    begin_pass(run, &chosen);
    TRY(run_focus(run, action, &(object){.position = {0, -run->span.start, 0}}) &&
        run_number(run, &options->copies, &copies));
    for (size_t i = chosen.first; i < end; i++)
        if (is_seen(&chosen, &run->objects.items[i])) triangles += triangles_of(run, &run->objects.items[i]);
    TRY(run_admit(run, action->source, copies * (double)run->count, copies * triangles));
    uint32_t stride = run->batches + 1 - scope->first_batch;
    if (run->batches + copies * stride > INT32_MAX)
        return fail_at(run->context, action->source,
                       "makes copies of too many copies to number them; duplicate within a group");
    for (uint32_t copy = 1; copy <= (uint32_t)copies && run->count > 0; copy++) {
        run->index = 0;
        for (size_t i = chosen.first; i < end; i++) {
            if (!is_seen(&chosen, &run->objects.items[i])) continue;
            object *made = &run->objects.items[run->objects.count++];
            *made = run->objects.items[i];
            TRY(run_tick(run) && run_focus(run, action, made) && mutate_duplicate(run, options, copy, made));
            made->id.batch += copy * stride;
            run->index++;
        }
    }
    run->triangles += copies * triangles;
    run->batches += (uint32_t)copies * stride;
    *scope = (struct scope){.first = end};
    return true;
}

static bool run_group(run *run, const step *step, const scope *outer, scope *inner) {
    *inner = *outer;
    if (!step->makes && step->selector.options) TRY(mark_chosen(run, &step->selector, outer, inner));
    inner->depth++, inner->is_own = false;
    TRY(run_steps(run, &step->group, inner));
    inner->depth--;
    return true;
}

static bool run_step(run *run, const step *step, scope *outer) {
    scope target = *outer;
    const action *selector = &step->selector;
    if (step->is_use) {
        TRY(run_group(run, step, outer, &target));
        if (!step->makes) selector = NULL;
    } else if (step->makes) {
        target = (scope){run->objects.count, run->batches + 1, .depth = outer->depth};
        TRY(run_sequencer(run, step->kind, &step->sequencer));
    }
    if (step->makes && !outer->is_own) *outer = target, outer->is_own = true;

    bool has_mutators = step->mutators.count > 0 || step->removes;
    if (step->duplicate.options) {
        TRY(duplicate(run, step, &target));
        return !has_mutators || change(run, step, NULL, &target, false);
    }
    if (has_mutators) return change(run, step, selector, &target, false);
    return !step->makes || !step->selector.options || change(run, step, selector, &target, true);
}

bool run_steps(run *run, const step_sequence *steps, scope *scope) {
    for (size_t i = 0; i < steps->count; i++) TRY(run_step(run, &steps->items[i], scope));
    return true;
}

bool steps_run(arena *arena, const formation *formation, const draws *draws, object_list *objects) {
    run run = {arena, arena->context, formation, .draws = draws};
    for (size_t i = 0; i < formation->options->dna.count; i++)
        run.values[VARIABLE_GENES + i] = dna_value(formation, draws->seed, i);
    TRY(progress(run.context, "forming", 0) && LIST_RESERVE(arena, run.objects, 1) && run_sections(&run));
    run.span = (span){.end = formation->length};
    TRY(run_steps(&run, &formation->program->steps, &(scope){.first_batch = 1, .is_own = true}));
    for (size_t i = 0; i < run.objects.count; i++) object_settle(&run.objects.items[i]);
    *objects = run.objects;
    return colours_limit(run.context, objects, (size_t)formation->options->max_colors);
}

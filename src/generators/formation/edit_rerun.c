/* The edits that run the steps again: with other draws for some objects, or with other options. */
#include "generators/formation/edit.h"

#include "base/text.h"

typedef struct indexed {
    object_list objects;
    table index;
} indexed;

static const object *find(const indexed *among, object_id id) {
    uint32_t index = table_get(&among->index, object_key(id));
    return index == TABLE_NONE ? NULL : &among->objects.items[index];
}

static bool rerun(const editor *editor, const formation *formation, const draws *draws, indexed *result) {
    return steps_run(editor->scratch, formation, draws, &result->objects) &&
           objects_index(editor->scratch, &result->objects, &result->index);
}

static bool gather_draws(const editor *editor, draws *draws) {
    const object_list *objects = &editor->plan->objects;
    *draws = (struct draws){editor->old->model.seed, editor->plan->rerolled, {0}};
    for (size_t i = 0; i < objects->count; i++)
        if (objects->items[i].draw > 0 || draws->stretches.count > 0)
            TRY(table_set(editor->scratch, &draws->objects, object_key(objects->items[i].id),
                          objects->items[i].draw));
    return true;
}

static bool is_in_pinned_stretch(const formation_plan *plan, const object *object) {
    for (size_t i = 0; i < plan->pinned.count; i++)
        if (stretch_holds(&plan->pinned.items[i], object)) return true;
    return false;
}

static bool gather_removed(const editor *editor, table *removed) {
    const formation_plan *plan = editor->plan;
    for (size_t i = 0; i < plan->removed.count; i++)
        if (plan->removed.items[i].cause == REMOVED_BY_EDIT)
            TRY(table_set(editor->scratch, removed, object_key(plan->removed.items[i].id), 0));
    return true;
}

/* Puts the objects in the plan and guards them. One that is back is no longer listed as removed. */
static bool adopt(const editor *editor, object_list objects) {
    formation_plan *plan = editor->plan;
    table present = {0};
    size_t kept = 0;
    TRY(objects_index(editor->scratch, &objects, &present));
    for (size_t i = 0; i < plan->removed.count; i++)
        if (table_get(&present, object_key(plan->removed.items[i].id)) == TABLE_NONE)
            plan->removed.items[kept++] = plan->removed.items[i];
    plan->removed.count = kept;
    plan->objects = objects;
    TRY(formation_finish(editor->level, plan));
    for (size_t i = 0; i < plan->objects.count; i++) plan->objects.items[i].is_fixed = false;
    return true;
}

static bool is_redrawn(const editor *editor, size_t index) {
    const object *object = &editor->plan->objects.items[index];
    return editor->is_named[index] && !object->is_pinned && object->id.batch > 0;
}

static uint64_t hash_of(const formation *formation, const object *object) {
    uint64_t hash = object_hash(object_form(formation, object)->hash, object), tags = 0;
    for (size_t i = 0; i < formation->tags.count; i++)
        if (object->tags >> i & 1) tags += hash_text(0, formation->tags.items[i]);
    return hash_integer(hash, tags);
}

static uint64_t hash_of_all(const formation *formation, const object_list *objects) {
    uint64_t sum = 0;
    for (size_t i = 0; i < objects->count; i++) sum += hash_of(formation, &objects->items[i]);
    return sum;
}

bool edit_reroll(editor *editor) {
    formation_plan *plan = editor->plan;
    arena *arena = &editor->level->arena;
    uint32_t draw = editor->stretch.draw = (uint32_t)(editor->edit->seed % (INT32_MAX - 1)) + 1;
    indexed old = {plan->objects, {0}}, fresh = {0};
    object_list merged = {0};
    table removed = {0};
    draws draws;
    if (editor->is_stretch) TRY(LIST_PUSH(arena, plan->rerolled, editor->stretch));
    TRY(gather_draws(editor, &draws) && gather_removed(editor, &removed) &&
        objects_index(editor->scratch, &old.objects, &old.index));
    for (size_t i = 0; i < old.objects.count; i++)
        if (is_redrawn(editor, i))
            TRY(table_set(editor->scratch, &draws.objects, object_key(old.objects.items[i].id), draw));
    TRY(rerun(editor, editor->formation, &draws, &fresh) && LIST_RESERVE(arena, merged, old.objects.count + 1));

    for (size_t i = 0; i < old.objects.count; i++) {
        object kept = old.objects.items[i];
        kept.is_fixed = true;
        if (is_redrawn(editor, i)) {
            uint32_t drawn = table_get(&fresh.index, object_key(kept.id));
            if (drawn >= fresh.objects.count) continue;
            if (!is_in_pinned_stretch(plan, &fresh.objects.items[drawn])) kept = fresh.objects.items[drawn];
        }
        merged.items[merged.count++] = kept;
    }
    for (size_t i = 0; editor->is_stretch && i < fresh.objects.count; i++) {
        const object *drawn = &fresh.objects.items[i];
        if (stretch_holds(&editor->stretch, drawn) && !find(&old, drawn->id) &&
            !is_in_pinned_stretch(plan, drawn) && table_get(&removed, object_key(drawn->id)) == TABLE_NONE)
            TRY(LIST_PUSH(arena, merged, *drawn));
    }
    TRY(adopt(editor, merged));
    if (hash_of_all(editor->formation, &plan->objects) == hash_of_all(editor->formation, &old.objects))
        warn(editor->context,
             "%s: the reroll changed nothing, as what is there is pinned or owes nothing to chance; add a range or "
             "a jitter",
             editor->level->recipe->path);
    return true;
}

/* Gives an object of the old recipe the new one's numbers for its model and tags. */
static bool carry_over(const editor *editor, object *object) {
    const formation *before = editor->old->recipe->prepared, *now = editor->formation;
    const form *form = object_form(before, object);
    uint32_t tags = object->tags;
    object->tags = 0;
    for (size_t i = 0; i < before->tags.count; i++)
        for (size_t k = 0; (tags >> i & 1) && k < now->tags.count; k++)
            if (text_equals_loosely(before->tags.items[i], now->tags.items[k])) object->tags |= 1u << k;
    for (object->form = 0; object->form < now->stock.forms.count; object->form++)
        if (object_form(now, object)->hash == form->hash) return true;
    return fail(editor->context, MW_ERROR_RULES, "%s would lose its model \"%s\"; swap, unpin or remove it first",
                object_id_text(object->id).text, form->label);
}

static bool keep(const editor *editor, object object, object_list *merged) {
    object.is_fixed = object.is_pinned;
    return carry_over(editor, &object) && LIST_PUSH(&editor->level->arena, *merged, object);
}

/* The steps are run with the old options and with the new. An object that both make alike stays as it is now. */
bool edit_settings(editor *editor) {
    static const char *const way_options[] = {"clearance", "steering", "speed", NULL};
    const formation *before = editor->old->recipe->prepared, *now = editor->formation;
    formation_plan *plan = editor->plan;
    if (!plan->is_edited) return formation_plan_level(editor->level);
    indexed old = {plan->objects, {0}}, base = {0}, fresh = {0};
    object_list merged = {0};
    table removed = {0};
    draws draws;
    size_t undone = 0;
    TRY(gather_draws(editor, &draws) && gather_removed(editor, &removed) &&
        objects_index(editor->scratch, &old.objects, &old.index) && rerun(editor, before, &draws, &base));
    if (now->options->code) draws.seed = editor->level->model.seed = now->genome.seed;
    TRY(rerun(editor, now, &draws, &fresh) && LIST_RESERVE(&editor->level->arena, merged, fresh.objects.count + 1));

    bool is_alike = base.objects.count == fresh.objects.count;
    for (size_t i = 0; i < fresh.objects.count; i++) {
        const object *drawn = &fresh.objects.items[i], *was = find(&base, drawn->id),
                     *current = find(&old, drawn->id);
        bool is_same = was && hash_of(before, was) == hash_of(now, drawn);
        is_alike &= is_same;
        if (current && (is_same || current->is_pinned)) {
            TRY(keep(editor, *current, &merged));
        } else if (!is_in_pinned_stretch(plan, drawn) && table_get(&removed, object_key(drawn->id)) == TABLE_NONE) {
            undone += current && was &&
                      vec3_distance(current->position, was->position) + (current->form != was->form) > 0;
            TRY(LIST_PUSH(&editor->level->arena, merged, *drawn));
        }
    }
    for (size_t i = 0; i < old.objects.count; i++) {
        const object *current = &old.objects.items[i];
        if (!find(&fresh, current->id) && (current->is_pinned || !find(&base, current->id)))
            TRY(keep(editor, *current, &merged));
    }
    if (undone > 0)
        warn(editor->context,
             "%s: the setting puts back %zu objects that were moved or swapped; pin those that must stay",
             editor->level->recipe->path, undone);
    if (!is_alike || before->length != now->length || edit_changes(editor->level, editor->old, way_options))
        plan->way.count = 0;
    return adopt(editor, merged);
}

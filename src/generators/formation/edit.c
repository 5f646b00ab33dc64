/* Edits name objects by id, by a stretch of the way, or by a rectangle as seen from above. */
#include "generators/formation/edit.h"

#include "base/text.h"

#include <string.h>

#define COPY_LIST(arena, list)                                                                                     \
    ((list).capacity = (list).count,                                                                               \
     ((list).items = arena_copy(arena, (list).items, (list).count, sizeof *(list).items)) != NULL)

static bool copy_plan(editor *editor) {
    arena *arena = &editor->level->arena;
    formation_plan *plan = editor->plan = arena_copy(arena, editor->old->plan, 1, sizeof *plan);
    editor->level->plan = plan;
    return plan && COPY_LIST(arena, plan->objects) && COPY_LIST(arena, plan->removed) &&
           COPY_LIST(arena, plan->rerolled) && COPY_LIST(arena, plan->pinned) &&
           (plan->way.points = arena_copy(arena, plan->way.points, plan->way.count, sizeof(vec3)));
}

/* "100..200" is metres down, and "-200..-100" is the same by height. */
static bool parse_stretch(const char *text, stretch *stretch) {
    const char *dots = strstr(text, "..");
    char first[64] = "";
    double from, to;
    TRY(dots && dots - text < (ptrdiff_t)sizeof first);
    text_append(first, sizeof first, "%.*s", (int)(dots - text), text);
    TRY(number_parse(first, &from) && number_parse(dots + 2, &to) &&
        greater(fabs(from), fabs(to)) <= FURTHEST_OBJECT);
    if (from <= 0 && to <= 0) from = -from, to = -to;
    *stretch = (struct stretch){lesser(from, to) + 0.0, greater(from, to) + 0.0, 0};
    return true;
}

static bool find_object(const editor *editor, size_t *index) {
    const object_list *objects = &editor->plan->objects;
    object_id id;
    if (!object_id_parse(editor->edit->target, &id))
        return fail(
            editor->context, MW_ERROR_USAGE,
            "\"%.80s\" is neither an object's id, such as o1_12_0, nor a stretch in metres, such as 100..200",
            editor->edit->target);
    for (*index = 0; *index < objects->count; ++*index)
        if (memcmp(&objects->items[*index].id, &id, sizeof id) == 0) return true;
    return fail(editor->context, MW_ERROR_USAGE, "the level has no object %s; the saved level lists the ids",
                editor->edit->target);
}

static bool find_unpinned(const editor *editor, size_t *index) {
    TRY(find_object(editor, index));
    return !editor->plan->objects.items[*index].is_pinned ||
           fail(editor->context, MW_ERROR_RULES, "%s is pinned; unpin it first", editor->edit->target);
}

static bool name_objects(editor *editor) {
    const edit *edit = editor->edit;
    const object_list *objects = &editor->plan->objects;
    size_t count = 0, index;
    TRY(ALLOCATE(editor->scratch, editor->is_named, objects->count));
    editor->is_stretch = edit->target && parse_stretch(edit->target, &editor->stretch);
    if (edit->target && !editor->is_stretch) {
        TRY((edit->verb == EDIT_PIN || edit->verb == EDIT_UNPIN ? find_object : find_unpinned)(editor, &index));
        editor->is_named[index] = true;
        return true;
    }
    for (size_t i = 0; i < objects->count; i++) {
        const object *object = &objects->items[i];
        count += editor->is_named[i] = editor->is_stretch
                                           ? stretch_holds(&editor->stretch, object)
                                           : area_holds(edit->area, object->position.x, object->position.z);
    }
    if (count > 0 || (editor->is_stretch && editor->stretch.from <= editor->formation->length)) return true;
    return fail(editor->context, MW_ERROR_USAGE, "no object is there; name a stretch within 0..%s",
                number_rounded(editor->formation->length).text);
}

static bool pin(editor *editor, bool is_pinned) {
    formation_plan *plan = editor->plan;
    for (size_t i = 0; i < plan->objects.count; i++)
        if (editor->is_named[i]) plan->objects.items[i].is_pinned = is_pinned;
    if (!editor->is_stretch) return true;
    if (is_pinned) return LIST_PUSH(&editor->level->arena, plan->pinned, editor->stretch);
    stretch_list left = {0};
    for (size_t i = 0; i < plan->pinned.count; i++) {
        stretch was = plan->pinned.items[i], freed = editor->stretch;
        if (was.from < freed.from)
            TRY(LIST_PUSH(&editor->level->arena, left, (stretch){was.from, lesser(was.to, freed.from - 1e-6), 0}));
        if (was.to > freed.to)
            TRY(LIST_PUSH(&editor->level->arena, left, (stretch){greater(was.from, freed.to + 1e-6), was.to, 0}));
    }
    plan->pinned.count = 0;
    for (size_t i = 0; i < left.count; i++)
        if (left.items[i].from <= left.items[i].to)
            TRY(LIST_PUSH(&editor->level->arena, plan->pinned, left.items[i]));
    return true;
}

static bool remove_named(editor *editor) {
    object_list *objects = &editor->plan->objects;
    size_t kept = 0;
    for (size_t i = 0; i < objects->count; i++) {
        if (editor->is_named[i] && !objects->items[i].is_pinned)
            TRY(LIST_PUSH(&editor->level->arena, editor->plan->removed,
                          (removal){objects->items[i].id, REMOVED_BY_EDIT}));
        else
            objects->items[kept++] = objects->items[i];
    }
    objects->count = kept;
    return true;
}

static bool find_model(const editor *editor, const char *name, object *object) {
    random_stream random = {editor->edit->seed, 0};
    if (!stock_find(editor->context, &editor->formation->stock, name, &object->form)) {
        editor->context->error.status = MW_ERROR_USAGE;
        return false;
    }
    object->form =
        (uint16_t)(object->form + random_below(&random, object_form(editor->formation, object)->variant_count));
    return true;
}

static bool put_at(const editor *editor, object *object) {
    object->position = vec3_from_doubles(editor->edit->numbers);
    if (editor->edit->number_count != 3 || vec3_length(object->position) > FURTHEST_OBJECT)
        return fail(editor->context, MW_ERROR_USAGE, "give the place as X,Y,Z, where Y is below 0 down the way");
    object_settle(object);
    return true;
}

/* What is done by hand is refused if it breaks a guard, and not repaired. */
static bool change_by_hand(editor *editor) {
    const edit *edit = editor->edit;
    object_list *objects = &editor->plan->objects;
    if (edit->verb == EDIT_ADD) {
        object added = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}, .id = {0, editor->plan->added++, 0}};
        for (size_t i = 0; i < objects->count; i++) /* a plan that was changed by hand may have lost count */
            if (objects->items[i].id.batch == 0 && objects->items[i].id.layer >= added.id.layer)
                added.id.layer = objects->items[i].id.layer + 1;
        TRY(find_model(editor, edit->target, &added) && put_at(editor, &added) &&
            limits_admit(editor->context, editor->formation, editor->formation->options->source,
                         (double)objects->count + 1, 0) &&
            LIST_PUSH(&editor->level->arena, *objects, added));
    } else {
        size_t index;
        TRY(find_unpinned(editor, &index));
        TRY(edit->verb == EDIT_MOVE ? put_at(editor, &objects->items[index])
                                    : find_model(editor, edit->value, &objects->items[index]));
    }
    return edit_verify(editor->level);
}

static bool apply(editor *editor) {
    edit_verb verb = editor->edit->verb;
    TRY(copy_plan(editor));
    if (verb == EDIT_SET) return edit_settings(editor);
    if (verb == EDIT_DIAL) return fail(editor->context, MW_ERROR_USAGE, "a formation's objects have no dials");
    editor->plan->is_edited = true;
    if (verb == EDIT_MOVE || verb == EDIT_ADD || verb == EDIT_SWAP) return change_by_hand(editor);
    TRY(name_objects(editor));
    return verb == EDIT_REROLL   ? edit_reroll(editor)
           : verb == EDIT_REMOVE ? remove_named(editor)
                                 : pin(editor, verb == EDIT_PIN);
}

bool formation_edit(level *edited, const level *old, const struct edit *edit) {
    arena scratch = arena_make(edited->arena.context);
    bool is_edited =
        apply(&(editor){edited, old, edit, scratch.context, &scratch, .formation = edited->recipe->prepared});
    arena_free(&scratch);
    return is_edited;
}

void formation_propose_reroll(const level *level, double share, random_stream *random, char *place, size_t size) {
    double length = ((const formation *)level->recipe->prepared)->length;
    double middle = random_between(random, 0, length), reach = share * length / 2;
    text_append(place, size, "%s..%s", number_text(floor(greater(middle - reach, 0))).text,
                number_text(ceil(middle + reach)).text);
}

/* The generator's `edit`: finds what an edit names, has it carried out, and verifies the result. */
#include "base/text.h"
#include "generators/modules/edit/fixtures.h"
#include "generators/modules/edit/verbs.h"

/* What is drawn may leave no room for the props, or break the navmesh, where another draw would not. */
enum { DRAWS = 3 };

/* A piece, a prop or a marker of the level. */
typedef struct target {
    bool is_piece;
    fixture_kind kind;
    uint32_t index;
} target;

static int32_t find_placement(const editor *editor, const char *id) {
    uint64_t number;
    bool is_id = text_lower(*id) == 'm' && number_parse_unsigned(id + 1, &number) && number < INT32_MAX;
    return is_id ? editor_find(editor, (uint32_t)number) : -1;
}

static bool find_target(const editor *editor, const char *id, target *target) {
    int32_t index = find_placement(editor, id);
    *target = (struct target){.is_piece = index >= 0, .index = (uint32_t)index};
    if (target->is_piece) return true;
    for (target->kind = FIXTURE_PROP; target->kind <= FIXTURE_MARKER; target->kind++) {
        fixture_span span = fixtures_of(editor, target->kind);
        for (target->index = 0; target->index < span.count; target->index++)
            if (text_equals_loosely(fixture_id(editor->kit, target->kind, &span.items[target->index]).text, id))
                return true;
    }
    bool is_landmark = text_equals_loosely(id, "start") || text_equals_loosely(id, "goal") ||
                       text_starts_loosely(id, "key") || text_starts_loosely(id, "gate");
    return fail(editor->context, MW_ERROR_USAGE, "%s",
                is_landmark
                    ? "the start, the goal, keys and gates follow from the pieces; edit the piece that it is in"
                    : "the level has no piece, prop or marker of that id; ids are such as m12, p3 and enemy_0");
}

static int32_t kit_piece_named(const kit *kit, const char *name) {
    for (int32_t p = 0; p < (int32_t)kit->piece_count; p++)
        if (text_equals_loosely(kit->pieces[p].name, name)) return p;
    return -1;
}

static bool refuse_name(const editor *editor, const char *name, bool may_be_fixture) {
    const kit *kit = editor->kit;
    char known[400] = "";
    for (size_t i = 0; i < kit->piece_count; i++)
        text_append(known, sizeof known, "%s%s", i ? ", " : "", kit->pieces[i].name);
    for (size_t i = 0; may_be_fixture && i < kit->options->props.count; i++)
        text_append(known, sizeof known, ", %s", kit->dressing->props[i].name);
    for (size_t i = 0; may_be_fixture && i < kit->options->markers.count; i++)
        text_append(known, sizeof known, ", %s", kit->options->markers.items[i].type);
    return fail(editor->context, MW_ERROR_USAGE, "the recipe has no \"%.64s\"; it has %s", name, known);
}

static bool add(editor *editor, const edit *edit) {
    const kit *kit = editor->kit;
    int32_t piece = kit_piece_named(kit, edit->target), host = -1;
    size_t length = strcspn(edit->value, ":");
    if (edit->number_count == 0) {
        const char *id = text_copy_span(editor->arena, edit->value, length);
        TRY(id);
        if ((host = find_placement(editor, id)) < 0)
            return fail(editor->context, MW_ERROR_USAGE, "the level has no piece \"%.64s\"", id);
    }
    if (piece >= 0 && host >= 0) {
        TRY(attach_piece(editor, (uint32_t)piece, (uint32_t)host,
                         edit->value[length] ? edit->value + length + 1 : NULL));
        editor_record_figures(editor);
        return true;
    }
    for (uint32_t i = 0; i < kit->options->props.count; i++)
        if (text_equals_loosely(kit->dressing->props[i].name, edit->target))
            return fixtures_add(editor, FIXTURE_PROP, i, edit, host);
    for (uint32_t i = 0; i < kit->options->markers.count; i++)
        if (text_equals_loosely(kit->options->markers.items[i].type, edit->target))
            return fixtures_add(editor, FIXTURE_MARKER, i, edit, host);
    return piece < 0 ? refuse_name(editor, edit->target, true)
                     : fail(editor->context, MW_ERROR_USAGE, "a piece is attached to a socket: PIECE=ID:SOCKET");
}

static bool remove_piece(editor *editor, uint32_t index) {
    if (index == 0 || editor->roles[index].is_closer)
        return fail(editor->context, MW_ERROR_RULES, "%s %s", editor_label(editor, index).text,
                    index == 0 ? "is the start, which a level must have"
                               : "closes a socket that must not be left open; swap it instead");
    editor->roles[index].is_gone = true;
    return remove_pieces(editor);
}

static bool change_piece(editor *editor, const edit *edit, uint32_t index) {
    if (edit->verb == EDIT_MOVE)
        return fail(editor->context, MW_ERROR_USAGE,
                    "a piece is held by its sockets; set a dial of one before it instead");
    if (editor->roles[index].is_pinned)
        return fail(editor->context, MW_ERROR_RULES, "%s %s pinned; unpin that first",
                    editor_label(editor, index).text,
                    editor->plan.placements[index].is_pinned ? "is" : "holds a prop or a marker that is");
    if (edit->verb == EDIT_REROLL) return reroll_piece(editor, index);
    if (edit->verb == EDIT_SWAP) {
        int32_t piece = kit_piece_named(editor->kit, edit->value);
        TRY(piece >= 0 ? swap_piece(editor, index, (uint32_t)piece) : refuse_name(editor, edit->value, false));
    } else {
        TRY(edit->verb == EDIT_DIAL ? dial_piece(editor, index, edit->part, edit->numbers[0])
                                    : remove_piece(editor, index));
    }
    editor_record_figures(editor);
    return true;
}

static bool change_fixture(editor *editor, const edit *edit, target target) {
    if (edit->verb == EDIT_SWAP || edit->verb == EDIT_DIAL)
        return fail(editor->context, MW_ERROR_USAGE,
                    "a prop or a marker can be moved, removed, rerolled or pinned");
    if (edit->verb == EDIT_MOVE) return fixtures_move(editor, target.kind, target.index, edit, -1);
    if (fixtures_of(editor, target.kind).items[target.index].is_pinned)
        return fail(editor->context, MW_ERROR_RULES, "it is pinned; unpin it first");
    return fixtures_drop(editor, target.kind, target.index, edit->verb == EDIT_REMOVE);
}

static bool is_pinning(const edit *edit) {
    return edit->verb == EDIT_PIN || edit->verb == EDIT_UNPIN;
}

/* The editor's plans have their own placements. */
static void pin(editor *editor, const edit *edit, target target) {
    if (target.is_piece)
        ((placement *)editor->plan.placements)[target.index].is_pinned = edit->verb == EDIT_PIN;
    else
        fixtures_of(editor, target.kind).items[target.index].is_pinned = edit->verb == EDIT_PIN;
}

/* Pins, unpins or removes all that is in the area. */
static bool change_area(editor *editor, const edit *edit) {
    size_t pieces = 0, fixtures = 0;
    for (uint32_t i = 0; i < editor->plan.count; i++) {
        role *role = &editor->roles[i];
        if (!editor_is_in(editor, i, edit->area)) continue;
        role->is_gone = edit->verb == EDIT_REMOVE && !role->is_anchor && !role->is_held && !role->is_closer;
        if (is_pinning(edit)) pin(editor, edit, (target){.is_piece = true, .index = i});
        pieces += role->is_gone || is_pinning(edit);
    }
    for (fixture_kind kind = FIXTURE_PROP; kind <= FIXTURE_MARKER; kind++) {
        for (size_t i = fixtures_of(editor, kind).count; i-- > 0;) {
            const fixture *fixture = &fixtures_of(editor, kind).items[i];
            if (!area_holds(edit->area, fixture->position.x, fixture->position.z) ||
                (!is_pinning(edit) && fixture->is_pinned))
                continue;
            fixtures++;
            if (is_pinning(edit)) pin(editor, edit, (target){.kind = kind, .index = (uint32_t)i});
            TRY(is_pinning(edit) || fixtures_drop(editor, kind, i, true));
        }
    }
    if (pieces + fixtures == 0)
        return fail(editor->context, MW_ERROR_RULES, "that rectangle holds nothing that this could change");
    if (is_pinning(edit) || pieces == 0) return true;
    TRY(remove_pieces(editor));
    editor_record_figures(editor);
    return true;
}

static bool change(editor *editor, const plan *old, const edit *edit) {
    plan plan;
    target target;
    TRY(plan_copy(editor->arena, editor->kit, old, &plan));
    plan.next_ids = plan_next_ids(old);
    TRY(editor_open(editor, &plan));
    if (edit->verb == EDIT_ADD) return add(editor, edit);
    if (!edit->target)
        return edit->verb == EDIT_REROLL ? reroll_area(editor, &edit->area) : change_area(editor, edit);
    TRY(find_target(editor, edit->target, &target));
    if (!is_pinning(edit))
        return target.is_piece ? change_piece(editor, edit, target.index) : change_fixture(editor, edit, target);
    pin(editor, edit, target);
    return true;
}

static bool finish(editor *editor, level *edited, const level *old, const edit *edit) {
    const next_ids *next = &editor->plan.next_ids;
    bool has_new_agent =
        edit->verb == EDIT_SET && edit_changes(edited, old, (const char *const[]){"navmesh", NULL});
    plan *result;
    lineage lineage;
    TRY(editor_find_lineage(editor, &lineage) &&
        (is_pinning(edit) || fixtures_carry(editor, &lineage, has_new_agent)));
    if (next->pieces >= INT32_MAX || next->props >= INT32_MAX || next->markers >= INT32_MAX)
        return fail(editor->context, MW_ERROR_LIMIT, "the level has used up its ids");
    TRY(ALLOCATE(&edited->arena, result, 1) && plan_copy(&edited->arena, editor->kit, &editor->plan, result));
    edited->plan = result;
    if (is_pinning(edit)) return true;
    if (edit->verb != EDIT_SET && !result->is_from_file) result->is_settled = lineage.is_unchanged;
    bool is_sound = edit_verify(edited);
    result->is_settled = NULL, result->is_from_file = false;
    return is_sound;
}

bool modules_edit(level *edited, const level *old, const edit *edit) {
    context *context = edited->arena.context;
    for (uint64_t draw = 0;; draw++) {
        arena scratch = arena_make(context);
        editor editor = {.arena = &scratch,
                         .context = context,
                         .kit = edited->recipe->prepared,
                         .seed = hash_integer(edit->seed, draw)};
        bool is_changed =
            edit->verb == EDIT_SET ? apply_settings(&editor, edited, old, edit) : change(&editor, old->plan, edit);
        bool is_done = is_changed && finish(&editor, edited, old, edit);
        arena_free(&scratch);
        if (is_done || !is_changed || edit->verb != EDIT_REROLL || context->error.status != MW_ERROR_RULES ||
            draw + 1 == DRAWS)
            return is_done;
        context_clear(context);
    }
}

#include "generators/modules/edit/fixtures.h"

#include "base/text.h"

#include <stdlib.h>

fixture_span fixtures_of(const editor *editor, fixture_kind kind) {
    const plan *plan = &editor->first;
    return kind == FIXTURE_PROP ? (fixture_span){(fixture *)plan->props, plan->prop_count}
                                : (fixture_span){(fixture *)plan->markers, plan->marker_count};
}

static void set_fixtures(plan *plan, fixture_kind kind, const fixture *items, size_t count) {
    if (kind == FIXTURE_PROP)
        plan->props = items, plan->prop_count = count;
    else
        plan->markers = items, plan->marker_count = count;
}

label fixture_id(const kit *kit, fixture_kind kind, const fixture *fixture) {
    label id = {""};
    if (kind == FIXTURE_PROP)
        text_append(id.text, sizeof id.text, "p%u", fixture->id);
    else
        text_append(id.text, sizeof id.text, "%.80s_%u", kit->options->markers.items[fixture->entry].type,
                    fixture->id);
    return id;
}

/* Adds to the number that the level must have of that entry. */
static bool change_figure(editor *editor, fixture_kind kind, uint32_t entry, int32_t change) {
    const kit *kit = editor->kit;
    bool is_prop = kind == FIXTURE_PROP, differs = false;
    size_t count = is_prop ? kit->options->props.count : kit->options->markers.count;
    int32_t (*wanted)(const struct kit *, const plan *, size_t) = is_prop ? plan_wanted_props : plan_wanted_markers;
    int32_t *counts;
    TRY(ALLOCATE(editor->arena, counts, count));
    for (size_t i = 0; i < count; i++) {
        counts[i] = (int32_t)greater(wanted(kit, &editor->plan, i) + (i == entry ? change : 0), 0);
        differs |= counts[i] != wanted(kit, &(plan){0}, i);
    }
    *(is_prop ? &editor->plan.figures.props : &editor->plan.figures.markers) = differs ? counts : NULL;
    return true;
}

bool fixtures_drop(editor *editor, fixture_kind kind, size_t index, bool is_for_good) {
    fixture_span span = fixtures_of(editor, kind);
    uint32_t entry = span.items[index].entry;
    memmove(span.items + index, span.items + index + 1, (span.count - index - 1) * sizeof *span.items);
    set_fixtures(&editor->first, kind, span.items, span.count - 1);
    return !is_for_good || change_figure(editor, kind, entry, -1);
}

/* Finds the fixture a place among all others. `host` is the piece that the edit names, or -1 for its numbers. */
static bool put(editor *editor, fixture_kind kind, fixture *fixture, const edit *edit, int32_t host, vec3 facing) {
    snapper snapper;
    const double *numbers = edit->numbers;
    if (host < 0 && edit->number_count < 2)
        return fail(editor->context, MW_ERROR_USAGE, "a place is X,Z or X,Y,Z or X,Y,Z,YAW");
    TRY(snapper_open(&snapper, editor));
    for (fixture_kind other = FIXTURE_PROP; other <= FIXTURE_MARKER; other++) {
        fixture_span span = fixtures_of(editor, other);
        for (size_t i = 0; i < span.count; i++)
            if (&span.items[i] != fixture) TRY(LIST_PUSH(editor->arena, snapper.lists[other], span.items[i]));
    }
    if (edit->number_count == 4) {
        affine turn = affine_rigid((vec3){0}, quat_from_vector((vec3){0, fmod(numbers[3], 360) * DEGREE, 0}));
        facing = vec3_scale(turn.z, kind == FIXTURE_PROP ? 1 : -1);
    }
    vec3 point = edit->number_count == 2 ? (vec3){numbers[0], 0, numbers[1]} : vec3_from_doubles(numbers);
    if (host >= 0) fixture->host = (uint32_t)host;
    const char *problem = host >= 0 ? snap_anywhere(&snapper, kind, fixture)
                                    : snap_to_level(&snapper, kind, fixture, point, edit->number_count > 2, facing);
    return !problem || fail(editor->context, MW_ERROR_RULES, "it %s", problem);
}

/* A prop faces along its +Z, and a marker along its -Z. */
static vec3 facing_of(fixture_kind kind, const affine *frame) {
    return vec3_scale(frame->z, kind == FIXTURE_PROP ? 1 : -1);
}

bool fixtures_move(editor *editor, fixture_kind kind, size_t index, const edit *edit, int32_t host) {
    fixture *fixture = &fixtures_of(editor, kind).items[index];
    affine frame = affine_rigid(fixture->position, fixture->rotation);
    return put(editor, kind, fixture, edit, host, facing_of(kind, &frame));
}

bool fixtures_add(editor *editor, fixture_kind kind, uint32_t entry, const edit *edit, int32_t host) {
    fixture_span span = fixtures_of(editor, kind);
    next_ids *next = &editor->plan.next_ids;
    fixture *items;
    TRY(ALLOCATE(editor->arena, items, span.count + 1));
    for (size_t i = 0; i < span.count; i++) items[i] = span.items[i];
    items[span.count] = (fixture){.entry = entry, .id = kind == FIXTURE_PROP ? next->props++ : next->markers++};
    set_fixtures(&editor->first, kind, items, span.count + 1);
    return put(editor, kind, &items[span.count], edit, host, (vec3){0}) && change_figure(editor, kind, entry, 1);
}

typedef struct carrier {
    editor *editor;
    snapper snapper;
    const lineage *lineage;
    LIST(uint32_t) changed; /* placements of the latest plan */
    bool has_new_agent;
} carrier;

static bool can_stay(carrier *carrier, fixture_kind kind, const fixture *fixture) {
    snapper *snapper = &carrier->snapper;
    TRY(!snap_vet_host(snapper, kind, fixture));
    if (kind == FIXTURE_MARKER) return !snap_vet_distances(snapper, fixture);
    for (size_t i = 0; i < carrier->changed.count; i++)
        TRY(!snap_meets_piece(snapper, fixture, carrier->changed.items[i]));
    return !carrier->has_new_agent || !snap_obstructs(snapper, fixture);
}

/* It keeps its place within a host that has moved, and its place in the world if the host was swapped. */
static bool can_follow(carrier *carrier, fixture_kind kind, fixture *fixture, const placement *old) {
    const placement *now = &carrier->editor->plan.placements[fixture->host];
    affine frame = affine_rigid(fixture->position, fixture->rotation);
    if (now->piece == old->piece) {
        affine before = affine_rigid(old->position, old->rotation),
               after = affine_rigid(now->position, now->rotation);
        affine undo = affine_inverse_rigid(&before), local = affine_multiply(&undo, &frame);
        frame = affine_multiply(&after, &local);
    }
    vec3 point = kind == FIXTURE_PROP
                     ? affine_point(&frame, box3_centre(prop_box(carrier->editor->kit, fixture).box))
                     : frame.origin;
    return !snap_to_host(&carrier->snapper, kind, fixture, point, facing_of(kind, &frame));
}

/* Those in unchanged pieces have the first claim to their places, and then the rest follow their hosts. */
static bool carry_kind(carrier *carrier, fixture_kind kind, bool of_unchanged) {
    const editor *editor = carrier->editor;
    fixture_span span = fixtures_of(editor, kind);
    for (size_t i = 0; i < span.count; i++) {
        fixture fixture = span.items[i];
        const placement *old = &editor->first.placements[fixture.host];
        int32_t host = carrier->lineage->successors[fixture.host];
        if ((host >= 0 && carrier->lineage->is_unchanged[host]) != of_unchanged) continue;
        fixture.host = (uint32_t)host;
        if (host >= 0 &&
            (of_unchanged ? can_stay(carrier, kind, &fixture) : can_follow(carrier, kind, &fixture, old)))
            TRY(LIST_PUSH(editor->arena, carrier->snapper.lists[kind], fixture));
        else if (fixture.is_pinned)
            return fail(editor->context, MW_ERROR_RULES, "that would lose the pinned %s; unpin it first",
                        fixture_id(editor->kit, kind, &fixture).text);
    }
    return true;
}

static int compare_ids(const void *left, const void *right) {
    const fixture *a = left, *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

bool fixtures_carry(editor *editor, const lineage *lineage, bool has_new_agent) {
    carrier carrier = {.editor = editor, .lineage = lineage, .has_new_agent = has_new_agent};
    if (!editor->kit->dressing) return true;
    TRY(snapper_open(&carrier.snapper, editor));
    for (uint32_t i = 0; i < editor->plan.count; i++)
        if (!lineage->is_unchanged[i]) TRY(LIST_PUSH(editor->arena, carrier.changed, i));
    TRY(carry_kind(&carrier, FIXTURE_PROP, true) && carry_kind(&carrier, FIXTURE_MARKER, true) &&
        carry_kind(&carrier, FIXTURE_PROP, false) && carry_kind(&carrier, FIXTURE_MARKER, false));
    for (fixture_kind kind = FIXTURE_PROP; kind <= FIXTURE_MARKER; kind++) {
        fixture_list *list = &carrier.snapper.lists[kind];
        if (list->count > 1) qsort(list->items, list->count, sizeof *list->items, compare_ids);
        set_fixtures(&editor->plan, kind, list->items, list->count);
    }
    return dressing_complete(editor->arena, editor->kit, editor->seed, &editor->plan);
}

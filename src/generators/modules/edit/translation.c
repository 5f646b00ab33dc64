#include "generators/modules/edit/translation.h"

#include "base/text.h"
#include "generators/modules/edit/fixtures.h"

typedef struct translator {
    arena *arena;
    const kit *kit, *before;
    const plan *old;
    plan *plan;
    int32_t *successors; /* for each old placement, or -1 */
} translator;

static bool are_twins(const piece *a, const piece *b) {
    return a->hash == b->hash && strcmp(a->options->file, b->options->file) == 0 &&
           a->rig.dials.count == b->rig.dials.count && a->sockets.count == b->sockets.count;
}

int32_t kit_find_twin(const kit *kit, const piece *piece) {
    for (int32_t p = 0; p < (int32_t)kit->piece_count; p++)
        if (are_twins(&kit->pieces[p], piece)) return p;
    return -1;
}

/* A recipe may list one model twice, with other dials. */
static int32_t new_piece(const translator *translator, uint32_t old) {
    const piece *piece = &translator->before->pieces[old];
    bool is_in_place = old < translator->kit->piece_count && are_twins(&translator->kit->pieces[old], piece);
    return is_in_place ? (int32_t)old : kit_find_twin(translator->kit, piece);
}

static size_t entry_count(const kit *kit, fixture_kind kind) {
    return kind == FIXTURE_PROP ? kit->options->props.count : kit->options->markers.count;
}

static bool entries_match(const translator *translator, fixture_kind kind, size_t entry, size_t old) {
    const modules_options *now = translator->kit->options, *was = translator->before->options;
    if (kind == FIXTURE_MARKER) return strcmp(now->markers.items[entry].type, was->markers.items[old].type) == 0;
    const prop_options *a = &now->props.items[entry], *b = &was->props.items[old];
    return strcmp(a->file, b->file) == 0 && a->scale == b->scale && a->mounting == b->mounting &&
           a->height == b->height;
}

/* Pairs the entries, and gives the number that the level must have of each new one: what edits by hand made it,
 * unless the recipe's count has changed. */
static bool match_entries(const translator *translator, fixture_kind kind, int32_t *new_entries, int32_t *counts) {
    int32_t (*wanted)(const kit *, const plan *, size_t) =
        kind == FIXTURE_PROP ? plan_wanted_props : plan_wanted_markers;
    size_t old_count = entry_count(translator->before, kind);
    const plan bare = {0};
    bool differs = false;
    for (size_t old = 0; old < old_count; old++) new_entries[old] = -1;
    for (size_t entry = 0; entry < entry_count(translator->kit, kind); entry++) {
        size_t old = 0;
        while (old < old_count && (new_entries[old] >= 0 || !entries_match(translator, kind, entry, old))) old++;
        counts[entry] = wanted(translator->kit, &bare, entry);
        if (old == old_count) continue;
        new_entries[old] = (int32_t)entry;
        if (counts[entry] != wanted(translator->before, &bare, old)) continue;
        differs |= counts[entry] != wanted(translator->before, translator->old, old);
        counts[entry] = wanted(translator->before, translator->old, old);
    }
    return differs;
}

static bool translate_fixtures(const translator *translator, fixture_kind kind) {
    bool is_prop = kind == FIXTURE_PROP;
    const fixture *old = is_prop ? translator->old->props : translator->old->markers;
    size_t old_count = is_prop ? translator->old->prop_count : translator->old->marker_count, count = 0;
    size_t entries = entry_count(translator->kit, kind);
    int32_t *new_entries, *counts, *claimed;
    fixture *kept;
    TRY(ALLOCATE(translator->arena, new_entries, entry_count(translator->before, kind)) &&
        ALLOCATE(translator->arena, counts, entries) && ALLOCATE(translator->arena, claimed, entries) &&
        ALLOCATE(translator->arena, kept, old_count));
    const int32_t *figures = match_entries(translator, kind, new_entries, counts) ? counts : NULL;
    for (size_t i = 0; i < old_count; i++) {
        int32_t entry = new_entries[old[i].entry];
        if (old[i].is_pinned &&
            (entry < 0 || translator->successors[old[i].host] < 0 || ++claimed[entry] > counts[entry]))
            return fail(translator->arena->context, MW_ERROR_RULES, "that would lose the pinned %s; unpin it first",
                        fixture_id(translator->before, kind, &old[i]).text);
    }
    for (size_t i = 0; i < old_count; i++) {
        int32_t entry = new_entries[old[i].entry], host = translator->successors[old[i].host];
        if (entry < 0 || host < 0 || (!old[i].is_pinned && ++claimed[entry] > counts[entry])) continue;
        kept[count] = old[i];
        kept[count].entry = (uint32_t)entry, kept[count++].host = (uint32_t)host;
    }
    plan *plan = translator->plan;
    if (is_prop)
        plan->props = kept, plan->prop_count = count, plan->figures.props = figures;
    else
        plan->markers = kept, plan->marker_count = count, plan->figures.markers = figures;
    return true;
}

/* Starts `plan` as a copy of `source`, with placements of its own. NULL on failure. */
static placement *begin(translator *translator, arena *arena, const level *edited, const level *old,
                        const plan *source, plan *plan) {
    *translator =
        (struct translator){arena, edited->recipe->prepared, old->recipe->prepared, old->plan, plan, NULL};
    placement *placements = arena_copy(arena, source->placements, source->count, sizeof *placements);
    *plan = *source;
    plan->placements = placements, plan->next_ids = plan_next_ids(old->plan);
    return placements && ALLOCATE(arena, translator->successors, translator->old->count) ? placements : NULL;
}

bool translate_plan(arena *arena, const level *edited, const level *old, plan *plan, bool *is_translated) {
    translator translator;
    placement *placements = begin(&translator, arena, edited, old, old->plan, plan);
    TRY(placements);
    *is_translated = false;
    for (int32_t i = 0; i < (int32_t)plan->count; i++) {
        int32_t piece = new_piece(&translator, placements[i].piece);
        if (piece < 0) return true;
        placements[i].piece = (uint32_t)piece, translator.successors[i] = i;
    }
    *is_translated = true;
    return translate_fixtures(&translator, FIXTURE_PROP) && translate_fixtures(&translator, FIXTURE_MARKER);
}

bool translate_afresh(arena *arena, const level *edited, const level *old, plan *plan) {
    translator translator;
    table index_of = {0};
    placement *placements = begin(&translator, arena, edited, old, edited->plan, plan);
    TRY(placements);
    for (uint32_t i = 0; i < plan->count; i++) {
        placements[i].id = TABLE_NONE;
        TRY(table_set(arena, &index_of, placement_fingerprint(translator.kit, &placements[i]), i));
    }
    for (size_t i = 0; i < translator.old->count; i++) {
        const placement *was = &translator.old->placements[i];
        int32_t index = translator.successors[i] =
            (int32_t)table_get(&index_of, placement_fingerprint(translator.before, was));
        if (index >= 0) placements[index].id = was->id, placements[index].is_pinned = was->is_pinned;
        if (index < 0 && was->is_pinned)
            return fail(arena->context, MW_ERROR_RULES,
                        "the level would be planned afresh, and lose the pinned %s %s; unpin it first",
                        translator.before->pieces[was->piece].name, placement_id(was).text);
    }
    for (size_t i = 0; i < plan->count; i++)
        if (placements[i].id == TABLE_NONE) placements[i].id = plan->next_ids.pieces++;
    return translate_fixtures(&translator, FIXTURE_PROP) && translate_fixtures(&translator, FIXTURE_MARKER);
}

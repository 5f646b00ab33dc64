/* Works out which sockets join which, and the fewest pieces that close each. */
#include "generators/modules/kit/draft.h"

#include "base/text.h"
#include "generators/modules/rules.h"

bool kit_types_join(const modules_options *options, const char *a, const char *b) {
    bool is_paired = false;
    for (size_t i = 0; i < options->joins.count; i++) {
        const char *const *pair = options->joins.items[i].items;
        for (int side = 0; side < 2; side++) {
            if (!text_equals_loosely(pair[side], a)) continue;
            if (text_equals_loosely(pair[1 - side], b)) return true;
            is_paired = true;
        }
    }
    return !is_paired && strcmp(a, b) == 0;
}

bool kit_sockets_fit(const kit *kit, const kit_socket *a, const kit_socket *b) {
    TRY(kit_types_join(kit->options, a->type, b->type));
    if (kit->options->has_loose_rims || kit->options->gap > 0) return true;
    if (a->profile < 0 || b->profile < 0)
        return socket_covers(a, b, PLANNING_COVER_SLACK) && socket_covers(b, a, PLANNING_COVER_SLACK);
    return a->profile == b->profile && (a->is_symmetric || a->is_mirrored != b->is_mirrored);
}

static bool is_same_kind(const kit *kit, const kit_socket *a, const kit_socket *b) {
    TRY(a->profile == b->profile && a->is_mirrored == b->is_mirrored && strcmp(a->type, b->type) == 0);
    for (const piece *piece = kit->pieces; a->profile < 0 && piece < kit->pieces + kit->piece_count; piece++)
        for (size_t s = 0; s < piece->sockets.count; s++)
            TRY(kit_sockets_fit(kit, a, &piece->sockets.items[s]) ==
                kit_sockets_fit(kit, b, &piece->sockets.items[s]));
    return true;
}

static bool sort_sockets(arena *arena, kit *kit) {
    for (piece *piece = kit->pieces; piece < kit->pieces + kit->piece_count; piece++) {
        for (kit_socket *socket = piece->sockets.items; socket < piece->sockets.items + piece->sockets.count;
             socket++) {
            for (socket->kind = 0; socket->kind < kit->kinds.count; socket->kind++)
                if (is_same_kind(kit, kit->kinds.items[socket->kind].example, socket)) break;
            if (socket->kind == kit->kinds.count)
                TRY(LIST_PUSH(arena, kit->kinds,
                              (socket_kind){.example = socket, .owner = piece, .closing_cost = NEVER}));
        }
    }
    return true;
}

static bool check_joins(context *context, const kit *kit) {
    const document *joins = document_find(kit->options->source, "joins");
    for (size_t i = 0; i < 2 * kit->options->joins.count; i++) {
        const char *type = kit->options->joins.items[i / 2].items[i % 2];
        char known[400] = "";
        bool is_known = false;
        for (size_t k = 0; k < kit->kinds.count; k++) {
            const char *other = kit->kinds.items[k].example->type;
            is_known |= text_equals_loosely(other, type);
            if (!strstr(known, other)) text_append(known, sizeof known, "%s%s", k ? ", " : "", other);
        }
        if (!is_known)
            return fail_at(context, joins->children.items[i / 2],
                           "no socket has the type \"%s\"; the kit's types are %s", type, known);
    }
    return true;
}

static bool list_ways(arena *arena, const kit *kit, socket_kind *kind) {
    for (uint32_t p = 0; p < kit->piece_count; p++) {
        const piece *piece = &kit->pieces[p];
        size_t first = kind->ways.count;
        for (uint32_t s = 0; s < piece->sockets.count && piece->max > 0; s++)
            if (kit_sockets_fit(kit, kind->example, &piece->sockets.items[s]))
                TRY(LIST_PUSH(arena, kind->ways, (way){.piece = p, .socket = s}));
        for (size_t i = first; i < kind->ways.count; i++)
            kind->ways.items[i].share = 1 / (double)(kind->ways.count - first);
    }
    return true;
}

/* The piece, and all that it takes to close its other sockets. */
static int32_t cost_of(const kit *kit, way way) {
    const piece *piece = &kit->pieces[way.piece];
    int64_t cost = 1;
    for (size_t s = 0; s < piece->sockets.count; s++)
        if (s != way.socket) cost += kit->kinds.items[piece->sockets.items[s].kind].closing_cost;
    return cost > 1000 ? NEVER : (int32_t)cost;
}

static bool may_close(const kit *kit, way way) {
    const piece *piece = &kit->pieces[way.piece];
    bool is_spent = piece->can_start && (piece->sockets.count == 1 || piece->max == 1);
    return piece->is_cap || (piece->weight > 0 && !is_spent);
}

static void find_closing_costs(kit *kit, bool allows_open_ends) {
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (socket_kind *kind = kit->kinds.items; kind < kit->kinds.items + kit->kinds.count; kind++) {
            for (size_t i = 0; i < kind->ways.count; i++) {
                int32_t cost = may_close(kit, kind->ways.items[i]) ? cost_of(kit, kind->ways.items[i]) : NEVER;
                if (cost < kind->closing_cost) kind->closing_cost = cost, has_changed = true;
            }
        }
    }
    for (size_t k = 0; allows_open_ends && k < kit->kinds.count; k++)
        if (kit->kinds.items[k].closing_cost == NEVER) kit->kinds.items[k].closing_cost = 0;
}

static void note_step(piece *piece, int32_t added) {
    if (added < 0 || added > 63 || piece->is_cap) return;
    if (piece->steps == 0 || added < piece->least_step) piece->least_step = added;
    piece->steps |= (uint64_t)1 << added;
}

static bool list_closers(arena *arena, kit *kit, socket_kind *kind) {
    bool has_cap = false;
    for (size_t i = 0; i < kind->ways.count; i++) has_cap |= kit->pieces[kind->ways.items[i].piece].is_cap;
    kind->needs_level = kind->closing_cost > 0;
    if (kind->closing_cost != NEVER && kind->closing_cost > kit->most_closing)
        kit->most_closing = kind->closing_cost;
    for (way *way = kind->ways.items; way < kind->ways.items + kind->ways.count; way++) {
        piece *piece = &kit->pieces[way->piece];
        int32_t cost = cost_of(kit, *way);
        way->added = cost == NEVER || kind->closing_cost == NEVER ? NEVER : cost - kind->closing_cost;
        note_step(piece, way->added);
        if (way->added != 0 || piece->is_cap != has_cap || !may_close(kit, *way)) continue;
        TRY(LIST_PUSH(arena, kind->closers, *way));
        kind->needs_level &= piece->stands_level;
    }
    return true;
}

bool ways_find(arena *arena, kit *kit) {
    bool has_end = false;
    for (size_t p = 0; p < kit->piece_count; p++)
        has_end |= kit->pieces[p].sockets.count == 1 && kit->pieces[p].max > 0 &&
                   may_close(kit, (way){.piece = (uint32_t)p});
    TRY(sort_sockets(arena, kit) && check_joins(arena->context, kit));
    for (size_t k = 0; k < kit->kinds.count; k++) TRY(list_ways(arena, kit, &kit->kinds.items[k]));
    find_closing_costs(kit, kit->options->has_open_ends || !has_end);
    for (size_t k = 0; k < kit->kinds.count; k++) TRY(list_closers(arena, kit, &kit->kinds.items[k]));
    return true;
}

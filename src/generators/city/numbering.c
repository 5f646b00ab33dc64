#include "generators/city/numbering.h"

#include "generators/city/roads/network.h"

enum { MOST_NUMBERS = 2000000000 };

static const char *const kind_names[NUMBERED_KINDS] = {"streets", "junctions", "signals", "islands"};

/* For each thing of each kind, a hash of where it is. */
typedef struct places {
    LIST(uint64_t) of[NUMBERED_KINDS];
} places;

static uint64_t hash_place(uint64_t hash, vec3 place) {
    return hash_number(hash_number(hash, round(100 * place.x) + 0.0), round(100 * place.z) + 0.0);
}

static bool find_places(arena *scratch, const level *level, places *places) {
    const city_plan *plan = level->plan;
    paver paver = {scratch, scratch, level->recipe->prepared, .ground = NULL};
    TRY(network_pave(&paver, &plan->graph) && signals_add(&paver));
    const mw_road_network *roads = paver.network;
    for (const mw_road *street = roads->roads; street < roads->roads + roads->street_count; street++)
        TRY(LIST_PUSH(scratch, places->of[NUMBERED_STREET],
                      hash_place(0, road_end(street, 0).position) + hash_place(0, road_end(street, 1).position)));
    for (size_t i = 0; i < roads->junction_count; i++)
        TRY(LIST_PUSH(scratch, places->of[NUMBERED_JUNCTION],
                      hash_place(0, vec3_from_doubles(roads->junctions[i].position))));
    for (size_t i = 0; i < roads->signal_count; i++)
        TRY(LIST_PUSH(scratch, places->of[NUMBERED_SIGNAL],
                      hash_place(0, vec3_from_doubles(roads->signals[i].position))));
    for (size_t i = 0; i < plan->graph.nodes.count; i++)
        if (plan->graph.nodes.items[i].marks & NODE_ROUNDABOUT)
            TRY(LIST_PUSH(scratch, places->of[NUMBERED_ISLAND],
                          hash_place(0, plan->graph.nodes.items[i].position)));
    return true;
}

static bool carry_kind(arena *results, arena *scratch, numbered kind, const places places[2],
                       const numbering *before, numbering *after) {
    size_t old_count = places[0].of[kind].count, count = places[1].of[kind].count;
    table numbers = {0};
    for (size_t i = 0; i < old_count; i++)
        TRY(table_set(scratch, &numbers, places[0].of[kind].items[i], (uint32_t)numbering_at(before, kind, i)));
    uint32_t next = (uint32_t)numbering_at(
        before, kind, old_count > before->numbers[kind].count ? old_count : before->numbers[kind].count);
    bool are_indices = true;
    for (size_t i = 0; i < count; i++) {
        uint32_t number = table_get(&numbers, places[1].of[kind].items[i]);
        if (number == TABLE_NONE) number = next++;
        are_indices &= number == i;
        TRY(table_set(scratch, &numbers, places[1].of[kind].items[i], TABLE_NONE) &&
            LIST_PUSH(results, after->numbers[kind], number));
    }
    if (are_indices && next == count) after->numbers[kind].count = next = 0;
    after->next[kind] = next;
    return true;
}

bool numbering_carry_over(level *edited, const level *old) {
    const numbering *before = &((const city_plan *)old->plan)->numbering;
    numbering *after = &((city_plan *)edited->plan)->numbering;
    arena scratch = arena_make(edited->arena.context);
    places places[2] = {0};
    bool is_done = find_places(&scratch, old, &places[0]) && find_places(&scratch, edited, &places[1]);
    for (int kind = 0; is_done && kind < NUMBERED_KINDS; kind++)
        is_done = carry_kind(&edited->arena, &scratch, (numbered)kind, places, before, after);
    arena_free(&scratch);
    return is_done;
}

void numbering_write(const numbering *numbering, json_writer *writer) {
    bool is_empty = true;
    for (int kind = 0; kind < NUMBERED_KINDS; kind++) is_empty &= numbering->next[kind] == 0;
    if (is_empty) return;
    json_open_object(writer, "numbering");
    for (int kind = 0; kind < NUMBERED_KINDS; kind++) {
        json_open_array(writer, kind_names[kind]);
        for (size_t i = 0; i < numbering->numbers[kind].count; i++)
            json_put_integer(writer, NULL, numbering->numbers[kind].items[i]);
        json_put_integer(writer, NULL, numbering->next[kind]);
        json_close_array(writer);
    }
    json_close_object(writer);
}

/* A list holds the numbers, and then the next. */
static bool read_kind(arena *arena, const document *list, numbered kind, numbering *numbering) {
    context *context = arena->context;
    table seen = {0};
    if (list->children.count == 0) return fail_at(context, list, "must end with the next free number");
    size_t last = list->children.count - 1;
    TRY(document_index(context, list->children.items[last], MOST_NUMBERS, &numbering->next[kind]));
    for (size_t i = 0; i < last; i++) {
        uint32_t number;
        TRY(document_index(context, list->children.items[i], numbering->next[kind], &number));
        if (table_get(&seen, number) != TABLE_NONE)
            return fail_at(context, list->children.items[i], "repeats the number %u", number);
        TRY(table_set(arena, &seen, number, 0) && LIST_PUSH(arena, numbering->numbers[kind], number));
    }
    return true;
}

bool numbering_read(arena *arena, const document *plan, numbering *numbering) {
    const document *source, *list;
    if (!document_find(plan, "numbering")) return true;
    TRY(document_need(arena->context, plan, "numbering", DOCUMENT_MAP, &source));
    for (int kind = 0; kind < NUMBERED_KINDS; kind++)
        TRY(document_need(arena->context, source, kind_names[kind], DOCUMENT_LIST, &list) &&
            read_kind(arena, list, (numbered)kind, numbering));
    return true;
}

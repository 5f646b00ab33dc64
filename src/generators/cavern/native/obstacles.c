/* Chooses the obstacle rooms, among those whose doors leave a hazard some place. */
#include "generators/cavern/native/native.h"

/* Holes are doors in the floor or the ceiling. A narrower room has no columns for a hazard, its banks and two of
 * them, or for the place beside one where a jump lands. */
enum { WIDTH_FOR_TWO_HOLES = 11 };

bool obstacle_fits(const cavern_terms *terms, const graph_room *room) {
    bool has[SIDE_COUNT];
    for (side side = 0; side < SIDE_COUNT; side++) {
        TRY(room->links[side] != LINK_DROP_END);
        has[side] = room->links[side] != LINK_NONE;
    }
    bool has_both_walls = has[SIDE_LEFT] && has[SIDE_RIGHT];
    if (has_both_walls && room->entrance >= SIDE_TOP) return false;
    if (terms->width >= WIDTH_FOR_TWO_HOLES || !has[SIDE_BOTTOM]) return true;
    return !has[SIDE_TOP] && !has_both_walls && terms->options->movement == MW_MOVEMENT_FLIP;
}

/* Two obstacle rooms might each want the hole between them at another end. */
static bool has_obstacle_above_or_below(const cavern_terms *terms, const room_graph *graph, int32_t room) {
    for (side side = SIDE_TOP; side <= SIDE_BOTTOM; side++)
        if (graph->rooms[room].links[side] != LINK_NONE && graph->rooms[room_beside(terms, room, side)].hazards)
            return true;
    return false;
}

static int count_doors(const graph_room *room) {
    int count = 0;
    for (side side = 0; side < SIDE_COUNT; side++) count += room->links[side] != LINK_NONE;
    return count;
}

/* How far the choice has to go to give each kind a room. */
typedef enum need { NEED_NONE, NEED_ANY_PASSAGE, NEED_AN_END, NEED_TO_SHARE, NEED_A_DRAWN_ROOM, NEED_COUNT } need;

static bool can_be_obstacle(const cavern_terms *terms, const room_site *sites, const room_graph *graph,
                            int32_t room, need need, bool may_share) {
    const graph_room *at = &graph->rooms[room];
    if (at->hazards) return need >= NEED_TO_SHARE && may_share;
    bool is_end = room == graph->start || room == graph->goal;
    return (is_end ? need >= NEED_AN_END : count_doors(at) >= 2) &&
           (!sites[room].is_drawn || need >= NEED_A_DRAWN_ROOM) && obstacle_fits(terms, at) &&
           (terms->width >= 2 * WIDTH_FOR_TWO_HOLES || !has_obstacle_above_or_below(terms, graph, room));
}

/* Such a room has so few forms with a hazard, and above all with lava, that they would repeat. */
static bool is_cramped(const cavern_terms *terms, const graph_room *room) {
    return terms->width < WIDTH_FOR_TWO_HOLES &&
           (room->links[SIDE_TOP] != LINK_NONE || room->links[SIDE_BOTTOM] != LINK_NONE);
}

static uint32_t draw_kind(const cavern_terms *terms, const graph_room *room, random_stream *random) {
    uint32_t tenths = terms->width >= WIDTH_FOR_TWO_HOLES ? 5 : is_cramped(terms, room) ? 1 : 7;
    return random_below(random, 10) < tenths ? HAZARD_LAVA : HAZARD_SPIKES;
}

bool obstacles_assign(const cavern_terms *terms, const room_site *sites, random_stream *random, bool may_share,
                      room_graph *graph) {
    int32_t count = terms->columns * terms->rows, first = (int32_t)random_below(random, (uint32_t)count);
    uint32_t missing = terms->hazards, drawn = 0;
    for (int32_t room = 0; room < count; room++) drawn |= sites[room].hazards;
    for (need need = NEED_NONE; terms->hazards && need < NEED_COUNT && (need == NEED_NONE || missing); need++) {
        if (need == NEED_AN_END) missing &= ~drawn;
        for (int32_t i = 0; i < count && (need == NEED_NONE || missing); i++) {
            int32_t room = (first + i) % count;
            if (!can_be_obstacle(terms, sites, graph, room, need, may_share)) continue;
            double share = terms->options->obstacles;
            if (is_cramped(terms, &graph->rooms[room])) share *= share * share;
            if (need == NEED_NONE && random_unit(random) >= share) continue;
            uint32_t kinds = missing ? missing : terms->hazards;
            if (kinds == (HAZARD_LAVA | HAZARD_SPIKES)) kinds = draw_kind(terms, &graph->rooms[room], random);
            graph->rooms[room].hazards |= (uint8_t)kinds;
            missing &= ~kinds;
        }
    }
    return missing == 0;
}

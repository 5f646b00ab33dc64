/* Grows a tree of rooms, and puts gates along its way to the goal. */
#include "generators/cavern/native/native.h"

enum { TILES_FOR_BOTH_HAZARDS = 140 };

typedef struct maze {
    const cavern_terms *terms;
    const room_site *sites;
    random_stream *random;
    room_graph *graph;
    int32_t count;
    int32_t *order, *depth; /* rooms as they were joined; by room, its doors from the start plus one */
    int32_t *detour;        /* by room: its doors from the way to the goal */
    uint8_t *zone;          /* by room: the gates before it */
} maze;

static int32_t parent_of(const maze *maze, int32_t room) {
    return room_beside(maze->terms, room, maze->graph->rooms[room].entrance);
}

/* The room on that side, if a door could lead there. */
static int32_t neighbour_of(const maze *maze, int32_t room, side side) {
    int32_t other = room_beside(maze->terms, room, side);
    return other < 0 || (maze->sites[room].closed >> side & 1) ||
                   (maze->sites[other].closed >> side_opposite(side) & 1)
               ? -1
               : other;
}

static bool is_drawn(const maze *maze, int32_t room, side side, int32_t other) {
    return (maze->sites[room].drawn >> side & 1) || (maze->sites[other].drawn >> side_opposite(side) & 1);
}

static void join(maze *maze, int32_t room, side side, link_kind kind) {
    maze->graph->rooms[room].links[side] = (uint8_t)kind;
    maze->graph->rooms[room_beside(maze->terms, room, side)].links[side_opposite(side)] =
        (uint8_t)(kind == LINK_DROP ? LINK_DROP_END : kind);
}

/* Mostly from the newest room, which gives long ways, and mostly sideways, where hazards fit. */
static bool grow_tree(maze *maze, int32_t *active, uint32_t branching) {
    int32_t active_count = 1, joined = 1;
    active[0] = maze->order[0] = maze->graph->start;
    maze->depth[active[0]] = 1;
    maze->graph->rooms[active[0]].entrance = SIDE_NONE;
    while (active_count > 0) {
        int32_t index = active_count - 1;
        if (random_below(maze->random, 100) < branching)
            index -= (int32_t)random_below(maze->random, active_count < 8 ? active_count : 8);
        int32_t room = active[index];
        double weights[SIDE_COUNT] = {0};
        for (side side = 0; side < SIDE_COUNT && room != maze->terms->goal; side++) {
            int32_t other = neighbour_of(maze, room, side);
            if (other >= 0 && maze->depth[other] == 0)
                weights[side] = (side < SIDE_TOP ? 4 : 1) * (is_drawn(maze, room, side, other) ? 100 : 1) *
                                (other == maze->terms->goal ? 0.001 : 1);
        }
        int32_t chosen = random_weighted(maze->random, weights, SIDE_COUNT);
        if (chosen < 0) {
            for (active_count--; index < active_count; index++) active[index] = active[index + 1];
            continue;
        }
        int32_t child = room_beside(maze->terms, room, (side)chosen);
        join(maze, room, (side)chosen, LINK_TREE);
        maze->graph->rooms[child].entrance = (uint8_t)side_opposite((side)chosen);
        maze->depth[child] = maze->depth[room] + 1;
        active[active_count++] = maze->order[joined++] = child;
    }
    return joined == maze->count;
}

/* Each gate falls somewhere in its own share of the way. */
static bool place_gates(maze *maze) {
    graph_room *rooms = maze->graph->rooms;
    int32_t keys = maze->terms->options->keys, doors = maze->depth[maze->graph->goal] - 1, at = doors + 1;
    TRY(doors >= keys);
    for (int32_t i = 0; i < maze->count; i++) maze->detour[i] = -1;
    for (int32_t room = maze->graph->goal, gate = keys; room != maze->graph->start; room = parent_of(maze, room)) {
        int32_t door = maze->depth[room] - 1;
        if (gate > 0 && at > door) {
            int32_t last = gate * doors / keys, first = (gate - 1) * doors / keys + 1;
            at = draw_between(maze->random, (2 * first + last) / 3, last);
        }
        if (gate > 0 && door == at) rooms[room].gate = (uint8_t)gate--;
        maze->detour[room] = 0;
    }
    maze->detour[maze->graph->start] = 0;
    for (int32_t i = 1; i < maze->count; i++) {
        int32_t room = maze->order[i], parent = parent_of(maze, room);
        maze->zone[room] = (uint8_t)(maze->zone[parent] + (rooms[room].gate != 0));
        if (maze->detour[room] < 0) maze->detour[room] = maze->detour[parent] + 1;
    }
    return true;
}

/* As far off the way as the zone allows. Returns how many keys lie on the way all the same. */
static int32_t place_keys(maze *maze) {
    int32_t best[MOST_KEYS + 1] = {0}, chosen[MOST_KEYS + 1] = {0}, on_the_way = 0;
    for (int32_t room = 0; room < maze->count && maze->terms->options->keys > 0; room++) {
        int32_t score = 1 + 16 * maze->detour[room];
        if (room != maze->graph->start) score += 1 + (int32_t)random_below(maze->random, 14);
        if (score > best[maze->zone[room]]) best[maze->zone[room]] = score, chosen[maze->zone[room]] = room;
    }
    for (int32_t key = 1; key <= maze->terms->options->keys; key++) {
        maze->graph->rooms[chosen[key - 1]].key = (uint8_t)key;
        on_the_way += maze->detour[chosen[key - 1]] == 0;
    }
    return on_the_way;
}

static bool can_add_link(const maze *maze, int32_t room, side side) {
    int32_t other = neighbour_of(maze, room, side);
    return other >= 0 && maze->graph->rooms[room].links[side] == LINK_NONE &&
           maze->zone[room] == maze->zone[other] && room != maze->graph->goal && other != maze->graph->goal;
}

/* `walls` has room for two a room. */
static void add_links(maze *maze, int32_t *walls) {
    const cavern_options *options = maze->terms->options;
    int32_t count = 0, loops = maze->terms->loops, drops = options->drops;
    for (int32_t wall = 0; wall < 2 * maze->count; wall++) {
        int32_t room = wall / 2;
        side side = wall % 2 ? SIDE_BOTTOM : SIDE_RIGHT;
        if (!can_add_link(maze, room, side)) continue;
        if (is_drawn(maze, room, side, neighbour_of(maze, room, side)))
            join(maze, room, side, LINK_LOOP);
        else
            walls[count++] = wall;
    }
    while (count > 0 && loops + drops > 0) {
        int32_t index = (int32_t)random_below(maze->random, (uint32_t)count), wall = walls[index], room = wall / 2;
        walls[index] = walls[--count];
        side side = wall % 2 ? SIDE_BOTTOM : SIDE_RIGHT;
        if (drops > 0 && (side == SIDE_BOTTOM) == (options->movement == MW_MOVEMENT_JUMP)) {
            bool goes_left = side == SIDE_RIGHT && draw_coin(maze->random);
            join(maze, room + goes_left, goes_left ? SIDE_LEFT : side, LINK_DROP), drops--;
        } else if (loops > 0) {
            join(maze, room, side, LINK_LOOP), loops--;
        }
    }
}

static bool try_maze(maze *maze, int32_t *scratch, int attempt, int attempts) {
    const cavern_terms *terms = maze->terms;
    room_graph *graph = maze->graph;
    for (int32_t room = 0; room < maze->count; room++)
        graph->rooms[room] = (graph_room){0}, maze->depth[room] = maze->zone[room] = 0;
    graph->start = terms->start >= 0 ? terms->start : (int32_t)random_below(maze->random, (uint32_t)maze->count);
    if (graph->start == terms->goal && terms->start < 0) graph->start = (graph->start + 1) % maze->count;
    /* Keys want side branches, but many of them need a long way above all. */
    bool is_last = attempt + 1 == attempts;
    TRY(grow_tree(maze, scratch, is_last && 2 * terms->options->keys > maze->count ? 0 : 30));
    graph->goal = terms->goal >= 0 ? terms->goal : graph->start;
    for (int32_t room = 0; terms->goal < 0 && room < maze->count; room++)
        if (maze->depth[room] > maze->depth[graph->goal]) graph->goal = room;
    TRY(place_gates(maze));
    TRY(2 * place_keys(maze) < terms->options->keys + (terms->options->keys == 0) || is_last);
    add_links(maze, scratch);
    /* A small room seldom takes both hazards, so that is asked only where graph after graph has nothing better. */
    bool may_share = is_last && (maze->count == 1 || terms->width * terms->height >= TILES_FOR_BOTH_HAZARDS ||
                                 random_below(maze->random, 8) == 0);
    return obstacles_assign(terms, maze->sites, maze->random, may_share, graph);
}

bool native_graph(arena *scratch, const cavern_solver *self, const room_site *sites, random_stream *random,
                  room_graph *graph, bool *is_found) {
    enum { ATTEMPTS = 6 };
    maze maze = {self->terms, sites, random, graph, self->terms->columns * self->terms->rows, .order = NULL};
    int32_t *numbers;
    TRY(ALLOCATE_RAW(scratch, numbers, 5 * (size_t)maze.count) && ALLOCATE_RAW(scratch, maze.zone, maze.count));
    maze.order = numbers, maze.depth = maze.order + maze.count, maze.detour = maze.depth + maze.count;
    *is_found = false;
    for (int attempt = 0; attempt < ATTEMPTS && !*is_found; attempt++)
        *is_found = try_maze(&maze, maze.detour + maze.count, attempt, ATTEMPTS);
    return true;
}

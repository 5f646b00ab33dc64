#include "support/plain_player.h"

#include <stdlib.h>
#include <string.h>

typedef struct state {
    int x, y;
    int gravity; /* 1 is down and -1 up */
    int lift;    /* only in MAY moves of a jumping player */
    uint32_t keys;
} state;

/* The objects on a tile. Keys and gates have a bit for each name. */
typedef struct place {
    uint32_t keys, gates;
    bool is_goal, is_shut_for_ever;
} place;

typedef struct game {
    const mw_tile_map *map;
    place *places;
    state start;
} game;

static void *zeros(size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    if (!memory) abort();
    return memory;
}

static void *grown(void *memory, size_t count, size_t size) {
    void *larger = realloc(memory, count * size);
    if (!larger) abort();
    return larger;
}

static bool is_type(const mw_tile_object *object, const char *type) {
    return strcmp(object->type, type) == 0;
}

static bool in_box(mw_tile_box box, int x, int y) {
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

static int tile_at(const mw_tile_map *map, int x, int y) {
    if (x < 0 || y < 0 || x >= map->columns || y >= map->rows) return MW_TILE_SOLID;
    return map->tiles[y * map->columns + x];
}

static bool is_wall(const mw_tile_map *map, int x, int y) {
    return tile_at(map, x, y) == MW_TILE_SOLID;
}

static bool is_hazard(const mw_tile_map *map, int x, int y) {
    return tile_at(map, x, y) == MW_TILE_LAVA || tile_at(map, x, y) == MW_TILE_SPIKES;
}

static place *place_at(const game *game, int x, int y) {
    return &game->places[y * game->map->columns + x];
}

/* The bit of the first key of that name, or 0 if there is none. */
static uint32_t key_bit(const mw_tile_map *map, const char *name) {
    uint32_t bit = 1;
    for (size_t i = 0; i < map->object_count; i++) {
        if (!is_type(&map->objects[i], "key")) continue;
        if (strcmp(map->objects[i].name, name) == 0) return bit;
        bit <<= 1;
    }
    return 0;
}

static game game_make(const mw_tile_map *map) {
    game game = {map, zeros((size_t)map->columns * (size_t)map->rows, sizeof(place)), {0}};
    for (const mw_tile_object *object = map->objects; object < map->objects + map->object_count; object++) {
        uint32_t bit = key_bit(map, object->name);
        if (is_type(object, "start")) game.start = (state){.x = object->box.x, .y = object->box.y, .gravity = 1};
        for (int y = object->box.y; y < object->box.y + object->box.height; y++)
            for (int x = object->box.x; x < object->box.x + object->box.width; x++) {
                place *here = place_at(&game, x, y);
                if (is_type(object, "goal")) here->is_goal = true;
                if (is_type(object, "key")) here->keys |= bit;
                if (is_type(object, "gate")) here->gates |= bit, here->is_shut_for_ever |= bit == 0;
            }
    }
    game.start.keys = place_at(&game, game.start.x, game.start.y)->keys;
    return game;
}

/* ---- Moves ---- */

static bool is_solid(const game *game, state player, int x, int y) {
    if (is_wall(game->map, x, y)) return true;
    return place_at(game, x, y)->is_shut_for_ever || (place_at(game, x, y)->gates & ~player.keys);
}

static bool is_free(const game *game, state player, int x, int y) {
    return !is_solid(game, player, x, y) && !is_hazard(game->map, x, y);
}

static bool is_at_rest(const game *game, state player) {
    return is_solid(game, player, player.x, player.y + player.gravity);
}

static bool has_won(const game *game, state player) {
    return place_at(game, player.x, player.y)->is_goal;
}

/* Goes one tile, unless that is not free. */
static bool go(const game *game, state *player, int right, int down) {
    if (!is_free(game, *player, player->x + right, player->y + down)) return false;
    player->x += right, player->y += down;
    player->keys |= place_at(game, player->x, player->y)->keys;
    return true;
}

static bool has_headroom(const game *game, state from, int rise, int span, int way) {
    int height = game->map->jump_height, distance = game->map->jump_distance;
    for (int h = 0; rise + h <= height; h++) {
        bool is_clear = span * span * height <= distance * distance * h;
        for (int along = 0; is_clear && along <= span; along++)
            for (int above = 1; above <= h; above++)
                is_clear &= is_free(game, from, from.x + way * along, from.y - rise - above);
        if (is_clear) return true;
    }
    return false;
}

/* Makes the whole jump, unless it is no MUST move or would end earlier. */
static bool jump(const game *game, state *player, int rise, int span, int way) {
    const state from = *player;
    for (int i = 0; i < rise + span; i++) {
        if (player->keys != from.keys) return false;
        if (!(i < rise ? go(game, player, 0, -1) : go(game, player, way, 0))) return false;
    }
    return rise <= game->map->jump_height && (span == 1 || has_headroom(game, from, rise, span, way));
}

enum { MOST_MOVES = 512 };

typedef struct moves {
    state to[MOST_MOVES];
    int count;
} moves;

static void add_step(const game *game, state player, int right, int down, moves *moves) {
    if (go(game, &player, right, down)) moves->to[moves->count++] = player;
}

static void must_moves(const game *game, state player, moves *moves) {
    player.lift = 0;
    if (!is_at_rest(game, player)) {
        add_step(game, player, 0, player.gravity, moves);
        return;
    }
    add_step(game, player, -1, 0, moves);
    add_step(game, player, 1, 0, moves);
    if (game->map->movement == MW_MOVEMENT_FLIP) {
        player.gravity = -player.gravity;
        moves->to[moves->count++] = player;
        return;
    }
    for (int rise = 0; rise <= game->map->jump_height; rise++)
        for (int span = 0; span <= game->map->jump_distance; span++)
            for (int way = -1; way <= 1; way += 2) {
                state landed = player;
                if (jump(game, &landed, rise, span, way)) moves->to[moves->count++] = landed;
            }
}

static void may_moves(const game *game, state player, moves *moves) {
    if (game->map->movement == MW_MOVEMENT_FLIP)
        must_moves(game, player, moves);
    else if (is_at_rest(game, player))
        player.lift = game->map->jump_height + 1;
    add_step(game, player, -1, 0, moves);
    add_step(game, player, 1, 0, moves);
    if (game->map->movement == MW_MOVEMENT_FLIP) return;
    if (player.lift-- > 0) add_step(game, player, 0, -1, moves);
    player.lift = 0;
    add_step(game, player, 0, 1, moves);
}

/* ---- Sets of states ---- */

/* In the order added, with a chain through those of each tile. Links count from 1. */
typedef struct state_set {
    struct member {
        state state;
        int next;
        bool wins;
    } * members;
    int *first;
    int count, capacity;
} state_set;

static struct member *set_find(const game *game, const state_set *set, state wanted) {
    if (!set->members) return NULL;
    for (int at = set->first[wanted.y * game->map->columns + wanted.x]; at; at = set->members[at - 1].next)
        if (memcmp(&set->members[at - 1].state, &wanted, sizeof wanted) == 0) return &set->members[at - 1];
    return NULL;
}

static void set_add(const game *game, state_set *set, state added) {
    if (set_find(game, set, added)) return;
    if (set->count == set->capacity) {
        set->capacity = 2 * set->capacity + 1024;
        set->members = grown(set->members, (size_t)set->capacity, sizeof *set->members);
    }
    int *first = &set->first[added.y * game->map->columns + added.x];
    set->members[set->count++] = (struct member){added, *first, has_won(game, added)};
    *first = set->count;
}

static void set_free(state_set *set) {
    free(set->members);
    free(set->first);
}

static void set_extend(const game *game, state_set *set, void (*moves_of)(const struct game *, state, moves *)) {
    moves moves;
    for (int i = 0; i < set->count; i++) {
        moves.count = 0;
        moves_of(game, set->members[i].state, &moves);
        for (int k = 0; k < moves.count; k++) set_add(game, set, moves.to[k]);
    }
}

static state_set set_of_start(const game *game) {
    state_set set = {.first = zeros((size_t)game->map->columns * (size_t)game->map->rows, sizeof(int))};
    set_add(game, &set, game->start);
    return set;
}

static bool set_meets(const game *game, const state_set *set, mw_tile_box box) {
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            if (set->first[y * game->map->columns + x]) return true;
    return false;
}

/* ---- Promises ---- */

/* Marks the states from which MUST moves reach the goal. The set holds all that they lead to. */
static void mark_winners(const game *game, state_set *set) {
    struct edge {
        struct member *from, *to;
    } *edges = NULL;
    size_t count = 0, capacity = 0;
    moves moves;
    for (struct member *from = set->members; from < set->members + set->count; from++) {
        moves.count = 0;
        must_moves(game, from->state, &moves);
        if (count + MOST_MOVES > capacity) edges = grown(edges, capacity = 2 * count + MOST_MOVES, sizeof *edges);
        for (int k = 0; k < moves.count; k++) {
            edges[count] = (struct edge){from, set_find(game, set, moves.to[k])};
            if (!edges[count++].to) abort();
        }
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t i = count; i-- > 0;)
            if (edges[i].to->wins && !edges[i].from->wins) edges[i].from->wins = has_changed = true;
    }
    free(edges);
}

static bool has_softlock(const game *game) {
    state_set may = set_of_start(game), asked = set_of_start(game);
    set_extend(game, &may, may_moves);
    for (int i = 0; i < may.count; i++) {
        state player = may.members[i].state;
        player.lift = 0;
        if (is_at_rest(game, player)) set_add(game, &asked, player);
    }
    int asked_count = asked.count;
    set_extend(game, &asked, must_moves);
    mark_winners(game, &asked);
    bool is_locked = !is_free(game, game->start, game->start.x, game->start.y);
    for (int i = 0; i < asked_count; i++) is_locked |= !asked.members[i].wins;
    set_free(&may);
    set_free(&asked);
    return is_locked;
}

static bool has_unreachable(const game *game) {
    const mw_tile_map *map = game->map;
    state_set must = set_of_start(game);
    set_extend(game, &must, must_moves);
    bool is_missed = false;
    for (size_t i = 0; i < map->room_count; i++) is_missed |= !set_meets(game, &must, map->rooms[i].box);
    for (const mw_tile_object *object = map->objects; object < map->objects + map->object_count; object++)
        if (is_type(object, "key") || is_type(object, "collectible"))
            is_missed |= !set_meets(game, &must, object->box);
    set_free(&must);
    return is_missed;
}

/* Shuts the tiles of a key's gates that touch this one. */
static void shut_for_ever(const game *game, int x, int y, uint32_t key) {
    if (x < 0 || y < 0 || x >= game->map->columns || y >= game->map->rows) return;
    place *here = place_at(game, x, y);
    if (!(here->gates & key) || here->is_shut_for_ever) return;
    here->is_shut_for_ever = true;
    for (int down = -1; down <= 1; down++)
        for (int right = -1; right <= 1; right++) shut_for_ever(game, x + right, y + down, key);
}

static bool is_bad_gate(const mw_tile_map *map, const mw_tile_object *gate) {
    if (!key_bit(map, gate->name)) return true;
    game game = game_make(map);
    shut_for_ever(&game, gate->box.x, gate->box.y, key_bit(map, gate->name));
    state_set may = set_of_start(&game);
    set_extend(&game, &may, may_moves);
    bool is_needless = false;
    for (int i = 0; i < may.count; i++) is_needless |= has_won(&game, may.members[i].state);
    set_free(&may);
    free(game.places);
    return is_needless;
}

static bool is_in_hazard_column(const mw_tile_map *map, mw_tile_box room, int x, int y) {
    for (int way = -1; way <= 1; way += 2)
        for (int at = y; in_box(room, x, at) && !is_wall(map, x, at); at += way)
            if (is_hazard(map, x, at)) return true;
    return false;
}

static bool finds_exit(const mw_tile_map *map, const mw_tile_room *room, int x, int y, bool *is_seen) {
    if (!in_box(room->box, x, y) || is_wall(map, x, y) || is_seen[y * map->columns + x]) return false;
    is_seen[y * map->columns + x] = true;
    if (is_in_hazard_column(map, room->box, x, y)) return false;
    return in_box(room->exit, x, y) || finds_exit(map, room, x - 1, y, is_seen) ||
           finds_exit(map, room, x + 1, y, is_seen) || finds_exit(map, room, x, y - 1, is_seen) ||
           finds_exit(map, room, x, y + 1, is_seen);
}

static bool has_way_round(const mw_tile_map *map, const mw_tile_room *room) {
    bool *is_seen = zeros((size_t)map->columns * (size_t)map->rows, sizeof(bool)), is_found = false;
    for (int y = room->entrance.y; y < room->entrance.y + room->entrance.height; y++)
        for (int x = room->entrance.x; x < room->entrance.x + room->entrance.width; x++)
            is_found |= finds_exit(map, room, x, y, is_seen);
    free(is_seen);
    return is_found;
}

static unsigned broken_by_tile(const mw_tile_map *map, int x, int y) {
    if (tile_at(map, x, y) == MW_TILE_SPIKES)
        return is_wall(map, x, y - 1) || is_wall(map, x, y + 1) ? 0 : BROKEN_SPIKES;
    if (tile_at(map, x, y) != MW_TILE_LAVA) return 0;
    bool is_held = is_wall(map, x, y + 1) && tile_at(map, x, y - 1) == MW_TILE_OPEN;
    for (int way = -1; way <= 1; way += 2)
        is_held &= is_wall(map, x + way, y) || tile_at(map, x + way, y) == MW_TILE_LAVA;
    return is_held ? 0 : BROKEN_LAVA;
}

unsigned plain_broken_promises(const mw_tile_map *map) {
    game game = game_make(map);
    unsigned broken = 0;
    if (has_softlock(&game)) broken |= BROKEN_SOFTLOCK;
    if (has_unreachable(&game)) broken |= BROKEN_UNREACHABLE;
    for (size_t i = 0; i < map->object_count; i++)
        if (is_type(&map->objects[i], "gate") && is_bad_gate(map, &map->objects[i])) broken |= BROKEN_GATE;
    for (size_t i = 0; i < map->room_count; i++)
        if (has_way_round(map, &map->rooms[i])) broken |= BROKEN_OBSTACLE;
    for (int y = 0; y < map->rows; y++)
        for (int x = 0; x < map->columns; x++) broken |= broken_by_tile(map, x, y);
    free(game.places);
    return broken;
}

/* ---- Move lists ---- */

/* Makes the move at `*letters`, and passes over it. */
static bool play(const game *game, state *player, const char **letters) {
    char letter = *(*letters)++;
    bool can_flip = game->map->movement == MW_MOVEMENT_FLIP;
    if (!is_at_rest(game, *player)) return letter == 'D' && go(game, player, 0, player->gravity);
    if (letter == 'L' || letter == 'R') return go(game, player, letter == 'L' ? -1 : 1, 0);
    if (letter == 'F' && can_flip) {
        player->gravity = -player->gravity;
        return true;
    }
    if (letter != 'J' || can_flip) return false;
    int rise = (int)strspn(*letters, "U"), way = (*letters)[rise] == 'l' ? -1 : 1;
    int span = (int)strspn(*letters + rise, way < 0 ? "l" : "r");
    *letters += rise + span;
    return jump(game, player, rise, span, way);
}

bool plain_moves_win(const mw_tile_map *map, const char *moves) {
    game game = game_make(map);
    state player = game.start;
    bool is_legal = true;
    while (is_legal && *moves) is_legal = !has_won(&game, player) && play(&game, &player, &moves);
    bool wins = is_legal && has_won(&game, player);
    free(game.places);
    return wins;
}

/* ---- Looks ---- */

static bool is_in_open_block(const mw_tile_map *map, int x, int y) {
    for (int top = y - 1; top <= y; top++)
        for (int left = x - 1; left <= x; left++)
            if (!is_wall(map, left, top) && !is_wall(map, left + 1, top) && !is_wall(map, left, top + 1) &&
                !is_wall(map, left + 1, top + 1))
                return true;
    return false;
}

plain_looks plain_looks_of(const mw_tile_map *map) {
    plain_looks looks = {0};
    for (int y = 0; y < map->rows; y++)
        for (int x = 0; x < map->columns; x++) {
            int tile = tile_at(map, x, y);
            bool here = is_wall(map, x, y), right = is_wall(map, x + 1, y), below = is_wall(map, x, y + 1);
            looks.narrow += tile == MW_TILE_OPEN && !is_in_open_block(map, x, y);
            looks.lone += here && !right && !below && !is_wall(map, x - 1, y) && !is_wall(map, x, y - 1);
            looks.diagonal += here == is_wall(map, x + 1, y + 1) && right == below && here != right;
            looks.lone_hazards +=
                is_hazard(map, x, y) && tile_at(map, x - 1, y) != tile && tile_at(map, x + 1, y) != tile;
            looks.lava += tile == MW_TILE_LAVA;
            looks.spikes += tile == MW_TILE_SPIKES;
            looks.open_share += !here;
        }
    looks.open_share /= (double)map->columns * map->rows;
    return looks;
}

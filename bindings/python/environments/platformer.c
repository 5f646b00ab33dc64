/* A player who moves from tile to tile. It can make every MUST move of docs/cavern-movement.md, and none that is
 * not a MAY move, so the cavern's promises hold for it. */
#include "platformer.h"

#include "plane.h"

#include <stdlib.h>
#include <string.h>

static const double GOAL_REWARD = 10, KEY_REWARD = 2, COLLECTIBLE_REWARD = 1, DEATH_REWARD = -1,
                    NEW_TILE_REWARD = 0.01;

static cell *cell_at(player *player, int32_t x, int32_t y) {
    return &player->cells[(size_t)y * (size_t)player->map->columns + (size_t)x];
}

static bool is(const mw_tile_object *object, const char *type) {
    return strcmp(object->type, type) == 0;
}

static void paint(player *player, mw_tile_box box, sight sight) {
    for (int32_t y = box.y; y < box.y + box.height; y++)
        for (int32_t x = box.x; x < box.x + box.width; x++) cell_at(player, x, y)->sight = (uint8_t)sight;
}

static bool is_blocked(const player *player, int32_t right, int32_t down) {
    sight sight = sight_at(player, player->state.x + right, player->state.y + down);
    return sight == SOLID || sight == GATE;
}

static bool is_at_rest(const player *player) {
    return is_blocked(player, 0, player->state.gravity);
}

/* A key opens the gates of its name. */
static void take(player *player, const char *type) {
    const mw_tile_object *objects = player->map->objects, *end = objects + player->map->object_count;
    int32_t x = player->state.x, y = player->state.y;
    for (const mw_tile_object *taken = objects; taken < end; taken++) {
        mw_tile_box box = taken->box;
        if (!is(taken, type) || x < box.x || y < box.y || x >= box.x + box.width || y >= box.y + box.height)
            continue;
        paint(player, box, OPEN);
        for (const mw_tile_object *gate = objects; is(taken, "key") && gate < end; gate++)
            if (is(gate, "gate") && strcmp(gate->name, taken->name) == 0) paint(player, gate->box, OPEN);
    }
}

static bool move(player *player, int32_t right, int32_t down) {
    player_state *state = &player->state;
    if (state->result.outcome != ENV_RUNNING || is_blocked(player, right, down)) return false;
    state->x += right, state->y += down;
    cell *cell = cell_at(player, state->x, state->y);
    double reward = cell->is_visited ? 0 : NEW_TILE_REWARD;
    cell->is_visited = true;
    switch (cell->sight) {
    case LAVA:
    case SPIKES:
        state->result.outcome = ENV_HAZARD, reward = DEATH_REWARD;
        break;
    case GOAL:
        state->result.outcome = ENV_GOAL, reward += GOAL_REWARD;
        break;
    case KEY:
        take(player, "key"), state->keys++, reward += KEY_REWARD;
        break;
    case COLLECTIBLE:
        take(player, "collectible"), state->collectibles++, reward += COLLECTIBLE_REWARD;
        break;
    default:
        break;
    }
    state->result.reward += reward;
    return true;
}

/* Whether the action took the place of falling. */
static bool act(player *player, player_action action) {
    player_state *state = &player->state;
    bool was_at_rest = is_at_rest(player);
    if (action == PLAYER_LEFT || action == PLAYER_RIGHT) {
        if (!move(player, action == PLAYER_LEFT ? -1 : 1, 0) || state->glide == 0) return was_at_rest;
        state->glide--;
        return true;
    }
    if (action != PLAYER_ACT) return false;
    if (player->map->movement == MW_MOVEMENT_FLIP) {
        if (was_at_rest) state->gravity = -state->gravity;
        return was_at_rest;
    }
    if (state->lift == 0 || !move(player, 0, -1)) return false;
    state->lift--;
    return true;
}

static void recover(player *player) {
    const mw_tile_map *map = player->map;
    if (map->movement == MW_MOVEMENT_JUMP && is_at_rest(player))
        player->state.lift = map->jump_height, player->state.glide = map->jump_distance;
}

void player_step(player_state *state, player_action action) {
    player *player = (struct player *)state;
    state->result.reward = 0;
    if (state->result.outcome != ENV_RUNNING) return;
    if (!act(player, action) && move(player, 0, state->gravity)) state->lift = state->glide = 0;
    recover(player);
}

/* From the player to the nearest thing of that type that is still there; 0, 0 if there is none. */
static point way_to(const player *player, const char *type, sight sight) {
    const mw_tile_map *map = player->map;
    point way = {0, 0};
    double least = INFINITY;
    for (const mw_tile_object *object = map->objects; object < map->objects + map->object_count; object++) {
        point away = {object->box.x - player->state.x, object->box.y - player->state.y};
        if (sight_at(player, object->box.x, object->box.y) == sight && is(object, type) && dot(away, away) < least)
            least = dot(away, away), way = (point){away.x / map->columns, away.z / map->rows};
    }
    return way;
}

void player_observe(const player_state *state, uint8_t *window, int32_t radius, float facts[PLAYER_FACTS]) {
    const player *player = (const struct player *)state;
    size_t side = 2 * (size_t)radius + 1, at = 0;
    memset(window, 0, PLAYER_CHANNELS * side * side);
    for (int32_t y = state->y - radius; y <= state->y + radius; y++) {
        for (int32_t x = state->x - radius; x <= state->x + radius; x++, at++) {
            sight sight = sight_at(player, x, y);
            if (sight != OPEN) window[(sight == SPIKES ? LAVA : sight) * side * side + at] = 1;
        }
    }
    point goal = way_to(player, "goal", GOAL), key = way_to(player, "key", KEY);
    const double values[PLAYER_FACTS] = {state->gravity,
                                         state->lift / fmax(player->map->jump_height, 1),
                                         state->glide / fmax(player->map->jump_distance, 1),
                                         goal.x,
                                         goal.z,
                                         key.x,
                                         key.z};
    for (int i = 0; i < PLAYER_FACTS; i++) facts[i] = (float)values[i];
}

player_state *player_make(const mw_tile_map *map) {
    static const uint8_t sights[] = {
        [MW_TILE_OPEN] = OPEN, [MW_TILE_SOLID] = SOLID, [MW_TILE_LAVA] = LAVA, [MW_TILE_SPIKES] = SPIKES};
    size_t count = (size_t)map->columns * (size_t)map->rows;
    player *player = calloc(1, sizeof *player + count * sizeof(cell));
    if (!player) return NULL;
    player->map = map, player->state.gravity = 1;
    for (size_t i = 0; i < count; i++) player->cells[i].sight = sights[map->tiles[i]];
    for (const mw_tile_object *object = map->objects; object < map->objects + map->object_count; object++) {
        if (is(object, "start")) player->state.x = object->box.x, player->state.y = object->box.y;
        if (is(object, "goal")) paint(player, object->box, GOAL);
        if (is(object, "key")) paint(player, object->box, KEY);
        if (is(object, "gate")) paint(player, object->box, GATE);
        if (is(object, "collectible")) paint(player, object->box, COLLECTIBLE);
    }
    cell_at(player, player->state.x, player->state.y)->is_visited = true;
    recover(player);
    return &player->state;
}

void player_free(player_state *state) {
    free(state);
}

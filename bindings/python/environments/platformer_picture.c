/* The whole map, and the player in it. */
#include "canvas.h"
#include "platformer.h"

enum { AIR = 0x1b1e2b, TRAIL = 0x252b40, RIM = 0x7480a3, SKIN = 0x6fe3f2 };

static const uint32_t colors[] = {
    [SOLID] = 0x4b5570, [LAVA] = 0xf2682a,   [GATE] = 0xc99a2e,        [KEY] = 0xffd23f,
    [GOAL] = 0x5fe08a,  [SPIKES] = 0xe6e9f2, [COLLECTIBLE] = 0xe57be0, [OPEN] = AIR};

/* The ends and the radius are in tiles, from the middle of that at x, y. */
static void mark(const canvas *canvas, int32_t scale, point tile, point a, point b, double radius, uint32_t color) {
    point middle = {(tile.x + 0.5) * scale, (tile.z + 0.5) * scale};
    canvas_stroke(canvas, moved(middle, a, scale), moved(middle, b, scale), radius * scale, color);
}

static void draw_tile(const canvas *canvas, const player *player, int32_t x, int32_t y, int32_t scale) {
    const cell *cell = &player->cells[(size_t)y * (size_t)player->map->columns + (size_t)x];
    const point tile = {x, y}, middle = {0, 0};
    uint32_t color = colors[cell->sight];
    bool is_filled = cell->sight == SOLID || cell->sight == LAVA || cell->sight == GATE;
    canvas_fill(canvas, x * scale, y * scale, scale, scale, is_filled ? color : cell->is_visited ? TRAIL : AIR);
    if (cell->sight == SOLID && sight_at(player, x, y - 1) != SOLID)
        canvas_fill(canvas, x * scale, y * scale, scale, (scale + 7) / 8, RIM);
    if (cell->sight == GOAL) mark(canvas, scale, tile, middle, middle, 0.45, color);
    if (cell->sight == COLLECTIBLE) mark(canvas, scale, tile, middle, middle, 0.25, color);
    if (cell->sight == KEY) {
        mark(canvas, scale, tile, (point){-0.2, 0}, (point){-0.2, 0}, 0.24, color);
        mark(canvas, scale, tile, middle, (point){0.36, 0}, 0.09, color);
    }
    double down = sight_at(player, x, y + 1) == SOLID ? 1 : -1;
    for (int i = 0; cell->sight == SPIKES && i < 4; i++) {
        double tip = i < 2 ? -0.22 : 0.22, foot = tip + (i % 2 ? 0.12 : -0.12);
        mark(canvas, scale, tile, (point){foot, 0.42 * down}, (point){tip, -0.2 * down}, 0.07, color);
    }
}

void player_draw(const player_state *state, uint8_t *pixels, int32_t scale) {
    const player *player = (const struct player *)state;
    const canvas canvas = canvas_of(pixels, player->map->columns * scale, player->map->rows * scale);
    for (int32_t y = 0; y < player->map->rows; y++)
        for (int32_t x = 0; x < player->map->columns; x++) draw_tile(&canvas, player, x, y, scale);
    const point tile = {state->x, state->y};
    double eyes = -0.15 * state->gravity;
    mark(&canvas, scale, tile, (point){0, -0.12}, (point){0, 0.12}, 0.38, SKIN);
    mark(&canvas, scale, tile, (point){-0.15, eyes}, (point){0.15, eyes}, 0.1, AIR);
}

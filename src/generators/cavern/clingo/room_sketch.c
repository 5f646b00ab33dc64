#include "generators/cavern/clingo/sketch.h"

#include "base/maths.h"

#include <string.h>

typedef struct pen {
    const cavern_terms *terms;
    const board *can_open;
    board *open;
    int opened;
} pen;

/* The box is moved to keep `margin` tiles from the edge of the room. */
static void dig(pen *pen, int x, int y, int width, int height, int margin) {
    x = clamp_whole(x, 1 + margin, pen->terms->width + 1 - margin - width);
    y = clamp_whole(y, 1 + margin, pen->terms->height + 1 - margin - height);
    for (int column = x; column < x + width; column++) {
        uint64_t fresh = row_bits(y, height) & pen->can_open->at[column] & ~pen->open->at[column];
        pen->open->at[column] |= fresh;
        pen->opened += bit_count(fresh);
    }
}

/* Each step goes towards the end, along one axis or the other. */
static void dig_tunnel(pen *pen, random_stream *random, int x, int y, int end_x, int end_y) {
    for (;;) {
        int across = x < end_x ? end_x - x : x - end_x, down = y < end_y ? end_y - y : y - end_y;
        dig(pen, x, y - 1, 2, 3, 1);
        if (across + down == 0) return;
        if ((int)random_below(random, (uint32_t)(across + down)) < across)
            x += x < end_x ? 1 : -1;
        else
            y += y < end_y ? 1 : -1;
    }
}

static void pick_tile(const cavern_terms *terms, random_stream *random, int *x, int *y) {
    *x = 2 + (int)random_below(random, (uint32_t)terms->width - 2);
    *y = 2 + (int)random_below(random, (uint32_t)terms->height - 2);
}

/* From the open tile that is met first on the way from a random one to the middle of the cave. It may bite into
 * the room's wall, which hides that. */
static void dig_hollow(pen *pen, random_stream *random, int middle_x, int middle_y) {
    int x, y;
    pick_tile(pen->terms, random, &x, &y);
    while (!board_has(pen->open, x, y) && (x != middle_x || y != middle_y)) {
        if (random_below(random, 2))
            x += (x < middle_x) - (x > middle_x);
        else
            y += (y < middle_y) - (y > middle_y);
    }
    int width = 2 + (int)random_below(random, 3);
    int height = 2 + (int)random_below(random, 2);
    x -= (int)random_below(random, (uint32_t)width);
    y -= (int)random_below(random, (uint32_t)height);
    dig(pen, x, y, width, height, 0);
}

/* A run in place of the floor or the ceiling that lies beyond this tile. */
static void lay_hazard(const pen *pen, random_stream *random, int x, int y, int pull, board *hazard) {
    while (board_has(pen->open, x, y) && y > 2 && y < pen->terms->height - 1) y += pull;
    int length = 2 + (int)random_below(random, (uint32_t)clamp_whole(pen->terms->width / 4, 2, 4));
    x = clamp_whole(x - length / 2, 3, pen->terms->width - 1 - length);
    board_add(hazard, (mw_tile_box){x, y, length, 1});
    board_remove(pen->open, (mw_tile_box){x, y, length, 1});
}

void sketch_room(const cavern_terms *terms, const room_problem *problem, random_stream *random,
                 room_tiles *sketch) {
    memset(sketch, 0, sizeof *sketch);
    pen pen = {terms, &problem->can[MW_TILE_OPEN], &sketch->open, 0};
    for (int x = 1; x <= terms->width; x++) {
        sketch->open.at[x] = pen.can_open->at[x] & ~problem->can[MW_TILE_SOLID].at[x];
        pen.opened += bit_count(sketch->open.at[x]);
    }
    int x, y, area = terms->width * terms->height;
    pick_tile(terms, random, &x, &y);
    x = (x + terms->width / 2) / 2, y = (y + terms->height / 2 + 1) / 2;
    for (const room_port *port = problem->ports; port < problem->ports + problem->port_count; port++)
        dig_tunnel(&pen, random, port->tiles.x, port->tiles.y + port->tiles.height / 2, x, y);
    /* Side tunnels leave pillars and ledges in a large room, where hollows alone would make one hall. */
    int wanted = (int)(problem->open_share * area);
    for (int tries = 0; tries < area / 64 && pen.opened < wanted * 3 / 4; tries++) {
        int from_x, from_y, to_x, to_y;
        pick_tile(terms, random, &from_x, &from_y);
        pick_tile(terms, random, &to_x, &to_y);
        if (!board_has(pen.open, from_x, from_y)) from_x = x, from_y = y;
        dig_tunnel(&pen, random, from_x, from_y, to_x, to_y);
    }
    for (int tries = 0; tries < 4 * area && pen.opened < wanted; tries++) dig_hollow(&pen, random, x, y);

    /* On the way in, which is where it cuts the entrance off. */
    x = (x + problem->ports[0].tiles.x) / 2, y = (y + problem->ports[0].tiles.y) / 2;
    y = clamp_whole(y, 3, terms->height - 2);
    bool hangs = terms->options->movement == MW_MOVEMENT_FLIP && random_below(random, 2);
    if (problem->hazards & HAZARD_LAVA)
        lay_hazard(&pen, random, x, y, 1, &sketch->lava);
    else if (problem->hazards & HAZARD_SPIKES)
        lay_hazard(&pen, random, x, y, hangs ? -1 : 1, &sketch->spikes);
}

#include "generators/modules/dressing/floor_grid.h"

/* A very large piece gets coarser cells. */
enum { MOST_CELLS_ACROSS = 160, MOST_CELLS = 4 * MOST_CELLS_ACROSS * MOST_CELLS_ACROSS };

const vec3 floor_directions[4] = {{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}};

typedef struct flood {
    arena *arena;
    const piece *piece;
    const footing *footing;
    const agent *agent;
    floor_grid *grid;
    body body;
    table columns;
    vec3 origin; /* of cell 0, 0: in line with the first doorway's middle */
} flood;

/* The floor itself may rise across a cell. */
static double step_height(const floor_grid *grid, const agent *agent) {
    return agent->climb + grid->pitch / 4;
}

turned_box floor_grid_headroom(const floor_grid *grid, const agent *agent, vec3 position) {
    double half = grid->pitch / 2, low = step_height(grid, agent);
    turned_box room = {AFFINE_IDENTITY, {{-half, low, -half}, {half, greater(agent->height, low + half), half}}};
    room.frame.origin = position;
    return room;
}

int32_t floor_grid_neighbour(const floor_grid *grid, int32_t cell, int direction) {
    const floor_cell *cells = grid->cells.items;
    int32_t first = cells[cell].next[direction % 4];
    if (direction < 4 || first == NO_CELL) return first;
    int turn = (direction + 1) % 4;
    return cells[cell].next[turn] == NO_CELL ? NO_CELL : cells[first].next[turn];
}

/* The socket whose doorway the point has just gone out by, or -1. */
static int32_t doorway_at(const flood *flood, vec3 point) {
    double pitch = flood->grid->pitch;
    for (size_t s = 0; s < flood->piece->sockets.count; s++) {
        const doorway *doorway = &flood->footing->doorways[s];
        vec3 local = frame_local(&flood->piece->sockets.items[s].rest, point);
        if (local.z <= doorway->setback && local.z > -2 * pitch && local.x > doorway->opening.low.x &&
            local.x < doorway->opening.high.x && fabs(local.y - doorway->foot) < flood->agent->height)
            return (int32_t)s;
    }
    return -1;
}

static bool find_floor(flood *flood, floor_cell *cell) {
    double step = step_height(flood->grid, flood->agent);
    vec3 from = vec3_add(cell->position, (vec3){0, step, 0});
    double drop = body_ray_corners(&flood->body, from, (vec3){0, -1, 0}, &cell->triangle);
    TRY(drop <= 2 * step);
    triangle face = corners_triangle(cell->triangle, flood->body.points);
    double rise = vec3_normalize(triangle_normal(&face)).y;
    if (rise < 0) cell->triangle = (corners){{cell->triangle.at[0], cell->triangle.at[2], cell->triangle.at[1]}};
    cell->position.y = from.y - drop;
    turned_box room = floor_grid_headroom(flood->grid, flood->agent, cell->position);
    return fabs(rise) >= cosine(flood->agent->slope * DEGREE) && !body_enters(&flood->body, &room);
}

static vec3 column_position(const flood *flood, int32_t x, int32_t z, double height) {
    return (vec3){flood->origin.x + x * flood->grid->pitch, height, flood->origin.z + z * flood->grid->pitch};
}

/* Finds or adds the cell that is a step from that height, if there is one. */
static bool visit(flood *flood, int32_t x, int32_t z, double height, int32_t *index) {
    floor_grid *grid = flood->grid;
    uint64_t key = (uint64_t)(uint32_t)x << 32 | (uint32_t)z;
    int32_t first = (int32_t)table_get(&flood->columns, key);
    for (*index = first; *index != NO_CELL; *index = grid->cells.items[*index].other)
        if (fabs(grid->cells.items[*index].position.y - height) <= step_height(grid, flood->agent)) return true;
    floor_cell cell = {.x = x,
                       .z = z,
                       .position = column_position(flood, x, z, height),
                       .next = {NO_CELL, NO_CELL, NO_CELL, NO_CELL},
                       .other = first,
                       .doorway = -1};
    if (grid->cells.count >= MOST_CELLS || !find_floor(flood, &cell)) return true;
    *index = (int32_t)grid->cells.count;
    return LIST_PUSH(flood->arena, grid->cells, cell) && table_set(flood->arena, &flood->columns, key, *index);
}

/* Several across the doorway, as a post may stand in its middle. */
static bool sow(flood *flood, size_t socket) {
    const doorway *doorway = &flood->footing->doorways[socket];
    double pitch = flood->grid->pitch;
    for (int i = 1; i < 8; i++) {
        vec3 local = {mix(doorway->opening.low.x, doorway->opening.high.x, i / 8.0), doorway->foot,
                      doorway->setback + 0.75 * pitch};
        vec3 point = affine_point(&flood->piece->sockets.items[socket].rest, local);
        vec3 place = vec3_scale(vec3_subtract(point, flood->origin), 1 / pitch);
        int32_t index;
        if (vec3_length(place) < 1e6)
            TRY(visit(flood, (int32_t)floor(place.x + 0.5), (int32_t)floor(place.z + 0.5), point.y, &index));
    }
    return true;
}

static bool spread(flood *flood, size_t index) {
    floor_cell cell = flood->grid->cells.items[index];
    for (int d = 0; d < 4; d++) {
        int32_t x = cell.x + (int32_t)floor_directions[d].x, z = cell.z + (int32_t)floor_directions[d].z;
        int32_t doorway = doorway_at(flood, column_position(flood, x, z, cell.position.y));
        if (doorway >= 0) cell.doorway = doorway;
        /* The shore of an island is a drop, though it leads to the next. */
        if (doorway >= 0 && flood->footing->doorways[doorway].setback == 0) continue;
        TRY(visit(flood, x, z, cell.position.y, &cell.next[d]));
        if (cell.next[d] == NO_CELL) cell.edges |= (uint8_t)(1 << d);
    }
    flood->grid->cells.items[index] = cell;
    return true;
}

bool floor_grid_make(arena *arena, const piece *piece, const footing *footing, const agent *agent,
                     floor_grid *grid) {
    vec3 size = box3_size(piece->bounds);
    *grid = (floor_grid){.pitch = greater(0.75 * agent->radius, greater(size.x, size.z) / MOST_CELLS_ACROSS)};
    flood flood = {.arena = arena, .piece = piece, .footing = footing, .agent = agent, .grid = grid};
    const box3 *opening = &footing->doorways[0].opening;
    flood.origin = affine_point(&piece->sockets.items[0].rest, (vec3){box3_centre(*opening).x, 0, grid->pitch / 2});
    TRY(body_at_rest(arena, &piece_walked_hull(piece)->shape, &flood.body));
    for (size_t s = 0; s < piece->sockets.count; s++)
        if (piece->sockets.items[s].rest.y.y > 0.5) TRY(sow(&flood, s));
    for (size_t i = 0; i < grid->cells.count; i++) TRY(spread(&flood, i));
    return true;
}

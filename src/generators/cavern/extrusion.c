#include "generators/cavern/extrusion.h"

enum { FLOOR_SIDE = 2, SIDE_COUNT = 4 };

/* A tile's sides run counter-clockwise as seen from the front, from its bottom left corner. */
static const tile_point side_starts[SIDE_COUNT + 1] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}, {0, 1}};
static const tile_point beyond[SIDE_COUNT] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

typedef bool tile_test(const mw_tile_map *map, int32_t x, int32_t y);

static bool is_solid(const mw_tile_map *map, int32_t x, int32_t y) {
    return tile_map_at(map, x, y) == MW_TILE_SOLID;
}

/* Whether there is only rock round the top left corner of this tile. */
static bool is_buried(const mw_tile_map *map, int32_t x, int32_t y) {
    return is_solid(map, x, y) && is_solid(map, x - 1, y) && is_solid(map, x, y - 1) && is_solid(map, x - 1, y - 1);
}

static bool is_deep(const mw_tile_map *map, int32_t x, int32_t y) {
    return is_buried(map, x, y) && is_buried(map, x + 1, y) && is_buried(map, x, y + 1) &&
           is_buried(map, x + 1, y + 1);
}

static bool is_outside(const mw_tile_map *map, int32_t x, int32_t y) {
    return x < 0 || y < 0 || x >= map->columns || y >= map->rows;
}

static bool has_face(const mw_tile_map *map, int32_t x, int32_t y, int side) {
    int32_t next_x = x + beyond[side].x, next_y = y + beyond[side].y;
    return is_solid(map, x, y) && (is_outside(map, next_x, next_y) || !is_solid(map, next_x, next_y));
}

static vec3 point_at(const tile_block *block, double x, double y, double z) {
    return (vec3){x - block->box.x, block->box.y + block->box.height - y, z};
}

/* How far the front falls back towards the air, and the far wall stands out. */
static double relief(const tile_block *block) {
    return 0.15 * lesser(block->depth, 2.4);
}

static vec3 front_corner(const tile_block *block, int32_t x, int32_t y, int corner) {
    x += side_starts[corner].x, y += side_starts[corner].y;
    return point_at(block, x, y, block->depth / 2 - (is_buried(block->map, x, y) ? 0 : relief(block)));
}

static vec3 at_depth(vec3 point, double z) {
    return (vec3){point.x, point.y, z};
}

static vec3 loose_middle(const tile_block *block, int32_t x, int32_t y, double z) {
    return point_at(block, x + mix(0.28, 0.72, tile_chance(x, y, 0)), y + mix(0.28, 0.72, tile_chance(x, y, 1)), z);
}

/* ---- Merged faces ---- */

static bool add_sheet(facets *facets, finish finish, const tile_block *block, mw_tile_box box, bool is_front) {
    vec3 corners[SIDE_COUNT];
    for (int i = 0; i < SIDE_COUNT; i++) {
        tile_point start = side_starts[is_front ? i : SIDE_COUNT - i];
        corners[i] = point_at(block, box.x + start.x * box.width, box.y + start.y * box.height,
                              block->depth * (is_front - 0.5));
    }
    return facets_add_quad(facets, finish, corners[0], corners[1], corners[2], corners[3]);
}

/* Covers the tiles that pass with few rectangles: each as wide as it can be, and then as tall. */
static bool add_sheets(facets *facets, finish finish, const tile_block *block, tile_test *passes, bool is_front) {
    uint64_t left[BLOCK_SIDE + 1] = {0};
    mw_tile_box box = block->box;
    for (int32_t y = 0; y < box.height; y++)
        for (int32_t x = 0; x < box.width; x++) left[y] |= (uint64_t)passes(block->map, box.x + x, box.y + y) << x;
    for (int32_t y = 0; y < box.height; y++) {
        for (int32_t x = 0; x < box.width; x++) {
            int32_t width = 0, height = 0;
            while (left[y] >> (x + width) & 1) width++;
            if (width == 0) continue;
            uint64_t run = ((UINT64_C(1) << width) - 1) << x;
            for (; (left[y + height] & run) == run; height++) left[y + height] &= ~run;
            TRY(add_sheet(facets, finish, block, (mw_tile_box){box.x + x, box.y + y, width, height}, is_front));
        }
    }
    return true;
}

static bool add_collider_faces(facets *facets, const tile_block *block, int32_t x, int32_t y) {
    mw_tile_box box = block->box;
    for (int side = 0; side < SIDE_COUNT; side++) {
        int32_t down = side % 2, across = 1 - down, length = 1;
        bool has_earlier =
            x - across >= box.x && y - down >= box.y && has_face(block->map, x - across, y - down, side);
        if (has_earlier || !has_face(block->map, x, y, side)) continue;
        while (x + across * length < box.x + box.width && y + down * length < box.y + box.height &&
               has_face(block->map, x + across * length, y + down * length, side))
            length++;
        vec3 ends[2];
        for (int i = 0; i < 2; i++)
            ends[i] = point_at(block, x + side_starts[side + i].x * (across ? length : 1),
                               y + side_starts[side + i].y * (down ? length : 1), block->depth / 2);
        TRY(facets_add_quad(facets, FINISH_NONE, ends[1], ends[0], at_depth(ends[0], -ends[0].z),
                            at_depth(ends[1], -ends[1].z)));
    }
    return true;
}

bool extrusion_add_collider(facets *facets, const tile_block *block) {
    mw_tile_box box = block->box;
    for (int32_t y = box.y; y < box.y + box.height; y++)
        for (int32_t x = box.x; x < box.x + box.width; x++) TRY(add_collider_faces(facets, block, x, y));
    return add_sheets(facets, FINISH_NONE, block, is_solid, true) &&
           add_sheets(facets, FINISH_NONE, block, is_solid, false);
}

/* ---- Single tiles ---- */

/* The front is a low pyramid, which is the paler the nearer it is to the air. */
static bool add_rock(facets *facets, const tile_block *block, int32_t x, int32_t y) {
    const mw_tile_map *map = block->map;
    vec3 peak = loose_middle(block, x, y, block->depth / 2 - 0.3 * relief(block) * tile_chance(x, y, 2));
    bool is_merged = is_deep(map, x, y);
    for (int side = 0; side < SIDE_COUNT; side++) {
        vec3 from = front_corner(block, x, y, side), to = front_corner(block, x, y, side + 1);
        int buried = (from.z == block->depth / 2) + (to.z == block->depth / 2);
        finish finish = buried == 2                         ? FINISH_DEEP_ROCK
                        : buried == 1                       ? FINISH_DARK_ROCK
                        : tile_chance(x, y, 3 + side) < 0.4 ? FINISH_PALE_ROCK
                                                            : FINISH_ROCK;
        if (!is_merged) TRY(facets_add_triangle(facets, finish, from, to, peak));
        if (!has_face(map, x, y, side)) continue;
        if (side == FLOOR_SIDE && tile_map_at(map, x, y - 1) == MW_TILE_OPEN) finish = FINISH_MOSS;
        TRY(facets_add_quad(facets, finish, to, from, at_depth(from, -block->depth / 2),
                            at_depth(to, -block->depth / 2)));
    }
    return true;
}

static bool add_far_wall(facets *facets, const tile_block *block, int32_t x, int32_t y) {
    double back = -block->depth / 2;
    vec3 peak = loose_middle(block, x, y, back + relief(block) * mix(0.05, 0.4, tile_chance(x, y, 2)));
    for (int side = 0; side < SIDE_COUNT; side++)
        TRY(facets_add_triangle(facets, FINISH_FAR_WALL, at_depth(front_corner(block, x, y, side), back),
                                at_depth(front_corner(block, x, y, side + 1), back), peak));
    return true;
}

static bool add_lava(facets *facets, const tile_block *block, int32_t x, int32_t y) {
    double front = block->depth / 2 - relief(block), back = -block->depth / 2;
    bool is_surface = tile_map_at(block->map, x, y - 1) != MW_TILE_LAVA;
    vec3 corners[SIDE_COUNT + 1], middle = loose_middle(block, x, y, front);
    for (int i = 0; i <= SIDE_COUNT; i++)
        corners[i] = point_at(block, x + side_starts[i].x, y + greater(side_starts[i].y, 0.15 * is_surface), front);
    for (int side = 0; side < SIDE_COUNT; side++)
        TRY(facets_add_triangle(facets, side == FLOOR_SIDE ? FINISH_HOT_LAVA : FINISH_LAVA, corners[side],
                                corners[side + 1], middle));
    vec3 left = corners[FLOOR_SIDE + 1], right = corners[FLOOR_SIDE];
    return !is_surface ||
           facets_add_quad(facets, FINISH_HOT_LAVA, left, right, at_depth(right, back), at_depth(left, back));
}

static bool add_cone(facets *facets, vec3 foot, double radius, double height) {
    static const double rim[][2] = {{1, 0},        {0.5, -0.866}, {-0.5, -0.866}, {-1, 0},
                                    {-0.5, 0.866}, {0.5, 0.866},  {1, 0}};
    for (size_t i = 0; i + 1 < COUNT_OF(rim); i++) {
        const double *from = rim[height > 0 ? i : i + 1], *to = rim[height > 0 ? i + 1 : i];
        TRY(facets_add_triangle(facets, FINISH_SPIKES, vec3_add_scaled(foot, (vec3){from[0], 0, from[1]}, radius),
                                vec3_add_scaled(foot, (vec3){to[0], 0, to[1]}, radius),
                                vec3_add(foot, (vec3){0, height, 0})));
    }
    return true;
}

static bool add_spikes(facets *facets, const tile_block *block, int32_t x, int32_t y) {
    bool hangs = tile_map_spikes_hang(block->map, x, y);
    double room = block->depth - relief(block);
    int32_t ranks = (int32_t)clamp(room / 0.6, 1, 6);
    for (int32_t rank = 0; rank < ranks; rank++) {
        for (int32_t file = 0; file < 2; file++) {
            vec3 foot =
                point_at(block, x + 0.25 + 0.5 * file, y + !hangs, room * (rank + 0.5) / ranks - block->depth / 2);
            double height = mix(0.6, 0.92, tile_chance(x, y, 2 * rank + file));
            TRY(add_cone(facets, foot, lesser(0.21, room / 2), hangs ? -height : height));
        }
    }
    return true;
}

bool extrusion_add_visible(facets *facets, const tile_block *block) {
    mw_tile_box box = block->box;
    for (int32_t y = box.y; y < box.y + box.height; y++) {
        for (int32_t x = box.x; x < box.x + box.width; x++) {
            mw_tile tile = tile_map_at(block->map, x, y);
            TRY((tile == MW_TILE_SOLID ? add_rock : add_far_wall)(facets, block, x, y));
            if (tile == MW_TILE_LAVA) TRY(add_lava(facets, block, x, y));
            if (tile == MW_TILE_SPIKES) TRY(add_spikes(facets, block, x, y));
        }
    }
    return add_sheets(facets, FINISH_DEEP_ROCK, block, is_deep, true) &&
           add_sheet(facets, FINISH_DEEP_ROCK, block, box, false);
}

#include "generators/cavern/native/native.h"

enum { TILES_A_FURTHER_HAZARD = 60, TRIES_A_HAZARD = 8, TRIES_FOR_A_MISSING_KIND = 60 };

static bool is_all(const board *board, mw_tile_box box) {
    uint64_t rows = row_bits(box.y, box.height);
    for (int x = box.x; x < box.x + box.width; x++) TRY((board->at[x] & rows) == rows);
    return true;
}

static bool is_solid(const quarry *quarry, mw_tile_box box) {
    for (int x = box.x; x < box.x + box.width; x++)
        TRY(!(air_at(&quarry->judge, &quarry->tiles, x) & row_bits(box.y, box.height)));
    return true;
}

bool hazard_put(quarry *quarry, mw_tile kind, mw_tile_box run, bool is_hanging) {
    int down = is_hanging ? -1 : 1;
    mw_tile_box support = {run.x, run.y + down, run.width, 1}, air = {run.x, run.y - down, run.width, 1};
    mw_tile_box left = {run.x - 1, run.y, 1, 1}, right = {run.x + run.width, run.y, 1, 1};
    TRY(is_all(&quarry->problem->can[kind], run) && is_solid(quarry, support) && is_all(&quarry->tiles.open, air));
    /* What cannot change is given, or keeps another hazard in place. */
    TRY(is_all(&quarry->can_open, run) && is_all(&quarry->can_fill, run));
    if (kind == MW_TILE_LAVA) {
        TRY(is_solid(quarry, left) && is_solid(quarry, right));
        board_remove(&quarry->can_open, left), board_remove(&quarry->can_open, right);
    }
    board_add(kind == MW_TILE_LAVA ? &quarry->tiles.lava : &quarry->tiles.spikes, run);
    board_remove(&quarry->tiles.open, run);
    board_remove(&quarry->can_open, run), board_remove(&quarry->can_fill, run);
    board_remove(&quarry->can_open, support), board_remove(&quarry->can_fill, air);
    return true;
}

static int count_blemishes(const quarry *quarry, mw_tile_box run) {
    int count = 0;
    for (int x = run.x - 1; x <= run.x + run.width; x++)
        count += bit_count(judge_blemishes(&quarry->judge, &quarry->tiles, x));
    return count;
}

/* A level stretch of floor or ceiling. */
static bool draw_run(quarry *quarry, bool is_hanging, mw_tile_box *run) {
    uint64_t flat[4];
    int x = draw_between(quarry->random, 2, quarry->judge.width - 2), length = draw_between(quarry->random, 2, 4);
    for (int i = 0; i < length; i++) {
        if (x + i >= quarry->judge.width) length = i;
        if (i == length) break;
        uint64_t solid = ~air_at(&quarry->judge, &quarry->tiles, x + i);
        flat[i] =
            quarry->tiles.open.at[x + i] & (is_hanging ? solid << 1 : solid >> 1) & (i > 0 ? flat[i - 1] : ~0ull);
        if (!flat[i]) length = i;
    }
    TRY(length >= 2);
    uint64_t rows = flat[length - 1];
    for (int skipped = draw_between(quarry->random, 0, bit_count(rows) - 1); skipped > 0; skipped--)
        rows &= rows - 1;
    *run = (mw_tile_box){x, lowest_bit(rows), length, 1};
    return true;
}

static bool try_hazard(quarry *quarry, mw_tile kind) {
    bool is_hanging = kind == MW_TILE_SPIKES && draw_coin(quarry->random);
    mw_tile_box run;
    TRY(draw_run(quarry, is_hanging, &run));
    if (kind == MW_TILE_LAVA || draw_coin(quarry->random)) run.y += is_hanging ? -1 : 1;
    TRY(run.y > 1 && run.y < quarry->judge.height);
    room_tiles tiles = quarry->tiles;
    board can_open = quarry->can_open, can_fill = quarry->can_fill;
    int blemishes = count_blemishes(quarry, run), unused_ledges = quarry->judge.unused_ledges;
    TRY(hazard_put(quarry, kind, run, is_hanging));
    if (count_blemishes(quarry, run) <= blemishes && judge_room(&quarry->judge, &quarry->tiles, true) == 0 &&
        quarry->judge.unused_ledges <= unused_ledges)
        return true;
    quarry->tiles = tiles, quarry->can_open = can_open, quarry->can_fill = can_fill;
    quarry->judge.unused_ledges = unused_ledges;
    return false;
}

bool hazards_add(quarry *quarry) {
    mw_tile_box room = {1, 1, quarry->judge.width, quarry->judge.height};
    for (mw_tile kind = MW_TILE_LAVA; kind <= MW_TILE_SPIKES; kind++) {
        if (!(quarry->problem->hazards >> (kind - MW_TILE_LAVA) & 1)) continue;
        bool is_there = board_meets(kind == MW_TILE_LAVA ? &quarry->tiles.lava : &quarry->tiles.spikes, room);
        for (int i = 0; i < TRIES_FOR_A_MISSING_KIND && !is_there; i++) is_there = try_hazard(quarry, kind);
        TRY(is_there);
        for (int further = room.width * room.height / TILES_A_FURTHER_HAZARD; further > 0; further--)
            for (int i = 0; i < TRIES_A_HAZARD && !try_hazard(quarry, kind);) i++;
    }
    return true;
}

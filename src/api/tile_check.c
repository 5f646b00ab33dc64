#include "api/tile_check.h"

#include "analysis/platformer/platformer.h"
#include "base/text.h"
#include "formats/tiled/tiled.h"

static bool note_movement(const mw_tile_map *map, report *report) {
    if (map->movement == MW_MOVEMENT_FLIP)
        return report_note(report, "map", "%d x %d tiles, played with movement=flip", map->columns, map->rows);
    return report_note(report, "map", "%d x %d tiles, played with movement=jump, jump_height=%d, jump_distance=%d",
                       map->columns, map->rows, map->jump_height, map->jump_distance);
}

bool tile_check_tiled(arena *scratch, const document *root, report *report) {
    mw_tile_map read;
    platformer_traps traps;
    mw_tile_map *map = tiled_read(scratch, root, &read) ? tile_map_copy(&report->arena, &read) : NULL;
    TRY(map && note_movement(map, report) && platformer_check(map, report, &traps));
    report->result.tile_map = map;
    report->result.traps = traps.is_trap, report->result.trap_moves = traps.moves;
    return platformer_solve(&report->arena, map, &map->solution);
}

/* A generator's check says only what is wrong, so a map with faults is played again for its traps. */
static bool find_traps(const mw_tile_map *map, report *report) {
    arena *arena = &report->arena;
    struct report *again = report_make(arena->context);
    platformer_traps traps = {0};
    if (again && platformer_check(map, again, &traps) && traps.is_trap) {
        report->result.traps = arena_copy(arena, traps.is_trap, (size_t)map->rows, (size_t)map->columns);
        report->result.trap_moves = text_copy(arena, traps.moves);
    }
    report_free(again);
    return arena->context->error.status == MW_OK;
}

bool tile_check_keep_map(const mw_level *level, report *report) {
    if (!level->tile_map) return true;
    report->result.tile_map = tile_map_copy(&report->arena, level->tile_map);
    return report->result.tile_map && (report->result.fault_count == 0 || find_traps(level->tile_map, report));
}

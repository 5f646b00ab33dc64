#include "support/plain_caverns.h"

#include "base/hash.h"

#include <stdlib.h>

scratch_path plain_cavern_path(void) {
    return scratch_write("cavern.yaml", "generator: cavern\nmovement: flip\nrooms: [4, 4]\nroom_size: [8, 8]\n"
                                        "hazards: [lava, spikes]\nkeys: 1\n");
}

mw_recipe *plain_cavern_recipe(const char *const *settings) {
    return given_recipe(plain_cavern_path().text, settings);
}

void print_tile_map(const mw_tile_map *map) {
    for (int y = 0; y < map->rows; y++) {
        for (int x = 0; x < map->columns; x++) {
            char letter = ".#~^"[map->tiles[y * map->columns + x]];
            for (const mw_tile_object *at = map->objects; at < map->objects + map->object_count; at++)
                if (x >= at->box.x && x < at->box.x + at->box.width && y >= at->box.y &&
                    y < at->box.y + at->box.height)
                    letter = at->type[at->type[1] == 'a'];
            print_error("%c", letter);
        }
        print_error("\n");
    }
}

void assert_playable(const mw_level *level) {
    const mw_tile_map *map = level->tile_map;
    mw_error error;
    unsigned broken = plain_broken_promises(map);
    bool wins = plain_moves_win(map, map->solution);
    if (broken || !wins) {
        print_tile_map(map);
        fail_msg("seed %d: promises %#x are broken, and %s %s", (int)level->seed, broken, map->solution,
                 wins ? "wins" : "does not win");
    }
    assert_ok(mw_level_check(level, NULL, NULL, &error), &error);
}

bool is_flawless_cave(const mw_level *level) {
    plain_looks looks = plain_looks_of(level->tile_map);
    return looks.narrow + looks.lone + looks.diagonal + looks.lone_hazards == 0 && looks.open_share >= 0.4 &&
           looks.open_share <= 0.75;
}

static uint64_t hash_of_room(const mw_tile_map *map, mw_tile_box box) {
    uint64_t hash = 0;
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++) hash = hash_integer(hash, map->tiles[y * map->columns + x]);
    return hash;
}

static int compare_hashes(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

double distinct_share_of_rooms(const char *const *settings, uint64_t seeds) {
    static uint64_t hashes[1 << 18];
    mw_recipe *recipe = plain_cavern_recipe(settings);
    size_t count = 0, distinct = 0;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        mw_level *level = given_level(recipe, seed);
        const mw_tile_map *map = level->tile_map;
        assert_true(count + map->room_count <= COUNT_OF(hashes));
        for (size_t i = 0; i < map->room_count; i++) hashes[count++] = hash_of_room(map, map->rooms[i].box);
        mw_level_free(level);
    }
    mw_recipe_free(recipe);
    qsort(hashes, count, sizeof *hashes, compare_hashes);
    for (size_t i = 0; i < count; i++) distinct += i == 0 || hashes[i] != hashes[i - 1];
    return (double)distinct / (double)count;
}

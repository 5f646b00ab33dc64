#include "support/caverns.h"

#include "support/fixtures.h"
#include "support/plain_player.h"

#include <stdio.h>
#include <string.h>

mw_error try_cavern(const char *options, uint64_t seed, mw_level **level) {
    char text[4096];
    mw_error error = {0};
    mw_recipe *recipe;
    mw_level *made = NULL;
    (void)snprintf(text, sizeof text, "generator: cavern\n%s", options);
    if (mw_recipe_parse(text, strlen(text), scratch("cavern.yaml").text, NULL, &recipe, &error) == MW_OK)
        mw_generate(recipe, seed, NULL, &made, &error);
    mw_recipe_free(recipe);
    if (level)
        *level = made;
    else
        mw_level_free(made);
    return error;
}

void assert_sound_cavern(const mw_level *level) {
    assert_passes(level);
    assert_int_equal(plain_broken_promises(level->tile_map), 0);
    assert_true(plain_moves_win(level->tile_map, level->tile_map->solution));
}

mw_level *sound_cavern(const char *options, uint64_t seed) {
    mw_level *level;
    mw_error error = try_cavern(options, seed, &level);
    assert_ok(error.status, &error);
    assert_non_null(level);
    if (level) assert_sound_cavern(level);
    return level;
}

const mw_tile_object *tile_object(const mw_tile_map *map, const char *id) {
    for (size_t i = 0; i < map->object_count; i++)
        if (strcmp(map->objects[i].id, id) == 0) return &map->objects[i];
    fail_msg("the map has no %s", id);
    return map->objects;
}

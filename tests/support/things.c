#include "support/things.h"

#include <string.h>

static mw_call wood_call(void) {
    mw_call call;
    mw_call_init(&call);
    call.parts = MW_PART_HEIGHTS | MW_PART_SCATTER;
    return call;
}

mw_level *wood_chunk_of(uint64_t seed, int32_t x, int32_t z, const char *const *settings) {
    mw_call call = wood_call();
    mw_error error;
    mw_recipe *recipe = given_recipe(bare_terrain().text, settings);
    mw_level *level;
    assert_ok(mw_generate_chunk(recipe, seed, x, z, &call, &level, &error), &error);
    mw_recipe_free(recipe);
    return level;
}

mw_level *wood_of(uint64_t seed, const char *const *settings) {
    return wood_chunk_of(seed, 0, 0, settings);
}

void edit_wood(mw_level **level, const char *const *edits) {
    mw_call call = wood_call();
    mw_error error;
    assert_ok(mw_level_edit(level, edits, count_texts(edits), 1, &call, &error), &error);
}

bool is_thing(const mw_piece *piece) {
    return strcmp(piece->kind, "prop") == 0;
}

static bool stands_in(const mw_piece *piece, area area) {
    return is_thing(piece) && area_holds(area, piece->transform.position[0], piece->transform.position[2]);
}

size_t count_things(const mw_level *level, area area) {
    size_t count = 0;
    for (size_t i = 0; i < level->piece_count; i++) count += stands_in(&level->pieces[i], area);
    return count;
}

static uint64_t bits_of(const mw_piece *piece) {
    return hash_bytes(hash_text(hash_text(0, piece->id), piece->name), &piece->transform, sizeof piece->transform);
}

size_t count_shared_things(const mw_level *level, const mw_level *other, area area) {
    context context;
    context_init(&context, NULL);
    arena arena = arena_make(&context);
    table others = {0};
    size_t count = 0;
    for (size_t i = 0; i < other->piece_count; i++)
        assert_true(!is_thing(&other->pieces[i]) || table_set(&arena, &others, bits_of(&other->pieces[i]), 0));
    for (size_t i = 0; i < level->piece_count; i++)
        count += stands_in(&level->pieces[i], area) && table_get(&others, bits_of(&level->pieces[i])) != TABLE_NONE;
    arena_free(&arena);
    return count;
}

static double distance_from(const mw_piece *piece, double x, double z) {
    return vec3_length((vec3){piece->transform.position[0] - x, 0, piece->transform.position[2] - z});
}

double distance_between(const mw_piece *a, const mw_piece *b) {
    return distance_from(a, b->transform.position[0], b->transform.position[2]);
}

double least_distance(const mw_level *level, const char *name, const mw_level *other, const char *other_name) {
    double least = INFINITY;
    for (const mw_piece *a = level->pieces; a < level->pieces + level->piece_count; a++) {
        if (!is_thing(a) || !is_named(a, name)) continue;
        for (const mw_piece *b = other->pieces; b < other->pieces + other->piece_count; b++)
            if (a != b && distance_between(a, b) < least && is_thing(b) && is_named(b, other_name))
                least = distance_between(a, b);
    }
    return least;
}

const mw_piece *thing_nearest(const mw_level *level, const char *name, double x, double z) {
    const mw_piece *nearest = NULL;
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++)
        if (is_thing(piece) && is_named(piece, name) &&
            (!nearest || distance_from(piece, x, z) < distance_from(nearest, x, z)))
            nearest = piece;
    assert_non_null(nearest);
    return nearest;
}

void assert_wood_is_sound(const mw_level *level) {
    mw_call call = wood_call();
    mw_error error;
    mw_level *opened;
    assert_ok(mw_level_check(level, NULL, NULL, &error), &error);
    assert_ok(mw_level_load(level_saved_as(level, "wood.json").text, &call, &opened, &error), &error);
    assert_true(opened->hash == level->hash);
    assert_int_equal(count_things(opened, EVERYWHERE), count_things(level, EVERYWHERE));
    assert_int_equal(count_shared_things(level, opened, EVERYWHERE), count_things(level, EVERYWHERE));
    mw_level_free(opened);
}

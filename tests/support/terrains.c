#include "support/terrains.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

scratch_path bare_terrain(void) {
    return scratch_write("bare-terrain.yaml", "generator: terrain\nresolution: 257\n");
}

mw_level *terrain_chunk_of(uint64_t seed, int32_t x, int32_t z, const char *const *settings) {
    mw_call call;
    mw_error error;
    mw_recipe *recipe;
    mw_level *level;
    mw_call_init(&call);
    call.settings = settings, call.setting_count = count_texts(settings);
    call.parts = MW_PART_HEIGHTS | MW_PART_NORMALS;
    assert_ok(mw_recipe_load(bare_terrain().text, &call, &recipe, &error), &error);
    assert_ok(mw_generate_chunk(recipe, seed, x, z, &call, &level, &error), &error);
    mw_recipe_free(recipe);
    return level;
}

mw_level *terrain_of(uint64_t seed, const char *const *settings) {
    return terrain_chunk_of(seed, 0, 0, settings);
}

double height_at(const mw_level *level, double x, double z) {
    const mw_height_field *field = level->height_field;
    size_t column = (size_t)lround((x - field->origin[0]) / field->size[0] * (field->columns - 1));
    size_t row = (size_t)lround((z - field->origin[2]) / field->size[2] * (field->rows - 1));
    return field->heights[row * field->columns + column];
}

void edit_terrain(mw_level **level, const char *const *edits) {
    mw_error error;
    assert_ok(mw_level_edit(level, edits, count_texts(edits), 1, NULL, &error), &error);
}

mw_error refused_edit(mw_level **level, const char *const *edits, mw_status status) {
    mw_error error;
    const mw_level *before = *level;
    assert_int_equal(mw_level_edit(level, edits, count_texts(edits), 1, NULL, &error), status);
    assert_ptr_equal(*level, before);
    return error;
}

float *copy_heights(const mw_level *level) {
    const mw_height_field *field = level->height_field;
    size_t size = (size_t)field->columns * field->rows * sizeof(float);
    float *copy = malloc(size);
    assert_non_null(copy);
    return memcpy(copy, field->heights, size);
}

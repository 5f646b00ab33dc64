#include "formats/picture/sunlight.h"

enum { LONGEST_SIDE = 1024, DIRECTIONS = 8, SKY_STEPS = 3 };

/* Its cells are square, so that the sun's rays run along their diagonals. */
typedef struct relief {
    float *heights;
    int32_t columns, rows;
    double cell;
} relief;

static bool relief_make(arena *arena, const mw_height_field *field, relief *relief) {
    const float_grid given = {field->heights, field->columns, field->rows};
    relief->cell = greater(field->size[0], field->size[2]) / LONGEST_SIDE;
    relief->columns = (int32_t)ceil(field->size[0] / relief->cell) + 1;
    relief->rows = (int32_t)ceil(field->size[2] / relief->cell) + 1;
    TRY(ALLOCATE_RAW(arena, relief->heights, (size_t)relief->columns * relief->rows));
    float *height = relief->heights;
    for (int32_t j = 0; j < relief->rows; j++)
        for (int32_t i = 0; i < relief->columns; i++)
            *height++ = (float)greater(float_grid_at(&given, i / (relief->columns - 1.0), j / (relief->rows - 1.0)),
                                       field->sea_level);
    return true;
}

/* Each sample passes the top of its shadow on to the next. How deep a sample lies under it softens the edge. */
static void cast_shadows(const relief *relief, float *sun) {
    double drop = relief->cell * TO_MAP_SUN.y / -TO_MAP_SUN.x;
    size_t count = (size_t)relief->columns * relief->rows, back = (size_t)relief->columns + 1;
    for (size_t i = 0; i < count; i++) {
        bool is_first = i < back || i % (size_t)relief->columns == 0;
        sun[i] = is_first ? relief->heights[i] : (float)greater(relief->heights[i], sun[i - back] - drop);
    }
    for (size_t i = 0; i < count; i++) sun[i] = (float)(1 / (1 + (sun[i] - relief->heights[i]) / (1.5 * drop)));
}

/* The mean rise of the horizon, in opposite pairs so that an even slope is as open as a plain. */
static double enclosure(const relief *relief, int32_t column, int32_t row) {
    static const int32_t ways[DIRECTIONS][2] = {{3, 0}, {-3, 0},  {0, 3},  {0, -3},
                                                {2, 2}, {-2, -2}, {2, -2}, {-2, 2}};
    static const int32_t steps[SKY_STEPS] = {1, 4, 12};
    double own = relief->heights[row * relief->columns + column], sum = 0;
    for (int s = 0; s < SKY_STEPS; s++) {
        for (int w = 0; w < DIRECTIONS; w++) {
            int32_t i = column + ways[w][0] * steps[s], j = row + ways[w][1] * steps[s];
            i = i < 0 ? 0 : i < relief->columns ? i : relief->columns - 1;
            j = j < 0 ? 0 : j < relief->rows ? j : relief->rows - 1;
            sum += (relief->heights[j * relief->columns + i] - own) / steps[s];
        }
    }
    return sum / (3 * relief->cell * DIRECTIONS * SKY_STEPS);
}

bool sunlight_make(arena *arena, const mw_height_field *field, sunlight *result) {
    relief relief;
    float *sun, *sky;
    TRY(relief_make(arena, field, &relief));
    size_t count = (size_t)relief.columns * relief.rows;
    TRY(ALLOCATE_RAW(arena, sun, count) && ALLOCATE_RAW(arena, sky, count));
    cast_shadows(&relief, sun);
    for (int32_t j = 0; j < relief.rows; j++)
        for (int32_t i = 0; i < relief.columns; i++)
            sky[j * relief.columns + i] = (float)clamp(1 - 2.2 * enclosure(&relief, i, j), 0.5, 1.15);
    *result = (sunlight){{sun, (uint32_t)relief.columns, (uint32_t)relief.rows},
                         {sky, (uint32_t)relief.columns, (uint32_t)relief.rows}};
    return true;
}

#include "formats/picture/plinth.h"

#include "base/maths.h"

#include <string.h>

#define DEPTH 0.012 /* below height 0, as a share of the longer side */

enum { MOST_POSTS = 2048 /* along a side */, STRATA = 2 };

/* Each vertex's colour, from the foot of the wall to its top. */
static const float colours[STRATA][2][3] = {{{0.05f, 0.035f, 0.028f}, {0.2f, 0.13f, 0.08f}},
                                            {{0.015f, 0.09f, 0.2f}, {0.03f, 0.2f, 0.36f}}};

/* The sample under a post. They run round the field with the outside on their right, as seen from above. */
static void find_post(const mw_height_field *field, size_t post, size_t *column, size_t *row) {
    static const double corners[5][2] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}, {0, 0}};
    size_t side = post / MOST_POSTS % 4;
    double share = (double)(post % MOST_POSTS) / MOST_POSTS;
    *column = (size_t)round(mix(corners[side][0], corners[side + 1][0], share) * (field->columns - 1));
    *row = (size_t)round(mix(corners[side][1], corners[side + 1][1], share) * (field->rows - 1));
}

/* Earth up to the ground, or else water from there up to the sea. */
static bool make_wall(arena *arena, const mw_height_field *field, size_t stratum, mw_primitive *wall) {
    const size_t posts = (size_t)4 * MOST_POSTS;
    float *positions, *tints;
    uint32_t *indices;
    mw_attribute *attribute;
    TRY(ALLOCATE_RAW(arena, positions, 6 * posts) && ALLOCATE_RAW(arena, tints, 6 * posts) &&
        ALLOCATE_RAW(arena, indices, 12 * posts) && ALLOCATE(arena, attribute, 1));
    for (uint32_t post = 0; post < posts; post++) {
        size_t column, row, at = (size_t)6 * post;
        find_post(field, post, &column, &row);
        double ground = field->heights[row * field->columns + column];
        double levels[] = {-DEPTH * greater(field->size[0], field->size[2]), ground,
                           greater(ground, field->sea_level)};
        for (size_t end = 0; end < 2; end++)
            vec3_to_floats((vec3){field->size[0] * (double)column / (field->columns - 1), levels[stratum + end],
                                  field->size[2] * (double)row / (field->rows - 1)},
                           positions + at + 3 * end);
        memcpy(tints + at, colours[stratum], sizeof colours[stratum]);
        uint32_t foot = 2 * post, next = 2 * (uint32_t)((post + 1) % posts);
        memcpy(indices + at, (const uint32_t[]){foot, next, next + 1, foot, next + 1, foot + 1},
               6 * sizeof *indices);
    }
    /* Both sides, as the far walls show through the sea. */
    for (size_t i = 0; i < 6 * posts; i++) indices[12 * posts - 1 - i] = indices[i];
    *attribute = (mw_attribute){"COLOR_0", tints, 3};
    *wall = (mw_primitive){MW_TRIANGLES, -1, 2 * posts, positions, NULL, NULL, attribute, 1, indices, 12 * posts};
    return true;
}

bool plinth_add(arena *arena, mw_level *level) {
    const mw_height_field *field = level->height_field;
    mw_primitive *walls;
    mw_piece *pieces;
    mw_mesh *meshes;
    TRY(ALLOCATE(arena, walls, STRATA) && ALLOCATE_RAW(arena, pieces, level->piece_count + 1) &&
        ALLOCATE_RAW(arena, meshes, level->mesh_count + 1));
    for (size_t i = 0; i < STRATA; i++) TRY(make_wall(arena, field, i, &walls[i]));
    for (size_t i = 0; i < level->piece_count; i++) pieces[i] = level->pieces[i];
    for (size_t i = 0; i < level->mesh_count; i++) meshes[i] = level->meshes[i];
    pieces[level->piece_count++] =
        (mw_piece){.id = "plinth",
                   .kind = "object",
                   .transform = {{field->origin[0], 0, field->origin[2]}, {0, 0, 0, 1}, {1, 1, 1}},
                   .mesh = (int32_t)level->mesh_count,
                   .collider = -1};
    meshes[level->mesh_count++] = (mw_mesh){"plinth", walls, STRATA};
    level->pieces = pieces, level->meshes = meshes;
    return true;
}

#include "generators/terrain/chunk.h"

typedef struct triangles {
    uint32_t *indices;
    size_t count;
} triangles;

/* A side of a cell, which starts at the cell's right angle. `count` is 1 unless it is part of the border. */
typedef struct leg {
    int64_t step; /* from one of its vertices to the next */
    uint32_t count;
} leg;

static void add(triangles *triangles, int64_t a, int64_t b, int64_t c) {
    uint32_t *to = triangles->indices + triangles->count;
    to[0] = (uint32_t)a, to[1] = (uint32_t)b, to[2] = (uint32_t)c;
    triangles->count += 3;
}

static leg leg_make(int64_t step, uint32_t length, bool is_border) {
    return is_border ? (leg){step, length} : (leg){step * length, 1};
}

/* Half a cell, counter-clockwise from `corner` along `first` and back along `second`. Each leg is a fan from a
 * vertex of the other, so no triangle is flat. */
static void add_half(triangles *triangles, int64_t corner, leg first, leg second) {
    for (int64_t i = 0; i < first.count; i++)
        add(triangles, corner + i * first.step, corner + (i + 1) * first.step, corner + second.step);
    for (int64_t i = 1; i < second.count; i++)
        add(triangles, corner + first.count * first.step, corner + (i + 1) * second.step, corner + i * second.step);
}

bool chunk_triangulate(arena *arena, uint32_t across, uint32_t along, uint32_t step, mw_primitive *primitive) {
    size_t most = 2 * ((size_t)(across / step + 1) * (along / step + 1) + across + along);
    triangles triangles = {0};
    TRY(ALLOCATE_RAW(arena, triangles.indices, 3 * most));
    int64_t row = across + 1;
    for (uint32_t z = 0; z < along; z += step) {
        for (uint32_t x = 0; x < across; x += step) {
            uint32_t width = across - x < step ? across - x : step, length = along - z < step ? along - z : step;
            add_half(&triangles, z * row + x + width, leg_make(-1, width, z == 0),
                     leg_make(row, length, x + width == across));
            add_half(&triangles, (z + length) * row + x, leg_make(1, width, z + length == along),
                     leg_make(-row, length, x == 0));
        }
    }
    primitive->indices = triangles.indices, primitive->index_count = triangles.count;
    return true;
}

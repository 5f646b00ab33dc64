/* A tile map as the player meets it. A cell is the index of a tile in a grid that has a wall all round. */
#ifndef ANALYSIS_PLATFORMER_COURSE_H
#define ANALYSIS_PLATFORMER_COURSE_H

#include "analysis/platformer/platformer.h"
#include "base/text.h"

#include <string.h>

enum { CELL_PLAIN, CELL_WALL, CELL_DEADLY, CELL_FIRST_FITTING, MOST_KEY_NAMES = 63 };

/* What the objects on one open tile do. Keys are bits. */
typedef struct fitting {
    uint64_t gives, needs;
    int32_t gate; /* the first object of those that make up its gate; or -1 */
    bool is_goal;
} fitting;

typedef struct course {
    const mw_tile_map *map;
    uint32_t stride, cell_count;
    uint32_t *cells; /* a CELL_ value, or CELL_FIRST_FITTING plus an index */
    LIST(fitting) fittings;
    const mw_tile_object *start, *goal; /* the first of each, or NULL */
    int32_t *gate_of;                   /* by object, as in a fitting */
    int32_t leap[MOST_JUMP_HEIGHT + 1]; /* how far a jump goes with so much headroom */
} course;

bool course_make(arena *arena, const mw_tile_map *map, course *course);

static inline uint32_t course_cell(const course *course, int32_t x, int32_t y) {
    return (uint32_t)(y + 1) * course->stride + (uint32_t)(x + 1);
}

static inline int32_t course_x(const course *course, uint32_t cell) {
    return (int32_t)(cell % course->stride) - 1;
}

static inline int32_t course_y(const course *course, uint32_t cell) {
    return (int32_t)(cell / course->stride) - 1;
}

/* NULL if the cell has none. */
static inline const fitting *course_fitting(const course *course, uint32_t cell) {
    uint32_t value = course->cells[cell];
    return value >= CELL_FIRST_FITTING ? &course->fittings.items[value - CELL_FIRST_FITTING] : NULL;
}

static inline number_string tile_id(int32_t x, int32_t y) {
    number_string id = {""};
    text_append(id.text, sizeof id.text, "t%d_%d", x, y);
    return id;
}

/* The middle of a tile in the level's space, where y grows upward. */
static inline vec3 tile_position(const mw_tile_map *map, int32_t x, int32_t y) {
    return (vec3){x + 0.5, map->rows - y - 0.5, 0};
}

#endif

#include "analysis/platformer/course.h"

enum { MOST_GATES = 4096 };

typedef struct key_names {
    const char *items[MOST_KEY_NAMES];
    size_t count;
} key_names;

static bool key_bit(context *context, key_names *names, const char *name, uint64_t *bit) {
    size_t index = 0;
    while (index < names->count && strcmp(names->items[index], name) != 0) index++;
    if (index == MOST_KEY_NAMES)
        return fail(context, MW_ERROR_LIMIT,
                    "the map has more than %d names of keys and gates; let some share a name", MOST_KEY_NAMES);
    if (index == names->count) names->items[names->count++] = name;
    *bit = (uint64_t)1 << index;
    return true;
}

static bool boxes_touch(mw_tile_box a, mw_tile_box b) {
    return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;
}

/* A designer may draw one gate as several rectangles. */
static bool group_gates(arena *arena, course *course) {
    const mw_tile_object *objects = course->map->objects;
    int32_t *gates, count = 0;
    TRY(ALLOCATE(arena, course->gate_of, course->map->object_count) &&
        ALLOCATE(arena, gates, course->map->object_count));
    for (int32_t i = 0; i < (int32_t)course->map->object_count; i++) {
        course->gate_of[i] = tile_object_is(&objects[i], "gate") ? i : -1;
        if (course->gate_of[i] >= 0) gates[count++] = i;
    }
    if (count > MOST_GATES)
        return fail(arena->context, MW_ERROR_LIMIT,
                    "the map has more than %d gates; join those that touch, or remove some", MOST_GATES);
    for (int32_t a = 0; a < count; a++) {
        for (int32_t b = 0; b < a; b++) {
            const mw_tile_object *first = &objects[gates[a]], *second = &objects[gates[b]];
            int32_t one = course->gate_of[gates[a]], other = course->gate_of[gates[b]];
            if (one == other || !boxes_touch(first->box, second->box) || strcmp(first->name, second->name) != 0)
                continue;
            for (int32_t k = 0; k <= a; k++)
                if (course->gate_of[gates[k]] == (one > other ? one : other))
                    course->gate_of[gates[k]] = one < other ? one : other;
        }
    }
    return true;
}

static bool fit(arena *arena, course *course, mw_tile_box box, fitting added) {
    for (int32_t y = box.y; y < box.y + box.height; y++) {
        for (int32_t x = box.x; x < box.x + box.width; x++) {
            uint32_t *cell = &course->cells[course_cell(course, x, y)];
            if (*cell == CELL_PLAIN) {
                *cell = CELL_FIRST_FITTING + (uint32_t)course->fittings.count;
                TRY(LIST_PUSH(arena, course->fittings, added));
            } else if (*cell >= CELL_FIRST_FITTING) {
                fitting *there = &course->fittings.items[*cell - CELL_FIRST_FITTING];
                there->gives |= added.gives, there->needs |= added.needs, there->is_goal |= added.is_goal;
                if (there->gate < 0) there->gate = added.gate;
            }
        }
    }
    return true;
}

static bool fit_objects(arena *arena, course *course) {
    key_names names = {0};
    for (size_t i = 0; i < course->map->object_count; i++) {
        const mw_tile_object *object = &course->map->objects[i];
        fitting added = {.gate = course->gate_of[i], .is_goal = tile_object_is(object, "goal")};
        if (tile_object_is(object, "key")) TRY(key_bit(arena->context, &names, object->name, &added.gives));
        if (added.gate >= 0) TRY(key_bit(arena->context, &names, object->name, &added.needs));
        if (!course->start && tile_object_is(object, "start")) course->start = object;
        if (!course->goal && added.is_goal) course->goal = object;
        if (added.gives || added.needs || added.is_goal) TRY(fit(arena, course, object->box, added));
    }
    return true;
}

bool course_make(arena *arena, const mw_tile_map *map, course *course) {
    static const uint32_t cell_of_tile[] = {CELL_PLAIN, CELL_WALL, CELL_DEADLY, CELL_DEADLY};
    *course = (struct course){.map = map, .stride = (uint32_t)map->columns + 2};
    course->cell_count = course->stride * ((uint32_t)map->rows + 2);
    TRY(ALLOCATE_RAW(arena, course->cells, course->cell_count));
    for (uint32_t i = 0; i < course->cell_count; i++) course->cells[i] = CELL_WALL;
    for (int32_t y = 0; y < map->rows; y++)
        for (int32_t x = 0; x < map->columns; x++)
            course->cells[course_cell(course, x, y)] = cell_of_tile[map->tiles[y * map->columns + x] & 3];
    if (map->movement == MW_MOVEMENT_JUMP)
        for (int32_t headroom = 0; headroom <= map->jump_height; headroom++)
            course->leap[headroom] = platformer_leap(map->jump_height, map->jump_distance, headroom);
    return group_gates(arena, course) && fit_objects(arena, course);
}

int32_t platformer_leap(int32_t height, int32_t distance, int32_t headroom) {
    int32_t span = 1;
    while ((span + 1) * (span + 1) * height <= distance * distance * headroom) span++;
    return span;
}

#include "geometry/grid.h"

#include <string.h>

enum { MAX_CELLS = 512 };
#define NONE UINT32_MAX

typedef struct cells {
    int64_t low[3], count[3];
    int64_t total; /* 0 if there are too many */
} cells;

static cells cells_of(const grid *grid, box3 box) {
    cells cells = {.total = 1};
    for (int axis = 0; axis < 3; axis++) {
        double low = vec3_axis(box.low, axis) / grid->cell_size, high = vec3_axis(box.high, axis) / grid->cell_size;
        if (!(fabs(low) < 1e9 && high >= low && high - low < MAX_CELLS)) return (struct cells){.total = 0};
        /* Made positive, so that the conversion rounds down. The half keeps a flat level within one layer. */
        cells.low[axis] = (int64_t)(low + 2e9 + 0.5);
        cells.count[axis] = (int64_t)(high + 2e9 + 0.5) - cells.low[axis] + 1;
        cells.total *= cells.count[axis];
    }
    if (cells.total > MAX_CELLS) cells.total = 0;
    return cells;
}

/* Steps `at` to the next cell, and returns the hash of the one that it was at. */
static uint32_t next_cell(const cells *cells, int64_t at[3]) {
    uint64_t mixed = (uint64_t)(cells->low[0] + at[0]) * 0x9e3779b97f4a7c15u +
                     (uint64_t)(cells->low[1] + at[1]) * 0xbf58476d1ce4e5b9u +
                     (uint64_t)(cells->low[2] + at[2]) * 0x94d049bb133111ebu;
    for (int axis = 0; axis < 3 && ++at[axis] == cells->count[axis]; axis++) at[axis] = 0;
    return (uint32_t)(mixed >> 32);
}

static uint32_t *head_of(const grid *grid, uint32_t hash) {
    return &grid->heads[hash & (grid->head_count - 1)];
}

static void link_entry(grid *grid, size_t index) {
    uint32_t *head = head_of(grid, grid->entries.items[index].hash);
    grid->entries.items[index].next = *head;
    *head = (uint32_t)index;
}

static bool make_room(grid *grid) {
    if (grid->entries.count < grid->head_count) return true;
    size_t count = grid->head_count ? 4 * grid->head_count : 4096;
    TRY(ALLOCATE_RAW(grid->arena, grid->heads, count));
    grid->head_count = count;
    memset(grid->heads, 0xff, count * sizeof *grid->heads);
    for (size_t i = 0; i < grid->entries.count; i++) link_entry(grid, i);
    return true;
}

grid grid_make(arena *arena, double cell_size) {
    return (grid){.arena = arena, .cell_size = cell_size > 0 ? cell_size : 1};
}

bool grid_add(grid *grid, box3 box) {
    uint32_t item = (uint32_t)grid->items.count;
    TRY(make_room(grid) && LIST_RESERVE(grid->arena, grid->found, grid->items.count + 1));
    TRY(LIST_PUSH(grid->arena, grid->items, (grid_item){box, 0}));
    cells cells = cells_of(grid, box);
    if (cells.total == 0) return LIST_PUSH(grid->arena, grid->giants, item);
    int64_t at[3] = {0};
    for (int64_t i = 0; i < cells.total; i++) {
        TRY(LIST_PUSH(grid->arena, grid->entries, (grid_entry){item, NONE, next_cell(&cells, at)}));
        link_entry(grid, grid->entries.count - 1);
    }
    return true;
}

void grid_truncate(grid *grid, size_t count) {
    while (grid->entries.count > 0 && grid->entries.items[grid->entries.count - 1].item >= count) {
        grid_entry last = grid->entries.items[--grid->entries.count];
        *head_of(grid, last.hash) = last.next;
    }
    while (grid->giants.count > 0 && grid->giants.items[grid->giants.count - 1] >= count) grid->giants.count--;
    grid->items.count = count;
}

static void visit(grid *grid, uint32_t index, box3 box) {
    grid_item *item = &grid->items.items[index];
    if (item->visit == grid->visit) return;
    item->visit = grid->visit;
    if (box3_overlaps(item->box, box)) grid->found.items[grid->found.count++] = index;
}

void grid_search(grid *grid, box3 box) {
    grid->found.count = 0;
    grid->visit++;
    cells cells = cells_of(grid, box);
    if (cells.total == 0 || grid->head_count == 0) {
        for (uint32_t i = 0; i < grid->items.count; i++) visit(grid, i, box);
        return;
    }
    int64_t at[3] = {0};
    for (int64_t i = 0; i < cells.total; i++) {
        uint32_t hash = next_cell(&cells, at);
        for (uint32_t e = *head_of(grid, hash); e != NONE; e = grid->entries.items[e].next)
            if (grid->entries.items[e].hash == hash) visit(grid, grid->entries.items[e].item, box);
    }
    for (size_t i = 0; i < grid->giants.count; i++) visit(grid, grid->giants.items[i], box);
}

bool grid_has_point_within(grid *grid, vec3 centre, double distance) {
    grid_search(grid, box3_grown((box3){centre, centre}, distance));
    for (size_t i = 0; i < grid->found.count; i++)
        if (vec3_distance(grid->items.items[grid->found.items[i]].box.low, centre) < distance) return true;
    return false;
}

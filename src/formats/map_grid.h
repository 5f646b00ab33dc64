/* The grid on which a height field is written for an engine, and the field's values on it. The first and last
 * samples of every grid lie on the edges of the land. */
#ifndef FORMATS_MAP_GRID_H
#define FORMATS_MAP_GRID_H

#include <mapwright/mapwright.h>

typedef struct map_grid {
    uint32_t columns, rows;
} map_grid;

/* The field's own grid if the engine takes it. Otherwise the smallest that it does take and that loses at most 2%
 * of the samples along a side, or its largest. */
map_grid map_grid_for_heights(const mw_height_field *field, mw_engine engine);
map_grid map_grid_for_layers(const mw_height_field *field, mw_engine engine);

static inline bool map_grid_is_own(map_grid grid, const mw_height_field *field) {
    return grid.columns == field->columns && grid.rows == field->rows;
}

/* One row, laid out as the field's arrays are. It is the field's own memory, or else `room`. */
const float *map_grid_heights(map_grid grid, const mw_height_field *field, uint32_t row, float *room);
const uint8_t *map_grid_weights(map_grid grid, const mw_height_field *field, uint32_t row, uint8_t *room);

#endif

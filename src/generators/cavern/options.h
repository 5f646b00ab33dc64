#ifndef GENERATORS_CAVERN_OPTIONS_H
#define GENERATORS_CAVERN_OPTIONS_H

#include "recipe/option.h"

enum {
    LEAST_ROOM_SIDE = 8,
    MOST_ROOM_SIDE = 32,
    MOST_ROOMS_A_SIDE = 256,
    MOST_KEYS = 16,
    MOST_COLLECTIBLES_A_ROOM = 4
};

typedef enum solver_choice { SOLVER_NATIVE, SOLVER_CLINGO } solver_choice;

typedef OPTION_ITEMS(int32_t) integer_list;

typedef struct template_options {
    const document *source;
    const char *file;
    OPTION_ITEMS(const char *) rows;
    integer_list room;
    int32_t count;
} template_options;

typedef struct tile_pin_options {
    const document *source;
    integer_list at, size;
    int32_t tile; /* an mw_tile */
} tile_pin_options;

typedef struct cavern_options {
    const document *source;
    const char *generator;
    int32_t movement; /* an mw_movement */
    int32_t jump_height, jump_distance;
    integer_list rooms, room_size, start, goal;
    integer_list hazards; /* 0 for lava and 1 for spikes */
    double obstacles;
    int32_t keys, collectibles, loops, drops;
    range open;
    OPTION_ITEMS(template_options) templates;
    OPTION_ITEMS(tile_pin_options) pins;
    int32_t solver; /* a solver_choice */
    const char *rules;
    double time_limit;
    double depth;
} cavern_options;

extern const char *const tile_names[]; /* by mw_tile; ends in NULL */
extern const option_table cavern_option_table;

#endif

/* What a city recipe may say. */
#ifndef CITY_OPTIONS_H
#define CITY_OPTIONS_H

#include "generators/city/town/options.h"

enum { MOST_SIDE = 512 /* junctions */, MOST_LANES = 4 /* each way */ };

typedef enum road_method { ROADS_PATTERNS, ROADS_TILES, ROADS_LSYSTEM } road_method;

typedef struct road_tile_options {
    const document *source;
    const char *drawing;
    double weight;
    bool is_turned;
} road_tile_options;

typedef struct successor_options {
    const document *source;
    const char *symbols;
    double weight;
} successor_options;

typedef struct production_options {
    const document *source; /* its key is the symbol */
    OPTION_ITEMS(successor_options) successors;
} production_options;

typedef struct symbol_options {
    const document *source; /* likewise */
    const char *commands;
} symbol_options;

typedef struct lsystem_options {
    const document *source;
    const char *axiom;
    OPTION_ITEMS(production_options) rules;
    OPTION_ITEMS(symbol_options) draw;
    int32_t iterations, limit;
    range angle;
    double snap;
} lsystem_options;

typedef struct city_options {
    const document *source;
    const char *generator;
    int32_t method;
    OPTION_ITEMS(int32_t) size;
    int32_t pattern;
    double remove, dead_ends, block;
    OPTION_ITEMS(road_tile_options) tiles;
    lsystem_options lsystem;
    double jitter, warp;
    int32_t avenues, avenue_lanes;
    double one_way, roundabouts, signals;
    double lane_width, sidewalk_width, speed_limit;
    const char *terrain;
    double grade, longest_span;

    town_options town;
} city_options;

extern const option_table city_option_table;

#endif

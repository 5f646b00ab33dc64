/* The options of a city that concern its town and not its roads. */
#ifndef CITY_TOWN_OPTIONS_H
#define CITY_TOWN_OPTIONS_H

#include "recipe/option.h"

#include <stddef.h>

typedef struct building_options {
    const document *source;
    const char *file;
    double scale, turn;
    int32_t weight, variants;
    range zone;
} building_options;

typedef struct furniture_options {
    const document *source;
    const char *file;
    double scale, turn, spacing;
    int32_t variants;
} furniture_options;

typedef struct town_options {
    OPTION_ITEMS(building_options) buildings;
    OPTION_ITEMS(furniture_options) furniture;
    range density;
    double parks, trees, furnishing;
} town_options;

extern const option_table building_option_table, furniture_option_table;

/* Rows of the city's table, for a town_options at the offset `at`. */
/* clang-format off */
#define TOWN_OPTIONS(at) \
    {"buildings", OPTION_LIST, (at) + offsetof(town_options, buildings), \
     "Models or shape recipes, drawn as from a shuffled deck. Default: the built-in houses, shops and towers.", \
     LIST_OF(building_options, .type = OPTION_GROUP, .table = &building_option_table)}, \
    {"density", OPTION_RANGE, (at) + offsetof(town_options, density), \
     "The share of lots that are built on, from the town's edge to its centre.", "[0.6, 1]", .high = 1}, \
    {"parks", OPTION_NUMBER, (at) + offsetof(town_options, parks), "About what share of the blocks have a park.", \
     "0.1", .high = 1}, \
    {"trees", OPTION_NUMBER, (at) + offsetof(town_options, trees), "How much of the open ground is wooded.", "0.4", \
     .high = 1}, \
    {"furniture", OPTION_LIST, (at) + offsetof(town_options, furniture), \
     "Models or shape recipes for the sockets along the streets. Default: lamps, trees, benches and bins.", \
     LIST_OF(furniture_options, .type = OPTION_GROUP, .table = &furniture_option_table)}, \
    {"furnishing", OPTION_NUMBER, (at) + offsetof(town_options, furnishing), \
     "The share of the street furniture that is put up.", "1", .high = 1}
/* clang-format on */

#endif

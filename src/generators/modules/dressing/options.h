/* What a modules recipe may say of props and markers. */
#ifndef MODULES_DRESSING_OPTIONS_H
#define MODULES_DRESSING_OPTIONS_H

#include "recipe/option.h"

typedef enum mounting { ON_FLOOR, ON_EDGE, ON_WALL } mounting;

typedef OPTION_ITEMS(const char *) host_names;

typedef struct prop_options {
    const document *source;
    const char *file;
    int32_t variants, count, mounting;
    double scale, height;
    host_names hosts;
} prop_options;

typedef struct marker_options {
    const document *source;
    const char *type;
    int32_t count;
    double min_distance, spacing;
    host_names hosts;
} marker_options;

extern const option_table prop_option_table, marker_option_table;

#endif

/* What a modules recipe may say. */
#ifndef MODULES_OPTIONS_H
#define MODULES_OPTIONS_H

#include "generators/modules/dressing/options.h"
#include "generators/modules/navigation/options.h"

typedef enum gravity { GRAVITY_DOWN, GRAVITY_SURFACE } gravity;

typedef enum layout { LAYOUT_TREE, LAYOUT_PATH, LAYOUT_CIRCUIT } layout;

typedef enum placing { PLACING_RANDOM, PLACING_EVOLVE } placing;

typedef struct box_options {
    const document *source;
    vec3 min, max;
} box_options;

typedef struct dial_options {
    const document *source;
    range range;
} dial_options;

typedef struct socket_options {
    const document *source;
    const char *node;
    int32_t side; /* twice the axis, plus 1 if negative */
    vec3 at, out, up;
    const char *type;
} socket_options;

typedef enum rig_along { ALONG_X, ALONG_Z } rig_along;

typedef struct rig_options {
    const document *source;
    int32_t along, bones;
    double turn, slope, stretch, twist;
    const char *type;
} rig_options;

typedef struct piece_options {
    const document *source;
    const char *file;
    double weight, scale;
    bool is_start, is_goal, is_cap, is_level;
    range along;
    int32_t min, max;
    OPTION_ITEMS(dial_options) dials;
    OPTION_ITEMS(socket_options) sockets;
    rig_options rig;
} piece_options;

typedef struct setting_options {
    const document *source;
    double value;
} setting_options;

typedef struct fixed_options {
    const document *source;
    const char *piece;
    vec3 at;
    double yaw;
    bool is_start, is_goal;
    OPTION_ITEMS(setting_options) dials;
} fixed_options;

typedef OPTION_ITEMS(const char *) name_list;

typedef struct modules_options {
    const document *source;
    const char *generator;
    OPTION_ITEMS(piece_options) pieces;
    int32_t layout, count, depth, tries;
    int32_t main_path, branch_depth, loops, locks, corkscrews;
    double banking;
    OPTION_ITEMS(fixed_options) fixed;
    int32_t placing;
    vec3 target;
    double branching, winding;
    int32_t gravity;
    double max_slope, gap;
    box_options bounds;
    OPTION_ITEMS(box_options) keep_out;
    OPTION_ITEMS(name_list) joins;
    bool has_loose_rims, has_open_ends;
    OPTION_ITEMS(prop_options) props;
    OPTION_ITEMS(marker_options) markers;
    navmesh_options navmesh;
    double waypoint_spacing;
} modules_options;

extern const option_table modules_option_table, piece_option_table, rig_option_table;

/* Refuses values that contradict each other. */
bool modules_options_validate(context *context, const modules_options *options);

static inline box3 box_options_box(const box_options *box) {
    return (box3){box->min, box->max};
}

#endif

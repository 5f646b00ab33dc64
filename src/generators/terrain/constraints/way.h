/* A way is a road or a path. Its course is searched for on a coarse chart, smoothed, and then given heights. */
#ifndef TERRAIN_CONSTRAINTS_WAY_H
#define TERRAIN_CONSTRAINTS_WAY_H

#include "generators/terrain/constraints/line.h"

enum { WAY_ATTEMPTS = 8, FEW_LAYERS = 2, MANY_LAYERS = 8 };

typedef struct way {
    survey *survey;
    arena *arena; /* scratch */
    shape form;   /* its kind, rule, radius and bank */
    double grade; /* rise over run */
    double earthworks;
    vec3 ends[2];
    bool is_loose[2];     /* the end may be cut or filled too */
    vec3 headings[2];     /* at the ends; zero for any */
    const shape *kept[2]; /* when a part of a road is replaced: the rest, before and after; either may be NULL */
    vec3 shunned[WAY_ATTEMPTS]; /* where earlier attempts went wrong */
    size_t shunned_count;
} way;

/* From the middle line to the end of the level part. */
static inline double way_half_width(const way *way) {
    return way->form.radius + shape_margin(way->survey->land.terrain, &way->form);
}

/* How high above the sea a way or a pad stays. */
static inline double freeboard(const terrain *terrain) {
    return terrain->sea_level > 0 ? lesser(0.5, terrain->options->size.y / 200) : 0;
}

/* The share of its grade that a way may use in a bend of that many radians a metre, whose inside is steeper. */
static inline double way_bend_share(const way *way, double curvature) {
    return greater(1 - way_half_width(way) * curvature, 0.1);
}

/* The heights that the way may have at a place. */
typedef struct leeway {
    double low, high;
    bool is_fixed; /* by the level part of another shape */
    bool is_on_road;
} leeway;

leeway way_leeway(const way *way, double x, double z);

enum { CHART_START = 1, CHART_GOAL = 2 };

typedef struct chart {
    window window; /* square cells */
    float *ground, *low, *high;
    float *toll;       /* the cost of a metre that needs no earthworks */
    uint8_t *roles;    /* the caller's to set, with the heights there in `low` and `high` */
    size_t layers;     /* also the caller's: how many heights at a place a search tells apart; even */
    bool has_one_goal; /* which stands for the way's end */
} chart;

/* `fineness` above 1 gives a finer one than is usual for that much ground. */
bool chart_make(const way *way, area ground, double fineness, chart *chart);
size_t chart_nearest(const chart *chart, vec3 place);
vec3 chart_place(const chart *chart, size_t index);

/* The outcome of a search or a fit that ran without error. */
typedef struct outcome {
    bool is_found;
    vec3 place; /* if not: how far it came, or where it failed */
} outcome;

/* Finds a cheap course from any start to any goal, using only `caution` (0 to 1) of the grade and the earthworks.
 */
bool chart_search(const way *way, const chart *chart, double caution, line *course, outcome *outcome);

/* Smooths a course, whose ends keep their heights unless they are loose, and turns it into the nodes of `shape`, in
 * the way's arena. */
bool way_fit(const way *way, const chart *chart, line *course, shape *shape, outcome *outcome);

#endif

/* Measures of the shape that some of a view's pixels make. None changes if the view is turned or mirrored. */
#ifndef ANALYSIS_TASTE_REGION_H
#define ANALYSIS_TASTE_REGION_H

#include "analysis/taste/view.h"

typedef enum region_measure {
    REGION_PRESENT,    /* 0 or 1 */
    REGION_SHARE,      /* of the view */
    REGION_AREA,       /* its square root, in metres */
    REGION_PATCHES,    /* log(1 + the connected parts) */
    REGION_ENCLOSED,   /* likewise, of those that keep off the view's rim */
    REGION_LARGEST,    /* the largest part's share */
    REGION_OUTLINE,    /* metres */
    REGION_RAGGEDNESS, /* the outline over that of a square of the same area */
    REGION_RIM,        /* its share of the view's rim */
    REGION_SPREAD,     /* the root mean square of the distance from its centroid */
    REGION_ROUNDNESS,  /* the spread along its short axis over that along its long one */
    REGION_OFFSET,     /* of its centroid from the view's middle */
    REGION_SPAN,       /* the longer side of its box */
    REGION_SQUARENESS, /* the shorter over the longer */
    REGION_WIDTH,      /* the mean distance to its outline */
    REGION_WIDEST,     /* and the greatest */
    REGION_SYMMETRY,   /* its share that the better of two mirrors keeps */
    REGION_MEASURE_COUNT
} region_measure;

extern const char *const region_measure_names[REGION_MEASURE_COUNT];

/* A mask of the view with a border of one pixel, which lets every pixel have neighbours. */
typedef struct region {
    const top_view *view;
    int32_t stride;
    uint8_t *mask;  /* 1 in the region, and otherwise 0 */
    int32_t *spare; /* as many */
} region;

bool region_make(arena *arena, const top_view *view, region *region);

static inline int32_t region_index(const region *region, int32_t column, int32_t row) {
    return (row + 1) * region->stride + column + 1;
}

/* Leaves the mask empty. */
void region_measure_all(const region *region, double measures[REGION_MEASURE_COUNT]);

#endif

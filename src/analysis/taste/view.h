/* A level from above as a small picture: what is on top, how high it lies, and how many layers overlap. A cavern is
 * seen from the side, a pixel a tile.
 *
 * Stored tastes rest on these pixels, so this is not the renderer of formats/picture, which is free to change. That
 * one also keeps only the nearest triangle. */
#ifndef ANALYSIS_TASTE_VIEW_H
#define ANALYSIS_TASTE_VIEW_H

#include "base/arena.h"
#include "level/level.h"

enum { TOP_VIEW_SIDE = 160 };

typedef enum sight {
    SIGHT_NOTHING, /* or a cavern's rock */
    SIGHT_WATER,
    SIGHT_BODY, /* a piece, land, or a cavern's open space */
    SIGHT_ROAD,
    SIGHT_BUILDING,
    SIGHT_LAVA,
    SIGHT_SPIKES
} sight;

typedef struct top_pixel {
    float top, bottom; /* above the view's `base` */
    uint16_t layers;   /* of pieces with space between them */
    uint16_t faces;    /* the surfaces that a ray from above meets */
    uint8_t sight;
    bool has_thing; /* a prop, a marker or a cavern's object */
} top_pixel;

typedef struct top_view {
    int32_t columns, rows;
    top_pixel *pixels;
    double pitch; /* the side of a pixel: metres, or 1 for a tile */
    box3 bounds;
    double base; /* the level of the sea, or else the lowest point */
    size_t prop_count, marker_count;
    double start_to_goal; /* as the crow flies; 0 without both */
} top_view;

/* The parts to ask for, whatever the generator. */
#define TOP_VIEW_PARTS (MW_PART_MESHES | MW_PART_HEIGHTS | MW_PART_SCATTER)

/* Whether the level gives the view that it would with exactly those. */
bool top_view_can_draw(const mw_level *level);

bool top_view_draw(arena *arena, const mw_level *level, top_view *view);

/* Stages of that, for pieces that are drawn by their triangles. */
bool top_view_shows_mesh(const mw_level *level, const mw_piece *piece);
bool top_view_draw_meshes(arena *arena, const mw_level *level, top_view *view);

#endif

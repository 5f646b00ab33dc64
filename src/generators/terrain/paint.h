/* Stage 5: which layers lie at a sample, and its colour. Both depend only on its place and on the heights next to
 * it, so they are as local and as exact between chunks as the heights are. */
#ifndef TERRAIN_PAINT_H
#define TERRAIN_PAINT_H

#include "formats/picture/texture.h"
#include "generators/terrain/constraints/nearness.h"

typedef enum measure { MEASURE_HEIGHT, MEASURE_SLOPE, MEASURE_CURVATURE, MEASURE_COUNT } measure;

#define NO_LAYER SIZE_MAX /* of a coat that changes only the colour */

/* One entry of "layers", painted over those before it. */
typedef struct coat {
    const char *name;
    size_t layer;                /* or NO_LAYER */
    uint32_t colours[2];         /* 0xRRGGBB */
    range limits[MEASURE_COUNT]; /* an infinite end sets no limit */
    double cover, wavelength;    /* of its patches; a wavelength of 0 means none */
    raster image;
    bool is_near;
    nearness_to near;
    double within; /* metres */
    double opacity, blend, ragged;
} coat;

/* Metres from a road or a pad beyond which the coat is gone, however noise moves its edge. */
static inline double coat_reach(const coat *coat) {
    return coat->within + coat->blend + 3 * coat->ragged + 1e-3;
}

typedef struct layer_texture {
    texture texture; /* its image is NULL if the layer has none */
    double size;     /* metres */
    vec3 mean;       /* linear; white without an image */
} layer_texture;

typedef struct palette {
    LIST(coat) coats;
    mw_layer layers[MOST_LAYERS];
    layer_texture textures[MOST_LAYERS];
    size_t layer_count;
    bool has_textures;
    double grain; /* metres: the scale of its noises */
    double reach; /* the most of any coat that lies near something */
    colour_tables colours;
} palette;

/* Sets the terrain's `palette`. Its sea level and reliefs must be settled. */
bool paint_prepare(mw_recipe *recipe, terrain *terrain);

/* The index of the recipe's layer of that name. Fails at `place`, with a suggestion, if there is none. */
bool paint_find_layer(context *context, const terrain *terrain, const document *place, const char *name,
                      size_t *layer);

/* Where paint goes: the window's first sample in each array, either of which may be NULL. */
typedef struct canvas {
    uint8_t *weights; /* the palette's `layer_count` a sample, which sum to 255 */
    uint8_t *colours; /* sRGB, three a sample */
    size_t stride;    /* samples from one row to the next */
} canvas;

/* Paints any window of the level's grid, even one sample or one beyond the level. `heights` points at the window's
 * first sample, which has a ring of one more all round it; `stride` is theirs. What it takes from the workspace is
 * free again when it returns. */
bool paint_fill(const land *land, const window *window, const float *heights, size_t stride, workspace *workspace,
                const canvas *canvas);

#endif

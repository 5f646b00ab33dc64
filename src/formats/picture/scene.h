/* A level made ready to draw. Scene space is the world, moved and scaled so that the level's box is centred on the
 * origin and its longest side is 1. No later stage meets a huge or a tiny number. */
#ifndef FORMATS_PICTURE_SCENE_H
#define FORMATS_PICTURE_SCENE_H

#include "formats/picture/texture.h"

typedef struct surface {
    const mw_material *material;
    texture base_colour, emissive;
} surface;

/* One primitive of one piece. */
typedef struct part {
    affine placement; /* into scene space */
    const mw_primitive *primitive;
    const surface *surface;
    const mw_attribute *coordinates, *colours; /* either may be NULL */
    uint32_t piece;
    bool is_mirrored;
    bool shows_backs; /* it is double-sided, and not the lining of a room */
} part;

/* A run of a part's triangles, which a band of the picture takes or skips as one. A triangle's id is its batch's
 * index times BATCH_SIZE, plus its place in the batch. */
typedef struct batch {
    uint32_t part, count;
    const uint32_t *indices;
} batch;

enum { BATCH_SIZE = 64 };

typedef struct marker {
    const char *type;
    vec3 position; /* in scene space */
} marker;

typedef struct scene {
    colour_tables colours;
    part *parts;
    size_t part_count;
    batch *batches;
    size_t batch_count;
    marker *markers;
    size_t marker_count;
    vec3 centre;       /* in the world */
    double metres;     /* in one unit of scene space */
    double piece_size; /* the mean of the pieces' longest sides, in scene space */
    bool is_landscape;
    bool has_front; /* it is meant to be seen from +Z */
} scene;

/* Without `needs_colour`, only the images that cut holes are decoded, and no part shows backs. */
bool scene_make(arena *arena, const mw_level *level, bool needs_colour, scene *scene);

static inline vec3 part_vertex(const part *part, const affine *transform, uint32_t index) {
    return affine_point(transform, vec3_from_floats(part->primitive->positions + 3 * (size_t)index));
}

static inline const part *scene_part_of(const scene *scene, uint32_t triangle) {
    return &scene->parts[scene->batches[triangle / BATCH_SIZE].part];
}

#endif

/* The ground as pieces with textured meshes. */
#ifndef TERRAIN_CHUNK_H
#define TERRAIN_CHUNK_H

#include "generators/terrain/build.h"

/* A chunk's extent along x or z. Its vertices lie on every `stride`th sample, and on the last. */
typedef struct chunk_span {
    uint32_t first, last, stride; /* samples */
    uint32_t cells, pixels;
} chunk_span;

static inline uint32_t chunk_span_sample(const chunk_span *span, uint32_t vertex) {
    return vertex < span->cells ? span->first + vertex * span->stride : span->last;
}

/* The triangles of `across` by `along` cells whose vertices are numbered row after row, using every `step`th vertex
 * inside and every vertex of the border. So any two steps meet without a crack. */
bool chunk_triangulate(arena *arena, uint32_t across, uint32_t along, uint32_t step, mw_primitive *primitive);

/* The chunk's paint as a PNG in `scratch`. Its outermost pixels lie on its border, and so equal its neighbours'. */
bool chunk_bake(arena *scratch, const builder *builder, const chunk_span spans[2], bytes *png);

/* Refuses too many chunks, before there is any ground. Sets `bytes` to the least that their meshes take. */
bool chunks_afford(builder *builder, double *bytes);

/* Adds the pieces of the chunks and of the sea, with their meshes if the level has those. */
bool chunks_build(builder *builder);

/* Its last step, if there is a sea. */
bool sea_build(builder *builder);

void chunks_release(const terrain_memory *memory, context *context);

#endif

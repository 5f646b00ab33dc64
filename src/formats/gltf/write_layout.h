/* Where a level's arrays and meshes go in a glTF file. The layout points into the level, and copies only what an
 * engine needs changed. */
#ifndef FORMATS_GLTF_WRITE_LAYOUT_H
#define FORMATS_GLTF_WRITE_LAYOUT_H

#include "base/hash.h"
#include "base/output.h"
#include "formats/flat_normals.h"

/* A buffer view holds all indices, or all vertex arrays of N floats a vertex, where N is its slot. */
enum { LAYOUT_INDEX_SLOT = 0, LAYOUT_SLOT_COUNT = 5 };

typedef struct layout_view {
    uint64_t offset, size; /* bytes; a size of 0 means that the file lacks this view */
    uint32_t index;        /* in the file */
} layout_view;

typedef struct layout_accessor {
    const void *values;
    size_t count;
    uint64_t offset; /* bytes, within the view */
    float low[3], high[3];
    uint8_t slot;
    bool has_bounds; /* positions need them */
    bool is_short;   /* indices that fit 16 bits */
} layout_accessor;

/* A mesh that is both drawn and a collider is in the file twice, as the material belongs to the mesh. */
typedef struct layout_mesh {
    const mw_mesh *source;
    bool is_visible;     /* if not, only positions and indices are written */
    const char *name;    /* may be empty */
    const char *hull_of; /* the name of the mesh whose convex collider Unreal is to take it for, or NULL */
} layout_mesh;

/* Two or more pieces that one node draws, through EXT_mesh_gpu_instancing. */
typedef struct layout_batch {
    const mw_piece *first;
    const mw_piece **pieces;
    size_t count;
    mw_transform frame;                       /* of the node */
    float *translations, *rotations, *scales; /* of the pieces, within the frame */
    bool has_properties;
    char *ids; /* one after another, as fetching each from its piece would miss the cache */
    size_t ids_size;
} layout_batch;

typedef struct gltf_layout {
    arena *arena;
    const mw_level *level;
    mw_engine engine;
    LIST(layout_accessor) accessors;
    LIST(layout_mesh) meshes;
    table accessor_of_array, mesh_of_source;
    bool has_invisible_mesh;
    flattener flattener;

    LIST(layout_batch) batches;
    bool *is_instance; /* for each piece; NULL without instancing */
    size_t instance_count;

    layout_view views[LAYOUT_SLOT_COUNT];
    uint32_t view_count;
    uint64_t geometry_size; /* any embedded images follow, each in a view of its own */
    uint64_t buffer_size;
    bool embeds_images;
} gltf_layout;

bool layout_make(arena *arena, const mw_level *level, const mw_output *options, bool embeds_images,
                 gltf_layout *layout);

/* A stage of layout_make, once the meshes are known. */
bool layout_find_batches(gltf_layout *layout);

static inline bool layout_has_own_node(const gltf_layout *layout, size_t piece) {
    return !layout->is_instance || !layout->is_instance[piece];
}

/* glTF keeps every array and chunk at a multiple of four bytes. */
static inline uint64_t layout_padded(uint64_t size) {
    return (size + 3) / 4 * 4;
}

/* glTF forbids an empty primitive, so such a one is left out. */
static inline bool layout_keeps(const mw_primitive *primitive) {
    return primitive->index_count > 0;
}

/* Indices in the file. A mesh may be -1: the level lacks it, or it is empty. */
int32_t layout_piece_mesh(const gltf_layout *layout, const mw_piece *piece);
int32_t layout_piece_collider(const gltf_layout *layout, const mw_piece *piece);
uint32_t layout_find_accessor(const gltf_layout *layout, const void *values, size_t count, uint32_t slot);

/* Writes the low `width` bytes of each 32-bit word, lowest first. */
void layout_write_words(sink *sink, const uint8_t *words, size_t count, size_t width);

/* Writes `buffer_size` bytes. */
bool layout_write_buffer(const gltf_layout *layout, sink *sink);

#endif

/* A small level, built by hand, with one of everything that a writer must handle. */
#ifndef TESTS_SAMPLE_LEVEL_H
#define TESTS_SAMPLE_LEVEL_H

#include "support/support.h"

#include "formats/formats.h"

enum {
    SAMPLE_FLOOR,  /* 4 m square at the origin: textured, with a collider, a socket, bones, a dial and properties */
    SAMPLE_RAMP,   /* another pose of the floor, joined to it along +X and rising 2 m; its own collider */
    SAMPLE_CRATE,  /* a glowing cube, with a line and a point that have no material */
    SAMPLE_MIRROR, /* the crate's mesh again: mirrored, stretched, turned, and with an awkward name */
    SAMPLE_MARKER, /* a "start" without a mesh */
    SAMPLE_NAVMESH, /* without a name */
    SAMPLE_EMPTY,   /* its mesh has no primitive */
    SAMPLE_PIECE_COUNT
};

enum { SAMPLE_TILES, SAMPLE_LAMP, SAMPLE_MATERIAL_COUNT };

/* `model` points at the arrays, which a test may change. */
typedef struct sample_level {
    mw_level model;
    mw_piece pieces[SAMPLE_PIECE_COUNT];
    mw_material materials[SAMPLE_MATERIAL_COUNT];
    mw_texture textures[2];
    mw_image image; /* a PNG of 2 x 2: red and green over blue and white */
    uint8_t image_data[256];
} sample_level;

void sample_level_init(sample_level *sample);

/* From -0.5 to 0.5 each way, facing outward, without normals and of material 0. */
extern const mw_primitive sample_cube;

typedef bool level_writer(output_set *set, const mw_level *level, const char *path);

/* Runs one writer as mw_level_write does. `output`, `call` and `error` may be NULL. */
mw_status run_writer(level_writer *writer, const mw_level *level, const char *path, const mw_output *output,
                     const mw_call *call, mw_error *error);

/* Writes a scratch file with the defaults, and fails the test if that fails. */
scratch_path write_scratch_level(level_writer *writer, const mw_level *level, const char *name);

/* Fails each of the writer's allocations in turn: it must say so, and leak nothing and leave no file. */
void assert_writer_survives_lack_of_memory(level_writer *writer, const mw_level *level, const mw_output *output);

/* Whether both files exist and have the same bytes. */
bool files_are_equal(const char *path, const char *other_path);

#endif

/* Small glTF files built by hand. JSON is written with single quotes, and a place is a path such as "nodes/0/mesh".
 */
#ifndef TESTS_GLTF_SAMPLE_H
#define TESTS_GLTF_SAMPLE_H

#include "support/models.h"

#include <jansson.h>

#define PRIMITIVE "meshes/0/primitives/0/"

/* Each expands to a pointer and a size in bytes. */
#define VALUES(type, ...) (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__})
#define FLOATS(...) VALUES(float, __VA_ARGS__)

enum {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE,
    GLTF_SHORT,
    GLTF_UNSIGNED_SHORT,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT
};

typedef struct gltf_sample {
    json_t *json;
    uint8_t data[2048];
    size_t size;
    model_shelf shelf;
} gltf_sample;

/* For cmocka. The state is a sample with one node and one triangle, (0 0 0) (1 0 0) (0 1 0), in accessor and view
 * 0. */
int sample_set_up(void **state);
int sample_tear_down(void **state);
#define sample_test(test) cmocka_unit_test_setup_teardown(test, sample_set_up, sample_tear_down)

/* Back to the triangle; the shelf keeps what was read. */
void sample_reset(gltf_sample *sample);

/* Makes any parents that the place lacks. NULL removes the member. */
void sample_set(gltf_sample *sample, const char *place, const char *json);

/* Each adds the next view, or the next view and accessor, and puts its index at `place` unless that is NULL. */
void sample_view(gltf_sample *sample, const char *place, const void *data, size_t size);
void sample_accessor(gltf_sample *sample, const char *place, const char *type, int component_type, const void *data,
                     size_t size);

/* Adds the next image, whose bytes start and end like a PNG's and differ with `letter`. */
void sample_image(gltf_sample *sample, char letter);

/* Adds indices, normals, a skin, a morph, an animation and a textured material. */
void sample_enrich(gltf_sample *sample);

/* The sample as a binary file, in `file`, which takes 8 KiB. Returns its size. */
size_t sample_pack(gltf_sample *sample, uint8_t *file);

/* Through the scratch file "sample.glb". */
model sample_read(gltf_sample *sample);

/* The message with which the file, or the sample, is refused; it is checked to start with the path. */
const char *sample_file_error(gltf_sample *sample, const char *path, mw_status status);
const char *sample_error(gltf_sample *sample);

#define assert_values(values, type, ...)                                                                           \
    assert_memory_equal((values), ((const type[]){__VA_ARGS__}), sizeof((const type[]){__VA_ARGS__}))

#endif

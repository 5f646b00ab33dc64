/* What the stages of the glTF reader share. Messages start with a place in the JSON, such as "nodes[3].mesh";
 * gltf_read puts the file's path in front. */
#ifndef FORMATS_GLTF_READ_H
#define FORMATS_GLTF_READ_H

#include "base/hash.h"
#include "formats/formats.h"

#include <jansson.h>

/* A part of the JSON and the way to it. `json` is NULL for an optional part that is absent; that has no members. */
typedef struct gltf_item {
    json_t *json;
    char place[120];
} gltf_item;

/* What is known of one of the file's meshes, once read with one set of default morph weights. */
typedef struct gltf_mesh_facts {
    uint32_t source;       /* its index in the file */
    uint32_t joints_used;  /* the highest joint that has weight, plus one */
    const double *weights; /* the defaults, which are baked into it */
} gltf_mesh_facts;

/* Where one of the file's nodes went. */
typedef struct gltf_node_facts {
    int32_t index;           /* in the model, or -1 */
    uint32_t instance_count; /* the model's nodes that follow it and hold its mesh in its stead */
} gltf_node_facts;

typedef struct gltf_accessor_facts {
    const float *floats; /* once decoded, so that primitives that share the accessor share the array */

    /* Packed elements that came out of Draco, and their layout, which overrules the accessor's. */
    const uint8_t *inflated;
    size_t count, components, component_type;
} gltf_accessor_facts;

typedef struct gltf_reader {
    context *context;
    const model_destination *destination;
    arena *arena; /* the model's */
    arena scratch;
    const char *path;
    gltf_item root;
    bytes binary_chunk;

    bytes *buffers, *views; /* each is loaded, or inflated, when first needed */
    gltf_accessor_facts *accessors;
    table materials, textures, images, plain_meshes; /* from the file's indices to ours */
    LIST(model_mesh) meshes;
    LIST(gltf_mesh_facts) mesh_facts;
    gltf_node_facts *node_facts;
} gltf_reader;

/* read_json.c: members, checked. A getter leaves its result as it is if the member is absent. */

void gltf_record(gltf_reader *reader, const gltf_item *item, const char *key, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Records that the member `key`, or the item itself if that is NULL, is malformed, and is false. */
#define gltf_malformed(...) (gltf_record(__VA_ARGS__), false)

/* A null counts as absent. */
json_t *gltf_member(const gltf_item *item, const char *key);
bool gltf_require(gltf_reader *reader, const gltf_item *item, const char *key);

bool gltf_get_object(gltf_reader *reader, const gltf_item *item, const char *key, gltf_item *object);
bool gltf_get_array(gltf_reader *reader, const gltf_item *item, const char *key, gltf_item *array);
bool gltf_get_extension(gltf_reader *reader, const gltf_item *item, const char *name, gltf_item *extension);
bool gltf_get_text(gltf_reader *reader, const gltf_item *item, const char *key, const char **text);
bool gltf_get_bool(gltf_reader *reader, const gltf_item *item, const char *key, bool *value);
bool gltf_get_size(gltf_reader *reader, const gltf_item *item, const char *key, size_t *value);

/* Numbers fit a float. */
bool gltf_get_number(gltf_reader *reader, const gltf_item *item, const char *key, double *value);
bool gltf_get_numbers(gltf_reader *reader, const gltf_item *item, const char *key, double *values, size_t count);

/* The item's name, or "", in the model's arena. */
bool gltf_get_name(gltf_reader *reader, const gltf_item *item, const char **name);

/* An index into the file's top-level `list`, such as "nodes"; -1 if the member is absent. */
bool gltf_get_index(gltf_reader *reader, const gltf_item *item, const char *key, const char *list, int32_t *index);

/* The elements of an array: an object, or an index into the top-level `list`. */
bool gltf_object_at(gltf_reader *reader, const gltf_item *array, size_t position, gltf_item *object);
bool gltf_index_at(gltf_reader *reader, const gltf_item *array, size_t position, const char *list, int32_t *index);

size_t gltf_list_size(const gltf_reader *reader, const char *list);
bool gltf_list_item(gltf_reader *reader, const char *list, size_t index, gltf_item *object);

/* read_document.c: sets `root` and `binary_chunk`, and refuses versions and extensions that we cannot read. */
bool gltf_read_document(gltf_reader *reader);

/* read_buffers.c. The bytes last as long as the reader. */

/* What the item's "uri" holds or names. */
bool gltf_read_uri(gltf_reader *reader, const gltf_item *item, bytes *contents);

/* For messages: the file that the item's "uri" names, or "its data". */
const char *gltf_source_name(const gltf_item *item);

/* The bytes that the item's "buffer", "byteOffset" and "byteLength" name. */
bool gltf_read_range(gltf_reader *reader, const gltf_item *item, bytes *contents);

/* The buffer view that the item's "bufferView" names. `stride` is 0 if it has none. */
bool gltf_read_view(gltf_reader *reader, const gltf_item *item, bytes *contents, size_t *stride);

/* read_meshopt.c and read_draco.c, if built with those libraries. `item` is the extension's object. */
bool gltf_inflate_meshopt(gltf_reader *reader, const gltf_item *item, bytes *contents);

/* Fills the accessors of the primitive's `attributes`, and gives it its triangles, not yet checked. */
bool gltf_inflate_draco(gltf_reader *reader, const gltf_item *item, const gltf_item *attributes,
                        mw_primitive *primitive);

/* read_accessors.c */

#define GLTF_ANY_COUNT SIZE_MAX

typedef struct gltf_accessor {
    gltf_item item;
    int32_t index; /* -1, with a count of 0, if the member that would name it is absent */
    size_t count, components, component_type;
    bool is_normalized;
} gltf_accessor;

/* The accessor that the member names. `types` lists those allowed: "VEC3 or VEC4". */
bool gltf_get_accessor(gltf_reader *reader, const gltf_item *item, const char *key, const char *types, size_t count,
                       gltf_accessor *accessor);

/* A new array of count * components finite values, or NULL on failure. */
float *gltf_decode_floats(gltf_reader *reader, const gltf_accessor *accessor, arena *arena);
uint32_t *gltf_decode_integers(gltf_reader *reader, const gltf_accessor *accessor, arena *arena);

/* The floats in the model's arena, decoded once; NULL if the accessor is absent. */
bool gltf_shared_floats(gltf_reader *reader, const gltf_accessor *accessor, const float **values);

/* read_textures.c and read_materials.c: each turns an index of the file into one of the library; -1 stays. */
bool gltf_read_texture(gltf_reader *reader, int32_t source, int32_t *index);
bool gltf_read_material(gltf_reader *reader, int32_t source, int32_t *index);

/* read_canonical.c: JSON in the one form that the library compares, in the scratch arena. */
bool gltf_canonical_text(gltf_reader *reader, const gltf_item *item, const char **text);

/* read_primitives.c. `index_count` is 0 if there is nothing to draw. Normals and tangents are not yet unit. */
bool gltf_read_primitive(gltf_reader *reader, const gltf_item *item, size_t morph_count,
                         model_primitive *primitive);

/* read_meshes.c: the mesh of the node, as an index into `meshes`, or -1. */
bool gltf_read_mesh(gltf_reader *reader, const gltf_item *node, int32_t *index);

/* What a morph's weight in the file becomes once the mesh's default weight is baked in. */
double gltf_morph_share(double weight, double default_weight);

/* read_nodes.c: the scene, with its meshes and skins. */
bool gltf_read_nodes(gltf_reader *reader, model *model);

/* read_animations.c */
bool gltf_read_animations(gltf_reader *reader, model *model);

#endif

/* The JSON of a glTF file, in sections. Each writes its members into the open top-level object, and leaves out a
 * list that would be empty, as glTF asks. */
#ifndef FORMATS_GLTF_WRITE_JSON_H
#define FORMATS_GLTF_WRITE_JSON_H

#include "base/json_writer.h"
#include "formats/gltf/write_layout.h"

#define INSTANCING_EXTENSION "EXT_mesh_gpu_instancing"

/* scene, scenes and nodes */
bool gltf_put_scene(json_writer *json, const gltf_layout *layout);

/* meshes, accessors, bufferViews and buffers. `buffer_uri` is NULL in a .glb. */
bool gltf_put_geometry(json_writer *json, const gltf_layout *layout, const char *buffer_uri);

/* materials, textures, samplers, images and the lists of their extensions. All keep the level's indices, and the
 * invisible material follows the level's own. `image_uris` is NULL if the layout embeds the images. */
bool gltf_put_materials(json_writer *json, const gltf_layout *layout, const char *const *image_uris);

/* Smaller parts, which levels and models share. */
bool gltf_put_asset(json_writer *json, arena *arena);
void gltf_put_node_transform(json_writer *json, const mw_transform *transform);
void gltf_open_view(json_writer *json, uint64_t offset, uint64_t size);
void gltf_put_buffer(json_writer *json, uint64_t size, const char *uri);

/* A .glb from finished JSON and a buffer whose size is a multiple of four. */
bool glb_write_chunks(output_set *set, bytes json, bytes buffer, const char *path);

#endif

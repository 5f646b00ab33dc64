/* The readers of model files and the writers of levels. They know the level model and no generator. */
#ifndef FORMATS_FORMATS_H
#define FORMATS_FORMATS_H

#include "base/input.h"
#include "base/output.h"
#include "level/materials.h"
#include "level/model.h"

/* Where a reader puts what it reads. */
typedef struct model_destination {
    arena *arena;                /* owns the model */
    material_library *materials; /* gains the materials that the model's primitives use */
    asset_list *assets;          /* gains each file that is read; may be NULL */
} model_destination;

/* Whether the extension is that of a model format. */
bool model_is_known_format(const char *path);

/* Reads the file in the format that its extension names. */
bool model_read(const model_destination *destination, const char *path, model *model);

bool gltf_read(const model_destination *destination, const char *path, model *model);

/* FBX, OBJ and DAE; only if MAPWRIGHT_HAS_ASSIMP is defined. */
bool assimp_read(const model_destination *destination, const char *path, model *model);

/* For the readers: the model's own file, in `scratch`, unless it is plainly none. */
bool model_read_bytes(arena *scratch, const model_destination *destination, const char *path, bytes *contents);

/* Each opens `path`, and any files that belong beside it, in the set. */
bool glb_write(output_set *set, const mw_level *level, const char *path);
bool gltf_write(output_set *set, const mw_level *level, const char *path);
bool obj_write(output_set *set, const mw_level *level, const char *path);
bool opendrive_write(output_set *set, const mw_level *level, const char *path);
bool detour_write(output_set *set, const mw_level *level, const char *path);
bool picture_write(output_set *set, const mw_level *level, const char *path);
bool r16_write(output_set *set, const mw_level *level, const char *path);
bool height_png_write(output_set *set, const mw_level *level, const char *path);
bool splat_png_write(output_set *set, const mw_level *level, const char *path);
bool tmx_write(output_set *set, const mw_level *level, const char *path);
bool tmj_write(output_set *set, const mw_level *level, const char *path);

/* The PNG of the tileset, which is the same for all maps and takes far longer than writing one. */
bool tiled_draw_sheet(arena *arena, bytes *file);

/* A tile map as a .png and as a .txt, with the set's overlays and the faults of `report`, which may be NULL. */
bool tile_picture_write(output_set *set, const mw_tile_map *map, const mw_report *report, const char *path);
bool tile_text_write(output_set *set, const mw_tile_map *map, const mw_report *report, const char *path);

/* Each piece of the level, of which there is at least one, in a cell of its own: from one side, with its name and
 * its sockets. Its transform is ignored. The name is red if it has a property "fault". */
bool picture_write_sheet(output_set *set, const mw_level *level, const char *path);

/* The model has a mesh, no morphs, and at most four influences a vertex. Each of its dials becomes an animation of
 * one second. The mesh `hidden_mesh`, unless that is -1, gets a material that draws nothing. */
bool glb_write_model(output_set *set, const model *model, const material_library *materials, int32_t hidden_mesh,
                     const char *path);

#endif

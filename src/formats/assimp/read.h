/* What the stages that turn Assimp's scene into a model share. assimp_read puts the file's path before messages. */
#ifndef FORMATS_ASSIMP_READ_H
#define FORMATS_ASSIMP_READ_H

#include "base/hash.h"
#include "formats/formats.h"
#include "formats/picture/colour.h"

#include <assimp/scene.h>

typedef enum assimp_format { ASSIMP_FBX, ASSIMP_OBJ, ASSIMP_DAE } assimp_format;

/* One of Assimp's nodes, in the file's axes and units. Its index is that of the model's node. */
typedef struct assimp_node {
    const struct aiNode *source;
    int32_t parent;
    bool is_joint;
    affine local, world; /* at rest */
} assimp_node;

typedef struct assimp_reader {
    context *context;
    const model_destination *destination;
    arena *arena; /* the model's */
    arena scratch;
    const char *path;
    assimp_format format;
    const struct aiScene *scene;
    bool is_from_blender;

    LIST(assimp_node) nodes;
    table node_names, node_ids;

    /* A model is in metres with +Y up. So are the local axes of its nodes, as in glTF, but for those of joints,
     * which stay as the artist saw them. */
    affine from_file;   /* from the file's world to the model's */
    affine object_turn; /* from the file's local axes to the model's, for a node that is no joint */

    const char *material_file; /* as an OBJ file names it, or NULL */
    table materials;
    const colour_tables *colours;
} assimp_reader;

/* Records that something in the file is wrong, and is false. `kind` and `name` say what: mesh "Wall". */
#define assimp_malformed(reader, kind, name, cause) (assimp_record((reader), (kind), (name), (cause)), false)
void assimp_record(assimp_reader *reader, const char *kind, const char *name, const char *cause);

/* Reads a file that the model names. False, with no error recorded, if there is no such file. */
bool assimp_read_beside(assimp_reader *reader, const char *name, bytes *contents);

/* The data of an entry of that type, or NULL. */
const void *assimp_metadata(const struct aiMetadata *metadata, const char *key, aiMetadataType type);

/* nodes.c */
bool assimp_gather_nodes(assimp_reader *reader);

/* An index into `nodes`, or -1. */
int32_t assimp_find_node(const assimp_reader *reader, const char *name);

/* axes.c */
affine assimp_affine(const struct aiMatrix4x4 *matrix);
bool assimp_is_finite(const affine *transform);
bool assimp_are_alike(const affine *a, const affine *b);

/* Sets `from_file` and `object_turn`. */
bool assimp_choose_axes(assimp_reader *reader);

/* From the node's local axes in the file to those in the model. */
affine assimp_turn(const assimp_reader *reader, size_t node);

/* Sets the position, rotation and scale that `local`, a transform of the node in the file, has in the model. */
void assimp_place(const assimp_reader *reader, size_t node, const affine *local, model_node *placed);

/* meshes.c: what the node holds. The skin has no joints if the mesh has none. */
bool assimp_read_mesh(assimp_reader *reader, size_t node, model_mesh *mesh, model_skin *skin);

/* skins.c. `joint_of` gives, by node, its place in the skin plus one. */
bool assimp_read_skin(assimp_reader *reader, size_t node, model_skin *skin, const uint32_t **joint_of);

/* In the scratch arena. */
bool assimp_read_influences(assimp_reader *reader, const struct aiMesh *mesh, const uint32_t *joint_of,
                            model_primitive *primitive);

/* materials.c: the library's index. Textures on UV sets that the mesh lacks are left out. */
bool assimp_read_material(assimp_reader *reader, uint32_t source, uint32_t uv_set_count, int32_t *index);

/* animations.c, once the model has its nodes and meshes. If the file is a DAE, `scene` calls nodes by their ids. */
bool assimp_read_animations(assimp_reader *reader, const struct aiScene *scene, model *model);

#endif

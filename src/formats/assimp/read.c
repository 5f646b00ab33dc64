/* FBX, OBJ and DAE files, through Assimp. */
#include "formats/assimp/read.h"

#include "base/path.h"
#include "base/text.h"
#include "formats/assimp/import.h"

#include <string.h>

void assimp_record(assimp_reader *reader, const char *kind, const char *name, const char *cause) {
    char shown[200] = "";
    text_append(shown, sizeof shown, "%s", name);
    text_make_printable(shown);
    context_record(reader->context, MW_ERROR_INPUT, "%s \"%s\": %s; export the model again", kind, shown, cause);
}

const void *assimp_metadata(const struct aiMetadata *metadata, const char *key, aiMetadataType type) {
    for (size_t i = 0; metadata && i < metadata->mNumProperties; i++)
        if (metadata->mValues[i].mType == type && strcmp(metadata->mKeys[i].data, key) == 0)
            return metadata->mValues[i].mData;
    return NULL;
}

bool assimp_read_beside(assimp_reader *reader, const char *name, bytes *contents) {
    TRY(reader->context->error.status == MW_OK);
    const char *path = path_beside(&reader->scratch, reader->path, name);
    if (path && input_read_asset(&reader->scratch, reader->destination->assets, path, contents)) return true;
    if (reader->context->error.status == MW_ERROR_IO) context_clear(reader->context);
    return false;
}

typedef struct file_server {
    assimp_reader *reader;
    bytes model;
    char missing[200]; /* the first other file that Assimp asked for in vain */

} file_server;

static bool serve_file(void *user, const char *name, const uint8_t **data, size_t *size) {
    file_server *server = user;
    bytes contents = server->model;
    if (strcmp(name, path_name(server->reader->path)) != 0) {
        if (!assimp_read_beside(server->reader, name, &contents)) {
            if (!server->missing[0]) text_append(server->missing, sizeof server->missing, "%s", path_name(name));
            return false;
        }
        server->reader->material_file = text_copy(&server->reader->scratch, name);
    }
    /* After a byte order mark Assimp would skip the first line of an OBJ file, and so shift every index. */
    size_t mark = strncmp((const char *)contents.data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    *data = contents.data + mark;
    *size = contents.size - mark;
    return true;
}

static bool run_import(assimp_reader *reader, assimp_import *job) {
    bool is_imported = assimp_import_run(job, path_name(reader->path));
    TRY(reader->context->error.status == MW_OK);
    if (is_imported && job->scene->mRootNode) return true;
    text_make_printable(job->reason);
    return fail(reader->context, MW_ERROR_INPUT, "cannot be read: %s; export it again, or as .glb", job->reason);
}

static bool import_scene(assimp_reader *reader, file_server *server, assimp_import *job) {
    TRY(run_import(reader, job));
    text_make_printable(server->missing);
    if (server->missing[0] && !reader->material_file)
        warn(reader->context, "%s: its materials are plain, as \"%s\" is missing; put that beside it", reader->path,
             server->missing);

    reader->scene = job->scene;
    const struct aiString *maker = assimp_metadata(job->scene->mMetaData, "SourceAsset_Generator", AI_AISTRING);
    reader->is_from_blender = maker && text_starts_loosely(maker->data, "Blender");
    return true;
}

/* Nodes that hold the same unskinned meshes share one. */
static bool find_equal_mesh(assimp_reader *reader, table *known, const model_node *nodes, size_t node,
                            int32_t *mesh) {
    const assimp_node *own = &reader->nodes.items[node];
    uint64_t key = hash_bytes(own->is_joint, own->source->mMeshes, own->source->mNumMeshes * sizeof(unsigned));
    uint32_t first = (uint32_t)node;
    TRY(table_intern(&reader->scratch, known, key, &first));
    *mesh = first != node && nodes[first].skin < 0 ? nodes[first].mesh : -1;
    return true;
}

static bool read_nodes(assimp_reader *reader, model *model) {
    model_node *nodes;
    LIST(model_mesh) meshes = {0};
    LIST(model_skin) skins = {0};
    table known = {0};
    TRY(ALLOCATE(reader->arena, nodes, reader->nodes.count));
    for (size_t i = 0; i < reader->nodes.count; i++) {
        const assimp_node *source = &reader->nodes.items[i];
        model_node *node = &nodes[i];
        *node = (model_node){.name = text_copy(reader->arena, source->source->mName.data),
                             .parent = source->parent,
                             .mesh = -1,
                             .skin = -1,
                             .is_joint = source->is_joint};
        TRY(node->name);
        assimp_place(reader, i, &source->local, node);
        if (source->source->mNumMeshes == 0) continue;
        TRY(find_equal_mesh(reader, &known, nodes, i, &node->mesh));
        if (node->mesh >= 0) continue;

        model_mesh mesh;
        model_skin skin;
        node->mesh = (int32_t)meshes.count;
        TRY(assimp_read_mesh(reader, i, &mesh, &skin) && LIST_PUSH(reader->arena, meshes, mesh));
        if (skin.joint_count == 0) continue;
        node->skin = (int32_t)skins.count;
        TRY(LIST_PUSH(reader->arena, skins, skin));
    }
    *model = (struct model){.path = text_copy(reader->arena, reader->path),
                            .nodes = nodes,
                            .node_count = reader->nodes.count,
                            .meshes = meshes.items,
                            .mesh_count = meshes.count,
                            .skins = skins.items,
                            .skin_count = skins.count};
    return model->path != NULL;
}

/* Asked for the names of a DAE file's nodes, which tell sockets, Assimp 5.2 loses its animations. So it is asked
 * twice. */
static bool read_animations(assimp_reader *reader, file_server *server, model *model) {
    if (reader->format != ASSIMP_DAE || !strstr((const char *)server->model.data, "<animation"))
        return assimp_read_animations(reader, reader->scene, model);
    assimp_import job = {.open = serve_file, .user = server, .names_by_id = true};
    bool is_read = run_import(reader, &job) && assimp_read_animations(reader, job.scene, model);
    assimp_import_free(&job);
    return is_read;
}

bool assimp_read(const model_destination *destination, const char *path, model *model) {
    context *context = destination->arena->context;
    assimp_reader reader = {.context = context,
                            .destination = destination,
                            .arena = destination->arena,
                            .scratch = arena_make(context),
                            .path = path,
                            .format = text_ends_loosely(path, ".fbx")   ? ASSIMP_FBX
                                      : text_ends_loosely(path, ".dae") ? ASSIMP_DAE
                                                                        : ASSIMP_OBJ};
    file_server server = {.reader = &reader};
    assimp_import job = {.open = serve_file, .user = &server};
    bool is_read = model_read_bytes(&reader.scratch, destination, path, &server.model);
    if (is_read) {
        is_read = import_scene(&reader, &server, &job) && assimp_gather_nodes(&reader) &&
                  assimp_choose_axes(&reader) && read_nodes(&reader, model) &&
                  read_animations(&reader, &server, model);
        if (!is_read) context_prefix(context, "%s: ", path);
    }
    assimp_import_free(&job);
    arena_free(&reader.scratch);
    return is_read;
}

/* A node's meshes as the primitives of one. Arrays are made in the scratch arena, and welding moves them out. */
#include "formats/assimp/read.h"

#include "base/text.h"
#include "formats/assimp/weld.h"
#include "formats/vertex_repair.h"

#include <string.h>

typedef LIST(model_primitive) primitive_list;

/* One of Assimp's meshes on its way to being a primitive. */
typedef struct part {
    assimp_reader *reader;
    const struct aiMesh *mesh;
    affine turn;
    model_primitive primitive;
} part;

static bool check_finite(const part *part, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return assimp_malformed(part->reader, "mesh", part->mesh->mName.data, "a vertex holds NaN or infinity");
    return true;
}

static vec3 from_assimp(struct aiVector3D vector) {
    return (vec3){vector.x, vector.y, vector.z};
}

/* `given` less `origins`, if there are any, in the model's axes. NULL stays NULL. */
static bool read_vectors(const part *part, const struct aiVector3D *given, const struct aiVector3D *origins,
                         const float **vectors) {
    if (!given) return true;
    float *values = arena_allocate_raw(&part->reader->scratch, part->mesh->mNumVertices, 3 * sizeof *values);
    TRY(values);
    for (size_t i = 0; i < part->mesh->mNumVertices; i++) {
        vec3 vector =
            origins ? vec3_subtract(from_assimp(given[i]), from_assimp(origins[i])) : from_assimp(given[i]);
        /* As a point, to add the origin of +0: a -0 would keep equal vertices apart. */
        vec3_to_floats(affine_point(&part->turn, vector), &values[3 * i]);
    }
    *vectors = values;
    return check_finite(part, values, 3 * (size_t)part->mesh->mNumVertices);
}

static bool read_uvs(const part *part, uint32_t set, mw_attribute *attribute) {
    float *values = arena_allocate_raw(&part->reader->scratch, part->mesh->mNumVertices, 2 * sizeof *values);
    *attribute = (mw_attribute){text_format(part->reader->arena, "TEXCOORD_%u", set), values, 2};
    TRY(values && attribute->name);
    for (size_t i = 0; i < part->mesh->mNumVertices; i++) {
        values[2 * i] = part->mesh->mTextureCoords[set][i].x;
        values[2 * i + 1] = 1 - part->mesh->mTextureCoords[set][i].y;
    }
    return check_finite(part, values, 2 * (size_t)part->mesh->mNumVertices);
}

/* These formats hold sRGB, and glTF holds linear light. */
static bool read_colours(const part *part, uint32_t set, mw_attribute *attribute) {
    assimp_reader *reader = part->reader;
    if (!reader->colours) {
        colour_tables *tables;
        TRY(ALLOCATE_RAW(&reader->scratch, tables, 1));
        colour_tables_fill(tables);
        reader->colours = tables;
    }
    float *values = arena_allocate_raw(&reader->scratch, part->mesh->mNumVertices, 4 * sizeof *values);
    *attribute = (mw_attribute){text_format(reader->arena, "COLOR_%u", set), values, 4};
    TRY(values && attribute->name);
    for (size_t i = 0; i < part->mesh->mNumVertices; i++) {
        struct aiColor4D colour = part->mesh->mColors[set][i];
        const float given[4] = {colour.r, colour.g, colour.b, colour.a};
        TRY(check_finite(part, given, 4));
        for (size_t k = 0; k < 3; k++)
            values[4 * i + k] = reader->colours->linear[lround(clamp(given[k], 0, 1) * 255)];
        values[4 * i + 3] = (float)clamp(colour.a, 0, 1);
    }
    return true;
}

static bool read_surface(part *part) {
    mw_primitive *base = &part->primitive.base;
    mw_attribute *attributes;
    TRY(ALLOCATE(&part->reader->scratch, attributes, AI_MAX_NUMBER_OF_TEXTURECOORDS + AI_MAX_NUMBER_OF_COLOR_SETS));
    base->attributes = attributes;
    uint32_t uv_sets = 0;
    for (; uv_sets < AI_MAX_NUMBER_OF_TEXTURECOORDS && part->mesh->mTextureCoords[uv_sets]; uv_sets++)
        TRY(read_uvs(part, uv_sets, &attributes[base->attribute_count++]));
    for (uint32_t set = 0; set < AI_MAX_NUMBER_OF_COLOR_SETS && part->mesh->mColors[set]; set++)
        TRY(read_colours(part, set, &attributes[base->attribute_count++]));
    return assimp_read_material(part->reader, part->mesh->mMaterialIndex, uv_sets, &base->material);
}

static bool read_morphs(part *part, size_t morph_count) {
    const struct aiMesh *mesh = part->mesh;
    model_morph *morphs;
    TRY(ALLOCATE(&part->reader->scratch, morphs, morph_count));
    part->primitive.morphs = morphs;
    for (size_t i = 0; i < mesh->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *shape = mesh->mAnimMeshes[i];
        if (shape->mNumVertices != mesh->mNumVertices)
            return assimp_malformed(part->reader, "shape", shape->mName.data, "has other vertices than its mesh");
        TRY(read_vectors(part, shape->mVertices, mesh->mVertices, &morphs[i].positions));
        if (mesh->mNormals) TRY(read_vectors(part, shape->mNormals, mesh->mNormals, &morphs[i].normals));
    }
    return true;
}

/* Assimp's mesh may mix points, lines and triangles. */
static bool add_primitive(const part *part, mw_topology topology, size_t morph_count, primitive_list *primitives) {
    assimp_reader *reader = part->reader;
    LIST(uint32_t) indices = {0};
    for (size_t i = 0; i < part->mesh->mNumFaces; i++) {
        const struct aiFace *face = &part->mesh->mFaces[i];
        for (size_t k = 0; face->mNumIndices == (unsigned)topology && k < face->mNumIndices; k++) {
            if (face->mIndices[k] >= part->mesh->mNumVertices)
                return assimp_malformed(reader, "mesh", part->mesh->mName.data, "a face's vertex is out of range");
            TRY(LIST_PUSH(&reader->scratch, indices, face->mIndices[k]));
        }
    }
    if (indices.count == 0) return true;
    model_primitive primitive = part->primitive;
    primitive.base.topology = topology;
    primitive.base.indices = indices.items;
    primitive.base.index_count = indices.count;
    return weld_primitive(reader->arena, &primitive, morph_count) &&
           vertex_repair_directions(reader->arena, &primitive.base) &&
           LIST_PUSH(reader->arena, *primitives, primitive);
}

static bool add_part(part *part, const uint32_t *joint_of, size_t morph_count, primitive_list *primitives) {
    const struct aiMesh *mesh = part->mesh;
    mw_primitive *base = &part->primitive.base;
    if (!mesh->mVertices || !mesh->mFaces) return true;
    return read_vectors(part, mesh->mVertices, NULL, &base->positions) &&
           read_vectors(part, mesh->mNormals, NULL, &base->normals) && read_surface(part) &&
           read_morphs(part, morph_count) &&
           assimp_read_influences(part->reader, mesh, joint_of, &part->primitive) &&
           add_primitive(part, MW_TRIANGLES, morph_count, primitives) &&
           add_primitive(part, MW_LINES, morph_count, primitives) &&
           add_primitive(part, MW_POINTS, morph_count, primitives);
}

/* Some releases of Assimp join the names of an FBX channel and its shape, which are the same: "Left.Left". */
static const char *morph_name(arena *arena, const struct aiString *name, size_t index) {
    size_t length = strlen(name->data), half = length / 2;
    bool is_doubled = length > 1 && name->data[half] == '.' && length % 2 == 1 &&
                      memcmp(name->data, name->data + half + 1, half) == 0;
    return length == 0 ? text_format(arena, "morph%zu", index)
                       : text_copy_span(arena, name->data, is_doubled ? half : length);
}

static bool read_names(assimp_reader *reader, const struct aiNode *node, model_mesh *mesh) {
    const struct aiMesh *richest = reader->scene->mMeshes[node->mMeshes[0]];
    for (size_t i = 1; i < node->mNumMeshes; i++) {
        const struct aiMesh *other = reader->scene->mMeshes[node->mMeshes[i]];
        if (other->mNumAnimMeshes > richest->mNumAnimMeshes) richest = other;
    }
    const char **names;
    TRY(ALLOCATE(reader->arena, names, richest->mNumAnimMeshes));
    for (size_t i = 0; i < richest->mNumAnimMeshes; i++) {
        names[i] = morph_name(reader->arena, &richest->mAnimMeshes[i]->mName, i);
        TRY(names[i]);
    }
    *mesh = (model_mesh){.name = text_copy(reader->arena, richest->mName.data),
                         .morph_names = names,
                         .morph_count = richest->mNumAnimMeshes};
    return mesh->name != NULL;
}

bool assimp_read_mesh(assimp_reader *reader, size_t node, model_mesh *mesh, model_skin *skin) {
    const struct aiNode *source = reader->nodes.items[node].source;
    const uint32_t *joint_of;
    primitive_list primitives = {0};
    TRY(read_names(reader, source, mesh) && assimp_read_skin(reader, node, skin, &joint_of));
    for (size_t i = 0; i < source->mNumMeshes; i++) {
        part part = {.reader = reader,
                     .mesh = reader->scene->mMeshes[source->mMeshes[i]],
                     .turn = assimp_turn(reader, node)};
        TRY(add_part(&part, joint_of, mesh->morph_count, &primitives));
    }
    mesh->primitives = primitives.items;
    mesh->primitive_count = primitives.count;
    return true;
}

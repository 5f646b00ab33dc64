/* From a file's axes and units to glTF's. */
#include "formats/assimp/read.h"

affine assimp_affine(const struct aiMatrix4x4 *matrix) {
    return (affine){{matrix->a1, matrix->b1, matrix->c1},
                    {matrix->a2, matrix->b2, matrix->c2},
                    {matrix->a3, matrix->b3, matrix->c3},
                    {matrix->a4, matrix->b4, matrix->c4}};
}

static double axes_size(const affine *a) {
    return vec3_length(a->x) + vec3_length(a->y) + vec3_length(a->z);
}

bool assimp_is_finite(const affine *transform) {
    return isfinite(axes_size(transform) + vec3_length(transform->origin));
}

/* But for the rounding of the floats that they came from. */
bool assimp_are_alike(const affine *a, const affine *b) {
    const double tolerance = 1e-5;
    double axes = vec3_distance(a->x, b->x) + vec3_distance(a->y, b->y) + vec3_distance(a->z, b->z);
    return axes <= tolerance * axes_size(a) &&
           vec3_distance(a->origin, b->origin) <= tolerance * (axes_size(a) + vec3_length(a->origin));
}

static int32_t get_setting(const assimp_reader *reader, const char *key, int32_t fallback) {
    const int32_t *value = assimp_metadata(reader->scene->mMetaData, key, AI_INT32);
    return value ? *value : fallback;
}

static vec3 get_axis(const assimp_reader *reader, const char *key, const char *sign_key, int32_t fallback) {
    int32_t axis = get_setting(reader, key, fallback);
    double sign = get_setting(reader, sign_key, 1) < 0 ? -1 : 1;
    return (vec3){axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
}

static affine scaled(const affine *a, double factor) {
    return (affine){vec3_scale(a->x, factor), vec3_scale(a->y, factor), vec3_scale(a->z, factor), {0, 0, 0}};
}

/* From the settings, as only some releases of Assimp put them in the root's transform. */
static affine fbx_to_metres(const assimp_reader *reader) {
    affine to_file = {get_axis(reader, "CoordAxis", "CoordAxisSign", 0),
                      get_axis(reader, "UpAxis", "UpAxisSign", 1),
                      get_axis(reader, "FrontAxis", "FrontAxisSign", 2),
                      {0, 0, 0}};
    affine turn = affine_inverse_rigid(&to_file);
    const float *narrow = assimp_metadata(reader->scene->mMetaData, "UnitScaleFactor", AI_FLOAT);
    const double *wide = assimp_metadata(reader->scene->mMetaData, "UnitScaleFactor", AI_DOUBLE);
    double centimetres = narrow ? *narrow : wide ? *wide : 1;
    return scaled(&turn, centimetres / 100);
}

/* Blender's "Apply Transform" gives objects the file's axes and leaves no note of it. But then they all stand with
 * the file's up axis upward, where they would otherwise have their +Z so. */
static bool objects_have_file_axes(const assimp_reader *reader, const affine *to_file) {
    if (to_file->y.z > 0) return false;
    for (const assimp_node *node = reader->nodes.items; node < reader->nodes.items + reader->nodes.count; node++) {
        bool may_be_armature = node->source->mNumMeshes == 0 && node->source->mNumChildren > 0;
        if (node->is_joint || may_be_armature) continue;
        if (vec3_dot(vec3_normalize(affine_direction(&node->world, to_file->y)), to_file->y) < 0.7) return false;
    }
    return true;
}

bool assimp_choose_axes(assimp_reader *reader) {
    static const affine from_z_up = {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}, {0, 0, 0}};
    const struct aiNode *root = reader->scene->mRootNode;
    reader->from_file =
        reader->format == ASSIMP_FBX ? fbx_to_metres(reader) : assimp_affine(&root->mTransformation);
    affine turn = scaled(&reader->from_file, 1 / vec3_length(reader->from_file.x));
    if (!assimp_is_finite(&reader->from_file) || !(fabs(fabs(affine_determinant(&turn)) - 1) < 1e-3))
        return assimp_malformed(reader, "scene", root->mName.data, "its unit or its axes make no sense");

    /* FBX exporters of programs with +Z up turn the top nodes and leave local axes as they were. */
    affine to_file = affine_inverse_rigid(&turn);
    bool has_z_up =
        reader->format == ASSIMP_FBX && (reader->is_from_blender ? !objects_have_file_axes(reader, &to_file)
                                                                 : get_setting(reader, "OriginalUpAxis", 1) == 2);
    reader->object_turn = has_z_up ? from_z_up : turn;
    return true;
}

affine assimp_turn(const assimp_reader *reader, size_t node) {
    return reader->nodes.items[node].is_joint ? AFFINE_IDENTITY : reader->object_turn;
}

void assimp_place(const assimp_reader *reader, size_t node, const affine *local, model_node *placed) {
    int32_t parent = reader->nodes.items[node].parent;
    affine outer = parent < 0 ? reader->from_file : assimp_turn(reader, (size_t)parent);
    affine turn = assimp_turn(reader, node), back = affine_inverse_rigid(&turn);
    affine inner = affine_multiply(local, &back), whole = affine_multiply(&outer, &inner);
    placed->position = whole.origin;
    affine_decompose(&whole, &placed->rotation, &placed->scale);
}

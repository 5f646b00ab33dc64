#include "level/level.h"

#include <string.h>

const mw_value *mw_value_find(const mw_value *values, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(values[i].name, name) == 0) return &values[i];
    return NULL;
}

const mw_attribute *mw_attribute_find(const mw_primitive *primitive, const char *name) {
    for (size_t i = 0; i < primitive->attribute_count; i++)
        if (strcmp(primitive->attributes[i].name, name) == 0) return &primitive->attributes[i];
    return NULL;
}

void mw_transform_to_matrix(const mw_transform *transform, double matrix[16]) {
    affine a = transform_to_affine(transform);
    const vec3 columns[] = {a.x, a.y, a.z, a.origin};
    for (int i = 0; i < 4; i++) {
        vec3_to_doubles(columns[i], matrix + 4 * i);
        matrix[4 * i + 3] = i == 3;
    }
}

affine transform_to_affine(const mw_transform *transform) {
    const double *r = transform->rotation;
    return affine_compose(vec3_from_doubles(transform->position), (quat){r[0], r[1], r[2], r[3]},
                          vec3_from_doubles(transform->scale));
}

/* Adding 0 turns -0 into 0, as saving does, so that a level has the same bits when it is opened again. */
mw_transform transform_rigid(vec3 position, quat rotation) {
    return (mw_transform){{position.x + 0.0, position.y + 0.0, position.z + 0.0},
                          {rotation.x + 0.0, rotation.y + 0.0, rotation.z + 0.0, rotation.w + 0.0},
                          {1, 1, 1}};
}

mw_transform transform_from_affine(const affine *a) {
    quat rotation;
    vec3 scale;
    affine_decompose(a, &rotation, &scale);
    mw_transform transform = transform_rigid(a->origin, rotation);
    vec3_to_doubles(scale, transform.scale);
    return transform;
}

box3 mesh_bounds(const mw_mesh *mesh, const affine *placement) {
    box3 bounds = BOX3_EMPTY;
    for (size_t i = 0; i < mesh->primitive_count; i++) {
        const mw_primitive *primitive = &mesh->primitives[i];
        for (size_t v = 0; v < primitive->vertex_count; v++)
            bounds = box3_with(bounds, affine_point(placement, vec3_from_floats(primitive->positions + 3 * v)));
    }
    return bounds;
}

double piece_number(const mw_piece *piece, const char *name) {
    const mw_value *value = mw_value_find(piece->properties, piece->property_count, name);
    return value ? value->number : 0;
}

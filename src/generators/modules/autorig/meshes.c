/* Turns the sliced patches into skinned meshes. Joint N is the bone of ring N. */
#include "generators/modules/autorig/workpiece.h"

#include "base/path.h"

enum { INFLUENCES = 2 };

typedef struct packer {
    const workpiece *work;
    const patch *patch;
    LIST(uint32_t) used; /* the patch's vertices that its faces still have, in their new order */
    size_t column;       /* the next one to be taken from the rows */
} packer;

static bool renumber(packer *packer, mw_primitive *base) {
    const patch *patch = packer->patch;
    uint32_t *indices, *numbers; /* from 1, so that 0 is "not yet" */
    TRY(ALLOCATE(packer->work->arena, indices, patch->indices.count) &&
        ALLOCATE(packer->work->scratch, numbers, patch->anchors.count));
    for (size_t i = 0; i < patch->indices.count; i++) {
        uint32_t vertex = patch->indices.items[i];
        if (!numbers[vertex]) {
            TRY(LIST_PUSH(packer->work->scratch, packer->used, vertex));
            numbers[vertex] = (uint32_t)packer->used.count;
        }
        indices[i] = numbers[vertex] - 1;
    }
    base->indices = indices, base->index_count = patch->indices.count, base->vertex_count = packer->used.count;
    return true;
}

static float *take_columns(packer *packer, size_t width) {
    float *values;
    if (!ALLOCATE(packer->work->arena, values, width * packer->used.count)) return NULL;
    for (size_t i = 0; i < packer->used.count; i++)
        memcpy(values + width * i, patch_row(packer->patch, packer->used.items[i]) + packer->column,
               width * sizeof *values);
    packer->column += width;
    return values;
}

/* Blending shortens directions, and leaves a tangent's sign anywhere between -1 and 1. */
static float *take_directions(packer *packer, size_t width) {
    float *values = take_columns(packer, width);
    for (size_t i = 0; values && i < packer->used.count; i++) {
        float *value = values + width * i;
        vec3 direction = vec3_from_floats(value);
        vec3_to_floats(vec3_length(direction) > 0 ? vec3_normalize(direction) : (vec3){0, 1, 0}, value);
        if (width == 4) value[3] = value[3] < 0 ? -1 : 1;
    }
    return values;
}

static bool weigh(const packer *packer, model_primitive *primitive) {
    const workpiece *work = packer->work;
    planes planes = ring_planes(work);
    uint32_t *joints;
    float *weights;
    TRY(ALLOCATE(work->arena, joints, INFLUENCES * packer->used.count) &&
        ALLOCATE(work->arena, weights, INFLUENCES * packer->used.count));
    primitive->influence_count = INFLUENCES, primitive->joints = joints, primitive->weights = weights;
    for (size_t i = 0; i < packer->used.count; i++, joints += INFLUENCES, weights += INFLUENCES) {
        anchor anchor = packer->patch->anchors.items[packer->used.items[i]];
        double along = anchor.is_rigid ? anchor.along : primitive->base.positions[3 * i + (size_t)work->axis];
        size_t ring = plane_before(&planes, along);
        const double *rings = work->rings.items + ring;
        /* In steps that floats hold exactly, so that the two add up to 1. */
        double share = floor(clamp((along - rings[0]) / (rings[1] - rings[0]), 0, 1) * 0x1p16 + 0.5) / 0x1p16;
        joints[0] = (uint32_t)ring + (share == 1);
        weights[0] = share == 1 ? 1 : (float)(1 - share);
        if (share > 0 && share < 1) joints[1] = (uint32_t)ring + 1, weights[1] = (float)share;
    }
    return true;
}

static bool pack(const workpiece *work, const patch *patch, model_primitive *primitive) {
    packer packer = {.work = work, .patch = patch};
    mw_primitive *base = &primitive->base;
    mw_attribute *attributes;
    *base = patch->source;
    TRY(renumber(&packer, base) && (base->positions = take_columns(&packer, 3)));
    if (base->normals) TRY(base->normals = take_directions(&packer, 3));
    if (base->tangents) TRY(base->tangents = take_directions(&packer, 4));
    TRY(ALLOCATE(work->arena, attributes, base->attribute_count));
    for (size_t a = 0; a < base->attribute_count; a++) {
        attributes[a] = base->attributes[a];
        TRY(attributes[a].values = take_columns(&packer, attributes[a].components));
    }
    base->attributes = attributes;
    return weigh(&packer, primitive);
}

static bool build_mesh(const workpiece *work, const layer *layer, const char *name, model_mesh *mesh) {
    model_primitive *primitives;
    TRY(name && ALLOCATE(work->arena, primitives, layer->patches.count));
    for (size_t p = 0; p < layer->patches.count; p++) TRY(pack(work, &layer->patches.items[p], &primitives[p]));
    *mesh = (model_mesh){.name = name, .primitives = primitives, .primitive_count = layer->patches.count};
    return true;
}

bool meshes_build(const workpiece *work, model *model) {
    model_mesh *meshes;
    TRY(ALLOCATE(work->arena, meshes, 2));
    model->meshes = meshes, model->mesh_count = work->collider.patches.count > 0 ? 2 : 1;
    return build_mesh(work, &work->visible, path_stem(work->arena, work->source->path), &meshes[0]) &&
           build_mesh(work, &work->collider, "TrueCollider", &meshes[1]);
}

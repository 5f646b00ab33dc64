/* Applies the nodes' transforms, which leaves the model as two lists of patches. */
#include "generators/modules/autorig/workpiece.h"

#include "generators/modules/kit/draft.h"

static size_t stride_of(const mw_primitive *source) {
    size_t stride = 3 + (source->normals ? 3 : 0) + (source->tangents ? 4 : 0);
    for (size_t a = 0; a < source->attribute_count; a++) stride += source->attributes[a].components;
    return stride;
}

static void fill_row(const mw_primitive *source, size_t vertex, const affine *place, float *row) {
    double handedness = affine_determinant(place) < 0 ? -1 : 1;
    vec3_to_floats(affine_point(place, vec3_from_floats(source->positions + 3 * vertex)), row);
    row += 3;
    if (source->normals) {
        affine cofactors = {vec3_cross(place->y, place->z),
                            vec3_cross(place->z, place->x),
                            vec3_cross(place->x, place->y),
                            {0, 0, 0}};
        vec3 normal = affine_direction(&cofactors, vec3_from_floats(source->normals + 3 * vertex));
        vec3_to_floats(vec3_scale(vec3_normalize(normal), handedness), row);
        row += 3;
    }
    if (source->tangents) {
        const float *tangent = source->tangents + 4 * vertex;
        vec3_to_floats(vec3_normalize(affine_direction(place, vec3_from_floats(tangent))), row);
        row[3] = tangent[3] * (float)handedness;
        row += 4;
    }
    for (size_t a = 0; a < source->attribute_count; a++) {
        const mw_attribute *attribute = &source->attributes[a];
        memcpy(row, attribute->values + vertex * attribute->components, attribute->components * sizeof *row);
        row += attribute->components;
    }
}

/* Only the vertices that are drawn: primitives often share one array. */
static bool add_patch(const workpiece *work, layer *layer, const mw_primitive *source, const affine *place) {
    arena *scratch = work->scratch;
    patch patch = {.source = *source, .stride = stride_of(source)};
    bool is_reversed = source->topology == MW_TRIANGLES && affine_determinant(place) < 0;
    table known = {0};
    for (size_t i = 0; i < source->index_count; i++) {
        uint32_t from = source->indices[is_reversed ? i - i % 3 + (3 - i % 3) % 3 : i];
        uint32_t vertex = (uint32_t)patch.anchors.count;
        TRY(table_intern(scratch, &known, from, &vertex) && LIST_PUSH(scratch, patch.indices, vertex));
        if (vertex < patch.anchors.count) continue;
        TRY(LIST_PUSH(scratch, patch.anchors, (anchor){0}) &&
            LIST_RESERVE(scratch, patch.rows, patch.rows.count + patch.stride));
        patch.rows.count += patch.stride;
        fill_row(source, from, place, patch_row(&patch, vertex));
        if (!(vec3_length(vec3_from_floats(patch_row(&patch, vertex))) < 1e9))
            return fail(scratch->context, MW_ERROR_INPUT,
                        "%s: has a vertex more than a million kilometres away; check its scale",
                        work->source->path);
    }
    return LIST_PUSH(scratch, layer->patches, patch);
}

static bool connect(const workpiece *work, layer *layer, box3 *bounds) {
    *bounds = BOX3_EMPTY;
    for (size_t p = 0; p < layer->patches.count; p++) {
        const patch *patch = &layer->patches.items[p];
        uint32_t first = (uint32_t)layer->points.count;
        for (size_t i = 0; i < patch->anchors.count; i++) {
            vec3 point = vec3_from_floats(patch_row(patch, i));
            *bounds = box3_with(*bounds, point);
            TRY(LIST_PUSH(work->scratch, layer->points, point));
        }
        for (size_t i = 0; patch->source.topology == MW_TRIANGLES && i + 2 < patch->indices.count; i += 3) {
            const uint32_t *at = patch->indices.items + i;
            TRY(LIST_PUSH(work->scratch, layer->triangles,
                          (corners){{first + at[0], first + at[1], first + at[2]}}));
        }
    }
    return layer->points.count == 0 ||
           topology_find(work->scratch, layer->points.items, layer->points.count, layer->triangles.items,
                         layer->triangles.count, greater(1e-5 * vec3_length(box3_size(*bounds)), 1e-9),
                         &layer->topology);
}

bool layers_flatten(workpiece *work) {
    const model *source = work->source;
    affine *places;
    TRY(ALLOCATE(work->scratch, places, source->node_count));
    for (size_t n = 0; n < source->node_count; n++) {
        const model_node *node = &source->nodes[n];
        places[n] = affine_compose(node->position, node->rotation, node->scale);
        if (node->parent >= 0) places[n] = affine_multiply(&places[node->parent], &places[n]);
        if (node->mesh < 0) continue;
        const model_mesh *mesh = &source->meshes[node->mesh];
        layer *layer = node_is_collider(source, node) ? &work->collider : &work->visible;
        for (size_t p = 0; p < mesh->primitive_count; p++)
            TRY(add_patch(work, layer, &mesh->primitives[p].base, &places[n]));
    }
    box3 collider_bounds;
    TRY(connect(work, &work->visible, &work->bounds) && connect(work, &work->collider, &collider_bounds));
    return work->visible.triangles.count > 0 ||
           fail(work->arena->context, MW_ERROR_INPUT, "%s: has no visible faces to rig; export its mesh with it",
                source->path);
}

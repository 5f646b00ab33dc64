/* Meshes, with their morph names and default morph weights.
 *
 * A model has no default weights: they are baked in, so that a piece at rest looks as it does in a viewer. Each
 * morph then leads from there to its full weight or, if it is already there, back to none. */
#include "formats/gltf/read.h"

#include "base/text.h"
#include "formats/vertex_repair.h"

#include <float.h>

static double morph_span(double default_weight) {
    return fabs(1 - default_weight) < 1e-4 ? -default_weight : 1 - default_weight;
}

double gltf_morph_share(double weight, double default_weight) {
    return (weight - default_weight) / morph_span(default_weight);
}

static float to_float(double value) {
    return (float)clamp(value, -FLT_MAX, FLT_MAX);
}

/* Both arrays are replaced, as other primitives may share them. */
static bool bake_offsets(arena *arena, const float **values, size_t width, const float **offsets, size_t count,
                         double weight) {
    if (!*offsets) return true;
    float *moved = arena_copy(arena, *values, count, width * sizeof *moved), *remaining;
    TRY(moved && ALLOCATE_RAW(arena, remaining, 3 * count));
    for (size_t i = 0; i < 3 * count; i++) {
        float *value = &moved[i / 3 * width + i % 3];
        *value = to_float(*value + weight * (*offsets)[i]);
        remaining[i] = to_float(morph_span(weight) * (*offsets)[i]);
    }
    *values = moved;
    *offsets = remaining;
    return true;
}

static bool bake_weights(arena *arena, model_primitive *primitive, const double *weights, size_t morph_count) {
    mw_primitive *base = &primitive->base;
    model_morph *morphs = arena_copy(arena, primitive->morphs, morph_count, sizeof *morphs);
    TRY(morphs);
    primitive->morphs = morphs;
    for (size_t i = 0; i < morph_count; i++) {
        if (weights[i] == 0) continue;
        TRY(bake_offsets(arena, &base->positions, 3, &morphs[i].positions, base->vertex_count, weights[i]) &&
            bake_offsets(arena, &base->normals, 3, &morphs[i].normals, base->vertex_count, weights[i]) &&
            bake_offsets(arena, &base->tangents, 4, &morphs[i].tangents, base->vertex_count, weights[i]));
    }
    return true;
}

/* The most of any primitive: some exporters give none to a primitive that no morph moves. */
static size_t count_morphs(const gltf_item *primitives) {
    size_t most = 0;
    for (size_t i = 0; i < json_array_size(primitives->json); i++) {
        size_t count = json_array_size(json_object_get(json_array_get(primitives->json, i), "targets"));
        if (count > most) most = count;
    }
    return most;
}

static bool read_morph_names(gltf_reader *reader, const gltf_item *item, const gltf_item *primitives,
                             model_mesh *mesh) {
    json_t *given = json_object_get(gltf_member(item, "extras"), "targetNames");
    /* Unity's exporters put them on the primitives. */
    if (!given)
        given = json_object_get(json_object_get(json_array_get(primitives->json, 0), "extras"), "targetNames");
    const char **names;
    TRY(ALLOCATE(reader->arena, names, mesh->morph_count));
    for (size_t i = 0; i < mesh->morph_count; i++) {
        const char *name = json_string_value(json_array_get(given, i));
        names[i] = name && name[0] ? text_copy(reader->arena, name) : text_format(reader->arena, "morph%zu", i);
        TRY(names[i]);
    }
    mesh->morph_names = names;
    return true;
}

static uint32_t count_joints_used(const model_primitive *primitive, uint32_t used) {
    for (size_t i = 0; i < primitive->base.vertex_count * primitive->influence_count; i++) {
        uint32_t joint = primitive->joints[i];
        if (joint >= used) used = joint == UINT32_MAX ? joint : joint + 1;
    }
    return used;
}

static bool read_primitives(gltf_reader *reader, const gltf_item *list, model_mesh *mesh, gltf_mesh_facts *facts) {
    model_primitive *primitives;
    TRY(ALLOCATE(reader->arena, primitives, json_array_size(list->json)));
    mesh->primitives = primitives;
    for (size_t i = 0; i < json_array_size(list->json); i++) {
        gltf_item item;
        model_primitive *primitive = &primitives[mesh->primitive_count];
        TRY(gltf_object_at(reader, list, i, &item) &&
            gltf_read_primitive(reader, &item, mesh->morph_count, primitive));
        if (primitive->base.index_count == 0) continue;
        TRY(bake_weights(reader->arena, primitive, facts->weights, mesh->morph_count) &&
            vertex_repair_directions(reader->arena, &primitive->base));
        facts->joints_used = count_joints_used(primitive, facts->joints_used);
        mesh->primitive_count++;
    }
    return true;
}

static bool add_mesh(gltf_reader *reader, const gltf_item *node, uint32_t source) {
    gltf_item item, primitives;
    model_mesh mesh = {0};
    TRY(gltf_list_item(reader, "meshes", source, &item) && gltf_get_name(reader, &item, &mesh.name) &&
        gltf_require(reader, &item, "primitives") && gltf_get_array(reader, &item, "primitives", &primitives));
    mesh.morph_count = count_morphs(&primitives);

    double *weights;
    TRY(ALLOCATE(&reader->scratch, weights, mesh.morph_count));
    if (mesh.morph_count > 0)
        TRY(gltf_get_numbers(reader, &item, "weights", weights, mesh.morph_count) &&
            gltf_get_numbers(reader, node, "weights", weights, mesh.morph_count));
    gltf_mesh_facts facts = {.source = source, .weights = weights};
    return read_morph_names(reader, &item, &primitives, &mesh) &&
           read_primitives(reader, &primitives, &mesh, &facts) && LIST_PUSH(reader->arena, reader->meshes, mesh) &&
           LIST_PUSH(&reader->scratch, reader->mesh_facts, facts);
}

bool gltf_read_mesh(gltf_reader *reader, const gltf_item *node, int32_t *index) {
    TRY(gltf_get_index(reader, node, "mesh", "meshes", index));
    if (*index < 0) return true;
    uint32_t source = (uint32_t)*index, ours = (uint32_t)reader->meshes.count;
    /* A node with weights of its own needs a mesh of its own. */
    if (!gltf_member(node, "weights")) TRY(table_intern(&reader->scratch, &reader->plain_meshes, source, &ours));
    *index = (int32_t)ours;
    return ours < reader->meshes.count || add_mesh(reader, node, source);
}

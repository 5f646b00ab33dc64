#include "support/straight.h"

#include <string.h>

static void *allocate(model_shelf *shelf, size_t count, size_t size) {
    void *items = arena_allocate(&shelf->arena, count, size);
    assert_non_null(items);
    return items;
}

/* Corner N has the high x if bit 0 is set, the high y by bit 1 and the high z by bit 2. */
static model_primitive make_box(model_shelf *shelf, box3 box, bool is_tunnel) {
    enum { CORNERS = 8 };
    static const uint32_t outward[][4] = {{0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2},
                                          {1, 3, 7, 5}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    static const size_t splits[][6] = {{0, 1, 2, 0, 2, 3}, {0, 2, 1, 0, 3, 2}};
    size_t index_count = is_tunnel ? 24 : 36;
    float *positions = allocate(shelf, CORNERS, 3 * sizeof(float)),
          *coordinates = allocate(shelf, CORNERS, 2 * sizeof(float));
    uint32_t *indices = allocate(shelf, index_count, sizeof *indices);
    mw_attribute *attribute = allocate(shelf, 1, sizeof *attribute);
    for (size_t i = 0; i < CORNERS; i++) {
        vec3 at = {(i & 1 ? box.high : box.low).x, (i & 2 ? box.high : box.low).y, (i & 4 ? box.high : box.low).z};
        vec3_to_floats(at, positions + 3 * i);
        coordinates[2 * i] = (float)(at.x + at.y), coordinates[2 * i + 1] = (float)(at.z / STRAIGHT_LENGTH);
    }
    for (size_t i = 0; i < index_count; i++) indices[i] = outward[i / 6][splits[is_tunnel][i % 6]];
    *attribute = (mw_attribute){"TEXCOORD_0", coordinates, 2};
    return (model_primitive){.base = {MW_TRIANGLES, -1, CORNERS, positions, .attributes = attribute,
                                      .attribute_count = 1, .indices = indices, .index_count = index_count}};
}

model straight_make(model_shelf *shelf, size_t sleepers) {
    model_primitive *primitives = allocate(shelf, 1 + sleepers, sizeof *primitives);
    model_mesh *mesh = allocate(shelf, 1, sizeof *mesh);
    model_node *node = allocate(shelf, 1, sizeof *node);
    double half = STRAIGHT_WIDTH / 2.0;
    primitives[0] = make_box(
        shelf, (box3){{-half, STRAIGHT_FLOOR, 0}, {half, STRAIGHT_FLOOR + STRAIGHT_HEIGHT, STRAIGHT_LENGTH}}, true);
    for (size_t i = 0; i < sleepers; i++) {
        double z = ((double)i + 0.5) * STRAIGHT_LENGTH / (double)sleepers;
        primitives[1 + i] = make_box(
            shelf, (box3){{-1.5, STRAIGHT_FLOOR - 0.05, z - 0.25}, {1.5, STRAIGHT_FLOOR + 0.1, z + 0.25}}, false);
    }
    *mesh = (model_mesh){.name = "straight", .primitives = primitives, .primitive_count = 1 + sleepers};
    *node = (model_node){"straight", -1, 0, -1, .scale = {1, 1, 1}, .rotation = QUAT_IDENTITY};
    return (model){.path = "straight.glb", .nodes = node, .node_count = 1, .meshes = mesh, .mesh_count = 1};
}

bool straight_try_rig(model_shelf *shelf, const model *source, const char *options, rigged_model *result) {
    rig_options values = {0};
    context_clear(&shelf->context);
    const document *map =
        document_from_yaml(&shelf->arena, "rig", (bytes){(const uint8_t *)options, strlen(options)});
    return map && options_read(&shelf->arena, &rig_option_table, map, "rig", &values) &&
           autorig(&shelf->arena, source, &values, result);
}

model straight_rig(model_shelf *shelf, const model *source, const char *options) {
    rigged_model result = {0};
    if (!straight_try_rig(shelf, source, options, &result)) fail_msg("%s", shelf->context.error.message);
    return result.model;
}

scratch_path straight_write(model_shelf *shelf, const model *model, const char *name) {
    scratch_path path = scratch(name);
    output_set set;
    context_clear(&shelf->context);
    if (output_set_init(&set, &shelf->context, NULL))
        glb_write_model(&set, model, &shelf->materials, -1, path.text);
    if (!output_set_finish(&set)) fail_msg("%s", shelf->context.error.message);
    return path;
}
